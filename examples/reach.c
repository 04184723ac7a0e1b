// Drag the balls: they are IK targets. The hands, feet and hips are solved together, over an idle
// clip, and the head follows the white one. B switches the balance off and on.
#include "space.h"

#define GRIPS 6

typedef struct puppeteer {
    goral_object character, grips[GRIPS], held;
    float distance; // of that, from the camera
    bool is_reckless;
} puppeteer;

static const struct {
    const char *joint; // null is the gaze
    goral_vec3 position;
    goral_color color;
} grips[GRIPS] = {
    {"leftHand", {0.75f, 0.75f, 0.35f}, {1, 0.2f, 0.2f, 1}},
    {"rightHand", {-0.4f, 1.45f, 0.3f}, {1, 0.2f, 0.2f, 1}},
    {"leftFoot", {0.25f, 0.08f, 0.1f}, {0.2f, 0.5f, 1, 1}},
    {"rightFoot", {-0.25f, 0.08f, -0.1f}, {0.2f, 0.5f, 1, 1}},
    {"hips", {0, 0.9f, 0}, {0.2f, 0.9f, 0.3f, 1}},
    {NULL, {1.1f, 1.3f, 1}, {1, 1, 1, 1}},
};

// The hips have a say only while they are held.
static bool set_targets(goral_scene *scene, const puppeteer *p) {
    bool whole = true;
    for (int i = 0; i < GRIPS; i++) {
        bool is_idle = i == 4 && !goral_object_equal(p->held, p->grips[i]);
        goral_ik_desc ik = {p->character, grips[i].joint ? GORAL_IK_BODY : GORAL_IK_LOOK,
                            grips[i].joint, .weight = GORAL_SET(!is_idle),
                            .balance = GORAL_SET(!p->is_reckless)};
        whole &= goral_ik_add(scene, p->grips[i], &ik);
    }
    return whole;
}

static void drag(const goral_step *step) {
    puppeteer *p = step->data;
    const goral_input *in = step->input;
    goral_sight sight = {.view = goral_view_of_input(in)};
    goral_ray ray = goral_screen_ray(step->scene, &sight, in->mouse);
    goral_hit hit;
    if (goral_mouse_pressed(in, GORAL_MOUSE_LEFT) &&
        goral_pick_pixel(step->scene, &sight, in->mouse, &(goral_pick_desc){.mask = 2}, &hit, 1) >
            0) {
        p->held = hit.object;
        p->distance =
            goral_vec3_distance(ray.origin, goral_object_position(step->scene, hit.object));
    }
    if (!goral_mouse_down(in, GORAL_MOUSE_LEFT))
        p->held = (goral_object){0};
    if (p->held.index)
        goral_object_set_position(step->scene, p->held, goral_ray_at(ray, p->distance));
    p->is_reckless ^= goral_key_pressed(in, GORAL_KEY_B);
    set_targets(step->scene, p);
}

static bool build(goral_scene *scene, goral_assets *assets, goral_error *error) {
    goral_model_desc model = {goral_model_load(assets, "mannequin.glb", error), .clip = "idle"};
    if (!model.model || !goral_scene_load(scene, assets, "studio.json", error))
        return false;
    puppeteer p = {.character = goral_object_create(scene, NULL)};
    bool whole = goral_model_add(scene, p.character, &model);
    for (int i = 0; i < GRIPS; i++) {
        goral_color color = grips[i].color;
        color.a = 0.6f;
        p.grips[i] =
            goral_object_create(scene, &(goral_object_desc){.position = grips[i].position});
        whole &= goral_mesh_add(scene, p.grips[i],
                                &(goral_mesh_desc){GORAL_PRIMITIVE_SPHERE,
                                                   .radius = i == 4 ? 0.19f : 0.09f,
                                                   .color = GORAL_SET(color)}) &&
                 goral_object_set_pick_mask(scene, p.grips[i], 2);
    }
    goral_scene_settings settings = goral_scene_get_settings(scene);
    settings.show_motion = true;
    return whole && goral_scene_set_settings(scene, &settings) &&
           space_camera(scene, (goral_vec3){1, 1.5f, 3.8f}, (goral_vec3){0, 0.95f, 0},
                        &(goral_camera_desc){.fov = 0.65f})
               .index &&
           goral_behaviour_add(
               scene, space_caption(scene, "Drag the balls. B switches the balance."),
               &(goral_behaviour_desc){.size = sizeof p, .defaults = &p, .update = drag});
}

int main(int argc, char **argv) {
    return space_run(argc, argv, &(space_example){"Reach", build, .seconds = 0.5f});
}
