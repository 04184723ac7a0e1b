// Animation's stages of a step. Each looks only at the actors that are awake.
#include "scene/animation/step.h"

#include "base/jobs.h"
#include "base/sort.h"
#include "scene/animation/attachment.h"
#include "scene/animation/poses.h"
#include "scene/animation/puppet.h"
#include "scene/animation/rigs.h"
#include "scene/motion/motion.h"
#include "scene/physics/step.h"
#include "scene/placement.h"
#include "scene/sprites/playback.h"

enum {
    FEWEST_IN_A_TASK = 8, // fewer are not worth waking a thread for
    LOOK_AHEAD = 3,       // actors
};

// The actor at that place among those awake, or null. It asks for the memory of one to come.
static gr_actor *awake_actor(const goral_scene *scene, uint32_t place) {
    const gr_index_array *awake = &gr_animation_of(scene)->awake.slots;
    const gr_actor *coming = place + LOOK_AHEAD < awake->count
                                 ? gr_actor_animated(scene, awake->items[place + LOOK_AHEAD])
                                 : NULL;
    if (coming)
        gr_animator_prefetch(coming->animator);
    return gr_actor_animated(scene, awake->items[place]);
}

void gr_actors_prepare(goral_scene *scene) {
    const gr_index_array *awake = &gr_animation_of(scene)->awake.slots;
    gr_rigs_retire(scene);
    for (uint32_t i = 0; i < awake->count; i++) {
        uint32_t slot = awake->items[i];
        gr_actor *actor = gr_actor_in(scene, slot);
        if (actor && actor->animator && !actor->matrices)
            gr_puppet_count_loops(scene, slot, actor);
        else if (actor && actor->directed && !actor->animator)
            gr_scene_warn_of(scene, slot, "its animator has no model or sprite to play on");
    }
}

// ---- Clocks and events

static bool report_events(goral_scene *scene, uint32_t slot, const goral_animator *animator) {
    static const goral_event_type types[] = {
        [GORAL_ANIMATOR_EVENT] = GORAL_EVENT_FRAME,
        [GORAL_ANIMATOR_LOOP] = GORAL_EVENT_CLIP_LOOP,
        [GORAL_ANIMATOR_FINISH] = GORAL_EVENT_CLIP_FINISH,
        [GORAL_ANIMATOR_ENTER] = GORAL_EVENT_STATE_ENTER,
        [GORAL_ANIMATOR_EXIT] = GORAL_EVENT_STATE_EXIT,
    };
    goral_animator_events events = goral_animator_get_events(animator);
    for (int32_t i = 0; i < events.count; i++) {
        const goral_animator_event *from = &events.items[i];
        goral_event event = {types[from->type], gr_hierarchy_object(&scene->tree, slot), from->clip,
                             from->name, .layer = from->layer};
        if (!gr_array_push(&scene->allocator, &scene->events, event))
            return false;
    }
    return true;
}

static bool event_precedes(const void *context, uint32_t a, uint32_t b) {
    const goral_event *events = context;
    uint32_t first = events[a].object.index;
    uint32_t second = events[b].object.index;
    return first != second ? first < second : a < b;
}

// Brings each object's together, so that the order in which actors woke counts for nothing.
static bool order_events(goral_scene *scene) {
    gr_animation *all = gr_animation_of(scene);
    uint32_t count = scene->events.count;
    if (!gr_array_reserve(&scene->allocator, &all->event_order, scene->events.capacity) ||
        !gr_array_reserve(&scene->allocator, &all->ordered_events, scene->events.capacity))
        return false;
    for (uint32_t i = 0; i < count; i++)
        all->event_order.items[i] = i;
    gr_sort_indices(all->event_order.items, count, event_precedes, scene->events.items);
    for (uint32_t i = 0; i < count; i++)
        all->ordered_events.items[i] = scene->events.items[all->event_order.items[i]];
    memcpy(scene->events.items, all->ordered_events.items, count * sizeof *scene->events.items);
    return true;
}

bool gr_actors_advance(goral_scene *scene) {
    gr_animation *all = gr_animation_of(scene);
    const uint32_t sprites_events = scene->events.count;
    const double seconds = 1 / (double)scene->step_rate;
    bool whole = true;
    goral_error cause;
    all->advancing = true;
    all->started_sprites = false;
    for (uint32_t i = 0; i < all->awake.slots.count; i++) {
        uint32_t slot = all->awake.slots.items[i];
        gr_actor *actor = awake_actor(scene, i);
        if (!actor)
            continue;
        actor->stepped = true;
        whole &= gr_animator_advance(actor->animator, seconds, &cause);
        whole &= report_events(scene, slot, actor->animator);
    }
    all->advancing = false;
    // A clip that began part of the way through the step has the rest of it to play.
    if (all->started_sprites)
        whole &= gr_sprites_advance(scene);
    return (scene->events.count == sprites_events || order_events(scene)) && whole;
}

// ---- Poses

typedef struct posing {
    const goral_scene *scene;
    uint32_t tasks;
    bool with_matrices;
} posing;

static void pose_some(uint32_t task, void *data) {
    const posing *job = data;
    gr_animation *all = gr_animation_of(job->scene);
    uint64_t count = all->awake.slots.count;
    for (uint64_t i = count * task / job->tasks; i < count * (task + 1) / job->tasks; i++) {
        uint32_t slot = all->awake.slots.items[i];
        gr_actor *actor = awake_actor(job->scene, (uint32_t)i);
        if (!actor || !actor->matrices)
            continue;
        gr_actor_make_pose(actor, &all->scratch[task]);
        if (job->with_matrices)
            gr_actor_make_matrices(job->scene, slot, actor);
    }
}

// The first is always large enough for every graph.
static bool match_first_scratch(goral_scene *scene, gr_scratch *scratch) {
    gr_animation *all = gr_animation_of(scene);
    for (uint32_t i = 1; scratch->size < all->scratch[0].size && i < all->rig_keys.entries.count;
         i++) {
        const goral_graph *graph = gr_rig_at(scene, i)->graph;
        if (graph && !gr_scratch_reserve(scratch, &scene->allocator, graph))
            return false;
    }
    return true;
}

// If memory is short, the same work is shared among fewer tasks.
static void pose_all(goral_scene *scene, bool with_matrices) {
    gr_animation *all = gr_animation_of(scene);
    uint32_t wanted = scene->jobs.run ? all->awake.slots.count / FEWEST_IN_A_TASK : 0;
    posing job = {scene, 1, with_matrices};
    while (job.tasks < GR_MIN(wanted, (uint32_t)GR_MOST_POSE_TASKS) &&
           match_first_scratch(scene, &all->scratch[job.tasks]))
        job.tasks++;
    gr_jobs_run(&scene->jobs, &(goral_job){pose_some, &job, job.tasks});
}

void gr_actors_pose(goral_scene *scene, bool final) {
    pose_all(scene, final);
    gr_animation_of(scene)->posing = !final;
}

// ---- Root motion

// Seen through a mirror, a turn goes the other way about the axes that lie in the mirror.
static goral_quat mirrored(goral_quat turn, goral_vec3 scale) {
    return (goral_quat){scale.y * scale.z < 0 ? -turn.x : turn.x,
                        scale.x * scale.z < 0 ? -turn.y : turn.y,
                        scale.x * scale.y < 0 ? -turn.z : turn.z, turn.w};
}

static bool move_by(goral_scene *scene, uint32_t slot, goral_transform motion, goral_error *error) {
    goral_transform own = gr_object_transform(scene, slot);
    goral_vec3 travel = goral_quat_rotate(own.rotation, goral_vec3_mul(own.scale, motion.position));
    goral_mat4 to_world = gr_transforms_world(&scene->transforms, &scene->tree, slot, 0);
    if (!gr_mover_drive(scene, slot, goral_mat4_transform_vector(to_world, motion.position)))
        own.position = goral_vec3_add(own.position, travel);
    own.rotation = goral_quat_mul(own.rotation, mirrored(motion.rotation, own.scale));
    return gr_object_set_transform(scene, slot, own, error);
}

bool gr_actors_move(goral_scene *scene) {
    const gr_index_array *awake = &gr_animation_of(scene)->awake.slots;
    bool whole = true;
    for (uint32_t i = 0; i < awake->count; i++) {
        uint32_t slot = awake->items[i];
        const gr_actor *actor = gr_actor_animated(scene, slot);
        if (!actor || !gr_rig_at(scene, actor->rig)->moves_object ||
            !(gr_animator_flags(actor->animator) & GR_ANIMATOR_MOVED) ||
            gr_is_attached(scene, slot) || gr_is_walked(scene, slot) ||
            gr_is_floored(scene, slot) ||
            move_by(scene, slot, goral_animator_root_motion(actor->animator), &scene->error))
            continue;
        whole &= scene->error.code != GORAL_ERROR_MEMORY;
        gr_scene_log_error_in(scene, slot);
    }
    return whole;
}

// ---- The end

// False once it may sleep.
static bool finish(goral_scene *scene, uint32_t slot, gr_actor *actor) {
    uint32_t flags = gr_animator_flags(actor->animator);
    bool changed = actor->matrices && flags & (GR_POSE_CHANGED | GR_POSE_LENT);
    if (changed || actor->glides)
        gr_slot_set_add(&gr_animation_of(scene)->reposed, slot);
    actor->glides = changed && !(flags & GR_POSE_CUT);
    if (changed)
        gr_attachments_follow(scene, slot, !actor->glides);
    return changed || !actor->matrices || !(flags & GR_ANIMATOR_ASLEEP);
}

void gr_actors_finish(goral_scene *scene) {
    gr_animation *all = gr_animation_of(scene);
    if (all->posing)
        pose_all(scene, true);
    all->posing = false;
    all->lent.slots.count = 0;
    uint32_t count = all->awake.slots.count;
    all->awake.slots.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = all->awake.slots.items[i];
        gr_actor *actor = gr_actor_animated(scene, slot);
        if (actor && finish(scene, slot, actor))
            gr_slot_set_add(&all->awake, slot);
    }
}
