// Looking things up in a sheet.
#include "sprite/sheet.h"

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
    for (int32_t i = 0; i < goral_sheet_clip_count(sheet); i++) {
        const goral_sprite_clip *clip = &sheet->clips[i].clip;
        if (strncmp(clip->name, name, length) == 0 && !clip->name[length])
            return place < clip->index_count ? clip->indices[place] : -1;
    }
    return -1;
}

int32_t goral_sheet_find_frame(const goral_sheet *sheet, const char *name) {
    for (int32_t i = 0; name && i < goral_sheet_frame_count(sheet); i++)
        if (strcmp(sheet->frames[i].name, name) == 0)
            return i;
    return name ? frame_by_place(sheet, name) : -1;
}

static gr_roster clip_names(const goral_sheet *sheet) {
    return GR_ROSTER(sheet->clips, clip.name, goral_sheet_clip_count(sheet));
}

int32_t goral_sheet_find_clip(const goral_sheet *sheet, const char *name) {
    return gr_roster_find(clip_names(sheet), name);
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
