// Fits paths to the pixel grid, and inks each pixel by its distance from them.
#include "font/strokes.h"

enum {
    MOST_POINTS = 64, // in a path
    MOST_MARKS = MOST_POINTS + 6,
    FIT_BELOW = 48 // pixels to the em
};

// Of a cubic's handles. A circle's is 0.552; this is a little squarer, which opens small counters.
#define ARC_TENSION 0.57f
#define DOT_WIDTH 1.3f   // pens
#define SLOPE_BOOST 0.2f // pixels

typedef struct point {
    float at[2];
    char way; // by which the pen gets here: ';', ' ', 'h' or 'v'; or '~' if it does not
} point;

typedef struct path {
    int count;
    point points[MOST_POINTS];
} path;

typedef struct pen {
    float scale; // pixels to a unit
    float width; // pixels
    bool fits, pixelated;
    bool fills;
    goral_vec2 hub; // from which it does
} pen;

// Where coordinates along one axis land, in pixels. It rises.
typedef struct ruler {
    int count;
    float from[MOST_MARKS], to[MOST_MARKS];
} ruler;

static float read_number(const char **text) {
    int sign = **text == '-' ? -1 : 1, number = 0;
    for (*text += sign < 0; **text >= '0' && **text <= '9'; ++*text)
        number = 10 * number + **text - '0';
    return (float)(sign * number);
}

static void read_path(const char *text, path *p) {
    char way = ';';
    text += *text == '*';
    for (p->count = 0; *text && p->count < MOST_POINTS;) {
        if (*text == ' ') {
            text++;
        } else if (*text != '-' && (*text < '0' || *text > '9')) {
            way = *text++;
        } else {
            float x = read_number(&text);
            text++;
            p->points[p->count++] = (point){{x, read_number(&text)}, way};
            way = ' ';
        }
    }
}

// ---- Fitting

// The nearest place for the middle of a stroke whose edges lie between pixels.
static float snap(const pen *p, float middle) {
    return p->fits ? floorf(middle - p->width / 2 + 0.5f) + p->width / 2 : middle;
}

static float measure(const ruler *r, float at) {
    int next = 1;
    while (next < r->count - 1 && r->from[next] < at)
        next++;
    float share = (at - r->from[next - 1]) / (r->from[next] - r->from[next - 1]);
    return r->to[next - 1] + share * (r->to[next] - r->to[next - 1]);
}

// Snaps a stem, the other way if that leaves a gap beside its neighbours and the nearer does not.
static void add_stem(ruler *r, const pen *p, float at) {
    int next = 0;
    while (next < r->count && r->from[next] < at)
        next++;
    if (next < r->count && r->from[next] == at)
        return;
    float low = next ? r->to[next - 1] : -INFINITY;
    float high = next < r->count ? r->to[next] : INFINITY;
    float ideal = measure(r, at);
    float to = snap(p, ideal);
    float other = to + (ideal > to ? 1.0f : -1.0f);
    if (GR_MIN(to - low, high - to) <= p->width && GR_MIN(other - low, high - other) > p->width)
        to = other;
    for (int i = r->count++; i > next; i--) {
        r->from[i] = r->from[i - 1];
        r->to[i] = r->to[i - 1];
    }
    r->from[next] = at;
    r->to[next] = to;
}

// Whether the pen moves across an axis as it passes a point, or makes a dot there.
static bool is_stem(const path *p, int i, int axis) {
    const point *here = &p->points[i];
    const point *next = i + 1 < p->count && here[1].way != ';' ? here + 1 : NULL;
    char leaves = axis ? 'h' : 'v', arrives = axis ? 'v' : 'h';
    if (here->way == '~')
        return false;
    if (next && (next->way == leaves || next->at[axis] == here->at[axis]))
        return true;
    return here->way == ';' ? !next : here->way == arrives || here[-1].at[axis] == here->at[axis];
}

// `start` and `scale` take the font's units to pixels. No guide lies past `limit`.
static void fit(path *p, int axis, const gr_guides *guides, const pen *with, float start,
                float scale, float limit) {
    ruler r = {.count = guides->count};
    for (int i = 0; i < r.count; i++) {
        r.from[i] = guides->path[i];
        r.to[i] = snap(with, GR_MIN(start + guides->font[i] * scale, limit));
    }
    for (int i = 0; with->fits && i < p->count; i++)
        if (is_stem(p, i, axis))
            add_stem(&r, with, p->points[i].at[axis]);
    for (int i = 0; i < p->count; i++)
        p->points[i].at[axis] = measure(&r, p->points[i].at[axis]);
}

// ---- Inking

static float side_of(goral_vec2 a, goral_vec2 b, goral_vec2 at) {
    return (b.x - a.x) * (at.y - a.y) - (b.y - a.y) * (at.x - a.x);
}

// Fills the triangle between a line and the hub. The line's own ink smooths the edge.
static void ink_wedge(gr_ink *ink, goral_vec2 hub, goral_vec2 a, goral_vec2 b) {
    goral_rect r = ink->rect;
    float area = side_of(hub, a, b);
    for (int32_t i = 0; area != 0 && i < r.width * r.height; i++) {
        int32_t x = r.x + i % r.width, y = r.y + i / r.width;
        goral_vec2 at = {(float)x + 0.5f, -(float)y - 0.5f};
        if (side_of(hub, a, at) * area >= 0 && side_of(hub, b, at) * area <= 0 &&
            side_of(a, b, at) * area >= 0)
            ink->pixels.items[i] = UINT8_MAX;
    }
}

static void ink_line(gr_ink *ink, const pen *p, goral_vec2 a, goral_vec2 b, float width) {
    goral_rect r = ink->rect;
    if (p->fills)
        ink_wedge(ink, p->hub, a, b);
    goral_vec2 along = goral_vec2_sub(b, a);
    float squared = GR_MAX(goral_vec2_dot(along, along), 1e-12f);
    float reach = width / 2 + 0.5f;
    // A slope of one pixel is spread over two, and would look fainter than the stems.
    if (p->fits && width == 1 && squared > 1e-6f)
        reach += SLOPE_BOOST * GR_MIN(fabsf(along.x), fabsf(along.y)) / sqrtf(squared);
    // With no smoothing, a thin slope has one pixel in each row or column.
    float solid = width / 2;
    if (width == 1 && squared > 1e-6f)
        solid *= GR_MAX(fabsf(along.x), fabsf(along.y)) / sqrtf(squared);
    int32_t left = GR_MAX((int32_t)floorf(GR_MIN(a.x, b.x) - reach), r.x);
    int32_t right = GR_MIN((int32_t)ceilf(GR_MAX(a.x, b.x) + reach), r.x + r.width);
    int32_t top = GR_MAX((int32_t)floorf(-GR_MAX(a.y, b.y) - reach), r.y);
    int32_t bottom = GR_MIN((int32_t)ceilf(-GR_MIN(a.y, b.y) + reach), r.y + r.height);
    for (int32_t y = top; y < bottom; y++)
        for (int32_t x = left; x < right; x++) {
            goral_vec2 to = {(float)x + 0.5f - a.x, -(float)y - 0.5f - a.y};
            float share = goral_vec2_dot(to, along) / squared;
            share = GR_MAX(GR_MIN(share, 1), 0);
            float away = goral_vec2_length(goral_vec2_sub(to, goral_vec2_scale(along, share)));
            gr_ink_cover(&ink->pixels.items[(y - r.y) * r.width + x - r.x],
                         p->pixelated ? (float)(away <= solid + 1e-3f)
                                      : GR_MIN(reach - away, width));
        }
}

// A cubic from `a` to `b` whose handles reach toward one corner.
static void ink_curve(gr_ink *ink, const pen *p, goral_vec2 a, goral_vec2 corner, goral_vec2 b,
                      float tension) {
    goral_vec2 near_a = goral_vec2_lerp(a, corner, tension);
    goral_vec2 near_b = goral_vec2_lerp(b, corner, tension);
    int steps = 2 + (int)(2 * sqrtf(goral_vec2_length(goral_vec2_sub(b, a))));
    goral_vec2 last = a;
    for (int i = 1; i <= steps; i++) {
        float t = (float)i / (float)steps;
        goral_vec2 middle = goral_vec2_lerp(near_a, near_b, t);
        goral_vec2 next =
            goral_vec2_lerp(goral_vec2_lerp(goral_vec2_lerp(a, near_a, t), middle, t),
                            goral_vec2_lerp(middle, goral_vec2_lerp(near_b, b, t), t), t);
        ink_line(ink, p, last, next, p->width);
        last = next;
    }
}

static goral_vec2 place(const point *p) {
    return (goral_vec2){p->at[0], p->at[1]};
}

static void ink_path(gr_ink *ink, const pen *with, const path *p) {
    for (int i = 0; i < p->count; i++) {
        const point *to = &p->points[i];
        goral_vec2 b = place(to);
        if (to->way == ';' || i == 0) {
            // A dot of one or two pixels would only be blurred by growing.
            if (i + 1 == p->count || to[1].way == ';')
                ink_line(ink, with, b, b, with->width * (with->width > 2 ? DOT_WIDTH : 1));
            continue;
        }
        goral_vec2 a = place(to - 1);
        if (to->way == 'h' || to->way == 'v')
            ink_curve(ink, with, a,
                      to->way == 'h' ? (goral_vec2){b.x, a.y} : (goral_vec2){a.x, b.y}, b,
                      ARC_TENSION);
        else if (i > 1 && to[-1].way == '~')
            ink_curve(ink, with, place(to - 2), a, b, 2.0f / 3);
        else if (to->way == ' ')
            ink_line(ink, with, a, b, with->width);
    }
}

bool gr_figure_paint(const gr_figure *figure, float size, gr_finish finish, gr_ink *ink) {
    bool pixelated = finish == GR_FINISH_PIXELATED;
    pen with = {size * GR_FONT_UNIT, size * GR_FONT_UNIT * figure->pen_width,
                pixelated || (finish == GR_FINISH_FITTED && size < FIT_BELOW),
                .pixelated = pixelated};
    // A fitted glyph fills the whole pixels by which the pen will move, but for a gap at the right.
    float across = with.scale, rightmost = INFINITY;
    if (with.fits) {
        // A thinner pen keeps within half a pixel of the usual one, to stay of a colour with it.
        float usual = GR_MAX(roundf(with.scale * GR_PEN_WIDTH), 1);
        bool thinner = figure->pen_width < GR_PEN_WIDTH && usual > 1 && with.width < usual - 0.25f;
        with.width = !thinner ? usual : pixelated ? roundf(with.width) : usual - 0.5f;
        float advance = roundf(figure->advance * with.scale);
        across = advance / figure->advance;
        rightmost = advance - 1 - with.width / 2;
    }
    path paths[GR_COUNT_OF(figure->parts)];
    float least[2] = {INFINITY, INFINITY}, most[2] = {-INFINITY, -INFINITY};
    for (int i = 0; i < figure->count; i++) {
        path *p = &paths[i];
        read_path(figure->parts[i].path, p);
        fit(p, 0, &figure->parts[i].x, &with, 0, across, rightmost);
        fit(p, 1, &figure->parts[i].y, &with, with.width / 2, with.scale, INFINITY);
        for (int k = 0; k < 2 * p->count; k++) {
            least[k % 2] = GR_MIN(least[k % 2], p->points[k / 2].at[k % 2]);
            most[k % 2] = GR_MAX(most[k % 2], p->points[k / 2].at[k % 2]);
        }
    }
    if (least[0] > most[0])
        return gr_ink_reset(ink, (goral_rect){0});
    float reach = with.width * DOT_WIDTH / 2;
    goral_rect r = {(int32_t)floorf(least[0] - reach), (int32_t)floorf(-most[1] - reach), 0, 0};
    r.width = (int32_t)ceilf(most[0] + reach) - r.x;
    r.height = (int32_t)ceilf(reach - least[1]) - r.y;
    if (!gr_ink_reset(ink, r))
        return false;
    with.hub = (goral_vec2){(least[0] + most[0]) / 2, (least[1] + most[1]) / 2};
    for (int i = 0; i < figure->count; i++) {
        with.fills = *figure->parts[i].path == '*';
        ink_path(ink, &with, &paths[i]);
    }
    return true;
}
