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

// A joint out of whose pose the path is taken.
typedef struct gr_rider {
    int32_t joint;
    bool parent_moves;
    goral_mat4 to_model, from_model; // the parent's, at the start
} gr_rider;

// All zero stays where it is.
typedef struct gr_root_path {
    const float (*knots)[4]; // x, y, z and turn since the start, at even times
    int32_t span_count;      // one fewer than the knots
    const gr_rider *riders;
    int32_t rider_count;
    goral_vec3 start; // of the root, in the model
} gr_root_path;

// The first of `joints` is the root. The rest go along with it, and none is beneath another. `pose`
// is for its own use. False if out of memory.
bool gr_root_path_trace(gr_root_path *path, const goral_clip *clip, const int32_t *joints,
                        int32_t count, goral_root_motion kind, goral_pose *pose, gr_arena *arena);

// Between two moments, counted in loops of the clip: 2.5 is half way through its third.
gr_stride gr_root_path_between(const gr_root_path *path, double from, double to);

// Takes the path out of the clip's pose at that phase, 0 to 1.
void gr_root_path_remove(const gr_root_path *path, double phase, goral_pose *pose);

#endif
