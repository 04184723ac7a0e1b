// How hulls, meshes and height fields are stored. The last two are *surfaces*.
#ifndef GR_PHYSICS_FORMS_SOLID_H
#define GR_PHYSICS_FORMS_SOLID_H

#include "base/arena.h"
#include "base/shared.h"
#include "physics/algebra.h"
#include "spatial/box_tree.h"
#include "spatial/static_tree.h"

#include <goral/physics.h>

enum {
    GR_HULL_CORNERS = 64,
    GR_SOLID_MOST_POINTS = 1 << 26,
};

typedef enum gr_solid_kind {
    GR_SOLID_HULL,
    GR_SOLID_MESH,
    GR_SOLID_HEIGHTS,
} gr_solid_kind;

// At a density of 1, and about the centre of mass.
typedef struct gr_bulk {
    float volume;
    gr_tensor inertia;
} gr_bulk;

typedef struct gr_hull_face {
    goral_plane plane;
    uint64_t touches;      // a bit for each corner that lies in it
    uint32_t first, count; // of its loop
} gr_hull_face;

struct goral_solid {
    gr_shared shared;
    gr_arena arena;
    gr_solid_kind kind;
    goral_vec3 center; // from which its points are measured
    float inner_radius, outer_radius;
    gr_bulk bulk;
    goral_vec3 *points; // of a hull or a mesh
    uint32_t point_count;

    gr_hull_face *faces;
    uint8_t *loops;
    uint32_t face_count;

    gr_static_tree tree; // over a mesh's triangles, or over squares of a height field's cells
    uint32_t (*triangles)[3];
    float *heights;
    uint32_t columns, rows;
    goral_vec2 corner, spacing; // of the samples
};

// Empty. Null if out of memory.
goral_solid *gr_solid_create(gr_solid_kind kind, const goral_allocator *allocator);

// Gives it, or else releases it and gives null.
goral_solid *gr_solid_finish(goral_solid *solid, bool is_whole);

bool gr_check_points(const char *name, const goral_vec3 *points, int32_t count, goral_error *error);

typedef void gr_triangle_visit(void *context, const goral_vec3 *corners);

// Each calls with the triangles whose boxes are met.
void gr_surface_overlap(const goral_solid *surface, goral_aabb box, gr_triangle_visit *visit,
                        void *context);
void gr_surface_sweep(const goral_solid *surface, const gr_sweep *sweep, gr_triangle_visit *visit,
                      void *context);

static inline goral_vec3 gr_triangle_normal(const goral_vec3 *corners) {
    return v_unit(v_cross(v_sub(corners[1], corners[0]), v_sub(corners[2], corners[0])));
}

static inline uint32_t gr_furthest_index(const goral_vec3 *points, uint32_t count, goral_vec3 way) {
    uint32_t best = 0;
    float most = 0;
    for (uint32_t i = 1; i < count; i++) {
        float reach = v_dot(v_sub(points[i], points[0]), way);
        best = reach > most ? i : best;
        most = reach > most ? reach : most;
    }
    return best;
}

static inline goral_vec3 gr_furthest(const goral_vec3 *points, uint32_t count, goral_vec3 way) {
    return points[gr_furthest_index(points, count, way)];
}

#endif
