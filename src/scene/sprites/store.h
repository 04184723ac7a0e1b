// What a scene holds for its sprites. A sprite's dense index is the same in every array here, and
// is also the number of its record in the set that the GPU draws from.
#ifndef GR_SCENE_SPRITES_STORE_H
#define GR_SCENE_SPRITES_STORE_H

#include "draw/draw_list.h"
#include "scene/cull/sieve.h"
#include "scene/lineup.h"
#include "scene/picture.h"
#include "sprite/player.h"
#include "sprite/sheet.h"

enum {
    GR_LOOK_FLIP_X = 1,
    GR_LOOK_FLIP_Y = 2,
    GR_LOOK_HIDDEN = 4,
    GR_LOOK_TINTED = 8,
    GR_LOOK_PIVOTED = 16,
    GR_LOOK_BILLBOARD = 32,
    GR_LOOK_WITH_PARENT = 64,
};

// A goral_sprite_look and its sheet, packed.
typedef struct gr_look {
    goral_color tint;
    goral_vec2 pivot;
    float pixels_per_unit;
    uint32_t style; // in `styles`
    int16_t layer, order;
    uint8_t flags;
} gr_look;

// How the clip was asked for, which a save repeats and playing does not need.
typedef struct gr_request {
    int8_t repeat; // GORAL_AS_CLIP, GORAL_ONCE, GORAL_LOOP, or 1 for a count
    bool by_name;
} gr_request;

typedef struct gr_queue {
    GR_ARRAY(goral_sprite_cue) cues; // each clip by its timeline's reference
    uint32_t next_vacant;
} gr_queue;

// A frame drawn with no object.
typedef struct gr_stamp {
    gr_look look;
    goral_transform transform;
    uint16_t frame;
    goral_object material;
    gr_stamp_life life;
} gr_stamp;

// Sprites next to each other in the order that share a style and page.
typedef struct gr_run {
    uint32_t first, count;
} gr_run;

// What the sprites have done since the picture before.
typedef enum gr_motion {
    GR_NONE_MOVED,
    GR_MOVED_IN_PLANE,
    GR_MOVED_IN_Z
} gr_motion;

// All that settles which sprites a lens sees. It is compared by its bytes, and has no padding.
typedef struct gr_outlook {
    goral_mat4 world_to_clip;
    gr_layer_mask screen_layers;
    goral_vec3 eye, toward_viewer;
    goral_size size;
    float density, pixel;
    uint32_t shows_world, layer_edits;
} gr_outlook;

// The order as seen from one direction. Cameras that look the same way share one. A part is
// just the sprites of such an order that one camera sees.
typedef struct gr_sequence {
    goral_vec3 toward_viewer;
    uint32_t first; // in the set's order
    bool is_part;
    gr_outlook outlook; // of a part
    bool stale;
    bool in_use; // in this picture
    GR_ARRAY(gr_run) runs;
    gr_index_array shaded; // the places of the sprites that have a material

    // By dense index, the place from `first`, or GR_ABSENT if hidden. Its count is not used.
    gr_index_array places;
    bool has_places;
} gr_sequence;

typedef struct gr_sprite_order {
    bool stale;                      // every sequence is
    float lag;                       // of the latest picture
    uint64_t tree_moves;             // as they were at the latest picture
    GR_ARRAY(gr_sequence) sequences; // end to end in the set's order, each as long as the set
    gr_lineup lineup;                // made only if a part is sorted by itself

    // Working space.
    GR_ARRAY(uint64_t) keys, items;
    gr_index_array spare, group_bases, group_places;
} gr_sprite_order;

// See bounds.h.
typedef struct gr_sprite_bounds {
    bool is_sifted;
    gr_sieve sieve;

    // Until then, of all that the sprites have been.
    bool has_any;
    bool has_layers_apart; // with parallax, or on the screen
    goral_aabb centres;
    float least_radius;
} gr_sprite_bounds;

// The arrays by dense index do not use their counts.
typedef struct gr_sprites {
    gr_type type;
    gr_members members;
    uint32_t displaced; // see gr_is_time_to_line_up
    GR_ARRAY(gr_player) players;
    GR_ARRAY(gr_request) requests;
    GR_ARRAY(gr_look) looks;
    gr_sprite_set *set;          // null until the first sprite; its `frames` are those on show
    GR_ARRAY(uint16_t) captured; // a copy of those, for a snapshot to take

    // The low byte of the step at which each player next needs looking at. Most steps change few
    // frames, and finding those costs a byte a sprite. Padded to a multiple of GR_ALARM_GROUP.
    gr_byte_array alarms;

    GR_ARRAY(gr_queue) queues; // a player's `queue` is a place in this plus one
    uint32_t first_vacant_queue;

    gr_interner styles; // of gr_sprite_style, each owning its sheets and mask
    bool has_idle_styles;
    bool has_paged_sheets; // has ever had one, so that a new frame may need another draw

    float pixels_per_unit;  // the scene's, when the records were last made
    uint64_t layer_changes; // likewise
    gr_sprite_order order;
    gr_sprite_bounds bounds;

    GR_ARRAY(gr_stamp) stamps;
} gr_sprites;

enum {
    GR_ALARM_GROUP = 64
};

static inline gr_sprites *gr_sprites_of(const goral_scene *scene) {
    return (gr_sprites *)scene->types.items[GR_SPRITE_TYPE];
}

static inline const gr_sprite_style *gr_look_style(const gr_sprites *sprites, const gr_look *look) {
    return gr_interner_bytes(&sprites->styles, look->style);
}

static inline const goral_sheet *gr_look_sheet(const gr_sprites *sprites, const gr_look *look) {
    return (const goral_sheet *)gr_look_style(sprites, look)->atlas;
}

static inline int32_t gr_look_page(const gr_sprites *sprites, const gr_look *look, uint32_t frame) {
    const goral_sheet *sheet = gr_look_sheet(sprites, look);
    return sheet->atlas.page_count > 1 ? sheet->frames[frame].page : 0;
}

#endif
