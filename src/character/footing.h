// Keeps a retargeted clip's feet on the ground, and still where the source's are still.
#ifndef GR_CHARACTER_FOOTING_H
#define GR_CHARACTER_FOOTING_H

#include "character/mimic.h"

// One foot in one frame, in the target's space.
typedef struct gr_foothold {
    goral_vec3 print; // where the source's would lie if it were flat
    float height;     // of the source's above the ground
    // From the target's foot, as mimicry leaves it, to where it should be.
    goral_vec3 shift;
    float rise;
    float grip;            // 1 if it is planted from the frame before to this one, and down to 0
    goral_vec3 settled[2]; // working room
} gr_foothold;

typedef struct gr_footing {
    gr_foothold feet[2];
} gr_footing;

// Of the lowest point of a sole, along the rig's up.
float gr_sole_height(const goral_humanoid *humanoid, const gr_figure *figure, int side);

// After gr_mimic_pose.
gr_footing gr_footing_measure(const gr_mimic *mimic);

// Settles the shifts over a whole clip, whose frames are `interval` seconds apart.
void gr_footing_settle(gr_footing *frames, int32_t count, float interval, bool loops,
                       const goral_humanoid *to);

// To the pose that was measured. Only the hips and the legs change.
void gr_footing_apply(const gr_footing *footing, const goral_humanoid *from,
                      const goral_humanoid *to, gr_figure *target);

#endif
