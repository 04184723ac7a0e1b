// A geometry's insides.
#ifndef GR_MESH_GEOMETRY_H
#define GR_MESH_GEOMETRY_H

#include "base/arena.h"
#include "base/shared.h"

#include <goral/mesh.h>

enum {
    GR_GEOMETRY_MOST_VERTICES = 1 << 25,
    GR_GEOMETRY_MOST_INDICES = 1 << 28,
    GR_GEOMETRY_MOST_INFLUENCES = 8,
    GR_GEOMETRY_MOST_MORPHS = 4096,
};

// Things that are worked out from a geometry when first needed, by whichever thread needs them.
typedef enum gr_derived {
    GR_DERIVED_EDGES, // a geometry of lines
    GR_DERIVED_TREE,  // over its triangles, lines or points, for picking
    GR_DERIVED_COUNT,
} gr_derived;

// A morph changes no vertex but `count` from `first` on.
typedef struct gr_morph_reach {
    int32_t first, count;
    int32_t start;  // the sum of the earlier morphs' counts
    goral_aabb box; // round its changes of position, and zero
} gr_morph_reach;

struct goral_geometry {
    gr_shared shared;
    gr_arena arena;
    goral_geometry_desc desc;
    goral_aabb box;
    goral_sphere sphere;
    int32_t joints_needed; // one more than the highest joint that has any weight
    int32_t chief_joint;   // the one with the most weight in all
    // For each joint, round the vertices that it has a share in. With none, the radius is negative.
    const goral_sphere *joint_spheres;
    const gr_morph_reach *morph_reaches;
    int32_t morphed_count; // the sum of their counts
    int32_t morph_width; // they change no more than the first so many of position, normal, tangent
    // This many pairs of triangles come first, and meet from each one's last corner to its first.
    int32_t quad_count;
    _Atomic(void *) derived[GR_DERIVED_COUNT]; // shared blocks, which it owns
};

// Gives the geometry a block, unless another thread has done so. Returns the one that it keeps.
const void *gr_geometry_keep(const goral_geometry *geometry, gr_derived kind, void *block);

// What a wireframe draws and a pick finds of it: each edge of its triangles once, but for those
// across the quadrilaterals of ready-made geometry. A geometry of lines or points gives itself.
// Null if out of memory.
const goral_geometry *gr_geometry_edges(const goral_geometry *geometry);

// Those that tell one goral_primitive_desc from another. They have no padding.
#define GR_PRIMITIVE_BYTES (offsetof(goral_primitive_desc, segments) + sizeof(int32_t))

#endif
