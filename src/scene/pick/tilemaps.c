// Picks a map's tiles by their cells, and its tile objects and images by their alpha.
#include "image/image.h"
#include "scene/pick/finders.h"
#include "scene/pick/frame.h"
#include "scene/tilemap/draw.h"
#include "scene/tilemap/looks.h"
#include "scene/tilemap/window.h"
#include "sprite/map/pose.h"

// One layer of a map, while it is searched. Its coordinates are the map's pixels.
typedef struct hunt {
    const gr_search *search;
    const gr_tilemap *tilemap;
    const goral_map *map;
    int32_t number;
    gr_grid grid;
    gr_probe probe;
    float least_alpha;

    gr_polygon met;       // of the layer's plane
    goral_vec2 low, high; // round that

    bool found;
    gr_corner at;
    goral_vec3 origin; // by which it is sorted, if the layer is split
    goral_point cell;
    goral_tile tile;
    int32_t object;
} hunt;

static gr_card card_of(goral_rect pixels) {
    return (gr_card){
        {0},
        {1, 0, 0},
        {0, 1, 0},
        {(float)pixels.x, (float)pixels.y},
        {(float)pixels.x + (float)pixels.width, (float)pixels.y + (float)pixels.height}};
}

static bool meet(hunt *m, goral_rect pixels) {
    gr_card card = card_of(pixels);
    if (gr_rect_is_empty(pixels) || !gr_probe_card(&m->probe, &card, 0, &m->met))
        return false;
    double low[2], high[2];
    gr_polygon_bounds(&m->met, low, high);
    m->low = (goral_vec2){(float)low[0], (float)low[1]};
    m->high = (goral_vec2){(float)high[0], (float)high[1]};
    return true;
}

// Of two at one depth, the earlier stays.
static bool offer(hunt *m, gr_corner at) {
    if (m->found && at.z >= m->at.z - fabs(m->at.z) * 1e-9)
        return false;
    m->found = true;
    m->at = at;
    return true;
}

static bool is_settled(const hunt *m) {
    return m->found && m->at.z - fabs(m->at.z) * 1e-9 <= gr_polygon_nearest(&m->met).z;
}

// ---- Cells

// Every cell is a hexagon: a square has no tips, and a diamond no sides.
static bool meets_cell(const hunt *m, goral_point cell, gr_corner *at) {
    const gr_grid *grid = &m->grid;
    goral_vec2 corner = gr_grid_corner(grid, cell);
    bool sideways = grid->shifts_columns;
    double width = sideways ? grid->cell.y : grid->cell.x;
    double height = sideways ? grid->cell.x : grid->cell.y;
    double tip = height - (sideways ? grid->step.x : grid->step.y);
    const double outline[][2] = {{width / 2, 0},      {width, tip},      {width, height - tip},
                                 {width / 2, height}, {0, height - tip}, {0, tip}};
    gr_card plane = card_of((goral_rect){0});
    gr_polygon polygon;
    polygon.count = GR_COUNT_OF(outline);
    for (int i = 0; i < polygon.count; i++)
        polygon.corners[i] = gr_card_corner(&m->probe, &plane, corner.x + outline[i][sideways],
                                            corner.y + outline[i][!sideways]);
    if (!gr_probe_clip(&m->probe, 0, &polygon))
        return false;
    *at = gr_polygon_nearest(&polygon);
    return true;
}

static void search_cells(hunt *m, goral_rect area) {
    goral_tile tiles[GR_CHUNK_CELLS];
    if (gr_rect_is_empty(area))
        return;
    gr_edits_read(&m->tilemap->edits, m->number, area, tiles);
    for (int32_t i = area.width * area.height; i-- > 0;) {
        goral_point cell = {area.x + i % area.width, area.y + i / area.width};
        gr_corner at = m->met.corners[0];
        if (!tiles[i] || (gr_probe_is_area(&m->probe) && !meets_cell(m, cell, &at)) ||
            !offer(m, at))
            continue;
        m->cell = cell;
        m->tile = tiles[i];
        m->origin = gr_tile_row_origin(&m->grid, cell);
    }
}

static void search_chunks(hunt *m, const uint32_t *keys, uint32_t count, goral_rect area) {
    for (uint32_t i = count; i-- > 0 && !is_settled(m);)
        search_cells(m, gr_rect_overlap(gr_chunk_area(keys[i]), area));
}

static void search_tiles(hunt *m) {
    const gr_layer_edits *edits = &m->tilemap->edits.layers.items[m->number];
    if (gr_rect_is_empty(edits->cells) || !meet(m, gr_grid_bounds(&m->grid, edits->cells)))
        return;
    if (!gr_probe_is_area(&m->probe)) {
        goral_point cell = gr_grid_cell_at(&m->grid, m->low);
        search_cells(m, gr_rect_overlap(edits->cells, (goral_rect){cell.x, cell.y, 1, 1}));
        return;
    }
    goral_rect area = gr_rect_overlap(edits->cells, gr_grid_cells_in(&m->grid, m->low, m->high));
    search_chunks(m, m->map->extras[m->number].keys,
                  (uint32_t)m->map->desc.layers[m->number].block_count, area);
    search_chunks(m, edits->keys.items, edits->keys.count, area);
}

// ---- Objects and images

static bool offer_frame(hunt *m, const goral_sheet *sheet, goral_optional_color color_key,
                        int32_t frame, gr_tile_pose pose, goral_vec2 from) {
    gr_card card = gr_frame_card(&sheet->atlas.regions[frame], (goral_vec2){0.5f, 0.5f},
                                 (goral_vec3){from.x + pose.centre.x, from.y + pose.centre.y, 0},
                                 (goral_vec3){pose.right.x, pose.right.y, 0},
                                 (goral_vec3){pose.down.x, pose.down.y, 0});
    gr_sprite_style style = {&sheet->atlas, .color_key = color_key,
                             .filter = m->tilemap->look.filter};
    gr_corner at;
    if (!gr_frame_hit(&m->probe, &card, &style, frame, m->least_alpha, &at))
        return false;
    return offer(m, (gr_corner){.z = at.z,
                                .u = card.origin.x + at.u * card.across.x + at.v * card.down.x,
                                .v = card.origin.y + at.u * card.across.y + at.v * card.down.y});
}

static void search_objects(hunt *m) {
    const goral_map_layer *layer = &m->map->desc.layers[m->number];
    if (!meet(m, m->map->extras[m->number].reach))
        return;
    goral_rect area = gr_grid_cells_in(&(gr_grid){.cell = {1, 1}, .step = {1, 1}}, m->low, m->high);
    for (int32_t i = layer->object_count; i-- > 0 && !is_settled(m);) {
        const gr_map_entry *entry = &m->map->extras[m->number].entries[i];
        const goral_map_object *o = entry->object;
        if (!gr_tile_object_is_in(m->tilemap, entry, area))
            continue;
        gr_tile_art art = gr_map_art(m->map, o->tile);
        int32_t frame = gr_tile_frame_now(m->search->picture.scene, &art);
        goral_vec2 at = gr_grid_project(&m->grid, o->position);
        if (!offer_frame(m, art.tileset->sheet, art.tileset->color_key, frame,
                         gr_tile_pose_turn(gr_pose_on_object(m->map, o, &art, frame), o->rotation),
                         at))
            continue;
        m->object = o->id;
        m->tile = o->tile;
        m->origin = (goral_vec3){at.x, at.y, gr_tile_object_depth(layer, i)};
    }
}

// Of the copies that an area spans, those round its nearest point are tried.
static void search_images(hunt *m) {
    const int32_t most_copies = 16; // to each side
    const goral_map_layer *layer = &m->map->desc.layers[m->number];
    gr_tile_lattice lattice = gr_tile_lattice_of(m->tilemap, m->number);
    if (!layer->image || !meet(m, gr_grid_bounds(&lattice.grid, lattice.room)))
        return;
    gr_corner nearest = gr_polygon_nearest(&m->met);
    goral_point focus =
        gr_grid_cell_at(&lattice.grid, (goral_vec2){(float)nearest.u, (float)nearest.v});
    goral_rect copies = gr_rect_overlap(
        gr_rect_overlap(lattice.room, gr_grid_cells_in(&lattice.grid, m->low, m->high)),
        (goral_rect){focus.x - most_copies, focus.y - most_copies, 2 * most_copies + 1,
                     2 * most_copies + 1});
    gr_tile_pose pose = {goral_vec2_scale(lattice.grid.cell, 0.5f), {1, 0}, {0, 1}};
    for (int32_t i = 0; i < copies.width * copies.height && !is_settled(m); i++)
        offer_frame(m, m->map->extras[m->number].picture, layer->color_key, 0, pose,
                    gr_grid_corner(&lattice.grid, (goral_point){copies.x + i % copies.width,
                                                                copies.y + i / copies.width}));
    m->origin.y = lattice.grid.cell.y;
}

// ---- Layers

static bool pick_layer(gr_search *s, uint32_t index, const goral_mat4 *object, int32_t number) {
    const goral_scene *scene = s->picture.scene;
    const gr_tilemap *t = &gr_tilemaps_of(scene)->all.items[index];
    const gr_layer_look *look = &t->layers.items[number].look;
    float least_alpha = gr_search_least_alpha(s, look->blend, gr_color_pack(look->tint));
    if (look->hidden || least_alpha > 1 || !gr_search_turn_to(s, look->layer))
        return true;
    goral_mat4 to_world = s->ray ? gr_tilemap_to_world(scene, t, *object, number)
                                 : gr_tilemap_as_seen(&s->picture, &s->seen, t, *object, number);
    hunt m = {s,
              t,
              t->map,
              number,
              gr_grid_of(&t->map->desc),
              gr_probe_through(&s->probe, &to_world),
              least_alpha,
              .object = -1};
    gr_search_snap(s, &m.probe, &(goral_vec3){0}, gr_nudge_of(t->look.filter));
    goral_map_layer_kind kind = t->map->desc.layers[number].kind;
    (kind == GORAL_MAP_LAYER_TILES     ? search_tiles
     : kind == GORAL_MAP_LAYER_OBJECTS ? search_objects
                                       : search_images)(&m);
    if (!m.found)
        return true;
    gr_card plane = card_of((goral_rect){0});
    gr_find find =
        gr_search_find_on(s, GORAL_HIT_TILEMAP, gr_tilemaps_of(scene)->members.slots.items[index],
                          &plane, &to_world, m.at);
    find.hit.map_layer = number;
    find.hit.map_object = m.object;
    find.hit.cell = m.cell;
    find.hit.tile = m.tile;
    goral_vec3 origin = gr_tilemap_layer_is_split(&t->layers.items[number], &s->seen)
                            ? goral_mat4_transform_point(to_world, m.origin)
                            : (goral_vec3){object->m[12], object->m[13], object->m[14]};
    find.key = gr_sort_key(scene, look->layer, look->order, origin, s->picture.lens.toward_viewer);
    find.tie = GR_TIE_TILES;
    find.turn = (uint64_t)index << 32 | (uint32_t)number;
    return gr_search_keep(s, &find);
}

bool gr_pick_tilemaps(gr_search *s) {
    goral_scene *scene = s->picture.scene;
    gr_tilemaps *tilemaps = gr_tilemaps_of(scene);
    gr_tilemaps_prepare(scene, &tilemaps->type, NULL);
    for (uint32_t i = 0; i < tilemaps->members.slots.count; i++) {
        uint32_t slot = tilemaps->members.slots.items[i];
        if (!gr_search_wants(s, slot))
            continue;
        goral_mat4 object = gr_transforms_world(&scene->transforms, &scene->tree, slot, s->lag);
        for (uint32_t k = 0; k < tilemaps->all.items[i].layers.count; k++)
            if (!pick_layer(s, i, &object, (int32_t)k))
                return false;
    }
    return true;
}
