// All that changes in a hike, apart from the engine's own state: a behaviour on the hiker.
#ifndef HIKE_DIRECTOR_H
#define HIKE_DIRECTOR_H

#include "plan.h"

typedef enum boulder_phase {
    POISED,
    ROLLING_DOWN,
    PAST,
    GONE
} boulder_phase;

typedef struct director {
    int32_t leg;
    float share; // of that
    int32_t falls, rescues;
    bool is_steered, has_shoved, has_arrived;
    float idle;  // seconds since the player last steered
    float stuck; // for which it has found no way on
    int32_t boulder;

    float boulder_time, summit_time; // seconds in that phase, and since it arrived
    float gaze;                      // its weight
    uint32_t off, drawn;     // a bit for each technique, and in the second one for the route
    float planning;          // the walker's weight, on its way to 0 or 1
    float yaw, turned, zoom; // of the camera; the last two are the player's doing
    float tilt;              // its rise for each metre back
    goral_vec3 focus;
    goral_vec3 last_gain; // where it was when it last made headway
    float since_gain;
} director;

static inline bool is_on(const director *d, technique t) {
    return !(d->off >> t & 1);
}

// director.c
bool director_begin(hike *h);

// mishaps.c: the shove, the boulder and the keys that cause more.
void mishaps_update(const hike *h, director *d, const goral_step *step);

// techniques.c
void techniques_update(const hike *h, director *d, const goral_step *step);
void techniques_apply(const hike *h, const director *d); // those that need no more than a switch
void techniques_draw(const hike *h, const director *d);

// camera.c. With no step, it jumps there.
void camera_follow(const hike *h, director *d, const goral_step *step);

// captions.c
bool captions_create(hike *h);
void captions_update(const hike *h, const director *d);

#endif
