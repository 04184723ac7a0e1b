// Fits clips to a model, and samples them with no scene.
#include "puppet.h"

#include "report.h"

#include <goral/character.h>

#include <stdlib.h>

static goral_clip *take_clip(const document *file, const goral_model *model, int32_t number,
                             goral_error *error) {
    if (!file->clips)
        return goral_clip_retain(goral_model_clips(model)[number].clip);
    goral_error cause;
    goral_clip *clip = goral_clip_adapt(goral_model_clips(file->clips)[number].clip, file->clips,
                                        file->model, &cause);
    if (clip && model != file->model) {
        goral_clip *moved = goral_clip_transfer(clip, goral_model_skeleton(model), &cause);
        goral_clip_release(clip);
        clip = moved;
    }
    if (!clip)
        (void)fail(error, "%s: cannot play %s: %s", file->path, file->clips_path, cause.message);
    return clip;
}

bool puppet_open(puppet *figure, const document *file, const goral_model *model, int32_t first,
                 int32_t count, goral_error *error) {
    *figure = (puppet){
        .model = goral_model_retain(model),
        .clips = calloc((size_t)count + 1, sizeof *figure->clips),
        .pose = goral_pose_create(goral_model_skeleton(model), NULL, NULL),
    };
    if (!figure->clips || !figure->pose)
        return fail(error, "%s: out of memory", file->path);
    for (; figure->clip_count < count; figure->clip_count++) {
        goral_clip *clip = take_clip(file, model, first + figure->clip_count, error);
        if (!clip)
            return false;
        figure->clips[figure->clip_count] =
            (goral_named_clip){clip, goral_clip_get_info(clip).name};
    }
    return true;
}

void puppet_close(puppet *figure) {
    for (int32_t i = 0; i < figure->clip_count; i++)
        goral_clip_release((goral_clip *)figure->clips[i].clip);
    free(figure->clips);
    goral_pose_destroy(figure->pose);
    goral_model_release(figure->model);
    *figure = (puppet){0};
}

const goral_pose *puppet_pose_at(const puppet *figure, double seconds) {
    if (figure->clip)
        goral_pose_sample(figure->pose, figure->clip, (float)seconds);
    else
        goral_pose_reset(figure->pose);
    return figure->pose;
}
