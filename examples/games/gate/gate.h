// The Gate, a third-person game: find the three bells, keep away from the wardens, and go through.
#ifndef EXAMPLES_GAMES_GATE_H
#define EXAMPLES_GAMES_GATE_H

#include "../game.h"

#define UP ((goral_vec3){0, 1, 0})

enum {
    BELLS = 3,
    LIVES = 3
};

typedef struct pilgrim {
    goral_object camera;
    float reload; // seconds until it can throw again
    float truce;  // and until a warden may knock it down again
    int32_t bells, falls;
    bool has_won;
} pilgrim;

extern const goral_behaviour_desc pilgrim_behaviour, orbit_behaviour, warden_behaviour,
    ball_behaviour, bell_behaviour, door_behaviour, shrine_behaviour, hud_behaviour;

// Whether it lies on the ground, or is getting up.
bool is_floored(goral_scene *scene, goral_object character);

// A warden has run into it, going that way.
void pilgrim_knock_down(const goral_step *step, goral_object object, goral_vec3 way);

#endif
