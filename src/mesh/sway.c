// A skinned vertex is a weighted mean of where each of its joints would put it alone, so a sphere
// round the joints' own spheres holds it. Between two steps joints move on arcs, which leave the
// hull of both poses; each sphere is therefore grown by a bound on how far its joint can stray.
#include "mesh/sway.h"

#include "mesh/spheres.h"

#include <float.h>

// Of a sphere's size and its distance from the origin, for the rounding of a chain of matrices.
#define SPARE (32 * FLT_EPSILON)

// The room holds a gr_sway and a gr_local_sway for each of these, and then a sphere for each bind.
static size_t padded_nodes(const goral_model *model) {
    return ((size_t)model->data.node_count + GR_POSE_LANES - 1) / GR_POSE_LANES * GR_POSE_LANES;
}

size_t gr_sway_room(const goral_model *model) {
    return padded_nodes(model) * (sizeof(gr_sway) + sizeof(gr_local_sway)) +
           (size_t)model->bind_count * sizeof(goral_sphere);
}

static gr_local_sway *locals_in(const gr_swaying *s) {
    return (gr_local_sway *)((gr_sway *)s->room + padded_nodes(s->model));
}

void gr_sway_measure(const gr_swaying *s) {
    const gr_sway_kernels *kernels =
        GR_WIDE_PICK(gr_sway, s->now ? s->now->skeleton->simd : gr_simd_scalar);
    gr_sway *sways = s->room;
    kernels->measure_matrices(sways, s->matrices, (size_t)s->model->data.node_count);
    if (!s->now || !s->before)
        return;
    const goral_skeleton *skeleton = s->now->skeleton;
    gr_local_sway *locals = locals_in(s);
    kernels->compare_poses(locals, s->now->blocks, s->before->blocks,
                           (size_t)skeleton->block_count);
    for (int32_t i = 0; i < skeleton->joint_count; i++) {
        int32_t joint = skeleton->order[i], parent = skeleton->parents[joint];
        gr_sway above = parent < 0 ? (gr_sway){.stretch = 1} : sways[parent];
        gr_local_sway own = locals[joint];
        sways[joint].turn = above.turn * own.stretch + above.stretch * own.turn;
        sways[joint].shift = above.shift + above.turn * own.distance + above.stretch * own.shift;
    }
}

static float weight_in(const gr_swaying *s, const goral_pose *pose, int32_t node, int32_t morph) {
    if (pose)
        return pose->weights[pose->skeleton->first_weight[node] + morph];
    const goral_model_node *rest = &s->model->data.nodes[node];
    return morph < rest->weight_count ? rest->weights[morph] : 0;
}

// Round the changes of position that a morph makes at a weight.
static goral_aabb scaled(goral_aabb box, float weight) {
    goral_vec3 a = goral_vec3_scale(box.min, weight), b = goral_vec3_scale(box.max, weight);
    return (goral_aabb){goral_vec3_min(a, b), goral_vec3_max(a, b)};
}

// Round the change that the morphs can make to any vertex.
static goral_sphere morph_reach(const gr_swaying *s, const gr_rest_part *part) {
    goral_aabb sum = {0};
    for (int32_t i = 0; i < part->geometry->desc.morph_count; i++) {
        float now = weight_in(s, s->now, part->node, i);
        float before = s->before ? weight_in(s, s->before, part->node, i) : now;
        if (now == 0 && before == 0)
            continue;
        goral_aabb box = part->geometry->morph_reaches[i].box;
        box = goral_aabb_union(scaled(box, now), scaled(box, before));
        sum = (goral_aabb){goral_vec3_add(sum.min, box.min), goral_vec3_add(sum.max, box.max)};
    }
    return (goral_sphere){goral_vec3_lerp(sum.min, sum.max, 0.5f),
                          goral_vec3_distance(sum.min, sum.max) / 2};
}

static float farthest(goral_sphere sphere) {
    return goral_vec3_length(sphere.center) + sphere.radius;
}

static goral_sphere bound_rigid(const gr_swaying *s, const gr_rest_part *part,
                                goral_sphere morphed) {
    gr_sway sway = ((const gr_sway *)s->room)[part->node];
    const goral_mat4 *to_model = &s->matrices[part->node];
    goral_sphere sphere = gr_sphere_round(part->geometry, to_model);
    sphere.center =
        goral_vec3_add(sphere.center, goral_mat4_transform_vector(*to_model, morphed.center));
    sphere.radius += morphed.radius * sway.stretch + sway.shift +
                     sway.turn * (farthest(part->geometry->sphere) + farthest(morphed));
    return sphere;
}

static goral_sphere bound_skinned(const gr_swaying *s, const gr_rest_part *part, float morphed) {
    const gr_sway *sways = s->room;
    goral_sphere *placed = (goral_sphere *)(locals_in(s) + padded_nodes(s->model));
    goral_aabb box = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    for (int32_t i = 0; i < part->limb_count; i++) {
        const gr_limb *limb = &part->limbs[i];
        gr_sway sway = sways[limb->node];
        float own = limb->sphere.radius + morphed * limb->stretch;
        float radius = own * sway.stretch + sway.shift + sway.turn * (limb->distance + own);
        goral_vec3 centre =
            goral_mat4_transform_point(s->matrices[limb->node], limb->sphere.center);
        placed[i] = (goral_sphere){centre, radius};
        box = goral_aabb_union(box, gr_sphere_box(placed[i]));
    }
    goral_sphere whole = {goral_vec3_lerp(box.min, box.max, 0.5f), 0};
    for (int32_t i = 0; i < part->limb_count; i++) {
        goral_vec3 out = goral_vec3_sub(placed[i].center, whole.center);
        float radius = sqrtf(goral_vec3_dot(out, out)) + placed[i].radius;
        whole.radius = GR_MAX(whole.radius, radius);
    }
    return whole;
}

goral_sphere gr_sway_bound(const gr_swaying *s, const gr_rest_part *part) {
    goral_sphere morphed =
        part->geometry->desc.morph_count ? morph_reach(s, part) : (goral_sphere){0};
    goral_sphere sphere = part->is_skinned ? bound_skinned(s, part, farthest(morphed))
                                           : bound_rigid(s, part, morphed);
    goral_vec3 c = sphere.center;
    sphere.radius += SPARE * (sphere.radius + fabsf(c.x) + fabsf(c.y) + fabsf(c.z));
    return sphere;
}
