// Reads Goral's own sheet file, which is goral_sheet_desc as JSON. docs/files.md has the grammar.
#include "assets/formats/sheet_edits.h"
#include "assets/formats/sheet_values.h"
#include "assets/names.h"
#include "base/spelling.h"
#include "sprite/sheet.h"

enum {
    VERSION = 1
};

typedef struct sheet_reader {
    const gr_reading *reading;
    gr_sheet_source source;
    double fps; // for clips that give none
} sheet_reader;

static bool check_source_can_be_cut(const sheet_reader *r, gr_json at) {
    return !at.value || !r->source.is_repacked ||
           gr_json_fail(at, "the source is packed as it loads, so it has no fixed rectangles; "
                            "choose among its frames with \"frames\"");
}

static bool read_grid(const sheet_reader *r, gr_json at, goral_grid *grid) {
    static const char *const keys[] = {"cell",    "origin", "count", "columns",
                                       "spacing", "page",   NULL};
    if (!check_source_can_be_cut(r, at))
        return false;
    if (!json_is_object(at.value))
        return gr_read_size(at, &grid->cell);
    gr_json_warn_of_unknown_keys(at, keys);
    gr_json cell = gr_json_key(&at, "cell");
    return gr_json_require(cell) && gr_read_size(cell, &grid->cell) &&
           gr_read_point(gr_json_key(&at, "origin"), 0, &grid->origin) &&
           gr_read_point(gr_json_key(&at, "spacing"), 0, &grid->spacing) &&
           gr_read_count(&at, "count", &grid->count) &&
           gr_read_count(&at, "columns", &grid->columns) && gr_read_count(&at, "page", &grid->page);
}

static bool check_list(gr_json at) {
    return gr_json_array(at, GR_CLIP_MOST_FRAMES) &&
           (json_array_size(at.value) > 0 || gr_json_fail(at, "it is empty"));
}

static bool read_keyframes(const sheet_reader *r, gr_json at, goral_sprite_clip *clip) {
    if (!at.value)
        return true;
    if (!check_source_can_be_cut(r, at) || !check_list(at))
        return false;
    size_t count = json_array_size(at.value);
    goral_frame *frames = gr_reading_new(r->reading, goral_frame, count);
    for (size_t i = 0; frames && i < count; i++)
        if (!gr_read_keyframe(gr_json_item(&at, i), &frames[i]))
            return false;
    clip->keyframes = frames;
    clip->keyframe_count = (int32_t)count;
    return frames != NULL;
}

static bool read_index(const sheet_reader *r, gr_json at, int32_t *index) {
    if (!json_is_string(at.value))
        return gr_json_require(at) && gr_json_int(at, 0, GR_SHEET_MOST_FRAMES - 1, index);
    gr_nearest nearest = {.word = json_string_value(at.value)};
    *index = goral_sheet_find_frame(r->source.sheet, nearest.word);
    if (*index >= 0)
        return true;
    for (int32_t i = 0; i < goral_sheet_frame_count(r->source.sheet); i++)
        gr_nearest_offer(&nearest, goral_sheet_frame(r->source.sheet, i)->name);
    gr_json_set_error(at, "the source has no frame named \"%s\"", nearest.word);
    if (nearest.best)
        gr_error_append(r->reading->error, "; the nearest is \"%s\"", nearest.best);
    return false;
}

static bool read_indices(const sheet_reader *r, gr_json at, goral_sprite_clip *clip) {
    if (!at.value)
        return true;
    if (!check_list(at))
        return false;
    size_t count = json_array_size(at.value);
    int32_t *indices = gr_reading_new(r->reading, int32_t, count);
    for (size_t i = 0; indices && i < count; i++)
        if (!read_index(r, gr_json_item(&at, i), &indices[i]))
            return false;
    clip->indices = indices;
    clip->index_count = (int32_t)count;
    return indices != NULL;
}

static bool read_clip(const sheet_reader *r, gr_json at, goral_sprite_clip *clip) {
    static const char *const keys[] = {"name", "grid",      "keyframes", "frames", "canvas",
                                       "fps",  "direction", "repeat",    "events", NULL};
    gr_json_warn_of_unknown_keys(at, keys);
    gr_json name = gr_json_key(&at, "name"), grid = gr_json_key(&at, "grid");
    gr_json keyframes = gr_json_key(&at, "keyframes"), frames = gr_json_key(&at, "frames");
    if ((grid.value != NULL) + (keyframes.value != NULL) + (frames.value != NULL) > 1)
        return gr_json_fail(at, "give only one of \"grid\", \"keyframes\" and \"frames\"");
    clip->fps = r->fps;
    return gr_json_object(at) && gr_json_require(name) && gr_json_text(name, &clip->name) &&
           read_grid(r, grid, &clip->grid) && read_keyframes(r, keyframes, clip) &&
           read_indices(r, frames, clip) &&
           gr_read_size(gr_json_key(&at, "canvas"), &clip->canvas) &&
           gr_read_fps(&at, &clip->fps) && gr_read_direction(&at, &clip->direction) &&
           gr_json_int(gr_json_key(&at, "repeat"), 0, GR_CLIP_MOST_PASSES, &clip->repeat) &&
           gr_read_events(r->reading, gr_json_key(&at, "events"), clip);
}

static bool read_version(gr_json at) {
    int32_t version = VERSION;
    if (!gr_json_int(at, 1, INT32_MAX, &version))
        return false;
    if (version <= VERSION)
        return true;
    gr_error_set(at.file->error, GORAL_ERROR_UNSUPPORTED,
                 "version %d needs a newer Goral; this one reads version %d", version, VERSION);
    return gr_json_blame(at);
}

static bool read_source(sheet_reader *r, gr_json at) {
    const gr_reading *reading = r->reading;
    const char *written = "";
    if (!gr_json_require(at) || !gr_json_text(at, &written))
        return false;
    if (!*written)
        return gr_json_fail(at, "it is empty");
    const char *path =
        gr_name_resolve(reading->assets, reading->arena, reading->file.path, written);
    if (!path)
        return gr_reading_out_of_memory(reading);
    return reading->load_source(reading, path, &r->source) || gr_json_blame(at);
}

static goral_sheet *read_sheet(const gr_reading *reading) {
    static const char *const keys[] = {"goral_sheet", "source", "grid", "fps",
                                       "clips",       "edits",  NULL};
    const gr_json *root = &reading->json;
    if (!read_version(gr_json_key(root, "goral_sheet")))
        return NULL;
    gr_json_warn_of_unknown_keys(*root, keys);
    sheet_reader r = {.reading = reading};
    goral_sheet_desc desc = {0};
    gr_json list = gr_json_key(root, "clips");
    if (!read_source(&r, gr_json_key(root, "source")) || !gr_read_fps(root, &r.fps) ||
        !read_grid(&r, gr_json_key(root, "grid"), &desc.grid) ||
        !gr_json_array(list, GR_SHEET_MOST_CLIPS))
        return NULL;
    size_t count = json_array_size(list.value);
    goral_sprite_clip *clips = gr_reading_new(reading, goral_sprite_clip, count + 1);
    if (!clips)
        return NULL;
    for (size_t i = 0; i < count; i++)
        if (!read_clip(&r, gr_json_item(&list, i), &clips[i]))
            return NULL;
    if (!list.value && (desc.grid.cell.width || (r.fps > 0 && r.source.sheet))) {
        clips[count++] = (goral_sprite_clip){.name = "default", .grid = desc.grid, .fps = r.fps};
        desc.grid = (goral_grid){0};
    }
    desc.base = r.source.sheet;
    desc.image = r.source.image;
    desc.clips = clips;
    desc.clip_count = (int32_t)count;
    gr_json edits = gr_json_key(root, "edits");
    if (!check_source_can_be_cut(&r, gr_json_key(&edits, "cuts")))
        return NULL;
    return edits.value ? gr_sheet_edit(reading, edits, desc) : gr_reading_finish(reading, desc);
}

static bool recognises(const gr_reading *reading) {
    return gr_json_key(&reading->json, "goral_sheet").value != NULL;
}

const gr_sheet_format gr_sheet_file_format = {.recognises = recognises, .read = read_sheet};
