// The pages and frames of an atlas whose images are files of their own, as a reader gathers them.
#ifndef GR_ASSETS_FORMATS_PAGES_H
#define GR_ASSETS_FORMATS_PAGES_H

#include "assets/formats/format.h"
#include "base/array.h"

// Start as `gr_pages pages = {.reading = reading}`. Errors give the cause alone, for the reader to
// say where.
typedef struct gr_pages {
    const gr_reading *reading;
    GR_ARRAY(goral_image *) images;
    GR_ARRAY(goral_frame) frames;
    int64_t straightened; // pixels
} gr_pages;

// No coordinate in an atlas is further from zero than this many pixels.
enum {
    GR_ATLAS_FURTHEST = 1 << 20
};

// `written` is the image's path as the file `referrer` gives it. Exporters write the path that was
// right on the artist's computer, so it is also looked for beside that file: first, if the path is
// absolute.
const goral_image *gr_page_load(const gr_reading *reading, const char *referrer,
                                const char *written, goral_error *error);
bool gr_pages_add_image(gr_pages *pages, const char *referrer, const char *written,
                        goral_error *error);

// Replaces the latest page, whose colours have been multiplied by their alpha, with a plain copy.
bool gr_pages_straighten(gr_pages *pages, goral_error *error);

// The frame lies on the latest page. Its name is not copied.
bool gr_pages_add_frame(gr_pages *pages, goral_frame frame, goral_error *error);

// With no clips given, numbered frames make some. This error names the file.
goral_sheet *gr_pages_finish(const gr_pages *pages, const goral_sprite_clip *clips,
                             uint32_t clip_count);

void gr_pages_free(gr_pages *pages);

#endif
