// A snapshot is the bytes of the scene, of its types and of its heap, a snapshot of its physics,
// and a count on each shared block that those bytes hold one on.
#include "scene/rewind/snapshot.h"

#include "base/heap.h"
#include "scene/physics/store.h"

#define FIRST_REWOUND offsetof(goral_scene, steps)

typedef struct holdings {
    gr_census census;
    GR_ARRAY(const void *) blocks;
    uint32_t replaced; // of those, when they were listed
} holdings;

struct goral_scene_snapshot {
    goral_allocator allocator;
    gr_heap_image image;
    gr_byte_array heads; // the scene's own, and then each type's
    uint32_t type_count;
    holdings held;
    goral_physics_snapshot *physics;
};

goral_scene_snapshot *goral_scene_snapshot_create(const goral_scene_snapshot_desc *desc,
                                                  goral_error *error) {
    goral_allocator allocator = desc ? desc->allocator : (goral_allocator){0};
    goral_scene_snapshot *snapshot = gr_allocate(&allocator, sizeof *snapshot);
    if (snapshot && (snapshot->physics = goral_physics_snapshot_create(
                         &(goral_physics_snapshot_desc){allocator}, error))) {
        snapshot->allocator = allocator;
        return snapshot;
    }
    gr_free(&allocator, snapshot, sizeof *snapshot);
    gr_out_of_memory(error);
    return NULL;
}

static void let_go(holdings *held) {
    while (held->blocks.count)
        gr_shared_release(held->blocks.items[--held->blocks.count]);
    held->replaced = 0;
}

void goral_scene_snapshot_destroy(goral_scene_snapshot *snapshot) {
    if (!snapshot)
        return;
    goral_allocator allocator = snapshot->allocator;
    let_go(&snapshot->held);
    gr_array_free(&allocator, &snapshot->held.blocks);
    gr_array_free(&allocator, &snapshot->heads);
    gr_heap_image_free(&snapshot->image, &allocator);
    goral_physics_snapshot_destroy(snapshot->physics);
    gr_free(&allocator, snapshot, sizeof *snapshot);
}

bool gr_check_between_steps(goral_scene *scene, const char *deed) {
    return !scene->callbacks ||
           gr_scene_fail(scene, GORAL_ERROR_ARGUMENT,
                         "a scene cannot %s from one of its own behaviours", deed);
}

static void list_held(const goral_scene *scene, gr_census *census) {
    for (uint32_t i = 0; i < GR_ENGINE_TYPES; i++)
        if (scene->types.items[i]->calls->list_held)
            scene->types.items[i]->calls->list_held(scene->types.items[i], census);
}

static size_t rewound_size(const gr_type *type) {
    return type->storage_size - type->lasting_size - sizeof *type;
}

// ---- Capturing

typedef struct tally {
    gr_census census;
    size_t count;
} tally;

static void count_one(gr_census *census, const void *block) {
    (void)block;
    ((tally *)census)->count++;
}

static void hold_one(gr_census *census, const void *block) {
    holdings *held = (holdings *)census;
    held->blocks.items[held->blocks.count++] = gr_shared_retain(block);
    held->replaced += gr_shared_is_replaced(block);
}

static bool make_room(goral_scene *scene, goral_scene_snapshot *snapshot) {
    size_t size = sizeof *scene - FIRST_REWOUND;
    for (uint32_t i = 0; i < scene->types.count; i++) {
        gr_type *type = scene->types.items[i];
        size += rewound_size(type);
        if (type->calls->before_capture && !type->calls->before_capture(scene, type))
            return false;
    }
    tally held = {{count_one}, 0};
    list_held(scene, &held.census);
    return gr_array_reserve(&snapshot->allocator, &snapshot->heads, size) &&
           gr_array_reserve(&snapshot->allocator, &snapshot->held.blocks, held.count) &&
           gr_heap_reserve(scene->heap, &snapshot->image, &snapshot->allocator);
}

bool goral_scene_capture(goral_scene *scene, goral_scene_snapshot *snapshot) {
    if (!snapshot)
        return gr_scene_fail(scene, GORAL_ERROR_ARGUMENT, "the snapshot is null");
    // The world is made now, so that no restore takes away one that the game points to.
    if (!gr_check_between_steps(scene, "be captured") || !goral_scene_physics(scene))
        return false;
    if (!make_room(scene, snapshot) ||
        !gr_physics_unhush(scene, goral_physics_capture(gr_physics_hush(scene), snapshot->physics),
                           NULL))
        return gr_scene_out_of_memory(scene);
    let_go(&snapshot->held);
    snapshot->held.census.count = hold_one;
    list_held(scene, &snapshot->held.census);
    gr_heap_capture(scene->heap, &snapshot->image);

    size_t at = sizeof *scene - FIRST_REWOUND;
    memcpy(snapshot->heads.items, (char *)scene + FIRST_REWOUND, at);
    snapshot->type_count = scene->types.count;
    for (uint32_t i = 0; i < scene->types.count; i++) {
        const gr_type *type = scene->types.items[i];
        memcpy(snapshot->heads.items + at, type + 1, rewound_size(type));
        at += rewound_size(type);
    }
    return true;
}

// ---- Restoring

bool gr_snapshot_is_outdated(const goral_scene_snapshot *snapshot) {
    uint32_t replaced = 0;
    for (uint32_t i = 0; i < snapshot->held.blocks.count; i++)
        replaced += gr_shared_is_replaced(snapshot->held.blocks.items[i]);
    return replaced > snapshot->held.replaced;
}

static bool can_restore(goral_scene *scene, const goral_scene_snapshot *snapshot) {
    const char *fault = !snapshot || !snapshot->image.heap    ? "holds nothing"
                        : snapshot->image.heap != scene->heap ? "is of another scene"
                        : gr_snapshot_is_outdated(snapshot)
                            ? "uses an asset that has since been reloaded"
                            : NULL;
    return gr_check_between_steps(scene, "be restored") &&
           (!fault || gr_scene_fail(scene, GORAL_ERROR_ARGUMENT, "the snapshot %s", fault));
}

bool gr_scene_restore(goral_scene *scene, const goral_scene_snapshot *snapshot) {
    if (!can_restore(scene, snapshot))
        return false;
    if (!gr_physics_unhush(scene, goral_physics_restore(gr_physics_hush(scene), snapshot->physics),
                           NULL))
        return gr_scene_out_of_memory(scene);
    for (uint32_t i = 0; i < snapshot->held.blocks.count; i++)
        gr_shared_retain(snapshot->held.blocks.items[i]);
    list_held(scene, &(gr_census){gr_census_release});
    gr_heap_restore(&snapshot->image);

    size_t at = sizeof *scene - FIRST_REWOUND;
    memcpy((char *)scene + FIRST_REWOUND, snapshot->heads.items, at);
    for (uint32_t i = 0; i < scene->types.count; i++) {
        gr_type *type = scene->types.items[i];
        if (i < snapshot->type_count)
            memcpy(type + 1, snapshot->heads.items + at, rewound_size(type));
        else
            memset(type + 1, 0, rewound_size(type));
        at += rewound_size(type);
    }
    for (uint32_t i = 0; i < GR_ENGINE_TYPES; i++)
        if (scene->types.items[i]->calls->after_restore)
            scene->types.items[i]->calls->after_restore(scene, scene->types.items[i]);
    return true;
}
