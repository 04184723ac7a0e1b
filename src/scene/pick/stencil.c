// Reads alpha as the shaders do: at a point, or texel by texel across a polygon.
#include "scene/pick/stencil.h"

#define FURTHEST_TEXEL 1e15

static int64_t texel_of(double at) {
    return (int64_t)floor(fmax(fmin(at, FURTHEST_TEXEL), -FURTHEST_TEXEL));
}

static int64_t side_of(const gr_stencil *s, int axis) {
    const gr_region *r = s->region;
    float side =
        s->on_canvas ? (axis ? r->canvas_height : r->canvas_width) : (axis ? r->height : r->width);
    return GR_MAX((int64_t)side, 1);
}

static int64_t wrapped(int64_t at, int64_t side, goral_wrap wrap) {
    if (wrap == GORAL_WRAP_CLAMP)
        return GR_MAX(GR_MIN(at, side - 1), 0);
    at = (at % (2 * side) + 2 * side) % (2 * side);
    return at < side ? at : wrap == GORAL_WRAP_MIRROR ? 2 * side - 1 - at : at - side;
}

static bool is_keyed(const uint8_t *texel, goral_optional_color key) {
    return key.set && fabsf((float)texel[0] - key.value.r * 255) < 0.5f &&
           fabsf((float)texel[1] - key.value.g * 255) < 0.5f &&
           fabsf((float)texel[2] - key.value.b * 255) < 0.5f;
}

static float alpha_of(const gr_stencil *s, int64_t u, int64_t v) {
    const gr_region *r = s->region;
    u = wrapped(u, side_of(s, 0), s->wrap_u) - (s->on_canvas ? (int64_t)r->left : 0);
    v = wrapped(v, side_of(s, 1), s->wrap_v) - (s->on_canvas ? (int64_t)r->top : 0);
    int64_t width = (int64_t)r->width, height = (int64_t)r->height;
    if (u < 0 || v < 0 || u >= width || v >= height)
        return 0;
    int64_t x = (int64_t)r->x + (r->turn > 0 ? height - 1 - v : r->turn < 0 ? v : u);
    int64_t y = (int64_t)r->y + (r->turn > 0 ? u : r->turn < 0 ? width - 1 - u : v);
    int64_t at = 4 * (y * s->page->size.width + x);
    const uint8_t *texel = s->page->pixels + at;
    float alpha = is_keyed(texel, s->color_key) ? 0 : (float)texel[3] / 255;
    if (!s->mask)
        return alpha;
    // Colour where the mask lets the ground through is added to it, and so shows.
    int most = 255 - s->mask->pixels[at + 1];
    for (int i = 0; i < 3; i++)
        most = GR_MAX(most, texel[i]);
    return alpha * (float)most / 255;
}

static float sample(const gr_stencil *s, double u, double v) {
    if (!s->smooth)
        return alpha_of(s, texel_of(u), texel_of(v));
    int64_t left = texel_of(u - 0.5), top = texel_of(v - 0.5);
    float across = (float)(u - 0.5 - (double)left), down = (float)(v - 0.5 - (double)top);
    float rows[2];
    for (int i = 0; i < 2; i++) {
        float first = alpha_of(s, left, top + i);
        rows[i] = first + (alpha_of(s, left + 1, top + i) - first) * across;
    }
    return rows[0] + (rows[1] - rows[0]) * down;
}

// The least and the greatest u of the polygon between two values of v.
static void span_of(const gr_polygon *polygon, double top, double bottom, double span[2]) {
    span[0] = INFINITY;
    span[1] = -INFINITY;
    for (int i = 0; i < polygon->count; i++) {
        const gr_corner *a = &polygon->corners[i], *b = &polygon->corners[(i + 1) % polygon->count];
        if (GR_MAX(a->v, b->v) < top || GR_MIN(a->v, b->v) > bottom)
            continue;
        for (int end = 0; end < 2; end++) {
            double v = fmax(fmin(end ? b->v : a->v, bottom), top);
            double u = a->u + (b->u - a->u) * (a->v == b->v ? end : (v - a->v) / (b->v - a->v));
            span[0] = GR_MIN(u, span[0]);
            span[1] = GR_MAX(u, span[1]);
        }
    }
}

// The texels between two places, but for any that are only touched, as those past the edge of a
// repeating image are. Of many repeats, it keeps those in the middle.
static void run_of(double low, double high, int64_t side, goral_wrap wrap, int64_t run[2]) {
    double inset = fmin(1e-4, (high - low) / 4);
    run[0] = texel_of(low + inset);
    run[1] = texel_of(high - inset);
    int64_t spare = run[1] - run[0] - 2 * side;
    for (int end = 0; end < 2; end++)
        if (wrap == GORAL_WRAP_CLAMP)
            run[end] = wrapped(run[end], side, wrap);
        else if (spare > 0)
            run[end] += end ? -spare / 2 : spare / 2;
}

bool gr_stencil_covers(const gr_stencil *s, const gr_polygon *polygon, float least_alpha) {
    if (least_alpha > 1)
        return false;
    if (polygon->count == 1)
        return sample(s, polygon->corners->u, polygon->corners->v) >= least_alpha;
    double low[2], high[2];
    gr_polygon_bounds(polygon, low, high);
    int64_t rows[2];
    run_of(low[1], high[1], side_of(s, 1), s->wrap_v, rows);
    bool is_clamped = s->wrap_v == GORAL_WRAP_CLAMP;
    for (int64_t row = rows[0]; row <= rows[1]; row++) {
        double span[2];
        span_of(polygon, is_clamped && row == rows[0] ? low[1] : (double)row,
                is_clamped && row == rows[1] ? high[1] : (double)(row + 1), span);
        if (!(span[0] <= span[1]))
            continue;
        int64_t columns[2];
        run_of(span[0], span[1], side_of(s, 0), s->wrap_u, columns);
        for (int64_t column = columns[0]; column <= columns[1]; column++)
            if (alpha_of(s, column, row) >= least_alpha)
                return true;
    }
    return false;
}
