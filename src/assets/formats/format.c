// What all readers of sheets share.
#include "assets/formats/format.h"

bool gr_reading_out_of_memory(const gr_reading *reading) {
    return gr_fail(reading->error, GORAL_ERROR_MEMORY, "%s: out of memory", reading->file.path);
}

void *gr_reading_allocate(const gr_reading *reading, size_t count, size_t item_size) {
    void *items = gr_arena_allocate(reading->arena, count, item_size);
    if (!items)
        gr_reading_out_of_memory(reading);
    return items;
}

goral_sheet *gr_reading_finish(const gr_reading *reading, goral_sheet_desc desc) {
    desc.allocator = reading->arena->allocator;
    desc.clips = desc.clip_count ? desc.clips : NULL;
    goral_error cause;
    goral_sheet *sheet = goral_sheet_create(&desc, &cause);
    if (!sheet)
        gr_error_set(reading->error,
                     cause.code == GORAL_ERROR_ARGUMENT ? GORAL_ERROR_FORMAT : cause.code, "%s: %s",
                     reading->file.path, cause.message);
    return sheet;
}

bool gr_read_direction(const gr_json *clip, goral_direction *direction) {
    static const char *const names[] = {"forward", "reverse", "pingpong", "pingpong_reverse", NULL};
    int32_t choice = GORAL_DIRECTION_FORWARD;
    bool read = gr_json_choice(gr_json_key(clip, "direction"), names, &choice);
    *direction = (goral_direction)choice;
    return read;
}

bool gr_read_pair(gr_json at, const char *x, const char *y, goral_vec2 *pair) {
    const char *keys[] = {x, y};
    double numbers[2] = {0};
    bool read = gr_json_object(at);
    for (size_t i = 0; read && at.value && i < 2; i++) {
        gr_json number = gr_json_key(&at, keys[i]);
        read = gr_json_require(number) && gr_json_number(number, INT32_MIN, INT32_MAX, &numbers[i]);
    }
    *pair = (goral_vec2){(float)numbers[0], (float)numbers[1]};
    return read;
}
