// From a camera and a view to matrices.
#include "scene/lens.h"

#include "draw/sprite_set.h"
#include "image/image.h"
#include "scene/camera.h"
#include "scene/layers.h"

#define DEFAULT_FOV (GORAL_PI / 3)

// A screen layer shows what lies this far to either side of z = 0.
#define SCREEN_DEPTH 1e6f

// The vertex shader rounds as this does, so that what a camera follows does not shiver.
static float snap(float length, float pixel) {
    return pixel > 0 ? floorf(length / pixel + 0.5f + GR_NUDGE_PIXELS) * pixel : length;
}

// Each edge is rounded by itself, so that neighbours meet.
static goral_rect viewport_in(goral_size whole, goral_viewport v) {
    if (v.width == 0)
        return (goral_rect){0, 0, whole.width, whole.height};
    int32_t left = (int32_t)lroundf(v.x * (float)whole.width);
    int32_t top = (int32_t)lroundf(v.y * (float)whole.height);
    int32_t right = (int32_t)lroundf(GR_MIN(v.x + v.width, 1) * (float)whole.width);
    int32_t bottom = (int32_t)lroundf(GR_MIN(v.y + v.height, 1) * (float)whole.height);
    return (goral_rect){left, top, GR_MAX(right - left, 1), GR_MAX(bottom - top, 1)};
}

// Even, so that the centre lies between pixels.
static int32_t side_to_fill(int32_t room, int32_t zoom) {
    return ((room - 1) / zoom + 2) & ~1;
}

static void fit_resolution(gr_lens *lens) {
    goral_size wanted = lens->camera.resolution;
    goral_rect room = lens->viewport;
    int32_t across = wanted.width ? room.width / wanted.width : INT32_MAX;
    int32_t down = wanted.height ? room.height / wanted.height : INT32_MAX;
    int32_t zoom = GR_MAX(GR_MIN(across, down), 1);
    lens->size = (goral_size){wanted.width ? wanted.width : side_to_fill(room.width, zoom),
                              wanted.height ? wanted.height : side_to_fill(room.height, zoom)};
    int32_t width = lens->size.width * zoom;
    int32_t height = lens->size.height * zoom;
    lens->area = (goral_rect){room.x + (room.width - width) / 2,
                              room.y + (room.height - height) / 2, width, height};
    lens->density = 1;
}

static goral_mat4 projection(const goral_camera_desc *camera, goral_size size) {
    float aspect = (float)size.width / (float)size.height;
    if (camera->ortho_height == 0)
        return goral_mat4_perspective(camera->fov, aspect, gr_camera_near(camera),
                                      gr_camera_far(camera));
    float up = camera->ortho_height / 2;
    return goral_mat4_orthographic(-up * aspect, up * aspect, -up, up, gr_camera_near(camera),
                                   gr_camera_far(camera));
}

static void aim(const goral_scene *scene, gr_lens *lens, float lag) {
    goral_mat4 world = gr_transforms_world(&scene->transforms, &scene->tree, lens->slot, lag);
    lens->facing = gr_transforms_world_rotation(&scene->transforms, &scene->tree, lens->slot, lag);
    lens->toward_viewer = goral_quat_rotate(lens->facing, (goral_vec3){0, 0, 1});
    goral_quat back = goral_quat_conjugate(lens->facing);
    goral_vec3 eye = goral_quat_rotate(back, (goral_vec3){world.m[12], world.m[13], world.m[14]});
    eye = (goral_vec3){snap(eye.x, lens->pixel), snap(eye.y, lens->pixel), eye.z};
    lens->eye = goral_quat_rotate(lens->facing, eye);
    lens->world_to_clip = goral_mat4_mul(
        projection(&lens->camera, lens->size),
        goral_mat4_from_transform((goral_transform){goral_vec3_scale(eye, -1), back, {1, 1, 1}}));
}

gr_lens gr_lens_with_hud(const goral_scene *scene, const gr_hud *hud, uint32_t slot,
                         const goral_view *view) {
    gr_lens lens = {
        .slot = slot, .density = view->density > 0 ? view->density : 1, .shows_world = true};
    goral_camera_desc *camera = &lens.camera;
    goral_size whole = {GR_MAX(view->size.width, 1), GR_MAX(view->size.height, 1)};
    if (slot)
        *camera = *gr_camera_in(scene, slot);
    if (camera->target) {
        whole = camera->target->size;
        lens.density = 1;
    }
    lens.viewport = lens.area = viewport_in(whole, camera->viewport);
    lens.size = (goral_size){lens.area.width, lens.area.height};
    if (gr_camera_is_pixel_perfect(camera))
        fit_resolution(&lens);
    if (!slot || (gr_camera_is_orthographic(camera) && camera->ortho_height == 0))
        camera->ortho_height =
            (float)lens.size.height / lens.density / gr_scene_pixels_per_unit(scene);
    if (camera->ortho_height == 0 && camera->fov == 0)
        camera->fov = DEFAULT_FOV;
    if (gr_camera_is_pixel_perfect(camera))
        lens.pixel = camera->ortho_height / (float)lens.size.height;

    lens.screen_layers = gr_hud_of_camera(scene, hud, slot);
    aim(scene, &lens, view->lag);
    return lens;
}

gr_lens gr_lens_of_hud(const goral_scene *scene, const gr_hud *hud, gr_hud_place place,
                       const goral_view *view) {
    uint32_t own = hud->own;
    gr_lens lens = gr_lens_with_hud(
        scene, hud, own && gr_camera_in(scene, own)->viewport.width == 0 ? own : 0, view);
    lens.shows_world = false;
    lens.screen_layers = hud->at[place];
    lens.camera.background.set = false;
    if (place == GR_HUD_SHARP) {
        lens.density *= (float)lens.area.width / (float)lens.size.width;
        lens.size = (goral_size){lens.area.width, lens.area.height};
        lens.camera.resolution = (goral_size){0};
        lens.pixel = 0;
    }
    return lens;
}

goral_mat4 gr_lens_from_eye(const gr_lens *lens) {
    goral_transform back = {.rotation = goral_quat_conjugate(lens->facing), .scale = {1, 1, 1}};
    return goral_mat4_mul(projection(&lens->camera, lens->size), goral_mat4_from_transform(back));
}

goral_frustum gr_lens_frustum(const gr_lens *lens, goral_mat4 to_clip, float spare) {
    for (int i = 0; i < 16; i += 4) {
        to_clip.m[i] /= 1 + 2 * spare / (float)lens->size.width;
        to_clip.m[i + 1] /= 1 + 2 * spare / (float)lens->size.height;
    }
    return goral_frustum_from_mat4(to_clip);
}

bool gr_lens_shows(const goral_scene *scene, const gr_lens *lens, int32_t layer) {
    return gr_layer_find(scene, layer)->screen
               ? gr_layer_mask_has(&lens->screen_layers, gr_layer_place(scene, layer))
               : lens->shows_world && gr_camera_covers(&lens->camera, layer);
}

// The origin lies between pixels, wherever the anchor puts it.
static goral_mat4 screen_projection(const gr_lens *lens, const goral_layer_desc *desc) {
    goral_vec2 size = {(float)lens->size.width, (float)lens->size.height};
    goral_vec2 anchor = desc->anchor.set ? desc->anchor.value : (goral_vec2){0.5f, 0.5f};
    float unit = desc->height > 0 ? size.y / desc->height : lens->density;
    float left = floorf(anchor.x * size.x);
    float above = floorf(anchor.y * size.y);
    return goral_mat4_orthographic(-left / unit, (size.x - left) / unit, (above - size.y) / unit,
                                   above / unit, -SCREEN_DEPTH, SCREEN_DEPTH);
}

gr_layer_view gr_lens_layer(const goral_scene *scene, const gr_lens *lens, int32_t layer) {
    const goral_layer_desc *desc = gr_layer_find(scene, layer);
    gr_layer_view seen = {
        .shown = gr_lens_shows(scene, lens, layer),
        .screen = desc->screen,
        .lit = !desc->screen && !desc->unlit,
        .sorts_by_y = desc->sort == GORAL_SORT_Y,
        .pixels_per_unit = gr_layer_pixels_per_unit(scene, layer),
        .world_to_clip = desc->screen ? screen_projection(lens, desc) : lens->world_to_clip,
    };
    if (desc->parallax.set)
        seen.shift =
            gr_lens_parallax(lens, desc->parallax.value, (goral_vec2){lens->eye.x, lens->eye.y});
    return seen;
}

goral_vec3 gr_lens_parallax(const gr_lens *lens, goral_vec2 factor, goral_vec2 from_origin) {
    return (goral_vec3){snap((1 - factor.x) * from_origin.x, lens->pixel),
                        snap((1 - factor.y) * from_origin.y, lens->pixel), 0};
}
