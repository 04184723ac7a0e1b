// Turns Aseprite's tags, cel texts and slices into clips, events and pivots.
#include "assets/formats/marks.h"

#include "sprite/sheet.h"

#include <strings.h>

static bool too_many(const gr_reading *reading, const char *what, int most) {
    return gr_fail(reading->error, GORAL_ERROR_LIMIT, "%s: a sheet may have %d %s",
                   reading->file.path, most, what);
}

bool gr_marks_add_tag(gr_marks *marks, gr_tag tag) {
    if (marks->tags.count == GR_SHEET_MOST_CLIPS)
        return too_many(marks->reading, "tags", GR_SHEET_MOST_CLIPS);
    return gr_array_push(&marks->reading->arena->allocator, &marks->tags, tag) ||
           gr_reading_out_of_memory(marks->reading);
}

bool gr_marks_add_note(gr_marks *marks, int32_t frame, const char *text) {
    if (!text || !*text)
        return true;
    return gr_array_push(&marks->reading->arena->allocator, &marks->notes,
                         (goral_frame_event){frame, text}) ||
           gr_reading_out_of_memory(marks->reading);
}

void gr_marks_offer_slice(gr_marks *marks, const char *name, const gr_pivot_key *keys,
                          size_t count) {
    bool by_name = strcasecmp(name, "pivot") == 0;
    if (!marks->keys || (by_name && !marks->keys_are_by_name)) {
        marks->keys = keys;
        marks->key_count = count;
        marks->keys_are_by_name = by_name;
    }
}

static bool set_pivots(const gr_marks *marks, goral_frame *frames, size_t count) {
    const gr_pivot_key **starts = gr_reading_new(marks->reading, const gr_pivot_key *, count);
    if (!starts)
        return false;
    for (size_t i = 0; i < marks->key_count; i++)
        if (marks->keys[i].frame < count)
            starts[marks->keys[i].frame] = &marks->keys[i];
    goral_optional_vec2 pixel = {0};
    for (size_t i = 0; i < count; i++) {
        goral_size canvas = frames[i].canvas;
        pixel = starts[i] ? starts[i]->pixel : pixel;
        if (pixel.set && canvas.width > 0 && canvas.height > 0)
            frames[i].pivot = (goral_optional_vec2)GORAL_SET(
                {pixel.value.x / (float)canvas.width, pixel.value.y / (float)canvas.height});
    }
    return true;
}

// The notes in order of frame: frame f has those from first[f] up to first[f + 1].
typedef struct note_index {
    goral_frame_event *notes;
    uint32_t *first;
} note_index;

static bool index_notes(const gr_marks *marks, size_t frame_count, note_index *index) {
    index->notes = gr_reading_new(marks->reading, goral_frame_event, marks->notes.count);
    index->first = gr_reading_new(marks->reading, uint32_t, frame_count + 2);
    if (!index->notes || !index->first)
        return false;
    const goral_frame_event *notes = marks->notes.items;
    for (uint32_t i = 0; i < marks->notes.count; i++)
        if ((size_t)notes[i].frame < frame_count)
            index->first[notes[i].frame + 2]++;
    for (size_t f = 2; f < frame_count + 2; f++)
        index->first[f] += index->first[f - 1];
    for (uint32_t i = 0; i < marks->notes.count; i++)
        if ((size_t)notes[i].frame < frame_count)
            index->notes[index->first[notes[i].frame + 1]++] = notes[i];
    return true;
}

static bool copy_events(const gr_reading *reading, const note_index *index, const gr_tag *tag,
                        size_t *total, goral_sprite_clip *clip) {
    uint32_t first = index->first[tag->from], count = index->first[tag->to + 1] - first;
    *total += count;
    if (*total > GR_SHEET_MOST_KEYS)
        return too_many(reading, "events", GR_SHEET_MOST_KEYS);
    goral_frame_event *events = gr_reading_new(reading, goral_frame_event, count);
    for (uint32_t i = 0; events && i < count; i++) {
        events[i] = index->notes[first + i];
        events[i].frame -= tag->from;
    }
    clip->events = events;
    clip->event_count = (int32_t)count;
    return events != NULL;
}

bool gr_marks_apply(const gr_marks *marks, goral_frame *frames, int32_t frame_count,
                    goral_sheet_desc *desc) {
    const gr_reading *reading = marks->reading;
    const gr_tag whole = {.name = "default", .to = frame_count - 1};
    const gr_tag *tags = marks->tags.count ? marks->tags.items : &whole;
    uint32_t count = marks->tags.count ? marks->tags.count : frame_count > 1;
    goral_sprite_clip *clips = gr_reading_new(reading, goral_sprite_clip, count);
    int32_t *numbers = gr_reading_new(reading, int32_t, (size_t)frame_count);
    note_index index;
    if (!clips || !numbers || !index_notes(marks, (size_t)frame_count, &index))
        return false;
    for (int32_t i = 0; i < frame_count; i++)
        numbers[i] = i;
    size_t events = 0;
    for (uint32_t i = 0; i < count; i++) {
        const gr_tag *tag = &tags[i];
        if (tag->from > tag->to || tag->to >= frame_count)
            return gr_fail(
                reading->error, GORAL_ERROR_FORMAT,
                "%s: the tag \"%s\" runs from frame %d to %d, but the frames are 0 to %d",
                reading->file.path, tag->name, tag->from, tag->to, frame_count - 1);
        clips[i] = (goral_sprite_clip){.name = tag->name,
                                       .indices = numbers + tag->from,
                                       .index_count = tag->to - tag->from + 1,
                                       .direction = tag->direction,
                                       .repeat = tag->repeat};
        if (!copy_events(reading, &index, tag, &events, &clips[i]))
            return false;
    }
    desc->clips = clips;
    desc->clip_count = (int32_t)count;
    return set_pivots(marks, frames, (size_t)frame_count);
}

void gr_marks_free(gr_marks *marks) {
    gr_array_free(&marks->reading->arena->allocator, &marks->tags);
    gr_array_free(&marks->reading->arena->allocator, &marks->notes);
}
