// The part of a JSON atlas's "meta" that only Aseprite writes.
#ifndef GR_ASSETS_FORMATS_ATLAS_MARKS_H
#define GR_ASSETS_FORMATS_ATLAS_MARKS_H

#include "assets/formats/marks.h"

bool gr_atlas_read_marks(const gr_json *meta, gr_marks *marks);

#endif
