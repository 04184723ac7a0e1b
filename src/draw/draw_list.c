// Making, emptying and filling a draw list.
#include "draw/draw_list.h"

#include "base/error.h"

goral_draw_list *goral_draw_list_create(const goral_draw_list_desc *desc, goral_error *error) {
    goral_allocator allocator = desc ? desc->allocator : (goral_allocator){0};
    goral_draw_list *list = gr_allocate(&allocator, sizeof *list);
    if (!list) {
        gr_out_of_memory(error);
        return NULL;
    }
    list->allocator = allocator;
    goral_draw_list_begin(list, NULL);
    return list;
}

void goral_draw_list_destroy(goral_draw_list *list) {
    if (!list)
        return;
    goral_allocator allocator = list->allocator;
    goral_draw_list_begin(list, NULL);
    gr_array_free(&allocator, &list->held);
    gr_array_free(&allocator, &list->passes);
    gr_array_free(&allocator, &list->draws);
    gr_array_free(&allocator, &list->spaces);
    gr_array_free(&allocator, &list->uniforms);
    gr_array_free(&allocator, &list->lights);
    gr_array_free(&allocator, &list->lamps);
    gr_array_free(&allocator, &list->worlds);
    gr_array_free(&allocator, &list->batches);
    gr_array_free(&allocator, &list->instances);
    gr_array_free(&allocator, &list->poses);
    gr_shared_release(list->scratch);
    gr_free(&allocator, list, sizeof *list);
}

void goral_draw_list_begin(goral_draw_list *list, const goral_view *view) {
    goral_view v = view ? *view : (goral_view){0};
    list->view = (goral_view){
        .size = {GR_MAX(v.size.width, 1), GR_MAX(v.size.height, 1)},
        .density = v.density > 0 ? v.density : 1,
        .lag = v.lag > 0 ? GR_MIN(v.lag, 1) : 0,
        .again = v.again,
    };
    list->background.set = false;
    list->passes.count = list->draws.count = list->spaces.count = 0;
    list->uniforms.count = list->lights.count = list->lamps.count = 0;
    list->worlds.count = list->batches.count = list->instances.count = list->poses.count = 0;
    if (list->scratch)
        list->scratch->count = 0;
    while (list->held.count)
        gr_shared_release(list->held.items[--list->held.count]);
}

bool gr_draw_list_hold(goral_draw_list *list, const void *block) {
    return gr_array_push(&list->allocator, &list->held, gr_shared_retain(block));
}

static bool same_shading(const goral_draw_list *list, gr_shading a, gr_shading b) {
    bool same = a.shader == b.shader && a.uniform_count == b.uniform_count && a.margin == b.margin;
    for (uint32_t i = 0; same && i < a.uniform_count; i++) {
        const gr_uniform *left = &list->uniforms.items[a.first_uniform + i];
        const gr_uniform *right = &list->uniforms.items[b.first_uniform + i];
        same = left->number == right->number && gr_same_value(*left, *right);
    }
    return same;
}

bool gr_draw_list_add(goral_draw_list *list, gr_draw draw) {
    gr_pass *pass = &list->passes.items[list->passes.count - 1];
    if (pass->draw_count) {
        gr_draw *last = &list->draws.items[list->draws.count - 1];
        if (last->set == draw.set && last->first + last->count == draw.first &&
            last->style == draw.style && last->page == draw.page && last->space == draw.space &&
            last->batch == draw.batch && same_shading(list, last->shading, draw.shading)) {
            last->count += draw.count;
            return true;
        }
    }
    if (!gr_array_push(&list->allocator, &list->draws, draw))
        return false;
    pass->draw_count++;
    return true;
}

static bool same_space(const gr_space *a, const gr_space *b) {
    bool same = a->layer == b->layer && a->lit == b->lit && a->rigid == b->rigid &&
                a->is_backdrop == b->is_backdrop && a->is_tested == b->is_tested &&
                a->is_fogged == b->is_fogged;
    for (int i = 0; i < 16; i++)
        same &=
            a->to_world.m[i] == b->to_world.m[i] && a->world_to_clip.m[i] == b->world_to_clip.m[i];
    return same;
}

bool gr_draw_list_add_space(goral_draw_list *list, const gr_space *space, uint32_t *number) {
    uint32_t count = list->spaces.count;
    bool known = count && same_space(&list->spaces.items[count - 1], space);
    *number = count - known;
    return known || gr_array_push(&list->allocator, &list->spaces, *space);
}

bool gr_draw_list_add_records(goral_draw_list *list, uint32_t count, uint32_t *first) {
    if (!list->scratch)
        list->scratch = gr_sprite_set_create(&list->allocator);
    gr_sprite_set *set = list->scratch;
    if (!set || count > UINT32_MAX - set->count || !gr_sprite_set_reserve(set, set->count + count))
        return false;
    *first = set->count;
    for (; set->count < *first + count; set->count++)
        set->order.items[set->count] = set->count;
    for (gr_stream stream = 0; stream < GR_STREAM_COUNT; stream++)
        gr_sprite_set_touch_run(set, stream, *first, count);
    return true;
}
