// From what the layers play to a pose.
#ifndef GR_ANIM_ANIMATOR_MIXING_H
#define GR_ANIM_ANIMATOR_MIXING_H

#include "anim/animator/instance.h"

enum {
    GR_MIX_SPARES = 3, // poses for these calls' own use
    GR_AS_IT_IS = -1,  // in place of a count of gaps
};

// The pose that a layer would give over `under`, had it every joint and all the weight. `layer`
// stands in for the animator's own of that index. It leaves the last of the spares alone.
void gr_mix_layer(const goral_animator *animator, int32_t index, const gr_layer *layer,
                  const goral_pose *under, goral_pose *pose, goral_pose *spares);

// The first `count` layers together, as they are or as gr_layer_probe has them.
void gr_mix_layers(const goral_animator *animator, int32_t count, int32_t gaps, goral_pose *pose,
                   goral_pose *spares);

#endif
