// Turns cells, tile objects and copies of an image into records, in Tiled's order of drawing.
#include "scene/tilemap/window.h"

#include "sprite/map/pose.h"

enum {
    REMEMBERED = 127
};

// What the records of one tile have in common.
typedef struct model {
    goral_tile tile;
    gr_tile_pose pose;
    int32_t frame, style, page;
    uint32_t troupe; // from 1; zero for a still tile
} model;

typedef struct builder {
    gr_tile_window *window;
    goral_scene *scene;
    const gr_tilemap *tilemap;
    const goral_map *map;
    int32_t layer;
    gr_grid grid;
    uint32_t tint;
    goral_vec3 origin;  // of the runs that are being made
    uint32_t first_run; // of those
    model models[REMEMBERED];
} builder;

static int32_t frame_now(const goral_scene *scene, const gr_timeline *clip) {
    gr_ticks within;
    double seconds = gr_ticks_to_seconds(scene->now % clip->length);
    return clip->keys[gr_timeline_locate(clip, 0, seconds, false, &within).key].frame;
}

int32_t gr_tile_frame_now(const goral_scene *scene, const gr_tile_art *art) {
    return art->clip ? frame_now(scene, art->clip) : art->frame;
}

static gr_sprite_style style_of(const builder *b, const goral_sheet *sheet,
                                const goral_sheet *normals, goral_optional_color color_key) {
    const gr_layer_look *look = &b->tilemap->layers.items[b->layer].look;
    return (gr_sprite_style){.atlas = &sheet->atlas,
                             .normals = normals ? &normals->atlas : NULL,
                             .color_key = color_key,
                             .filter = b->tilemap->look.filter,
                             .blend = look->blend,
                             .unlit = look->unlit};
}

// All but the pose.
static bool make_model(builder *b, goral_tile tile, const gr_tile_art *art, model *m) {
    gr_tile_window *w = b->window;
    const goral_tileset *tileset = art->tileset;
    *m = (model){tile, .frame = gr_tile_frame_now(b->scene, art),
                 .style = (int32_t)(tileset - b->map->desc.tilesets)};
    m->page = tileset->sheet->frames[m->frame].page;
    w->styles.items[m->style] = style_of(b, tileset->sheet, tileset->normals, tileset->color_key);
    if (!art->clip)
        return true;
    while (m->troupe < w->troupes.count && w->troupes.items[m->troupe].clip != art->clip)
        m->troupe++;
    return m->troupe++ < w->troupes.count ||
           gr_array_push(&b->scene->allocator, &w->troupes,
                         (gr_tile_troupe){art->clip, &tileset->sheet->atlas, .frame = m->frame});
}

static bool add_record(builder *b, const model *m, goral_vec2 from) {
    const uint32_t centred = GR_PIVOT_ONE / 2 * 0x10001u;
    gr_tile_window *w = b->window;
    gr_sprite_set *set = w->set;
    uint32_t record = set->count;
    if (!gr_sprite_set_reserve(set, record + 1))
        return false;
    set->count++;
    set->positions.items[record] =
        (goral_vec3){from.x + m->pose.centre.x, from.y + m->pose.centre.y, 0};
    set->frames.items[record] = (uint16_t)m->frame;
    set->shapes.items[record] = (gr_sprite_shape){{m->pose.right.x, m->pose.right.y, 0},
                                                  b->tint,
                                                  {-m->pose.down.x, -m->pose.down.y, 0},
                                                  centred};
    set->order.items[record] = record;
    if (m->troupe) {
        uint32_t *latest = &w->troupes.items[m->troupe - 1].latest;
        if (!gr_array_push(&b->scene->allocator, &w->actors, (gr_tile_actor){record, *latest}))
            return false;
        *latest = w->actors.count;
    }
    if (w->runs.count > b->first_run) {
        gr_tile_run *run = &w->runs.items[w->runs.count - 1];
        if (run->style == m->style && run->page == m->page) {
            run->count++;
            return true;
        }
    }
    return gr_array_push(&b->scene->allocator, &w->runs,
                         (gr_tile_run){record, 1, m->style, m->page, b->origin});
}

// Where tiles cannot overlap their order is free, and the runs that share an origin become one for
// each page.
static void gather_runs(const builder *b) {
    gr_tile_window *w = b->window;
    gr_tile_run *runs = w->runs.items;
    uint32_t end = w->runs.count;
    uint32_t place = end > b->first_run ? runs[b->first_run].first : 0;
    w->runs.count = b->first_run;
    for (uint32_t i = b->first_run; i < end; i++) {
        gr_tile_run whole = runs[i];
        if (!whole.count)
            continue;
        whole.first = place;
        for (gr_tile_run *run = runs + i; run < runs + end; run++)
            for (; run->count && run->style == whole.style && run->page == whole.page; run->count--)
                w->set->order.items[place++] = run->first++;
        whole.count = place - whole.first;
        runs[w->runs.count++] = whole;
    }
}

// Cells that are level with each other on the screen.
typedef struct line {
    goral_point first, step;
    int32_t count;
} line;

static int32_t line_count(const gr_grid *grid, goral_rect area) {
    return grid->orientation == GORAL_MAP_ISOMETRIC ? area.width + area.height - 1
           : grid->shifts_columns                   ? 2 * area.height
                                                    : area.height;
}

static line line_at(const builder *b, goral_rect area, int32_t i) {
    if (b->grid.orientation == GORAL_MAP_ISOMETRIC) {
        int32_t down = GR_MIN(i, area.height - 1);
        return (line){
            {area.x + i - down, area.y + down}, {1, -1}, GR_MIN(down + 1, area.width - (i - down))};
    }
    if (b->grid.shifts_columns) {
        int32_t skip = gr_grid_is_shifted(&b->grid, area.x) != i % 2;
        return (line){{area.x + skip, area.y + i / 2}, {2, 0}, (area.width - skip + 1) / 2};
    }
    bool is_square = b->grid.orientation == GORAL_MAP_ORTHOGONAL;
    bool leftward = is_square && b->map->desc.right_to_left;
    bool upward = is_square && b->map->desc.bottom_to_top;
    return (line){
        {area.x + (leftward ? area.width - 1 : 0), area.y + (upward ? area.height - 1 - i : i)},
        {leftward ? -1 : 1, 0},
        area.width};
}

static bool add_line(builder *b, const goral_tile *cells, line l) {
    goral_rect area = b->window->area;
    for (int32_t i = 0; i < l.count; i++) {
        goral_point cell = {l.first.x + i * l.step.x, l.first.y + i * l.step.y};
        goral_tile tile = cells[(cell.y - area.y) * area.width + cell.x - area.x];
        if (!tile)
            continue;
        model *m = &b->models[tile % REMEMBERED];
        if (m->tile != tile) {
            gr_tile_art art = gr_map_art(b->map, tile);
            if (!make_model(b, tile, &art, m))
                return false;
            m->pose = gr_pose_in_cell(b->map, &b->grid, tile, &art, m->frame);
        }
        if (!add_record(b, m, gr_grid_corner(&b->grid, cell)))
            return false;
    }
    return true;
}

static bool add_cells(builder *b) {
    gr_tilemaps *tilemaps = gr_tilemaps_of(b->scene);
    goral_rect area = b->window->area;
    if (!gr_array_reserve(&b->scene->allocator, &tilemaps->cells,
                          (size_t)area.width * (size_t)area.height))
        return false;
    gr_edits_read(&b->tilemap->edits, b->layer, area, tilemaps->cells.items);
    bool is_square = b->grid.orientation == GORAL_MAP_ORTHOGONAL;
    bool order_is_free = is_square && b->tilemap->edits.layers.items[b->layer].overhang == 0;
    for (int32_t i = 0, count = line_count(&b->grid, area); i < count; i++) {
        line l = line_at(b, area, i);
        if (b->window->is_split) {
            b->origin =
                gr_tile_row_origin(&b->grid, (goral_point){l.first.x + l.count / 2 * l.step.x,
                                                           l.first.y + l.count / 2 * l.step.y});
            b->first_run = b->window->runs.count;
        }
        if (!add_line(b, tilemaps->cells.items, l))
            return false;
        if (order_is_free && (b->window->is_split || i == count - 1))
            gather_runs(b);
    }
    return true;
}

static bool add_objects(builder *b) {
    const goral_map_layer *layer = &b->map->desc.layers[b->layer];
    goral_rect area = b->window->area;
    for (int32_t i = 0; i < layer->object_count; i++) {
        const gr_map_entry *entry = &b->map->extras[b->layer].entries[i];
        const goral_map_object *o = entry->object;
        if (!gr_tile_object_is_in(b->tilemap, entry, area))
            continue;
        goral_vec2 at = gr_grid_project(&b->grid, o->position);
        if (b->window->is_split) {
            b->origin = (goral_vec3){at.x, at.y, gr_tile_object_depth(layer, i)};
            b->first_run = b->window->runs.count;
        }
        gr_tile_art art = gr_map_art(b->map, o->tile);
        model m;
        if (!make_model(b, o->tile, &art, &m))
            return false;
        m.pose = gr_tile_pose_turn(gr_pose_on_object(b->map, o, &art, m.frame), o->rotation);
        if (!add_record(b, &m, at))
            return false;
    }
    return true;
}

static bool add_images(builder *b) {
    const goral_map_layer *layer = &b->map->desc.layers[b->layer];
    goral_rect area = b->window->area;
    goral_vec2 size = {(float)layer->image->size.width, (float)layer->image->size.height};
    const model m = {.pose = {goral_vec2_scale(size, 0.5f), {1, 0}, {0, 1}}};
    b->window->styles.items[0] =
        style_of(b, b->map->extras[b->layer].picture, NULL, layer->color_key);
    b->origin.y = b->window->is_split ? size.y : 0;
    for (int32_t y = area.y; y < area.y + area.height; y++)
        for (int32_t x = area.x; x < area.x + area.width; x++)
            if (!add_record(b, &m, (goral_vec2){(float)x * size.x, (float)y * size.y}))
                return false;
    return true;
}

static bool fill(gr_tile_window *w, goral_scene *scene, const gr_tilemap *t, int32_t layer) {
    w->is_fresh = false;
    if (!w->set)
        w->set = gr_sprite_set_create(&scene->lasting);
    if (!w->set ||
        !gr_array_reserve(&scene->allocator, &w->styles, (size_t)t->map->desc.tileset_count + 1))
        return false;
    w->set->count = w->runs.count = w->troupes.count = w->actors.count = 0;
    builder b = {w,
                 scene,
                 t,
                 t->map,
                 layer,
                 gr_grid_of(&t->map->desc),
                 .tint = gr_color_pack(t->layers.items[layer].look.tint)};
    goral_map_layer_kind kind = t->map->desc.layers[layer].kind;
    w->is_fresh = kind == GORAL_MAP_LAYER_TILES     ? add_cells(&b)
                  : kind == GORAL_MAP_LAYER_OBJECTS ? add_objects(&b)
                                                    : add_images(&b);
    for (gr_stream stream = 0; stream < GR_STREAM_COUNT; stream++)
        gr_sprite_set_touch_all(w->set, stream);
    return w->is_fresh;
}

// False if a new frame is of another page or size, and so changes more than its number.
static bool animate(gr_tile_window *w, const goral_scene *scene) {
    for (uint32_t i = 0; i < w->troupes.count; i++) {
        gr_tile_troupe *troupe = &w->troupes.items[i];
        int32_t frame = frame_now(scene, troupe->clip);
        if (frame == troupe->frame)
            continue;
        const gr_region *before = &troupe->atlas->regions[troupe->frame];
        const gr_region *after = &troupe->atlas->regions[frame];
        if (after->page != before->page || after->canvas_width != before->canvas_width ||
            after->canvas_height != before->canvas_height)
            return false;
        troupe->frame = frame;
        for (uint32_t k = troupe->latest; k; k = w->actors.items[k - 1].earlier) {
            w->set->frames.items[w->actors.items[k - 1].record] = (uint16_t)frame;
            gr_sprite_set_touch(w->set, GR_STREAM_FRAME, w->actors.items[k - 1].record);
        }
    }
    return true;
}

bool gr_tile_window_refresh(gr_tile_window *window, goral_scene *scene, const gr_tilemap *t,
                            int32_t layer) {
    return (window->is_fresh && animate(window, scene)) || fill(window, scene, t, layer);
}

void gr_tile_window_free(gr_tile_window *window, const goral_allocator *allocator) {
    gr_shared_release(window->set);
    gr_array_free(allocator, &window->styles);
    gr_array_free(allocator, &window->runs);
    gr_array_free(allocator, &window->troupes);
    gr_array_free(allocator, &window->actors);
}
