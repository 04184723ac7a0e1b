// The point of a simplex that is nearest to the origin, by the signs of its barycentric weights.
#include "physics/collide/simplex.h"

#define FLAT 1e-20 // a squared sine, below which a triangle or a tetrahedron has no inside

// Weights are by the simplex's own vertices.
typedef struct nearest {
    gr_fine point;
    double square;
    double weights[4];
} nearest;

static nearest on_edge(const gr_vertex *v, int a, int b) {
    gr_fine edge = d_sub(v[b].at, v[a].at);
    double along = -d_dot(v[a].at, edge), length = d_dot(edge, edge);
    double share = along <= 0 ? 0 : along >= length ? 1 : along / length;
    nearest n = {.point = share == 1 ? v[b].at : d_step(v[a].at, edge, share)};
    n.square = d_dot(n.point, n.point);
    n.weights[a] = 1 - share;
    n.weights[b] = share;
    return n;
}

static nearest on_triangle(const gr_vertex *v, int a, int b, int c) {
    const int corners[] = {a, b, c, a, b};
    gr_fine first = d_sub(v[b].at, v[a].at), second = d_sub(v[c].at, v[a].at);
    gr_fine normal = d_cross(first, second);
    double square = d_dot(normal, normal);
    bool is_flat = square <= FLAT * d_dot(first, first) * d_dot(second, second);
    nearest best = {.square = INFINITY}, inside = {0};
    for (int i = 0; i < 3; i++) {
        gr_fine from = v[corners[i + 1]].at;
        double area = d_dot(d_cross(from, d_sub(v[corners[i + 2]].at, from)), normal);
        if (area > 0 && !is_flat) {
            inside.weights[corners[i]] = area / square;
            continue;
        }
        nearest edge = on_edge(v, corners[i + 1], corners[i + 2]);
        best = edge.square < best.square ? edge : best;
    }
    if (best.square < INFINITY)
        return best;
    inside.point = d_scale(normal, d_dot(v[a].at, normal) / square);
    inside.square = d_dot(inside.point, inside.point);
    return inside;
}

static nearest on_tetrahedron(const gr_vertex *v) {
    nearest best = {.square = INFINITY};
    for (int i = 0; i < 4; i++) {
        int a = (i + 1) % 4, b = (i + 2) % 4, c = (i + 3) % 4;
        gr_fine normal = d_cross(d_sub(v[b].at, v[a].at), d_sub(v[c].at, v[a].at));
        gr_fine rise = d_sub(v[i].at, v[a].at);
        double height = d_dot(rise, normal);
        if (height * height > FLAT * d_dot(rise, rise) * d_dot(normal, normal) &&
            height * d_dot(v[a].at, normal) < 0)
            continue;
        nearest face = on_triangle(v, a, b, c);
        best = face.square < best.square ? face : best;
    }
    return best.square < INFINITY ? best : (nearest){.weights = {0.25, 0.25, 0.25, 0.25}};
}

gr_fine gr_simplex_reduce(gr_simplex *simplex) {
    gr_vertex *v = simplex->vertices;
    nearest n = simplex->count == 1   ? (nearest){v->at, .weights = {1}}
                : simplex->count == 2 ? on_edge(v, 0, 1)
                : simplex->count == 3 ? on_triangle(v, 0, 1, 2)
                                      : on_tetrahedron(v);
    int kept = 0;
    for (int i = 0; i < simplex->count; i++)
        if (n.weights[i] > 0) {
            simplex->weights[kept] = n.weights[i];
            v[kept++] = v[i];
        }
    simplex->count = kept;
    return n.point;
}

goral_vec3 gr_simplex_witness(const gr_simplex *simplex) {
    gr_fine sum = {0};
    for (int i = 0; i < simplex->count; i++)
        sum = d_step(sum, d_of(simplex->vertices[i].on_a), simplex->weights[i]);
    return d_round(sum);
}
