// Turns samples into channels.
#include "codecs/assimp/channels.h"

#include <stdlib.h>

#define LATEST_SECONDS 1e9

enum {
    MOST_KEYS = 1 << 24
};

void gr_channels_free(gr_channels *c) {
    gr_array_free(c->import->allocator, &c->times);
    gr_array_free(c->import->allocator, &c->made);
}

bool gr_channels_have_room(const gr_channels *c, double keys) {
    return (double)(c->key_count + c->times.count) + keys <= MOST_KEYS ||
           gr_fail(c->import->error, GORAL_ERROR_LIMIT, "its clips are past the limit of %d keys",
                   MOST_KEYS);
}

bool gr_channels_add_time(gr_channels *c, double seconds) {
    goral_error *error = c->import->error;
    if (!(fabs(seconds) < LATEST_SECONDS))
        return gr_fail(error, GORAL_ERROR_FORMAT, "a key's time is %g", seconds);
    return gr_channels_have_room(c, 1) &&
           (gr_array_push(c->import->allocator, &c->times, seconds) || gr_out_of_memory(error));
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void gr_channels_sort_times(gr_channels *c) {
    uint32_t kept = 0;
    if (c->times.count)
        qsort(c->times.items, c->times.count, sizeof(double), compare_times);
    for (uint32_t i = 0; i < c->times.count; i++)
        if (!kept || c->times.items[i] > c->times.items[kept - 1])
            c->times.items[kept++] = c->times.items[i];
    c->times.count = kept;
}

// It has only one key if all its values are the same.
bool gr_channels_add(gr_channels *c, goral_channel channel, size_t floats_a_value) {
    size_t count = c->times.count;
    if (memcmp(channel.values, channel.values + floats_a_value,
               (count - 1) * floats_a_value * sizeof(float)) == 0)
        count = 1;
    float *times = gr_import_new(c->import, float, count);
    if (!times)
        return false;
    for (size_t i = 0; i < count; i++)
        times[i] = (float)(c->times.items[i] - c->start);
    channel.times = times;
    channel.key_count = (int32_t)count;
    return gr_array_push(c->import->allocator, &c->made, channel) ||
           gr_out_of_memory(c->import->error);
}

bool gr_channels_add_node(gr_channels *c, int32_t node, gr_transform_at *sample,
                          const void *context) {
    goral_vec3 *positions = gr_import_new(c->import, goral_vec3, c->times.count);
    goral_quat *rotations = gr_import_new(c->import, goral_quat, c->times.count);
    goral_vec3 *scales = gr_import_new(c->import, goral_vec3, c->times.count);
    if (!positions || !rotations || !scales)
        return false;
    for (uint32_t i = 0; i < c->times.count; i++) {
        goral_transform t = sample(context, c->times.items[i]);
        positions[i] = t.position;
        rotations[i] = t.rotation;
        scales[i] = t.scale;
    }
    c->key_count += c->times.count;
    goral_channel moves = {node, GORAL_CHANNEL_POSITION, .values = (float *)positions};
    goral_channel turns = {node, GORAL_CHANNEL_ROTATION, .values = (float *)rotations};
    goral_channel grows = {node, GORAL_CHANNEL_SCALE, .values = (float *)scales};
    return gr_channels_add(c, moves, 3) && gr_channels_add(c, turns, 4) &&
           gr_channels_add(c, grows, 3);
}

bool gr_channels_finish(gr_channels *c, goral_clip_desc *clip) {
    goral_channel *channels = gr_import_new(c->import, goral_channel, c->made.count);
    for (uint32_t i = 0; channels && i < c->made.count; i++)
        channels[clip->channel_count++] = c->made.items[i];
    c->made.count = 0;
    return (clip->channels = channels) != NULL;
}
