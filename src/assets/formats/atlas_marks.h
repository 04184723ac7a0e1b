// The part of a JSON atlas that only Aseprite writes.
#ifndef GR_ASSETS_FORMATS_ATLAS_MARKS_H
#define GR_ASSETS_FORMATS_ATLAS_MARKS_H

#include "assets/formats/marks.h"

bool gr_atlas_read_marks(const gr_json *meta, gr_marks *marks);

// Tags count frames by their place in a hash, which a tool that sorts keys would have changed.
void gr_atlas_warn_if_reordered(gr_json frames);

#endif
