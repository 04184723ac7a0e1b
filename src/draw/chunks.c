// A counting sort of triangles into a grid across their geometry's two longest sides.
#include "draw/chunks.h"

enum {
    CHUNK_TRIANGLES = 512,
    LEAST_SIDE = 4,
    MOST_SIDE = 32
};

static uint32_t side_for(const goral_geometry *geometry) {
    const goral_geometry_desc *desc = &geometry->desc;
    uint32_t side = (uint32_t)sqrtf((float)desc->index_count / (3 * CHUNK_TRIANGLES));
    bool is_fit =
        desc->topology == GORAL_TOPOLOGY_TRIANGLES && !desc->influences && !desc->morph_count;
    return is_fit && side >= LEAST_SIDE ? GR_MIN(side, (uint32_t)MOST_SIDE) : 0;
}

uint32_t gr_chunk_count(const goral_geometry *geometry) {
    return side_for(geometry) * side_for(geometry);
}

static uint32_t place_in(float offset, float length, uint32_t side) {
    float place = offset / length * (float)side;
    return place > 0 ? (uint32_t)GR_MIN(place, (float)(side - 1)) : 0;
}

static uint32_t cell_of(const goral_geometry *geometry, const uint32_t *triangle, uint32_t side) {
    goral_vec3 size = goral_vec3_sub(geometry->box.max, geometry->box.min);
    goral_vec3 at = goral_vec3_sub(geometry->desc.positions[*triangle], geometry->box.min);
    uint32_t x = place_in(at.x, size.x, side), y = place_in(at.y, size.y, side);
    uint32_t z = place_in(at.z, size.z, side);
    return size.y <= GR_MIN(size.x, size.z) ? z * side + x : y * side + (size.z <= size.x ? x : z);
}

void gr_chunks_fill(const goral_geometry *geometry, gr_chunk *chunks, uint32_t *indices) {
    const goral_geometry_desc *desc = &geometry->desc;
    uint32_t side = side_for(geometry);
    for (uint32_t i = 0; i < side * side; i++)
        chunks[i] = (gr_chunk){.box = goral_aabb_from_points(NULL, 0)};
    for (int32_t i = 0; i < desc->index_count; i += 3)
        chunks[cell_of(geometry, desc->indices + i, side)].count += 3;
    for (uint32_t i = 0, first = 0; i < side * side; i++) {
        chunks[i].first = first;
        first += chunks[i].count;
        chunks[i].count = 0;
    }
    for (int32_t i = 0; i < desc->index_count; i += 3) {
        gr_chunk *chunk = &chunks[cell_of(geometry, desc->indices + i, side)];
        for (int32_t corner = i; corner < i + 3; corner++) {
            goral_vec3 point = desc->positions[desc->indices[corner]];
            chunk->box = goral_aabb_union(chunk->box, (goral_aabb){point, point});
            indices[chunk->first + chunk->count++] = desc->indices[corner];
        }
    }
}
