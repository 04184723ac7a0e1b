// Tiled's rules for the size, place and flips of a tile.
#include "sprite/map/pose.h"

static goral_vec2 canvas_of(const gr_tile_art *art, int32_t frame) {
    const gr_region *region = &art->tileset->sheet->atlas.regions[frame];
    return (goral_vec2){GR_MAX(region->canvas_width, 1), GR_MAX(region->canvas_height, 1)};
}

goral_vec2 gr_pose_turn_vector(goral_vec2 vector, float radians) {
    float sine = goral_sin(radians);
    float cosine = goral_cos(radians);
    return (goral_vec2){vector.x * cosine - vector.y * sine, vector.x * sine + vector.y * cosine};
}

gr_tile_pose gr_tile_pose_turn(gr_tile_pose pose, float radians) {
    return (gr_tile_pose){gr_pose_turn_vector(pose.centre, radians),
                          gr_pose_turn_vector(pose.right, radians),
                          gr_pose_turn_vector(pose.down, radians)};
}

// Fills a box of that size whose bottom left is at the origin, and stays there under the diagonal
// flip.
static gr_tile_pose pose_in_box(const goral_map *map, goral_tile tile, const gr_tile_art *art,
                                int32_t frame, goral_vec2 size) {
    goral_vec2 canvas = canvas_of(art, frame);
    goral_vec2 scale = {size.x / canvas.x, size.y / canvas.y};
    if (art->tileset->keep_aspect)
        scale.x = scale.y = GR_MIN(scale.x, scale.y);
    goral_vec2 flip = {tile & GORAL_TILE_FLIP_X ? -1 : 1, tile & GORAL_TILE_FLIP_Y ? -1 : 1};
    gr_tile_pose pose = {.right = {flip.x * scale.x, 0}, .down = {0, flip.y * scale.y}};
    if (map->desc.orientation == GORAL_MAP_HEXAGONAL) {
        int sixths = (tile & GORAL_TILE_TURN_60 ? 1 : 0) + (tile & GORAL_TILE_TURN_120 ? 2 : 0);
        if (sixths == 3)
            pose = (gr_tile_pose){.right = {-pose.right.x, 0}, .down = {0, -pose.down.y}};
        else if (sixths)
            pose = gr_tile_pose_turn(pose, (float)sixths * GORAL_PI / 3);
    } else if (tile & GORAL_TILE_FLIP_DIAGONAL) {
        pose = (gr_tile_pose){.right = {0, flip.y * scale.x}, .down = {flip.x * scale.y, 0}};
        size = (goral_vec2){size.y, size.x};
    }
    pose.centre = (goral_vec2){size.x / 2 + art->tileset->offset.x * scale.x,
                               art->tileset->offset.y * scale.y - size.y / 2};
    return pose;
}

gr_tile_pose gr_pose_in_cell(const goral_map *map, const gr_grid *grid, goral_tile tile,
                             const gr_tile_art *art, int32_t frame) {
    goral_vec2 cell = {(float)map->desc.cell.width, (float)map->desc.cell.height};
    gr_tile_pose pose = pose_in_box(map, tile, art, frame,
                                    art->tileset->fit_to_grid ? cell : canvas_of(art, art->frame));
    pose.centre.y += grid->cell.y;
    return pose;
}

gr_tile_pose gr_pose_on_object(const goral_map *map, const goral_map_object *object,
                               const gr_tile_art *art, int32_t frame) {
    goral_vec2 own = canvas_of(art, art->frame);
    goral_vec2 size = {object->size.x != 0 ? object->size.x : own.x,
                       object->size.y != 0 ? object->size.y : own.y};
    goral_vec2 pivot = {map->desc.orientation == GORAL_MAP_ISOMETRIC ? 0.5f : 0, 1};
    if (art->tileset->object_pivot.set)
        pivot = art->tileset->object_pivot.value;
    gr_tile_pose pose = pose_in_box(map, object->tile, art, frame, size);
    pose.centre.x -= pivot.x * size.x;
    pose.centre.y += (1 - pivot.y) * size.y;
    return pose;
}

goral_vec2 gr_pose_corner(gr_tile_pose pose, const gr_tile_art *art, int32_t frame, int corner) {
    const gr_region *r = &art->tileset->sheet->atlas.regions[frame];
    float u = r->left + (corner & 1 ? r->width : 0) - r->canvas_width / 2;
    float v = r->top + (corner & 2 ? r->height : 0) - r->canvas_height / 2;
    return (goral_vec2){pose.centre.x + u * pose.right.x + v * pose.down.x,
                        pose.centre.y + u * pose.right.y + v * pose.down.y};
}

float gr_pose_overhang(const goral_map *map, goral_tile tile) {
    gr_tile_art art = gr_map_art(map, tile);
    gr_grid grid = gr_grid_of(&map->desc);
    float most = 0;
    for (uint32_t i = 0; i < gr_tile_frame_count(&art); i++) {
        int32_t frame = gr_tile_frame(&art, i);
        gr_tile_pose pose = gr_pose_in_cell(map, &grid, tile, &art, frame);
        for (int corner = 0; corner < 4; corner++) {
            goral_vec2 at = gr_pose_corner(pose, &art, frame, corner);
            most = fmaxf(fmaxf(most, fmaxf(-at.x, -at.y)),
                         fmaxf(at.x - grid.cell.x, at.y - grid.cell.y));
        }
    }
    return most;
}
