// A probe's geometry. It is all in doubles, so that the floats of a scene lose nothing here.
#include "scene/pick/probe.h"

// ---- Its space

static gr_static_plane plane_through(const gr_static_plane *plane, const float *m) {
    const double *n = plane->normal;
    double sums[4];
    for (size_t i = 0; i < 4; i++)
        sums[i] = n[0] * m[4 * i] + n[1] * m[4 * i + 1] + n[2] * m[4 * i + 2];
    return (gr_static_plane){{sums[0], sums[1], sums[2]}, sums[3] + plane->offset};
}

gr_probe gr_probe_through(const gr_probe *probe, const goral_mat4 *matrix) {
    gr_probe local = *probe;
    local.x = plane_through(&probe->x, matrix->m);
    local.y = plane_through(&probe->y, matrix->m);
    local.z = plane_through(&probe->z, matrix->m);
    return local;
}

static gr_static_plane mix(const gr_static_plane *a, double of_a, const gr_static_plane *b,
                           double of_b) {
    gr_static_plane sum = {.offset = a->offset * of_a + b->offset * of_b};
    for (int i = 0; i < 3; i++)
        sum.normal[i] = a->normal[i] * of_a + b->normal[i] * of_b;
    return sum;
}

static const gr_static_plane one = {.offset = 1};

void gr_probe_slide(gr_probe *probe, double right, double up) {
    const gr_static_plane *w = probe->perspective ? &probe->z : &one;
    probe->x = mix(&probe->x, 1, w, right);
    probe->y = mix(&probe->y, 1, w, up);
}

int32_t gr_probe_planes(const gr_probe *probe, double reach, gr_static_plane planes[6]) {
    const gr_static_plane *w = probe->perspective ? &probe->z : &one;
    for (int i = 0; i < 2; i++) {
        planes[i] = mix(&probe->x, i ? 1 : -1, w, probe->half_width + reach);
        planes[2 + i] = mix(&probe->y, i ? 1 : -1, w, probe->half_height + reach);
    }
    planes[4] = mix(&probe->z, 1, &one, -probe->nearest);
    planes[5] = mix(&probe->z, -1, &one, probe->furthest);
    return isfinite(probe->furthest) ? 6 : 5;
}

int32_t gr_probe_float_planes(const gr_probe *probe, double reach, double spare,
                              goral_plane planes[6]) {
    gr_static_plane exact[6];
    int32_t count = gr_probe_planes(probe, reach, exact);
    for (int32_t i = 0; i < count; i++) {
        const double *n = exact[i].normal;
        double length = sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
        planes[i] =
            (goral_plane){{(float)(n[0] / length), (float)(n[1] / length), (float)(n[2] / length)},
                          (float)(-exact[i].offset / length - spare)};
    }
    return count;
}

static double dot(const double *a, const double *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

bool gr_probe_axis(const gr_probe *probe, gr_static_ray *ray) {
    const double flattest = 1e-6, slack = 1e-8;
    const gr_static_plane *rows[] = {&probe->x, &probe->y, &probe->z};
    double inverse[3][3]; // by column, times the determinant
    double volume = 1;
    for (int i = 0; i < 3; i++) {
        const double *a = rows[(i + 1) % 3]->normal, *b = rows[(i + 2) % 3]->normal;
        for (int k = 0; k < 3; k++)
            inverse[i][k] = a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3];
        volume *= dot(rows[i]->normal, rows[i]->normal);
    }
    double determinant = dot(probe->z.normal, inverse[2]);
    if (!(fabs(determinant) > flattest * sqrt(volume)))
        return false;
    *ray = (gr_static_ray){.start = probe->nearest};
    for (int k = 0; k < 3; k++) {
        ray->direction[k] = inverse[2][k] / determinant;
        for (int i = 0; i < 3; i++)
            ray->origin[k] -= rows[i]->offset * inverse[i][k] / determinant;
    }
    ray->reach = slack * sqrt(dot(ray->origin, ray->origin));
    return true;
}

// ---- Clipping, as Sutherland and Hodgman do

static gr_corner between(const gr_corner *a, const gr_corner *b, double share) {
    return (gr_corner){a->x + (b->x - a->x) * share, a->y + (b->y - a->y) * share,
                       a->z + (b->z - a->z) * share, a->u + (b->u - a->u) * share,
                       a->v + (b->v - a->v) * share};
}

// Keeps the part where x * corner.x + y * corner.y + z * corner.z + offset is zero or more.
static bool cut(gr_polygon *polygon, double x, double y, double z, double offset) {
    double values[GR_POLYGON_CORNERS];
    int inside = 0;
    for (int i = 0; i < polygon->count; i++) {
        const gr_corner *c = &polygon->corners[i];
        values[i] = x * c->x + y * c->y + z * c->z + offset;
        inside += values[i] >= 0;
    }
    if (!inside || inside == polygon->count)
        return inside;
    const gr_polygon whole = *polygon;
    polygon->count = 0;
    for (int i = 0; i < whole.count && polygon->count + 2 <= GR_POLYGON_CORNERS; i++) {
        int next = (i + 1) % whole.count;
        if (values[i] >= 0)
            polygon->corners[polygon->count++] = whole.corners[i];
        if ((values[i] >= 0) != (values[next] >= 0))
            polygon->corners[polygon->count++] = between(&whole.corners[i], &whole.corners[next],
                                                         values[i] / (values[i] - values[next]));
    }
    return true;
}

// With a reach, its corners are rounded by twelve more sides.
bool gr_probe_clip(const gr_probe *probe, double reach, gr_polygon *polygon) {
    static const double ways[][2] = {
        {1, 0}, {0.92387953, 0.38268343}, {0.70710678, 0.70710678}, {0.38268343, 0.92387953}};
    for (size_t i = 0; i < (reach > 0 ? GR_COUNT_OF(ways) : 1); i++)
        for (int turn = 0; turn < 4; turn++) {
            double x = ways[i][turn & 1] * (turn == 1 || turn == 2 ? -1 : 1);
            double y = ways[i][!(turn & 1)] * (turn >= 2 ? -1 : 1);
            double room = fabs(x) * probe->half_width + fabs(y) * probe->half_height + reach;
            if (!cut(polygon, x, y, probe->perspective ? room : 0, probe->perspective ? 0 : room))
                return false;
        }
    return cut(polygon, 0, 0, 1, -probe->nearest) && cut(polygon, 0, 0, -1, probe->furthest);
}

// ---- What it meets

// Rounding may make this zero, but never gives it the wrong sign.
static double edge_area(const gr_corner *from, const gr_corner *to) {
    return from->x * to->y - from->y * to->x;
}

double gr_probe_winding(const gr_probe *probe, const gr_corner corners[3]) {
    double sum = 0;
    for (int i = 0; i < 3; i++)
        sum += gr_probe_w(probe, &corners[i]) *
               edge_area(&corners[(i + 1) % 3], &corners[(i + 2) % 3]);
    return sum;
}

// Where the middle of the probe meets the corners' plane.
static bool pierce(const gr_probe *probe, const gr_corner c[3], bool only_inside,
                   gr_polygon *polygon) {
    double a = edge_area(&c[1], &c[2]), b = edge_area(&c[2], &c[0]), d = edge_area(&c[0], &c[1]);
    if (only_inside && (a < 0 || b < 0 || d < 0) && (a > 0 || b > 0 || d > 0))
        return false;
    double s = b / (a + b + d), t = d / (a + b + d);
    polygon->count = 1;
    polygon->corners[0] = (gr_corner){0, 0, c[0].z + s * (c[1].z - c[0].z) + t * (c[2].z - c[0].z),
                                      c[0].u + s * (c[1].u - c[0].u) + t * (c[2].u - c[0].u),
                                      c[0].v + s * (c[1].v - c[0].v) + t * (c[2].v - c[0].v)};
    double z = polygon->corners[0].z;
    return isfinite(z) && z >= probe->nearest && z <= probe->furthest;
}

bool gr_probe_triangle(const gr_probe *probe, const gr_corner corners[3], gr_polygon *polygon) {
    if (!gr_probe_is_area(probe))
        return pierce(probe, corners, true, polygon);
    for (polygon->count = 0; polygon->count < 3; polygon->count++)
        polygon->corners[polygon->count] = corners[polygon->count];
    return gr_probe_clip(probe, 0, polygon);
}

bool gr_probe_segment(const gr_probe *probe, gr_corner from, gr_corner to, double half_width,
                      gr_corner *found) {
    gr_polygon polygon;
    polygon.count = 2;
    polygon.corners[0] = from;
    polygon.corners[1] = to;
    if (!(gr_probe_is_area(probe) ? gr_probe_clip(probe, half_width + probe->tolerance, &polygon)
                                  : cut(&polygon, 0, 0, 1, -probe->nearest)))
        return false;
    *found = gr_polygon_nearest(&polygon);
    if (gr_probe_is_area(probe))
        return true;

    // Cutting has left each end once or twice. One that is seen end on is hit at its nearer.
    from = to = *found;
    double longest = 0;
    for (const gr_corner *c = polygon.corners; c < polygon.corners + polygon.count; c++) {
        double length = fabs(c->x - from.x) + fabs(c->y - from.y) + fabs(c->z - from.z);
        to = length > longest ? *c : to;
        longest = GR_MAX(length, longest);
    }
    double w_from = gr_probe_w(probe, &from), w_to = gr_probe_w(probe, &to);
    double x = from.x / w_from, y = from.y / w_from;
    double dx = to.x / w_to - x, dy = to.y / w_to - y;
    double length = sqrt(dx * dx + dy * dy);
    double along = length > 0 ? -(x * dx + y * dy) / length : x;
    double across = length > 0 ? (x * dy - y * dx) / length : y;
    double share = length > 0 ? GR_MAX(GR_MIN(along / length, 1), 0) : 0;
    *found = between(&from, &to, share * w_from / (share * w_from + (1 - share) * w_to));
    along = fmax(fmax(-along, along - length) - half_width, 0);
    across = fmax(fabs(across) - half_width, 0);
    return found->z <= probe->furthest &&
           along * along + across * across <= probe->tolerance * probe->tolerance;
}

gr_corner gr_card_corner(const gr_probe *probe, const gr_card *card, double u, double v) {
    const double step[] = {u * card->across.x + v * card->down.x,
                           u * card->across.y + v * card->down.y,
                           u * card->across.z + v * card->down.z};
    gr_corner corner = gr_probe_corner(probe, card->origin, u, v);
    corner.x += dot(probe->x.normal, step);
    corner.y += dot(probe->y.normal, step);
    corner.z += dot(probe->z.normal, step);
    return corner;
}

bool gr_probe_card(const gr_probe *probe, const gr_card *card, double reach, gr_polygon *polygon) {
    const gr_corner corners[] = {gr_card_corner(probe, card, card->low.x, card->low.y),
                                 gr_card_corner(probe, card, card->high.x, card->low.y),
                                 gr_card_corner(probe, card, card->high.x, card->high.y),
                                 gr_card_corner(probe, card, card->low.x, card->high.y)};
    if (!gr_probe_is_area(probe) && reach == 0) {
        const gr_corner *at = polygon->corners;
        return pierce(probe, corners, false, polygon) && at->u >= card->low.x &&
               at->u < card->high.x && at->v >= card->low.y && at->v < card->high.y;
    }
    for (polygon->count = 0; polygon->count < 4; polygon->count++)
        polygon->corners[polygon->count] = corners[polygon->count];
    return fabs(gr_probe_winding(probe, corners)) > 0 && gr_probe_clip(probe, reach, polygon);
}

// ---- Polygons

gr_corner gr_polygon_nearest(const gr_polygon *polygon) {
    const gr_corner *nearest = polygon->corners;
    for (int i = 1; i < polygon->count; i++)
        nearest = polygon->corners[i].z < nearest->z ? &polygon->corners[i] : nearest;
    return *nearest;
}

void gr_polygon_bounds(const gr_polygon *polygon, double low[2], double high[2]) {
    low[0] = low[1] = INFINITY;
    high[0] = high[1] = -INFINITY;
    for (const gr_corner *c = polygon->corners; c < polygon->corners + polygon->count; c++) {
        low[0] = GR_MIN(c->u, low[0]);
        low[1] = GR_MIN(c->v, low[1]);
        high[0] = GR_MAX(c->u, high[0]);
        high[1] = GR_MAX(c->v, high[1]);
    }
}
