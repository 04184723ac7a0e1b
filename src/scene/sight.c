// Between pixels of the screen and points of the world.
#include "scene/camera.h"
#include "scene/layers.h"
#include "scene/lens.h"

// A screen layer is seen through whatever shows it, unless the camera named is one that does.
static gr_lens lens_for(const goral_scene *scene, const goral_sight *sight) {
    uint32_t slot = gr_hierarchy_slot(&scene->tree, sight->camera);
    gr_hud hud = gr_hud_of(scene);
    gr_lens lens =
        gr_lens_with_hud(scene, &hud, gr_camera_in(scene, slot) ? slot : hud.own, &sight->view);
    const goral_layer_desc *layer = gr_layer_find(scene, sight->layer);
    if (!layer->screen || gr_lens_shows(scene, &lens, sight->layer))
        return lens;
    gr_hud_place place = gr_hud_place_of(scene, layer, &slot);
    return place == GR_HUD_IN_CAMERA ? gr_lens_with_hud(scene, &hud, slot, &sight->view)
                                     : gr_lens_of_hud(scene, &hud, place, &sight->view);
}

goral_rect goral_screen_area(const goral_scene *scene, const goral_sight *sight) {
    return lens_for(scene, sight).area;
}

goral_camera_desc goral_screen_camera(const goral_scene *scene, const goral_sight *sight) {
    goral_camera_desc camera = lens_for(scene, sight).camera;
    camera.near_plane = (goral_optional_float)GORAL_SET(gr_camera_near(&camera));
    camera.far_plane = gr_camera_far(&camera);
    return camera;
}

bool goral_world_to_screen(const goral_scene *scene, const goral_sight *sight, goral_vec3 point,
                           goral_vec2 *pixel) {
    gr_lens lens = lens_for(scene, sight);
    gr_layer_view seen = gr_lens_layer(scene, &lens, sight->layer);
    point = goral_vec3_add(point, seen.shift);
    const float *m = seen.world_to_clip.m;
    *pixel = (goral_vec2){0};
    if (!(m[3] * point.x + m[7] * point.y + m[11] * point.z + m[15] > 0))
        return false;
    goral_vec3 clip = goral_mat4_project_point(seen.world_to_clip, point);
    *pixel = (goral_vec2){(float)lens.area.x + (1 + clip.x) / 2 * (float)lens.area.width,
                          (float)lens.area.y + (1 - clip.y) / 2 * (float)lens.area.height};
    return true;
}

// Worked out from the camera's own terms: inverting its matrix would lose most of a float to depth.
goral_ray goral_screen_ray(const goral_scene *scene, const goral_sight *sight, goral_vec2 pixel) {
    gr_lens lens = lens_for(scene, sight);
    gr_layer_view seen = gr_lens_layer(scene, &lens, sight->layer);
    float x = (pixel.x - (float)lens.area.x) / (float)lens.area.width * 2 - 1;
    float y = 1 - (pixel.y - (float)lens.area.y) / (float)lens.area.height * 2;
    const float *m = seen.world_to_clip.m;
    if (seen.screen)
        return (goral_ray){{(x - m[12]) / m[0], (y - m[13]) / m[5], -1 / m[10]}, {0, 0, -1}};

    bool is_flat = lens.camera.ortho_height > 0;
    float nearest = gr_camera_near(&lens.camera);
    float up = is_flat ? lens.camera.ortho_height / 2 : nearest * goral_tan(lens.camera.fov / 2);
    goral_vec3 start = {x * up * (float)lens.size.width / (float)lens.size.height, y * up,
                        -nearest};
    return (goral_ray){
        goral_vec3_add(goral_vec3_sub(lens.eye, seen.shift), goral_quat_rotate(lens.facing, start)),
        goral_quat_rotate(lens.facing,
                          is_flat ? (goral_vec3){0, 0, -1} : goral_vec3_normalize(start))};
}

bool goral_screen_to_world(const goral_scene *scene, const goral_sight *sight, goral_vec2 pixel,
                           float z, goral_vec3 *point) {
    goral_ray ray = goral_screen_ray(scene, sight, pixel);
    float distance = (z - ray.origin.z) / ray.direction.z;
    bool is_ahead = distance >= 0 && isfinite(distance);
    *point = (goral_vec3){0};
    if (is_ahead)
        *point = (goral_vec3){ray.origin.x + ray.direction.x * distance,
                              ray.origin.y + ray.direction.y * distance, z};
    return is_ahead;
}

bool goral_screen_bounds(const goral_scene *scene, const goral_sight *sight, float z,
                         goral_aabb *bounds) {
    gr_lens lens = lens_for(scene, sight);
    // A pixel-perfect picture may overhang its viewport.
    goral_rect a = lens.area;
    goral_rect v = lens.viewport;
    const float xs[] = {(float)GR_MAX(a.x, v.x), (float)GR_MIN(a.x + a.width, v.x + v.width)};
    const float ys[] = {(float)GR_MAX(a.y, v.y), (float)GR_MIN(a.y + a.height, v.y + v.height)};
    bool is_bounded = true;
    for (int i = 0; i < 4; i++) {
        goral_vec3 corner;
        is_bounded &=
            goral_screen_to_world(scene, sight, (goral_vec2){xs[i & 1], ys[i >> 1]}, z, &corner);
        *bounds = i ? (goral_aabb){goral_vec3_min(bounds->min, corner),
                                   goral_vec3_max(bounds->max, corner)}
                    : (goral_aabb){corner, corner};
    }
    return is_bounded;
}

static int32_t whole_pixels(float length) {
    return length >= 1 ? (int32_t)GR_MIN(length, 1 << 24) : 1;
}

goral_view goral_view_of_input(const goral_input *input) {
    return (goral_view){{whole_pixels(input->view_size.x), whole_pixels(input->view_size.y)},
                        .density = input->view_density};
}

goral_vec3 goral_mouse_in_layer(const goral_scene *scene, const goral_input *input, int32_t layer) {
    goral_vec3 point;
    goral_screen_to_world(scene, &(goral_sight){goral_view_of_input(input), .layer = layer},
                          input->mouse, 0, &point);
    return point;
}
