// The game's files and behaviours.
#include "gate.h"

static const goral_behaviour_desc *const behaviours[] = {
    &pilgrim_behaviour, &orbit_behaviour, &warden_behaviour, &ball_behaviour,
    &bell_behaviour,    &door_behaviour,  &shrine_behaviour, &hud_behaviour};

const game_desc gate_game = {
    .name = "The Gate",
    .title = "gate/title.json",
    .level = "gate/level.json",
    .save = "user:gate.json",
    .behaviours = behaviours,
    .behaviour_count = LENGTH_OF(behaviours),
    .turns_with_mouse = true,
};
