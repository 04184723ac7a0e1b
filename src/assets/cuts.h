// Sheets with no file of their own, which the cache knows by what describes them.
#ifndef GR_ASSETS_CUTS_H
#define GR_ASSETS_CUTS_H

#include <goral/assets.h>

#include <jansson.h>

// A sheet file's object that stands inside `referrer`. Equal objects give one sheet.
const goral_sheet *gr_cut_load(goral_assets *assets, const char *referrer, json_t *object,
                               goral_error *error);

#endif
