// What lies under a pixel, in a rectangle or along a ray. It needs no window and no renderer.
// Include <goral/scene.h>, which says how calls fail.
#ifndef GORAL_SCENE_PICK_H
#define GORAL_SCENE_PICK_H

#include <goral/map.h>
#include <goral/scene/camera.h>

GORAL_BEGIN_DECLARATIONS

// The component that was hit.
typedef enum goral_hit_kind {
    GORAL_HIT_MESH,
    GORAL_HIT_LINES,
    GORAL_HIT_MODEL,
    GORAL_HIT_SPRITE,
    GORAL_HIT_TILEMAP,
    GORAL_HIT_SHAPE,
    GORAL_HIT_TEXT,
} goral_hit_kind;

// A number that does not apply is -1.
typedef struct goral_hit {
    goral_object object; // see goral_object_path
    goral_hit_kind kind;
    int32_t layer;     // the one that it is drawn in
    goral_vec3 point;  // in that layer's world
    goral_vec3 normal; // of the face, on the side that was hit; for a line, toward the viewer
    // From the eye or the ray's origin; for a rectangle, straight ahead. It is zero in a screen
    // layer, and below zero behind an orthographic camera.
    float distance;

    int32_t node;     // of a model
    int32_t triangle; // of the geometry; or else the segment or the point

    int32_t map_layer;  // its number in the map
    int32_t map_object; // the id of a tile object
    goral_point cell;   // in a layer of tiles; else zero
    goral_tile tile;    // of the cell or the tile object; else zero

    int32_t joint; // on a skinned part, the node that has the most weight at the point
} goral_hit;

typedef struct goral_pick_desc {
    // How far beside a line, a point or a wireframe still hits it. Pixels, or for a ray world
    // units. Unset is 2 for a pixel, and otherwise 0.
    goral_optional_float radius;
    uint64_t mask;      // only objects whose mask shares a bit with this; zero is all
    float alpha;        // passes through what is no more opaque than this
    float max_distance; // zero is no limit
} goral_pick_desc;

// Each of these finds one hit for every object, and returns how many there are, or -1 on failure.
// It writes the nearest `capacity` of them, nearest first; of those at one distance, the one drawn
// on top comes first. `desc` may be null, and the sight's `layer` is not used.
//
// On the screen, the first hit is what shows. So screen layers come before the world, and where
// layers or orders put a sprite, a tile, a shape or a text over something nearer, it comes first.
//
// A pick changes nothing that a step or the hash can see. For a draw list that has yet to be
// rendered, it counts as drawing the scene again.
int32_t goral_pick_pixel(goral_scene *scene, const goral_sight *sight, goral_vec2 pixel,
                         const goral_pick_desc *desc, goral_hit *hits, int32_t capacity);

// All that shows between two opposite corners, or would if nothing were in front of it.
int32_t goral_pick_rectangle(goral_scene *scene, const goral_sight *sight, goral_vec2 from,
                             goral_vec2 to, const goral_pick_desc *desc, goral_hit *hits,
                             int32_t capacity);

// Through every layer of the world as it is now, with no parallax. Billboards face the scene's
// camera. The direction may have any length but zero.
int32_t goral_pick_ray(goral_scene *scene, goral_ray ray, const goral_pick_desc *desc,
                       goral_hit *hits, int32_t capacity);

// ---- Opting out, and masks

// No pick finds an object that is not pickable, nor anything beneath it.
bool goral_object_set_pickable(goral_scene *scene, goral_object object, bool pickable);

// An object with a mask of zero has its parent's, and at the top that is 1.
bool goral_object_set_pick_mask(goral_scene *scene, goral_object object, uint64_t mask);

// What was set on the object itself.
bool goral_object_pickable(const goral_scene *scene, goral_object object);
uint64_t goral_object_pick_mask(const goral_scene *scene, goral_object object);

GORAL_END_DECLARATIONS

#endif
