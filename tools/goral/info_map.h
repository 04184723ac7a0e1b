// Describes a tile map on standard output.
#ifndef INFO_MAP_H
#define INFO_MAP_H

#include "document.h"

void info_map_text(const document *file);
void info_map_json(const document *file);

#endif
