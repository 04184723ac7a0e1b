// A warden: a walker that goes for the hero when that is near its post. A ball topples it, which is
// its ragdoll's own doing.
#include "gate.h"

#define BEAT 6.5f // metres from its post within which it gives chase
#define REACH 0.85f
#define CHASE 2.0f // metres a second
#define STROLL 1.0f

typedef struct warden {
    goral_object quarry;
    goral_vec3 post; // where it began
} warden;

static goral_vec3 level_way(goral_vec3 from, goral_vec3 to) {
    return (goral_vec3){to.x - from.x, 0, to.z - from.z};
}

static void take_post(const goral_step *step) {
    warden *w = step->data;
    if (step->resumed)
        return;
    w->quarry = goral_object_find(step->scene, "hero");
    w->post = goral_object_world_position(step->scene, step->self);
}

static void watch(const goral_step *step) {
    const warden *w = step->data;
    goral_scene *scene = step->scene;
    const pilgrim *p = game_data(step, w->quarry, &pilgrim_behaviour);
    goral_vec3 at = goral_object_world_position(scene, step->self);
    goral_vec3 hero = goral_object_world_position(scene, w->quarry);
    bool chases = p && p->truce == 0 && goral_vec3_length(level_way(w->post, hero)) < BEAT;
    goral_vec3 way = level_way(at, chases ? hero : w->post);
    float speed = chases ? CHASE : goral_vec3_length(way) > 0.5f ? STROLL : 0;
    way = goral_vec3_normalize(way);
    goral_walker_steer(goral_object_walker(scene, step->self), goral_vec3_scale(way, speed),
                       (goral_vec3){0}, NULL);
    if (chases && goral_vec3_distance(at, hero) < REACH && !is_floored(scene, step->self))
        pilgrim_knock_down(step, w->quarry, way);
}

static const goral_field fields[] = {{GORAL_FIELD(warden, quarry, OBJECT)},
                                     {GORAL_FIELD(warden, post, VEC3)}};

const goral_behaviour_desc warden_behaviour = {"warden",           sizeof(warden),
                                               .fields = fields,   LENGTH_OF(fields),
                                               .start = take_post, .update = watch};
