// Looking things up in a sheet.
#include "sprite/sheet.h"

#include "base/sort.h"

#include <stdlib.h>
#include <string.h>

goral_sheet *goral_sheet_retain(const goral_sheet *sheet) {
    return gr_shared_retain(sheet);
}

void goral_sheet_release(goral_sheet *sheet) {
    gr_shared_release(sheet);
}

int32_t goral_sheet_page_count(const goral_sheet *sheet) {
    return sheet ? sheet->atlas.page_count : 0;
}

int32_t goral_sheet_frame_count(const goral_sheet *sheet) {
    return sheet ? sheet->atlas.region_count : 0;
}

int32_t goral_sheet_clip_count(const goral_sheet *sheet) {
    return sheet ? sheet->clip_count : 0;
}

const goral_image *goral_sheet_page(const goral_sheet *sheet, int32_t page) {
    return page >= 0 && page < goral_sheet_page_count(sheet) ? sheet->atlas.pages[page] : NULL;
}

const goral_frame *goral_sheet_frame(const goral_sheet *sheet, int32_t frame) {
    return frame >= 0 && frame < goral_sheet_frame_count(sheet) ? &sheet->frames[frame] : NULL;
}

const goral_sprite_clip *goral_sheet_clip(const goral_sheet *sheet, int32_t clip) {
    return clip >= 0 && clip < goral_sheet_clip_count(sheet) ? &sheet->clips[clip].clip : NULL;
}

static gr_roster frame_names(const goral_sheet *sheet) {
    return GR_ROSTER(sheet->frames, name, goral_sheet_frame_count(sheet));
}

static gr_roster clip_names(const goral_sheet *sheet) {
    return GR_ROSTER(sheet->clips, clip.name, goral_sheet_clip_count(sheet));
}

static const char *name_at(const gr_roster *names, uint32_t number) {
    return *(const char *const *)((const char *)names->first + number * names->stride);
}

static bool name_precedes(const void *names, uint32_t a, uint32_t b) {
    int order = strcmp(name_at(names, a), name_at(names, b));
    return order ? order < 0 : a < b;
}

static const uint32_t *sort_names(gr_roster names, gr_arena *arena) {
    uint32_t *numbers = gr_arena_new(arena, uint32_t, (size_t)names.count);
    if (!numbers)
        return NULL;
    for (uint32_t i = 0; i < (uint32_t)names.count; i++)
        numbers[i] = i;
    gr_sort_indices(numbers, (size_t)names.count, name_precedes, &names);
    return numbers;
}

bool gr_sheet_index_names(goral_sheet *sheet) {
    return (sheet->frames_by_name = sort_names(frame_names(sheet), &sheet->arena)) &&
           (sheet->clips_by_name = sort_names(clip_names(sheet), &sheet->arena));
}

// The first whose name is those bytes, or -1. A file may ask a million times among 65536.
static int32_t search(gr_roster names, const uint32_t *sorted, const char *name, size_t length) {
    int32_t low = 0;
    for (int32_t high = names.count; low < high;) {
        int32_t middle = (low + high) / 2;
        if (strncmp(name_at(&names, sorted[middle]), name, length) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    const char *found = low < names.count ? name_at(&names, sorted[low]) : NULL;
    return found && strncmp(found, name, length) == 0 && !found[length] ? (int32_t)sorted[low] : -1;
}

// For "run#2" and "#7".
static int32_t frame_by_place(const goral_sheet *sheet, const char *name) {
    enum {
        MOST_DIGITS = 9
    };
    const char *mark = strrchr(name, '#');
    size_t digits = mark ? strspn(mark + 1, "0123456789") : 0;
    if (!digits || digits > MOST_DIGITS || mark[1 + digits])
        return -1;
    int32_t place = (int32_t)strtol(mark + 1, NULL, 10);
    size_t length = (size_t)(mark - name);
    if (!length)
        return place < goral_sheet_frame_count(sheet) ? place : -1;
    const goral_sprite_clip *clip =
        goral_sheet_clip(sheet, search(clip_names(sheet), sheet->clips_by_name, name, length));
    return clip && place < clip->index_count ? clip->indices[place] : -1;
}

int32_t goral_sheet_find_frame(const goral_sheet *sheet, const char *name) {
    if (!sheet || !name)
        return -1;
    int32_t frame = search(frame_names(sheet), sheet->frames_by_name, name, strlen(name));
    return frame >= 0 ? frame : frame_by_place(sheet, name);
}

int32_t goral_sheet_find_clip(const goral_sheet *sheet, const char *name) {
    if (!sheet || !name)
        return -1;
    int32_t clip = search(clip_names(sheet), sheet->clips_by_name, name, strlen(name));
    return clip >= 0 ? clip : gr_number_in(name, sheet->clip_count);
}

const gr_timeline *gr_sheet_timeline(const goral_sheet *sheet, const char *name,
                                     goral_error *error) {
    int32_t clip = goral_sheet_find_clip(sheet, name);
    if (clip >= 0)
        return &sheet->clips[clip];
    gr_roster_refuse(clip_names(sheet), name, "clip", "the sheet", error);
    return NULL;
}

double goral_sheet_clip_duration(const goral_sheet *sheet, int32_t clip, goral_repeat repeat) {
    uint32_t passes;
    if (!goral_sheet_clip(sheet, clip) || !gr_timeline_passes(&sheet->clips[clip], repeat, &passes))
        return 0;
    const gr_timeline *timeline = &sheet->clips[clip];
    return gr_ticks_to_seconds(passes ? gr_timeline_end(timeline, passes) : timeline->length);
}

int32_t goral_sheet_frame_at(const goral_sheet *sheet, int32_t clip, goral_repeat repeat,
                             double seconds) {
    uint32_t passes;
    if (!goral_sheet_clip(sheet, clip) ||
        !gr_timeline_passes(&sheet->clips[clip], repeat, &passes) || isnan(seconds))
        return -1;
    gr_ticks within;
    const gr_timeline *timeline = &sheet->clips[clip];
    return timeline
        ->keys[gr_timeline_locate(timeline, passes, gr_seconds_as_meant(seconds), false, &within)
                   .key]
        .frame;
}
