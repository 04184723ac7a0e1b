// Which vertices a primitive joins, as a list of triangles, lines or points.
#ifndef GR_ASSETS_FORMATS_GLTF_TOPOLOGY_H
#define GR_ASSETS_FORMATS_GLTF_TOPOLOGY_H

#include "assets/formats/gltf/reader.h"

// Sets the topology and the indices, of which there may be none. They lie in `scratch`.
bool gr_gltf_read_topology(gr_gltf *g, const gr_json *primitive, int32_t vertex_count,
                           gr_arena *scratch, goral_geometry_desc *desc, uint32_t **indices);

#endif
