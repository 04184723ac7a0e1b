// A door with a sensor. F opens and shuts it, but only while the camera's collider touches that.
//
// W and S walk, A and D turn. The player is a mover, so the shut door stops it and a shutting one
// pushes it aside.
#include "space.h"

#define PACE 3.0f      // metres a second
#define TURN_RATE 2.0f // radians a second, of the player and the door
#define WIDTH 1.4f
#define PLAYER UINT64_C(2) // the one category that the sensor sees

typedef struct sensor {
    goral_object door, caption;
    bool has_visitor, opens;
    float angle;
} sensor;

static const goral_vec3 up = {0, 1, 0};

static void walk(const goral_step *step) {
    const goral_input *in = step->input;
    float turn = (float)(goral_key_down(in, GORAL_KEY_A) - goral_key_down(in, GORAL_KEY_D));
    float back = (float)(goral_key_down(in, GORAL_KEY_S) - goral_key_down(in, GORAL_KEY_W));
    goral_quat facing = goral_quat_mul(goral_quat_from_axis_angle(up, turn * TURN_RATE * step->dt),
                                       goral_object_rotation(step->scene, step->self));
    goral_object_set_rotation(step->scene, step->self, facing);
    goral_mover_walk(goral_scene_physics(step->scene), goral_object_body(step->scene, step->self),
                     goral_quat_rotate(facing, (goral_vec3){0, 0, back * PACE}));
}

static void sense(const goral_step *step, const goral_event *event) {
    sensor *s = step->data;
    s->has_visitor = event->type == GORAL_EVENT_TRIGGER_ENTER;
    goral_text_set(step->scene, s->caption,
                   s->has_visitor ? "F opens and shuts the door."
                                  : "Walk up to the door: W A S D.");
}

static void swing(const goral_step *step) {
    sensor *s = step->data;
    s->opens ^= s->has_visitor && goral_key_pressed(step->input, GORAL_KEY_F);
    s->angle = fminf(fmaxf(s->angle + (s->opens ? TURN_RATE : -TURN_RATE) * step->dt, 0), 1.7f);
    goral_object_set_rotation(step->scene, s->door, goral_quat_from_axis_angle(up, s->angle));
}

static bool add_house(goral_scene *scene, goral_object door) {
    const goral_color plaster = {0.86f, 0.8f, 0.68f, 1}, wood = {0.62f, 0.25f, 0.14f, 1};
    const goral_vec3 wall = {3, 3, 0.3f};
    goral_object_desc leaf = {.parent = door, .position = {WIDTH / 2, 1.15f, 0}};
    goral_object_desc lintel = {.position = {0, 2.65f, 0}};
    for (int side = -1; side < 2; side += 2) {
        goral_object_desc at = {.position = {(float)side * (WIDTH + wall.x) / 2, 1.5f, 0}};
        if (!space_solid(scene, &at, &(goral_object_collider){.size = wall}, plaster, NULL).index)
            return false;
    }
    return space_solid(scene, &lintel, &(goral_object_collider){.size = {WIDTH, 0.7f, 0.3f}},
                       plaster, NULL)
               .index &&
           space_solid(scene, &leaf, &(goral_object_collider){.size = {WIDTH, 2.3f, 0.08f}}, wood,
                       &(goral_body_desc){.type = GORAL_BODY_KINEMATIC})
               .index;
}

static bool build(goral_scene *scene, goral_assets *assets, goral_error *error) {
    if (!space_physics(scene, assets, error))
        return false;
    goral_object door =
        goral_object_create(scene, &(goral_object_desc){"door", .position.x = -WIDTH / 2});
    goral_object zone =
        goral_object_create(scene, &(goral_object_desc){"sensor", .position.y = 1.2f});
    goral_object player =
        goral_object_create(scene, &(goral_object_desc){"player", .position = {0.5f, 0, 7}});
    // Above its capsule, whose outline would be in the way.
    goral_object eyes =
        goral_object_create(scene, &(goral_object_desc){.parent = player, .position.y = 1.6f});
    goral_behaviour_desc senses = {
        .size = sizeof(sensor),
        .defaults =
            &(sensor){door, .caption = space_caption(scene, "Walk up to the door: W A S D.")},
        .update = swing,
        .event = sense};
    return add_house(scene, door) && goral_camera_add(scene, eyes, NULL) &&
           goral_mover_add(scene, player,
                           &(goral_mover_desc){.height = 1.45f, .filter.categories = PLAYER}) &&
           goral_behaviour_add(scene, player, &(goral_behaviour_desc){.update = walk}) &&
           goral_colliders_add(scene, zone,
                               &(goral_object_collider){.size = {2.6f, 2.4f, 5},
                                                        .trigger = true,
                                                        .filter.ignores = ~PLAYER},
                               1) &&
           goral_behaviour_add(scene, zone, &senses);
}

int main(int argc, char **argv) {
    return space_run(argc, argv, &(space_example){"Door", build, .seconds = 0.1f});
}
