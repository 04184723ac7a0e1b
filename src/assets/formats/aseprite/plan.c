// Orders a frame's cels by layer and z-index.
#include "assets/formats/aseprite/plan.h"

#include <stdlib.h>

enum {
    STEP_WORK = 64 // what a step costs however small it is, in pixels
};

static uint64_t pixels_in(goral_rect rect) {
    return (uint64_t)rect.width * (uint64_t)rect.height;
}

static goral_rect cel_area(const gr_ase_sprite *sprite, const gr_ase_cel *cel) {
    const gr_ase_tileset *tileset = sprite->layers.items[cel->layer].tileset;
    goral_size item = tileset ? tileset->tile : (goral_size){1, 1};
    int64_t right = cel->position.x + (int64_t)cel->block.width * item.width;
    int64_t bottom = cel->position.y + (int64_t)cel->block.height * item.height;
    int32_t x = GR_MAX(cel->position.x, 0), y = GR_MAX(cel->position.y, 0);
    return (goral_rect){x, y, (int32_t)GR_MAX(GR_MIN(right, sprite->size.width) - x, 0),
                        (int32_t)GR_MAX(GR_MIN(bottom, sprite->size.height) - y, 0)};
}

static goral_rect around(goral_rect a, goral_rect b) {
    if (a.width == 0)
        return b;
    int32_t x = GR_MIN(a.x, b.x), y = GR_MIN(a.y, b.y);
    return (goral_rect){x, y, GR_MAX(a.x + a.width, b.x + b.width) - x,
                        GR_MAX(a.y + a.height, b.y + b.height) - y};
}

// A z-index counts all layers, unless groups are drawn apart: then it moves a cel among its
// siblings. Nothing goes behind the background.
static gr_ase_step step_of(const gr_ase_sprite *sprite, int32_t number, int32_t z_index) {
    const gr_ase_layer *layer = &sprite->layers.items[number];
    int32_t order = (sprite->composes_groups ? layer->position : number) + z_index;
    return (gr_ase_step){.group = sprite->composes_groups ? layer->parent : GR_ASE_NO_LAYER,
                         .order = layer->is_background ? INT32_MIN / 2 + number : order,
                         .z_index = z_index,
                         .layer = number};
}

static int by_group_and_order(const void *left, const void *right) {
    const gr_ase_step *a = left, *b = right;
    return a->group != b->group   ? a->group - b->group
           : a->order != b->order ? a->order - b->order
                                  : a->z_index - b->z_index;
}

// Cels come in order of layer, so a group that starts before the previous cel has its step already.
static bool add_steps(const gr_ase_sprite *sprite, gr_ase_step step, int32_t previous_layer,
                      gr_ase_plan *plan) {
    for (;; step = step_of(sprite, step.group, 0)) {
        if (!gr_array_push(&sprite->reading->arena->allocator, &plan->steps, step))
            return gr_reading_out_of_memory(sprite->reading);
        if (step.group <= previous_layer)
            return true;
    }
}

bool gr_ase_plan_frame(const gr_ase_sprite *sprite, const gr_ase_frame *frame, gr_ase_plan *plan) {
    *plan = (gr_ase_plan){.steps = plan->steps};
    plan->steps.count = 0;
    int32_t previous_layer = GR_ASE_NO_LAYER;
    for (uint32_t i = 0; i < frame->cel_count; i++) {
        const gr_ase_cel *cel = &sprite->cels.items[frame->first_cel + i];
        const gr_ase_layer *layer = &sprite->layers.items[cel->layer];
        gr_ase_step step = step_of(sprite, cel->layer, cel->z_index);
        step.cel = cel;
        step.area = cel_area(sprite, cel);
        if (!layer->is_shown || pixels_in(step.area) == 0)
            continue;
        if (!add_steps(sprite, step, previous_layer, plan))
            return false;
        previous_layer = cel->layer;
        plan->area = around(plan->area, step.area);
        plan->depth = GR_MAX(plan->depth, sprite->composes_groups ? layer->level : 0);
    }
    for (uint32_t i = 0; i < plan->steps.count; i++) {
        const gr_ase_step *step = &plan->steps.items[i];
        uint64_t stored =
            step->cel ? (uint64_t)step->cel->block.width * step->cel->block.height : 0;
        plan->work += STEP_WORK + GR_MAX(stored, pixels_in(step->cel ? step->area : plan->area));
    }
    if (plan->steps.count > 0)
        qsort(plan->steps.items, plan->steps.count, sizeof *plan->steps.items, by_group_and_order);
    return true;
}

uint32_t gr_ase_plan_find(const gr_ase_plan *plan, int32_t group) {
    uint32_t low = 0, high = plan->steps.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (plan->steps.items[middle].group < group)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
