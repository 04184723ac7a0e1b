// Sheets with no file of their own, which the cache knows by what describes them.
#ifndef GR_ASSETS_CUTS_H
#define GR_ASSETS_CUTS_H

#include "assets/cache.h"

// A sheet file's object that stands inside `referrer`. Equal objects give one sheet.
const goral_sheet *gr_cut_load(goral_assets *assets, const char *referrer, json_t *object,
                               goral_error *error);

// The one that is described as `like` is. The first gives null if there is none; the second cuts
// it.
gr_cut *gr_cut_find(const gr_entry *source, const gr_cut *like);
const goral_sheet *gr_cut_again(goral_assets *assets, const char *source, const gr_cut *like,
                                goral_error *error);

#endif
