// Takes the parts of objects that have moved to their new places in the tree.
//
// Each object with parts is watched (see transforms.h), and so is all that is above it. A refresh
// thus hears of each change once, and looks at nothing else.
#include "scene/parts/refresh.h"

#include "scene/animation/posed.h"
#include "scene/parts/bounds.h"
#include "scene/parts/posing.h"

enum {
    BATCH = 128
};

// Those that are between two places are to be placed again, unless they were placed at the later.
static void end_gliding(goral_scene *scene, bool place_again) {
    gr_parts *parts = gr_parts_of(scene);
    for (uint32_t i = 0; place_again && i < parts->gliding.count; i++)
        gr_transforms_report(&scene->transforms, parts->gliding.items[i]);
    parts->gliding.count = 0;
}

void gr_parts_begin_step(goral_scene *scene) {
    end_gliding(scene, gr_parts_of(scene)->lag > 0);
}

// False if it was watched already.
static inline bool watch_alone(uint8_t *flags, gr_parts *parts, uint32_t slot) {
    unsigned had = flags[slot];
    if (had & GR_WATCHED)
        return false;
    flags[slot] = (uint8_t)(had | GR_WATCHED);
    if (had & (GR_MOVED | GR_TURNED))
        parts->gliding.items[parts->gliding.count++] = slot;
    return true;
}

static void watch(goral_scene *scene, gr_parts *parts, uint32_t slot) {
    uint8_t *flags = scene->transforms.flags.items;
    while (watch_alone(flags, parts, slot) && flags[slot] & GR_HAS_PARENT)
        slot = scene->tree.links.items[slot].parent;
}

static void report_children(goral_scene *scene) {
    gr_transforms *transforms = &scene->transforms;
    const gr_links *links = scene->tree.links.items;
    for (uint32_t i = 0; i < transforms->reported.count; i++) {
        uint32_t slot = transforms->reported.items[i];
        if (transforms->flags.items[slot] & GR_HAS_CHILDREN)
            for (uint32_t child = links[slot].first_child; child; child = links[child].next)
                gr_transforms_report(transforms, child);
    }
}

typedef struct batch {
    uint32_t count;
    uint32_t numbers[BATCH];
    goral_sphere spheres[BATCH];
} batch;

static void flush(gr_parts *parts, batch *moves) {
    gr_sphere_tree_move(&parts->tree, moves->numbers, moves->spheres, moves->count);
    moves->count = 0;
}

// Watches a part's object, and gives the part's sphere in the world.
static goral_sphere place(goral_scene *scene, uint32_t slot, const gr_part_link *link,
                          const goral_mat4 *world) {
    gr_parts *parts = gr_parts_of(scene);
    goral_vec3 centre = link->bounds.center;
    goral_sphere sphere = gr_sphere_transform(link->bounds, world);
    watch(scene, parts, slot);
    gr_transforms_note_scale(&scene->transforms, slot);
    parts->chains.items[slot].centred =
        !link->next && !link->previous && centre.x == 0 && centre.y == 0 && centre.z == 0 &&
        !(scene->transforms.flags.items[slot] & GR_HAS_PARENT) && gr_tree_can_keep(sphere);
    return sphere;
}

static void place_by_matrix(goral_scene *scene, uint32_t slot, batch *moves) {
    gr_parts *parts = gr_parts_of(scene);
    const gr_part_link *links = parts->links.items;
    goral_mat4 world = gr_transforms_world(&scene->transforms, &scene->tree, slot, parts->lag);
    for (uint32_t link = parts->chains.items[slot].first; link; link = links[link - 1].next) {
        if (link > gr_sphere_tree_count(&parts->tree))
            continue;
        if (moves->count == BATCH)
            flush(parts, moves);
        moves->numbers[moves->count] = link - 1;
        moves->spheres[moves->count++] = place(scene, slot, &links[link - 1], &world);
    }
}

// Movers lie scattered, and the time goes in waiting for memory. So each stage is a short loop over
// a batch, which asks for what the next will need.
static void place_some(goral_scene *scene, const uint32_t *slots, uint32_t count) {
    gr_parts *parts = gr_parts_of(scene);
    // A copy of the arrays' heads, which the compiler can keep in registers.
    const gr_transforms transforms = scene->transforms;
    const float lag = parts->lag;
    const uint32_t in_tree = gr_sphere_tree_count(&parts->tree);
    gr_part_chain chains[BATCH];
    for (uint32_t i = 0; i < count; i++) {
        chains[i] =
            slots[i] < parts->chains.capacity ? parts->chains.items[slots[i]] : (gr_part_chain){0};
        __builtin_prefetch(&transforms.basis_numbers.items[slots[i]]);
        __builtin_prefetch(&transforms.positions.items[slots[i]]);
    }
    uint32_t numbers[BATCH];
    goral_vec3 centres[BATCH];
    uint32_t others[BATCH];
    uint32_t shifted = 0;
    uint32_t other_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = slots[i];
        uint32_t number = chains[i].first - 1u;
        goral_vec3 centre = lag > 0 ? gr_transforms_position_at(&transforms, slot, lag)
                                    : transforms.positions.items[slot];
        if (chains[i].centred && number < in_tree &&
            !(transforms.flags.items[slot] & GR_HAS_PARENT) &&
            !transforms.basis_numbers.items[slot].rescaled &&
            gr_tree_can_keep((goral_sphere){centre, 0})) {
            __builtin_prefetch(&parts->tree.places.items[number]);
            numbers[shifted] = number;
            centres[shifted++] = centre;
            watch_alone(transforms.flags.items, parts, slot);
        } else if (chains[i].first) {
            __builtin_prefetch(&parts->links.items[number]);
            if (transforms.basis_numbers.items[slot].number)
                __builtin_prefetch(
                    &transforms.bases.items[transforms.basis_numbers.items[slot].number - 1]);
            others[other_count++] = slot;
        }
    }
    if (shifted)
        gr_sphere_tree_shift(&parts->tree, numbers, centres, shifted);

    batch moves;
    moves.count = 0;
    for (uint32_t i = 0; i < other_count; i++)
        place_by_matrix(scene, others[i], &moves);
    flush(parts, &moves);
}

static void place_reported(goral_scene *scene) {
    gr_index_array *reported = &scene->transforms.reported;
    for (uint32_t first = 0; first < reported->count; first += BATCH)
        place_some(scene, reported->items + first,
                   GR_MIN(reported->count - first, (uint32_t)BATCH));
    reported->count = 0;
}

// A new pose moves an object's parts as a new place does.
static void report_reposed(goral_scene *scene, gr_index_array *reposed) {
    for (uint32_t i = 0; i < reposed->count; i++) {
        gr_posing_bound(scene, reposed->items[i]);
        gr_transforms_report(&scene->transforms, reposed->items[i]);
    }
    reposed->count = 0;
}

// Parts come with their bounds at rest, though their model may have been posed long before.
static void bound_new_models(goral_scene *scene) {
    const gr_parts *parts = gr_parts_of(scene);
    for (uint32_t i = gr_sphere_tree_count(&parts->tree); i < parts->links.count; i++)
        if (parts->links.items[i].source == GR_PART_OF_MODEL && !parts->links.items[i].piece)
            gr_posing_bound(scene, parts->owners.items[i].slot);
}

// Many at once make a better tree, and sooner, than one at a time.
static bool place_new(goral_scene *scene) {
    gr_parts *parts = gr_parts_of(scene);
    uint32_t first = gr_sphere_tree_count(&parts->tree);
    uint32_t count = parts->links.count - first;
    goral_sphere few[BATCH];
    goral_sphere *spheres =
        count > BATCH ? gr_allocate(&scene->allocator, count * sizeof *spheres) : few;
    if (!spheres)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = parts->owners.items[first + i].slot;
        goral_mat4 world = gr_transforms_world(&scene->transforms, &scene->tree, slot, parts->lag);
        spheres[i] = place(scene, slot, &parts->links.items[first + i], &world);
    }
    bool added = !count || gr_sphere_tree_add(&parts->tree, &scene->allocator, spheres, count);
    if (spheres != few)
        gr_free(&scene->allocator, spheres, count * sizeof *spheres);
    return added;
}

bool gr_parts_refresh(goral_scene *scene, float lag) {
    gr_parts *parts = gr_parts_of(scene);
    gr_index_array *reposed = gr_scene_reposed(scene);
    if (!parts->links.count) {
        parts->lag = lag; // for models that have only lights
        return true;
    }
    // A refresh watches each slot once at most, so the gliding stay below twice the slots.
    size_t slots = scene->tree.ids.generations.count;
    if (!gr_array_reserve(&scene->allocator, &scene->transforms.reported, slots) ||
        !gr_array_reserve(&scene->allocator, &parts->gliding, 2 * slots))
        return false;
    if (lag != parts->lag || parts->gliding.count > slots)
        end_gliding(scene, true);
    parts->lag = lag;
    report_reposed(scene, reposed);
    report_children(scene);
    place_reported(scene);
    bound_new_models(scene);
    return place_new(scene);
}
