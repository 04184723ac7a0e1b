// Objects' transforms, as they are and as they were a step ago, and which of them have changed.
//
// No world matrix is stored. One is worked out when asked for, so it is never out of date, and a
// component that draws keeps what it needs of it and refreshes that when the flags say so.
#ifndef GR_SCENE_TRANSFORMS_H
#define GR_SCENE_TRANSFORMS_H

#include "base/bits.h"
#include "scene/hierarchy.h"

#include <string.h>

// A slot's flags. "Turned" stands for rotation and scale alike.
enum {
    GR_MOVED = 1,          // in the latest step, so its earlier position is kept
    GR_TURNED = 2,         // likewise
    GR_STALE_POSITION = 4, // since the latest picture
    GR_STALE_BASIS = 8,    // likewise
    GR_JUMPED = 16,        // the latest step's changes are not to be interpolated
    GR_HAS_PARENT = 32,
    GR_HAS_CHILDREN = 64,
    GR_WATCHED = 128, // its next change puts it among the `reported`, and ends the watch

    GR_BASIS_CHANGED = GR_TURNED | GR_STALE_BASIS,
    GR_CHANGED = GR_MOVED | GR_STALE_POSITION | GR_BASIS_CHANGED,
};

// Slots are looked through for changes in blocks of this many, and quiet blocks are passed over.
enum {
    GR_TRANSFORM_BLOCK = 256,
    GR_ACTIVE_FOR_PICTURE = 1, // a slot in it may have changed since the latest picture
    GR_ACTIVE_FOR_STEP = 2,    // or since the latest step began
    GR_ACTIVE = GR_ACTIVE_FOR_PICTURE | GR_ACTIVE_FOR_STEP,
};

typedef struct gr_basis {
    goral_quat rotation;
    goral_vec3 scale;
} gr_basis;

typedef struct gr_basis_pair {
    gr_basis now, before;
    uint32_t next_vacant;
} gr_basis_pair;

typedef struct gr_basis_number {
    unsigned number : 31;  // zero for none
    unsigned rescaled : 1; // since gr_transforms_note_scale
} gr_basis_number;

// The arrays by slot do not use their counts.
typedef struct gr_transforms {
    GR_ARRAY(goral_vec3) positions, positions_before;
    gr_byte_array flags;     // always whole blocks
    gr_byte_array active;    // by block; counts the blocks
    gr_index_array reported; // whoever watches slots makes room for them here, and empties it
    gr_bits nudged;          // those that physics has to look at, with all beneath; it empties this

    // An object that is never rotated or scaled has no basis, and pays nothing for one.
    GR_ARRAY(gr_basis_number) basis_numbers; // by slot
    GR_ARRAY(gr_basis_pair) bases;
    uint32_t first_vacant_basis;

    bool in_step;
} gr_transforms;

// Makes room for a slot. False if out of memory.
bool gr_transforms_reserve(gr_transforms *transforms, const goral_allocator *allocator,
                           uint32_t slot);
void gr_transforms_vacate(gr_transforms *transforms, uint32_t slot);
void gr_transforms_free(gr_transforms *transforms, const goral_allocator *allocator);

static inline void gr_transforms_report(gr_transforms *transforms, uint32_t slot) {
    if (transforms->flags.items[slot] & GR_WATCHED) {
        transforms->reported.items[transforms->reported.count++] = slot;
        transforms->flags.items[slot] &= (uint8_t)~GR_WATCHED;
    }
}

static inline void gr_transforms_flag(gr_transforms *transforms, uint32_t slot, unsigned flags) {
    gr_transforms_report(transforms, slot);
    gr_bits_add(&transforms->nudged, slot);
    transforms->flags.items[slot] |= (uint8_t)flags;
    transforms->active.items[slot / GR_TRANSFORM_BLOCK] = GR_ACTIVE;
}

static inline void gr_transforms_set_position(gr_transforms *transforms, uint32_t slot,
                                              goral_vec3 position) {
    gr_transforms_report(transforms, slot);
    gr_bits_add(&transforms->nudged, slot);
    uint8_t flags = transforms->flags.items[slot];
    if (transforms->in_step && !(flags & GR_MOVED))
        transforms->positions_before.items[slot] = transforms->positions.items[slot];
    transforms->positions.items[slot] = position;
    transforms->flags.items[slot] =
        transforms->in_step ? flags | GR_MOVED : (uint8_t)((flags & ~GR_MOVED) | GR_STALE_POSITION);
    transforms->active.items[slot / GR_TRANSFORM_BLOCK] = GR_ACTIVE;
}

// The same for GR_TRANSFORM_RUN slots side by side, if it is their first move in a step. False,
// having done nothing, if it is not.
enum {
    GR_TRANSFORM_RUN = 32
};
bool gr_transforms_try_move_run(gr_transforms *transforms, uint32_t first,
                                const goral_vec3 *positions);

// In pieces, because GCC makes one copy of this size a string instruction, which is slow to start.
static inline void gr_copy_run(goral_vec3 *to, const goral_vec3 *from) {
#pragma GCC unroll 8
    for (int i = 0; i < GR_TRANSFORM_RUN; i += 4)
        memcpy(to + i, from + i, 4 * sizeof *to);
}

gr_basis gr_transforms_basis(const gr_transforms *transforms, uint32_t slot);

// False if out of memory.
bool gr_transforms_set_basis(gr_transforms *transforms, const goral_allocator *allocator,
                             uint32_t slot, gr_basis basis);

// For whoever watches the slot. It stays `rescaled` while its scale depends on the lag.
void gr_transforms_note_scale(gr_transforms *transforms, uint32_t slot);

// `lag` is as in goral_view. At zero, these give the present values exactly.
static inline goral_vec3 gr_transforms_position_at(const gr_transforms *transforms, uint32_t slot,
                                                   float lag) {
    goral_vec3 now = transforms->positions.items[slot];
    if ((transforms->flags.items[slot] & (GR_MOVED | GR_JUMPED)) != GR_MOVED)
        return now;
    return goral_vec3_lerp(now, transforms->positions_before.items[slot], lag);
}

goral_mat4 gr_transforms_local(const gr_transforms *transforms, uint32_t slot, float lag);
goral_mat4 gr_transforms_world(const gr_transforms *transforms, const gr_hierarchy *tree,
                               uint32_t slot, float lag);

// The product of the rotations from the top down, with no regard to scale.
goral_quat gr_transforms_world_rotation(const gr_transforms *transforms, const gr_hierarchy *tree,
                                        uint32_t slot, float lag);

// A new step begins: what moved in the one before is now merely stale.
void gr_transforms_begin_step(gr_transforms *transforms);

// Around a picture: the first flags all that lies beneath a changed object as stale, and the second
// forgets what is stale.
void gr_transforms_begin_picture(gr_transforms *transforms, const gr_hierarchy *tree);
void gr_transforms_end_picture(gr_transforms *transforms);

#endif
