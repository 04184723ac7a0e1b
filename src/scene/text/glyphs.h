// A scene's painted glyphs, on pages that are filled as they are needed and emptied whole. A draw
// list holds the pages that it uses, and those are never emptied.
#ifndef GR_SCENE_TEXT_GLYPHS_H
#define GR_SCENE_TEXT_GLYPHS_H

#include "draw/draw_list.h"
#include "font/font.h"

enum {
    GR_LARGEST_GLYPHS = 384, // pixels to the em; larger ones are scaled up
    GR_PAGES_KEPT = 8,
    GR_MOST_PAGES = 32 // while lists hold them all
};

typedef struct gr_glyph_key {
    const goral_font *font;
    uint32_t id;
    gr_finish finish;
    float size, outline; // pixels
} gr_glyph_key;

// A shared block.
typedef struct gr_glyph_page {
    gr_atlas atlas;
    goral_image *image;
    gr_sprite_style styles[2][2]; // by filter, and by whether it is unlit
    GR_ARRAY(gr_region) regions;
    GR_ARRAY(gr_glyph_key) keys;        // of the regions
    GR_ARRAY(const goral_font *) fonts; // mirrors of those in the keys
    GR_ARRAY(goral_rect) shelves;       // what is filled of each
    uint64_t used;                      // the picture that it was last in
} gr_glyph_page;

typedef struct gr_glyph_cache {
    gr_glyph_page *pages[GR_MOST_PAGES];
    uint32_t page_count;
    gr_index_array table; // by hash: a page and a frame, or zero
    uint32_t glyph_count;
    uint64_t picture;
    float refused; // the least size that found no room in this picture, or zero
    gr_ink ink, spread;
} gr_glyph_cache;

typedef struct gr_cached_glyph {
    gr_glyph_page *page; // null if there is no room
    uint16_t frame;
} gr_cached_glyph;

// Lets go of surplus pages, and of fonts that nothing else uses.
void gr_glyphs_begin_picture(gr_glyph_cache *cache);

// Paints the glyph if need be. False if out of memory.
bool gr_glyphs_get(gr_glyph_cache *cache, const goral_allocator *allocator, goral_draw_list *list,
                   const gr_glyph_key *key, gr_cached_glyph *glyph);

void gr_glyphs_free(gr_glyph_cache *cache, const goral_allocator *allocator);

#endif
