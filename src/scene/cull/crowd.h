// The members of a component that makes its records afresh for each camera, as texts and shapes do:
// their order, and their spheres.
#ifndef GR_SCENE_CULL_CROWD_H
#define GR_SCENE_CULL_CROWD_H

#include "scene/cull/view.h"
#include "scene/lineup.h"

typedef struct gr_crowd {
    gr_lineup lineup;
    gr_sieve sieve;
    GR_ARRAY(goral_vec3) centres; // by dense index; its count is not used
    float pixels_per_unit;        // the scene's, when they were last measured
    uint64_t layer_changes;       // likewise
} gr_crowd;

// A sphere in the world round all that a member may draw, and the layer of that.
typedef goral_sphere gr_measure(const goral_scene *scene, uint32_t index, const goral_mat4 *world,
                                int32_t *layer);

// The owner tells of a member that is new or has another look, and of one that has just been
// removed from this index.
void gr_crowd_note_change(gr_crowd *crowd, goral_scene *scene, uint32_t slot, bool is_new);
void gr_crowd_note_removal(gr_crowd *crowd, goral_scene *scene, const gr_members *members,
                           uint32_t index);

// Once a picture. It measures only those that have changed. False if out of memory.
bool gr_crowd_prepare(gr_crowd *crowd, goral_scene *scene, const gr_members *members, float lag,
                      gr_measure *measure);

// The dense indices of those that may be in view, in the hierarchy's order.
const gr_index_array *gr_crowd_in_view(gr_crowd *crowd, const gr_picture *picture);

void gr_crowd_free(gr_crowd *crowd, const goral_allocator *allocator);

#endif
