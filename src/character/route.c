// A* (Hart, Nilsson and Raphael, 1968) over a grid whose heights are sounded as they are needed. It
// searches from the start, so that the nearest place it can come to is known too.
#include "base/array.h"
#include "base/numbers.h"
#include "character/feet/ground.h"
#include "character/measures.h"

#include <goral/character/route.h>

enum {
    MOST_CELLS = 1 << 22,
    WAYS = 8,
    LONGEST_STRAIGHT = 24, // cells between two points of the result
};

#define USUAL_CELL 0.4f
#define USUAL_STEP 0.3f
#define USUAL_SLOPE (35 * GORAL_PI / 180)
// Each is a further length, for each that it goes.
#define CLIMBING 3.0f // at the slope limit
#define LEANING 1.0f  // across such a slope
#define BRINK 4.0f    // beside a place to which it could not step

#define CUTTING 1.1f // how much dearer a straight way may seem, since it is sounded off its line

// Those at even places are along an axis, and each of the rest lies between its neighbours.
static const int32_t ways[WAYS][2] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                      {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

typedef struct cell {
    float height, grade; // the second is a tangent
    float cost;
    uint8_t is_sounded, is_seen, is_settled, way; // by which it was come to
} cell;

typedef struct entry {
    float estimate;
    int32_t at;
} entry;

typedef struct search {
    const goral_route_desc *desc;
    float side, steepest, step;
    int32_t columns, rows, start, goal;
    cell *cells;
    GR_ARRAY(entry) open; // a binary heap
} search;

static goral_vec3 place_of(const search *s, int32_t at) {
    int32_t row = at / s->columns;
    return (goral_vec3){s->desc->bounds.min.x + s->side * (float)(at % s->columns),
                        s->cells[at].height, s->desc->bounds.min.z + s->side * (float)row};
}

static int32_t cell_at(const search *s, goral_vec3 point) {
    goral_vec3 at = v_scale(v_sub(point, s->desc->bounds.min), 1 / s->side);
    return GR_MIN((int32_t)(at.z + 0.5f), s->rows - 1) * s->columns +
           GR_MIN((int32_t)(at.x + 0.5f), s->columns - 1);
}

static const cell *sounded(const search *s, int32_t at) {
    cell *c = &s->cells[at];
    if (c->is_sounded)
        return c;
    gr_ground ground = gr_ground_of(&s->desc->ground, 1);
    goral_vec3 top = place_of(s, at);
    goral_touch touch = {.normal.y = 1};
    top.y = s->desc->bounds.max.y;
    c->height = gr_ground_sound(&ground, top, top.y - s->desc->bounds.min.y, &touch);
    c->grade = c->height > GR_ABYSS && c->height < top.y
                   ? v_length(v_level(touch.normal)) / GR_MAX(fabsf(touch.normal.y), 1e-3f)
                   : INFINITY;
    c->is_sounded = true;
    return c;
}

// -1 past the edge.
static int32_t neighbour(const search *s, int32_t at, int way) {
    int32_t x = at % s->columns + ways[way][0], z = at / s->columns + ways[way][1];
    return x >= 0 && z >= 0 && x < s->columns && z < s->rows ? z * s->columns + x : -1;
}

static float length_of(const search *s, int way) {
    return way % 2 ? s->side * sqrtf(2) : s->side;
}

// The rise is that of the slope that the two lie on, and of a step besides.
static bool can_step(const search *s, int32_t at, int way) {
    int32_t next = neighbour(s, at, way);
    if (next < 0)
        return false;
    const cell *from = sounded(s, at), *to = sounded(s, next);
    float slope = GR_MIN(GR_MAX(from->grade, to->grade), s->steepest) * length_of(s, way);
    return to->grade <= s->steepest &&
           fabsf(to->height - from->height) <= GR_MAX(1.2f * slope, s->step);
}

static bool is_at_brink(const search *s, int32_t at) {
    for (int way = 0; way < WAYS; way++)
        if (!can_step(s, at, way))
            return true;
    return false;
}

static float distance_left(const search *s, int32_t at) {
    return v_length(v_level(v_sub(place_of(s, at), place_of(s, s->goal))));
}

static bool push(search *s, entry e) {
    if (!gr_array_push(&s->desc->allocator, &s->open, e))
        return false;
    entry *items = s->open.items;
    for (uint32_t i = s->open.count - 1; i && items[i].estimate < items[(i - 1) / 2].estimate;
         i = (i - 1) / 2)
        GR_SWAP(items[i], items[(i - 1) / 2]);
    return true;
}

static int32_t pop(search *s) {
    entry *items = s->open.items;
    int32_t at = items[0].at;
    items[0] = items[--s->open.count];
    for (uint32_t i = 0, child; (child = 2 * i + 1) < s->open.count; i = child) {
        child += child + 1 < s->open.count && items[child + 1].estimate < items[child].estimate;
        if (items[i].estimate <= items[child].estimate)
            break;
        GR_SWAP(items[i], items[child]);
    }
    return at;
}

static float cost_of(const search *s, float length, float rise, const cell *to) {
    return length * (1 + (CLIMBING * gr_squared(rise / length) + LEANING * gr_squared(to->grade)) /
                             gr_squared(s->steepest));
}

static bool widen(search *s, int32_t at) {
    for (int way = 0; way < WAYS; way++) {
        int32_t next = neighbour(s, at, way);
        if (next < 0 || s->cells[next].is_settled || !can_step(s, at, way) ||
            (way % 2 && !(can_step(s, at, way - 1) && can_step(s, at, (way + 1) % WAYS))))
            continue;
        cell *to = &s->cells[next];
        float length = length_of(s, way);
        float cost = s->cells[at].cost + cost_of(s, length, to->height - s->cells[at].height, to) +
                     (is_at_brink(s, next) ? BRINK * length : 0);
        if (to->is_seen && to->cost <= cost)
            continue;
        to->is_seen = true;
        to->cost = cost;
        to->way = (uint8_t)way;
        if (!push(s, (entry){cost + distance_left(s, next), next}))
            return false;
    }
    return true;
}

// The goal, or the nearest to it. -1 if out of memory.
static int32_t explore(search *s) {
    int32_t best = s->start;
    float least = INFINITY;
    bool has_height = sounded(s, s->goal)->height > GR_ABYSS;
    if (!push(s, (entry){0, s->start}))
        return -1;
    while (s->open.count && best != s->goal) {
        int32_t at = pop(s);
        if (s->cells[at].is_settled)
            continue;
        s->cells[at].is_settled = true;
        if (!widen(s, at))
            return -1;
        float left = has_height ? goral_vec3_distance(place_of(s, at), place_of(s, s->goal))
                                : distance_left(s, at);
        best = left < least ? at : best;
        least = GR_MIN(least, left);
    }
    return best;
}

// Whether the straight way between two places of the route is as easy as the route's own, which has
// only eight directions to go in.
static bool can_cut(const search *s, int32_t from, int32_t to) {
    goral_vec3 a = place_of(s, from), way = v_level(v_sub(place_of(s, to), a));
    int32_t count = (int32_t)ceilf(v_length(way) / s->side);
    float cost = 0, height = a.y;
    for (int32_t i = 1; i <= count; i++) {
        int32_t at = cell_at(s, v_step(a, way, (float)i / (float)count));
        const cell *c = sounded(s, at);
        if (c->grade > s->steepest || (i < count && is_at_brink(s, at)))
            return false;
        cost += cost_of(s, v_length(way) / (float)count, c->height - height, c);
        height = c->height;
    }
    return count <= LONGEST_STRAIGHT && cost <= CUTTING * (s->cells[to].cost - s->cells[from].cost);
}

static int32_t earlier(const search *s, int32_t at) {
    return at == s->start ? at : neighbour(s, at, (s->cells[at].way + WAYS / 2) % WAYS);
}

// From the end back to the start, which is left out.
static int32_t trace(const search *s, int32_t end, int32_t total, goral_vec3 *points,
                     int32_t capacity) {
    int32_t count = 0;
    for (int32_t at = end, from; at != s->start || !count; at = from) {
        int32_t place = total - ++count;
        if (place >= 0 && place < capacity)
            points[place] = place_of(s, at);
        for (from = earlier(s, at); from != s->start && can_cut(s, earlier(s, from), at);)
            from = earlier(s, from);
    }
    return count;
}

static bool is_within(const goral_aabb *box, goral_vec3 point) {
    return goral_aabb_contains(*box, (goral_vec3){point.x, box->min.y, point.z});
}

static bool prepare(search *s, const goral_route_desc *d, goral_error *error) {
    if (!d || !d->ground.physics)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "a route needs the ground's physics");
    float slope = gr_value_or(d->slope_limit, USUAL_SLOPE);
    *s = (search){d, d->cell != 0 ? d->cell : USUAL_CELL,
                  .step = gr_value_or(d->step_height, USUAL_STEP)};
    if (!gr_check_numbers("bounds", &d->bounds, 1, sizeof d->bounds, error) ||
        !gr_check_between("cell", s->side, 1e-3f, 1e4f, error) ||
        !gr_check_between("slope_limit", slope, 0, 80.01f * GORAL_PI / 180, error) ||
        !gr_check_between("step_height", s->step, 0, 1e4f, error))
        return false;
    if (!is_within(&d->bounds, d->from) || !is_within(&d->bounds, d->to))
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "from and to must be within the bounds");
    goral_vec3 cells = v_add(v_scale(v_sub(d->bounds.max, d->bounds.min), 1 / s->side), v_all(1));
    if (cells.x * cells.z > MOST_CELLS)
        return gr_fail(error, GORAL_ERROR_LIMIT, "the bounds hold %.0f cells, and may hold %d",
                       (double)(cells.x * cells.z), MOST_CELLS);
    s->steepest = goral_tan(slope) + 1e-3f;
    s->columns = (int32_t)cells.x;
    s->rows = (int32_t)cells.z;
    s->start = cell_at(s, d->from);
    s->goal = cell_at(s, d->to);
    return true;
}

int32_t goral_route_find(const goral_route_desc *desc, goral_vec3 *points, int32_t capacity,
                         goral_error *error) {
    search s;
    if (!prepare(&s, desc, error))
        return 0;
    size_t size = (size_t)s.columns * (size_t)s.rows * sizeof *s.cells;
    s.cells = gr_allocate(&desc->allocator, size);
    int32_t end = s.cells ? explore(&s) : -1, count = 0;
    if (end < 0)
        gr_out_of_memory(error);
    else if (sounded(&s, s.start)->height <= GR_ABYSS)
        gr_error_set(error, GORAL_ERROR_NOT_FOUND, "there is no ground where the route begins");
    else if (end != s.goal && !desc->nearest)
        gr_error_set(error, GORAL_ERROR_NOT_FOUND,
                     "there is no way there; it can come within %.1f m",
                     (double)distance_left(&s, end));
    else
        count = trace(&s, end, trace(&s, end, 0, NULL, 0), points, points ? capacity : 0);
    gr_array_free(&desc->allocator, &s.open);
    gr_free(&desc->allocator, s.cells, size);
    return count;
}
