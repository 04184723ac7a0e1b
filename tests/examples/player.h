// Sits at one of the two games with no window. What it writes stays in memory.
#ifndef TESTS_EXAMPLES_PLAYER_H
#define TESTS_EXAMPLES_PLAYER_H

#include "games/game.h"
#include "support/stage.h"

typedef struct player {
    game game;
    goral_scene *scene;
    goral_input input;
    goral_recording *recording; // of all that it has done
    test_log log;
    char heard[1024]; // the file of each sound so far, once
    int saves;
} player;

// At the title.
void player_open(player *p, const game_desc *desc);
void player_open_with(player *p, const game_desc *desc, goral_allocator allocator);
void player_close(player *p);

// It fails the test after five minutes of play.
void player_step(player *p);
void player_wait(player *p, int steps);
void player_tap(player *p, goral_key key);

goral_object player_find(const player *p, const char *object);
goral_vec3 player_place_of(const player *p, const char *object);
void *player_data_of(const player *p, const char *object, const char *behaviour);

// From the title, with that file as the saved game.
void player_continue_from(player *p, const char *path);

// Saves its recording as a file, and plays that to a new game, which must end in the same state.
void assert_replays(player *p);

#endif
