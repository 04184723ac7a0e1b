// Compares two rigs by their names, axes and units.
//
// A file of clips often rests in its first frame, so rest rotations may differ within one rig.
// Where a joint lies in its parent's axes does not depend on the pose, and so tells axes and units
// alike. It cannot tell how a bone is rolled about its own length, for which a wide margin is left.
#include "character/kinship.h"

#include "anim/pairing.h"
#include "anim/pose.h"

#include <math.h>

#define WIDEST_BONE_ANGLE 0.97f // the cosine of 14 degrees
#define WIDEST_BUILD 2.0f       // times as long; beyond that, it is the units that differ
#define SHORTEST_BONE 0.1f      // of the mean length; a shorter one tells nothing
#define AXIS_TOLERANCE 0.05f    // of an axis's length
#define WIDEST_HALF_ROLL 0.58f  // the tangent of 30 degrees

enum {
    DRIVEN = 1,
    SHIFTED = 2, // its position changes in a clip
    BENEATH_DRIVEN = 4
};

typedef struct comparison {
    const goral_model *from, *to;
    const goral_skeleton *source, *target;
    int32_t *partners; // by joint of the source, as is the next
    uint8_t *marks;
    float mean_length;
    goral_error *error;
} comparison;

static void mark_joints(comparison *c, const goral_named_clip *clips, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        for (int32_t joint = 0; joint < c->source->joint_count; joint++) {
            c->marks[joint] |= gr_clip_keys_joint(clips[i].clip, joint) ? DRIVEN : 0;
            c->marks[joint] |=
                gr_clip_moves(clips[i].clip, joint, GORAL_CHANNEL_POSITION) ? SHIFTED : 0;
        }
    float total = 0;
    int32_t bones = 0;
    for (int32_t i = 0; i < c->source->joint_count; i++) {
        int32_t joint = c->source->order[i];
        int32_t parent = c->source->parents[joint];
        if (parent < 0 || !c->marks[parent])
            continue;
        c->marks[joint] |= BENEATH_DRIVEN;
        total += goral_vec3_length(c->source->joints[joint].position);
        bones++;
    }
    c->mean_length = bones ? total / (float)bones : 0;
}

static bool differ(const comparison *c, int32_t joint, const char *how) {
    return gr_fail(c->error, GORAL_ERROR_UNSUPPORTED, "the joint \"%s\" %s",
                   c->source->joints[joint].name, how);
}

// For a joint with nothing driven above it.
static bool hang_alike(const comparison *c, int32_t joint) {
    goral_mat4 a = goral_model_node_matrix(c->from, c->source->parents[joint]);
    goral_mat4 b = goral_model_node_matrix(c->to, c->target->parents[c->partners[joint]]);
    for (int at = 0; at < 12; at += 4) {
        goral_vec3 axis = {a.m[at], a.m[at + 1], a.m[at + 2]};
        goral_vec3 gap = goral_vec3_sub(axis, (goral_vec3){b.m[at], b.m[at + 1], b.m[at + 2]});
        if (goral_vec3_length(gap) > AXIS_TOLERANCE * goral_vec3_length(axis))
            return differ(c, joint, "hangs in other axes or units");
    }
    return true;
}

static bool lie_alike(const comparison *c, int32_t joint) {
    int32_t parent = c->source->parents[joint];
    int32_t partner = c->partners[joint];
    if (c->partners[parent] < 0 || c->partners[parent] != c->target->parents[partner])
        return differ(c, joint, "has another parent");
    goral_vec3 offset = c->source->joints[joint].position;
    float length = goral_vec3_length(offset);
    goral_vec3 other = c->target->joints[partner].position;
    float other_length = goral_vec3_length(other);
    if (c->marks[joint] & SHIFTED || length <= SHORTEST_BONE * c->mean_length)
        return true;
    if (length > WIDEST_BUILD * other_length || other_length > WIDEST_BUILD * length)
        return differ(c, joint, "is in other units");
    if (goral_vec3_dot(offset, other) < WIDEST_BONE_ANGLE * length * other_length)
        return differ(c, parent, "has other axes");
    goral_quat turn = goral_quat_mul(goral_quat_conjugate(c->source->joints[parent].rotation),
                                     c->target->joints[c->partners[parent]].rotation);
    float roll = goral_vec3_dot((goral_vec3){turn.x, turn.y, turn.z}, offset);
    return !(c->marks[parent] & BENEATH_DRIVEN) || c->marks[parent] & SHIFTED ||
           fabsf(roll) <= WIDEST_HALF_ROLL * fabsf(turn.w) * length ||
           differ(c, parent, "has its axes rolled another way");
}

static bool compare(const comparison *c) {
    int32_t driven = 0;
    int32_t paired = 0;
    for (int32_t joint = 0; joint < c->source->joint_count; joint++) {
        driven += c->marks[joint] & DRIVEN;
        paired += c->marks[joint] & DRIVEN && c->partners[joint] >= 0;
    }
    if (2 * paired < driven)
        return gr_fail(c->error, GORAL_ERROR_UNSUPPORTED,
                       "%d of the %d joints that it moves have a namesake", paired, driven);
    for (int32_t joint = 0; joint < c->source->joint_count; joint++)
        if (c->marks[joint] & DRIVEN && c->partners[joint] >= 0 &&
            !(c->marks[joint] & BENEATH_DRIVEN ? lie_alike(c, joint) : hang_alike(c, joint)))
            return false;
    return true;
}

bool gr_rigs_are_one(const goral_model *from, const goral_model *to, const goral_named_clip *clips,
                     int32_t count, const goral_allocator *allocator, goral_error *error) {
    gr_arena arena = {.allocator = *allocator};
    comparison c = {from, to, goral_model_skeleton(from), goral_model_skeleton(to), .error = error};
    c.partners = gr_pair_joints(c.source, c.target, &arena);
    c.marks = gr_arena_new(&arena, uint8_t, (size_t)c.source->joint_count);
    if (c.partners && c.marks)
        mark_joints(&c, clips, count);
    bool same = c.partners && c.marks ? compare(&c) : gr_out_of_memory(error);
    gr_arena_free(&arena);
    return same;
}
