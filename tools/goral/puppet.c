// Samples a model's clips with no scene.
#include "puppet.h"

#include "report.h"

static bool blame(const puppet *figure, const goral_error *cause, goral_error *error) {
    return fail(error, "%s: %s", figure->path, cause->message);
}

bool puppet_open(puppet *figure, const document *file, const goral_model *model,
                 goral_error *error) {
    goral_error cause;
    *figure = (puppet){
        .path = file->path,
        .model = goral_model_retain(model),
        .donor = file->clips ? file->clips : model,
        .chosen = -1,
        .pose = goral_pose_create(goral_model_skeleton(model), (goral_allocator){0}, &cause),
    };
    return figure->pose || blame(figure, &cause, error);
}

void puppet_close(puppet *figure) {
    goral_pose_destroy(figure->pose);
    goral_clip_release(figure->clip);
    goral_model_release(figure->model);
    *figure = (puppet){0};
}

bool puppet_choose(puppet *figure, int32_t clip, goral_error *error) {
    goral_error cause;
    goral_clip *next = NULL;
    if (clip >= 0) {
        const goral_clip *given = goral_model_clips(figure->donor)[clip].clip;
        next = figure->donor == figure->model
                   ? goral_clip_retain(given)
                   : goral_clip_transfer(given, goral_model_skeleton(figure->model), &cause);
        if (!next)
            return blame(figure, &cause, error);
    }
    goral_clip_release(figure->clip);
    figure->clip = next;
    figure->chosen = clip;
    return true;
}

const goral_pose *puppet_pose_at(const puppet *figure, double seconds) {
    if (figure->clip)
        goral_pose_sample(figure->pose, figure->clip, (float)seconds);
    else
        goral_pose_reset(figure->pose);
    return figure->pose;
}
