// Orbits, pans and zooms.
#include "scene/eye.h"

#include "edits/values.h"

#define FOV 0.8f     // radians
#define ORBIT 0.006f // radians for a pixel
#define NOTCH 0.85f

static goral_quat rotation_of(const ed_eye *eye) {
    return eye->is_flat ? goral_quat_identity()
                        : goral_quat_from_euler((goral_vec3){eye->pitch, eye->yaw, 0});
}

static void slide(ed_eye *eye, goral_vec2 pixels, float view_height) {
    float scale = eye->height / view_height;
    eye->target = goral_vec3_add(
        eye->target,
        goral_quat_rotate(rotation_of(eye), (goral_vec3){-pixels.x * scale, pixels.y * scale, 0}));
}

void ed_eye_steer(ed_eye *eye, const edui_area *area) {
    edui_box b = area->box;
    if (area->is_middle_held ||
        (area->is_right_held && (eye->is_flat || edui_modifiers() == EDUI_SHIFT))) {
        slide(eye, area->motion, b.height);
    } else if (area->is_right_held) {
        eye->yaw -= area->motion.x * ORBIT;
        eye->pitch = ED_CLAMP(eye->pitch - area->motion.y * ORBIT, -GORAL_PI / 2, GORAL_PI / 2);
    }
    if (area->wheel == 0)
        return;
    // What is under the pointer stays there.
    goral_vec2 off =
        goral_vec2_sub(area->mouse, (goral_vec2){b.x + b.width / 2, b.y + b.height / 2});
    slide(eye, goral_vec2_scale(off, -1), b.height);
    eye->height = ED_CLAMP(eye->height * powf(NOTCH, area->wheel), 1e-3f, 1e6f);
    slide(eye, off, b.height);
}

void ed_eye_frame(ed_eye *eye, goral_aabb box) {
    if (box.min.x > box.max.x)
        return;
    float across = goral_vec3_distance(box.min, box.max);
    eye->target = goral_vec3_lerp(box.min, box.max, 0.5f);
    eye->height = across > 0 ? 1.4f * across : eye->height;
}

void ed_eye_apply(const ed_eye *eye, goral_scene *scene, goral_object camera) {
    float distance = eye->is_flat ? 0 : eye->height / 2 / goral_tan(FOV / 2);
    goral_camera_desc flat = {.ortho_height = eye->height, .far_plane = 10000};
    goral_camera_desc deep = {
        .fov = FOV, .near_plane = GORAL_SET(distance / 100), .far_plane = distance * 100};
    goral_camera_add(scene, camera, eye->is_flat ? &flat : &deep);
    goral_object_set_rotation(scene, camera, rotation_of(eye));
    goral_object_set_position(
        scene, camera,
        goral_vec3_add(eye->target,
                       goral_quat_rotate(rotation_of(eye), (goral_vec3){0, 0, distance})));
}
