// A scene's life, and the order of its step.
#include "base/heap.h"
#include "scene/animation/attachment.h"
#include "scene/animation/component.h"
#include "scene/animation/step.h"
#include "scene/behaviours.h"
#include "scene/camera.h"
#include "scene/light.h"
#include "scene/light_2d.h"
#include "scene/materials/component.h"
#include "scene/motion/motion.h"
#include "scene/parts/figures.h"
#include "scene/parts/picture_batches.h"
#include "scene/physics/step.h"
#include "scene/pick/pickable.h"
#include "scene/picture.h"
#include "scene/rewind/past.h"
#include "scene/shapes/component.h"
#include "scene/sound/store.h"
#include "scene/sprites/component.h"
#include "scene/text/component.h"
#include "scene/tilemap/component.h"
#include "scene/tilemap/spawned_from.h"

enum {
    DEFAULT_STEP_RATE = 60,
    FASTEST_STEP_RATE = 10000
};

static const gr_type *const engine_types[GR_ENGINE_TYPES] = {
    [GR_CAMERA_TYPE] = &gr_camera_type,
    [GR_SPRITE_TYPE] = &gr_sprite_type,
    [GR_MATERIAL_TYPE] = &gr_material_type,
    [GR_LIGHT_2D_TYPE] = &gr_light_2d_type,
    [GR_LIGHT_TYPE] = &gr_light_type,
    [GR_SHAPE_TYPE] = &gr_shape_type,
    [GR_TEXT_TYPE] = &gr_text_type,
    [GR_PICKABLE_TYPE] = &gr_pickable_type,
    [GR_SPAWNED_FROM_TYPE] = &gr_spawned_from_type,
    [GR_TILEMAP_TYPE] = &gr_tilemap_type,
    [GR_MESH_TYPE] = &gr_mesh_type,
    [GR_LINES_TYPE] = &gr_lines_type,
    [GR_MODEL_TYPE] = &gr_model_type,
    [GR_ANIMATOR_TYPE] = &gr_animator_type,
    [GR_ATTACHMENT_TYPE] = &gr_attachment_type,
    [GR_BODY_TYPE] = &gr_body_type,
    [GR_MOVER_TYPE] = &gr_mover_type,
    [GR_COLLIDER_TYPE] = &gr_collider_type,
    [GR_CONSTRAINT_TYPE] = &gr_constraint_type,
    [GR_WALKER_TYPE] = &gr_walker_type,
    [GR_FOOT_IK_TYPE] = &gr_foot_ik_type,
    [GR_IK_TYPE] = &gr_ik_type,
    [GR_RAGDOLL_TYPE] = &gr_ragdoll_type,
    [GR_SOUND_TYPE] = &gr_sound_type,
};

static const goral_input idle;

static void free_scene(goral_scene *scene) {
    goral_allocator allocator = scene->allocator;
    for (uint32_t i = 0; i < scene->types.count; i++) {
        gr_type *type = scene->types.items[i];
        if (type->calls->free)
            type->calls->free(scene, type);
        gr_free(&scene->lasting, type, type->storage_size);
    }
    gr_array_free(&scene->lasting, &scene->types);
    gr_ids_free(&scene->tree.ids, &allocator);
    gr_array_free(&allocator, &scene->tree.links);
    gr_transforms_free(&scene->transforms, &allocator);
    gr_interner_free(&scene->texts, &allocator);
    gr_array_free(&allocator, &scene->names);
    gr_members_free(&scene->noted, &allocator);
    gr_array_free(&allocator, &scene->notes);
    gr_array_free(&allocator, &scene->events);
    gr_array_free(&allocator, &scene->layers);
    gr_array_free(&allocator, &scene->pieces);
    gr_array_free(&allocator, &scene->piece_order);
    gr_array_free(&allocator, &scene->piece_matrices);
    gr_batching_free(&scene->batching, &allocator);
    gr_array_free(&allocator, &scene->bindings);
    gr_interner_free(&scene->constants, &scene->lasting);
    gr_interner_free(&scene->warnings, &allocator);
    gr_past_free(scene);
    gr_shared_release(scene->heap);
    allocator = scene->lasting;
    gr_free(&allocator, scene, sizeof *scene);
}

static bool furnish(goral_scene *scene) {
    const goral_allocator *allocator = &scene->allocator;
    if (!scene->heap || !gr_array_reserve(allocator, &scene->tree.links, 1) ||
        !gr_array_reserve(allocator, &scene->names, 1) ||
        !gr_transforms_reserve(&scene->transforms, allocator, 0) ||
        !gr_array_reserve(&scene->lasting, &scene->types, GR_ENGINE_TYPES))
        return false;
    for (size_t i = 0; i < GR_ENGINE_TYPES; i++) {
        gr_type *type = gr_allocate(&scene->lasting, engine_types[i]->storage_size);
        if (!type)
            return false;
        *type = *engine_types[i];
        scene->types.items[scene->types.count++] = type;
    }
    return true;
}

goral_scene *goral_scene_create(const goral_scene_desc *desc, goral_error *error) {
    goral_scene_desc d = desc ? *desc : (goral_scene_desc){0};
    if (d.step_rate < 0 || d.step_rate > FASTEST_STEP_RATE) {
        gr_error_set(error, GORAL_ERROR_ARGUMENT, "step_rate is %d; it must be 1 to %d",
                     d.step_rate, FASTEST_STEP_RATE);
        return NULL;
    }
    goral_scene *scene = gr_allocate(&d.allocator, sizeof *scene);
    if (scene) {
        scene->lasting = d.allocator;
        scene->heap = gr_heap_create(&d.allocator);
        scene->allocator = gr_heap_allocator(scene->heap);
        scene->log = d.log;
        scene->jobs = d.jobs;
        scene->profiler = d.profiler;
        scene->simd = gr_simd_choose();
        scene->step_rate = d.step_rate ? d.step_rate : DEFAULT_STEP_RATE;
        scene->input = &idle;
        if (furnish(scene))
            return scene;
        free_scene(scene);
    }
    gr_out_of_memory(error);
    return NULL;
}

void goral_scene_destroy(goral_scene *scene) {
    if (!scene)
        return;
    if (scene->callbacks) {
        (void)gr_scene_fail(scene, GORAL_ERROR_ARGUMENT,
                            "a scene cannot be destroyed from one of its own behaviours");
        return;
    }
    goral_scene_clear(scene);
    free_scene(scene);
}

// Worked out from the count each time, so that a rate which does not divide a second never drifts.
static gr_ticks time_after(uint64_t steps, int32_t step_rate) {
    uint64_t rate = (uint64_t)step_rate;
    return (gr_ticks)(steps / rate) * GR_TICKS_PER_SECOND +
           (gr_ticks)(steps % rate) * GR_TICKS_PER_SECOND / step_rate;
}

// Sprites come before animators, whose machines read the sprites' clocks. They give the events.
static bool run_clocks(goral_scene *scene) {
    gr_actors_prepare(scene);
    bool whole = true;
    for (uint32_t i = 0; i < GR_ENGINE_TYPES; i++)
        if (engine_types[i]->calls->animate)
            whole &= engine_types[i]->calls->animate(scene, scene->types.items[i]);
    return gr_actors_advance(scene) && whole;
}

static void mark(const goral_scene *scene, const char *stage) {
    if (scene->profiler.mark)
        scene->profiler.mark(&(goral_stage){stage}, scene->profiler.context);
}

bool goral_scene_step(goral_scene *scene, const goral_input *input) {
    if (scene->callbacks)
        return gr_scene_fail(scene, GORAL_ERROR_ARGUMENT,
                             "a scene cannot be stepped from one of its own behaviours");
    input = input ? input : &idle;
    mark(scene, "history");
    bool is_noted = gr_past_note_step(scene, &input);
    mark(scene, "behaviours");
    gr_transforms_begin_step(&scene->transforms);
    gr_stamp_clock_step(&scene->stamp_clock);
    for (uint32_t i = 0; i < scene->types.count; i++)
        if (scene->types.items[i]->calls->begin_step)
            scene->types.items[i]->calls->begin_step(scene, scene->types.items[i]);
    scene->transforms.in_step = true;
    scene->input = input;

    gr_behaviours_run(scene);

    scene->now = time_after(++scene->steps, scene->step_rate);
    scene->events.count = 0;
    mark(scene, "animation");
    bool whole = run_clocks(scene);

    whole &= gr_actors_move(scene);
    mark(scene, "physics");
    whole &= gr_ragdolls_prepare(scene);
    whole &= gr_bodies_step(scene);
    mark(scene, "walkers");
    whole &= gr_walkers_step(scene);
    mark(scene, "poses");
    // Each object is now in its place.
    gr_actors_pose(scene, !gr_behaviours_can_pose(scene) && !gr_poses_are_corrected(scene));
    mark(scene, "IK");
    whole &= gr_foot_iks_step(scene);
    whole &= gr_iks_step(scene);
    mark(scene, "ragdolls");
    whole &= gr_ragdolls_step(scene);
    mark(scene, "finish");
    gr_behaviours_pose(scene);
    gr_actors_finish(scene);

    mark(scene, NULL);
    scene->input = &idle;
    scene->transforms.in_step = false;
    return (whole && is_noted) || gr_scene_out_of_memory(scene);
}

int32_t goral_scene_step_rate(const goral_scene *scene) {
    return scene->step_rate;
}

int64_t goral_scene_steps(const goral_scene *scene) {
    return (int64_t)scene->steps;
}

double goral_scene_time(const goral_scene *scene) {
    return gr_ticks_to_seconds(scene->now);
}
