// Finds what a camera sees of each layer, and moves the layer's window to hold that.
#include "scene/tilemap/draw.h"

#include "scene/materials/store.h"
#include "scene/tilemap/footprint.h"
#include "scene/tilemap/looks.h"
#include "scene/tilemap/window.h"

enum {
    WIDEST_SQUARE = 2048,
    MOST_CELLS = WIDEST_SQUARE * WIDEST_SQUARE, // in the window of one layer
    OBJECT_BLOCK_PIXELS = 512,
};

typedef gr_tile_lattice lattice;

lattice gr_tile_lattice_of(const gr_tilemap *t, int32_t number) {
    const goral_map_layer *layer = &t->map->desc.layers[number];
    if (layer->kind == GORAL_MAP_LAYER_TILES) {
        const gr_layer_edits *edits = &t->edits.layers.items[number];
        return (lattice){gr_grid_of(&t->map->desc), edits->cells, GR_CHUNK_SIDE, edits->overhang};
    }
    if (layer->kind == GORAL_MAP_LAYER_OBJECTS)
        return (lattice){gr_grid_of(&(goral_map_desc){.cell = {1, 1}}),
                         t->map->extras[number].reach, .block = OBJECT_BLOCK_PIXELS};
    if (!layer->image)
        return (lattice){0};
    goral_size size = layer->image->size;
    goral_point far = {layer->repeat_x ? GR_MAP_FURTHEST_PIXEL / size.width : 0,
                       layer->repeat_y ? GR_MAP_FURTHEST_PIXEL / size.height : 0};
    return (lattice){gr_grid_of(&(goral_map_desc){.cell = size}),
                     {-far.x, -far.y, 2 * far.x + 1, 2 * far.y + 1},
                     .block = 1};
}

static int64_t size_of(goral_rect r) {
    return (int64_t)r.width * r.height;
}

static goral_rect whole_blocks(goral_rect r, int32_t block) {
    goral_point low = {r.x & -block, r.y & -block};
    return (goral_rect){low.x, low.y, (r.x + r.width - low.x + block - 1) & -block,
                        (r.y + r.height - low.y + block - 1) & -block};
}

static goral_rect cut_to_limit(goral_rect r, goral_point focus) {
    int32_t width = GR_MIN(r.width, GR_MAX(WIDEST_SQUARE, MOST_CELLS / r.height));
    int32_t height = GR_MIN(r.height, MOST_CELLS / width);
    return (goral_rect){GR_MAX(GR_MIN(focus.x - width / 2, r.x + r.width - width), r.x),
                        GR_MAX(GR_MIN(focus.y - height / 2, r.y + r.height - height), r.y), width,
                        height};
}

// `margin` is how far a material draws beyond a frame.
static goral_rect find_wanted(goral_scene *scene, const lattice *l, goral_mat4 to_clip,
                              float margin, bool is_limited) {
    // A little of the view to spare, for the nudge and for snapping to pixels.
    const float shrink = 0.99f;
    for (int i = 0; i < 16; i += 4) {
        to_clip.m[i] *= shrink;
        to_clip.m[i + 1] *= shrink;
    }
    goral_rect bounds = gr_grid_bounds(&l->grid, l->room);
    goral_vec2 spare = {l->overhang + margin + 1, l->overhang + margin + 1};
    goral_vec2 low = {(float)bounds.x, (float)bounds.y};
    goral_vec2 high = {(float)(bounds.x + bounds.width), (float)(bounds.y + bounds.height)};
    gr_footprint seen;
    if (!gr_footprint_of(to_clip, goral_vec2_sub(low, spare), goral_vec2_add(high, spare), &seen))
        return (goral_rect){0};
    goral_rect wanted =
        gr_rect_overlap(l->room, gr_grid_cells_in(&l->grid, goral_vec2_sub(seen.low, spare),
                                                  goral_vec2_add(seen.high, spare)));
    if (!is_limited || size_of(wanted) <= MOST_CELLS)
        return wanted;
    gr_scene_warn(scene, "a camera sees more than 2048x2048 cells of a map's layer, and only the "
                         "nearest are drawn");
    return cut_to_limit(wanted, gr_grid_cell_at(&l->grid, seen.focus));
}

// A window stays while it holds the view, unless that has become much smaller.
static void aim(gr_tile_window *window, goral_rect wanted, int32_t block, bool is_split) {
    goral_rect blocks = whole_blocks(wanted, block);
    window->is_fresh &= gr_rect_holds(window->area, wanted) && window->is_split == is_split &&
                        size_of(window->area) <= 2 * size_of(blocks);
    if (!window->is_fresh)
        window->area = blocks;
    window->is_split = is_split;
}

static goral_mat4 moved(goral_mat4 m, goral_vec3 shift) {
    m.m[12] += shift.x;
    m.m[13] += shift.y;
    return m;
}

static goral_vec3 parallax_of(const gr_picture *picture, const gr_tilemap *t, goral_mat4 object,
                              goral_vec2 factor) {
    goral_vec2 pixel = t->map->desc.parallax_origin;
    goral_vec3 origin = goral_mat4_transform_point(
        gr_tilemap_to_world(picture->scene, t, object, -1), (goral_vec3){pixel.x, pixel.y, 0});
    goral_vec3 eye = picture->lens.eye;
    return gr_lens_parallax(&picture->lens, factor,
                            (goral_vec2){eye.x - origin.x, eye.y - origin.y});
}

goral_mat4 gr_tilemap_as_seen(const gr_picture *picture, const gr_layer_view *seen,
                              const gr_tilemap *t, goral_mat4 object, int32_t number) {
    goral_mat4 to_world = gr_tilemap_to_world(picture->scene, t, object, number);
    if (t->look.no_parallax || seen->screen)
        return to_world;
    return moved(to_world, parallax_of(picture, t, object, t->layers.items[number].look.parallax));
}

static float margin_of(const goral_scene *scene, uint32_t slot) {
    const gr_material *material = gr_material_in(scene, slot);
    const gr_material *root = gr_material_root(scene, material);
    return root ? fmaxf(material->margin, root->margin) : 0;
}

static bool add_pieces(const gr_picture *picture, const gr_tile_window *window, gr_piece piece) {
    for (uint32_t i = 0; i < window->runs.count; i++) {
        const gr_tile_run *run = &window->runs.items[i];
        if (window->is_split)
            piece.origin = goral_mat4_transform_point(*piece.to_world, run->origin);
        piece.first = run->first;
        piece.count = run->count;
        piece.style = &window->styles.items[run->style];
        piece.page = run->page;
        if (!gr_picture_add(picture, &piece))
            return false;
    }
    return true;
}

static bool draw_layer(const gr_picture *picture, gr_tilemap *t, uint32_t slot, goral_mat4 object,
                       int32_t number) {
    goral_scene *scene = picture->scene;
    gr_tilemap_layer *layer = &t->layers.items[number];
    const gr_layer_look *look = &layer->look;
    gr_layer_view seen = gr_lens_layer(scene, &picture->lens, look->layer);
    lattice l = gr_tile_lattice_of(t, number);
    if (!seen.shown || look->hidden || gr_rect_is_empty(l.room))
        return true;
    goral_mat4 to_world = gr_tilemap_as_seen(picture, &seen, t, object, number);
    goral_rect wanted = find_wanted(
        scene, &l, goral_mat4_mul(seen.world_to_clip, moved(to_world, seen.shift)),
        margin_of(scene, slot), t->map->desc.layers[number].kind != GORAL_MAP_LAYER_OBJECTS);
    if (gr_rect_is_empty(wanted))
        return true;
    if (!gr_array_reserve(&scene->allocator, &layer->windows, (size_t)picture->number + 1))
        return false;
    gr_tile_window *window = &layer->windows.items[picture->number];
    aim(window, wanted, l.block, gr_tilemap_layer_is_split(layer, &seen));
    return gr_tile_window_refresh(window, scene, t, number) &&
           add_pieces(picture, window,
                      (gr_piece){look->layer,
                                 look->order,
                                 {object.m[12], object.m[13], object.m[14]},
                                 GR_TIE_TILES,
                                 slot,
                                 window->set,
                                 .to_world = &to_world});
}

// Maps that tie are drawn in the order of the hierarchy, as a scene file would bring them back.
bool gr_tilemaps_prepare(goral_scene *scene, gr_type *type, const goral_view *view) {
    (void)view;
    gr_tilemaps *tilemaps = (gr_tilemaps *)type;
    const uint32_t *slots = tilemaps->members.slots.items;
    for (uint32_t i = 1; i < tilemaps->members.slots.count; i++)
        for (uint32_t k = i; k > 0 && !gr_hierarchy_precedes(&scene->tree, slots[k - 1], slots[k]);
             k--) {
            gr_members_swap(&tilemaps->members, k - 1, k);
            GR_SWAP(tilemaps->all.items[k - 1], tilemaps->all.items[k]);
        }
    return true;
}

bool gr_tilemaps_draw(gr_type *type, const gr_picture *picture) {
    gr_tilemaps *tilemaps = (gr_tilemaps *)type;
    const goral_scene *scene = picture->scene;
    picture->counts->tilemaps = (int32_t)tilemaps->members.slots.count;
    for (uint32_t i = 0; i < tilemaps->members.slots.count; i++) {
        gr_tilemap *t = &tilemaps->all.items[i];
        uint32_t slot = tilemaps->members.slots.items[i];
        goral_mat4 object =
            gr_transforms_world(&scene->transforms, &scene->tree, slot, picture->list->view.lag);
        const float *m = object.m;
        goral_vec3 normal =
            goral_vec3_cross((goral_vec3){m[0], m[1], m[2]}, (goral_vec3){m[4], m[5], m[6]});
        if (gr_same_vec3(normal, (goral_vec3){0})) // all its cells would count as in view
            continue;
        uint32_t pieces = scene->pieces.count;
        for (uint32_t k = 0; k < t->layers.count; k++)
            if (!draw_layer(picture, t, slot, object, (int32_t)k))
                return false;
        picture->counts->tilemaps_drawn += scene->pieces.count > pieces;
    }
    return true;
}
