// Texts with their layouts. Equal ones are shared, and one that is let go lends its memory to the
// next of about its length, so that a text that keeps changing soon allocates nothing.
#ifndef GR_SCENE_TEXT_PASSAGES_H
#define GR_SCENE_TEXT_PASSAGES_H

#include "base/error.h"
#include "font/layout.h"

enum {
    GR_LONGEST_TEXT = 1 << 16, // bytes
    GR_SHORTEST_ROOM = 32,
    GR_ROOM_SIZES = 12 // each twice the one before
};

typedef struct gr_passage {
    struct gr_passage *next; // in the same bucket, or among the spares
    uint64_t hash;
    uint32_t uses, room;
    const goral_font *font;
    float wrap_width; // ems
    gr_layout layout;
    char text[];
} gr_passage;

typedef struct gr_passages {
    GR_ARRAY(gr_passage *) buckets;
    uint32_t count;
    gr_passage *spares[GR_ROOM_SIZES];
    gr_typesetter setter;
    GR_ARRAY(char) mended;
} gr_passages;

// Each that is taken is later dropped. Dropping null does nothing.
gr_passage *gr_passage_take(gr_passages *all, const goral_allocator *allocator, const char *text,
                            const goral_font *font, float wrap_width, goral_error *error);
void gr_passage_drop(gr_passages *all, gr_passage *passage);

void gr_passages_free(gr_passages *all, const goral_allocator *allocator);

static inline bool gr_text_check_length(size_t bytes, goral_error *error) {
    return bytes <= GR_LONGEST_TEXT ||
           gr_fail(error, GORAL_ERROR_LIMIT, "the text is past the limit of %d bytes",
                   GR_LONGEST_TEXT);
}

#endif
