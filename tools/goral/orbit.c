// Orbit, pan, zoom and flight. Each is in proportion to the subject, so any scale feels alike.
#include "orbit.h"

#include "gesture.h"

#define ORBIT_TURN 4.0f  // radians, for a drag of the window's height
#define KEY_TURN 1.6f    // radians a second
#define NOTCH 0.85f      // of the distance is left by a notch of the wheel
#define FLIGHT 0.6f      // of the subject's radius a second
#define HURRY 4.0f       // times that, with Shift
#define NEAREST 1e-3f    // of the subject's radius, the least distance
#define FARTHEST 100.0f  // and the greatest
#define NEAR_SHARE 0.01f // of the distance, the least depth of the near plane
#define FAR_REACH 40.0f  // radii past the subject, for the ground round it

static goral_vec3 moved(goral_vec3 from, goral_vec3 direction, float length) {
    return goral_vec3_add(from, goral_vec3_scale(direction, length));
}

// Right and down, in radians. It stops short of going over a pole.
static void turn(orbit *camera, goral_vec2 by, float pivot_distance) {
    goral_vec3 pivot = moved(camera->eye, orbit_ahead(camera), pivot_distance);
    float pitch = goral_asin(orbit_ahead(camera).y);
    float rise = fminf(fmaxf(pitch - by.y, -GORAL_PI / 2), GORAL_PI / 2) - pitch;
    goral_quat yawed =
        goral_quat_mul(goral_quat_from_axis_angle((goral_vec3){0, 1, 0}, -by.x), camera->rotation);
    camera->rotation = goral_quat_normalize(
        goral_quat_mul(yawed, goral_quat_from_axis_angle((goral_vec3){1, 0, 0}, rise)));
    camera->eye = moved(pivot, orbit_ahead(camera), -pivot_distance);
}

static void slide(orbit *camera, goral_vec3 by) {
    camera->eye = goral_vec3_add(camera->eye, goral_quat_rotate(camera->rotation, by));
}

static void zoom(orbit *camera, float notches, float size) {
    float before = camera->distance;
    float least = fminf(NEAREST * size, before), most = fmaxf(FARTHEST * size, before);
    camera->distance = fminf(fmaxf(before * powf(NOTCH, notches), least), most);
    camera->ortho_height *= camera->distance / before;
    slide(camera, (goral_vec3){0, 0, camera->distance - before});
}

// A tap within one frame counts too.
static float axis(const goral_input *input, goral_key less, goral_key more) {
    return (float)((goral_key_down(input, more) || goral_key_pressed(input, more)) -
                   (goral_key_down(input, less) || goral_key_pressed(input, less)));
}

static bool drag(orbit *camera, const goral_input *input) {
    goral_vec2 by = goral_vec2_scale(input->mouse_motion, 1 / input->view_size.y);
    bool left = dragging(input, GORAL_MOUSE_LEFT);
    if (by.x == 0 && by.y == 0)
        return false;
    if (dragging(input, GORAL_MOUSE_MIDDLE) || (left && shifted(input))) {
        float height = camera->ortho_height + 2 * camera->distance * goral_tan(camera->fov / 2);
        slide(camera, (goral_vec3){-by.x * height, by.y * height, 0});
    } else if (left) {
        turn(camera, goral_vec2_scale(by, ORBIT_TURN), camera->distance);
    } else if (dragging(input, GORAL_MOUSE_RIGHT)) {
        turn(camera, goral_vec2_scale(by, ORBIT_TURN / 2), 0);
    } else {
        return false;
    }
    return true;
}

bool orbit_update(orbit *camera, const goral_input *input, float size, float seconds) {
    bool dragged = drag(camera, input);

    goral_vec2 arrows = {axis(input, GORAL_KEY_RIGHT, GORAL_KEY_LEFT),
                         axis(input, GORAL_KEY_DOWN, GORAL_KEY_UP)};
    bool turned = arrows.x != 0 || arrows.y != 0;
    if (turned)
        turn(camera, goral_vec2_scale(arrows, KEY_TURN * seconds), camera->distance);

    float notches = input->wheel.y + (float)zoom_presses(input);
    if (notches != 0)
        zoom(camera, notches, size);

    goral_vec3 flight = {axis(input, GORAL_KEY_A, GORAL_KEY_D),
                         axis(input, GORAL_KEY_Q, GORAL_KEY_E),
                         axis(input, GORAL_KEY_W, GORAL_KEY_S)};
    float step = FLIGHT * fminf(size, camera->distance) * seconds * (shifted(input) ? HURRY : 1);
    slide(camera, (goral_vec3){flight.x * step, 0, flight.z * step});
    camera->eye.y += flight.y * step;
    return dragged || turned || notches != 0 || goral_vec3_length(flight) > 0;
}

static float depth_of(const orbit *camera, goral_vec3 point) {
    return goral_vec3_dot(goral_vec3_sub(point, camera->eye), orbit_ahead(camera));
}

void orbit_adopt(orbit *camera, goral_mat4 pose, goral_sphere subject) {
    goral_transform place = goral_mat4_to_transform(pose);
    camera->eye = place.position;
    camera->rotation = place.rotation;
    camera->distance = fmaxf(depth_of(camera, subject.center), subject.radius / 4);
}

bool orbit_apply(const orbit *camera, goral_scene *scene, goral_object object,
                 goral_camera_desc optics, goral_sphere subject) {
    float away = goral_vec3_distance(camera->eye, subject.center);
    optics.fov = camera->fov;
    optics.ortho_height = camera->ortho_height;
    if (optics.far_plane == 0) {
        optics.far_plane = away + FAR_REACH * subject.radius;
        float least = NEAR_SHARE * fminf(camera->distance, subject.radius);
        optics.near_plane = (goral_optional_float)GORAL_SET(
            camera->fov > 0 ? fmaxf(least, (away - subject.radius) / 16)
                            : fminf(depth_of(camera, subject.center) - 4 * subject.radius, 0));
    }
    return goral_camera_add(scene, object, &optics) &&
           goral_object_set_position(scene, object, camera->eye) &&
           goral_object_set_rotation(scene, object, camera->rotation);
}
