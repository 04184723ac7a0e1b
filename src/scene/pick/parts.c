// Picks meshes, lines and models: the scene's tree gives parts, and each one's own gives triangles.
// A part that is skinned or morphed has no such tree, and its vertices are posed and sifted.
#include "mesh/tree.h"
#include "scene/parts/posing.h"
#include "scene/pick/finders.h"
#include "scene/pick/stencil.h"
#include "scene/sprites/store.h"

typedef struct hunt {
    const gr_search *search;
    const gr_part *part;
    const goral_geometry_desc *geometry;
    const goral_vec3 *positions; // the geometry's, or as they are posed
    gr_probe probe;
    double half_width; // of a line
    double front;      // the sign of the winding of a triangle that faces the viewer

    bool found;
    uint32_t item;
    gr_corner at; // u and v are the shares of the second and the third vertex
} hunt;

// ---- Alpha

static goral_vec2 uv_of(const goral_geometry_desc *geometry, const goral_texture *map,
                        uint32_t vertex) {
    const goral_vec2 *uvs = map->second_uvs ? geometry->second_uvs : geometry->uvs;
    goral_vec2 uv = uvs ? uvs[vertex] : (goral_vec2){0};
    uv = map->scale.set ? goral_vec2_mul(uv, map->scale.value) : uv;
    float sine = goral_sin(map->rotation), cosine = goral_cos(map->rotation);
    return goral_vec2_add(map->offset,
                          (goral_vec2){cosine * uv.x + sine * uv.y, cosine * uv.y - sine * uv.x});
}

static double at_corner(const gr_corner *c, double first, double second, double third) {
    return first + c->u * (second - first) + c->v * (third - first);
}

// Of the sprite whose frame is its colour map; else GR_ABSENT.
static uint32_t sprite_of(const hunt *h) {
    const gr_sprites *sprites = gr_sprites_of(h->search->picture.scene);
    return h->geometry->topology == GORAL_TOPOLOGY_TRIANGLES
               ? gr_members_find(&sprites->members, h->part->sprite)
               : GR_ABSENT;
}

static bool map_covers(const hunt *h, const uint32_t vertices[3], gr_polygon *polygon,
                       float least) {
    const goral_texture *map = &h->part->surface->color_map;
    gr_region whole = {0};
    gr_stencil stencil = {map->image, .region = &whole, .smooth = !map->nearest,
                          .wrap_u = map->wrap_u, .wrap_v = map->wrap_v};
    unsigned flips = 0;
    if (sprite_of(h) != GR_ABSENT) {
        const gr_sprites *sprites = gr_sprites_of(h->search->picture.scene);
        const gr_look *look = &sprites->looks.items[sprite_of(h)];
        stencil = gr_stencil_of_frame(gr_look_style(sprites, look),
                                      sprites->set->frames.items[sprite_of(h)]);
        stencil.wrap_u = stencil.wrap_v = GORAL_WRAP_REPEAT;
        stencil.on_canvas = true;
        flips = look->flags;
    } else if (map->image) {
        whole.width = whole.canvas_width = (float)map->image->size.width;
        whole.height = whole.canvas_height = (float)map->image->size.height;
    } else {
        return least <= 1;
    }
    goral_vec2 size = {stencil.region->canvas_width * (flips & GR_LOOK_FLIP_X ? -1.0f : 1),
                       stencil.region->canvas_height * (flips & GR_LOOK_FLIP_Y ? -1.0f : 1)};
    goral_vec2 uvs[3];
    for (int i = 0; i < 3; i++)
        uvs[i] = goral_vec2_mul(uv_of(h->geometry, map, vertices[i]), size);
    for (gr_corner *c = polygon->corners; c < polygon->corners + polygon->count; c++)
        *c = (gr_corner){.u = at_corner(c, uvs[0].x, uvs[1].x, uvs[2].x),
                         .v = at_corner(c, uvs[0].y, uvs[1].y, uvs[2].y)};
    return gr_stencil_covers(&stencil, polygon, least);
}

// Across an area, the vertices' alpha is taken at its greatest.
static bool shows(const hunt *h, const uint32_t vertices[3], gr_polygon *polygon) {
    const goral_surface *surface = h->part->surface;
    bool blends = h->part->alpha == GORAL_ALPHA_BLEND;
    float cutoff = surface->alpha_cutoff.set ? surface->alpha_cutoff.value : 0.5f;
    if (h->part->is_faded && h->part->tint.a <= h->search->desc.alpha)
        return false;
    if (!blends &&
        (cutoff <= 0 || (h->part->alpha == GORAL_ALPHA_OPAQUE && sprite_of(h) == GR_ABSENT)))
        return true;
    const goral_vec4 *colors = h->geometry->colors;
    double alpha = !colors;
    for (int i = 0; colors && i < polygon->count; i++)
        alpha = fmax(alpha, at_corner(&polygon->corners[i], colors[vertices[0]].w,
                                      colors[vertices[1]].w, colors[vertices[2]].w));
    alpha *= (h->part->is_faded ? 1 : h->part->tint.a) *
             (surface->color.set ? surface->color.value.a : 1);
    return map_covers(h, vertices, polygon,
                      blends ? gr_least_alpha((float)alpha, 0, h->search->desc.alpha)
                             : gr_least_alpha((float)alpha, cutoff, 0));
}

// ---- One part

// The last of a segment's or a point's is repeated.
static void vertices_of(const goral_geometry_desc *geometry, uint32_t item, uint32_t vertices[3]) {
    size_t each = gr_corners_each(geometry->topology);
    for (size_t i = 0; i < 3; i++)
        vertices[i] = geometry->indices[item * each + GR_MIN(i, each - 1)];
}

static void visit(void *context, uint32_t item, double *limit) {
    hunt *h = context;
    uint32_t vertices[3];
    vertices_of(h->geometry, item, vertices);
    gr_corner corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = gr_probe_corner(&h->probe, h->positions[vertices[i]], i == 1, i == 2);
    gr_polygon polygon;
    if (h->geometry->topology == GORAL_TOPOLOGY_TRIANGLES) {
        if (!gr_probe_triangle(&h->probe, corners, &polygon))
            return;
        double winding = gr_probe_winding(&h->probe, corners) * h->front;
        if (!((h->part->surface->double_sided ? fabs(winding) : winding) > 0))
            return;
    } else {
        polygon.count = 1;
        if (!gr_probe_segment(&h->probe, corners[0], corners[1], h->half_width, polygon.corners))
            return;
    }
    gr_corner at = gr_polygon_nearest(&polygon);
    if (!(at.z <= *limit) || !shows(h, vertices, &polygon))
        return;
    h->found = true;
    h->item = item;
    h->at = at;
    // Just short of it, or a wall that faces a rectangle would be searched all over.
    *limit = at.z - fabs(at.z) * 1e-12 - DBL_MIN;
}

// The node with the greatest share of a point between some vertices of a skinned part.
static int32_t heaviest_joint(const hunt *h, const uint32_t vertices[3]) {
    const goral_geometry_desc *d = h->geometry;
    const double shares[3] = {1 - h->at.u - h->at.v, h->at.u, h->at.v};
    size_t each = (size_t)d->influences;
    uint16_t heaviest = 0;
    double most = -1;
    for (size_t i = 0; i < 3 * each; i++) {
        uint16_t joint = d->joints[vertices[i / each] * each + i % each];
        double weight = 0;
        for (size_t k = 0; k < 3 * each; k++) {
            size_t at = vertices[k / each] * each + k % each;
            weight += d->joints[at] == joint ? shares[k / each] * d->weights[at] : 0;
        }
        heaviest = weight > most ? joint : heaviest;
        most = fmax(most, weight);
    }
    return h->part->model->binds[h->part->posed->first_bind + heaviest].node;
}

static bool keep(const hunt *h) {
    static const goral_hit_kind kinds[] = {[GR_PART_OF_MESH] = GORAL_HIT_MESH,
                                           [GR_PART_OF_LINES] = GORAL_HIT_LINES,
                                           [GR_PART_OF_MODEL] = GORAL_HIT_MODEL};
    uint32_t vertices[3];
    vertices_of(h->geometry, h->item, vertices);
    const goral_vec3 *positions = h->positions;
    goral_vec3 first = positions[vertices[0]];
    gr_card card = {first, goral_vec3_sub(positions[vertices[1]], first),
                    .down = h->geometry->topology == GORAL_TOPOLOGY_TRIANGLES
                                ? goral_vec3_sub(positions[vertices[2]], first)
                                : (goral_vec3){0}};
    gr_find find = gr_search_find_on(h->search, kinds[h->part->source], h->part->slot, &card,
                                     &h->part->to_world, h->at);
    find.hit.node = h->part->node;
    find.hit.triangle = (int32_t)h->item;
    if (h->part->posed && h->part->posed->is_skinned)
        find.hit.joint = heaviest_joint(h, vertices);
    // Parts' numbers depend on when pictures were drawn, and so must not settle a tie.
    find.tie = h->part->slot;
    find.key =
        h->geometry->topology != GORAL_TOPOLOGY_TRIANGLES; // a line is drawn over what it lies on
    find.turn = (uint64_t)(h->part->node + 1) << 34 | (uint64_t)h->item << 2 | h->part->source;
    return gr_search_keep(h->search, &find);
}

static double half_of_line(const gr_search *s, float width) {
    return s->world.pixel * width * s->picture.lens.density / 2;
}

// From its middle to a corner of its square end.
static double reach_of_line(const gr_search *s, float width) {
    return s->world.tolerance + 1.5 * half_of_line(s, width);
}

// Searches are given a little more than is tested, for rounding.
#define SLACK 1e-9

// These two are false if out of memory. `reach` is zero for triangles.

static bool search_tree(hunt *h, double reach) {
    const gr_static_tree *tree = gr_geometry_tree(h->part->geometry);
    if (!tree)
        return false;
    gr_static_visitor visitor = {visit, h, h->probe.furthest};
    gr_static_ray ray;
    if (h->geometry->topology == GORAL_TOPOLOGY_TRIANGLES && !gr_probe_is_area(&h->probe) &&
        gr_probe_axis(&h->probe, &ray)) {
        ray.reach += SLACK * h->part->geometry->sphere.radius;
        gr_static_tree_along(tree, &ray, visitor);
    } else {
        gr_static_plane planes[6];
        int32_t count = gr_probe_planes(&h->probe, reach + SLACK, planes);
        gr_static_tree_within(tree, planes, count, h->probe.z, visitor);
    }
    return true;
}

// Only an item whose vertices are not all behind one of the probe's planes is tested.
static bool search_deformed(hunt *h, double reach, gr_deformation deformation) {
    const goral_scene *scene = h->search->picture.scene;
    gr_picking *room = gr_picking_of(scene);
    const goral_geometry_desc *d = h->geometry;
    if (!gr_array_reserve(&scene->allocator, &room->posed, (size_t)d->vertex_count) ||
        !gr_array_reserve(&scene->allocator, &room->outside, (size_t)d->vertex_count))
        return false;
    gr_deform_positions(h->part->geometry, deformation, NULL, 0, d->vertex_count,
                        room->posed.items);
    h->positions = room->posed.items;
    gr_static_plane planes[6];
    int32_t count = gr_probe_planes(&h->probe, reach + SLACK, planes);
    uint8_t *outside = room->outside.items;
    for (int32_t i = 0; i < d->vertex_count; i++) {
        unsigned bits = 0;
        for (int32_t k = 0; k < count; k++)
            bits |= (unsigned)(gr_plane_value(&planes[k], h->positions[i]) < 0) << k;
        outside[i] = (uint8_t)bits;
    }
    double limit = h->probe.furthest;
    uint32_t items = (uint32_t)d->index_count / gr_corners_each(d->topology);
    for (uint32_t item = 0; item < items; item++) {
        uint32_t vertices[3];
        vertices_of(d, item, vertices);
        if (!(outside[vertices[0]] & outside[vertices[1]] & outside[vertices[2]]))
            visit(h, item, &limit);
    }
    return true;
}

static gr_probe probe_for(const gr_search *s, const gr_part *part) {
    gr_probe moved = s->world;
    moved.x.offset = gr_plane_value(&moved.x, part->remainder);
    moved.y.offset = gr_plane_value(&moved.y, part->remainder);
    moved.z.offset = gr_plane_value(&moved.z, part->remainder);
    return gr_probe_through(&moved, &part->to_world);
}

// A model's parts mostly come together.
typedef struct latest_stance {
    uint32_t slot;
    gr_stance stance;
} latest_stance;

static bool pick_part(gr_search *s, gr_part *part, latest_stance *latest) {
    if (!gr_search_wants(s, part->slot) || !gr_search_turn_to_part(s, part->layer))
        return true;
    gr_deformation deformation = {0};
    if (part->posed) {
        if (latest->slot != part->slot)
            *latest =
                (latest_stance){part->slot, gr_posing_stance(s->picture.scene, part->slot, NULL)};
        deformation = gr_posing_apply(&latest->stance, part);
    }
    bool is_mirrored =
        gr_part_is_mirrored(part) != gr_deformation_mirrors(part->geometry, deformation);
    const goral_geometry_desc *geometry = &part->geometry->desc;
    hunt h = {s,
              part,
              geometry,
              geometry->positions,
              probe_for(s, part),
              half_of_line(s, part->line_width),
              .front = is_mirrored ? -1 : 1};
    double reach =
        geometry->topology == GORAL_TOPOLOGY_TRIANGLES ? 0 : reach_of_line(s, part->line_width);
    bool is_searched = gr_deformation_passes(deformation) ? search_deformed(&h, reach, deformation)
                                                          : search_tree(&h, reach);
    return is_searched && (!h.found || keep(&h));
}

// ---- All parts

// The scene's tree is of floats, and is given room for their rounding.
static bool list_parts(const gr_search *s, gr_index_array *found) {
    goral_scene *scene = s->picture.scene;
    goral_aabb all = gr_parts_bounds(scene);
    double away = fabs(s->world.x.offset) + fabs(s->world.y.offset) + fabs(s->world.z.offset);
    double spare = 8 * FLT_EPSILON * (away + goral_vec3_distance(all.min, all.max));
    double reach = reach_of_line(s, gr_parts_widest_line(scene));
    if (s->ray)
        return gr_parts_along(scene, *s->ray, (float)(reach + spare), found);
    goral_plane planes[6];
    int32_t count = gr_probe_float_planes(&s->world, reach, spare, planes);
    return gr_parts_cull(scene, planes, count, found, NULL);
}

bool gr_pick_parts(gr_search *s) {
    goral_scene *scene = s->picture.scene;
    gr_index_array *found = &gr_picking_of(scene)->parts;
    if (!s->picture.lens.shows_world)
        return true;
    if (!gr_parts_refresh(scene, s->lag))
        return false;
    if (!gr_parts_count(scene))
        return true;
    if (!list_parts(s, found))
        return false;
    latest_stance latest = {0};
    for (uint32_t i = 0; i < found->count; i++) {
        gr_part part = gr_part_at(scene, found->items[i]);
        if (!pick_part(s, &part, &latest))
            return false;
    }
    return true;
}
