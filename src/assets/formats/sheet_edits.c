// Applies a sheet file's edits. docs/files.md has the grammar.
#include "assets/formats/sheet_edits.h"

#include "assets/formats/sheet_values.h"
#include "sprite/sheet.h"

typedef struct editing {
    const gr_reading *reading;
    const goral_sheet *plain; // with the cuts, and no other edit
    goral_frame *frames;
    goral_sprite_clip *clips; // one with no name is left out
    int32_t clip_count;
    json_t *made; // the place in `clips` of each new one, by its key
} editing;

// ---- Cuts

// The image may have been exported smaller. The frame keeps its number, and shows nothing.
static void drop_if_outside(gr_json at, const goral_sheet_desc *desc, goral_frame *cut) {
    const goral_image *page = desc->base  ? goral_sheet_page(desc->base, cut->page)
                              : cut->page ? NULL
                                          : desc->image;
    goral_size size = page ? goral_image_size(page) : (goral_size){-1, -1};
    goral_rect r = cut->rect;
    if (r.x + (cut->rotation ? r.height : r.width) <= size.width &&
        r.y + (cut->rotation ? r.width : r.height) <= size.height)
        return;
    gr_json_warn(at, "this cut does not lie within the image now, so it is empty");
    cut->rect = (goral_rect){0};
    cut->page = 0;
}

// The canvas that fits is even, so that its centre is a corner of the pixels of every cut.
static bool read_cuts(const gr_reading *reading, const gr_json *edits, goral_sheet_desc *desc) {
    gr_json cuts = gr_json_key(edits, "cuts");
    goral_size canvas, fit = {0};
    if (!gr_json_array(cuts, GR_SHEET_MOST_FRAMES) ||
        !gr_read_size(gr_json_key(edits, "canvas"), &canvas))
        return false;
    size_t count = json_array_size(cuts.value);
    goral_frame *frames = gr_reading_new(reading, goral_frame, count);
    for (size_t i = 0; frames && i < count; i++) {
        if (!gr_read_keyframe(gr_json_item(&cuts, i), &frames[i]))
            return false;
        fit.width = GR_MAX(fit.width, (frames[i].rect.width + 1) & ~1);
        fit.height = GR_MAX(fit.height, (frames[i].rect.height + 1) & ~1);
        drop_if_outside(gr_json_item(&cuts, i), desc, &frames[i]);
    }
    for (size_t i = 0; frames && i < count; i++)
        if (!frames[i].canvas.width)
            frames[i].canvas = canvas.width ? canvas : fit;
    desc->frames = count ? frames : NULL;
    desc->frame_count = (int32_t)count;
    return frames != NULL;
}

// Cuts come after all other frames, whose numbers then stay as they are.
static goral_sheet *with_cuts(const gr_reading *reading, const gr_json *edits,
                              goral_sheet_desc desc) {
    bool is_bare = desc.image && !desc.clip_count && !desc.grid.cell.width;
    goral_sheet *uncut = is_bare ? NULL : gr_reading_finish(reading, desc);
    goral_sheet_desc cut = {.base = uncut, .image = is_bare ? desc.image : NULL};
    goral_sheet *sheet = (is_bare || uncut) && read_cuts(reading, edits, &cut)
                             ? gr_reading_finish(reading, cut)
                             : NULL;
    goral_sheet_release(uncut);
    return sheet;
}

// ---- Frames

static int32_t find_frame(const editing *e, gr_json at, const char *name) {
    int32_t frame = goral_sheet_find_frame(e->plain, name);
    if (frame < 0)
        gr_json_warn(at, "there is no frame \"%s\" now, so this edit is not used", name);
    return frame;
}

static bool edit_frame(const editing *e, gr_json at) {
    static const char *const keys[] = {"offset", "duration", NULL};
    gr_json_warn_of_unknown_keys(at, keys);
    int32_t found = find_frame(e, at, at.key);
    goral_frame gone, *frame = found < 0 ? &gone : &e->frames[found];
    gr_json offset = gr_json_key(&at, "offset");
    return gr_json_object(at) && (!offset.value || gr_read_vec2(offset, &frame->offset)) &&
           gr_json_number(gr_json_key(&at, "duration"), 0, INT32_MAX, &frame->duration);
}

// ---- Clips

// Null `places` means that each frame has stayed in its place.
static bool move_events(const editing *e, gr_json at, const int32_t *places, int32_t listed,
                        goral_sprite_clip *clip) {
    goral_frame_event *kept =
        gr_reading_new(e->reading, goral_frame_event, (size_t)clip->event_count);
    int32_t count = 0;
    for (int32_t i = 0; kept && i < clip->event_count; i++) {
        goral_frame_event event = clip->events[i];
        int32_t place = event.frame >= listed ? -1 : places ? places[event.frame] : event.frame;
        if (place < 0)
            gr_json_warn(at, "the frame of the event \"%s\" is gone", event.name);
        else
            kept[count++] = (goral_frame_event){place, event.name};
    }
    clip->events = count ? kept : NULL;
    clip->event_count = count;
    return kept != NULL;
}

static bool choose_frames(const editing *e, gr_json at, goral_sprite_clip *clip) {
    if (!at.value)
        return move_events(e, *at.parent, NULL, clip->index_count, clip);
    if (!gr_json_array(at, GR_CLIP_MOST_FRAMES))
        return false;
    size_t listed = json_array_size(at.value);
    int32_t *indices = gr_reading_new(e->reading, int32_t, 2 * listed);
    if (!indices)
        return false;
    int32_t *places = indices + listed;
    clip->indices = indices;
    clip->index_count = 0;
    for (size_t i = 0; i < listed; i++) {
        gr_json item = gr_json_item(&at, i);
        const char *name = "";
        if (!gr_json_require(item) || !gr_json_text(item, &name))
            return false;
        indices[clip->index_count] = find_frame(e, item, name);
        places[i] = indices[clip->index_count] < 0 ? -1 : clip->index_count++;
    }
    return move_events(e, *at.parent, places, (int32_t)listed, clip);
}

static bool edit_clip(editing *e, gr_json at) {
    static const char *const keys[] = {"name",   "frames", "fps",     "direction",
                                       "repeat", "events", "removed", NULL};
    gr_json_warn_of_unknown_keys(at, keys);
    gr_json frames = gr_json_key(&at, "frames"), events = gr_json_key(&at, "events");
    int32_t place = goral_sheet_find_clip(e->plain, at.key);
    if (place < 0) {
        if (!frames.value)
            gr_json_warn(at, "there is no such clip now, so this edit is not used");
        place = e->clip_count++;
        e->clips[place].name = at.key;
        if (json_object_set_new(e->made, at.key, json_integer(place)) != 0)
            return gr_reading_out_of_memory(e->reading);
    }
    goral_sprite_clip *clip = &e->clips[place];
    bool removed = false;
    bool read =
        gr_json_object(at) && gr_json_text(gr_json_key(&at, "name"), &clip->name) &&
        gr_json_bool(gr_json_key(&at, "removed"), &removed) && gr_read_fps(&at, &clip->fps) &&
        (!gr_json_key(&at, "direction").value || gr_read_direction(&at, &clip->direction)) &&
        gr_json_int(gr_json_key(&at, "repeat"), 0, GR_CLIP_MOST_PASSES, &clip->repeat) &&
        (!events.value || gr_read_events(e->reading, events, clip)) &&
        choose_frames(e, frames, clip);
    if (removed || !clip->index_count)
        clip->name = NULL;
    return read;
}

static void take_clip(const editing *e, int32_t place, goral_sprite_clip *to, int32_t *count) {
    if (place < 0 || !e->clips[place].name)
        return;
    to[(*count)++] = e->clips[place];
    e->clips[place].name = NULL;
}

static bool put_in_order(const editing *e, gr_json order, goral_sheet_desc *desc) {
    goral_sprite_clip *clips = gr_reading_new(e->reading, goral_sprite_clip, (size_t)e->clip_count);
    if (!clips || !gr_json_array(order, GR_SHEET_MOST_CLIPS))
        return false;
    for (size_t i = 0; i < json_array_size(order.value); i++) {
        const char *key = "";
        if (!gr_json_text(gr_json_item(&order, i), &key))
            return false;
        const json_t *made = json_object_get(e->made, key);
        take_clip(e,
                  made ? (int32_t)json_integer_value(made) : goral_sheet_find_clip(e->plain, key),
                  clips, &desc->clip_count);
    }
    for (int32_t i = 0; i < e->clip_count; i++)
        take_clip(e, i, clips, &desc->clip_count);
    desc->clips = clips;
    return true;
}

// ---- The whole

static bool apply(editing *e, const gr_json *edits, goral_sheet_desc *desc) {
    gr_json frames = gr_json_key(edits, "frames"), clips = gr_json_key(edits, "clips");
    desc->pages = (const goral_image *const *)e->plain->atlas.pages;
    desc->page_count = goral_sheet_page_count(e->plain);
    desc->frame_count = goral_sheet_frame_count(e->plain);
    e->clip_count = goral_sheet_clip_count(e->plain);
    desc->frames = e->frames = gr_reading_new(e->reading, goral_frame, (size_t)desc->frame_count);
    e->clips = gr_reading_new(e->reading, goral_sprite_clip,
                              (size_t)e->clip_count + json_object_size(clips.value));
    if (!e->frames || !e->clips || !gr_json_object(frames) || !gr_json_object(clips))
        return false;
    for (int32_t i = 0; i < desc->frame_count; i++)
        e->frames[i] = *goral_sheet_frame(e->plain, i);
    for (int32_t i = 0; i < e->clip_count; i++)
        e->clips[i] = *goral_sheet_clip(e->plain, i);
    const char *key;
    json_t *unused;
    json_object_foreach (frames.value, key, unused) {
        if (!edit_frame(e, gr_json_key(&frames, key)))
            return false;
    }
    json_object_foreach (clips.value, key, unused) {
        if (!edit_clip(e, gr_json_key(&clips, key)))
            return false;
    }
    return put_in_order(e, gr_json_key(edits, "order"), desc);
}

goral_sheet *gr_sheet_edit(const gr_reading *reading, gr_json edits, goral_sheet_desc desc) {
    static const char *const keys[] = {"canvas", "cuts", "frames", "clips", "order", NULL};
    gr_json_warn_of_unknown_keys(edits, keys);
    goral_sheet *plain = gr_json_object(edits) ? with_cuts(reading, &edits, desc) : NULL;
    editing e = {.reading = reading, .plain = plain, .made = json_object()};
    goral_sheet_desc edited = {0};
    goral_sheet *sheet =
        plain && apply(&e, &edits, &edited) ? gr_reading_finish(reading, edited) : NULL;
    json_decref(e.made);
    goral_sheet_release(plain);
    return sheet;
}
