// What the player sees: a camera that keeps within the map, and the HUD.
#include "game.h"

#include <math.h>

#define BAR_WIDTH 60.0f // at full health
#define BAR_HEIGHT 5.0f

typedef struct follow {
    goral_object target, level;
} follow;

static float keep_within(float centre, float half_view, float length) {
    return fminf(fmaxf(centre, half_view), length - half_view);
}

static void follow_update(const goral_step *step) {
    const follow *self = step->data;
    goral_scene *scene = step->scene;
    goral_sight sight = {.view = goral_view_of_input(step->input)};
    goral_aabb seen;
    goral_screen_bounds(scene, &sight, 0, &seen);
    goral_vec3 half = goral_vec3_scale(goral_vec3_sub(seen.max, seen.min), 0.5f);

    goral_rect map = goral_map_bounds(goral_tilemap_map(scene, self->level));
    goral_vec3 target = goral_object_world_position(scene, self->target);
    goral_object_set_position(scene, step->self,
                              (goral_vec3){keep_within(target.x, half.x, (float)map.width),
                                           -keep_within(-target.y, half.y, (float)map.height), 0});
}

typedef struct hud {
    goral_object hero, health, gems, hint;
    const char *opened; // the hint, once the gate is open
} hud;

static void hud_update(const goral_step *step) {
    const hud *self = step->data;
    const hero *player = hero_of(step->scene, self->hero);
    goral_shape_set_size(step->scene, self->health,
                         (goral_vec2){BAR_WIDTH * fmaxf(player->health, 0), BAR_HEIGHT});
    goral_text_printf(step->scene, self->gems, "%d / %d", player->gems, player->gems_in_all);
    if (player->gems == player->gems_in_all)
        goral_text_set(step->scene, self->hint, self->opened);
}

static const goral_field follow_fields[] = {
    {GORAL_FIELD(follow, target, OBJECT)},
    {GORAL_FIELD(follow, level, OBJECT)},
};

static const goral_field hud_fields[] = {
    {GORAL_FIELD(hud, hero, OBJECT)}, {GORAL_FIELD(hud, health, OBJECT)},
    {GORAL_FIELD(hud, gems, OBJECT)}, {GORAL_FIELD(hud, hint, OBJECT)},
    {GORAL_FIELD(hud, opened, TEXT)},
};

const goral_behaviour_desc follow_behaviour = {
    .name = "follow",
    .size = sizeof(follow),
    .fields = follow_fields,
    .field_count = COUNT(follow_fields),
    .update = follow_update,
};

const goral_behaviour_desc hud_behaviour = {
    .name = "hud",
    .size = sizeof(hud),
    .fields = hud_fields,
    .field_count = COUNT(hud_fields),
    .update = hud_update,
};
