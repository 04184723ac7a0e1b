// Gathers a clip's channels, each sampled at a list of times.
#ifndef GR_CODECS_ASSIMP_CHANNELS_H
#define GR_CODECS_ASSIMP_CHANNELS_H

#include "codecs/assimp/import.h"

// Set `import`. One serves all the clips of a file. Calls that fail set the import's error.
typedef struct gr_channels {
    gr_import *import;
    double start;           // of the clip, in the file's seconds
    GR_ARRAY(double) times; // for the next channel, likewise
    GR_ARRAY(goral_channel) made;
    size_t key_count; // in the whole file
} gr_channels;

void gr_channels_free(gr_channels *c);

bool gr_channels_have_room(const gr_channels *c, double keys); // for so many more
bool gr_channels_add_time(gr_channels *c, double seconds);
void gr_channels_sort_times(gr_channels *c); // and drops repeats

// These take a value at each time, of which there is at least one.
typedef goral_transform gr_transform_at(const void *context, double seconds);
bool gr_channels_add_node(gr_channels *c, int32_t node, gr_transform_at *sample,
                          const void *context);
bool gr_channels_add(gr_channels *c, goral_channel channel, size_t floats_a_value);

// Hands over those made since the last call.
bool gr_channels_finish(gr_channels *c, goral_clip_desc *clip);

#endif
