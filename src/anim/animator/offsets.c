// Finds the velocities of the differences between poses, and keeps those that are not zero.
#include "anim/animator/offsets.h"

#include <string.h>

typedef float numbers[GR_OFFSET_FLOATS];

static void fetch(const goral_pose *pose, const gr_offset *place, numbers out) {
    if (place->path == GORAL_CHANNEL_WEIGHTS) {
        size_t count = (size_t)pose->skeleton->weight_count - place->first;
        memset(out, 0, sizeof(numbers));
        memcpy(out, pose->weights + place->first, GR_MIN(count * sizeof(float), sizeof(numbers)));
        return;
    }
    const gr_pose_block *block = &pose->blocks[place->first];
    memcpy(out,
           place->path == GORAL_CHANNEL_ROTATION ? block->rotation
           : place->path == GORAL_CHANNEL_SCALE  ? block->scale
                                                 : block->position,
           sizeof(numbers));
}

// Past a half turn the shorter way round changes sides. This goes back to the side of `near`.
static void keep_side(numbers turns, const numbers near) {
    for (int lane = 0; lane < GR_POSE_LANES; lane++) {
        float dot = 0, square = 0;
        for (int at = lane; at < GR_OFFSET_FLOATS; at += GR_POSE_LANES) {
            dot += turns[at] * near[at];
            square += turns[at] * turns[at];
        }
        for (int at = lane; dot < -0.5f && at < GR_OFFSET_FLOATS; at += GR_POSE_LANES)
            turns[at] /= -square;
    }
}

// The slope at the first of three values. A stepped key or a loop's seam between two of them is no
// velocity at all, and would fling the joint, so where the two gaps disagree the calmer is
// believed.
static float slope(float a, float b, float c) {
    float first = b - a, second = c - b, curved = 1.5f * first - 0.5f * second;
    float calmer = fabsf(first) < fabsf(second) ? first : second;
    return fabsf(curved) <= 2 * fabsf(calmer) ? curved : calmer;
}

static bool is_masked(const gr_differences *differences, const gr_offset *place) {
    if (!differences->mask || place->path == GORAL_CHANNEL_WEIGHTS)
        return false;
    for (uint32_t lane = 0; lane < GR_POSE_LANES; lane++)
        if (differences->mask->weights[place->first * GR_POSE_LANES + lane] > 0)
            return false;
    return true;
}

// Fills in an offset that knows its place, if `wanted`. False if it would be all zero.
static bool measure(const gr_differences *differences, gr_offset *offset, bool wanted) {
    if (is_masked(differences, offset))
        return false;
    numbers probes[GR_PROBE_COUNT];
    fetch(differences->now, offset, offset->position);
    for (int i = 0; i < GR_PROBE_COUNT; i++)
        fetch(&differences->probes[i], offset, probes[i]);
    int differs = 0;
    for (int at = 0; at < GR_OFFSET_FLOATS; at++)
        differs |= (offset->position[at] != 0) | (probes[1][at] != 0);
    if (!differs || !wanted)
        return differs;
    for (int i = 0; offset->path == GORAL_CHANNEL_ROTATION && i < GR_PROBE_COUNT; i++)
        keep_side(probes[i], offset->position);
    for (int at = 0; at < GR_OFFSET_FLOATS; at++)
        offset->velocity[at] =
            slope(probes[0][at], probes[1][at], probes[2][at]) / differences->gap;
    return true;
}

// With null it only counts them.
static uint32_t gather(const gr_differences *differences, gr_offset *offsets) {
    const goral_skeleton *skeleton = differences->now->skeleton;
    uint32_t count = 0;
    for (uint32_t path = 0; path <= GORAL_CHANNEL_WEIGHTS; path++) {
        bool weights = path == GORAL_CHANNEL_WEIGHTS;
        uint32_t end = (uint32_t)(weights ? skeleton->weight_count : skeleton->block_count);
        gr_offset offset = {.path = (uint16_t)path};
        for (; offset.first < end; offset.first += weights ? GR_OFFSET_FLOATS : 1) {
            if (!measure(differences, &offset, offsets))
                continue;
            if (offsets)
                offsets[count] = offset;
            count++;
        }
    }
    return count;
}

bool gr_offsets_reserve(gr_offsets *offsets, uint32_t count, const goral_allocator *allocator) {
    if (count <= offsets->capacity)
        return true;
    gr_offset *items = gr_resize(allocator, offsets->items, offsets->capacity * sizeof *items,
                                 count * sizeof *items);
    if (items)
        *offsets = (gr_offsets){items, offsets->count, count};
    return items;
}

bool gr_offsets_take(gr_offsets *offsets, const gr_differences *differences,
                     const goral_allocator *allocator) {
    if (!gr_offsets_reserve(offsets, gather(differences, NULL), allocator))
        return false;
    offsets->count = gather(differences, offsets->items);
    return true;
}
