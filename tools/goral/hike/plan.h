// What the hike's files share. Nothing here changes once it has been made.
#ifndef HIKE_PLAN_H
#define HIKE_PLAN_H

#include "hike.h"

#include <goral/character/route.h>

#include <math.h>

#define VEC(x, y, z) ((goral_vec3){x, y, z})
#define UP VEC(0, 1, 0)
#define LEG_LENGTH 0.9f // metres, to which every hiker is scaled

enum {
    MOST_POINTS = 4096,
    PLANKS = 12,
    ROCK_SHAPES = 3,
    HUD_LAYER = 100,
};

// Categories of colliders.
enum {
    GROUND = 1,
    FLESH = 2,
    ROLLING = 4,
};

// On the generated mountain a leg is straight, and has axes: along it, up, and towards the summit.
typedef struct leg {
    situation situation;
    goral_vec3 from, way, inward;
    float length, rise;
    int32_t first_point, point_count;
} leg;

typedef struct build {
    float height;      // of the hiker, in metres
    float track, span; // from its middle to a hip and to a shoulder
    float arm;
} build;

typedef struct shapes {
    goral_geometry *rocks[ROCK_SHAPES], *slabs[ROCK_SHAPES], *tree;
} shapes;

struct hike {
    goral_scene *scene;
    uint32_t seed;
    bool for_film;
    build build;
    shapes shapes;
    const goral_image *height_map; // only while it is being made

    leg legs[SITUATIONS];
    int32_t leg_count;
    goral_vec3 points[MOST_POINTS];
    int32_t point_count;
    goral_aabb bounds; // of the ground that can be walked
    float shortfall;

    goral_object hiker, camera, gaze, boulder, planks[PLANKS];
    goral_object title, keys;
    goral_type director;
};

static inline goral_vec3 stepped(goral_vec3 from, goral_vec3 way, float times) {
    return goral_vec3_add(from, goral_vec3_scale(way, times));
}

// The level part of the way from one to the other.
static inline goral_vec3 level_way(goral_vec3 from, goral_vec3 to) {
    return VEC(to.x - from.x, 0, to.z - from.z);
}

static inline float clamped(float value, float low, float high) {
    return value < low ? low : value > high ? high : value;
}

// From 0 to 1, as x goes from one to the other.
static inline float ramp(float x, float from, float to) {
    return clamped((x - from) / (to - from), 0, 1);
}

static inline float smooth(float x, float from, float to) {
    float t = ramp(x, from, to);
    return t * t * (3 - 2 * t);
}

static inline float mix(float a, float b, float t) {
    return a + (b - a) * t;
}

static inline goral_vec3 leg_point(const leg *l, float along, float up, float inward) {
    return stepped(stepped(stepped(l->from, l->way, along), UP, up), l->inward, inward);
}

// Its Z is along the leg.
static inline goral_quat leg_rotation(const leg *l) {
    return goral_quat_from_axis_angle(UP, goral_atan2(l->way.x, l->way.z));
}

static inline goral_ground ground_of(const hike *h) {
    return (goral_ground){goral_scene_physics(h->scene), {.categories = GROUND}};
}

static inline bool sound(const hike *h, goral_vec3 at, goral_touch *touch) {
    goral_ground ground = ground_of(h);
    return goral_physics_ray(ground.physics, VEC(at.x, h->bounds.max.y, at.z),
                             VEC(0, h->bounds.min.y - h->bounds.max.y, 0), &ground.filter, touch);
}

// Each stage that fails leaves the cause in `error`, or else in goral_scene_error.

// noise.c: from -1 to 1. The first is a new number for each salt.
float chance(uint32_t seed, uint32_t salt);
float noise(uint32_t seed, float x, float z);

// trail.c
void trail_lay_out(hike *h);
float trail_height(const leg *l, float along); // from the leg's start
// `worn` is how much the place is trail, from 0 to 1.
float mountain_height(const hike *h, float x, float z, float *worn);

// land.c
bool land_build(hike *h, goral_error *error);
bool land_adopt(hike *h, const goral_model *terrain, goral_error *error);

// shapes.c: a rock is about a metre across. A slab fills a box of 1, with a flat top.
bool shapes_create(hike *h, goral_error *error);
void shapes_release(shapes *all);

// works.c and bridge.c: what stands on the trail.
bool works_build(hike *h);
bool bridge_build(hike *h, const leg *l);
goral_object put_thing(hike *h, goral_object_desc place, goral_mesh_desc mesh, bool collides);

// scenery.c: the sky, trees and rocks, and the boulder.
bool scenery_build(hike *h);

// routing.c
bool route_plan(hike *h, bool is_wild, goral_error *error);
// Gives the walker the rest of a leg from where it stands. False if it finds no way to that.
bool route_resume(const hike *h, int32_t leg_number, bool is_lost);
// The share of the leg that is behind a place, and how far the place is from it.
float route_share(const hike *h, const leg *l, goral_vec3 at, float *distance);

// hiker.c
bool hiker_create(hike *h, const goral_model *model, goral_error *error);

#endif
