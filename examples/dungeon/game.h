// What the dungeon's files share. A world unit is a pixel of the art.
#ifndef GAME_H
#define GAME_H

#include <goral/goral.h>

#define COUNT(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

// Registers the behaviours, and loads the scene file that names them.
bool game_load(goral_scene *scene, goral_assets *assets, goral_error *error);

// ---- hero.c

typedef struct hero {
    goral_object level, lantern;
    float speed;      // pixels a second
    float health;     // 0 to 1
    float dazed;      // seconds for which it cannot be hurt again
    goral_vec3 shove; // pixels a second, from the latest hit
    goral_vec3 facing;
    bool has_mouse; // the mouse has moved, so the lantern follows it
    int32_t gems, gems_in_all;
} hero;

extern const goral_behaviour_desc hero_behaviour;

hero *hero_of(const goral_scene *scene, goral_object object);
void hero_hurt(hero *self, goral_vec3 direction);

// ---- things.c

typedef struct flicker {
    float intensity, depth, phase;
} flicker;

// For a gem or a slime.
typedef struct thing {
    goral_object hero;
} thing;

extern const goral_behaviour_desc flicker_behaviour, gem_behaviour, slime_behaviour;

// ---- tiles.c

// Where one of the map's named objects is.
goral_vec3 tiles_place(const goral_scene *scene, goral_object level, const char *name);

// Moves the step's object at this velocity, sliding along whatever is solid.
void tiles_walk(const goral_step *step, goral_object level, goral_vec3 velocity);

void tiles_open_gate(goral_scene *scene, goral_object level);

// ---- level.c and view.c

extern const goral_behaviour_desc level_behaviour, follow_behaviour, hud_behaviour;

#endif
