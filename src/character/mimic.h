// Gives one humanoid the pose of another, joint by joint, with no regard for the ground.
#ifndef GR_CHARACTER_MIMIC_H
#define GR_CHARACTER_MIMIC_H

#include "character/humanoid.h"

// How a joint of the target is turned: as these joints of the source have turned from standing.
typedef struct gr_link {
    bool is_driven;
    int32_t sources[2];
    float share;      // of the second
    int finger_side;  // -1 unless it is a finger, which turns relative to its palm
    goral_quat stand; // its own rotation, standing
} gr_link;

typedef struct gr_mimic {
    const goral_humanoid *from, *to;
    gr_figure source, target;
    goral_quat frame; // from the source's axes to the target's
    float scale;      // likewise, by the legs
    goral_vec3 source_origin;
    int32_t source_root; // whose travel the target's root takes; -1 for the hips to keep it
    gr_link *links;      // by joint of the target
    // By joint of the source.
    bool *is_followed;
    goral_quat *unstand, *turns;
} gr_mimic;

// False if out of memory.
bool gr_mimic_init(gr_mimic *mimic, const goral_humanoid *from, const goral_humanoid *to,
                   gr_arena *arena);

// From `source` to `target`.
void gr_mimic_pose(gr_mimic *mimic);

// A point of the source's space in the target's.
goral_vec3 gr_mimic_point(const gr_mimic *mimic, goral_vec3 point);

#endif
