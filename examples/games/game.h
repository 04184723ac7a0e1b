// What the two games share: a title screen, a restart, and a saved game. Each screen is a scene
// file, and the saved game is one more.
#ifndef EXAMPLES_GAMES_GAME_H
#define EXAMPLES_GAMES_GAME_H

#include <goral/assets.h>

#define LENGTH_OF(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

typedef struct game_desc {
    const char *name;
    const char *title, *level; // scene files
    const char *save;
    const goral_behaviour_desc *const *behaviours;
    int32_t behaviour_count;
    bool turns_with_mouse;
} game_desc;

// The context of every behaviour.
typedef struct game {
    const game_desc *desc;
    goral_assets *assets;
    bool is_playing; // and not at the title
    bool has_quit;
} game;

extern const game_desc lanterns_game, gate_game;

// Registers the behaviours, and shows the title.
bool game_begin(game *g, goral_scene *scene, goral_error *error);

void game_save(const goral_step *step);

// An object's data for a behaviour, or null if it has none.
void *game_data(const goral_step *step, goral_object object, const goral_behaviour_desc *behaviour);

#endif
