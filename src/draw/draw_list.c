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
    gr_array_free(&allocator, &list->cameras);
    gr_array_free(&allocator, &list->sprites);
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
    list->cameras.count = 0;
    list->sprites.count = 0;
}

bool gr_draw_list_add_sprites(goral_draw_list *list, gr_sprite_draw draw) {
    draw.camera = list->cameras.count - 1;
    if (list->sprites.count) {
        gr_sprite_draw *last = &list->sprites.items[list->sprites.count - 1];
        if (last->set == draw.set && last->first + last->count == draw.first &&
            last->material == draw.material && last->page == draw.page &&
            last->camera == draw.camera) {
            last->count += draw.count;
            return true;
        }
    }
    return gr_array_push(&list->allocator, &list->sprites, draw);
}
