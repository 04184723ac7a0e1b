// Keeps a sequence for each direction from which sprites are seen, and sorts those that are stale.
#include "scene/sprites/order.h"

void gr_sprite_order_begin_picture(goral_scene *scene, gr_motion motion, float lag) {
    gr_sprite_order *order = &gr_sprites_of(scene)->order;
    bool stale = order->stale || order->tree_moves != scene->tree.moves ||
                 motion == GR_MOVED_IN_Z ||
                 (motion == GR_MOVED_IN_PLANE && gr_layers_sort_by_y(scene));
    order->lineup.holds &= !order->stale;
    order->stale = false;
    order->lag = lag;
    order->tree_moves = scene->tree.moves;
    for (uint32_t i = 0; i < order->sequences.count; i++) {
        gr_sequence *sequence = &order->sequences.items[i];
        // Under a 2D camera, motion in the plane leaves the order as it is.
        bool is_2d = sequence->toward_viewer.x == 0 && sequence->toward_viewer.y == 0;
        sequence->stale |= stale || (motion == GR_MOVED_IN_PLANE && (!is_2d || sequence->is_part));
        sequence->in_use = false;
    }
}

// The sequence for this direction, else one that this picture has not used, else the count.
static uint32_t choose_sequence(const gr_sprite_order *order, goral_vec3 toward) {
    uint32_t chosen = order->sequences.count;
    for (uint32_t i = order->sequences.count; i-- > 0;) {
        const gr_sequence *sequence = &order->sequences.items[i];
        if (sequence->is_part)
            continue;
        if (gr_same_vec3(sequence->toward_viewer, toward))
            return i;
        chosen = sequence->in_use ? chosen : i;
    }
    return chosen;
}

// Puts a sequence to use, with room in the set's order. One past the last is new. Null if out of
// memory.
static gr_sequence *take(goral_scene *scene, uint32_t number, bool is_part) {
    gr_sprites *sprites = gr_sprites_of(scene);
    gr_sprite_order *order = &sprites->order;
    if (!gr_sprite_set_lengthen_order(sprites->set, ((size_t)number + 1) * sprites->set->count) ||
        (number == order->sequences.count &&
         !gr_array_push(&scene->allocator, &order->sequences,
                        (gr_sequence){.is_part = is_part, .stale = true})))
        return NULL;
    gr_sequence *sequence = &order->sequences.items[number];
    sequence->first = number * sprites->set->count;
    sequence->in_use = true;
    return sequence;
}

static bool list_places(goral_scene *scene, gr_sequence *sequence) {
    const gr_sprite_set *set = gr_sprites_of(scene)->set;
    if (!gr_array_reserve(&scene->allocator, &sequence->places, set->count))
        return false;
    uint32_t *places = sequence->places.items;
    const uint32_t *indices = set->order.items + sequence->first;
    const gr_run *last =
        sequence->runs.count ? &sequence->runs.items[sequence->runs.count - 1] : NULL;
    uint32_t shown = last ? last->first + last->count - sequence->first : 0;
    if (shown < set->count)
        memset(places, 0xFF, set->count * sizeof *places);
    for (uint32_t i = 0; i < shown; i++)
        places[indices[i]] = i;
    return true;
}

const gr_sequence *gr_sprite_sequence(goral_scene *scene, goral_vec3 toward_viewer,
                                      bool with_places) {
    gr_sequence *sequence =
        take(scene, choose_sequence(&gr_sprites_of(scene)->order, toward_viewer), false);
    if (!sequence)
        return NULL;
    sequence->stale |= !gr_same_vec3(sequence->toward_viewer, toward_viewer);
    sequence->toward_viewer = toward_viewer;
    sequence->has_places &= !sequence->stale;
    sequence->stale = sequence->stale && !gr_sprite_sort_all(scene, sequence);
    if (sequence->stale || (with_places && !sequence->has_places && !list_places(scene, sequence)))
        return NULL;
    sequence->has_places |= with_places;
    return sequence;
}

bool gr_sprite_order_holds(const goral_scene *scene, goral_vec3 toward_viewer) {
    const gr_sprite_order *order = &gr_sprites_of(scene)->order;
    uint32_t number = choose_sequence(order, toward_viewer);
    return number < order->sequences.count && !order->sequences.items[number].stale &&
           gr_same_vec3(order->sequences.items[number].toward_viewer, toward_viewer);
}

const gr_sequence *gr_sprite_order_find_part(goral_scene *scene, const gr_outlook *outlook) {
    gr_sprite_order *order = &gr_sprites_of(scene)->order;
    for (uint32_t i = 0; i < order->sequences.count; i++) {
        gr_sequence *part = &order->sequences.items[i];
        if (part->is_part && !part->stale &&
            memcmp((const char *)&part->outlook, (const char *)outlook, sizeof *outlook) == 0) {
            part->in_use = true;
            return part;
        }
    }
    return NULL;
}

bool gr_sprite_order_take_part(goral_scene *scene, uint32_t *number) {
    const gr_sprite_order *order = &gr_sprites_of(scene)->order;
    for (*number = 0; *number < order->sequences.count; ++*number)
        if (order->sequences.items[*number].is_part && !order->sequences.items[*number].in_use)
            break;
    return take(scene, *number, true) != NULL;
}

void gr_sprite_order_free(gr_sprite_order *order, const goral_allocator *allocator) {
    for (uint32_t i = 0; i < order->sequences.count; i++) {
        gr_array_free(allocator, &order->sequences.items[i].runs);
        gr_array_free(allocator, &order->sequences.items[i].shaded);
        gr_array_free(allocator, &order->sequences.items[i].places);
    }
    gr_array_free(allocator, &order->sequences);
    gr_lineup_free(&order->lineup, allocator);
    gr_array_free(allocator, &order->keys);
    gr_array_free(allocator, &order->items);
    gr_array_free(allocator, &order->spare);
    gr_array_free(allocator, &order->group_bases);
    gr_array_free(allocator, &order->group_places);
}
