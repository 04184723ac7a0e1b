// The route: found over open ground, and straight over what is built.
#include "plan.h"

#include <string.h>

enum {
    LONGEST_DETOUR = 256,
    SOUNDINGS = 96, // along each side, in the search for the top
    STARTS = 16,
};

#define WILD_SLOPE (47 * GORAL_PI / 180)
#define SPACING 1.5f // metres
#define ASTRAY 0.6f  // metres from a leg, past which a way back to it is needed

static goral_route_desc search_between(const hike *h, goral_vec3 from, goral_vec3 to,
                                       float margin) {
    goral_aabb box = {goral_vec3_min(from, to), goral_vec3_max(from, to)};
    box.min = VEC(box.min.x - margin, h->bounds.min.y, box.min.z - margin);
    box.max = VEC(box.max.x + margin, h->bounds.max.y, box.max.z + margin);
    return (goral_route_desc){ground_of(h),
                              from,
                              to,
                              box,
                              .cell = 0.3f + h->build.track,
                              .slope_limit = GORAL_SET(40 * GORAL_PI / 180)};
}

static bool is_open_ground(situation s) {
    return s == GENTLE_TRAIL || s == SHOVE || s == BOULDER || s == DESCENT || s == SUMMIT;
}

static bool plan_trail(hike *h, goral_error *error) {
    for (leg *l = h->legs; l < h->legs + h->leg_count; l++) {
        goral_vec3 *points = &h->points[h->point_count], to = leg_point(l, l->length, l->rise, 0);
        goral_route_desc desc = search_between(h, l->from, to, 2);
        int32_t found = 1;
        if (is_open_ground(l->situation) &&
            !(found = goral_route_find(&desc, points + 1, LONGEST_DETOUR, error)))
            return false;
        points[0] = l->from;
        points[found] = to;
        l->first_point = h->point_count;
        h->point_count += l->point_count = found + 1;
    }
    return true;
}

// ---- The user's ground

static goral_vec3 highest_ground(const hike *h) {
    goral_vec3 best = h->bounds.min;
    for (int i = 0; i < SOUNDINGS * SOUNDINGS; i++) {
        int row = i / SOUNDINGS;
        goral_vec3 at = {
            mix(h->bounds.min.x, h->bounds.max.x, ((float)(i % SOUNDINGS) + 0.5f) / SOUNDINGS), 0,
            mix(h->bounds.min.z, h->bounds.max.z, ((float)row + 0.5f) / SOUNDINGS)};
        goral_touch touch;
        if (sound(h, at, &touch) && touch.point.y > best.y)
            best = touch.point;
    }
    return best;
}

// Of the places round the edge, the one from which it can climb furthest.
static goral_route_desc best_search(const hike *h, goral_vec3 top, goral_vec3 *points) {
    goral_route_desc desc = search_between(h, top, top, 0), best = desc;
    desc.bounds = h->bounds;
    desc.cell *= 1 + (h->bounds.max.x + h->bounds.max.z) / 200;
    desc.slope_limit.value = WILD_SLOPE;
    desc.nearest = true;
    float most = -INFINITY;
    for (int i = 0; i < STARTS; i++) {
        float angle = 2 * GORAL_PI * ((float)i / STARTS + chance(h->seed, 103));
        desc.from = VEC(0.88f * h->bounds.max.x * goral_sin(angle), 0,
                        0.88f * h->bounds.max.z * goral_cos(angle));
        goral_touch touch;
        if (!sound(h, desc.from, &touch) || touch.normal.y < 0.8f ||
            top.y - touch.point.y / 2 < most + 0.5f)
            continue;
        int32_t count = goral_route_find(&desc, points, MOST_POINTS, NULL);
        if (count > 0 && count <= MOST_POINTS && points[count - 1].y - touch.point.y / 2 > most) {
            most = points[count - 1].y - touch.point.y / 2;
            best = desc;
        }
    }
    return best;
}

// With points close enough for a leg to begin at any of them.
static void take_route(hike *h, const goral_route_desc *desc) {
    goral_vec3 found[MOST_POINTS];
    goral_touch start;
    int32_t count = goral_route_find(desc, found, MOST_POINTS, NULL);
    if (!sound(h, desc->from, &start))
        return;
    h->points[h->point_count++] = start.point;
    for (int32_t i = 0; i < count; i++) {
        goral_vec3 from = h->points[h->point_count - 1];
        int32_t parts = (int32_t)ceilf(goral_vec3_distance(from, found[i]) / SPACING);
        parts = h->point_count + parts + count - i < MOST_POINTS ? parts : 1;
        for (int32_t k = 1; k <= parts && h->point_count < MOST_POINTS; k++)
            h->points[h->point_count++] = goral_vec3_lerp(from, found[i], (float)k / (float)parts);
    }
}

static bool plan_wild(hike *h, goral_error *error) {
    static const situation order[] = {GENTLE_TRAIL, SHOVE, BOULDER, GENTLE_TRAIL, SUMMIT};
    const int32_t legs = sizeof order / sizeof *order;
    goral_vec3 top = highest_ground(h);
    goral_route_desc desc = best_search(h, top, h->points);
    if (desc.nearest)
        take_route(h, &desc);
    if (h->point_count < 2) {
        *error = (goral_error){
            GORAL_ERROR_NOT_FOUND,
            "the terrain has no way up from its edge that is gentler than 47 degrees"};
        return false;
    }
    h->shortfall = top.y - h->points[h->point_count - 1].y;
    for (int32_t i = 0; i < legs; i++) {
        int32_t first = (h->point_count - 1) * i / legs,
                last = (h->point_count - 1) * (i + 1) / legs;
        goral_vec3 way = goral_vec3_normalize(level_way(h->points[first], h->points[last]));
        goral_vec3 left = goral_vec3_cross(UP, way);
        goral_touch sides[2] = {{.distance = 0}, {.distance = 0}};
        for (int side = 0; side < 2; side++)
            sound(h, stepped(h->points[(first + last) / 2], left, side ? -3.0f : 3.0f),
                  &sides[side]);
        if (last > first)
            h->legs[h->leg_count++] =
                (leg){order[i],
                      h->points[first],
                      way,
                      goral_vec3_scale(left, sides[0].point.y > sides[1].point.y ? 1.0f : -1.0f),
                      .first_point = first,
                      last - first + 1};
    }
    return true;
}

bool route_plan(hike *h, bool is_wild, goral_error *error) {
    return is_wild ? plan_wild(h, error) : plan_trail(h, error);
}

// ---- Following it

// The number of the point that ends the nearest stretch.
static int32_t nearest_stretch(const goral_vec3 *points, int32_t count, goral_vec3 at,
                               float *distance, float *share) {
    int32_t best = 1;
    float gone = 0, behind = 0;
    *distance = INFINITY;
    for (int32_t i = 1; i < count; i++) {
        goral_vec3 way = level_way(points[i - 1], points[i]);
        float length = goral_vec3_length(way);
        float t =
            length > 0
                ? clamped(goral_vec3_dot(level_way(points[i - 1], at), way) / (length * length), 0,
                          1)
                : 0;
        float apart = goral_vec3_length(level_way(stepped(points[i - 1], way, t), at));
        if (apart < *distance) {
            *distance = apart;
            behind = gone + t * length;
            best = i;
        }
        gone += length;
    }
    *share = gone > 0 ? behind / gone : 1;
    return best;
}

float route_share(const hike *h, const leg *l, goral_vec3 at, float *distance) {
    float share;
    nearest_stretch(&h->points[l->first_point], l->point_count, at, distance, &share);
    return share;
}

bool route_resume(const hike *h, int32_t leg_number, bool is_lost) {
    const leg *l = &h->legs[leg_number];
    const goral_vec3 *points = &h->points[l->first_point];
    goral_walker *walker = goral_object_walker(h->scene, h->hiker);
    goral_walker_desc desc = goral_walker_describe(walker);
    goral_vec3 at = goral_object_position(h->scene, h->hiker),
               path[MOST_POINTS / 4 + LONGEST_DETOUR];
    float distance, share;
    int32_t next = nearest_stretch(points, l->point_count, at, &distance, &share), count = 0;
    desc.next_point = next;
    if (is_lost || (distance > ASTRAY && share > 0)) {
        bool is_open = is_open_ground(l->situation);
        next = !is_open ? (share < 0.8f ? 0 : 1) : next + (next + 1 < l->point_count);
        goral_route_desc search = search_between(h, at, points[next], 14);
        search.slope_limit.value = WILD_SLOPE;
        count = goral_route_find(&search, path, LONGEST_DETOUR, NULL);
        if (!count || count > LONGEST_DETOUR)
            return false;
        desc.next_point = 0;
    }
    next = count ? next : 0;
    memcpy(path + count, points + next, (size_t)(l->point_count - next) * sizeof *path);
    count += l->point_count - next;
    // It goes on into the next leg, and so does not slow for the end of this one.
    if (leg_number + 1 < h->leg_count)
        path[count++] = h->points[l[1].first_point + 1];
    desc.path = path;
    desc.path_count = count;
    desc.velocity = desc.facing = VEC(0, 0, 0);
    return goral_walker_set(walker, &desc, NULL);
}
