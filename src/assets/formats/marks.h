// What an artist marks on an Aseprite sprite, in its own file or its JSON export: tags become
// clips, text on cels becomes their events, and a slice gives the frames' pivots.
#ifndef GR_ASSETS_FORMATS_MARKS_H
#define GR_ASSETS_FORMATS_MARKS_H

#include "assets/formats/format.h"
#include "base/array.h"

typedef struct gr_tag {
    const char *name;
    int32_t from, to; // both are in it
    goral_direction direction;
    int32_t repeat;
} gr_tag;

// In force from its frame until the next key.
typedef struct gr_pivot_key {
    uint32_t frame;
    goral_optional_vec2 pixel; // on the canvas; unset while the slice is hidden
} gr_pivot_key;

// Texts and keys are not copied.
typedef struct gr_marks {
    const gr_reading *reading;
    GR_ARRAY(gr_tag) tags;
    GR_ARRAY(goral_frame_event) notes; // `frame` counts in the sprite
    const gr_pivot_key *keys;
    size_t key_count;
    bool keys_are_by_name;
} gr_marks;

bool gr_marks_add_tag(gr_marks *marks, gr_tag tag);
bool gr_marks_add_note(gr_marks *marks, int32_t frame, const char *text);

// For each slice that has a pivot. The one named "pivot" is taken, or else the first.
void gr_marks_offer_slice(gr_marks *marks, const char *name, const gr_pivot_key *keys,
                          size_t count);

// Sets the frames' pivots, and the descriptor's clips, which last as long as the reading.
bool gr_marks_apply(const gr_marks *marks, goral_frame *frames, int32_t frame_count,
                    goral_sheet_desc *desc);

void gr_marks_free(gr_marks *marks);

#endif
