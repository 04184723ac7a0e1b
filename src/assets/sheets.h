// Sheets by resolved path, in any format. What these give belongs to the cache.
#ifndef GR_ASSETS_SHEETS_H
#define GR_ASSETS_SHEETS_H

#include "assets/formats/format.h"

const goral_sheet *gr_sheet_load(goral_assets *assets, const char *path, goral_error *error);

// A sheet file's object that stands inside `referrer`. The sheet is the caller's.
goral_sheet *gr_sheet_read_in_place(goral_assets *assets, const char *referrer, json_t *object,
                                    goral_error *error);

#endif
