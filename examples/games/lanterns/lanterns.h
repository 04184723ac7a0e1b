// Lanterns, a platformer: light the five lanterns along the trail. A unit is 32 pixels.
#ifndef EXAMPLES_GAMES_LANTERNS_H
#define EXAMPLES_GAMES_LANTERNS_H

#include "../game.h"

typedef struct runner {
    goral_object level;
    goral_vec3 camp; // to which it comes back
    float grace;     // seconds for which it may still jump, after leaving the ground
    float wish;      // and for which a press of jump waits for the ground
    bool faces_left;
} runner;

typedef struct trail {
    goral_object score, banner;
    int32_t lanterns, lit;
} trail;

typedef struct lantern {
    goral_object flame, glow;
    bool is_lit;
} lantern;

// Goes to and fro, easing into each end.
typedef struct shuttle {
    goral_vec3 from, to;
    float speed; // on average
    float phase; // turns
    bool haunts; // it sends the runner back, and the staff drives it off
} shuttle;

extern const goral_behaviour_desc runner_behaviour, trail_behaviour, lantern_behaviour,
    shuttle_behaviour, follow_behaviour;

// The runner's staff has struck there.
void strike(const goral_step *step, runner *r, goral_vec3 tip);

#endif
