// Reads the values of a sheet file.
#include "assets/formats/sheet_values.h"

#include "sprite/sheet.h"

enum {
    FURTHEST = 1 << 20 // pixels
};

bool gr_read_size(gr_json at, goral_size *size) {
    int32_t pair[2] = {0};
    bool read = gr_json_ints(at, 2, 1, FURTHEST, pair);
    *size = (goral_size){pair[0], pair[1]};
    return read;
}

bool gr_read_point(gr_json at, int32_t least, goral_point *point) {
    int32_t pair[2] = {0};
    bool read = gr_json_ints(at, 2, least, FURTHEST, pair);
    *point = (goral_point){pair[0], pair[1]};
    return read;
}

bool gr_read_vec2(gr_json at, goral_vec2 *vector) {
    float pair[2] = {0};
    bool read = gr_json_floats(at, 2, pair);
    *vector = (goral_vec2){pair[0], pair[1]};
    return read;
}

bool gr_read_count(const gr_json *object, const char *key, int32_t *count) {
    return gr_json_int(gr_json_key(object, key), 0, INT32_MAX, count);
}

bool gr_read_fps(const gr_json *object, double *fps) {
    return gr_json_number(gr_json_key(object, "fps"), 0, INT32_MAX, fps);
}

bool gr_read_keyframe(gr_json at, goral_frame *frame) {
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
           gr_read_vec2(gr_json_key(&at, "offset"), &frame->offset) &&
           gr_read_size(gr_json_key(&at, "canvas"), &frame->canvas) &&
           gr_read_point(trim, -FURTHEST, &frame->trim.value) &&
           gr_read_vec2(pivot, &frame->pivot.value) &&
           gr_json_int(gr_json_key(&at, "rotation"), -90, 90, &frame->rotation) &&
           gr_read_count(&at, "page", &frame->page) &&
           gr_json_text(gr_json_key(&at, "name"), &frame->name);
}

bool gr_read_events(const gr_reading *reading, gr_json at, goral_sprite_clip *clip) {
    static const char *const keys[] = {"frame", "name", NULL};
    if (!gr_json_array(at, GR_CLIP_MOST_FRAMES))
        return false;
    size_t count = json_array_size(at.value);
    goral_frame_event *events = gr_reading_new(reading, goral_frame_event, count);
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
