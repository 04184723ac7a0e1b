// Sorts sprites by layer, order and depth, and gathers those that tie into as few draws as can be.
//
// It starts from the hierarchy's order and every later pass is stable, so the picture depends on
// nothing that a scene file leaves out.
#include "scene/sprites/order.h"

#include "base/radix.h"
#include "scene/materials/store.h"

typedef struct sorter {
    const goral_scene *scene;
    const goral_allocator *allocator;
    gr_sprites *sprites;
    gr_sprite_order *order;
    gr_sequence *sequence;
    uint32_t first;    // of the sequence, in the set's order
    uint32_t *indices; // the set's order, from there
    uint32_t count;
    bool several_groups;
    uint8_t any_flags; // of the looks
    bool has_keys;     // there was room to keep them as they were first worked out
} sorter;

goral_vec3 gr_sprite_group_origin(const goral_scene *scene, uint32_t index) {
    const gr_sprites *sprites = gr_sprites_of(scene);
    uint32_t slot = sprites->members.slots.items[index];
    while (sprites->looks.items[index].flags & GR_LOOK_WITH_PARENT &&
           scene->tree.links.items[slot].parent) {
        slot = scene->tree.links.items[slot].parent;
        index = gr_members_find(&sprites->members, slot);
        if (index == GR_ABSENT) {
            goral_mat4 world =
                gr_transforms_world(&scene->transforms, &scene->tree, slot, sprites->order.lag);
            return (goral_vec3){world.m[12], world.m[13], world.m[14]};
        }
    }
    return sprites->set->positions.items[index];
}

static uint64_t key_of(const sorter *s, uint32_t index) {
    return gr_sprite_key(s->scene, index, s->sequence->toward_viewer);
}

// Each page of each style is a group.
static bool number_groups(sorter *s) {
    const gr_interner *styles = &s->sprites->styles;
    gr_sprite_order *order = s->order;
    if (!gr_array_reserve(s->allocator, &order->group_bases, styles->entries.count))
        return false;
    uint32_t groups = 0;
    for (uint32_t number = 1; number < styles->entries.count; number++) {
        const gr_sprite_style *style = gr_interner_bytes(styles, number);
        order->group_bases.items[number] = groups;
        groups += style ? (uint32_t)style->atlas->page_count : 0;
    }
    return gr_array_reserve(s->allocator, &order->group_places, groups);
}

static uint32_t group_of(const sorter *s, uint32_t index) {
    const gr_look *look = &s->sprites->looks.items[index];
    return s->order->group_bases.items[look->style] +
           (uint32_t)gr_look_page(s->sprites, look, s->sprites->set->frames.items[index]);
}

// Returns the bits in which the keys differ.
static uint64_t list_visible(sorter *s, const gr_hierarchy *tree) {
    uint64_t in_any = 0;
    uint64_t in_all = UINT64_MAX;
    uint32_t last_group = 0;
    s->has_keys = s->order->keys.capacity >= s->sprites->set->count;
    for (uint32_t slot = 0; (slot = gr_hierarchy_next(tree, slot, 0));) {
        uint32_t index = gr_members_find(&s->sprites->members, slot);
        if (index == GR_ABSENT || s->sprites->looks.items[index].flags & GR_LOOK_HIDDEN)
            continue;
        uint32_t group = group_of(s, index);
        s->several_groups |= s->count > 0 && group != last_group;
        last_group = group;
        s->any_flags |= s->sprites->looks.items[index].flags;
        s->indices[s->count++] = index;
        uint64_t key = key_of(s, index);
        if (s->has_keys)
            s->order->keys.items[index] = key;
        in_any |= key;
        in_all &= key;
    }
    return in_any & ~in_all;
}

// Sorts by one half of the keys. Each item is that half over the sprite's index, so that a pass
// reads in a line, and only digits in which the keys differ get one.
static void sort_by_half(const sorter *s, int half, uint32_t differing) {
    const uint64_t *keys = s->order->keys.items;
    uint64_t *from = s->order->items.items;
    uint64_t *to = from + s->count;
    for (uint32_t i = 0; i < s->count; i++)
        from[i] = keys[s->indices[i]] >> 32 * half << 32 | s->indices[i];
    for (uint64_t rest = (uint64_t)differing << 32; rest;) {
        int shift = __builtin_ctzll(rest);
        gr_sort_by_digit(from, to, s->count, shift);
        rest &= ~((uint64_t)(GR_DIGITS - 1) << shift);
        GR_SWAP(from, to);
    }
    for (uint32_t i = 0; i < s->count; i++)
        s->indices[i] = (uint32_t)from[i];
}

static bool sort_by_key(sorter *s, uint64_t differing) {
    gr_sprite_order *order = s->order;
    if (!gr_array_reserve(s->allocator, &order->keys, s->sprites->set->count) ||
        !gr_array_reserve(s->allocator, &order->items, 2 * (size_t)s->count))
        return false;
    for (uint32_t i = 0; !s->has_keys && i < s->count; i++)
        order->keys.items[s->indices[i]] = key_of(s, s->indices[i]);
    for (int half = 0; half < 2; half++)
        if ((uint32_t)(differing >> 32 * half))
            sort_by_half(s, half, (uint32_t)(differing >> 32 * half));
    return true;
}

// A counting sort of sprites that tie, with the groups in the order in which they first appear.
// `group_places` is all zero before and after.
static void gather_groups(const sorter *s, uint32_t first, uint32_t end) {
    const uint32_t placed = 1u << 31;
    uint32_t *places = s->order->group_places.items;
    uint32_t *spare = s->order->spare.items;
    for (uint32_t i = first; i < end; i++)
        places[group_of(s, s->indices[i])]++;
    uint32_t next = first;
    for (uint32_t i = first; i < end; i++) {
        uint32_t *place = &places[group_of(s, s->indices[i])];
        if (!(*place & placed)) {
            uint32_t size = *place;
            *place = next | placed;
            next += size;
        }
        spare[(*place)++ & ~placed] = s->indices[i];
    }
    for (uint32_t i = first; i < end; i++) {
        s->indices[i] = spare[i];
        places[group_of(s, spare[i])] = 0;
    }
}

static bool list_runs(sorter *s) {
    gr_sequence *sequence = s->sequence;
    sequence->runs.count = 0;
    if (!s->several_groups)
        return !s->count ||
               gr_array_push(s->allocator, &sequence->runs, (gr_run){s->first, s->count});
    for (uint32_t first = 0, end = 0; first < s->count; first = end) {
        uint32_t group = group_of(s, s->indices[first]);
        while (++end < s->count && group_of(s, s->indices[end]) == group) {
        }
        if (!gr_array_push(s->allocator, &sequence->runs, (gr_run){s->first + first, end - first}))
            return false;
    }
    return true;
}

// Gathering would take a figure's parts out of their order.
static bool has_parts(const sorter *s, uint32_t first, uint32_t end) {
    for (uint32_t i = first; s->any_flags & GR_LOOK_WITH_PARENT && i < end; i++)
        if (s->sprites->looks.items[s->indices[i]].flags & GR_LOOK_WITH_PARENT)
            return true;
    return false;
}

static bool list_shaded(const sorter *s) {
    gr_index_array *shaded = &s->sequence->shaded;
    shaded->count = 0;
    for (uint32_t i = 0; gr_materials_of(s->scene)->members.slots.count && i < s->count; i++)
        if (gr_material_in(s->scene, s->sprites->members.slots.items[s->indices[i]]) &&
            !gr_array_push(s->allocator, shaded, s->first + i))
            return false;
    return true;
}

static bool gather_ties(sorter *s, bool all_tie) {
    if (!gr_array_reserve(s->allocator, &s->order->spare, s->count))
        return false;
    const uint64_t *keys = s->order->keys.items;
    for (uint32_t first = 0, end = 0; first < s->count; first = end) {
        while (++end < s->count && (all_tie || keys[s->indices[end]] == keys[s->indices[first]])) {
        }
        if (end - first > 2 && !has_parts(s, first, end))
            gather_groups(s, first, end);
    }
    return true;
}

static bool rebuild(const goral_scene *scene, gr_sprites *sprites, uint32_t number) {
    gr_sprite_set *set = sprites->set;
    if (!gr_sprite_set_lengthen_order(set, ((size_t)number + 1) * set->count))
        return false;
    uint32_t first = number * set->count;
    sorter s = {scene,
                &scene->allocator,
                sprites,
                &sprites->order,
                &sprites->order.sequences.items[number],
                first,
                .indices = set->order.items + first};
    gr_sprite_set_touch_run(set, GR_STREAM_ORDER, first, set->count);
    if (!number_groups(&s))
        return false;
    uint64_t differing = list_visible(&s, &scene->tree);
    if ((differing && !sort_by_key(&s, differing)) || !list_runs(&s))
        return false;
    // Two runs cannot be made fewer.
    return (s.sequence->runs.count <= 2 || (gather_ties(&s, !differing) && list_runs(&s))) &&
           list_shaded(&s);
}

void gr_sprite_order_begin_picture(goral_scene *scene, gr_motion motion, float lag) {
    gr_sprite_order *order = &gr_sprites_of(scene)->order;
    bool stale = order->stale || order->tree_moves != scene->tree.moves ||
                 motion == GR_MOVED_IN_Z ||
                 (motion == GR_MOVED_IN_PLANE && gr_layers_sort_by_y(scene));
    order->stale = false;
    order->lag = lag;
    order->tree_moves = scene->tree.moves;
    for (uint32_t i = 0; i < order->sequences.count; i++) {
        gr_sequence *sequence = &order->sequences.items[i];
        // Under a 2D camera, motion in the plane leaves the order as it is.
        bool is_2d = sequence->toward_viewer.x == 0 && sequence->toward_viewer.y == 0;
        sequence->stale |= stale || (motion == GR_MOVED_IN_PLANE && !is_2d);
        sequence->in_use = false;
    }
}

// The sequence for this direction, else one that this picture has not used, else the count.
static uint32_t choose_sequence(const gr_sprite_order *order, goral_vec3 toward) {
    uint32_t chosen = order->sequences.count;
    for (uint32_t i = order->sequences.count; i-- > 0;) {
        const gr_sequence *sequence = &order->sequences.items[i];
        if (gr_same_vec3(sequence->toward_viewer, toward))
            return i;
        chosen = sequence->in_use ? chosen : i;
    }
    return chosen;
}

const gr_sequence *gr_sprite_sequence(goral_scene *scene, goral_vec3 toward_viewer) {
    gr_sprites *sprites = gr_sprites_of(scene);
    gr_sprite_order *order = &sprites->order;
    uint32_t number = choose_sequence(order, toward_viewer);
    if (number == order->sequences.count &&
        !gr_array_push(&scene->allocator, &order->sequences, (gr_sequence){.stale = true}))
        return NULL;
    gr_sequence *sequence = &order->sequences.items[number];
    sequence->stale |= !gr_same_vec3(sequence->toward_viewer, toward_viewer);
    sequence->toward_viewer = toward_viewer;
    sequence->in_use = true;
    sequence->stale = sequence->stale && !rebuild(scene, sprites, number);
    return sequence->stale ? NULL : sequence;
}

void gr_sprite_order_free(gr_sprite_order *order, const goral_allocator *allocator) {
    for (uint32_t i = 0; i < order->sequences.count; i++) {
        gr_array_free(allocator, &order->sequences.items[i].runs);
        gr_array_free(allocator, &order->sequences.items[i].shaded);
    }
    gr_array_free(allocator, &order->sequences);
    gr_array_free(allocator, &order->keys);
    gr_array_free(allocator, &order->items);
    gr_array_free(allocator, &order->spare);
    gr_array_free(allocator, &order->group_bases);
    gr_array_free(allocator, &order->group_places);
}
