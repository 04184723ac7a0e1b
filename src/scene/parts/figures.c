// Storage of meshes, lines and models, and the coming and going of their parts.
#include "scene/parts/figures.h"

#include "scene/parts/bounds.h"
#include "scene/parts/posing.h"
#include "scene/settings.h"

// ---- Parts

// Makes the links before and after a part lead to these.
static void join(gr_parts *parts, uint32_t number, uint32_t forward, uint32_t back) {
    const gr_part_link *link = &parts->links.items[number];
    if (link->previous)
        parts->links.items[link->previous - 1].next = forward;
    else
        parts->chains.items[parts->owners.items[number].slot] =
            (gr_part_chain){.first = forward & GR_MOST_PARTS};
    if (link->next)
        parts->links.items[link->next - 1].previous = back;
}

static void renumber(gr_parts *parts, uint32_t from, uint32_t to) {
    if (from == to)
        return;
    parts->links.items[to] = parts->links.items[from];
    parts->owners.items[to] = parts->owners.items[from];
    join(parts, to, to + 1, to + 1);
}

// Returns the link to the next in its chain, which may have a new number.
static uint32_t remove_part(gr_parts *parts, uint32_t number) {
    gr_part_link gone = parts->links.items[number];
    join(parts, number, gone.next, gone.previous);
    if (number < gr_sphere_tree_count(&parts->tree)) {
        gr_sphere_tree_remove(&parts->tree, number);
        uint32_t last = gr_sphere_tree_count(&parts->tree);
        renumber(parts, last, number);
        gone.next = gone.next == last + 1 ? number + 1 : gone.next;
        number = last;
    }
    renumber(parts, --parts->links.count, number);
    return gone.next == parts->links.count + 1 ? number + 1 : gone.next;
}

static bool has_lights(const goral_scene *scene, const gr_figure *figure) {
    const goral_model *model = gr_figure_look_of(scene, figure)->model;
    return model && model->data.light_count;
}

static void withdraw(goral_scene *scene, gr_part_source source, uint32_t slot,
                     const gr_figure *figure) {
    gr_parts *parts = gr_parts_of(scene);
    if (figure->hidden)
        return;
    for (uint32_t link = parts->chains.items[slot].first; link;)
        link = parts->links.items[link - 1].source == source ? remove_part(parts, link - 1)
                                                             : parts->links.items[link - 1].next;
    if (has_lights(scene, figure))
        gr_members_remove(&parts->lit_models, gr_members_find(&parts->lit_models, slot));
}

// There is room for all that it adds.
static void show(goral_scene *scene, gr_part_source source, uint32_t slot,
                 const gr_figure *figure) {
    gr_parts *parts = gr_parts_of(scene);
    const gr_figure_look *look = gr_figure_look_of(scene, figure);
    if (figure->hidden)
        return;
    for (uint32_t i = 0; i < look->piece_count; i++) {
        uint32_t number = parts->links.count++;
        uint32_t next = parts->chains.items[slot].first;
        parts->links.items[number] = (gr_part_link){gr_piece_bounds(figure, &look->pieces[i]), next,
                                                    0, i & GR_MOST_PARTS, source & 3u};
        parts->owners.items[number] = (gr_part_owner){slot & INT32_MAX, next != 0};
        if (next)
            parts->owners.items[next - 1].has_others = true;
        join(parts, number, number + 1, number + 1);
    }
    if (has_lights(scene, figure))
        gr_members_add(&parts->lit_models, &scene->allocator, slot);
}

// ---- Components

gr_figure gr_figure_tinted(goral_optional_color tint, bool hidden) {
    return (gr_figure){.tint = tint.set ? tint.value : (goral_color){1, 1, 1, 1},
                       .stretch = {1, 1, 1},
                       .tinted = tint.set,
                       .hidden = hidden};
}

static bool make_room(goral_scene *scene, gr_part_source source, uint32_t slot,
                      const gr_figure *figure) {
    const goral_allocator *allocator = &scene->allocator;
    gr_parts *parts = gr_parts_of(scene);
    gr_figures *all = gr_figures_of(scene, source);
    size_t figures = (size_t)all->members.slots.count + 1;
    size_t links = parts->most_links + gr_figure_look_of(scene, figure)->piece_count;
    const goral_model *model = gr_figure_look_of(scene, figure)->model;
    return links <= GR_MOST_PARTS && (!model || gr_posing_make_room(scene, model)) &&
           gr_array_reserve(allocator, &parts->links, links) &&
           gr_array_reserve(allocator, &parts->owners, links) &&
           gr_array_reserve(allocator, &parts->chains, (size_t)slot + 1) &&
           (!has_lights(scene, figure) ||
            (gr_array_reserve(allocator, &parts->lit_models.places, (size_t)slot + 1) &&
             gr_array_reserve(allocator, &parts->lit_models.slots, figures))) &&
           (gr_figure_in(all, slot) || (gr_array_reserve(allocator, &all->figures, figures) &&
                                        gr_members_add(&all->members, allocator, slot)));
}

static bool has_same_parts(const gr_figure *a, const gr_figure *b) {
    return a->look == b->look && a->hidden == b->hidden && a->stretch.x == b->stretch.x &&
           a->stretch.y == b->stretch.y && a->stretch.z == b->stretch.z;
}

bool gr_figure_put(goral_scene *scene, gr_part_source source, uint32_t slot, gr_figure figure,
                   goral_error *error) {
    gr_parts *parts = gr_parts_of(scene);
    gr_figures *all = gr_figures_of(scene, source);
    const gr_figure *found = gr_figure_in(all, slot);
    if (source == GR_PART_OF_MODEL) {
        const goral_model_desc *desc = gr_looks_desc(&parts->looks, figure.look);
        gr_figure_look_of(scene, &figure)->model = desc->model;
    }
    gr_figure old = found ? *found : (gr_figure){.hidden = true};
    if (old.look != figure.look && !make_room(scene, source, slot, &figure)) {
        gr_looks_drop(&parts->looks, &scene->allocator, figure.look);
        return gr_out_of_memory(error);
    }
    if (!has_same_parts(&old, &figure)) {
        withdraw(scene, source, slot, &old);
        show(scene, source, slot, &figure);
    }
    *gr_figure_in(all, slot) = figure;
    gr_bits_add(&scene->transforms.nudged, slot); // a collider may be made from it
    parts->most_links += gr_figure_look_of(scene, &figure)->piece_count;
    parts->most_links -= gr_figure_look_of(scene, &old)->piece_count;
    parts->widest_line =
        GR_MAX(parts->widest_line, gr_figure_look_of(scene, &figure)->traits.line_width);
    gr_looks_drop(&parts->looks, &scene->allocator, old.look);
    return true;
}

const gr_figure *gr_figure_describe(const goral_scene *scene, const gr_type *type, uint32_t slot,
                                    gr_description *room) {
    const gr_figure *figure = gr_figure_in((const gr_figures *)type, slot);
    if (figure)
        memcpy(room, gr_looks_desc(&gr_parts_of(scene)->looks, figure->look), type->size);
    return figure;
}

void gr_figure_remove(goral_scene *scene, gr_type *type, uint32_t slot) {
    gr_figures *all = (gr_figures *)type;
    gr_figure *figure = gr_figure_in(all, slot);
    if (!figure)
        return;
    gr_parts *parts = gr_parts_of(scene);
    gr_part_source source = GR_PART_OF_MESH;
    while (gr_figures_of(scene, source) != all)
        source++;
    withdraw(scene, source, slot, figure);
    gr_bits_add(&scene->transforms.nudged, slot);
    parts->most_links -= gr_figure_look_of(scene, figure)->piece_count;
    gr_looks_drop(&parts->looks, &scene->allocator, figure->look);
    *figure =
        all->figures.items[gr_members_remove(&all->members, gr_members_find(&all->members, slot))];
}

void gr_figures_free(goral_scene *scene, gr_type *type) {
    gr_figures *all = (gr_figures *)type;
    gr_members_free(&all->members, &scene->allocator);
    gr_array_free(&scene->allocator, &all->figures);
}

// Null, with the failure reported, if the object has none.
static gr_figure *require(goral_scene *scene, gr_part_source source, goral_object object) {
    const gr_figures *all = gr_figures_of(scene, source);
    uint32_t index = gr_engine_member(scene, object, &all->type, &all->members);
    return index == GR_ABSENT ? NULL : &all->figures.items[index];
}

bool gr_figure_set_tint(goral_scene *scene, gr_part_source source, goral_object object,
                        goral_color tint) {
    gr_figure *figure = require(scene, source, object);
    if (!figure)
        return false;
    if (!gr_color_check(source == GR_PART_OF_MODEL ? "tint" : "color",
                        (goral_optional_color)GORAL_SET(tint), &scene->error))
        return gr_scene_report_in(scene, object.index);
    figure->tint = tint;
    figure->tinted = true;
    return true;
}

bool gr_figure_set_hidden(goral_scene *scene, gr_part_source source, goral_object object,
                          bool hidden) {
    gr_figure *figure = require(scene, source, object);
    if (figure && figure->hidden != hidden) {
        withdraw(scene, source, object.index, figure);
        figure->hidden = hidden;
        show(scene, source, object.index, figure);
    }
    return figure != NULL;
}
