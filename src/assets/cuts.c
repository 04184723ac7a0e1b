// Caches sheets that are described in place or cut by a grid.
#include "assets/cuts.h"

#include "assets/images.h"
#include "assets/names.h"
#include "assets/sheets.h"
#include "base/hash.h"
#include "sprite/sheet.h"

#include <math.h>

// In frames and keys, over one cache: forty bytes of a scene can cut 65536 frames.
enum {
    MOST_WEIGHT = 1 << 21,
    LEAST_WEIGHT = 64 // of one sheet, which bounds the search among them too
};

static int hash_piece(const char *text, size_t size, void *hash) {
    *(uint64_t *)hash = gr_hash_bytes(*(uint64_t *)hash, text, size);
    return 0;
}

// Takes the reference to `definition`, and empties its source. Null stays null.
static gr_cut cut_of(json_t *definition) {
    gr_cut cut = {.definition = definition};
    if (json_object_set_new(definition, "source", json_string("")) == 0 &&
        json_dump_callback(definition, hash_piece, &cut.hash, JSON_COMPACT | JSON_SORT_KEYS) == 0)
        return cut;
    json_decref(definition);
    return (gr_cut){0};
}

gr_cut *gr_cut_find(const gr_entry *source, const gr_cut *like) {
    for (uint32_t i = 0; i < source->cuts.count; i++) {
        gr_cut *known = &source->cuts.items[i];
        if (known->hash == like->hash && json_equal(known->definition, like->definition))
            return known;
    }
    return NULL;
}

// False if out of memory. Otherwise `cut->sheet` is the cache's, or null if it has none.
static bool find(goral_assets *assets, const char *source, gr_cut *cut, goral_error *error) {
    const gr_entry *entry = gr_cache_use(assets, source, error);
    gr_cut *known = entry ? gr_cut_find(entry, cut) : NULL;
    cut->is_wanted = !assets->reading;
    if (known) {
        known->is_wanted |= cut->is_wanted;
        cut->sheet = known->sheet;
    }
    return entry != NULL;
}

static int32_t weight_of(const goral_sheet *sheet) {
    return GR_MAX(goral_sheet_frame_count(sheet) + sheet->key_count, LEAST_WEIGHT);
}

static bool has_room(const goral_assets *assets, const char *source, const goral_sheet *sheet,
                     goral_error *error) {
    int64_t weight = weight_of(sheet);
    for (uint32_t i = 0; i < assets->entries.count; i++)
        for (uint32_t k = 0; k < assets->entries.items[i].cuts.count; k++)
            weight += weight_of(assets->entries.items[i].cuts.items[k].sheet);
    return weight <= MOST_WEIGHT ||
           gr_fail(error, GORAL_ERROR_LIMIT,
                   "%s: the sheets that are cut in place may have %d frames and keys in all",
                   source, MOST_WEIGHT);
}

// Takes the reference to `sheet`, which is null if making it failed.
static const goral_sheet *keep(goral_assets *assets, const char *source, gr_cut cut,
                               goral_sheet *sheet, goral_error *error) {
    gr_entry *entry = sheet && has_room(assets, source, sheet, error)
                          ? gr_cache_enter(assets, source, error)
                          : NULL;
    cut.sheet = sheet;
    if (entry && cut.definition && gr_array_push(&assets->allocator, &entry->cuts, cut)) {
        json_incref(cut.definition);
        return sheet;
    }
    if (entry)
        gr_error_set(error, GORAL_ERROR_MEMORY, "%s: out of memory", source);
    goral_sheet_release(sheet);
    return NULL;
}

const goral_sheet *gr_cut_load(goral_assets *assets, const char *referrer, json_t *object,
                               goral_error *error) {
    gr_arena arena = {.allocator = assets->allocator};
    const char *written = json_string_value(json_object_get(object, "source"));
    const char *source = gr_name_resolve(assets, &arena, referrer, written ? written : "");
    if (!source) {
        gr_error_set(error, GORAL_ERROR_MEMORY, "%s: out of memory", referrer);
        return NULL;
    }
    gr_cut cut = cut_of(json_deep_copy(object));
    bool sought = find(assets, source, &cut, error);
    const goral_sheet *sheet = cut.sheet;
    if (sought && !sheet)
        sheet = keep(assets, source, cut, gr_sheet_read_in_place(assets, referrer, object, error),
                     error);
    json_decref(cut.definition);
    gr_arena_free(&arena);
    return sheet;
}

const goral_sheet *gr_cut_again(goral_assets *assets, const char *source, const gr_cut *like,
                                goral_error *error) {
    gr_arena arena = {.allocator = assets->allocator};
    const char *referrer = gr_arena_format(&arena, "%s, as it is cut", source);
    const char *written = gr_arena_format(&arena, "./%s", gr_path_file_name(source));
    json_t *object = referrer && written ? json_deep_copy(like->definition) : NULL;
    const goral_sheet *sheet = NULL;
    if (object && json_object_set_new(object, "source", json_string_nocheck(written)) == 0)
        sheet = gr_cut_load(assets, referrer, object, error);
    else
        gr_error_set(error, GORAL_ERROR_MEMORY, "%s: out of memory", source);
    json_decref(object);
    gr_arena_free(&arena);
    return sheet;
}

// Null if out of memory. Defaults are left out.
static json_t *grid_to_json(const goral_grid *grid) {
    json_t *cell = json_pack("[ii]", grid->cell.width, grid->cell.height);
    bool origin = grid->origin.x || grid->origin.y, spacing = grid->spacing.x || grid->spacing.y;
    if (!origin && !spacing && !grid->count && !grid->columns && !grid->page)
        return cell;
    return json_pack("{so so* so* so* so* so*}", "cell", cell, "origin",
                     origin ? json_pack("[ii]", grid->origin.x, grid->origin.y) : NULL, "count",
                     grid->count ? json_integer(grid->count) : NULL, "columns",
                     grid->columns ? json_integer(grid->columns) : NULL, "spacing",
                     spacing ? json_pack("[ii]", grid->spacing.x, grid->spacing.y) : NULL, "page",
                     grid->page ? json_integer(grid->page) : NULL);
}

static goral_sheet *cut_image(goral_assets *assets, const char *path, const goral_grid *grid,
                              double fps, goral_error *error) {
    const goral_image *image = gr_image_load(assets, path, error);
    if (!image)
        return NULL;
    goral_sprite_clip clip = {.name = "default", .grid = *grid, .fps = fps};
    goral_sheet_desc desc = {
        .image = image, .clips = &clip, .clip_count = 1, .allocator = assets->allocator};
    goral_sheet *sheet = goral_sheet_create(&desc, error);
    if (!sheet)
        gr_error_prefix(error, "%s", path);
    return sheet;
}

static const goral_sheet *load_grid(goral_assets *assets, const char *path, const goral_grid *grid,
                                    double fps, goral_error *error) {
    if (!grid || grid->cell.width < 1 || grid->cell.height < 1 || !(fps >= 0 && fps <= INT32_MAX)) {
        gr_error_set(error, GORAL_ERROR_ARGUMENT,
                     "%s: a grid needs a cell of at least 1x1, and an fps that is in range", path);
        return NULL;
    }
    json_t *rate = fps == 0            ? NULL
                   : fps == floor(fps) ? json_integer((json_int_t)fps)
                                       : json_real(fps);
    gr_cut cut =
        cut_of(json_pack("{ss so so*}", "source", "", "grid", grid_to_json(grid), "fps", rate));
    bool sought = find(assets, path, &cut, error);
    const goral_sheet *sheet = cut.sheet;
    if (sought && !sheet)
        sheet = keep(assets, path, cut, cut_image(assets, path, grid, fps, error), error);
    json_decref(cut.definition);
    return sheet;
}

const goral_sheet *goral_sheet_load_grid(goral_assets *assets, const char *path,
                                         const goral_grid *grid, double fps, goral_error *error) {
    gr_call call;
    const goral_sheet *sheet = gr_call_begin(&call, assets, path)
                                   ? load_grid(assets, call.path.text, grid, fps, &call.error)
                                   : NULL;
    gr_call_end(&call, assets, sheet != NULL, error);
    return sheet;
}
