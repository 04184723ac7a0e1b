// Sorts sprites by layer, order and depth, and gathers those that tie into as few draws as can be.
//
// It starts from the hierarchy's order and every later pass is stable, so the picture depends on
// nothing that a scene file leaves out.
#include "scene/sprites/sort.h"

#include "base/radix.h"
#include "scene/materials/store.h"

typedef struct sorter {
    const goral_scene *scene;
    const goral_allocator *allocator;
    gr_sprites *sprites;
    gr_sprite_order *order;
    gr_sequence *sequence;
    uint32_t *indices; // the set's order, from the sequence's first
    uint32_t count;
    uint32_t last_group;
    uint64_t in_any, in_all; // the bits of the keys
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

static sorter sorter_for(const goral_scene *scene, gr_sequence *sequence) {
    gr_sprites *sprites = gr_sprites_of(scene);
    return (sorter){scene,
                    &scene->allocator,
                    sprites,
                    &sprites->order,
                    sequence,
                    sprites->set->order.items + sequence->first,
                    .in_all = UINT64_MAX,
                    .has_keys = sprites->order.keys.capacity >= sprites->set->count};
}

static inline __attribute__((always_inline)) void list_unless_hidden(sorter *s, uint32_t index) {
    if (s->sprites->looks.items[index].flags & GR_LOOK_HIDDEN)
        return;
    uint32_t group = group_of(s, index);
    s->several_groups |= s->count > 0 && group != s->last_group;
    s->last_group = group;
    s->any_flags |= s->sprites->looks.items[index].flags;
    s->indices[s->count++] = index;
    uint64_t key = key_of(s, index);
    if (s->has_keys)
        s->order->keys.items[index] = key;
    s->in_any |= key;
    s->in_all &= key;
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
               gr_array_push(s->allocator, &sequence->runs, (gr_run){sequence->first, s->count});
    for (uint32_t first = 0, end = 0; first < s->count; first = end) {
        uint32_t group = group_of(s, s->indices[first]);
        while (++end < s->count && group_of(s, s->indices[end]) == group) {
        }
        if (!gr_array_push(s->allocator, &sequence->runs,
                           (gr_run){sequence->first + first, end - first}))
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

bool gr_sequence_list_shaded(const goral_scene *scene, gr_sequence *sequence, uint32_t count) {
    const gr_sprites *sprites = gr_sprites_of(scene);
    uint32_t end = gr_materials_of(scene)->members.slots.count ? sequence->first + count : 0;
    sequence->shaded.count = 0;
    for (uint32_t place = sequence->first; place < end; place++)
        if (gr_material_in(scene, sprites->members.slots.items[sprites->set->order.items[place]]) &&
            !gr_array_push(&scene->allocator, &sequence->shaded, place))
            return false;
    return true;
}

// Of the sprites that tie with this one, once they are sorted.
static uint32_t end_of_tie(const sorter *s, uint32_t first) {
    const uint64_t *keys = s->order->keys.items;
    uint32_t end = s->in_any == s->in_all ? s->count : first + 1;
    while (end < s->count && keys[s->indices[end]] == keys[s->indices[first]])
        end++;
    return end;
}

static bool gather_ties(sorter *s) {
    if (!gr_array_reserve(s->allocator, &s->order->spare, s->count))
        return false;
    for (uint32_t first = 0, end; first < s->count; first = end) {
        end = end_of_tie(s, first);
        if (end - first > 2 && !has_parts(s, first, end))
            gather_groups(s, first, end);
    }
    return true;
}

static bool sort_listed(sorter *s) {
    uint64_t differing = s->in_any & ~s->in_all;
    return (!differing || sort_by_key(s, differing)) && list_runs(s);
}

bool gr_sprite_sort_all(goral_scene *scene, gr_sequence *sequence) {
    sorter s = sorter_for(scene, sequence);
    gr_sprite_set_touch_run(s.sprites->set, GR_STREAM_ORDER, sequence->first,
                            s.sprites->set->count);
    if (!number_groups(&s))
        return false;
    for (uint32_t slot = 0; (slot = gr_hierarchy_next(&scene->tree, slot, 0));) {
        uint32_t index = gr_members_find(&s.sprites->members, slot);
        if (index != GR_ABSENT)
            list_unless_hidden(&s, index);
    }
    // Two runs cannot be made fewer.
    return sort_listed(&s) && (sequence->runs.count <= 2 || (gather_ties(&s) && list_runs(&s))) &&
           gr_sequence_list_shaded(scene, sequence, s.count);
}

// Which of two groups that tie comes first may be settled by a sprite that is not listed.
static bool has_ties_to_gather(const sorter *s) {
    for (uint32_t first = 0, end; s->several_groups && first < s->count; first = end) {
        end = end_of_tie(s, first);
        bool is_mixed = false;
        for (uint32_t i = first + 1; i < end && !is_mixed; i++)
            is_mixed = group_of(s, s->indices[i]) != group_of(s, s->indices[first]);
        if (is_mixed && !has_parts(s, first, end))
            return true;
    }
    return false;
}

bool gr_sprite_sort_some(goral_scene *scene, const gr_index_array *some, gr_sequence *part,
                         bool *sorted) {
    sorter s = sorter_for(scene, part);
    gr_sprite_set_touch_run(s.sprites->set, GR_STREAM_ORDER, part->first, some->count);
    if (!number_groups(&s))
        return false;
    for (uint32_t i = 0; i < some->count; i++)
        list_unless_hidden(&s, some->items[i]);
    if (!sort_listed(&s))
        return false;
    *sorted = !has_ties_to_gather(&s);
    return gr_sequence_list_shaded(scene, part, s.count);
}
