// The models that a decoder hook reads: OBJ, FBX, COLLADA and BVH.
#ifndef GR_ASSETS_FORMATS_EXCHANGE_H
#define GR_ASSETS_FORMATS_EXCHANGE_H

#include "assets/files.h"

bool gr_exchange_looks_like(const gr_file *file);

// For a file that does look like one.
goral_model *gr_exchange_read(goral_assets *assets, const gr_file *file, goral_error *error);

#endif
