// An animated foot, and whether the animation means it to be on the ground.
#ifndef GR_CHARACTER_FEET_TREAD_H
#define GR_CHARACTER_FEET_TREAD_H

#include "character/humanoid.h"

// In any space whose Y is up and whose unit is a leg.
typedef struct gr_tread {
    goral_vec3 ankle;
    goral_quat foot, toes, shin; // turns from the T-pose
} gr_tread;

// In body space, with the model's floor at zero.
gr_tread gr_tread_read(const goral_humanoid *humanoid, const goral_pose *pose, int side);

static inline goral_vec3 gr_tread_pad(const gr_sole *sole, const gr_tread *tread, int32_t pad) {
    gr_pad own = sole->pads[pad];
    goral_vec3 at = v_add(tread->ankle, gr_pad_at(sole, own, tread->foot, tread->toes));
    return own.shin > 0
               ? v_step(at, v_sub(q_rotate(tread->shin, own.at), q_rotate(tread->foot, own.at)),
                        own.shin)
               : at;
}

// Of its lowest pad.
typedef struct gr_tread_motion {
    float height;
    goral_vec3 velocity; // level, in legs a second
    float rising;        // likewise
} gr_tread_motion;

gr_tread_motion gr_tread_motion_of(const gr_sole *sole, const gr_tread *now, const gr_tread *before,
                                   float seconds);

// `travel` is the body's velocity over the ground, in the same terms.
bool gr_tread_grips(gr_tread_motion motion, goral_vec3 travel, bool gripped);

#endif
