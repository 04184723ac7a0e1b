// One pick through one lens, while it is being made.
#ifndef GR_SCENE_PICK_SEARCH_H
#define GR_SCENE_PICK_SEARCH_H

#include "scene/pick/pickable.h"
#include "scene/pick/probe.h"
#include "scene/picture.h"

typedef struct gr_search {
    gr_picture picture; // with no list
    goral_pick_desc desc;
    float lag;
    const goral_ray *ray; // null for a pick on the screen
    gr_tier tier;         // of the lens's screen layers
    goral_vec2 middle;    // of the pick, in the lens's pixels from its bottom left
    goral_vec2 half;      // likewise; zero for a pixel or a ray
    float radius;         // likewise
    gr_probe world;

    // The layer that it has been turned to.
    bool ready;
    int32_t layer;
    gr_layer_view seen;
    gr_probe probe;
} gr_search;

// Fills in what depends on the lens. Pixels are the view's. False if they miss the lens.
bool gr_search_aim(gr_search *search, goral_vec2 from, goral_vec2 to, bool is_area);
void gr_search_aim_ray(gr_search *search, const goral_ray *ray);

// False if the lens does not show the layer.
bool gr_search_turn_to(gr_search *search, int32_t layer);

// Likewise, for a part. No layer moves one.
bool gr_search_turn_to_part(gr_search *search, int32_t layer);

bool gr_search_wants(const gr_search *search, uint32_t slot);

// Moves the probe as the vertex shader moves a record that is snapped by this point, and nudged.
void gr_search_snap(const gr_search *search, gr_probe *probe, const goral_vec3 *anchor,
                    float nudge);

// A find in the present layer, with none of a hit's numbers, and its normal toward the viewer.
gr_find gr_search_find(const gr_search *search, goral_hit_kind kind, uint32_t slot,
                       goral_vec3 point, double depth);

// Likewise, at a corner on a card. `to_world` may be null.
gr_find gr_search_find_on(const gr_search *search, goral_hit_kind kind, uint32_t slot,
                          const gr_card *card, const goral_mat4 *to_world, gr_corner at);

// Sets the find's normal to that of the plane with these two directions, on the viewer's side.
void gr_find_face(gr_find *find, goral_vec3 a, goral_vec3 b);

// Keeps it, if the pick wants its object. False if out of memory.
bool gr_search_keep(const gr_search *search, const gr_find *find);

#endif
