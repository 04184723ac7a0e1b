// goral sim: steps a scene with no picture, and prints a line of JSON for each step.
#include "document.h"
#include "json.h"
#include "report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define SHEET_OBJECT "sprite"

typedef struct arguments {
    source source;
    goral_optional_double seconds;
    word_list traced;
    const char *clip;
    int32_t threads;
} arguments;

typedef struct trace {
    const char *name;
    goral_object object;
} trace;

typedef struct simulation {
    document file;
    trace *traces;
    int trace_count;
} simulation;

static void write_nodes(json *out, const goral_scene *scene, goral_object object,
                        const goral_model *model) {
    json_begin_object(out, "nodes");
    for (int32_t i = 0; i < goral_model_contents(model)->node_count; i++) {
        char key[sizeof "-2147483648"];
        snprintf(key, sizeof key, "%d", i);
        json_floats(out, key, goral_object_joint_matrix(scene, object, i).m, 16);
    }
    json_end_object(out);
}

static void write_playing(json *out, goral_playing base) {
    if (base.state)
        json_text(out, "state", base.state);
    if (base.clip) {
        json_text(out, "clip", base.clip);
        json_double(out, "clip_time", base.time);
    }
}

static void write_motion(json *out, const goral_scene *scene, goral_object object) {
    static const char *const statuses[] = {"standing", "walking", "arrived",
                                           "blocked",  "falling", "no_ground"};
    const goral_walker *walker = goral_object_walker(scene, object);
    if (walker)
        json_text(out, "walker", statuses[goral_walker_get_state(walker).status]);
    goral_ik_result result = goral_object_ik_result(scene, object);
    if (result.reached || result.miss > 0) {
        json_bool(out, "reached", result.reached);
        json_double(out, "miss", (double)result.miss);
    }
}

static void write_trace(json *out, goral_scene *scene, const trace *traced) {
    goral_transform world =
        goral_mat4_to_transform(goral_object_world_matrix(scene, traced->object));
    goral_sprite_state sprite = goral_sprite_get_state(scene, traced->object);
    json_begin_object(out, traced->name);
    json_vec3(out, "position", world.position);
    json_quat(out, "rotation", world.rotation);
    goral_body body = goral_object_body(scene, traced->object);
    if (body.index) {
        json_vec3(out, "velocity", goral_body_velocity(goral_scene_physics(scene), body));
        json_vec3(out, "angular_velocity",
                  goral_body_angular_velocity(goral_scene_physics(scene), body));
    }
    write_motion(out, scene, traced->object);
    if (sprite.sheet)
        json_int(out, "frame", sprite.frame);
    write_playing(out, goral_object_playing(scene, traced->object, NULL));
    goral_model_desc model;
    if (goral_model_describe(scene, traced->object, &model))
        write_nodes(out, scene, traced->object, model.model);
    json_end_object(out);
}

static void write_event(json *out, const goral_scene *scene, const goral_event *event) {
    json_begin_object(out, NULL);
    json_text(out, "type", goral_event_type_name(event->type));
    bool is_physical = event->type >= GORAL_EVENT_TRIGGER_ENTER;
    json_text(out, is_physical ? "a" : "object", goral_object_name(scene, event->object));
    if (event->other.index)
        json_text(out, "b", goral_object_name(scene, event->other));
    if (event->type == GORAL_EVENT_CONTACT_BEGIN || event->type == GORAL_EVENT_CONTACT_HIT) {
        json_vec3(out, "point", event->point);
        json_vec3(out, "normal", event->normal);
        json_double(out, "speed", (double)event->speed);
    }
    if (event->type == GORAL_EVENT_FOOTFALL) {
        json_vec3(out, "point", event->point);
        json_vec3(out, "normal", event->normal);
    }
    if (event->layer)
        json_text(out, "layer", event->layer);
    if (event->clip)
        json_text(out, "clip", event->clip);
    if (event->name)
        json_text(out, "name", event->name);
    json_end_object(out);
}

static void write_step(json *out, const simulation *sim) {
    goral_scene *scene = sim->file.scene;
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, goral_scene_hash(scene));
    json_begin_object(out, NULL);
    json_double(out, "time", goral_scene_time(scene));
    json_text(out, "hash", hash);

    json_begin_object(out, "objects");
    for (int i = 0; i < sim->trace_count; i++)
        if (goral_object_exists(scene, sim->traces[i].object))
            write_trace(out, scene, &sim->traces[i]);
    json_end_object(out);

    json_begin_array(out, "events");
    goral_events events = goral_scene_events(scene);
    for (int32_t i = 0; i < events.count; i++)
        write_event(out, scene, &events.items[i]);
    json_end_array(out);
    json_end_object(out);
}

static bool add_trace(simulation *sim, const char *name, goral_error *error) {
    for (int i = 0; i < sim->trace_count; i++)
        if (strcmp(sim->traces[i].name, name) == 0)
            return true;
    trace *added = &sim->traces[sim->trace_count++];
    added->name = name;
    return document_find_object(&sim->file, name, &added->object, error);
}

static bool play_sheet(simulation *sim, const char *clip, goral_error *error) {
    goral_scene *scene = sim->file.scene;
    goral_object object = goral_object_create(scene, &(goral_object_desc){.name = SHEET_OBJECT});
    goral_sprite_desc sprite = {.sheet = sim->file.sheet, .clip = clip};
    return document_check(&sim->file, goral_sprite_add(scene, object, &sprite), error) &&
           add_trace(sim, SHEET_OBJECT, error);
}

static bool simulate(simulation *sim, const arguments *args, goral_error *error) {
    int32_t clip;
    sim->traces = calloc((size_t)args->traced.count + 1, sizeof *sim->traces);
    if (!sim->traces)
        return fail(error, "out of memory");
    if (!document_find_clip(&sim->file, args->clip, &clip, error) ||
        (sim->file.sheet && !play_sheet(sim, args->clip, error)))
        return false;
    for (int i = 0; i < args->traced.count; i++)
        if (!add_trace(sim, args->traced.items[i], error))
            return false;

    json out = {.out = stdout};
    int64_t steps = llround(args->seconds.value * goral_scene_step_rate(sim->file.scene));
    for (int64_t i = 0; i < steps && !ferror(stdout); i++) {
        if (!document_check(&sim->file, goral_scene_step(sim->file.scene, NULL), error))
            return false;
        write_step(&out, sim);
    }
    return true;
}

static bool run(const void *given, goral_error *error) {
    const arguments *args = given;
    goral_thread_pool *pool =
        goral_thread_pool_create(&(goral_thread_pool_desc){.threads = args->threads}, error);
    if (!pool)
        return false;
    simulation sim = {0};
    bool done = document_open(&sim.file, &args->source, (goral_files){0},
                              goral_thread_pool_jobs(pool), error) &&
                simulate(&sim, args, error);
    free(sim.traces);
    document_close(&sim.file);
    goral_thread_pool_destroy(pool);
    return done;
}

static const option options[] = {
    FILE_OPERAND(arguments),
    {"--seconds", .value = "S", STORE(arguments, seconds, NUMBER), .required = true, .most = 1e7,
     .help = "How long to run, at 60 steps a second"},
    {"--trace", .value = "NAME", STORE(arguments, traced, WORDS),
     .help = "Report an object, by id, path or name; may be repeated"},
    {"--threads", .value = "N", STORE(arguments, threads, INTEGER), .least = 1, .most = 256,
     .help = "Threads to step on (default 1); the output is the same"},
    {"--clip", .value = "NAME", STORE(arguments, clip, WORD),
     .help = "The clip of a sheet to play (default: the first)"},
    GRID_OPTIONS(arguments),
    {0},
};

const command sim_command = {
    .name = "sim",
    .summary = "Step a scene with no picture, and print a line of JSON a step",
    .details = "A line has the time, a hash of the whole simulation, the traced objects in world\n"
               "space, and the step's events. A sheet plays as one object, \"" SHEET_OBJECT
               "\", which is\nalways traced. No display or OpenGL is needed.\n",
    .examples = "  goral sim level.json --seconds 2 --trace hero --trace house/door\n"
                "  goral sim hero.aseprite --seconds 1 --clip run\n",
    .options = options,
    .arguments_size = sizeof(arguments),
    .check = source_check,
    .run = run,
};
