// Begins and ends the reading of one file.
#include "assets/scene/reader.h"

void gr_scene_reader_begin(gr_scene_reader *r, goral_scene *scene, goral_assets *assets,
                           gr_json_file file) {
    *r = (gr_scene_reader){.fields = {.scene = scene, .assets = assets, .arena = &r->arena},
                           .file = file,
                           .arena = {.allocator = scene->allocator}};
}

void gr_scene_reader_end(gr_scene_reader *r) {
    json_decref(r->fields.unknown);
    gr_array_free(&r->arena.allocator, &r->fields.links);
    gr_array_free(&r->arena.allocator, &r->desc);
    gr_interner_free(&r->ids, &r->arena.allocator);
    gr_arena_free(&r->arena);
}
