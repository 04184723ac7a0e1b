// The values that recur throughout Tiled's files. An absent one passes, and leaves `out` as it is.
#ifndef GR_ASSETS_FORMATS_TILED_VALUES_H
#define GR_ASSETS_FORMATS_TILED_VALUES_H

#include "assets/formats/tiled/files.h"

// No coordinate or length, in pixels or in cells, is further from zero than this.
enum {
    GR_TILED_FURTHEST = 1 << 30
};

bool gr_tiled_float(const gr_node *node, const char *key, float *out);
bool gr_tiled_pair(const gr_node *node, const char *x, const char *y, goral_vec2 *out);
bool gr_tiled_gid(const gr_node *node, goral_tile *out);

// #RRGGBB or #AARRGGBB, with or without the #. An empty one is absent.
bool gr_tiled_color(const gr_node *node, const char *key, goral_optional_color *out);

// Resolved from the file that holds the node. An empty one is absent.
bool gr_tiled_path(gr_tiled *tiled, const gr_node *node, const char *key, const char **out);

// Of a tile or an object, for which all versions but 1.9 write "type". An empty one is absent.
bool gr_tiled_class(const gr_node *node, const char **out);

// The image of a tileset, a tile or a layer, which is the cache's; and its transparent colour.
bool gr_tiled_image(gr_tiled *tiled, const gr_node *node, const goral_image **image,
                    goral_optional_color *color_key);

#endif
