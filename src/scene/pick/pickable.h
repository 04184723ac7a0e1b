// Which objects opt out of picks or have masks, and the room that picks work in.
#ifndef GR_SCENE_PICK_PICKABLE_H
#define GR_SCENE_PICK_PICKABLE_H

#include "scene/plain.h"

// Only an object for which this is not all zero has one.
typedef struct gr_pickable {
    uint64_t mask;
    bool opts_out;
} gr_pickable;

// What lies over what in a picture, whatever their depths.
typedef enum gr_tier {
    GR_TIER_SHARP, // these three are screen layers, by their gr_hud_place
    GR_TIER_OVER,
    GR_TIER_SCREEN,
    GR_TIER_WORLD,
    GR_TIER_BACKDROP, // what is flat, below layer 0
} gr_tier;

static inline bool gr_hit_is_flat(goral_hit_kind kind) {
    return kind != GORAL_HIT_MESH && kind != GORAL_HIT_LINES && kind != GORAL_HIT_MODEL;
}

// A hit, and its place among the others.
typedef struct gr_find {
    goral_hit hit;
    gr_tier tier;
    double depth;
    double slack; // depths within this of each other are one, but for rounding
    // It is drawn after those for which these are less. `key` and `tie` are as a piece's.
    uint64_t key, tie, turn;
} gr_find;

typedef struct gr_picking {
    gr_plain plain;
    GR_ARRAY(gr_find) finds;
    gr_index_array order; // of those
    gr_index_array parts;
    GR_ARRAY(goral_vec3) posed; // the vertices of one part; these two do not use their counts
    gr_byte_array outside;      // for each of them, a bit for each plane that it is behind
    gr_byte_array taken;        // a bit for each slot; all zero between picks
} gr_picking;

extern const gr_type gr_pickable_type;

static inline gr_picking *gr_picking_of(const goral_scene *scene) {
    return (gr_picking *)scene->types.items[GR_PICKABLE_TYPE];
}

gr_pickable gr_pickable_in(const goral_scene *scene, uint32_t slot);
bool gr_pickable_set(goral_scene *scene, uint32_t slot, gr_pickable pickable, goral_error *error);

// With what it takes from those above it. Zero if it or one of them opts out.
uint64_t gr_pick_mask_of(const goral_scene *scene, uint32_t slot);

#endif
