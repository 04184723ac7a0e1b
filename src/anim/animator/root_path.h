// The path along which a clip carries its character, and the sums of stretches of such paths.
#ifndef GR_ANIM_ANIMATOR_ROOT_PATH_H
#define GR_ANIM_ANIMATOR_ROOT_PATH_H

#include "base/arena.h"

#include <goral/animator.h>

// A move, in the space of the model as it was before it. All zero is none.
typedef struct gr_stride {
    double x, y, z;
    double turn; // radians about Y, and not wrapped
} gr_stride;

gr_stride gr_stride_then(gr_stride first, gr_stride second);
gr_stride gr_stride_repeat(gr_stride stride, double times); // a whole number, of either sign
gr_stride gr_stride_mix(gr_stride a, gr_stride b, double weight);
goral_transform gr_stride_transform(gr_stride stride);

// All zero stays where it is.
typedef struct gr_root_path {
    const float (*knots)[4]; // x, y, z and turn since the start, at even times
    int32_t span_count;      // one fewer than the knots
    int32_t joint;
    bool turns;
    bool parent_moves;
    goral_vec3 start;                // of the joint, in the model
    goral_mat4 to_model, from_model; // the joint's parent's, at the start
} gr_root_path;

// The topmost joint whose position the clip moves, or -1.
int32_t gr_root_joint_of(const goral_clip *clip);

// `pose` is for its own use. False if out of memory.
bool gr_root_path_trace(gr_root_path *path, const goral_clip *clip, int32_t joint,
                        goral_root_motion kind, goral_pose *pose, gr_arena *arena);

// Between two moments, counted in loops of the clip: 2.5 is half way through its third.
gr_stride gr_root_path_between(const gr_root_path *path, double from, double to);

// Takes the path out of the clip's pose at that phase, 0 to 1.
void gr_root_path_remove(const gr_root_path *path, double phase, goral_pose *pose);

#endif
