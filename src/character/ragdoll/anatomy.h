// A model's rigid parts, with their shapes, masses and limits. Lengths are in the model's units.
//
// A part's *frame* is at its joint. In the T-pose, or at rest, all have the same axes: a humanoid's
// body space, or else the model's.
#ifndef GR_CHARACTER_RAGDOLL_ANATOMY_H
#define GR_CHARACTER_RAGDOLL_ANATOMY_H

#include "character/humanoid.h"

#include <goral/physics.h>

enum {
    GR_MOST_RAGDOLL_PARTS = 32
};

// How a part may turn in its parent.
typedef struct gr_mobility {
    goral_constraint_kind kind;
    goral_vec3 axis;
    goral_quat middle; // of its range
    float cone, lower, upper;
} gr_mobility;

typedef struct gr_segment {
    int32_t joint, parent;
    goral_quat offset; // from the joint's site to the frame
    bool is_apart;     // its joint is not beneath its parent's
    bool is_foot;
    gr_mobility mobility;
    goral_vec3 bone; // to about where it ends
    goral_form form;
    gr_frame place; // of that
    float share;    // of the whole mass
    float load;     // the moment about its joint of the shares that hang from it
} gr_segment;

// A shared block.
typedef struct gr_anatomy {
    gr_shared shared;
    gr_arena arena;
    const goral_model *model;       // these two are retained
    const goral_humanoid *humanoid; // may be null
    const goral_skeleton *skeleton;
    gr_segment parts[GR_MOST_RAGDOLL_PARTS];
    int32_t count;
    int32_t *part_of; // by joint
    float size;       // a leg, or about that
    float mass;       // at a scale of 1
} gr_anatomy;

gr_anatomy *gr_anatomy_create(const goral_model *model, const goral_humanoid *humanoid,
                              const goral_allocator *allocator, goral_error *error);

// Half the sides of a box round its shape, in that shape's own axes.
static inline goral_vec3 gr_segment_extent(const gr_segment *part) {
    const goral_form *f = &part->form;
    return f->shape == GORAL_FORM_BOX ? v_scale(f->size, 0.5f)
                                      : (goral_vec3){f->radius, f->height / 2, f->radius};
}

#endif
