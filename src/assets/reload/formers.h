// An entry's earlier versions: setting what is loaded aside, and putting it back.
#ifndef GR_ASSETS_RELOAD_FORMERS_H
#define GR_ASSETS_RELOAD_FORMERS_H

#include "assets/cache.h"

// What lies in any place but GR_PLACE_CUT. Null if there is nothing, or it was named in code.
void *gr_entry_asset(const gr_entry *entry, int place);

// The first makes sure that the second cannot fail. An image that has been repainted stays.
bool gr_formers_make_room(goral_assets *assets, gr_entry *entry, goral_error *error);
void gr_formers_set_aside(gr_entry *entry);

// Those that nothing has replaced go back to their places, where those are empty.
void gr_formers_put_back(gr_entry *entry);

#endif
