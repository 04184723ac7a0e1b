// Islands, cells and landmarks.
#include "edits/pixels.h"

#include "edits/values.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_SPECKS = 4 * ED_MOST_FOUND // islands before the near ones are joined
};

typedef struct picture {
    const uint8_t *pixels;
    goral_size size;
    bool is_keyed; // nothing in it is transparent
} picture;

static picture picture_of(const goral_image *image) {
    picture p = {goral_image_pixels(image), goral_image_size(image), true};
    for (size_t i = 0; p.is_keyed && i < (size_t)p.size.width * (size_t)p.size.height; i++)
        p.is_keyed = p.pixels[4 * i + 3] != 0;
    return p;
}

static bool is_ink(const picture *p, int32_t x, int32_t y) {
    const uint8_t *pixel = p->pixels + 4 * ((size_t)y * (size_t)p->size.width + (size_t)x);
    return p->is_keyed ? memcmp(pixel, p->pixels, 4) != 0 : pixel[3] != 0;
}

static ed_found new_found(void) {
    ed_found found = {.items = ed_allocate(MOST_SPECKS, sizeof(goral_rect) + sizeof(int32_t))};
    found.rows = (int32_t *)(found.items + MOST_SPECKS);
    return found;
}

static ed_found within_limit(ed_found found) {
    found.is_too_many |= found.count > ED_MOST_FOUND;
    found.count = found.is_too_many ? 0 : found.count;
    return found;
}

// ---- Islands

static goral_rect joined(goral_rect a, goral_rect b) {
    int32_t left = ED_MIN(a.x, b.x), top = ED_MIN(a.y, b.y);
    return (goral_rect){left, top, ED_MAX(a.x + a.width, b.x + b.width) - left,
                        ED_MAX(a.y + a.height, b.y + b.height) - top};
}

typedef struct flood {
    picture picture;
    bool *seen;
    goral_point *stack;
    size_t count, capacity;
} flood;

static bool reach(flood *f, int32_t x, int32_t y) {
    goral_size size = f->picture.size;
    if (x < 0 || y < 0 || x >= size.width || y >= size.height)
        return false;
    bool *seen = &f->seen[(size_t)y * (size_t)size.width + (size_t)x];
    if (*seen || !is_ink(&f->picture, x, y))
        return false;
    if (f->count == f->capacity) {
        f->capacity = 2 * f->capacity + 256;
        f->stack = ed_resize(f->stack, f->capacity, sizeof *f->stack);
    }
    f->stack[f->count++] = (goral_point){x, y};
    return *seen = true;
}

static goral_rect spread(flood *f) {
    goral_rect box = {f->stack[0].x, f->stack[0].y, 1, 1};
    while (f->count) {
        goral_point at = f->stack[--f->count];
        box = joined(box, (goral_rect){at.x, at.y, 1, 1});
        for (int32_t i = 0; i < 9; i++)
            reach(f, at.x + i % 3 - 1, at.y + i / 3 - 1);
    }
    return box;
}

static bool are_near(goral_rect a, goral_rect b, int32_t gap) {
    goral_rect both = joined(a, b);
    int32_t apart = ED_MAX(both.width - a.width - b.width, both.height - a.height - b.height);
    return gap ? apart <= gap : apart < 0;
}

static void add_island(ed_found *found, goral_rect box, int32_t gap) {
    for (int32_t i = 0; i < found->count; i++)
        if (are_near(box, found->items[i], gap)) {
            box = joined(box, found->items[i]);
            found->items[i] = found->items[--found->count];
            i = -1; // it has grown, and may now reach any other
        }
    found->items[found->count++] = box;
    found->is_too_many = found->count == MOST_SPECKS;
}

static int by_middle(const void *a, const void *b) {
    const goral_rect *p = a, *q = b;
    int32_t lower = 2 * p->y + p->height - 2 * q->y - q->height;
    return lower ? lower : p->x - q->x;
}

static int by_left(const void *a, const void *b) {
    const goral_rect *p = a, *q = b;
    return p->x != q->x ? p->x - q->x : p->y - q->y;
}

// A row goes on while an island's top is above the bottom of the row's first.
static void sort_into_rows(ed_found *found) {
    goral_rect *items = found->items;
    qsort(items, (size_t)found->count, sizeof *items, by_middle);
    for (int32_t first = 0, end = 0, row = 0; first < found->count; first = end, row++) {
        while (end < found->count && items[end].y < items[first].y + items[first].height)
            found->rows[end++] = row;
        qsort(items + first, (size_t)(end - first), sizeof *items, by_left);
    }
}

ed_found ed_find_islands(const goral_image *image, int32_t gap) {
    flood f = {.picture = picture_of(image)};
    goral_size size = f.picture.size;
    f.seen = ed_allocate((size_t)size.width * (size_t)size.height, sizeof *f.seen);
    ed_found found = new_found();
    for (int32_t y = 0; y < size.height; y++)
        for (int32_t x = 0; x < size.width && !found.is_too_many; x++)
            if (reach(&f, x, y))
                add_island(&found, spread(&f), gap);
    free(f.seen);
    free(f.stack);
    found = within_limit(found);
    sort_into_rows(&found);
    return found;
}

// ---- Cells

static bool has_ink(const picture *p, goral_rect r) {
    for (int32_t y = r.y; y < r.y + r.height; y++)
        for (int32_t x = r.x; x < r.x + r.width; x++)
            if (is_ink(p, x, y))
                return true;
    return false;
}

ed_found ed_find_cells(const goral_image *image, const goral_grid *grid) {
    picture p = picture_of(image);
    ed_found found = new_found();
    goral_rect r = {0, grid->origin.y, grid->cell.width, grid->cell.height};
    for (int32_t row = 0; r.y + r.height <= p.size.height; r.y += r.height + grid->spacing.y, row++)
        for (r.x = grid->origin.x; r.x + r.width <= p.size.width; r.x += r.width + grid->spacing.x)
            if (found.count <= ED_MOST_FOUND && has_ink(&p, r)) {
                found.rows[found.count] = row;
                found.items[found.count++] = r;
            }
    return within_limit(found);
}

// ---- Landmarks

goral_vec2 ed_frame_corner(const goral_frame *frame) {
    goral_vec2 pivot = frame->pivot.set ? frame->pivot.value : (goral_vec2){0.5f, 0.5f};
    return (goral_vec2){
        (float)frame->trim.value.x + frame->offset.x - pivot.x * (float)frame->canvas.width,
        (float)frame->trim.value.y + frame->offset.y - pivot.y * (float)frame->canvas.height};
}

typedef struct ink {
    double x, y, count; // sums
    int32_t top, bottom;
} ink;

static ink ink_from_row(const picture *p, const goral_frame *frame, int32_t first_row) {
    goral_rect r = frame->rect;
    ink sum = {0};
    for (int32_t y = first_row; y < r.height; y++)
        for (int32_t x = 0; x < r.width; x++) {
            goral_point packed = frame->rotation > 0   ? (goral_point){r.height - 1 - y, x}
                                 : frame->rotation < 0 ? (goral_point){y, r.width - 1 - x}
                                                       : (goral_point){x, y};
            if (is_ink(p, r.x + packed.x, r.y + packed.y))
                sum = (ink){sum.x + x + 0.5, sum.y + y + 0.5, sum.count + 1,
                            sum.count > 0 ? sum.top : y, y + 1};
        }
    return sum;
}

bool ed_find_landmark(const goral_sheet *sheet, int32_t frame, ed_landmark which, goral_vec2 *at) {
    const goral_frame *f = goral_sheet_frame(sheet, frame);
    picture p = picture_of(goral_sheet_page(sheet, f->page));
    ink sum = ink_from_row(&p, f, 0);
    if (sum.count == 0)
        return false;
    if (which == ED_FEET)
        sum = ink_from_row(&p, f, sum.bottom - (sum.bottom - sum.top + 3) / 4);
    *at = goral_vec2_add(
        ed_frame_corner(f),
        (goral_vec2){(float)(sum.x / sum.count),
                     which == ED_FEET ? (float)sum.bottom : (float)(sum.y / sum.count)});
    return true;
}
