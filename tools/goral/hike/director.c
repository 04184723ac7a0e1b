// Sends the hiker from leg to leg, finds the way again after a fall, and lets the player take over.
#include "director.h"

#define FIELD(member, kind) \
    { GORAL_FIELD(director, member, kind) }

#define NEXT_LEG 0.6f     // metres from the end of one
#define PLAYER_SPEED 1.3f // metres a second
#define PLAYER_IDLE 6.0f  // seconds, after which it goes on by itself
#define PATIENCE 1.5f     // for which it stands blocked before it looks for another way
#define LONGEST_STUCK 8.0f
#define GAIN 0.6f // metres

static const goral_binding controls[] = {
    {.action = "right", .key = GORAL_KEY_RIGHT},
    {.action = "right", .key = GORAL_KEY_D},
    {.action = "right", .button = GORAL_PAD_LEFT_STICK_RIGHT},
    {.action = "right", .key = GORAL_KEY_LEFT, .negative = true},
    {.action = "right", .key = GORAL_KEY_A, .negative = true},
    {.action = "right", .button = GORAL_PAD_LEFT_STICK_LEFT, .negative = true},
    {.action = "ahead", .key = GORAL_KEY_UP},
    {.action = "ahead", .key = GORAL_KEY_W},
    {.action = "ahead", .button = GORAL_PAD_LEFT_STICK_UP},
    {.action = "ahead", .key = GORAL_KEY_DOWN, .negative = true},
    {.action = "ahead", .key = GORAL_KEY_S, .negative = true},
    {.action = "ahead", .button = GORAL_PAD_LEFT_STICK_DOWN, .negative = true},
    {.action = "go on", .key = GORAL_KEY_ENTER},
    {.action = "go on", .button = GORAL_PAD_A},
};

static void put_at_start_of(const hike *h, int32_t number) {
    const leg *l = &h->legs[number];
    goral_object_set_position(h->scene, h->hiker, l->from);
    goral_object_set_rotation(h->scene, h->hiker, leg_rotation(l));
    goral_object_teleport(h->scene, h->hiker);
    route_resume(h, number, false);
}

// It takes up whichever leg is nearest, but does not skip one that it has only strayed from.
static void find_the_way(const hike *h, director *d, bool is_lost) {
    goral_vec3 at = goral_object_position(h->scene, h->hiker);
    float least = INFINITY;
    int32_t was_on = d->leg;
    for (int32_t i = 0; i < h->leg_count; i++) {
        float distance, share = route_share(h, &h->legs[i], at, &distance);
        distance += 0.5f * fabsf(at.y - h->legs[i].from.y - share * h->legs[i].rise) *
                        (h->legs[i].length > 0) -
                    (i == was_on ? 3 : 0);
        d->leg = distance < least ? i : d->leg;
        least = distance < least ? distance : least;
    }
    if (!route_resume(h, d->leg, is_lost))
        goral_walker_steer(goral_object_walker(h->scene, h->hiker), VEC(0, 0, 0), VEC(0, 0, 0),
                           NULL);
}

static void steer(const hike *h, director *d, const goral_step *step) {
    goral_vec3 stick = {goral_scene_action(h->scene, step->input, "right").value, 0,
                        -goral_scene_action(h->scene, step->input, "ahead").value};
    float push = goral_vec3_length(stick);
    d->idle = push > 0 ? 0 : d->idle + step->dt;
    d->is_steered |= push > 0;
    if (!d->is_steered)
        return;
    d->has_arrived = false;
    stick = goral_quat_rotate(goral_quat_from_axis_angle(UP, d->yaw + d->turned), stick);
    goral_walker_steer(goral_object_walker(h->scene, h->hiker),
                       goral_vec3_scale(stick, PLAYER_SPEED / (push > 1 ? push : 1)), VEC(0, 0, 0),
                       NULL);
    if (d->idle > PLAYER_IDLE || goral_scene_action(h->scene, step->input, "go on").pressed) {
        d->is_steered = false;
        find_the_way(h, d, false);
    }
}

static void go_on(const hike *h, director *d, float dt) {
    const leg *l = &h->legs[d->leg];
    goral_vec3 at = goral_object_position(h->scene, h->hiker),
               end = h->points[l->first_point + l->point_count - 1];
    goral_walker_status status =
        goral_walker_get_state(goral_object_walker(h->scene, h->hiker)).status;
    float distance, left = goral_vec3_length(level_way(at, end)), was_stuck = d->stuck;
    d->share = route_share(h, l, at, &distance);
    bool is_last = d->leg + 1 == h->leg_count;
    if (!is_last && (left < NEXT_LEG || (d->share == 1 && left < 3 * NEXT_LEG))) {
        route_resume(h, ++d->leg, false);
        d->share = 0;
    }
    d->has_arrived |= is_last && left < 2 * NEXT_LEG && status != GORAL_WALKER_WALKING;
    d->stuck = d->has_arrived                   ? 0
               : status == GORAL_WALKER_WALKING ? clamped(d->stuck - dt / 4, 0, LONGEST_STUCK)
                                                : d->stuck + dt;
    // It may also shuffle to and fro, and get nowhere.
    bool has_got_on = d->has_arrived || goral_vec3_distance(at, d->last_gain) > GAIN;
    d->last_gain = has_got_on ? at : d->last_gain;
    d->since_gain = has_got_on ? 0 : d->since_gain + dt;
    if (d->stuck > LONGEST_STUCK || d->since_gain > LONGEST_STUCK) {
        d->rescues++;
        d->stuck = d->since_gain = 0;
        put_at_start_of(h, d->leg + (d->share > 0.5f && !is_last));
    } else if ((int)(d->stuck / PATIENCE) > (int)(was_stuck / PATIENCE)) {
        find_the_way(h, d, true);
    }
}

// It turns to the view, and waves.
static void celebrate(const hike *h, director *d, float dt) {
    bool waved = d->summit_time > 1.5f;
    d->summit_time = d->has_arrived ? d->summit_time + dt : 0;
    if (d->has_arrived && d->summit_time == dt)
        goral_walker_steer(goral_object_walker(h->scene, h->hiker), VEC(0, 0, 0),
                           level_way(goral_object_position(h->scene, h->hiker),
                                     goral_object_position(h->scene, h->camera)),
                           NULL);
    if (waved != (d->summit_time > 1.5f))
        goral_animator_play(goral_object_animator(h->scene, h->hiker),
                            &(goral_play){waved ? NULL : "hike wave", .layer = "upper body",
                                          .fade = GORAL_SET(0.5f)},
                            NULL);
}

static void update(const goral_step *step) {
    const hike *h = step->context;
    director *d = step->data;
    goral_ragdoll_state ragdoll = goral_ragdoll_get_state(goral_object_ragdoll(h->scene, h->hiker));
    steer(h, d, step);
    if (!d->is_steered && !ragdoll.down && !ragdoll.rising)
        go_on(h, d, step->dt);
    // It has fallen off the edge of the world.
    if (goral_object_position(h->scene, h->hiker).y < h->bounds.min.y - 20) {
        d->rescues++;
        put_at_start_of(h, d->leg);
    }
    celebrate(h, d, step->dt);
    mishaps_update(h, d, step);
    techniques_update(h, d, step);
    captions_update(h, d);
}

static void follow(const goral_step *step) {
    camera_follow(step->context, step->data, step);
    techniques_draw(step->context, step->data);
}

static void touch(const goral_step *step, const goral_event *event) {
    director *d = step->data;
    d->falls += event->type == GORAL_EVENT_FALL;
    if (event->type == GORAL_EVENT_RISEN && !d->is_steered) {
        d->has_arrived = false;
        find_the_way(step->context, d, false);
    }
}

bool director_begin(hike *h) {
    static const goral_field fields[] = {
        FIELD(leg, INT),           FIELD(falls, INT),
        FIELD(rescues, INT),       FIELD(is_steered, BOOL),
        FIELD(has_shoved, BOOL),   FIELD(has_arrived, BOOL),
        FIELD(idle, FLOAT),        FIELD(stuck, FLOAT),
        FIELD(boulder, INT),       FIELD(boulder_time, FLOAT),
        FIELD(summit_time, FLOAT), FIELD(off, UINT),
        FIELD(drawn, UINT),        FIELD(yaw, FLOAT),
        FIELD(focus, VEC3),        FIELD(last_gain, VEC3),
        FIELD(since_gain, FLOAT),
    };
    goral_walker_desc walker = {.step_height = GORAL_SET(0.55f),
                                .slope_limit = GORAL_SET(56 * GORAL_PI / 180),
                                .ground = GROUND};
    director first = {.planning = 1, .zoom = 1};
    h->camera = goral_object_create(h->scene, &(goral_object_desc){.name = "camera"});
    h->gaze = goral_object_create(h->scene, &(goral_object_desc){.name = "gaze"});
    if (!goral_scene_bind(h->scene, controls, sizeof controls / sizeof *controls) ||
        !goral_camera_add(h->scene, h->camera,
                          &(goral_camera_desc){.fov = 0.72f, .far_plane = 600}) ||
        !goral_ik_add(h->scene, h->gaze,
                      &(goral_ik_desc){h->hiker, GORAL_IK_LOOK, .weight = GORAL_SET(0)}) ||
        !goral_walker_add(h->scene, h->hiker, &walker) ||
        !goral_ragdoll_add(h->scene, h->hiker, NULL) || !captions_create(h))
        return false;
    put_at_start_of(h, 0);
    techniques_apply(h, &first);
    camera_follow(h, &first, NULL);
    h->director = goral_behaviour_register(
        h->scene, &(goral_behaviour_desc){"hike", sizeof first, &first, fields,
                                          sizeof fields / sizeof *fields, .update = update,
                                          .event = touch, .pose = follow, .context = h});
    return goral_component_add(h->scene, h->hiker, h->director, NULL);
}

hike_progress hike_get_progress(const hike *h) {
    const director *d = goral_component_get(h->scene, h->hiker, h->director);
    situation now = h->legs[d->leg].situation;
    return (hike_progress){h->hiker,
                           now,
                           d->leg,
                           d->share,
                           now == SHOVE     ? d->has_shoved
                           : now == BOULDER ? d->boulder != POISED
                                            : d->summit_time > 1,
                           d->has_arrived,
                           d->falls,
                           d->rescues};
}
