// Reading parts, and finding those that are in a place.
#include "scene/animation/posed.h"
#include "scene/parts/bounds.h"

uint32_t gr_parts_count(const goral_scene *scene) {
    const gr_parts *parts = gr_parts_of(scene);
    return parts->links.count + parts->stamps.count;
}

static gr_part part_of(const goral_scene *scene, const gr_figure *figure, uint32_t piece_number,
                       goral_mat4 object) {
    const gr_figure_look *look = gr_figure_look_of(scene, figure);
    const gr_look_piece *piece = &look->pieces[piece_number];
    const goral_surface *surface =
        gr_interner_bytes(&gr_parts_of(scene)->looks.surfaces, piece->surface);
    bool fades = look->traits.fades && figure->tint.a < 1 && surface->alpha != GORAL_ALPHA_BLEND;
    bool is_faded =
        fades && piece->rest && piece->geometry->desc.topology == GORAL_TOPOLOGY_TRIANGLES;
    return (gr_part){
        .geometry = piece->geometry,
        .surface = surface,
        .posed = piece->rest,
        .model = look->model,
        .to_world = gr_figure_matrix(figure, object),
        .tint = figure->tint,
        .sprite = gr_hierarchy_slot(&scene->tree, look->traits.sprite),
        .node = piece->rest ? piece->rest->node : -1,
        .layer = look->traits.layer,
        .line_width = look->traits.line_width,
        .source = GR_PART_OF_NOTHING,
        .casts_shadow = look->traits.casts_shadow,
        .alpha = fades && !is_faded ? GORAL_ALPHA_BLEND : surface->alpha,
        .is_faded = is_faded,
    };
}

// A part that is not deformed needs no stance, unless it lies between two poses.
static void place_if_rigid(const goral_scene *scene, gr_part *part) {
    if (part->posed->is_skinned || part->geometry->morphed_count)
        return;
    gr_posed posed = gr_scene_posed(scene, part->slot);
    if (posed.before && gr_parts_of(scene)->lag > 0)
        return;
    const goral_mat4 *matrices = posed.now ? posed.matrices : part->model->node_matrices;
    gr_part_enter_node(part, &matrices[part->node]);
    part->posed = NULL;
}

gr_part gr_part_at(const goral_scene *scene, uint32_t number) {
    const gr_parts *parts = gr_parts_of(scene);
    if (number >= parts->links.count) {
        const gr_part_stamp *stamp = &parts->stamps.items[number - parts->links.count];
        gr_part part = part_of(scene, &stamp->figure, 0, stamp->to_world);
        part.bounds = stamp->bounds;
        return part;
    }
    const gr_part_link *link = &parts->links.items[number];
    uint32_t slot = parts->owners.items[number].slot;
    gr_part part =
        part_of(scene, gr_figure_in(gr_figures_of(scene, link->source), slot), link->piece,
                gr_transforms_world(&scene->transforms, &scene->tree, slot, parts->lag));
    part.bounds = gr_sphere_tree_get(&parts->tree, number);
    part.slot = slot;
    part.source = link->source;
    if (part.posed)
        place_if_rigid(scene, &part);
    return part;
}

bool gr_parts_have_solids(const goral_scene *scene) {
    return gr_figures_of(scene, GR_PART_OF_MESH)->members.slots.count ||
           gr_figures_of(scene, GR_PART_OF_MODEL)->members.slots.count;
}

goral_aabb gr_parts_bounds(const goral_scene *scene) {
    const gr_parts *parts = gr_parts_of(scene);
    goral_aabb box = gr_sphere_tree_bounds(&parts->tree);
    for (uint32_t i = 0; i < parts->stamps.count; i++) {
        if (!gr_figure_look_of(scene, &parts->stamps.items[i].figure)->traits.casts_shadow)
            continue;
        box = goral_aabb_union(box, gr_sphere_box(parts->stamps.items[i].bounds));
    }
    return box;
}

float gr_parts_widest_line(const goral_scene *scene) {
    return gr_parts_of(scene)->widest_line;
}

const gr_index_array *gr_parts_lit_models(const goral_scene *scene) {
    return &gr_parts_of(scene)->lit_models.slots;
}

goral_cull_counts *gr_parts_counts(goral_scene *scene) {
    return &gr_parts_of(scene)->counts;
}

goral_cull_counts goral_scene_cull_counts(const goral_scene *scene) {
    return gr_parts_of(scene)->counts;
}

static bool make_room(goral_scene *scene, gr_index_array *found) {
    size_t count = gr_parts_count(scene);
    found->count = 0;
    return !count || gr_array_reserve(&scene->allocator, found, count + GR_FOUND_SLACK);
}

// Stamps last too short a time to be worth a place in the tree.
bool gr_parts_cull(goral_scene *scene, const goral_plane *planes, int32_t plane_count,
                   gr_index_array *found, gr_cull_counts *counts) {
    const gr_parts *parts = gr_parts_of(scene);
    gr_cull_counts unread = {0};
    counts = counts ? counts : &unread;
    if (!make_room(scene, found))
        return false;
    found->count =
        gr_sphere_tree_cull(&parts->tree, scene->simd, planes, plane_count, found->items, counts);
    for (uint32_t i = 0; i < parts->stamps.count; i++) {
        goral_sphere sphere = parts->stamps.items[i].bounds;
        bool outside = false;
        for (int32_t k = 0; k < plane_count; k++)
            outside |= goral_plane_distance(planes[k], sphere.center) < -sphere.radius;
        if (!outside)
            found->items[found->count++] = parts->links.count + i;
    }
    counts->spheres_tested += parts->stamps.count;
    return true;
}

bool gr_parts_along(goral_scene *scene, goral_ray ray, float reach, gr_index_array *found) {
    if (!make_room(scene, found))
        return false;
    found->count =
        gr_sphere_tree_along(&gr_parts_of(scene)->tree, scene->simd, ray, reach, found->items);
    return true;
}
