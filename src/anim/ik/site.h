// Where a joint is, in a form from which turns can be taken whatever its scale.
#ifndef GR_ANIM_IK_SITE_H
#define GR_ANIM_IK_SITE_H

#include "anim/pose.h"
#include "math/algebra.h"

// A mirror is a half turn and a scale below zero, so the scale commutes with every rotation.
typedef struct gr_site {
    goral_vec3 position;
    goral_quat rotation;
    float scale;
} gr_site;

static const gr_site gr_no_site = {{0, 0, 0}, {0, 0, 0, 1}, 1};

// An uneven scale counts as its mean.
static inline gr_site gr_site_of(goral_transform t) {
    goral_vec3 s = t.scale;
    gr_site site = {t.position, t.rotation, (fabsf(s.x) + fabsf(s.y) + fabsf(s.z)) / 3};
    bool x = s.x < 0, y = s.y < 0, z = s.z < 0;
    if (x != y || y != z)
        site.rotation = q_mul(t.rotation, (goral_quat){y == z, x == z, x == y, 0});
    site.scale = x ^ y ^ z ? -site.scale : site.scale;
    return site;
}

static inline goral_vec3 gr_site_out(gr_site site, goral_vec3 point) {
    return v_step(site.position, q_rotate(site.rotation, point), site.scale);
}

// Zero if its scale is.
static inline goral_vec3 gr_site_in(gr_site site, goral_vec3 point) {
    return v_scale(q_unrotate(site.rotation, v_sub(point, site.position)),
                   fabsf(site.scale) > FLT_MIN ? 1 / site.scale : 0);
}

// `inner` is within `outer`.
static inline gr_site gr_site_then(gr_site outer, gr_site inner) {
    return (gr_site){gr_site_out(outer, inner.position), q_mul(outer.rotation, inner.rotation),
                     outer.scale * inner.scale};
}

// In the space of `above`, which is a joint that it is within or, for the model, -1. The position
// is exact even beneath an uneven scale.
gr_site gr_pose_site(const goral_pose *pose, int32_t joint, int32_t above);

// A point of the joint's own space, likewise.
goral_vec3 gr_pose_point(const goral_pose *pose, int32_t joint, goral_vec3 pin, int32_t above);

// `turn` is in a space in which the joint's parent has the rotation `parent`.
void gr_pose_turn_within(goral_pose *pose, int32_t joint, goral_quat turn, goral_quat parent);

// These two act in the model's space. The rotation is that of a site.
void gr_pose_turn(goral_pose *pose, int32_t joint, goral_quat turn);
void gr_pose_orient(goral_pose *pose, int32_t joint, goral_quat rotation);
void gr_pose_move(goral_pose *pose, int32_t joint, goral_vec3 position);

// From the model's space to the joint's own. False if it is scaled to nothing.
bool gr_pose_pin(const goral_pose *pose, int32_t joint, goral_vec3 point, goral_vec3 *pin);

// Whether `joint` is `top` or beneath it.
bool gr_skeleton_is_within(const goral_skeleton *skeleton, int32_t joint, int32_t top);

#endif
