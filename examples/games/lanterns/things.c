// Lanterns, lifts, spirits and rubble, and what the staff does to each.
#include "lanterns.h"

#define STAFF_RADIUS 0.5f

static void burst(const goral_step *step, goral_vec3 at, const char *sound) {
    const game *g = step->context;
    goral_object sparks = goral_object_find(step->scene, "sparks");
    goral_object_set_position(step->scene, sparks, at);
    goral_object_teleport(step->scene, sparks);
    goral_sprite_play(step->scene, sparks, "sparks", GORAL_ONCE);
    goral_sprite_queue(step->scene, sparks, "out", GORAL_LOOP);
    goral_scene_play_sound(
        step->scene, &(goral_sound_play){goral_sound_load(g->assets, sound, NULL),
                                         .position = GORAL_SET(at), .volume = GORAL_SET(0.7f)});
}

static void light(const goral_step *step, runner *r, goral_object object, lantern *l) {
    trail *t = game_data(step, r->level, &trail_behaviour);
    l->is_lit = true;
    t->lit++;
    r->camp = goral_object_world_position(step->scene, object);
    goral_sprite_set_hidden(step->scene, l->flame, false);
    goral_sprite_set_hidden(step->scene, l->glow, false);
    burst(step, goral_object_world_position(step->scene, l->flame),
          t->lit < t->lanterns ? "sounds/chime.wav" : "sounds/win.wav");
    if (t->lit < t->lanterns)
        game_save(step);
}

static bool is_brittle(const goral_scene *scene, goral_object level, goral_point cell) {
    const goral_tile_info *info = goral_map_tile_info(
        goral_tilemap_map(scene, level), goral_tilemap_tile(scene, level, "rock", cell));
    return info && goral_property_bool(info->properties, "brittle", false);
}

// The whole column comes down.
static void crumble(const goral_step *step, goral_object level, goral_vec3 at) {
    goral_point cell = goral_tilemap_world_to_cell(step->scene, level, "rock", at);
    if (!is_brittle(step->scene, level, cell))
        return;
    while (is_brittle(step->scene, level, (goral_point){cell.x, cell.y - 1}))
        cell.y--;
    for (; is_brittle(step->scene, level, cell); cell.y++)
        goral_tilemap_set_tile(step->scene, level, "rock", cell, 0);
    burst(step, at, "sounds/crumble.wav");
}

void strike(const goral_step *step, runner *r, goral_vec3 tip) {
    goral_touch found[8];
    goral_probe staff = {{GORAL_FORM_SPHERE, .radius = STAFF_RADIUS}, .position = tip};
    goral_query_filter filter = {.triggers = true};
    int32_t count = goral_physics_overlap(goral_scene_physics(step->scene), &staff, &filter, found,
                                          LENGTH_OF(found));
    for (int32_t i = 0; i < count && i < LENGTH_OF(found); i++) {
        goral_object object = goral_body_object(step->scene, found[i].body);
        lantern *l = game_data(step, object, &lantern_behaviour);
        const shuttle *s = game_data(step, object, &shuttle_behaviour);
        if (l && !l->is_lit) {
            light(step, r, object, l);
        } else if (s && s->haunts) {
            burst(step, tip, "sounds/thud.wav");
            goral_object_destroy(step->scene, object);
        }
    }
    for (int i = -1; i <= 1; i++)
        crumble(step, r->level, (goral_vec3){tip.x + (float)i * STAFF_RADIUS, tip.y, 0});
}

static const goral_field lantern_fields[] = {
    {GORAL_FIELD(lantern, flame, OBJECT)},
    {GORAL_FIELD(lantern, glow, OBJECT)},
    {GORAL_FIELD(lantern, is_lit, BOOL)},
};

const goral_behaviour_desc lantern_behaviour = {
    "lantern", sizeof(lantern), .fields = lantern_fields, LENGTH_OF(lantern_fields)};

static void go_to_and_fro(const goral_step *step) {
    shuttle *s = step->data;
    s->phase += s->speed * step->dt / fmaxf(2 * goral_vec3_distance(s->from, s->to), 1);
    s->phase -= floorf(s->phase);
    float share = (1 - goral_cos(2 * GORAL_PI * s->phase)) / 2;
    goral_object_set_position(step->scene, step->self, goral_vec3_lerp(s->from, s->to, share));
    if (s->haunts)
        goral_sprite_set_flip(step->scene, step->self, s->phase > 0.5f, false);
}

static const goral_field shuttle_fields[] = {
    {GORAL_FIELD(shuttle, from, VEC3)},   {GORAL_FIELD(shuttle, to, VEC3)},
    {GORAL_FIELD(shuttle, speed, FLOAT)}, {GORAL_FIELD(shuttle, phase, FLOAT)},
    {GORAL_FIELD(shuttle, haunts, BOOL)},
};

const goral_behaviour_desc shuttle_behaviour = {"shuttle", sizeof(shuttle),
                                                .fields = shuttle_fields, LENGTH_OF(shuttle_fields),
                                                .update = go_to_and_fro};
