// Meshes and height fields: making them, and finding their triangles.
#include "base/numbers.h"
#include "physics/forms/form.h"

#include <string.h>

enum {
    SQUARE = 2, // cells along the side of one item of a height field's tree
};

#define THINNEST 1e-6f // a triangle's height, over its longest side

static inline goral_aabb box_of(const goral_vec3 *corners) {
    return (goral_aabb){goral_vec3_min(goral_vec3_min(corners[0], corners[1]), corners[2]),
                        goral_vec3_max(goral_vec3_max(corners[0], corners[1]), corners[2])};
}

static inline goral_vec3 sample_of(const goral_solid *field, uint32_t column, uint32_t row) {
    return (goral_vec3){field->corner.x + field->spacing.x * (float)column,
                        field->heights[(size_t)row * field->columns + column],
                        field->corner.y + field->spacing.y * (float)row};
}

static uint32_t squares_along(uint32_t samples) {
    return (samples - 1 + SQUARE - 1) / SQUARE;
}

// Gives how many triangles the item has.
static inline int triangles_of(const goral_solid *surface, uint32_t item,
                               goral_vec3 corners[2 * SQUARE * SQUARE][3]) {
    if (surface->kind == GR_SOLID_MESH) {
        for (int i = 0; i < 3; i++)
            corners[0][i] = surface->points[surface->triangles[item][i]];
        return 1;
    }
    uint32_t across = squares_along(surface->columns);
    uint32_t left = item % across * SQUARE, top = item / across * SQUARE;
    int count = 0;
    for (uint32_t row = top; row < top + SQUARE && row + 1 < surface->rows; row++)
        for (uint32_t x = left; x < left + SQUARE && x + 1 < surface->columns; x++, count += 2) {
            corners[count][0] = corners[count + 1][2] = sample_of(surface, x, row);
            corners[count][1] = sample_of(surface, x, row + 1);
            corners[count][2] = corners[count + 1][0] = sample_of(surface, x + 1, row + 1);
            corners[count + 1][1] = sample_of(surface, x + 1, row);
        }
    return count;
}

void gr_surface_overlap(const goral_solid *surface, goral_aabb box, gr_triangle_visit *visit,
                        void *context) {
    const gr_static_node *nodes = surface->tree.nodes.items;
    uint32_t stack[GR_STATIC_DEEPEST + 2];
    stack[0] = 0;
    for (int count = 1; count;) {
        const gr_static_node *node = &nodes[stack[--count]];
        for (uint32_t k = 0; k < 2 && !node->count; k++) {
            stack[count] = node->first + k;
            count += gr_boxes_meet(&nodes[node->first + k].box, &box);
        }
        for (uint32_t i = node->first; i < node->first + node->count; i++) {
            goral_vec3 corners[2 * SQUARE * SQUARE][3];
            for (int k = triangles_of(surface, surface->tree.items.items[i], corners); k-- > 0;) {
                goral_aabb own = box_of(corners[k]);
                if (gr_boxes_meet(&own, &box))
                    visit(context, corners[k]);
            }
        }
    }
}

void gr_surface_sweep(const goral_solid *surface, const gr_sweep *sweep, gr_triangle_visit *visit,
                      void *context) {
    const gr_static_node *nodes = surface->tree.nodes.items;
    uint32_t stack[GR_STATIC_DEEPEST + 2];
    float entries[GR_STATIC_DEEPEST + 2];
    stack[0] = 0;
    entries[0] = 0;
    for (int count = 1; count;) {
        const gr_static_node *node = &nodes[stack[--count]];
        if (entries[count] > sweep->limit)
            continue;
        if (!node->count) {
            const float own[] = {gr_sweep_entry(sweep, &nodes[node->first].box),
                                 gr_sweep_entry(sweep, &nodes[node->first + 1].box)};
            for (uint32_t k = 0, farther = own[1] > own[0]; k < 2; k++, count++) {
                stack[count] = node->first + (farther ^ k);
                entries[count] = own[farther ^ k];
            }
        }
        for (uint32_t i = node->first; i < node->first + node->count; i++) {
            goral_vec3 corners[2 * SQUARE * SQUARE][3];
            for (int k = triangles_of(surface, surface->tree.items.items[i], corners); k-- > 0;) {
                goral_aabb own = box_of(corners[k]);
                if (gr_sweep_entry(sweep, &own) <= sweep->limit)
                    visit(context, corners[k]);
            }
        }
    }
}

// ---- Making

static goral_aabb box_of_item(const void *surface, uint32_t item) {
    goral_vec3 corners[2 * SQUARE * SQUARE][3] = {0};
    int count = triangles_of(surface, item, corners);
    goral_aabb box = box_of(corners[0]);
    for (int i = 1; i < count; i++)
        box = goral_aabb_union(box, box_of(corners[i]));
    return box;
}

static bool plant_tree(goral_solid *surface, uint32_t items, goral_error *error) {
    if (!gr_static_tree_build(&surface->tree, &surface->shared.allocator, items, box_of_item,
                              surface))
        return gr_out_of_memory(error);
    goral_aabb box = surface->tree.nodes.items->box;
    surface->outer_radius = v_length(goral_vec3_max(box.max, v_negate(box.min)));
    return true;
}

static bool has_area(const goral_vec3 *points, const uint32_t *triangle) {
    goral_vec3 a = v_sub(points[triangle[1]], points[triangle[0]]);
    goral_vec3 b = v_sub(points[triangle[2]], points[triangle[0]]);
    float longest = GR_MAX(GR_MAX(v_square(a), v_square(b)), v_square(v_sub(a, b)));
    return v_length(v_cross(a, b)) > GR_MAX(THINNEST * longest, 1e-12f);
}

static bool fill_mesh(goral_solid *mesh, const goral_triangles_desc *desc, goral_error *error) {
    int32_t corners = desc->indices ? desc->index_count : desc->vertex_count;
    if (!gr_check_points("positions", desc->positions, desc->vertex_count, error) ||
        !gr_check_array("indices", desc->indices, desc->index_count, 3 * GR_SOLID_MOST_POINTS,
                        error))
        return false;
    if (corners % 3)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "%d corners are not whole triangles", corners);
    mesh->point_count = (uint32_t)desc->vertex_count;
    mesh->points = gr_arena_new(&mesh->arena, goral_vec3, mesh->point_count);
    mesh->triangles = gr_arena_allocate(&mesh->arena, (size_t)corners / 3, sizeof *mesh->triangles);
    if (!mesh->points || !mesh->triangles)
        return gr_out_of_memory(error);
    for (uint32_t i = 0; i < mesh->point_count; i++)
        mesh->points[i] = desc->positions[i];
    uint32_t kept = 0;
    for (int32_t i = 0; i < corners; i++) {
        uint32_t vertex = desc->indices ? desc->indices[i] : (uint32_t)i;
        if (vertex >= mesh->point_count)
            return gr_fail(error, GORAL_ERROR_ARGUMENT, "indices[%d] is %u, past the last vertex",
                           i, vertex);
        mesh->triangles[kept][i % 3] = vertex;
        kept += i % 3 == 2 && has_area(mesh->points, mesh->triangles[kept]);
    }
    if (!kept)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "the mesh has no triangle with any area");
    if (kept < (uint32_t)corners / 3)
        gr_warn(&desc->log, "%u of a mesh's %d triangles have no area, and are left out",
                (uint32_t)corners / 3 - kept, corners / 3);
    return plant_tree(mesh, kept, error);
}

goral_solid *goral_solid_create_mesh(const goral_triangles_desc *desc, goral_error *error) {
    goral_triangles_desc d = desc ? *desc : (goral_triangles_desc){0};
    goral_solid *mesh = gr_solid_create(GR_SOLID_MESH, &d.allocator);
    return gr_solid_finish(mesh, mesh ? fill_mesh(mesh, &d, error) : gr_out_of_memory(error));
}

static bool read_side(float given, int32_t samples, float *corner, float *spacing,
                      goral_error *error) {
    float cells = (float)(samples - 1), side = given == 0 ? cells : given;
    *corner = -side / 2;
    *spacing = side / cells;
    return gr_check_between("size", side, GR_SMALLEST_FORM * cells, 2 * GR_WORLD_REACH, error);
}

static bool fill_field(goral_solid *field, const goral_heights_desc *desc, goral_error *error) {
    if (!desc->heights || desc->samples.width < 2 || desc->samples.height < 2)
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "a height field needs heights, in at least two columns and two rows");
    size_t count = (size_t)desc->samples.width * (size_t)desc->samples.height;
    if (count > GR_SOLID_MOST_POINTS)
        return gr_fail(error, GORAL_ERROR_LIMIT, "a height field has at most %d samples",
                       GR_SOLID_MOST_POINTS);
    if (!read_side(desc->size.x, desc->samples.width, &field->corner.x, &field->spacing.x, error) ||
        !read_side(desc->size.y, desc->samples.height, &field->corner.y, &field->spacing.y, error))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!(fabsf(desc->heights[i]) <= GR_WORLD_REACH))
            return gr_fail(error, GORAL_ERROR_ARGUMENT, "heights[%zu] is not finite, or is over %g",
                           i, (double)GR_WORLD_REACH);
    field->heights = gr_arena_new(&field->arena, float, count);
    if (!field->heights)
        return gr_out_of_memory(error);
    memcpy(field->heights, desc->heights, count * sizeof(float));
    field->columns = (uint32_t)desc->samples.width;
    field->rows = (uint32_t)desc->samples.height;
    return plant_tree(field, squares_along(field->columns) * squares_along(field->rows), error);
}

goral_solid *goral_solid_create_height_field(const goral_heights_desc *desc, goral_error *error) {
    goral_heights_desc d = desc ? *desc : (goral_heights_desc){0};
    goral_solid *field = gr_solid_create(GR_SOLID_HEIGHTS, &d.allocator);
    return gr_solid_finish(field, field ? fill_field(field, &d, error) : gr_out_of_memory(error));
}
