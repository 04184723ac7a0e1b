// Calling a game's own code.
#include "scene/behaviours.h"

#include "scene/events.h"

static goral_step step_for(goral_scene *scene, const gr_pool *pool, gr_pool_item entry) {
    return (goral_step){scene,         scene->input, gr_scene_dt(scene),
                        *entry.object, entry.data,   pool->calls.context,
                        false};
}

static void start_waiting(goral_scene *scene, gr_pool *pool) {
    // Those added in this step wait for the next, and adding them sets this again.
    pool->any_waiting = pool->ready < pool->count;
    for (uint32_t i = 0; i < pool->ready; i++) {
        gr_pool_item entry = gr_pool_entry(pool, i);
        if (*entry.life != GR_WAITING && *entry.life != GR_RESUMING)
            continue;
        goral_step step = step_for(scene, pool, entry);
        step.resumed = *entry.life == GR_RESUMING;
        *entry.life = GR_STARTED;
        if (pool->calls.start)
            pool->calls.start(&step);
    }
}

static void update_page(goral_scene *scene, const gr_pool *pool, gr_pool_item first,
                        uint32_t count) {
    goral_step step = step_for(scene, pool, first);
    if (pool->update_batch) {
        pool->update_batch(&(goral_batch){scene, step.input, step.dt, first.object, first.data,
                                          (int32_t)count, step.context});
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (first.life[i] != GR_STARTED)
            continue;
        step.self = first.object[i];
        step.data = (char *)first.data + i * pool->type.size;
        pool->calls.update(&step);
    }
}

static void tell_of_events(goral_scene *scene, const gr_pool *pool) {
    for (uint32_t i = 0; pool->calls.event && i < gr_event_sides(scene); i++) {
        goral_event event = gr_event_side(scene, i);
        gr_pool_item entry = gr_pool_find(pool, gr_hierarchy_slot(&scene->tree, event.object));
        if (entry.object && *entry.life == GR_STARTED) {
            goral_step step = step_for(scene, pool, entry);
            pool->calls.event(&step, &event);
        }
    }
}

void gr_behaviours_run(goral_scene *scene) {
    scene->callbacks++;
    for (uint32_t i = 0; i < gr_pool_count(scene); i++) {
        gr_pool *pool = gr_pool_at(scene, i);
        if (pool->type.kind == GR_TYPE_BEHAVIOUR && pool->any_waiting)
            start_waiting(scene, pool);
    }
    for (uint32_t i = 0; i < gr_pool_count(scene); i++)
        tell_of_events(scene, gr_pool_at(scene, i));
    for (uint32_t i = 0; i < gr_pool_count(scene); i++) {
        const gr_pool *pool = gr_pool_at(scene, i);
        if (!pool->update_batch && !pool->calls.update)
            continue;
        uint32_t page = 1u << pool->page_shift;
        for (uint32_t first = 0; first < pool->ready; first += page)
            update_page(scene, pool, gr_pool_entry(pool, first), GR_MIN(page, pool->ready - first));
    }
    scene->callbacks--;
    gr_pools_tidy(scene);
}

bool gr_behaviours_can_pose(const goral_scene *scene) {
    for (uint32_t i = 0; i < gr_pool_count(scene); i++)
        if (gr_pool_at(scene, i)->calls.pose && gr_pool_at(scene, i)->count)
            return true;
    return false;
}

void gr_behaviours_pose(goral_scene *scene) {
    if (!gr_behaviours_can_pose(scene))
        return;
    scene->callbacks++;
    for (uint32_t i = 0; i < gr_pool_count(scene); i++) {
        const gr_pool *pool = gr_pool_at(scene, i);
        for (uint32_t k = 0; pool->calls.pose && k < pool->count; k++) {
            gr_pool_item entry = gr_pool_entry(pool, k);
            goral_step step = step_for(scene, pool, entry);
            if (*entry.life == GR_STARTED)
                pool->calls.pose(&step);
        }
    }
    scene->callbacks--;
    gr_pools_tidy(scene);
}

bool gr_behaviour_stop(goral_scene *scene, gr_pool *pool, goral_object object) {
    gr_pool_item entry = gr_pool_find(pool, gr_hierarchy_slot(&scene->tree, object));
    if (!entry.object || *entry.life != GR_STARTED)
        return false;
    *entry.life = GR_STOPPED;
    if (!pool->calls.stop)
        return false;
    goral_step step = step_for(scene, pool, entry);
    scene->callbacks++;
    pool->calls.stop(&step);
    scene->callbacks--;
    gr_pools_tidy(scene);
    return true;
}

bool gr_behaviours_stop(goral_scene *scene, goral_object object) {
    bool ran = false;
    for (uint32_t i = 0; i < gr_pool_count(scene); i++)
        ran |= gr_behaviour_stop(scene, gr_pool_at(scene, i), object);
    return ran;
}
