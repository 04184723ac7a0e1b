// goral pose: one pose of a model, as JSON.
#include "json.h"
#include "puppet.h"
#include "report.h"

#include <stdlib.h>

typedef struct arguments {
    source source;
    const char *clip;
    goral_optional_double index, time;
} arguments;

static void write_weights(json *out, const goral_pose *pose) {
    const goral_skeleton *skeleton = goral_pose_skeleton(pose);
    json_begin_object(out, "weights");
    for (int32_t i = 0; i < goral_skeleton_joint_count(skeleton); i++) {
        int32_t count = goral_skeleton_joint(skeleton, i)->weight_count;
        if (!count)
            continue;
        json_begin_array(out, spell_number("", i).text);
        for (int32_t morph = 0; morph < count; morph++)
            json_float(out, NULL, goral_pose_weight(pose, i, morph));
        json_end_array(out);
    }
    json_end_object(out);
}

static bool write_pose(const goral_model *model, const goral_pose *pose, goral_error *error) {
    goral_aabb box;
    if (!goral_model_pose_bounds(model, pose, &box, error))
        return false;
    int32_t count = goral_model_contents(model)->node_count;
    goral_mat4 *matrices = calloc((size_t)count + 1, sizeof *matrices);
    if (!matrices)
        return fail(error, "out of memory");
    goral_pose_to_model(pose, matrices, count);

    json out = {.out = stdout};
    json_begin_object(&out, NULL);
    json_begin_object(&out, "nodes");
    for (int32_t i = 0; i < count; i++)
        json_floats(&out, spell_number("", i).text, matrices[i].m, 16);
    json_end_object(&out);
    write_weights(&out, pose);
    if (box.min.x <= box.max.x)
        json_floats(&out, "bounds",
                    (float[]){box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z}, 6);
    json_end_object(&out);
    free(matrices);
    return true;
}

static bool pose(const document *file, const arguments *args, goral_error *error) {
    if (!file->model)
        return fail(error, "%s: only a model has poses; for a scene's, see goral sim", file->path);
    number_text number = spell_number("#", (int32_t)args->index.value);
    const char *name = args->index.set ? number.text : args->clip;
    int32_t clip;
    if (!document_find_motion(file, name, false, &clip, error))
        return false;
    puppet figure;
    bool done = puppet_open(&figure, file, file->model, clip, clip >= 0, error);
    puppet_choose(&figure, 0);
    done = done && write_pose(file->model, puppet_pose_at(&figure, args->time.value), error);
    puppet_close(&figure);
    return done;
}

static bool run(const void *given, goral_error *error) {
    const arguments *args = given;
    document file;
    bool done = document_open(&file, &args->source, (goral_files){0}, (goral_jobs){0}, error) &&
                pose(&file, args, error);
    document_close(&file);
    return done;
}

static const char *check(const void *given) {
    const arguments *args = given;
    if (args->clip && args->index.set)
        return "--clip and --clip-index each choose the clip; give one of them";
    return args->index.value != floor(args->index.value) ? "--clip-index takes a whole number"
                                                         : NULL;
}

static const option options[] = {
    {.value = "MODEL",
     STORE(arguments, source.path, WORD),
     .required = true,
     .help = "A glTF, VRM, FBX, COLLADA, BVH or OBJ file"},
    {"--clip", .value = "NAME", STORE(arguments, clip, WORD),
     .help = "The clip (default: none, which is the rest pose)"},
    {"--clip-index", .value = "N", STORE(arguments, index, NUMBER), .most = INT32_MAX,
     .help = "The clip, by its number from 0"},
    {"--time", .value = "S", STORE(arguments, time, NUMBER), .least = -1e9, .most = 1e9,
     .help = "The moment, which is clamped to the clip (default 0)"},
    CLIPS_OPTION(arguments),
    {0},
};

const command pose_command = {
    .name = "pose",
    .summary = "Print one pose of a model, as JSON",
    .details = "It gives each node's matrix and morph weights under the node's number, and exact\n"
               "bounds of the skinned and morphed vertices. No display or OpenGL is needed.\n",
    .examples = "  goral pose hero.glb --clip walk --time 0.5\n"
                "  goral pose hero.glb --clips capture.bvh --time 2\n",
    .options = options,
    .arguments_size = sizeof(arguments),
    .check = check,
    .run = run,
};
