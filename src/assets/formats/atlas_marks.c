// Reads tags, cel texts and slices from an Aseprite JSON export.
#include "assets/formats/atlas_marks.h"

#include "sprite/sheet.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef bool item_reader(gr_json item, gr_marks *marks);

static bool read_each(gr_json list, item_reader *read, gr_marks *marks) {
    bool done = gr_json_array(list, GR_SHEET_MOST_FRAMES);
    for (size_t i = 0; done && i < json_array_size(list.value); i++) {
        gr_json item = gr_json_item(&list, i);
        done = gr_json_object(item) && read(item, marks);
    }
    return done;
}

static bool read_frame_number(const gr_json *object, const char *key, int32_t *number) {
    gr_json at = gr_json_key(object, key);
    return gr_json_require(at) && gr_json_int(at, 0, GR_SHEET_MOST_FRAMES - 1, number);
}

// Aseprite writes this number as text.
static bool read_repeat(gr_json at, int32_t *repeat) {
    const char *text = json_string_value(at.value);
    if (!text)
        return gr_json_int(at, 0, GR_CLIP_MOST_PASSES, repeat);
    long number = strtol(text, NULL, 10);
    if (text[strspn(text, "0123456789")] || number > GR_CLIP_MOST_PASSES)
        return gr_json_fail(at, "it is \"%s\", and must be a whole number from 0 to %d", text,
                            GR_CLIP_MOST_PASSES);
    *repeat = (int32_t)number;
    return true;
}

static bool read_tag(gr_json at, gr_marks *marks) {
    gr_tag tag = {0};
    gr_json name = gr_json_key(&at, "name");
    return gr_json_require(name) && gr_json_text(name, &tag.name) &&
           read_frame_number(&at, "from", &tag.from) && read_frame_number(&at, "to", &tag.to) &&
           gr_read_direction(&at, &tag.direction) &&
           read_repeat(gr_json_key(&at, "repeat"), &tag.repeat) && gr_marks_add_tag(marks, tag);
}

static bool read_cel(gr_json at, gr_marks *marks) {
    int32_t frame = 0;
    const char *text = NULL;
    return read_frame_number(&at, "frame", &frame) &&
           gr_json_text(gr_json_key(&at, "data"), &text) && gr_marks_add_note(marks, frame, text);
}

static bool read_layer(gr_json at, gr_marks *marks) {
    return read_each(gr_json_key(&at, "cels"), read_cel, marks);
}

static bool read_pivot_key(const gr_json *at, gr_pivot_key *key) {
    gr_json bounds = gr_json_key(at, "bounds"), pivot = gr_json_key(at, "pivot");
    int32_t frame = 0;
    goral_vec2 corner, size, within;
    if (!read_frame_number(at, "frame", &frame) || !gr_read_pair(bounds, "x", "y", &corner) ||
        !gr_read_pair(bounds, "w", "h", &size) || !gr_read_pair(pivot, "x", "y", &within))
        return false;
    *key = (gr_pivot_key){
        (uint32_t)frame,
        {pivot.value && size.x > 0 && size.y > 0, {corner.x + within.x, corner.y + within.y}}};
    return true;
}

static bool read_slice(gr_json at, gr_marks *marks) {
    const char *name = "";
    gr_json list = gr_json_key(&at, "keys");
    if (!gr_json_text(gr_json_key(&at, "name"), &name) ||
        !gr_json_array(list, GR_SHEET_MOST_FRAMES))
        return false;
    size_t count = json_array_size(list.value);
    gr_pivot_key *keys = gr_reading_new(marks->reading, gr_pivot_key, count);
    for (size_t i = 0; keys && i < count; i++) {
        gr_json key = gr_json_item(&list, i);
        if (!read_pivot_key(&key, &keys[i]))
            return false;
        if (gr_json_key(&key, "pivot").value)
            gr_marks_offer_slice(marks, name, keys, count);
    }
    return keys != NULL;
}

bool gr_atlas_read_marks(const gr_json *meta, gr_marks *marks) {
    return read_each(gr_json_key(meta, "frameTags"), read_tag, marks) &&
           read_each(gr_json_key(meta, "layers"), read_layer, marks) &&
           read_each(gr_json_key(meta, "slices"), read_slice, marks);
}

// Whether two names differ only in one number, and the second has the lower.
static bool counts_down(const char *first, const char *second) {
    size_t at = 0;
    while (first[at] && first[at] == second[at])
        at++;
    while (at > 0 && isdigit((unsigned char)first[at - 1]))
        at--;
    char *first_rest, *second_rest;
    long before = strtol(first + at, &first_rest, 10),
         after = strtol(second + at, &second_rest, 10);
    return isdigit((unsigned char)second[at]) && after < before &&
           strcmp(first_rest, second_rest) == 0;
}

void gr_atlas_warn_if_reordered(gr_json frames) {
    const char *name, *previous = "";
    json_t *value;
    json_object_foreach (frames.value, name, value) {
        if (counts_down(previous, name)) {
            gr_json_warn(
                frames,
                "\"%s\" comes after \"%s\", and frames play in the file's order; if a tool "
                "has sorted the keys, export again as an array",
                name, previous);
            return;
        }
        previous = name;
    }
}
