// Builds a sheet from its descriptor.
#include "base/interner.h"
#include "sprite/frames.h"

#include <string.h>

typedef struct builder {
    goral_sheet *sheet;
    gr_frame_list list;
    int32_t common_frames; // those that belong to no one clip
    size_t event_bytes;
    goral_error *error;
} builder;

static bool has_grid(const goral_grid *grid) {
    return grid->cell.width || grid->cell.height || grid->count;
}

static bool add_pages(builder *b, const goral_sheet_desc *desc) {
    int32_t inherited = goral_sheet_page_count(desc->base);
    int32_t leading = inherited + (desc->image != NULL);
    if (!gr_check_array("pages", desc->pages, desc->page_count, GR_SHEET_MOST_PAGES - leading,
                        b->error))
        return false;
    int32_t count = leading + desc->page_count;
    if (count == 0)
        return gr_fail(b->error, GORAL_ERROR_ARGUMENT, "a sheet needs an image");
    gr_atlas *atlas = &b->sheet->atlas;
    atlas->pages = gr_arena_new(&b->sheet->arena, goral_image *, (size_t)count);
    if (!atlas->pages)
        return gr_out_of_memory(b->error);
    for (int32_t i = 0; i < count; i++) {
        const goral_image *page = i < inherited ? goral_sheet_page(desc->base, i)
                                  : i < leading ? desc->image
                                                : desc->pages[i - leading];
        if (!page)
            return gr_fail(b->error, GORAL_ERROR_ARGUMENT, "page %d is null", i);
        atlas->pages[atlas->page_count++] =
            goral_image_retain(i < inherited ? page : gr_shared_latest(page));
    }
    return true;
}

static bool add_common_frames(builder *b, const goral_sheet_desc *desc) {
    const goral_size no_canvas = {0};
    if (!gr_check_array("frames", desc->frames, desc->frame_count, GR_SHEET_MOST_FRAMES, b->error))
        return false;
    for (int32_t i = 0; i < goral_sheet_frame_count(desc->base); i++)
        if (!gr_frames_add(&b->list, desc->base->frames[i], no_canvas, 0, b->error))
            return false;
    for (int32_t i = 0; i < desc->frame_count; i++)
        if (!gr_frames_add(&b->list, desc->frames[i], no_canvas, 0, b->error))
            return false;
    if (has_grid(&desc->grid) && !gr_frames_add_grid(&b->list, &desc->grid, no_canvas, 0, b->error))
        return false;
    b->common_frames = (int32_t)b->list.frames.count;
    return true;
}

static bool check_clip(const goral_sprite_clip *clip, goral_error *error) {
    if (!gr_check_array("keyframes", clip->keyframes, clip->keyframe_count, GR_CLIP_MOST_FRAMES,
                        error) ||
        !gr_check_array("indices", clip->indices, clip->index_count, GR_CLIP_MOST_FRAMES, error) ||
        !gr_check_array("events", clip->events, clip->event_count, GR_CLIP_MOST_FRAMES, error))
        return false;
    if ((clip->keyframe_count > 0) + (clip->index_count > 0) + has_grid(&clip->grid) > 1)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "give only one of keyframes, grid and indices");
    if ((clip->keyframes && !clip->keyframe_count) || (clip->indices && !clip->index_count))
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "it has keyframes or indices, but their count is zero");
    if (clip->fps != 0 &&
        !(clip->fps >= 1 / GR_FRAME_LONGEST_SECONDS && clip->fps <= 1 / GR_FRAME_SHORTEST_SECONDS))
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "fps is %g; it must be above 0 and at most %g",
                       clip->fps, 1 / GR_FRAME_SHORTEST_SECONDS);
    if ((unsigned)clip->direction > GORAL_DIRECTION_PINGPONG_REVERSE)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "direction is not a goral_direction");
    if (clip->repeat < GORAL_LOOP || clip->repeat > GR_CLIP_MOST_PASSES)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "repeat is %d; it must be 0 to %d",
                       clip->repeat, GR_CLIP_MOST_PASSES);
    return true;
}

static bool add_own_frames(builder *b, const goral_sprite_clip *clip) {
    if (has_grid(&clip->grid))
        return gr_frames_add_grid(&b->list, &clip->grid, clip->canvas, clip->fps, b->error);
    goral_size fit = {0};
    for (int32_t i = 0; i < clip->keyframe_count; i++) {
        fit.width = GR_MAX(fit.width, clip->keyframes[i].rect.width);
        fit.height = GR_MAX(fit.height, clip->keyframes[i].rect.height);
    }
    goral_size canvas = {clip->canvas.width ? clip->canvas.width : fit.width,
                         clip->canvas.height ? clip->canvas.height : fit.height};
    for (int32_t i = 0; i < clip->keyframe_count; i++)
        if (!gr_frames_add(&b->list, clip->keyframes[i], canvas, clip->fps, b->error))
            return false;
    return true;
}

static bool copy_indices(builder *b, const goral_sprite_clip *clip, goral_sprite_clip *kept) {
    int32_t before = (int32_t)b->list.frames.count;
    if (!add_own_frames(b, clip))
        return false;
    int32_t frames = (int32_t)b->list.frames.count;
    int32_t own = frames - before;
    int32_t count = own ? own : clip->index_count ? clip->index_count : b->common_frames;
    if (count == 0)
        return gr_fail(b->error, GORAL_ERROR_ARGUMENT, "it has no frames");
    b->sheet->key_count += count + clip->event_count;
    if (count > GR_CLIP_MOST_FRAMES || b->sheet->key_count > GR_SHEET_MOST_KEYS)
        return gr_fail(b->error, GORAL_ERROR_LIMIT,
                       "a clip may have %d frames, and a sheet's clips %d in all",
                       GR_CLIP_MOST_FRAMES, GR_SHEET_MOST_KEYS);
    int32_t *indices = gr_arena_new(&b->sheet->arena, int32_t, (size_t)count);
    if (!indices)
        return gr_out_of_memory(b->error);
    for (int32_t i = 0; i < count; i++) {
        indices[i] = own ? before + i : clip->index_count ? clip->indices[i] : i;
        if (indices[i] < 0 || indices[i] >= frames)
            return gr_fail(b->error, GORAL_ERROR_ARGUMENT,
                           "it plays frame %d, but the sheet has %d", indices[i], frames);
    }
    kept->indices = indices;
    kept->index_count = count;
    kept->fps = own ? 0 : clip->fps;
    return true;
}

static bool copy_events(builder *b, const goral_sprite_clip *clip, goral_sprite_clip *kept) {
    goral_frame_event *events =
        gr_arena_new(&b->sheet->arena, goral_frame_event, (size_t)clip->event_count);
    if (!events)
        return gr_out_of_memory(b->error);
    for (int32_t i = 0; i < clip->event_count; i++) {
        const goral_frame_event *event = &clip->events[i];
        if (!event->name)
            return gr_fail(b->error, GORAL_ERROR_ARGUMENT, "event %d has no name", i);
        if (event->frame < 0 || event->frame >= kept->index_count)
            return gr_fail(b->error, GORAL_ERROR_ARGUMENT,
                           "the event \"%s\" is on frame %d, but the clip has %d", event->name,
                           event->frame, kept->index_count);
        size_t length = strlen(event->name);
        b->event_bytes += length;
        if (b->event_bytes > GR_SHEET_MOST_EVENT_BYTES)
            return gr_fail(b->error, GORAL_ERROR_LIMIT,
                           "the names of a sheet's events may have %d MiB in all",
                           GR_SHEET_MOST_EVENT_BYTES >> 20);
        events[i] =
            (goral_frame_event){event->frame, gr_arena_text(&b->sheet->arena, event->name, length)};
        if (!events[i].name)
            return gr_out_of_memory(b->error);
    }
    kept->events = events;
    kept->event_count = clip->event_count;
    return true;
}

static bool build_clip(builder *b, const goral_sprite_clip *clip, gr_timeline *timeline) {
    gr_arena *arena = &b->sheet->arena;
    goral_sprite_clip *kept = &timeline->clip;
    *kept = (goral_sprite_clip){.name = gr_arena_text(arena, clip->name, strlen(clip->name)),
                                .direction = clip->direction,
                                .repeat = clip->repeat};
    if (!check_clip(clip, b->error) || !copy_indices(b, clip, kept) || !copy_events(b, clip, kept))
        return false;
    if (!kept->name || !gr_timeline_lay_out(timeline, b->list.frames.items, arena))
        return gr_out_of_memory(b->error);
    uint32_t passes;
    gr_timeline_passes(timeline, kept->repeat, &passes);
    kept->repeat = (int32_t)passes;
    // Keeps the most passes of the longest loop within a tick count.
    if (gr_ticks_to_seconds(timeline->length) > GR_FRAME_LONGEST_SECONDS)
        return gr_fail(b->error, GORAL_ERROR_LIMIT, "a loop may last %g s",
                       GR_FRAME_LONGEST_SECONDS);
    return true;
}

static bool add_clips(builder *b, const goral_sheet_desc *desc) {
    goral_sheet *sheet = b->sheet;
    int32_t inherited = goral_sheet_clip_count(desc->base);
    if (!gr_check_array("clips", desc->clips, desc->clip_count, GR_SHEET_MOST_CLIPS - inherited,
                        b->error))
        return false;
    if (desc->clips && !desc->clip_count && !desc->frame_count && !desc->base &&
        !has_grid(&desc->grid))
        return gr_fail(b->error, GORAL_ERROR_ARGUMENT, "clips is given, but clip_count is zero");
    sheet->clips =
        gr_arena_new(&sheet->arena, gr_timeline, (size_t)inherited + (size_t)desc->clip_count);
    if (!sheet->clips)
        return gr_out_of_memory(b->error);
    for (int32_t i = 0; i < inherited + desc->clip_count; i++) {
        const goral_sprite_clip *clip =
            i < inherited ? goral_sheet_clip(desc->base, i) : &desc->clips[i - inherited];
        if (!clip || !clip->name)
            return gr_fail(b->error, GORAL_ERROR_ARGUMENT, "clip %d has no name", i - inherited);
        int32_t replaced = i < inherited ? -1 : goral_sheet_find_clip(desc->base, clip->name);
        if (!build_clip(b, clip, &sheet->clips[replaced >= 0 ? replaced : sheet->clip_count++])) {
            gr_error_prefix(b->error, "clip \"%s\"", clip->name);
            return false;
        }
    }
    return true;
}

static bool give_references(builder *b) {
    gr_arena *arena = &b->sheet->arena;
    gr_interner names = {0};
    bool done = true;
    for (int32_t i = 0; i < b->sheet->clip_count && done; i++) {
        gr_timeline *timeline = &b->sheet->clips[i];
        uint32_t name = gr_interner_add_text(&names, &arena->allocator, timeline->clip.name);
        if (name)
            timeline->reference = gr_interner_uses(&names, name) == 1
                                      ? timeline->clip.name
                                      : gr_arena_format(arena, "#%d", i);
        done = timeline->reference != NULL;
    }
    gr_interner_free(&names, &arena->allocator);
    return done || gr_out_of_memory(b->error);
}

static bool ensure_a_frame(builder *b) {
    goral_size page = b->sheet->atlas.pages[0]->size;
    goral_frame whole = {.rect = {0, 0, page.width, page.height}};
    return b->list.frames.count > 0 || gr_frames_add(&b->list, whole, page, 0, b->error);
}

static void empty_sheet(void *block) {
    goral_sheet *sheet = block;
    for (int32_t i = 0; i < sheet->atlas.page_count; i++)
        goral_image_release(sheet->atlas.pages[i]);
    gr_arena_free(&sheet->arena);
}

goral_sheet *goral_sheet_create(const goral_sheet_desc *desc, goral_error *error) {
    goral_sheet_desc d = desc ? *desc : (goral_sheet_desc){0};
    d.base = gr_shared_latest(d.base);
    goral_sheet *sheet = gr_shared_create(&d.allocator, sizeof *sheet, empty_sheet);
    if (!sheet) {
        gr_out_of_memory(error);
        return NULL;
    }
    sheet->arena.allocator = d.allocator;
    builder b = {.sheet = sheet, .list = {.sheet = sheet}, .error = error};
    bool built = add_pages(&b, &d) && add_common_frames(&b, &d) && add_clips(&b, &d) &&
                 give_references(&b) && ensure_a_frame(&b) && gr_frames_finish(&b.list, error) &&
                 (gr_sheet_index_names(sheet) || gr_out_of_memory(error));
    gr_array_free(&d.allocator, &b.list.frames);
    if (built)
        return sheet;
    goral_sheet_release(sheet);
    return NULL;
}
