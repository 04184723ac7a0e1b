// The box, sphere, capsule, cylinder and plane.
#include "mesh/copier.h"
#include "mesh/lattice.h"

enum {
    MOST_SEGMENTS = 256,
    USUAL_SEGMENTS = 32
};

// A flat face of `cuts` by `cuts` squares. `middle`, `right` and `down` are in shares of `size`.
static void add_face(gr_lattice *lattice, goral_vec3 size, goral_vec3 middle, goral_vec3 right,
                     goral_vec3 down, int32_t cuts) {
    int32_t first = lattice->vertex_count;
    for (int32_t row = 0; row <= cuts; row++)
        for (int32_t column = 0; column <= cuts; column++) {
            goral_vec2 uv = {(float)column / (float)cuts, (float)row / (float)cuts};
            goral_vec3 across = goral_vec3_add(goral_vec3_scale(right, uv.x - 0.5f),
                                               goral_vec3_scale(down, uv.y - 0.5f));
            gr_lattice_vertex(lattice, goral_vec3_mul(goral_vec3_add(middle, across), size),
                              goral_vec3_cross(down, right), uv);
        }
    gr_lattice_join(lattice, first, cuts + 1, cuts + 1);
}

static void add_box(gr_lattice *lattice, goral_vec3 size) {
    static const struct {
        goral_vec3 right, down;
    } faces[] = {
        {{1, 0, 0}, {0, -1, 0}}, {{0, 0, -1}, {0, -1, 0}}, {{-1, 0, 0}, {0, -1, 0}},
        {{0, 0, 1}, {0, -1, 0}}, {{1, 0, 0}, {0, 0, 1}},   {{1, 0, 0}, {0, 0, -1}},
    };
    for (size_t i = 0; i < GR_COUNT_OF(faces); i++) {
        goral_vec3 out = goral_vec3_cross(faces[i].down, faces[i].right);
        add_face(lattice, size, goral_vec3_scale(out, 0.5f), faces[i].right, faces[i].down, 1);
    }
}

// The cosine and sine of `step` in `steps` of a turn, exact at each quarter.
static goral_vec2 on_circle(int32_t step, int32_t steps) {
    float angle = GORAL_PI / 2 * (float)(4 * step % steps) / (float)steps;
    goral_vec2 point = {goral_cos(angle), goral_sin(angle)};
    for (int32_t quarters = 4 * step / steps; quarters > 0; quarters--)
        point = (goral_vec2){-point.y, point.x};
    return point;
}

// A point of the outline that is turned about Y. In both vectors, x is outwards and y is up.
typedef struct ring {
    goral_vec2 place, normal;
    float v;
} ring;

// The seam is at the back, so the middle of an image faces +Z.
static void add_ring(gr_lattice *lattice, ring r, int32_t segments) {
    for (int32_t i = 0; i <= segments; i++) {
        goral_vec2 turn = on_circle(i, segments);
        goral_vec3 position = {-turn.y * r.place.x, r.place.y, -turn.x * r.place.x};
        goral_vec3 normal = {-turn.y * r.normal.x, r.normal.y, -turn.x * r.normal.x};
        // A pole has a vertex for each triangle, which lies midway between that one's others.
        float u = ((float)i + (r.place.x == 0 && i < segments ? 0.5f : 0)) / (float)segments;
        gr_lattice_vertex(lattice, position, normal, (goral_vec2){u, r.v});
    }
}

// Joins the rows from `first` on, of which the first and last are single points.
static void close_ends(gr_lattice *lattice, int32_t first, int32_t segments) {
    int32_t columns = segments + 1, last = lattice->vertex_count - columns;
    for (int32_t i = 0; i < segments; i++) {
        gr_lattice_triangle(lattice, first + i, first + columns + i, first + columns + i + 1);
        gr_lattice_triangle(lattice, last + i, last - columns + i + 1, last - columns + i);
    }
}

static int32_t rings_to_equator(int32_t segments) {
    return (segments + 3) / 4;
}

// A sphere is one with no middle. An image is spread evenly along the outline.
static void add_capsule(gr_lattice *lattice, float radius, float middle, int32_t segments) {
    int32_t half = rings_to_equator(segments), columns = segments + 1;
    float length = GORAL_PI * radius + middle;
    for (int32_t lower = 0; lower < 2; lower++)
        for (int32_t i = lower && middle == 0; i <= half; i++) {
            int32_t step = lower * half + i;
            goral_vec2 turn = on_circle(step, 4 * half), normal = {turn.y, turn.x};
            goral_vec2 place = goral_vec2_scale(normal, radius);
            place.y += lower ? -middle / 2 : middle / 2;
            float along = GORAL_PI * radius * ((float)step / (float)(2 * half));
            add_ring(lattice, (ring){place, normal, (along + (lower ? middle : 0)) / length},
                     segments);
        }
    gr_lattice_join(lattice, columns, columns, lattice->vertex_count / columns - 2);
    close_ends(lattice, 0, segments);
}

// The side shows the whole image, and each end the circle within it, as a box's would.
static void add_cylinder(gr_lattice *lattice, float radius, float height, int32_t segments) {
    float top = height / 2;
    const ring rings[] = {
        {{0, top}, {0, 1}, 0},       {{radius, top}, {0, 1}, 0},   {{radius, top}, {1, 0}, 0},
        {{radius, -top}, {1, 0}, 1}, {{radius, -top}, {0, -1}, 1}, {{0, -top}, {0, -1}, 1},
    };
    for (size_t i = 0; i < GR_COUNT_OF(rings); i++)
        add_ring(lattice, rings[i], segments);
    for (int32_t i = 0; i < lattice->vertex_count; i++) {
        goral_vec3 p = lattice->positions[i];
        float up = lattice->normals[i].y;
        if (up != 0)
            lattice->uvs[i] = (goral_vec2){0.5f + p.x / radius / 2, 0.5f + up * p.z / radius / 2};
    }
    gr_lattice_join(lattice, 2 * (segments + 1), segments + 1, 2);
    close_ends(lattice, 0, segments);
}

static bool settle_length(const char *name, float *length, float usual, goral_error *error) {
    if (*length == 0)
        *length = usual;
    return gr_check_between(name, *length, 0, GR_LARGEST_NUMBER, error);
}

// Fills in the defaults.
static bool settle(goral_primitive_desc *p, goral_error *error) {
    if ((unsigned)p->shape > GORAL_PRIMITIVE_PLANE)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "shape is not a goral_primitive_shape");
    bool is_capsule = p->shape == GORAL_PRIMITIVE_CAPSULE,
         is_flat = p->shape == GORAL_PRIMITIVE_PLANE || !p->shape;
    if (!settle_length("size.x", &p->size.x, 1, error) ||
        !settle_length("size.y", &p->size.y, 1, error) ||
        !settle_length("size.z", &p->size.z, 1, error) ||
        !settle_length("radius", &p->radius, 0.5f, error) ||
        !settle_length("height", &p->height, is_capsule ? 4 * p->radius : 1, error))
        return false;
    if (is_capsule && p->height < 2 * p->radius)
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "height is %g, but a capsule of radius %g is at least %g from end to end",
                       p->height, p->radius, 2 * p->radius);
    if (!p->segments)
        p->segments = is_flat ? 1 : USUAL_SEGMENTS;
    int32_t fewest = is_flat ? 1 : 3;
    if (p->segments < fewest || p->segments > MOST_SEGMENTS)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "segments is %d; it must be %d to %d",
                       p->segments, fewest, MOST_SEGMENTS);
    return true;
}

static int32_t most_vertices(const goral_primitive_desc *p) {
    int32_t columns = p->segments + 1;
    switch (p->shape) {
    case GORAL_PRIMITIVE_BOX:
        return 6 * 4;
    case GORAL_PRIMITIVE_PLANE:
        return columns * columns;
    case GORAL_PRIMITIVE_CYLINDER:
        return columns * 6;
    default:
        return columns * 2 * (rings_to_equator(p->segments) + 1);
    }
}

goral_geometry *goral_geometry_create_primitive(const goral_primitive_desc *desc,
                                                goral_error *error) {
    goral_primitive_desc p = desc ? *desc : (goral_primitive_desc){0};
    goral_allocator allocator = p.allocator;
    gr_lattice lattice;
    if (!settle(&p, error) || !gr_lattice_begin(&lattice, allocator, most_vertices(&p), error))
        return NULL;
    switch (p.shape) {
    case GORAL_PRIMITIVE_BOX:
        add_box(&lattice, p.size);
        break;
    case GORAL_PRIMITIVE_SPHERE:
        add_capsule(&lattice, p.radius, 0, p.segments);
        break;
    case GORAL_PRIMITIVE_CAPSULE:
        add_capsule(&lattice, p.radius, p.height - 2 * p.radius, p.segments);
        break;
    case GORAL_PRIMITIVE_CYLINDER:
        add_cylinder(&lattice, p.radius, p.height, p.segments);
        break;
    case GORAL_PRIMITIVE_PLANE:
        add_face(&lattice, p.size, (goral_vec3){0}, (goral_vec3){1, 0, 0}, (goral_vec3){0, 0, 1},
                 p.segments);
        break;
    }
    return gr_lattice_end(&lattice, error);
}
