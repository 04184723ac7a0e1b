// Recovers the pose in which a model was skinned from its inverse bind matrices.
#include "character/bind_pose.h"

#include "character/measures.h"

static const float SAME_SPACE = 0.02f; // by difference()
static const float LIKE_SPACE = 0.9f;  // likewise: a turn of about 65 degrees
static const float LIKE_BONES = 0.3f;  // mismatch of their total lengths

// Between the axes of two spaces, relative to their size.
static float difference(const goral_mat4 *a, const goral_mat4 *b) {
    float apart = 0, size = 0;
    for (int i = 0; i < 11; i++) {
        apart += gr_squared(a->m[i] - b->m[i]);
        size += gr_squared(a->m[i]);
    }
    return size > 0 ? sqrtf(apart / size) : 0;
}

// From a skin's vertices to the model, if that joint rests as it was bound.
static goral_mat4 space_by(const gr_figure *rest, const goral_model_skin *skin, int32_t i) {
    return goral_mat4_mul(rest->world[skin->joints[i]], skin->inverse_binds[i]);
}

// A file does not say what space its skin was bound in. Where the rest pose is another pose,
// exporters use the model's, the mesh's, or that of a node above the joints.
static goral_mat4 bind_space(const gr_figure *rest, const goral_model_data *data, int32_t number) {
    const goral_model_skin *skin = &data->skins[number];
    const gr_lineage *tree = rest->tree;
    int32_t top = 0, agreeing = 0;
    for (int32_t i = 1; i < skin->joint_count; i++)
        if (tree->size[skin->joints[i]] > tree->size[skin->joints[top]])
            top = i;
    goral_mat4 implied = space_by(rest, skin, top), best = implied;
    for (int32_t i = 0; i < skin->joint_count; i++) {
        goral_mat4 other = space_by(rest, skin, i);
        agreeing += difference(&implied, &other) < SAME_SPACE;
    }
    if (agreeing > 2)
        return implied;
    float least = LIKE_SPACE;
    for (int32_t node = -1; node < tree->count; node++) {
        if (node >= 0 && !gr_is_within(tree, tree->parents[skin->joints[top]], node) &&
            !(data->nodes[node].skin.set && data->nodes[node].skin.value == number))
            continue;
        goral_mat4 space = node >= 0 ? rest->world[node] : goral_mat4_identity();
        float apart = difference(&implied, &space);
        if (apart < least - SAME_SPACE) {
            least = apart;
            best = space;
        }
    }
    return best;
}

typedef struct binding {
    goral_mat4 world;
    bool known;
} binding;

static void add_skin(binding *bound, const goral_model_skin *skin, goral_mat4 space) {
    // A joint that an earlier skin has placed ties the two together.
    for (int32_t i = 0; i < skin->joint_count; i++) {
        if (bound[skin->joints[i]].known) {
            space = goral_mat4_mul(bound[skin->joints[i]].world, skin->inverse_binds[i]);
            break;
        }
    }
    for (int32_t i = 0; i < skin->joint_count; i++) {
        goral_mat4 bind;
        if (!bound[skin->joints[i]].known && goral_mat4_invert(skin->inverse_binds[i], &bind))
            bound[skin->joints[i]] = (binding){goral_mat4_mul(space, bind), true};
    }
}

static bool has_like_bones(const gr_figure *rest, const binding *bound) {
    float at_rest = 0, as_bound = 0;
    for (int32_t joint = 0; joint < rest->tree->count; joint++) {
        int32_t above = rest->tree->parents[joint];
        while (bound[joint].known && above >= 0 && !bound[above].known)
            above = rest->tree->parents[above];
        if (!bound[joint].known || above < 0)
            continue;
        const float *a = bound[joint].world.m, *b = bound[above].world.m;
        at_rest += gr_figure_distance(rest, joint, above);
        as_bound += goral_vec3_length((goral_vec3){a[12] - b[12], a[13] - b[13], a[14] - b[14]});
    }
    return at_rest > 0 && isfinite(as_bound) && fabsf(gr_mismatch(at_rest, as_bound)) < LIKE_BONES;
}

bool gr_figure_bind(gr_figure *figure, const goral_model *model, gr_arena *scratch) {
    enum {
        MOST_SKINS = 256 // that are read
    };
    const goral_model_data *data = goral_model_contents(model);
    const gr_lineage *tree = figure->tree;
    binding *bound = gr_arena_new(scratch, binding, (size_t)tree->count);
    if (!bound)
        return false;
    for (int32_t i = 0; i < GR_MIN(data->skin_count, MOST_SKINS); i++)
        if (data->skins[i].inverse_binds && data->skins[i].joint_count)
            add_skin(bound, &data->skins[i], bind_space(figure, data, i));
    if (!has_like_bones(figure, bound))
        return true;
    for (int32_t i = 0; i < tree->count; i++) {
        int32_t joint = tree->order[i], parent = tree->parents[joint];
        gr_figure_place(figure, joint);
        if (!bound[joint].known)
            continue;
        goral_transform world = goral_mat4_to_transform(bound[joint].world);
        figure->local[joint].position =
            parent >= 0 ? gr_figure_pin(figure, parent, world.position) : world.position;
        gr_figure_orient_alone(figure, joint, world.rotation);
    }
    return true;
}
