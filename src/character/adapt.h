// Choosing how the clips of one model are to play on another.
#ifndef GR_CHARACTER_ADAPT_H
#define GR_CHARACTER_ADAPT_H

#include <goral/character.h>

// With no humanoids, joints are paired by name.
typedef struct gr_adapter {
    const goral_skeleton *skeleton;
    goral_humanoid *from, *to;
} gr_adapter;

// For those clips of `from`. Both descriptors have a model. Close it whether or not it opened.
bool gr_adapter_open(gr_adapter *adapter, const goral_humanoid_desc *from,
                     const goral_humanoid_desc *to, const goral_named_clip *clips, int32_t count,
                     goral_error *error);
void gr_adapter_close(gr_adapter *adapter);

goral_clip *gr_adapter_apply(const gr_adapter *adapter, const goral_clip *clip, goral_error *error);

#endif
