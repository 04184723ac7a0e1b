// Gathers and checks a new sheet's frames.
#include "sprite/frames.h"

#include <string.h>

#define DEFAULT_SECONDS 0.1

// Pixels. Beyond this a float no longer places a frame to a sixteenth of one.
enum {
    FURTHEST = 1 << 20
};

static bool within_reach(double a, double b) {
    return fabs(a) <= FURTHEST && fabs(b) <= FURTHEST;
}

static const goral_image *page_of(const gr_frame_list *list, int32_t page, goral_error *error) {
    const goral_image *image = goral_sheet_page(list->sheet, page);
    if (!image)
        gr_error_set(error, GORAL_ERROR_ARGUMENT, "page is %d, but the sheet has %d", page,
                     list->sheet->atlas.page_count);
    return image;
}

static bool check_rect(const goral_frame *frame, goral_size page, goral_error *error) {
    if (frame->rotation != 0 && frame->rotation != 90 && frame->rotation != -90)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "rotation is %d; it must be 0, 90 or -90",
                       frame->rotation);
    goral_rect r = frame->rect;
    int64_t across = frame->rotation ? r.height : r.width;
    int64_t down = frame->rotation ? r.width : r.height;
    if (r.x < 0 || r.y < 0 || across < 0 || down < 0 || r.x + across > page.width ||
        r.y + down > page.height)
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "the rectangle %dx%d at %d,%d does not lie within its %dx%d image",
                       (int)across, (int)down, r.x, r.y, page.width, page.height);
    return true;
}

static bool check_placement(const goral_frame *frame, goral_error *error) {
    const char *wrong = NULL;
    if (frame->canvas.width < 0 || frame->canvas.height < 0 ||
        !within_reach(frame->canvas.width, frame->canvas.height))
        wrong = "canvas";
    else if (frame->trim.set && !within_reach(frame->trim.value.x, frame->trim.value.y))
        wrong = "trim";
    else if (!within_reach(frame->offset.x, frame->offset.y))
        wrong = "offset";
    else if (frame->pivot.set && !within_reach(frame->pivot.value.x, frame->pivot.value.y))
        wrong = "pivot";
    if (wrong)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "%s is out of range", wrong);
    if (!(frame->duration >= GR_FRAME_SHORTEST_SECONDS &&
          frame->duration <= GR_FRAME_LONGEST_SECONDS))
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "duration is %g s; it must be %g to %g",
                       frame->duration, GR_FRAME_SHORTEST_SECONDS, GR_FRAME_LONGEST_SECONDS);
    return true;
}

bool gr_frames_add(gr_frame_list *list, goral_frame frame, goral_size canvas, double fps,
                   goral_error *error) {
    if (list->frames.count == GR_SHEET_MOST_FRAMES)
        return gr_fail(error, GORAL_ERROR_LIMIT, "a sheet may have %d frames",
                       GR_SHEET_MOST_FRAMES);
    gr_arena *arena = &list->sheet->arena;
    frame.name = frame.name ? gr_arena_text(arena, frame.name, strlen(frame.name))
                            : gr_arena_format(arena, "%u", list->frames.count);
    if (!frame.name)
        return gr_out_of_memory(error);
    if (frame.duration == 0)
        frame.duration = fps > 0 ? 1 / fps : DEFAULT_SECONDS;
    if (!frame.canvas.width)
        frame.canvas.width = canvas.width ? canvas.width : frame.rect.width;
    if (!frame.canvas.height)
        frame.canvas.height = canvas.height ? canvas.height : frame.rect.height;

    const goral_image *page = page_of(list, frame.page, error);
    if (!page || !check_rect(&frame, page->size, error) || !check_placement(&frame, error)) {
        gr_error_prefix(error, "frame \"%s\"", frame.name);
        return false;
    }
    // Centred on whole pixels, so that frames of odd and even sizes share one pixel grid.
    if (!frame.trim.set)
        frame.trim =
            (goral_optional_point)GORAL_SET({(frame.canvas.width - frame.rect.width) / 2,
                                             (frame.canvas.height - frame.rect.height) / 2});
    return gr_array_push(&arena->allocator, &list->frames, frame) || gr_out_of_memory(error);
}

static int64_t cells_that_fit(int64_t length, int64_t origin, int64_t cell, int64_t spacing) {
    return GR_MAX((length - origin + spacing) / (cell + spacing), 0);
}

bool gr_frames_add_grid(gr_frame_list *list, const goral_grid *grid, goral_size canvas, double fps,
                        goral_error *error) {
    const goral_image *page = page_of(list, grid->page, error);
    if (!page)
        return false;
    goral_size cell = grid->cell;
    if (cell.width < 1 || cell.height < 1)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "a grid's cell of %dx%d has no pixels",
                       cell.width, cell.height);
    if ((grid->origin.x | grid->origin.y | grid->spacing.x | grid->spacing.y | grid->count |
         grid->columns) < 0)
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "a grid's origin, spacing, count and columns cannot be negative");

    int64_t columns = cells_that_fit(page->size.width, grid->origin.x, cell.width, grid->spacing.x);
    int64_t rows = cells_that_fit(page->size.height, grid->origin.y, cell.height, grid->spacing.y);
    if (grid->columns > columns)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "the grid has %d columns, but %d fit",
                       grid->columns, (int)columns);
    columns = grid->columns ? grid->columns : columns;
    int64_t count = grid->count ? grid->count : GR_MAX(columns * rows, 1);
    if (count > columns * rows)
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "%d cells of %dx%d fit in the %dx%d image from %d,%d, and the grid needs %d",
                       (int)(columns * rows), cell.width, cell.height, page->size.width,
                       page->size.height, grid->origin.x, grid->origin.y, (int)count);
    for (int64_t i = 0; i < count; i++) {
        goral_rect rect = {
            (int32_t)(grid->origin.x + i % columns * ((int64_t)cell.width + grid->spacing.x)),
            (int32_t)(grid->origin.y + i / columns * ((int64_t)cell.height + grid->spacing.y)),
            cell.width, cell.height};
        if (!gr_frames_add(list, (goral_frame){.rect = rect, .page = grid->page}, canvas, fps,
                           error))
            return false;
    }
    return true;
}

static gr_region region_of(const goral_frame *frame) {
    goral_vec2 pivot = frame->pivot.set ? frame->pivot.value : (goral_vec2){0.5f, 0.5f};
    return (gr_region){
        .x = (float)frame->rect.x,
        .y = (float)frame->rect.y,
        .width = (float)frame->rect.width,
        .height = (float)frame->rect.height,
        .left = (float)frame->trim.value.x + frame->offset.x,
        .top = (float)frame->trim.value.y + frame->offset.y,
        .turn = (float)frame->rotation / 90,
        .page = (float)frame->page,
        .canvas_width = (float)frame->canvas.width,
        .canvas_height = (float)frame->canvas.height,
        .pivot_x = pivot.x,
        .pivot_y = pivot.y,
        .offset_x = frame->offset.x,
        .offset_y = frame->offset.y,
    };
}

bool gr_frames_finish(gr_frame_list *list, goral_error *error) {
    goral_sheet *sheet = list->sheet;
    sheet->frames = gr_arena_new(&sheet->arena, goral_frame, list->frames.count);
    sheet->atlas.regions = gr_arena_new(&sheet->arena, gr_region, list->frames.count);
    if (!sheet->frames || !sheet->atlas.regions)
        return gr_out_of_memory(error);
    sheet->atlas.region_count = (int32_t)list->frames.count;
    for (uint32_t i = 0; i < list->frames.count; i++) {
        sheet->frames[i] = list->frames.items[i];
        sheet->atlas.regions[i] = region_of(&sheet->frames[i]);
        gr_reach_extend(&sheet->reach, &sheet->atlas.regions[i]);
    }
    return true;
}
