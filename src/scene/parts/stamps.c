// Meshes drawn with no object, and the lines that debugging wants.
#include "scene/parts/stamps.h"

#include "scene/fields.h"
#include "scene/parts/bounds.h"
#include "scene/parts/mesh_figure.h"

// A look that stamps use is kept for this many steps and pictures after the last of them, so that
// one drawn again and again is made only once.
enum {
    LEASE = 64
};

static bool check_matrix(const goral_mat4 *matrix, goral_error *error) {
    for (size_t i = 0; i < GR_COUNT_OF(matrix->m); i++)
        if (!isfinite(matrix->m[i]))
            return gr_fail(error, GORAL_ERROR_ARGUMENT, "the place to draw at is not finite");
    return true;
}

// Takes over the use of the figure's look.
static bool lease(goral_scene *scene, const gr_figure *figure) {
    gr_parts *parts = gr_parts_of(scene);
    gr_figure_look *look = gr_figure_look_of(scene, figure);
    bool is_first = !look->lease;
    bool leased = !is_first || gr_array_push(&scene->allocator, &parts->leased, figure->look);
    if (leased)
        look->lease = LEASE;
    if (!is_first || !leased)
        gr_looks_drop(&parts->looks, &scene->allocator, figure->look);
    return leased;
}

static bool make_figure(goral_scene *scene, const goral_mesh_desc *desc, gr_figure *figure) {
    const gr_type *type = &gr_parts_of(scene)->meshes.type;
    goral_mesh_desc latest = desc ? *desc : (goral_mesh_desc){0};
    gr_fields_take_latest(type->fields, type->field_count, &latest);
    if (!gr_mesh_figure(scene, &latest, figure, &scene->error))
        return gr_scene_report(scene);
    return lease(scene, figure) || gr_scene_out_of_memory(scene);
}

static bool add(goral_scene *scene, const gr_figure *figure, goral_mat4 to_world) {
    gr_parts *parts = gr_parts_of(scene);
    if (!check_matrix(&to_world, &scene->error))
        return gr_scene_report(scene);
    if (figure->hidden)
        return true;
    const gr_figure_look *look = gr_figure_look_of(scene, figure);
    goral_mat4 whole = gr_figure_matrix(figure, to_world);
    gr_part_stamp stamp = {*figure, to_world, gr_sphere_round(look->pieces->geometry, &whole),
                           gr_stamp_begin(&scene->stamp_clock, scene->transforms.in_step)};
    parts->widest_line = GR_MAX(parts->widest_line, look->traits.line_width);
    return gr_array_push(&scene->allocator, &parts->stamps, stamp) || gr_scene_out_of_memory(scene);
}

bool goral_scene_draw_mesh(goral_scene *scene, goral_mat4 to_world, const goral_mesh_desc *desc) {
    gr_figure figure;
    return make_figure(scene, desc, &figure) && add(scene, &figure, to_world);
}

void gr_part_stamps_drop_old(goral_scene *scene) {
    gr_parts *parts = gr_parts_of(scene);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < parts->stamps.count; i++) {
        const gr_part_stamp *stamp = &parts->stamps.items[i];
        if (gr_stamp_is_over(&scene->stamp_clock, stamp->life))
            continue;
        gr_figure_look_of(scene, &stamp->figure)->lease = LEASE;
        parts->stamps.items[kept++] = *stamp;
    }
    parts->stamps.count = kept;
    for (uint32_t i = parts->leased.count; i-- > 0;) {
        uint32_t look = parts->leased.items[i];
        if (--parts->looks.looks.items[look].lease)
            continue;
        gr_looks_drop(&parts->looks, &scene->allocator, look);
        parts->leased.items[i] = parts->leased.items[--parts->leased.count];
    }
}

void gr_part_stamps_free(gr_parts *parts, const goral_allocator *allocator) {
    for (uint32_t i = 0; i < parts->leased.count; i++)
        gr_looks_drop(&parts->looks, allocator, parts->leased.items[i]);
    gr_array_free(allocator, &parts->leased);
    gr_array_free(allocator, &parts->stamps);
    goral_geometry_release(parts->segment);
}

// ---- Lines

static goral_mesh_desc wire(goral_color color) {
    return (goral_mesh_desc){
        .color = GORAL_SET(color), .unlit = true, .wireframe = true, .no_shadow = true};
}

// Takes the origin to one point and (0, 0, 1) to the other, and scales all ways alike.
static goral_mat4 span(goral_vec3 from, goral_vec3 to) {
    goral_vec3 z = goral_vec3_sub(to, from);
    goral_vec3 across =
        fabsf(z.x) > fabsf(z.y) ? (goral_vec3){-z.z, 0, z.x} : (goral_vec3){0, z.z, -z.y};
    across = goral_vec3_normalize(across);
    goral_vec3 x = goral_vec3_scale(across, goral_vec3_length(z));
    goral_vec3 y = goral_vec3_cross(z, across);
    return (goral_mat4){
        {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, from.x, from.y, from.z, 1}};
}

// Each is an instance of the one segment.
bool gr_draw_segments(goral_scene *scene, const goral_vec3 *ends, size_t count, goral_color color) {
    static const goral_vec3 unit[] = {{0, 0, 0}, {0, 0, 1}};
    gr_parts *parts = gr_parts_of(scene);
    if (!parts->segment)
        parts->segment = goral_geometry_create(
            &(goral_geometry_desc){GORAL_TOPOLOGY_LINES, unit, 2, .allocator = scene->lasting},
            &scene->error);
    if (!parts->segment)
        return gr_scene_report(scene);
    goral_mesh_desc desc = wire(color);
    desc.geometry = parts->segment;
    gr_figure figure;
    bool drawn = make_figure(scene, &desc, &figure);
    for (size_t i = 0; drawn && i < count; i += 2)
        drawn = add(scene, &figure, span(ends[i], ends[i + 1]));
    return drawn;
}

bool goral_scene_draw_segment(goral_scene *scene, goral_vec3 from, goral_vec3 to,
                              goral_color color) {
    return gr_draw_segments(scene, (const goral_vec3[]){from, to}, 2, color);
}

bool goral_scene_draw_arrow(goral_scene *scene, goral_vec3 from, goral_vec3 to, goral_color color) {
    static const goral_vec3 barbs[] = {
        {0.06f, 0, 0.85f}, {-0.06f, 0, 0.85f}, {0, 0.06f, 0.85f}, {0, -0.06f, 0.85f}};
    goral_mat4 shaft = span(from, to);
    goral_vec3 ends[2 + 2 * GR_COUNT_OF(barbs)] = {from, to};
    for (size_t i = 0; i < GR_COUNT_OF(barbs); i++) {
        ends[2 + 2 * i] = goral_mat4_transform_point(shaft, barbs[i]);
        ends[3 + 2 * i] = to;
    }
    return gr_draw_segments(scene, ends, GR_COUNT_OF(ends), color);
}

bool goral_scene_draw_axes(goral_scene *scene, goral_mat4 to_world, float length) {
    goral_vec3 origin = goral_mat4_transform_point(to_world, (goral_vec3){0});
    for (int i = 0; i < 3; i++) {
        goral_vec3 axis = {i == 0, i == 1, i == 2};
        goral_vec3 tip = goral_mat4_transform_point(to_world, goral_vec3_scale(axis, length));
        if (!goral_scene_draw_arrow(scene, origin, tip, (goral_color){axis.x, axis.y, axis.z, 1}))
            return false;
    }
    return true;
}

static bool draw_scaled(goral_scene *scene, goral_vec3 centre, goral_vec3 size,
                        const goral_mesh_desc *desc) {
    return goral_scene_draw_mesh(
        scene, goral_mat4_from_transform((goral_transform){centre, goral_quat_identity(), size}),
        desc);
}

bool goral_scene_draw_box(goral_scene *scene, goral_aabb box, goral_color color) {
    goral_mesh_desc desc = wire(color);
    goral_vec3 size = goral_vec3_sub(box.max, box.min);
    return size.x < 0 || size.y < 0 || size.z < 0 ||
           draw_scaled(scene, goral_vec3_lerp(box.min, box.max, 0.5f), size, &desc);
}

bool goral_scene_draw_sphere(goral_scene *scene, goral_sphere sphere, goral_color color) {
    goral_mesh_desc desc = wire(color);
    desc.shape = GORAL_PRIMITIVE_SPHERE;
    desc.segments = 16;
    float across = 2 * sphere.radius;
    return draw_scaled(scene, sphere.center, (goral_vec3){across, across, across}, &desc);
}

bool goral_scene_draw_frustum(goral_scene *scene, const goral_sight *sight, goral_color color) {
    goral_rect area = goral_screen_area(scene, sight);
    goral_camera_desc camera = goral_screen_camera(scene, sight);
    goral_vec2 least = {(float)area.x, (float)area.y};
    goral_vec2 most = {(float)(area.x + area.width), (float)(area.y + area.height)};
    const goral_vec2 corners[] = {least, {most.x, least.y}, most, {least.x, most.y}};
    goral_vec3 ahead = goral_screen_ray(scene, sight, goral_vec2_lerp(least, most, 0.5f)).direction;
    goral_vec3 ends[24];
    for (size_t i = 0; i < 4; i++) {
        goral_ray ray = goral_screen_ray(scene, sight, corners[i]);
        goral_vec3 end = goral_ray_at(ray, (camera.far_plane - camera.near_plane.value) /
                                               goral_vec3_dot(ray.direction, ahead));
        size_t before = (i + 3) % 4;
        ends[6 * i] = ends[6 * i + 2] = ends[6 * before + 3] = ray.origin;
        ends[6 * i + 1] = ends[6 * i + 4] = ends[6 * before + 5] = end;
    }
    return gr_draw_segments(scene, ends, GR_COUNT_OF(ends), color);
}
