// The camera: it goes round its target, and comes nearer where a wall would hide that.
#include "gate.h"

#define DISTANCE 5.0f
#define MOUSE_RATE 0.004f // radians a window unit
#define STICK_RATE 2.4f   // radians a second
#define SCENERY UINT64_C(1)

typedef struct orbit {
    goral_object target;
    goral_vec3 focus;
    float yaw, pitch;
    float nearer; // by which it has come in
} orbit;

static void go_round(const goral_step *step) {
    orbit *o = step->data;
    goral_scene *scene = step->scene;
    goral_vec2 mouse = goral_vec2_scale(step->input->mouse_motion,
                                        MOUSE_RATE / fmaxf(step->input->view_density, 1));
    o->yaw -=
        mouse.x + goral_scene_action(scene, step->input, "turn").value * STICK_RATE * step->dt;
    o->pitch = fmaxf(fminf(o->pitch - mouse.y, 0.1f), -1.2f);
    goral_vec3 chest =
        goral_vec3_add(goral_object_world_position(scene, o->target), (goral_vec3){0, 1.4f, 0});
    o->focus = goral_vec3_lerp(o->focus, chest, 8 * step->dt);

    goral_quat rotation = goral_quat_from_euler((goral_vec3){o->pitch, o->yaw, 0});
    goral_vec3 back = goral_quat_rotate(rotation, (goral_vec3){0, 0, 1});
    goral_probe lens = {{GORAL_FORM_SPHERE, .radius = 0.2f}, .position = o->focus};
    goral_touch wall;
    o->nearer *= 1 - 3 * step->dt;
    if (goral_physics_cast(goral_scene_physics(scene), &lens, goral_vec3_scale(back, DISTANCE),
                           &(goral_query_filter){.categories = SCENERY}, &wall))
        o->nearer = fmaxf(o->nearer, DISTANCE - wall.distance);
    goral_object_set_rotation(scene, step->self, rotation);
    goral_object_set_position(
        scene, step->self, goral_vec3_add(o->focus, goral_vec3_scale(back, DISTANCE - o->nearer)));
}

static const goral_field fields[] = {
    {GORAL_FIELD(orbit, target, OBJECT)}, {GORAL_FIELD(orbit, focus, VEC3)},
    {GORAL_FIELD(orbit, yaw, ANGLE)},     {GORAL_FIELD(orbit, pitch, ANGLE)},
    {GORAL_FIELD(orbit, nearer, FLOAT)},
};

const goral_behaviour_desc orbit_behaviour = {"orbit", sizeof(orbit), .fields = fields,
                                              LENGTH_OF(fields), .update = go_round};
