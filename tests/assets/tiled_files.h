// Small Tiled files for the tests of their reader. All text is written with ' for ".
#ifndef TESTS_ASSETS_TILED_FILES_H
#define TESTS_ASSETS_TILED_FILES_H

#include "assets/loading.h"

// A map of 3x2 cells of 8x8, and a tileset of 4x2 tiles on "tiles.png".
#define TMX(body) "<map width='3' height='2' tilewidth='8' tileheight='8'>" body "</map>"
#define TMJ(keys) "{'type':'map','width':3,'height':2,'tilewidth':8,'tileheight':8," keys "}"
#define TMX_TILES(body)                                                                   \
    "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='tiles.png'/>" body \
    "</tileset>"
#define TMJ_TILES "'tilesets':[{'firstgid':1,'tilewidth':8,'tileheight':8,'image':'tiles.png'}]"

// Has "tiles.png", of 32x16. `log` may be null.
goral_assets *tiled_assets(test_log *log);

// These add the text as the file "map".
const goral_map *map_of(goral_assets *assets, const char *text);
void assert_map_refused(goral_assets *assets, const char *text, goral_error_code code,
                        const char *part);

const goral_map *must_load_map(goral_assets *assets, const char *path);

// As "a=1 b='text' c={d=true}". Good until the next call.
const char *properties_text(goral_properties properties);

// `open` that many times, then `close` as often, between two texts. The caller frees it.
char *nested(const char *before, const char *open, const char *close, size_t times,
             const char *after);

#endif
