// Loads an edited sheet, and edits its cuts and frames.
#include "edits/sheet_keys.h"

#include <string.h>

static json_t *cuts_of(const ed_sheet *s) {
    return json_object_get(json_object_get(s->document->json, "edits"), "cuts");
}

static goral_sheet *load_as(const ed_sheet *s, const json_t *content, goral_error *error) {
    ed_document *d = s->document;
    return ed_document_stage(d, content, error)
               ? goral_sheet_retain(goral_sheet_load(d->assets, d->path, error))
               : NULL;
}

// So that a file whose edits have all been taken back is as it was.
static void tidy(json_t *top) {
    static const char *const parts[] = {"cuts", "frames", "clips", "order"};
    for (int32_t i = 0; i < ED_COUNT_OF(parts); i++)
        ed_drop_if_empty(json_object_get(top, "edits"), parts[i]);
    ed_drop_if_empty(top, "edits");
}

static bool load(void *context, goral_error *error) {
    ed_sheet *s = context;
    json_t *uncut = json_copy(s->document->json);
    json_object_set_new(uncut, "edits", json_pack("{sO*}", "cuts", cuts_of(s)));
    goral_sheet *plain = load_as(s, uncut, error);
    goral_sheet *sheet = plain ? load_as(s, s->document->json, error) : NULL;
    json_decref(uncut);
    if (!sheet) {
        goral_sheet_release(plain);
        return false;
    }
    ed_sheet_free(s);
    s->plain = plain;
    s->sheet = sheet;
    s->first_cut = goral_sheet_frame_count(sheet) - (int32_t)json_array_size(cuts_of(s));
    return true;
}

bool ed_sheet_begin(ed_sheet *s, ed_document *document) {
    *s = (ed_sheet){.document = document};
    document->load = load;
    document->context = s;
    json_t *trial = json_copy(document->json);
    json_object_set_new(trial, "edits", json_pack("{s[]}", "cuts"));
    goral_sheet *cut = load_as(s, trial, &document->error);
    s->can_be_cut = cut != NULL;
    goral_sheet_release(cut);
    json_decref(trial);
    return ed_document_reload(document);
}

void ed_sheet_free(ed_sheet *s) {
    goral_sheet_release(s->sheet);
    goral_sheet_release(s->plain);
}

bool ed_sheet_is_uncut(const ed_sheet *s) {
    goral_rect r = goral_sheet_frame(s->plain, 0)->rect;
    goral_size size = goral_image_size(goral_sheet_page(s->plain, 0));
    return s->can_be_cut && s->first_cut == 1 && goral_sheet_frame_count(s->plain) == 1 &&
           !goral_sheet_clip_count(s->plain) && r.width == size.width && r.height == size.height;
}

// A frame of -1 stands for all that are gone.
static void forget_frame(ed_sheet *s, int32_t frame) {
    json_t *frames = json_object_get(ed_sheet_edits(s), "frames"), *record;
    const char *key;
    void *next;
    json_object_foreach_safe(frames, next, key, record) {
        if (goral_sheet_find_frame(s->plain, key) == frame)
            json_object_del(frames, key);
    }
    ed_sheet_unlist(s, frame);
}

void ed_sheet_forget_unused(ed_sheet *s) {
    forget_frame(s, -1);
    json_t *clips = json_object_get(ed_sheet_edits(s), "clips"), *record;
    const char *key;
    void *next;
    json_object_foreach_safe(clips, next, key, record) {
        if (goral_sheet_find_clip(s->plain, key) < 0 && !json_object_get(record, "frames"))
            json_object_del(clips, key);
    }
    tidy(s->document->json);
}

// ---- Cuts

static json_t *rect_json(goral_rect r) {
    return json_pack("[iiii]", r.x, r.y, r.width, r.height);
}

static bool is_cut_already(const ed_sheet *s, int32_t page, goral_rect rect) {
    for (int32_t i = s->first_cut; i < goral_sheet_frame_count(s->sheet); i++) {
        const goral_frame *frame = goral_sheet_frame(s->sheet, i);
        if (frame->page == page && memcmp(&frame->rect, &rect, sizeof rect) == 0)
            return true;
    }
    return false;
}

int32_t ed_sheet_cut(ed_sheet *s, int32_t page, const goral_rect *rects, const int32_t *rows,
                     int32_t count) {
    if (count && ed_sheet_is_uncut(s))
        forget_frame(s, 0);
    json_t *cuts = ed_array_in(ed_sheet_edits(s), "cuts"), *row = json_array();
    int32_t made = 0, number = (int32_t)json_array_size(cuts);
    for (int32_t i = 0; i < count; i++) {
        if (!is_cut_already(s, page, rects[i])) {
            ed_words name;
            do
                name = ed_say("cut %d", ++number);
            while (goral_sheet_find_frame(s->plain, name.text) >= 0);
            json_array_append_new(cuts, json_pack("{sssoso*}", "name", name.text, "rect",
                                                  rect_json(rects[i]), "page",
                                                  page ? json_integer(page) : NULL));
            json_array_append_new(row, json_string(name.text));
            made++;
        }
        if (rows && json_array_size(row) && (i + 1 == count || rows[i + 1] != rows[i])) {
            ed_sheet_add_listed_clip(s, ed_say("row %d", rows[i] + 1).text, row);
            row = json_array();
        }
    }
    json_decref(row);
    tidy(s->document->json);
    return made;
}

// A file may give a cut as its rectangle alone.
static json_t *cut_record(ed_sheet *s, int32_t frame) {
    json_t *cuts = json_object_get(ed_sheet_edits(s), "cuts");
    size_t index = (size_t)(frame - s->first_cut);
    if (!json_is_object(json_array_get(cuts, index)))
        json_array_set_new(cuts, index, json_pack("{sO}", "rect", json_array_get(cuts, index)));
    return json_array_get(cuts, index);
}

void ed_sheet_recut(ed_sheet *s, int32_t frame, goral_rect rect) {
    json_object_set_new(cut_record(s, frame), "rect", rect_json(rect));
}

void ed_sheet_uncut(ed_sheet *s, int32_t frame) {
    // A cut with no name is known by its number, which is about to change.
    for (int32_t i = frame + 1; i < goral_sheet_frame_count(s->plain); i++)
        json_object_set_new(cut_record(s, i), "name",
                            json_string(goral_sheet_frame(s->plain, i)->name));
    forget_frame(s, frame);
    json_array_remove(cuts_of(s), (size_t)(frame - s->first_cut));
    tidy(s->document->json);
}

void ed_sheet_set_canvas(ed_sheet *s, goral_size canvas) {
    json_object_set_new(ed_sheet_edits(s), "canvas",
                        json_pack("[ii]", canvas.width, canvas.height));
}

// ---- Frames

// A null value takes the edit back.
static void set(ed_sheet *s, int32_t frame, const char *name, json_t *value) {
    json_t *frames = ed_object_in(ed_sheet_edits(s), "frames"), *record, *key = NULL;
    const char *known;
    json_object_foreach (frames, known, record) {
        if (goral_sheet_find_frame(s->plain, known) == frame) {
            json_decref(key);
            key = json_string(known);
        }
    }
    if (!key && frame < s->first_cut)
        key = ed_frame_key(s, frame);
    record = key ? ed_object_in(frames, ed_text(key)) : cut_record(s, frame);
    if (value)
        json_object_set_new(record, name, value);
    else
        json_object_del(record, name);
    if (key)
        ed_drop_if_empty(frames, ed_text(key));
    json_decref(key);
    tidy(s->document->json);
}

void ed_sheet_set_offset(ed_sheet *s, int32_t frame, goral_vec2 offset) {
    goral_vec2 base =
        frame < s->first_cut ? goral_sheet_frame(s->plain, frame)->offset : (goral_vec2){0, 0};
    bool is_base = offset.x == base.x && offset.y == base.y;
    set(s, frame, "offset", is_base ? NULL : ed_numbers((double[]){offset.x, offset.y}, 2));
}

void ed_sheet_set_duration(ed_sheet *s, int32_t clip, int32_t frame, double seconds) {
    const goral_sprite_clip *timed = goral_sheet_clip(s->sheet, clip);
    if (timed && timed->fps > 0) {
        for (int32_t i = 0; i < timed->index_count; i++)
            if (goral_sheet_frame(s->sheet, timed->indices[i])->duration != 1 / timed->fps)
                set(s, timed->indices[i], "duration", json_real(1 / timed->fps));
        ed_sheet_set_fps(s, clip, 0);
    }
    set(s, frame, "duration", ed_number(seconds));
}

void ed_sheet_align(ed_sheet *s, int32_t clip, int32_t place, ed_landmark which) {
    const goral_sprite_clip *c = goral_sheet_clip(s->sheet, clip);
    goral_vec2 goal, at;
    bool has_goal = ed_find_landmark(s->sheet, c->indices[place], which, &goal);
    for (int32_t i = 0; i < c->index_count; i++) {
        if (!ed_find_landmark(s->sheet, c->indices[i], which, &at))
            continue;
        goal = has_goal ? goal : at;
        has_goal = true;
        goral_vec2 offset = goral_sheet_frame(s->sheet, c->indices[i])->offset;
        // Halves round toward zero, so that aligning again moves nothing.
        goral_vec2 by = {copysignf(ceilf(fabsf(goal.x - at.x) - 0.501f), goal.x - at.x),
                         copysignf(ceilf(fabsf(goal.y - at.y) - 0.501f), goal.y - at.y)};
        ed_sheet_set_offset(s, c->indices[i], goral_vec2_add(offset, by));
    }
}
