// One of Assimp's meshes as geometry.
#ifndef GR_CODECS_ASSIMP_VERTICES_H
#define GR_CODECS_ASSIMP_VERTICES_H

#include "codecs/assimp/import.h"

enum {
    GR_TOPOLOGY_COUNT = GORAL_TOPOLOGY_POINTS + 1
};

// By topology; null for one that it has no faces of. The import owns them.
typedef struct gr_geometries {
    const goral_geometry *of[GR_TOPOLOGY_COUNT];
} gr_geometries;

// `desc` has the skin, if any, and the number of the mesh's morphs, which hold differences.
bool gr_import_geometries(gr_import *import, gr_arena *scratch, const struct aiMesh *mesh,
                          goral_geometry_desc desc, gr_geometries *made);

#endif
