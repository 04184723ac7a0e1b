// Between a ragdoll's bodies and a pose.
#ifndef GR_CHARACTER_RAGDOLL_SHOWING_H
#define GR_CHARACTER_RAGDOLL_SHOWING_H

#include "character/ragdoll/doll.h"

// Notes how the animation turns each part in its parent.
void gr_doll_read_wishes(goral_ragdoll *r, const goral_pose *pose, bool has_jumped);

// Turns the joints of the parts that the physics moves, each as far as it gives.
void gr_doll_show(const goral_ragdoll *r, goral_pose *pose, goral_transform transform);

// Notes where each part is in the finished pose.
void gr_doll_note_shown(goral_ragdoll *r, const goral_pose *pose, goral_transform transform,
                        bool has_jumped);

// In the model's space.
gr_frame gr_segment_frame(const gr_segment *part, const goral_pose *pose);

#endif
