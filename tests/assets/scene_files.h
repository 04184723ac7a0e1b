// A scene, a cache and a few types for the tests of the scene file.
#ifndef TESTS_ASSETS_SCENE_FILES_H
#define TESTS_ASSETS_SCENE_FILES_H

#include "assets/loading.h"
#include "support/stage.h"

// A behaviour with a field of every kind.
typedef struct guard {
    float speed, sight;
    double patience;
    int32_t lives, mood;
    bool awake;
    goral_vec2 post;
    goral_vec3 home;
    goral_quat facing;
    goral_color coat;
    goral_repeat rounds;
    goral_optional_float limit;
    goral_object target;
    const char *greeting;
    const goral_sheet *armour;
    const goral_image *badge;
    const goral_vec3 *route;
    int32_t route_count;
} guard;

typedef struct world {
    test_log log;
    goral_assets
        *assets;        // has "art/hero.json", with the clips "idle" and "run", and "art/mask.png"
    goral_scene *scene; // has the behaviour "guard" and the component "health", an int32_t "points"
} world;

bool try_open_world(world *w, goral_allocator allocator);
void open_world(world *w);
void close_world(world *w);

// These take JSON written with ' for ".
void load_scene(world *w, const char *text);
void assert_load_refused(world *w, const char *text, const char *part);
void assert_saves_as(world *w, const char *text);

// The text of the scene saved under a path. Good until the next call.
const char *saved_text(world *w, const char *path);

guard *guard_of(const world *w, const char *object);

#endif
