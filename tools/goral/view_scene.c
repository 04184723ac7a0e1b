// Shows a scene in the viewer, through a camera that rides on the scene's own.
#include "view_scene.h"

#include "hierarchy.h"

#define FOCUS_ON_NOTHING 10.0f // world units
#define WIDEST_FOV 3.1f        // radians

static goral_transform pose_of(const goral_scene *scene, goral_object object) {
    return goral_object_exists(scene, object)
               ? goral_mat4_to_transform(goral_object_world_matrix(scene, object))
               : goral_transform_identity();
}

// The mean depth of the sprites in front of a camera.
static float focus_of(const goral_scene *scene, goral_object camera) {
    goral_transform eye = pose_of(scene, camera);
    goral_vec3 ahead = goral_quat_rotate(eye.rotation, (goral_vec3){0, 0, -1});
    double sum = 0;
    int count = 0;
    for (walk at = {.scene = scene}; walk_next(&at);) {
        goral_vec3 position = goral_object_world_position(scene, at.object);
        float depth = goral_vec3_dot(goral_vec3_sub(position, eye.position), ahead);
        if (depth > 0 && goral_sprite_get_state(scene, at.object).sheet) {
            sum += depth;
            count++;
        }
    }
    return count ? (float)(sum / count) : FOCUS_ON_NOTHING;
}

bool scene_view_open(scene_view *view, const document *file, goral_error *error) {
    goral_scene *scene = file->scene;
    *view = (scene_view){.scene = scene, .own_camera = goral_scene_camera(scene)};
    view->focus = focus_of(scene, view->own_camera);
    view->has_own_optics = goral_camera_describe(scene, view->own_camera, &view->own_optics);
    goral_camera_remove(scene, view->own_camera); // with a viewport, it would draw as well
    view->camera = goral_object_create(scene, &(goral_object_desc){.parent = view->own_camera});
    goral_scene_settings settings = goral_scene_get_settings(scene);
    settings.camera = view->camera;
    return document_check(file, view->camera.index && goral_scene_set_settings(scene, &settings),
                          error);
}

// A camera ignores its scale, but the position of its child does not.
static float unscaled(float length, float scale) {
    return scale != 0 ? length / scale : 0;
}

bool scene_view_look(const scene_view *view, const lens *through, float density) {
    goral_sight sight = {
        .view = {{(int32_t)through->view.x, (int32_t)through->view.y}, .density = density}};
    if (!view->has_own_optics)
        goral_camera_remove(view->scene, view->camera);
    else if (!goral_camera_add(view->scene, view->camera, &view->own_optics))
        return false;
    goral_camera_desc optics = goral_screen_camera(view->scene, &sight);
    float height; // of the view, in world units
    if (optics.ortho_height > 0) {
        optics.ortho_height /= through->zoom;
        height = optics.ortho_height;
    } else {
        optics.fov = fminf(2 * goral_atan(goral_tan(optics.fov / 2) / through->zoom), WIDEST_FOV);
        height = 2 * view->focus * goral_tan(optics.fov / 2);
    }
    float pixel = height / (float)goral_screen_area(view->scene, &sight).height;
    goral_vec3 scale = pose_of(view->scene, view->own_camera).scale;
    goral_vec3 position = {unscaled(-roundf(through->pan.x) * pixel, scale.x),
                           unscaled(roundf(through->pan.y) * pixel, scale.y), 0};
    return goral_camera_add(view->scene, view->camera, &optics) &&
           goral_object_set_position(view->scene, view->camera, position);
}
