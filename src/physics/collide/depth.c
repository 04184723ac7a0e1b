// The expanding polytope algorithm (van den Bergen, 2001). Its faces' distances are signed, so the
// first tetrahedron need not hold the origin.
#include "physics/collide/simplex.h"

enum {
    MOST_VERTICES = 64,
    MOST_FACES = 2 * MOST_VERTICES,
};

#define NEAR_ENOUGH 2e-6 // metres
#define NO_THICKNESS 1e-7
#define IN_PLANE 1e-10

typedef struct face {
    gr_fine normal;
    double distance;
    uint8_t corners[3];
} face;

typedef struct edge_ends {
    uint8_t from, to;
} edge_ends;

typedef struct polytope {
    gr_vertex vertices[MOST_VERTICES];
    face faces[MOST_FACES];
    int vertex_count, face_count;
} polytope;

static gr_fine unit_of(gr_fine v) {
    double length = sqrt(d_dot(v, v));
    return length > 0 ? d_scale(v, 1 / length) : v;
}

static face face_of(const polytope *p, uint8_t a, uint8_t b, uint8_t c) {
    gr_fine at = p->vertices[a].at;
    gr_fine normal = unit_of(d_cross(d_sub(p->vertices[b].at, at), d_sub(p->vertices[c].at, at)));
    return (face){normal, d_dot(normal, normal) > 0 ? d_dot(normal, at) : INFINITY, {a, b, c}};
}

// Adds the vertex that is furthest along a line either way, unless the difference has no extent
// there.
static bool spread(polytope *p, const gr_duo *duo, gr_fine line) {
    gr_vertex ends[] = {gr_duo_support(duo, line), gr_duo_support(duo, d_scale(line, -1))};
    double ahead = d_dot(d_sub(ends[0].at, p->vertices->at), line);
    double behind = d_dot(d_sub(p->vertices->at, ends[1].at), line);
    if (GR_MAX(ahead, behind) <= NO_THICKNESS)
        return false;
    p->vertices[p->vertex_count++] = ends[behind > ahead];
    return true;
}

// False, with a direction in which it is flat, if the difference has no volume.
static bool make_tetrahedron(polytope *p, const gr_duo *duo, gr_fine *flat) {
    const gr_vertex *v = p->vertices;
    *flat = (gr_fine){0, 1, 0};
    if (p->vertex_count == 1 && !spread(p, duo, (gr_fine){1, 0, 0}) &&
        !spread(p, duo, (gr_fine){0, 0, 1}) && !spread(p, duo, *flat))
        return false;
    if (p->vertex_count == 2) {
        gr_fine edge = unit_of(d_sub(v[1].at, v[0].at));
        *flat = unit_of(d_cross(edge, d_of(v_perpendicular(d_round(edge)))));
        if (!spread(p, duo, *flat) && !spread(p, duo, d_cross(edge, *flat)))
            return false;
    }
    if (p->vertex_count == 3) {
        *flat = face_of(p, 0, 1, 2).normal;
        if (!spread(p, duo, *flat))
            return false;
    }
    for (uint8_t i = 0; i < 4; i++) {
        uint8_t a = i ^ 1, b = i ^ 2, c = i ^ 3;
        face made = face_of(p, a, b, c);
        p->faces[i] = d_dot(made.normal, v[i].at) > made.distance ? face_of(p, a, c, b) : made;
    }
    p->face_count = 4;
    return true;
}

// Replaces the faces that the newest vertex sees. False, with no change, if there is no room.
static bool expand(polytope *p) {
    uint8_t apex = (uint8_t)(p->vertex_count - 1);
    edge_ends rim[3 * MOST_FACES];
    bool is_seen[MOST_FACES];
    int rim_count = 0, kept = 0;
    for (int i = 0; i < p->face_count; i++) {
        const face *f = &p->faces[i];
        is_seen[i] = d_dot(f->normal, p->vertices[apex].at) - f->distance > IN_PLANE;
        kept += !is_seen[i];
        for (int k = 0; is_seen[i] && k < 3; k++) {
            edge_ends edge = {f->corners[k], f->corners[(k + 1) % 3]};
            int twin = 0;
            while (twin < rim_count && (rim[twin].from != edge.to || rim[twin].to != edge.from))
                twin++;
            if (twin < rim_count)
                rim[twin] = rim[--rim_count];
            else
                rim[rim_count++] = edge;
        }
    }
    if (kept + rim_count > MOST_FACES || !rim_count)
        return false;
    kept = 0;
    for (int i = 0; i < p->face_count; i++)
        if (!is_seen[i])
            p->faces[kept++] = p->faces[i];
    for (int i = 0; i < rim_count; i++)
        p->faces[kept++] = face_of(p, rim[i].from, rim[i].to, apex);
    p->face_count = kept;
    return true;
}

static face nearest_face(const polytope *p) {
    const face *best = p->faces;
    for (const face *f = p->faces + 1; f < p->faces + p->face_count; f++)
        best = f->distance < best->distance ? f : best;
    return *best;
}

// A flat side is several triangles, of which the one that holds the origin's foot is wanted.
static goral_vec3 witness_of(const polytope *p, const face *side) {
    goral_vec3 witness = p->vertices[side->corners[0]].on_a;
    double least = INFINITY;
    for (const face *f = p->faces; f < p->faces + p->face_count; f++) {
        if (f->distance > side->distance + NEAR_ENOUGH || d_dot(f->normal, side->normal) < 0.999)
            continue;
        gr_simplex triangle = {.count = 3};
        for (int i = 0; i < 3; i++)
            triangle.vertices[i] = p->vertices[f->corners[i]];
        gr_fine point = gr_simplex_reduce(&triangle);
        if (d_dot(point, point) < least) {
            least = d_dot(point, point);
            witness = gr_simplex_witness(&triangle);
        }
    }
    return witness;
}

gr_gap gr_find_depth(const gr_duo *duo, const gr_simplex *simplex) {
    polytope p;
    p.vertex_count = simplex->count;
    for (int i = 0; i < 4; i++)
        p.vertices[i] = simplex->vertices[i < simplex->count ? i : 0];
    gr_fine flat;
    if (!make_tetrahedron(&p, duo, &flat))
        return (gr_gap){d_round(flat), 0, gr_simplex_witness(simplex)};
    // On a round core it may run out of vertices, and then the best direction so far counts.
    face side = nearest_face(&p);
    gr_fine best = side.normal;
    double least = INFINITY;
    for (;;) {
        gr_vertex next = gr_duo_support(duo, side.normal);
        double depth = d_dot(next.at, side.normal);
        if (depth < least) {
            least = depth;
            best = side.normal;
        }
        if (least - side.distance <= NEAR_ENOUGH || p.vertex_count == MOST_VERTICES)
            break;
        p.vertices[p.vertex_count++] = next;
        if (!expand(&p))
            break;
        side = nearest_face(&p);
    }
    return (gr_gap){d_round(best), (float)-least, witness_of(&p, &side)};
}
