// The game's files and behaviours.
#include "lanterns.h"

static const goral_behaviour_desc *const behaviours[] = {
    &trail_behaviour, &lantern_behaviour, &shuttle_behaviour, &runner_behaviour, &follow_behaviour};

const game_desc lanterns_game = {
    .name = "Lanterns",
    .title = "lanterns/title.json",
    .level = "lanterns/level.json",
    .save = "user:lanterns.json",
    .behaviours = behaviours,
    .behaviour_count = LENGTH_OF(behaviours),
};
