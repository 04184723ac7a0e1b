// The camera: it keeps a little ahead of the runner, and within the map.
#include "lanterns.h"

#define AHEAD 1.2f
#define EAGERNESS 4.0f // the share of the way that it goes in a second

typedef struct follow {
    goral_object target, level;
} follow;

static float within(float value, float low, float high) {
    return fmaxf(fminf(value, high), low);
}

static void keep_up(const goral_step *step) {
    const follow *f = step->data;
    const runner *r = game_data(step, f->target, &runner_behaviour);
    goral_aabb seen;
    goral_sight sight = {.view = goral_view_of_input(step->input)};
    if (!r || !goral_screen_bounds(step->scene, &sight, 0, &seen))
        return;
    goral_vec3 half = goral_vec3_scale(goral_vec3_sub(seen.max, seen.min), 0.5f);
    goral_vec3 goal = goral_vec3_add(goral_object_position(step->scene, f->target),
                                     (goral_vec3){r->faces_left ? -AHEAD : AHEAD, 1.4f, 0});
    goral_vec3 at =
        goral_vec3_lerp(goral_object_position(step->scene, step->self), goal, EAGERNESS * step->dt);
    goral_rect map = goral_map_bounds(goral_tilemap_map(step->scene, f->level));
    float unit = goral_scene_get_settings(step->scene).pixels_per_unit;
    at.x = within(at.x, half.x, (float)(map.x + map.width) / unit - half.x);
    at.y = within(at.y, half.y - (float)(map.y + map.height) / unit, -half.y);
    goral_object_set_position(step->scene, step->self, at);
}

static const goral_field fields[] = {{GORAL_FIELD(follow, target, OBJECT)},
                                     {GORAL_FIELD(follow, level, OBJECT)}};

const goral_behaviour_desc follow_behaviour = {"follow", sizeof(follow), .fields = fields,
                                               LENGTH_OF(fields), .update = keep_up};
