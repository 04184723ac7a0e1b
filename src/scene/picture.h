// One camera's picture while it is being made: what a component that draws is given.
//
// Sprites keep an order of their own. All else that is drawn is a piece: a run of records with one
// place in that order. The pieces are sorted, and merged with the sprites.
#ifndef GR_SCENE_PICTURE_H
#define GR_SCENE_PICTURE_H

#include "draw/draw_list.h"
#include "scene/lens.h"

// Which is on top, of things with the same layer, order and depth. Stamps follow: see stamp.h.
enum {
    GR_TIE_TILES,
    GR_TIE_SHAPES,
    GR_TIE_SPRITES,
    GR_TIE_TEXT,
    GR_TIE_STAMPS
};

typedef struct gr_piece {
    int32_t layer, order;
    goral_vec3 origin; // in the world; the piece is sorted by this
    uint64_t tie;      // pieces that are equal here too keep the order in which they were added
    uint32_t slot;     // of the object whose material it takes; zero for none

    gr_sprite_set *set;
    uint32_t first, count;        // entries of the set's order
    const gr_sprite_style *style; // must last until the list is drawn; draws join by its address
    int32_t page;
    const goral_mat4 *to_world; // copied; null for records that are in the world already
    uint32_t batch;             // with no set, it is a run of the list's instances, of this batch
} gr_piece;

typedef struct gr_picture {
    goral_scene *scene;
    goral_draw_list *list; // its view has the lag; see gr_draw_list_add_records for scratch records
    gr_lens lens;          // see gr_lens_layer for how a layer is seen
    uint32_t number;       // among this picture's passes, from 0: a key for what is kept by camera
    goral_cull_counts *counts; // for whatever draws to add to
} gr_picture;

static inline gr_pass *gr_picture_pass(const gr_picture *picture) {
    return &picture->list->passes.items[picture->list->passes.count - 1];
}

// Does nothing if the camera does not show the piece's layer. False if out of memory.
bool gr_picture_add(const gr_picture *picture, const gr_piece *piece);

// ---- For the merge

typedef struct gr_placed_piece {
    uint64_t key;    // see gr_sort_key
    uint32_t matrix; // in the scene's `piece_matrices`, from 1; zero for none
    gr_piece piece;
} gr_placed_piece;

// Puts the scene's pieces in the order of drawing.
void gr_picture_sort(const gr_picture *picture);

static inline const gr_placed_piece *gr_sorted_piece(const goral_scene *scene, uint32_t place) {
    return &scene->pieces.items[scene->piece_order.items[place]];
}

// Appends a piece's draw to the list at once. False if out of memory.
bool gr_picture_emit(const gr_picture *picture, const gr_piece *piece);

#endif
