// What a draw list holds: passes, each a camera's draws in order. It owns its scratch records and
// what it holds, and nothing else that it points to.
#ifndef GR_DRAW_DRAW_LIST_H
#define GR_DRAW_DRAW_LIST_H

#include "draw/light.h"
#include "draw/shader.h"
#include "draw/sprite_set.h"
#include "draw/world.h"
#include "image/atlas.h"

#include <goral/draw.h>
#include <goral/mesh.h>

// All that records must have in common to be drawn together, but for the page and the shading.
typedef struct gr_sprite_style {
    const gr_atlas *atlas; // null for shapes: see gr_shape_corner
    const gr_atlas *normals;
    const goral_image *mask;
    goral_optional_color color_key;
    goral_filter filter;
    goral_blend blend;
    goral_billboard billboard;
    bool unlit;
} gr_sprite_style;

// Where records lie, and how that is seen.
typedef struct gr_space {
    goral_mat4 to_world; // with the layer's parallax
    goral_mat4 world_to_clip;
    int32_t layer; // zero if nothing here is lit
    bool lit;
    bool rigid;       // its records snap to pixels as one, by the origin
    bool is_backdrop; // it is drawn before the pass's parts
    bool is_tested;   // against their depths
    bool is_fogged;
} gr_space;

typedef struct gr_uniform {
    uint32_t number; // among those that the shader declares
    goral_vec4 value;
    const goral_image *image;
    goral_filter filter;
    bool repeats;
} gr_uniform;

typedef struct gr_shading {
    const goral_shader *shader; // null for none
    uint32_t first_uniform, uniform_count;
    float margin; // pixels
} gr_shading;

// Instances that can be drawn together.
typedef struct gr_batch {
    const goral_geometry *geometry;
    const goral_surface *surface;
    goral_alpha alpha; // in place of the surface's
    bool is_faded;     // it is opaque or masked, and then blended by each instance's alpha
    bool is_mirrored;
    bool is_skinned, is_morphed;
    const gr_sprite_style *sprite; // whose frames are the colour map; may be null
    int32_t page;
    gr_shading shading;
    gr_span instances;
} gr_batch;

// One draw call: `count` entries of a set's order from `first` or, with no set, that many of the
// list's instances.
typedef struct gr_draw {
    gr_sprite_set *set;
    uint32_t first, count;
    const gr_sprite_style *style;
    int32_t page;
    uint32_t space; // in the list's `spaces`
    gr_shading shading;
    uint32_t batch; // of the instances
} gr_draw;

typedef struct gr_pass {
    const goral_image *target; // null for the view
    goral_rect viewport;       // of the view or the target, from its top left
    goral_rect area;           // the part of the viewport that the draws fill; the rest is black
    goral_size size;           // pixels that are drawn, and then scaled to the area
    goral_color background;    // is laid over the area first
    bool snaps;                // records are moved to whole pixels
    goral_quat facing;         // the camera's rotation
    double time;               // seconds
    uint32_t first_draw, draw_count;
    uint32_t first_light, light_count;
    uint32_t world; // in the list's `worlds`, from 1; zero with neither parts nor fog
} gr_pass;

struct goral_draw_list {
    goral_allocator allocator;
    goral_view view;
    goral_optional_color background;
    GR_ARRAY(gr_pass) passes;
    GR_ARRAY(gr_draw) draws;
    GR_ARRAY(gr_space) spaces;
    GR_ARRAY(gr_uniform) uniforms;
    GR_ARRAY(gr_light) lights, lamps; // in 2D, and in 3D
    GR_ARRAY(gr_world) worlds;
    GR_ARRAY(gr_batch) batches;
    GR_ARRAY(gr_instance) instances;
    GR_ARRAY(goral_vec4) poses; // that instances refer to
    GR_ARRAY(const void *) held;
    gr_sprite_set *scratch; // records that last for one picture; null until the first
};

// Null if it has none.
static inline gr_world *gr_world_of(const goral_draw_list *list, const gr_pass *pass) {
    return pass->world ? &list->worlds.items[pass->world - 1] : NULL;
}

static inline bool gr_same_vec3(goral_vec3 a, goral_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool gr_same_value(gr_uniform a, gr_uniform b) {
    return a.value.x == b.value.x && a.value.y == b.value.y && a.value.z == b.value.z &&
           a.value.w == b.value.w && a.image == b.image && a.filter == b.filter &&
           a.repeats == b.repeats;
}

// These are false if out of memory.

// Makes the list an owner of a shared block until it is begun again.
bool gr_draw_list_hold(goral_draw_list *list, const void *block);

// Appends a draw to the latest pass, joined to the one before if it can be.
bool gr_draw_list_add(goral_draw_list *list, gr_draw draw);

// Gives the number of a space, which is the latest one's if that is equal.
bool gr_draw_list_add_space(goral_draw_list *list, const gr_space *space, uint32_t *number);

// Appends records to the scratch set, in their own order, for the caller to fill from `*first` on.
bool gr_draw_list_add_records(goral_draw_list *list, uint32_t count, uint32_t *first);

#endif
