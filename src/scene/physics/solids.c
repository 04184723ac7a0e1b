#include "scene/physics/solids.h"

#include "base/hash.h"
#include "mesh/stance.h"
#include "mesh/terrain.h"
#include "physics/world.h"
#include "scene/parts/figures.h"
#include "scene/tilemap/store.h"

static bool add_triangles(const goral_allocator *allocator, const goral_geometry_desc *g,
                          const goral_vec3 *positions, gr_corners *corners, goral_error *error) {
    int32_t count = g->topology != GORAL_TOPOLOGY_TRIANGLES ? 0
                    : g->indices                            ? g->index_count
                                                            : g->vertex_count;
    if (!gr_array_reserve(allocator, corners, corners->count + (size_t)count))
        return gr_out_of_memory(error);
    for (int32_t i = 0; i < count; i++)
        corners->items[corners->count++] = positions[g->indices ? g->indices[i] : (uint32_t)i];
    return true;
}

// In its rest pose.
static bool add_model(const goral_allocator *allocator, const goral_model *model,
                      gr_corners *corners, goral_error *error) {
    gr_arena arena = {.allocator = *allocator};
    goral_mat4 *matrices = gr_arena_new(&arena, goral_mat4, (size_t)model->data.node_count);
    gr_affine *palette = gr_arena_new(&arena, gr_affine, (size_t)model->bind_count);
    gr_stance stance = {model, NULL, matrices, palette};
    bool done = (matrices && palette) || gr_out_of_memory(error);
    for (int32_t node = 0; done && node < model->data.node_count; node++)
        matrices[node] = goral_model_node_matrix(model, node);
    if (done)
        gr_palette_fill(palette, model, matrices);
    for (int32_t i = 0; done && i < model->part_count; i++) {
        const gr_rest_part *part = &model->parts[i];
        const goral_geometry_desc *g = goral_geometry_describe(part->geometry);
        goral_vec3 *posed = gr_arena_new(&arena, goral_vec3, (size_t)g->vertex_count);
        if (posed)
            gr_deform_positions(part->geometry, gr_stance_deformation(&stance, part),
                                gr_stance_matrix(&stance, part), 0, g->vertex_count, posed);
        done = posed ? add_triangles(allocator, g, posed, corners, error) : gr_out_of_memory(error);
    }
    gr_arena_free(&arena);
    return done;
}

static goral_primitive_desc primitive_of(const goral_mesh_desc *mesh) {
    return (goral_primitive_desc){mesh->shape, mesh->size, mesh->radius, mesh->height,
                                  .segments = mesh->segments};
}

static bool add_mesh(goral_scene *scene, uint32_t slot, gr_corners *corners, goral_error *error) {
    goral_mesh_desc mesh;
    if (!goral_mesh_describe(scene, gr_hierarchy_object(&scene->tree, slot), &mesh))
        return true;
    goral_primitive_desc primitive = primitive_of(&mesh);
    primitive.allocator = scene->lasting;
    goral_geometry *geometry =
        mesh.geometry     ? goral_geometry_retain(mesh.geometry)
        : mesh.height_map ? gr_terrain_of_map(mesh.height_map, mesh.size, &scene->allocator, error)
                          : goral_geometry_create_primitive(&primitive, error);
    const goral_geometry_desc *g = geometry ? goral_geometry_describe(geometry) : NULL;
    bool done = g && add_triangles(&scene->allocator, g, g->positions, corners, error);
    goral_geometry_release(geometry);
    return done;
}

static goral_solid *solid_of(const goral_scene *scene, goral_collider_shape shape,
                             const gr_corners *corners, goral_error *error) {
    int32_t count = (int32_t)corners->count;
    if (shape == GORAL_COLLIDER_HULL)
        return goral_solid_create_hull(
            &(goral_hull_desc){corners->items, count, .allocator = scene->lasting}, error);
    return goral_solid_create_mesh(&(goral_triangles_desc){corners->items, count,
                                                           .allocator = scene->lasting,
                                                           .log = scene->log},
                                   error);
}

// Gives its volume.
static float put_box_round(const gr_corners *corners, goral_quat rotation,
                           goral_collider_desc *desc) {
    goral_vec3 low = v_all(GR_WORLD_REACH), high = v_all(-GR_WORLD_REACH);
    for (uint32_t i = 0; i < corners->count; i++) {
        goral_vec3 corner = q_unrotate(rotation, gr_nearest_in_world(corners->items[i]));
        low = goral_vec3_min(low, corner);
        high = goral_vec3_max(high, corner);
    }
    goral_vec3 size = {gr_length_in_world(high.x - low.x), gr_length_in_world(high.y - low.y),
                       gr_length_in_world(high.z - low.z)};
    desc->position = gr_nearest_in_world(q_rotate(rotation, v_scale(v_add(low, high), 0.5f)));
    desc->rotation = rotation;
    desc->form.size = size;
    return size.x * size.y * size.z;
}

// What is flat of itself lies along the collider's axes, and what a scale flattens the object's.
static void put_stand_in(const gr_corners *corners, goral_quat rotation,
                         goral_collider_desc *desc) {
    float turned = put_box_round(corners, rotation, desc);
    if (turned < put_box_round(corners, goral_quat_identity(), desc))
        put_box_round(corners, rotation, desc);
}

bool gr_solid_make(goral_scene *scene, uint32_t slot, const goral_object_collider *c,
                   goral_vec3 scale, goral_solid **solid, goral_collider_desc *stand_in,
                   goral_error *error) {
    const goral_model *model = c->model ? c->model : gr_model_in(scene, slot);
    gr_corners corners = {0};
    bool done = c->shape == GORAL_COLLIDER_TILES ? gr_tile_walls(scene, slot, c, &corners, error)
                : model ? add_model(&scene->allocator, model, &corners, error)
                        : add_mesh(scene, slot, &corners, error);
    goral_quat rotation = goral_quat_normalize(c->rotation);
    for (uint32_t i = 0; i < corners.count; i++)
        corners.items[i] = goral_vec3_mul(
            goral_vec3_add(c->position, goral_quat_rotate(rotation, corners.items[i])), scale);
    if (done && corners.count) {
        goral_error cause;
        *solid = solid_of(scene, c->shape, &corners, &cause);
        done = *solid || cause.code == GORAL_ERROR_ARGUMENT ||
               gr_fail(error, cause.code, "%s", cause.message);
        if (done && !*solid) {
            gr_scene_warn_of(scene, slot,
                             "its collider is flat, under 1 mm or over 100 km, so a box stands in");
            put_stand_in(&corners, rotation, stand_in);
        }
    } else if (done && c->model) {
        done = gr_fail(error, GORAL_ERROR_ARGUMENT, "the model has no triangles");
    }
    gr_array_free(&scene->allocator, &corners);
    return done;
}

goral_solid *gr_solid_of_heights(const goral_scene *scene, const goral_image *map, goral_vec3 size,
                                 goral_vec3 scale, goral_error *error) {
    gr_heights heights = {0};
    goral_size samples = goral_image_size(map);
    goral_solid *field = NULL;
    if (size.x > 0 && size.z > 0) {
        size.x = GR_MAX(size.x, GR_SMALLEST_FORM * (float)(samples.width - 1));
        size.z = GR_MAX(size.z, GR_SMALLEST_FORM * (float)(samples.height - 1));
    }
    scale.y = scale.y < 0 ? -size.y : size.y;
    if (gr_heights_read(&heights, map, scale, &scene->allocator, error))
        field = goral_solid_create_height_field(
            &(goral_heights_desc){heights.items, samples, {size.x, size.z}, scene->lasting}, error);
    gr_array_free(&scene->allocator, &heights);
    return field;
}

uint64_t gr_solid_source(const goral_scene *scene, uint32_t slot) {
    uint64_t hash = gr_hash_word(0, (uintptr_t)gr_model_in(scene, slot));
    goral_mesh_desc mesh;
    if (goral_mesh_describe(scene, gr_hierarchy_object(&scene->tree, slot), &mesh)) {
        goral_primitive_desc primitive = primitive_of(&mesh);
        hash = gr_hash_word(hash, (uintptr_t)mesh.height_map);
        hash = gr_hash_bytes(gr_hash_word(hash, (uintptr_t)mesh.geometry), &primitive,
                             GR_PRIMITIVE_BYTES);
    }
    const gr_tilemap *t = gr_tilemap_in(scene, slot);
    if (t) {
        float density = gr_tilemap_pixels_per_unit(scene, t);
        hash = gr_hash_word(gr_hash_word(hash, (uintptr_t)t->map), t->latest_edit);
        hash = gr_hash_bytes(hash, &density, sizeof density);
    }
    return hash | 1;
}
