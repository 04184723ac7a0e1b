// Goes between a game's title, its level and its saved game.
#include "game.h"

typedef struct title {
    goral_object offer; // to continue
    bool has_save;
} title;

static bool pressed(const goral_step *step, const char *action) {
    return goral_scene_action(step->scene, step->input, action).pressed;
}

static void look_for_save(const goral_step *step) {
    title *t = step->data;
    game *g = step->context;
    g->is_playing = false;
    t->has_save = goral_assets_has_file(g->assets, g->desc->save);
    if (!t->has_save)
        goral_object_destroy(step->scene, t->offer);
}

static void choose(const goral_step *step) {
    const title *t = step->data;
    game *g = step->context;
    if (pressed(step, "leave"))
        g->has_quit = true;
    else if (pressed(step, "begin"))
        goral_scene_load(step->scene, g->assets, g->desc->level, NULL);
    else if (pressed(step, "continue") && t->has_save) {
        goral_object offer = t->offer;
        if (!goral_scene_load(step->scene, g->assets, g->desc->save, NULL))
            goral_text_set(step->scene, offer, "The saved game is damaged");
    }
}

static void oversee(const goral_step *step) {
    game *g = step->context;
    g->is_playing = true;
    if (pressed(step, "leave"))
        goral_scene_load(step->scene, g->assets, g->desc->title, NULL);
    else if (pressed(step, "restart"))
        goral_scene_load(step->scene, g->assets, g->desc->level, NULL);
}

bool game_begin(game *g, goral_scene *scene, goral_error *error) {
    const goral_field offer = {GORAL_FIELD(title, offer, OBJECT)};
    const goral_behaviour_desc screens[] = {
        {"title", sizeof(title), .fields = &offer, 1, .start = look_for_save, .update = choose},
        {"in_play", .update = oversee}};
    int32_t own = g->desc->behaviour_count;
    for (int32_t i = 0; i < own + LENGTH_OF(screens); i++) {
        goral_behaviour_desc behaviour = i < own ? *g->desc->behaviours[i] : screens[i - own];
        behaviour.context = g;
        if (!goral_behaviour_register(scene, &behaviour).index) {
            *error = *goral_scene_error(scene);
            return false;
        }
    }
    return goral_scene_load(scene, g->assets, g->desc->title, error);
}

void game_save(const goral_step *step) {
    const game *g = step->context;
    goral_scene_save(step->scene, g->assets, g->desc->save, NULL);
}

void *game_data(const goral_step *step, goral_object object,
                const goral_behaviour_desc *behaviour) {
    return goral_component_get(step->scene, object, goral_type_find(step->scene, behaviour->name));
}
