// Reads Goral's own sheet file, which is goral_sheet_desc as JSON. docs/files.md has the grammar.
#include "assets/formats/format.h"
#include "assets/names.h"
#include "base/spelling.h"
#include "sprite/sheet.h"

enum {
    VERSION = 1,
    FURTHEST = 1 << 20 // pixels
};

typedef struct sheet_reader {
    const gr_reading *reading;
    gr_sheet_source source;
    double fps; // for clips that give none
} sheet_reader;

static bool read_size(gr_json at, goral_size *size) {
    int32_t pair[2] = {0};
    bool read = gr_json_ints(at, 2, 1, FURTHEST, pair);
    *size = (goral_size){pair[0], pair[1]};
    return read;
}

static bool read_point(gr_json at, int32_t least, goral_point *point) {
    int32_t pair[2] = {0};
    bool read = gr_json_ints(at, 2, least, FURTHEST, pair);
    *point = (goral_point){pair[0], pair[1]};
    return read;
}

static bool read_vec2(gr_json at, goral_vec2 *vector) {
    float pair[2] = {0};
    bool read = gr_json_floats(at, 2, pair);
    *vector = (goral_vec2){pair[0], pair[1]};
    return read;
}

static bool read_count(const gr_json *object, const char *key, int32_t *count) {
    return gr_json_int(gr_json_key(object, key), 0, INT32_MAX, count);
}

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
        return read_size(at, &grid->cell);
    gr_json_warn_of_unknown_keys(at, keys);
    gr_json cell = gr_json_key(&at, "cell");
    return gr_json_require(cell) && read_size(cell, &grid->cell) &&
           read_point(gr_json_key(&at, "origin"), 0, &grid->origin) &&
           read_point(gr_json_key(&at, "spacing"), 0, &grid->spacing) &&
           read_count(&at, "count", &grid->count) && read_count(&at, "columns", &grid->columns) &&
           read_count(&at, "page", &grid->page);
}

static bool read_keyframe(gr_json at, goral_frame *frame) {
    static const char *const keys[] = {"rect",  "duration", "offset", "canvas", "trim",
                                       "pivot", "rotation", "page",   "name",   NULL};
    gr_json_warn_of_unknown_keys(at, keys);
    gr_json rect = json_is_object(at.value) ? gr_json_key(&at, "rect") : at;
    int32_t r[4] = {0};
    if (!gr_json_require(rect) || !gr_json_ints(rect, 4, 0, FURTHEST, r))
        return false;
    frame->rect = (goral_rect){r[0], r[1], r[2], r[3]};
    gr_json trim = gr_json_key(&at, "trim"), pivot = gr_json_key(&at, "pivot");
    frame->trim.set = trim.value != NULL;
    frame->pivot.set = pivot.value != NULL;
    return gr_json_number(gr_json_key(&at, "duration"), 0, INT32_MAX, &frame->duration) &&
           read_vec2(gr_json_key(&at, "offset"), &frame->offset) &&
           read_size(gr_json_key(&at, "canvas"), &frame->canvas) &&
           read_point(trim, -FURTHEST, &frame->trim.value) &&
           read_vec2(pivot, &frame->pivot.value) &&
           gr_json_int(gr_json_key(&at, "rotation"), -90, 90, &frame->rotation) &&
           read_count(&at, "page", &frame->page) &&
           gr_json_text(gr_json_key(&at, "name"), &frame->name);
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
        if (!read_keyframe(gr_json_item(&at, i), &frames[i]))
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

static bool read_events(const sheet_reader *r, gr_json at, goral_sprite_clip *clip) {
    static const char *const keys[] = {"frame", "name", NULL};
    if (!gr_json_array(at, GR_CLIP_MOST_FRAMES))
        return false;
    size_t count = json_array_size(at.value);
    goral_frame_event *events = gr_reading_new(r->reading, goral_frame_event, count);
    for (size_t i = 0; events && i < count; i++) {
        gr_json event = gr_json_item(&at, i), name = gr_json_key(&event, "name");
        gr_json frame = gr_json_key(&event, "frame");
        gr_json_warn_of_unknown_keys(event, keys);
        if (!gr_json_object(event) || !gr_json_require(name) ||
            !gr_json_text(name, &events[i].name) || !gr_json_require(frame) ||
            !gr_json_int(frame, 0, INT32_MAX, &events[i].frame))
            return false;
    }
    clip->events = events;
    clip->event_count = (int32_t)count;
    return events != NULL;
}

static bool read_fps(const gr_json *object, double *fps) {
    return gr_json_number(gr_json_key(object, "fps"), 0, INT32_MAX, fps);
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
           read_indices(r, frames, clip) && read_size(gr_json_key(&at, "canvas"), &clip->canvas) &&
           read_fps(&at, &clip->fps) && gr_read_direction(&at, &clip->direction) &&
           gr_json_int(gr_json_key(&at, "repeat"), 0, GR_CLIP_MOST_PASSES, &clip->repeat) &&
           read_events(r, gr_json_key(&at, "events"), clip);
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
    static const char *const keys[] = {"goral_sheet", "source", "grid", "fps", "clips", NULL};
    const gr_json *root = &reading->json;
    if (!read_version(gr_json_key(root, "goral_sheet")))
        return NULL;
    gr_json_warn_of_unknown_keys(*root, keys);
    sheet_reader r = {.reading = reading};
    goral_sheet_desc desc = {0};
    gr_json list = gr_json_key(root, "clips");
    if (!read_source(&r, gr_json_key(root, "source")) || !read_fps(root, &r.fps) ||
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
    return gr_reading_finish(reading, desc);
}

static bool recognises(const gr_reading *reading) {
    return gr_json_key(&reading->json, "goral_sheet").value != NULL;
}

const gr_sheet_format gr_sheet_file_format = {.recognises = recognises, .read = read_sheet};
