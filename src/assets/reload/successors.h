// The last stage of a reload, which cannot fail.
#ifndef GR_ASSETS_RELOAD_SUCCESSORS_H
#define GR_ASSETS_RELOAD_SUCCESSORS_H

#include "assets/cache.h"

// Points each earlier version, and the parts of it that a game can hold, to what is loaded now.
void gr_formers_replace(const gr_entry *entry);

#endif
