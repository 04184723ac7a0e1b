// Collect every gem, and mind the beam. The level is assets/level.json, which names the controls
// and says which objects have the behaviours below. Save it while the game runs, and press Enter.
#include <goral/goral.h>

#define TITLE "Starter"

// A behaviour's data. It is part of the scene, so it is saved, and rewound, with all the rest.
typedef struct player {
    float speed;          // metres a second
    goral_object caption; // a text that shows the score
    float seconds;        // taken so far
} player;

// The keys that a scene file may give it.
static const goral_field player_fields[] = {
    {GORAL_FIELD(player, speed, FLOAT)},
    {GORAL_FIELD(player, caption, OBJECT)},
    {GORAL_FIELD(player, seconds, FLOAT)},
};

// The walker needs only a velocity: it finds its own footholds, and has no clips.
static void walk(const goral_step *step, float speed) {
    goral_vec3 stick = {goral_scene_action(step->scene, step->input, "right").value, 0,
                        goral_scene_action(step->scene, step->input, "back").value};
    goral_vec3 velocity = goral_vec3_scale(stick, speed / fmaxf(goral_vec3_length(stick), 1));
    goral_walker_steer(goral_object_walker(step->scene, step->self), velocity, (goral_vec3){0},
                       NULL);
}

static void follow_with_camera(const goral_step *step) {
    goral_object camera = goral_scene_camera(step->scene);
    goral_vec3 now = goral_object_position(step->scene, camera);
    goral_vec3 wanted =
        goral_vec3_add(goral_object_position(step->scene, step->self), (goral_vec3){0, 4, 6.5f});
    goral_object_set_position(step->scene, camera, goral_vec3_lerp(now, wanted, 3 * step->dt));
}

// Sixty times a second.
static void play(const goral_step *step) {
    player *self = step->data;
    walk(step, self->speed);
    follow_with_camera(step);

    int32_t left =
        goral_component_objects(step->scene, goral_type_find(step->scene, "gem"), NULL, 0);
    if (left > 0) {
        self->seconds += step->dt;
        goral_text_printf(step->scene, self->caption, "Gems left: %d\n%.1f s", left, self->seconds);
    } else {
        goral_text_printf(step->scene, self->caption, "You win, in %.1f s!\nEnter plays again.",
                          self->seconds);
    }
}

static void collect(const goral_step *step, const goral_event *event) {
    if (event->type == GORAL_EVENT_TRIGGER_ENTER && goral_object_walker(step->scene, event->other))
        goral_object_destroy(step->scene, step->self);
}

// The level says how long it lies there before it gets up.
static void knock_down(const goral_step *step, const goral_event *event) {
    goral_ragdoll *ragdoll = goral_object_ragdoll(step->scene, event->other);
    if (event->type == GORAL_EVENT_TRIGGER_ENTER && ragdoll &&
        !goral_ragdoll_get_state(ragdoll).rising)
        goral_ragdoll_set_mode(ragdoll, GORAL_RAGDOLL_LIMP, NULL);
}

static const goral_behaviour_desc player_behaviour = {
    .name = "player",
    .size = sizeof(player),
    .defaults = &(player){.speed = 2},
    .fields = player_fields,
    .field_count = sizeof player_fields / sizeof *player_fields,
    .update = play,
};

static const goral_behaviour_desc gem_behaviour = {.name = "gem", .event = collect};
static const goral_behaviour_desc hazard_behaviour = {.name = "hazard", .event = knock_down};

static bool register_behaviours(goral_scene *scene) {
    return goral_behaviour_register(scene, &player_behaviour).index &&
           goral_behaviour_register(scene, &gem_behaviour).index &&
           goral_behaviour_register(scene, &hazard_behaviour).index;
}

static bool start_level(goral_app *app) {
    return goral_scene_load(goral_app_scene(app), goral_app_assets(app), "level.json", NULL);
}

// Time runs backwards at twice its speed, and meanwhile no step is taken.
static void rewind_if(goral_app *app, bool wanted) {
    goral_scene *scene = goral_app_scene(app);
    double steps = 2 * goral_app_frame_seconds(app) * goral_scene_step_rate(scene);
    int64_t earlier = goral_scene_steps(scene) - llround(fmax(steps, 1));
    if (wanted && earlier > goral_scene_history(scene).first)
        goral_scene_seek(scene, earlier);
    goral_app_set_time_scale(app, wanted ? 0 : 1);
}

// If anything fails, the log says why.
int main(void) {
    goral_app_desc desc = {
        .title = TITLE, .root = "assets", .beside_program = true, .log.write = goral_log_to_stderr};
    goral_app *app = goral_app_create(&desc, NULL);
    if (!app)
        return 1;

    bool started =
        register_behaviours(goral_app_scene(app)) && start_level(app) &&
        goral_scene_keep_history(goral_app_scene(app), &(goral_history_desc){.seconds = 30});
    while (started && goral_app_frame(app)) {
        const goral_input *input = goral_app_input(app);
        rewind_if(app, goral_key_down(input, GORAL_KEY_R));
        if (goral_key_pressed(input, GORAL_KEY_ENTER))
            start_level(app); // a level with a mistake in it leaves this one running
        if (goral_key_pressed(input, GORAL_KEY_ESCAPE))
            goral_app_quit(app);
    }
    bool ok = started && goral_app_error(app)->code == GORAL_OK;
    goral_app_destroy(app);
    return ok ? 0 : 1;
}
