// Checks the parts of a map's descriptor, and moves what they point to into the map.
#ifndef GR_SPRITE_MAP_COPY_H
#define GR_SPRITE_MAP_COPY_H

#include "sprite/map/map.h"

typedef struct gr_map_builder {
    goral_map *map;
    goral_error *error;
    uint32_t chunks;     // so far, in all layers
    uint32_t properties; // likewise
} gr_map_builder;

// A copy of the items, or null on failure.
void *gr_map_copy_array(gr_map_builder *b, const char *name, const void *items, int32_t count,
                        int32_t most, size_t size);

// Each of these replaces the caller's memory with a copy. A null text becomes an empty one.
bool gr_map_keep_text(gr_map_builder *b, const char **text);
bool gr_map_keep_properties(gr_map_builder *b, goral_properties *properties);
bool gr_map_keep_objects(gr_map_builder *b, const goral_map_object **objects, int32_t count);

bool gr_map_check_vec2(gr_map_builder *b, const char *name, goral_vec2 value);
bool gr_map_check_color(gr_map_builder *b, const char *name, goral_optional_color color);

#endif
