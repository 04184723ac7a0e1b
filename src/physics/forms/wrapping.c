// Quickhull (Barber, Dobkin and Huhdanpaa, 1996), always adding the point that is furthest out, so
// that it can stop at any count. Points are rounded to a grid on which every test is exact.
#include "physics/forms/wrapping.h"

#include "base/error.h"
#include "physics/forms/form.h"

enum {
    GRID = 1 << 19,              // cells along the longest side; three times its cube fits 63 bits
    NEGLIGIBLE = 64,             // cells by which a point may be left outside
    FACES = 4 * GR_HULL_CORNERS, // those of a hull, and those that a new corner adds
    INSIDE = FACES,
};

typedef struct point {
    int32_t at[3];
    uint32_t face; // one that it is outside
    float height;  // above that
} point;

typedef struct face {
    uint32_t corners[3]; // points
    int64_t normal[3];
    double length;
    bool is_used, is_new, is_seen;
} face;

typedef struct builder {
    point *points;
    uint32_t count;
    face faces[FACES];
} builder;

static face face_of(const builder *b, uint32_t first, uint32_t second, uint32_t third) {
    face made = {{first, second, third}, .is_used = true, .is_new = true};
    const int32_t *p = b->points[first].at, *q = b->points[second].at, *r = b->points[third].at;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        made.normal[i] =
            (int64_t)(q[j] - p[j]) * (r[k] - p[k]) - (int64_t)(q[k] - p[k]) * (r[j] - p[j]);
        made.length += (double)made.normal[i] * (double)made.normal[i];
    }
    made.length = sqrt(made.length);
    return made;
}

// Times the length of the face's normal.
static int64_t height_above(const builder *b, const face *f, uint32_t index) {
    int64_t sum = 0;
    for (int i = 0; i < 3; i++)
        sum += f->normal[i] * (b->points[index].at[i] - b->points[f->corners[0]].at[i]);
    return sum;
}

static double spread(const builder *b, const uint32_t *chosen, int count, uint32_t index) {
    if (count == 3) {
        face base = face_of(b, chosen[0], chosen[1], chosen[2]);
        return base.length > 0 ? fabs((double)height_above(b, &base, index)) / base.length : 0;
    }
    if (count == 2)
        return face_of(b, chosen[0], chosen[1], index).length;
    double square = 0;
    for (int i = 0; i < 3; i++) {
        double gap = b->points[index].at[i] - b->points[chosen[0]].at[i];
        square += gap * gap;
    }
    return square;
}

// Gives its height, in cells.
static double lay_tetrahedron(builder *b) {
    uint32_t chosen[4] = {0};
    double most = 0;
    for (int count = 0; count < 4; count++) {
        uint32_t best = 0;
        most = 0;
        for (uint32_t i = 0; i < b->count; i++) {
            double own = spread(b, chosen, count, i);
            best = own > most ? i : best;
            most = GR_MAX(own, most);
        }
        chosen[count] = best;
    }
    for (int i = 0; i < 4; i++) {
        uint32_t p = chosen[(i + 1) % 4], q = chosen[(i + 2) % 4], r = chosen[(i + 3) % 4];
        b->faces[i] = face_of(b, p, q, r);
        if (height_above(b, &b->faces[i], chosen[i]) > 0)
            b->faces[i] = face_of(b, p, r, q);
    }
    return most;
}

// Finds a new face for each point that has lost its own, and gives the one that is furthest out.
static uint32_t reassign(builder *b) {
    uint32_t fresh[FACES], fresh_count = 0, furthest = 0;
    for (uint32_t i = 0; i < FACES; i++)
        if (b->faces[i].is_new)
            fresh[fresh_count++] = i;
    for (uint32_t i = 0; i < b->count; i++) {
        point *p = &b->points[i];
        if (p->face != INSIDE && (b->faces[p->face].is_new || !b->faces[p->face].is_used)) {
            p->face = INSIDE;
            p->height = 0;
            for (uint32_t k = 0; k < fresh_count; k++) {
                const face *f = &b->faces[fresh[k]];
                float height = (float)((double)height_above(b, f, i) / f->length);
                p->face = height > p->height ? fresh[k] : p->face;
                p->height = GR_MAX(height, p->height);
            }
        }
        furthest = p->height > b->points[furthest].height ? i : furthest;
    }
    for (uint32_t k = 0; k < fresh_count; k++)
        b->faces[fresh[k]].is_new = false;
    return furthest;
}

static bool sees_edge(const builder *b, uint32_t from, uint32_t to) {
    for (const face *f = b->faces; f < b->faces + FACES; f++)
        for (int i = 0; f->is_seen && i < 3; i++)
            if (f->corners[i] == from && f->corners[(i + 1) % 3] == to)
                return true;
    return false;
}

static void add_corner(builder *b, uint32_t apex) {
    for (face *f = b->faces; f < b->faces + FACES; f++)
        f->is_seen = f->is_used && height_above(b, f, apex) > 0;
    face *vacant = b->faces;
    for (const face *f = b->faces; f < b->faces + FACES; f++)
        for (int i = 0; f->is_seen && i < 3; i++) {
            uint32_t from = f->corners[i], to = f->corners[(i + 1) % 3];
            if (sees_edge(b, to, from))
                continue;
            while (vacant->is_used)
                vacant++;
            *vacant = face_of(b, from, to, apex);
        }
    for (face *f = b->faces; f < b->faces + FACES; f++)
        f->is_used &= !f->is_seen;
}

// Fills in the wrapping with the hull so far, and gives its count of corners.
static uint32_t collect(const builder *b, const goral_vec3 *points, gr_wrapping *out) {
    uint32_t indices[GR_HULL_CORNERS];
    out->corner_count = out->triangle_count = 0;
    for (const face *f = b->faces; f < b->faces + FACES; f++) {
        for (int i = 0; f->is_used && i < 3; i++) {
            uint32_t corner = 0;
            while (corner < out->corner_count && indices[corner] != f->corners[i])
                corner++;
            out->corner_count += corner == out->corner_count;
            indices[corner] = f->corners[i];
            out->corners[corner] = points[f->corners[i]];
            out->triangles[out->triangle_count][i] = (uint8_t)corner;
        }
        out->triangle_count += f->is_used;
    }
    return out->corner_count;
}

static bool build(builder *b, const goral_hull_desc *desc, gr_wrapping *out, goral_error *error) {
    goral_aabb box = goral_aabb_from_points(desc->points, desc->point_count);
    goral_vec3 sides = v_sub(box.max, box.min);
    double cell = GR_MAX(GR_MAX(sides.x, sides.y), GR_MAX(sides.z, GR_SMALLEST_FORM)) / GRID;
    for (uint32_t i = 0; i < b->count; i++)
        for (int k = 0; k < 3; k++)
            b->points[i].at[k] =
                (int32_t)(((double)v_part(desc->points[i], k) - v_part(box.min, k)) / cell + 0.5);
    double thickness = lay_tetrahedron(b);
    if (thickness < 2 * NEGLIGIBLE || thickness * cell < GR_SMALLEST_FORM / 2)
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "the points lie in one plane, so their hull is flat; a box or a mesh may "
                       "serve");
    uint32_t most = desc->most_corners ? (uint32_t)desc->most_corners : GR_HULL_CORNERS;
    for (int round = 0; collect(b, desc->points, out) < most && round < FACES; round++) {
        uint32_t apex = reassign(b);
        if (b->points[apex].height < NEGLIGIBLE)
            break;
        add_corner(b, apex);
    }
    return true;
}

bool gr_wrap(const goral_hull_desc *desc, gr_wrapping *wrapping, goral_error *error) {
    size_t size = sizeof(builder) + (size_t)desc->point_count * sizeof(point);
    builder *b = gr_allocate(&desc->allocator, size);
    if (!b)
        return gr_out_of_memory(error);
    b->points = (point *)(b + 1);
    b->count = (uint32_t)desc->point_count;
    bool is_built = build(b, desc, wrapping, error);
    gr_free(&desc->allocator, b, size);
    return is_built;
}
