// Cuts a large geometry into chunks, so that a view or a shadow of one corner of a terrain does not
// pay for all of it.
#ifndef GR_DRAW_CHUNKS_H
#define GR_DRAW_CHUNKS_H

#include "mesh/geometry.h"

typedef struct gr_chunk {
    goral_aabb box;
    uint32_t first, count; // indices
} gr_chunk;

// Zero for a geometry that is too small to gain, or whose vertices may move.
uint32_t gr_chunk_count(const goral_geometry *geometry);

// Fills in that many chunks, and all the geometry's indices again in their order.
void gr_chunks_fill(const goral_geometry *geometry, gr_chunk *chunks, uint32_t *indices);

#endif
