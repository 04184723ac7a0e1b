// Picking: a click names all that lies under the pointer, nearest first.
//
// Solid spheres are hit on their triangles. Lines and the wire sphere are hit within a few pixels,
// so a click between its wires goes through. The grey line has opted out.
#include "space.h"

#include <stdio.h>

#define TURN_RATE 0.25f // radians a second

enum {
    MOST_NAMED = 8
};

static const struct ball {
    const char *name, *line_name;
    goral_vec3 position;
    goral_color color;
} balls[] = {
    {"green", "line to green", {-2.2f, 0.2f, 0.6f}, {0.2f, 0.8f, 0.3f, 1}},
    {"blue", "line to blue", {0.2f, 1.75f, -0.5f}, {0.2f, 0.45f, 1, 1}},
    {"yellow", "line to yellow", {2.2f, -0.1f, -0.4f}, {1, 0.8f, 0.15f, 1}},
    {"violet", "line to violet", {0.3f, -1.5f, 0.9f}, {0.7f, 0.35f, 0.95f, 1}},
};

static void turn(const goral_step *step) {
    float angle = TURN_RATE * (float)goral_scene_time(step->scene);
    goral_object_set_rotation(step->scene, step->self,
                              goral_quat_from_axis_angle((goral_vec3){0, 1, 0}, angle));
}

static void name_what_is_clicked(const goral_step *step) {
    if (!goral_mouse_pressed(step->input, GORAL_MOUSE_LEFT))
        return;
    goral_hit hits[MOST_NAMED];
    goral_sight sight = {.view = goral_view_of_input(step->input)};
    goral_pick_desc near = {.radius = GORAL_SET(4)};
    int32_t count =
        goral_pick_pixel(step->scene, &sight, step->input->mouse, &near, hits, MOST_NAMED);

    char text[MOST_NAMED * 80] = "nothing\n", path[48];
    for (int32_t i = 0, length = 0; i < count && i < MOST_NAMED; i++) {
        goral_object_path(step->scene, hits[i].object, path, sizeof path);
        length += snprintf(text + length, sizeof text - (size_t)length, "%s, %.2f away\n", path,
                           hits[i].distance);
    }
    goral_text_set(step->scene, step->self, text);
    fputs(text, stdout);
    fflush(stdout);
}

static bool add_ball(goral_scene *scene, goral_object hub, const struct ball *ball, bool pickable) {
    goral_object sphere = goral_object_create(
        scene, &(goral_object_desc){ball->name, .parent = hub, .position = ball->position});
    goral_mesh_desc solid = {GORAL_PRIMITIVE_SPHERE, .radius = 0.45f, .segments = 64,
                             .color = GORAL_SET(ball->color), .roughness = GORAL_SET(0.3f)};

    goral_object line =
        goral_object_create(scene, &(goral_object_desc){ball->line_name, .parent = hub});
    goral_lines_desc link = {(goral_vec3[]){{0}, ball->position}, 2, .width = 3, .unlit = true};
    if (!pickable)
        link.color = (goral_optional_color)GORAL_SET({0.42f, 0.44f, 0.5f, 1});
    return goral_mesh_add(scene, sphere, &solid) && goral_lines_add(scene, line, &link) &&
           goral_object_set_pickable(scene, line, pickable);
}

static bool build(goral_scene *scene, goral_assets *assets, goral_error *error) {
    (void)assets, (void)error;
    goral_object hub = goral_object_create(scene, &(goral_object_desc){.name = "red"});
    goral_mesh_desc wire = {GORAL_PRIMITIVE_SPHERE, .radius = 0.9f,
                            .segments = 16,         .color = GORAL_SET({1, 0.22f, 0.2f, 1}),
                            .unlit = true,          .wireframe = true,
                            .no_shadow = true,      .line_width = 1.5f};
    for (int i = 0; i < 4; i++)
        if (!add_ball(scene, hub, &balls[i], i < 3))
            return false;
    goral_scene_settings night = {.background = GORAL_SET({0.08f, 0.09f, 0.13f, 1})};
    goral_object caption = space_caption(scene, "Click on anything. The grey line ignores clicks.");
    return goral_scene_set_settings(scene, &night) && goral_mesh_add(scene, hub, &wire) &&
           space_camera(scene, (goral_vec3){0, 1.2f, 7}, (goral_vec3){0},
                        &(goral_camera_desc){.fov = 0.7f})
               .index &&
           goral_behaviour_add(scene, hub, &(goral_behaviour_desc){.update = turn}) &&
           goral_behaviour_add(scene, caption,
                               &(goral_behaviour_desc){.update = name_what_is_clicked});
}

int main(int argc, char **argv) {
    return space_run(argc, argv, &(space_example){"Picking", build, .click = {0.72f, 0.5f}});
}
