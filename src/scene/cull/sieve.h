// Finds which of a component's members lie within some planes, by their bounding spheres.
//
// Members that every camera sees alike share a bin, and each bin has a tree. A move in a tree costs
// as much as testing some thirty spheres. So while very many move, the trees are left behind and
// every sphere is tested; once few do, the trees catch up by a share at each update.
#ifndef GR_SCENE_CULL_SIEVE_H
#define GR_SCENE_CULL_SIEVE_H

#include "scene/state.h"
#include "spatial/spheres/tree.h"

// Stands for all the layers of the world that have no parallax.
#define GR_PLAIN_LAYERS INT32_MIN

typedef struct gr_bin {
    int32_t layer;
    gr_index_array members; // the tree has the first of them, under the same numbers
    gr_sphere_tree tree;
} gr_bin;

typedef struct gr_bin_place {
    uint32_t bin; // from 1; zero for none
    uint32_t number;
} gr_bin_place;

// All zero is empty. Members are known by their dense indices, and their owner keeps their centres.
typedef struct gr_sieve {
    uint32_t count;
    GR_ARRAY(gr_bin) bins;
    uint32_t changes; // since the latest update
    bool is_behind;   // the trees are

    gr_index_array found; // by the latest searches, in no order

    // These do not use their counts.
    GR_ARRAY(float) radii;
    GR_ARRAY(gr_bin_place) places;
    GR_ARRAY(uint64_t) moved; // a bit for each whose sphere in its tree is old
    GR_ARRAY(uint64_t) marks; // working space, all zero
} gr_sieve;

// What to give gr_sieve_set for a member in this layer.
int32_t gr_bin_layer(const goral_scene *scene, int32_t layer);

// Those that can fail are false if out of memory, and may then be called again.

// Members past the count go. Each new one must then be set.
bool gr_sieve_resize(gr_sieve *sieve, const goral_allocator *allocator, uint32_t count);
bool gr_sieve_set(gr_sieve *sieve, const goral_allocator *allocator, uint32_t index, float radius,
                  int32_t bin_layer);

// Notes that the centres of these neighbours have changed.
void gr_sieve_note_moves(gr_sieve *sieve, uint32_t first, uint32_t count);

// After the changes, and before a search.
bool gr_sieve_update(gr_sieve *sieve, const goral_allocator *allocator, const goral_vec3 *centres);

// Appends to `found` those of a bin that are not wholly outside a plane, and adds to `counts`.
void gr_sieve_search(gr_sieve *sieve, const gr_bin *bin, const goral_vec3 *centres, gr_simd simd,
                     const goral_plane *planes, int32_t plane_count, gr_cull_counts *counts);

// Replaces each that was found by its rank, and puts those in rising order. Ranks are all different
// and below the sieve's count, or else GR_ABSENT, which drops one.
void gr_sieve_rank(gr_sieve *sieve, const uint32_t *ranks);

void gr_sieve_free(gr_sieve *sieve, const goral_allocator *allocator);

#endif
