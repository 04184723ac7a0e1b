// What meshes, lines and models that are alike have in common. A look is made from a descriptor
// with all that differs from object to object left out, and is counted and known by a number.
#ifndef GR_SCENE_PARTS_LOOKS_H
#define GR_SCENE_PARTS_LOOKS_H

#include "mesh/model.h"
#include "scene/parts/parts.h"

// What becomes a part of each object that has the look.
typedef struct gr_look_piece {
    const goral_geometry *geometry;
    const gr_rest_part *rest; // of a model; else null
    uint32_t surface;         // in `surfaces`
} gr_look_piece;

// What a look is made from, besides its pieces.
typedef struct gr_look_traits {
    int32_t layer;
    float line_width; // zero is 1
    goral_object sprite;
    bool wireframe, casts_shadow;
    bool fades; // it blends while its tint is not opaque
} gr_look_traits;

typedef struct gr_figure_look {
    const gr_type *type;
    gr_look_traits traits;
    const goral_model *model; // whose parts its pieces are; else null
    gr_look_piece *pieces;
    uint32_t piece_count;
    const void *owned; // a shared block that goes with it; may be null
    uint32_t shape;    // in `shapes`; or zero
    bool finished;
    uint32_t lease; // see stamps.c
} gr_figure_look;

typedef struct gr_looks {
    gr_interner descs, surfaces, shapes;
    GR_ARRAY(gr_figure_look) looks;        // by number in `descs`
    GR_ARRAY(goral_geometry *) geometries; // by number in `shapes`
} gr_looks;

// One more use of the look with this descriptor, which holds the descriptor's assets. A new one is
// not `finished`, and must be so or be dropped. Zero if out of memory.
uint32_t gr_looks_take(gr_looks *all, const goral_allocator *allocator, const gr_type *type,
                       const void *desc);
void gr_looks_drop(gr_looks *all, const goral_allocator *allocator, uint32_t number);
void gr_looks_list_held(const gr_looks *all, gr_census *census);
void gr_looks_free(gr_looks *all, const goral_allocator *allocator);

// Zero if there is none.
uint32_t gr_looks_find(const gr_looks *all, const gr_type *type, const void *desc);

// Gives a new look the one geometry that all equal shapes share.
const goral_geometry *gr_looks_shape(gr_looks *all, const goral_allocator *allocator,
                                     uint32_t number, goral_primitive_desc shape,
                                     goral_error *error);

// Surfaces are compared by their bytes. Pieces of a node must last as long as the look. False if
// out of memory.
bool gr_looks_finish(gr_looks *all, const goral_allocator *allocator, uint32_t number,
                     gr_look_traits traits, const gr_rest_part *pieces, uint32_t count);

const void *gr_looks_desc(const gr_looks *all, uint32_t number);

#endif
