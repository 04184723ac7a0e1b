// Stacks, dominoes and joints. The mouse drags any body, and C shows or hides the colliders.
#include "space.h"

typedef struct hand {
    goral_constraint grip;
    float distance; // from the camera
} hand;

static void drag(const goral_step *step) {
    hand *h = step->data;
    goral_physics *physics = goral_scene_physics(step->scene);
    goral_sight sight = {.view = goral_view_of_input(step->input)};
    goral_ray ray = goral_screen_ray(step->scene, &sight, step->input->mouse);
    goral_touch touch;
    if (!goral_mouse_down(step->input, GORAL_MOUSE_LEFT)) {
        goral_constraint_destroy(physics, h->grip);
    } else if (goral_constraint_exists(physics, h->grip)) {
        goral_constraint_desc desc = goral_constraint_describe(physics, h->grip);
        desc.other_anchor.value = goral_ray_at(ray, h->distance);
        goral_constraint_set(physics, h->grip, &desc);
    } else if (goral_mouse_pressed(step->input, GORAL_MOUSE_LEFT) &&
               goral_physics_ray(physics, ray.origin, goral_vec3_scale(ray.direction, 100), NULL,
                                 &touch) &&
               goral_body_describe(physics, touch.body).type == GORAL_BODY_DYNAMIC) {
        goral_transform at = goral_body_transform(physics, touch.body);
        goral_constraint_desc pull = {
            GORAL_CONSTRAINT_PULL,
            goral_quat_rotate(goral_quat_conjugate(at.rotation),
                              goral_vec3_sub(touch.point, at.position)),
            .drive = {5, .strength = 200 * goral_body_mass(physics, touch.body).mass}};
        *h = (hand){goral_constraint_create(physics, touch.body, (goral_body){0}, &pull),
                    touch.distance};
    }
    goral_scene_settings settings = goral_scene_get_settings(step->scene);
    settings.show_colliders ^= goral_key_pressed(step->input, GORAL_KEY_C);
    goral_scene_set_settings(step->scene, &settings);
}

static goral_object add(goral_scene *scene, goral_object_collider shape, goral_vec3 position,
                        goral_color color) {
    return space_solid(scene, &(goral_object_desc){.position = position}, &shape, color,
                       &(goral_body_desc){.angular_damping = 0.2f});
}

static bool add_stacks(goral_scene *scene) {
    const goral_object_collider crate = {.size = {0.5f, 0.5f, 0.5f}, .density = 300};
    const goral_object_collider drum = {GORAL_COLLIDER_CYLINDER, .radius = 0.3f, .height = 0.4f};
    bool whole = true;
    for (int row = 0; row < 7; row++) {
        float y = (float)row;
        for (int i = row; i < 7; i++) {
            goral_vec3 at = {0.52f * ((float)i - y / 2) - 1.6f, 0.5f * y + 0.25f, -2.5f};
            whole &= add(scene, crate, at, (goral_color){0.9f, 0.35f + y / 14, 0.2f, 1}).index != 0;
        }
        whole &= add(scene, drum, (goral_vec3){3, 0.4f * y + 0.2f, -2.5f},
                     (goral_color){0.2f, 0.4f + y / 16, 0.8f, 1})
                     .index != 0;
    }
    return whole;
}

// The first leans, and sets them off.
static bool add_dominoes(goral_scene *scene) {
    const goral_object_collider domino = {.size = {0.09f, 0.7f, 0.35f},
                                          .friction = GORAL_SET(0.3f)};
    bool whole = true;
    for (int i = 0; i < 22; i++) {
        float angle = 0.085f * ((float)i - 10.5f);
        goral_object_desc at = {
            .position = {5 * goral_sin(angle), i ? 0.35f : 0.37f, 5 * goral_cos(angle) - 2},
            .rotation = goral_quat_from_euler((goral_vec3){0, angle, 0})};
        goral_body_desc body = {.angular_velocity =
                                    goral_quat_rotate(at.rotation, (goral_vec3){0, 0, i ? 0 : -5})};
        whole &=
            space_solid(scene, &at, &domino, (goral_color){0.95f, 0.93f, 0.88f, 1}, &body).index !=
            0;
    }
    return whole;
}

// A chain with a ball, a mill with a motor, and a weight on a spring.
static bool add_joints(goral_scene *scene) {
    const goral_color iron = {0.25f, 0.26f, 0.3f, 1}, green = {0.3f, 0.7f, 0.4f, 1};
    const goral_object world = {0};
    goral_object last = world;
    bool whole = true;
    for (int i = 0; i < 9; i++) {
        goral_object_collider link = {.size = {0.34f, 0.08f, 0.08f}, .density = 8000};
        goral_object_collider ball = {GORAL_COLLIDER_SPHERE, .radius = 0.25f};
        goral_object next =
            add(scene, i < 8 ? link : ball, (goral_vec3){-4 - 0.3f * (float)i, 3.5f, 0}, iron);
        whole &=
            goral_constraint_add(scene, next, last, &(goral_constraint_desc){.anchor.x = 0.15f});
        last = next;
    }
    goral_object mill = add(scene, (goral_object_collider){.size = {2, 0.2f, 0.3f}},
                            (goral_vec3){4.6f, 1.2f, 0}, green);
    goral_object weight = add(scene, (goral_object_collider){.size = {0.8f, 0.15f, 0.8f}},
                              (goral_vec3){1, 1.3f, 0.5f}, green);
    goral_constraint_desc motor = {GORAL_CONSTRAINT_HINGE, .axis.z = 1,
                                   .drive = {.strength = 900, .speed = 1}};
    goral_constraint_desc spring = {GORAL_CONSTRAINT_SLIDER,
                                    .drive = {0.8f, .damping_ratio = GORAL_SET(0.03f)}};
    return whole && goral_constraint_add(scene, mill, world, &motor) &&
           goral_constraint_add(scene, weight, world, &spring);
}

static bool build(goral_scene *scene, goral_assets *assets, goral_error *error) {
    if (!space_physics(scene, assets, error))
        return false;
    goral_object caption = space_caption(scene, "Drag any body. C shows or hides the colliders.");
    return add_stacks(scene) && add_dominoes(scene) && add_joints(scene) &&
           space_camera(scene, (goral_vec3){0, 4, 10.5f}, (goral_vec3){0, 1.2f, 0},
                        &(goral_camera_desc){.fov = 0.7f})
               .index &&
           goral_behaviour_add(scene, caption,
                               &(goral_behaviour_desc){.size = sizeof(hand), .update = drag});
}

int main(int argc, char **argv) {
    return space_run(argc, argv, &(space_example){"Playground", build, .seconds = 2});
}
