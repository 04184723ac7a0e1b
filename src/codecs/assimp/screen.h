// What can be checked and tidied cheaply before Assimp sees a file. It trusts counts, recurses as
// deep as a file nests, and misreads some lines that are valid.
#ifndef GR_CODECS_ASSIMP_SCREEN_H
#define GR_CODECS_ASSIMP_SCREEN_H

#include "assets/files.h"
#include "base/arena.h"

enum {
    GR_SCREEN_DEEPEST = 256
};

// These may turn the file's bytes to a copy in the arena. Errors name the file.
bool gr_screen_text(gr_file *file, goral_model_format format, gr_arena *arena, goral_error *error);
bool gr_screen_collada(gr_file *file, gr_arena *arena, goral_error *error);

// For an MTL file. False if out of memory.
bool gr_screen_materials(gr_file *file, gr_arena *arena);

#endif
