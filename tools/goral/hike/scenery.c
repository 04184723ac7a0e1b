// The sky and the sun, trees and rocks away from the route, and the boulder that waits above it.
#include "plan.h"

enum {
    TREES = 330,
    ROCKS = 170
};

#define BOULDER_SIZE 0.95f

static bool light(hike *h) {
    goral_scene_settings settings = goral_scene_get_settings(h->scene);
    settings.fog = (goral_fog){GORAL_FOG_EXP, GORAL_SET({0.84f, 0.89f, 0.95f, 1}),
                               .density = 0.0035f, .mist_top = h->points[0].y - 9, 0.035f};
    settings.shadows =
        (goral_shadows){.distance = 9 * h->build.height, .cascades = h->for_film ? 1 : 2};
    float bearing = GORAL_PI * chance(h->seed, 102);
    goral_object_desc sun = {"sun", .rotation = goral_quat_from_euler(VEC(-1, bearing, 0))};
    goral_light_desc rays = {GORAL_LIGHT_DIRECTIONAL, GORAL_SET({1, 0.94f, 0.82f, 1}),
                             .intensity = GORAL_SET(0.95f)};
    // What the slopes across the valley throw back, without which half the trail would be dark.
    goral_object_desc slopes = {
        "bounce", .rotation = goral_quat_from_euler(VEC(-0.35f, bearing + GORAL_PI, 0))};
    goral_light_desc glow = {GORAL_LIGHT_DIRECTIONAL, GORAL_SET({1, 0.9f, 0.72f, 1}),
                             GORAL_SET(0.36f), .no_shadow = true};
    return goral_scene_set_settings(h->scene, &settings) &&
           goral_light_add(h->scene, goral_object_create(h->scene, &sun), &rays) &&
           goral_light_add(h->scene, goral_object_create(h->scene, &slopes), &glow);
}

static float distance_to_route(const hike *h, goral_vec3 at) {
    float least = INFINITY;
    for (const leg *l = h->legs; l < h->legs + h->leg_count; l++) {
        float distance;
        route_share(h, l, at, &distance);
        distance -= l->situation == BOULDER || l->situation == STEPPING_STONES ? 3 : 0;
        least = distance < least ? distance : least;
    }
    return least;
}

// Trees keep far enough from the route for the camera to pass.
static bool scatter(hike *h, uint32_t number) {
    bool is_tree = number < TREES;
    uint32_t salt = 10000 + 8 * number;
    float spread = is_tree ? 1.7f : 1;
    goral_vec3 at = {spread * h->bounds.max.x * chance(h->seed, salt), 0,
                     spread * h->bounds.max.z * chance(h->seed, salt + 1)};
    goral_touch touch;
    if (!sound(h, at, &touch) || touch.normal.y < 0.68f ||
        distance_to_route(h, touch.point) < (is_tree ? 6.0f : 2.2f) ||
        (is_tree && touch.point.y > h->points[h->point_count - 1].y - 4))
        return true;
    float size =
        is_tree ? 4 + 1.3f * chance(h->seed, salt + 2) : 0.75f + 0.5f * chance(h->seed, salt + 2);
    float shade = (is_tree ? 0.88f : 0.58f) + 0.1f * chance(h->seed, salt + 3);
    goral_object_desc place = {is_tree ? "tree" : "rock", .position = touch.point,
                               goral_quat_from_axis_angle(UP, 3 * chance(h->seed, salt + 4)),
                               GORAL_SET({size, size, size})};
    goral_mesh_desc mesh = {.geometry =
                                is_tree ? h->shapes.tree : h->shapes.rocks[number % ROCK_SHAPES],
                            .color = GORAL_SET({shade, shade, 0.97f * shade, 1})};
    goral_object thing = put_thing(h, place, mesh, !is_tree);
    goral_object_collider trunk = {GORAL_COLLIDER_CYLINDER, .radius = 0.05f, .height = 1,
                                   .position.y = 0.4f};
    return thing.index && (!is_tree || goral_colliders_add(h->scene, thing, &trunk, 1));
}

// On whichever side of the leg's middle is higher.
static bool poise_boulder(hike *h, const leg *l) {
    const goral_vec3 *points = &h->points[l->first_point];
    goral_vec3 middle = points[l->point_count / 2];
    if (l->length > 0)
        middle = leg_point(l, l->length / 2, 0, 0);
    goral_vec3 way = goral_vec3_normalize(level_way(points[0], points[l->point_count - 1]));
    goral_vec3 best = stepped(middle, UP, -100);
    for (int side = 0; side < 2; side++) {
        goral_touch touch;
        if (sound(h, stepped(middle, goral_vec3_cross(UP, way), side ? 4.6f : -4.6f), &touch) &&
            touch.point.y > best.y)
            best = stepped(touch.point, touch.normal, BOULDER_SIZE / 2);
    }
    goral_object_desc place = {"boulder", .position = best,
                               .scale = GORAL_SET({BOULDER_SIZE, BOULDER_SIZE, BOULDER_SIZE})};
    h->boulder = put_thing(h, place,
                           (goral_mesh_desc){.geometry = h->shapes.rocks[0],
                                             .color = GORAL_SET({0.55f, 0.48f, 0.44f, 1})},
                           false);
    goral_object_collider ball = {GORAL_COLLIDER_SPHERE, .radius = 0.48f,
                                  .filter.categories = ROLLING};
    return goral_colliders_add(h->scene, h->boulder, &ball, 1);
}

bool scenery_build(hike *h) {
    bool whole = light(h);
    for (const leg *l = h->legs; whole && l < h->legs + h->leg_count; l++)
        whole = l->situation != BOULDER || poise_boulder(h, l);
    for (uint32_t i = 0; whole && i < TREES + ROCKS; i++)
        whole = scatter(h, i);
    return whole;
}
