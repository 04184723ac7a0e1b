// The three fogs, on an avenue of meshes, lines and sprites. Space changes to the next.
//
// At its mouth, a sprite's clip is the texture of a box, and a sphere has a material of its own.
#include "space.h"

#define MIST GORAL_SET({0.76f, 0.8f, 0.86f, 1})
#define BAY 4.0f // between posts
#define POST_HEIGHT 3.4f

enum {
    BAYS = 16
};

static const struct weather {
    const char *words;
    goral_fog fog;
} weathers[] = {
    {"linear, from 6 to 42", {GORAL_FOG_LINEAR, MIST, .start = 6, .end = 42}},
    {"exp, of density 0.07", {GORAL_FOG_EXP, MIST, .density = 0.07f}},
    {"exp2, of density 0.07", {GORAL_FOG_EXP2, MIST, .density = 0.07f}},
};

static void change_weather(const goral_step *step) {
    int *now = step->data;
    *now = (*now + goral_key_pressed(step->input, GORAL_KEY_SPACE)) % 3;
    goral_scene_settings settings = goral_scene_get_settings(step->scene);
    settings.fog = weathers[*now].fog;
    settings.fog.as_background = true;
    goral_scene_set_settings(step->scene, &settings);
    goral_text_printf(step->scene, step->self, "Fog: %s\nSpace for the next", weathers[*now].words);
}

static goral_object at(goral_scene *scene, float x, float y, float z) {
    return goral_object_create(scene, &(goral_object_desc){.position = {x, y, z}});
}

// A gate of two posts and a beam, ropes to the next gate, and a figure.
static bool add_bay(goral_scene *scene, int number, const goral_sheet *hero) {
    float z = -BAY * (float)number, h = POST_HEIGHT;
    goral_mesh_desc post = {GORAL_PRIMITIVE_CYLINDER, .radius = 0.16f, .height = h,
                            .color = GORAL_SET({0.8f, 0.18f, 0.12f, 1})};
    goral_mesh_desc beam = {.size = {6, 0.22f, 0.4f}, .color = GORAL_SET({0.16f, 0.2f, 0.24f, 1})};
    goral_vec3 ends[] = {{-2.4f, 1, 0},   {-2.4f, 1, -BAY},  {2.4f, 1, 0},
                         {2.4f, 1, -BAY}, {-2.4f, 0.6f, 0},  {-2.4f, 0.6f, -BAY},
                         {2.4f, 0.6f, 0}, {2.4f, 0.6f, -BAY}};
    goral_lines_desc ropes = {ends, 8, GORAL_SET({1, 0.85f, 0.3f, 1}), .width = 2, .unlit = true};
    goral_sprite_desc figure = {hero, "walk", .time = GORAL_SET(0.17 * number),
                                .look = {.pixels_per_unit = 30, .flip_x = number % 2}};
    return goral_mesh_add(scene, at(scene, -2.4f, h / 2, z), &post) &&
           goral_mesh_add(scene, at(scene, 2.4f, h / 2, z), &post) &&
           goral_mesh_add(scene, at(scene, 0, h, z), &beam) &&
           goral_lines_add(scene, at(scene, 0, 0, z), &ropes) &&
           goral_sprite_add(scene, at(scene, number % 2 ? 1.3f : -1.1f, 0, z - 1), &figure);
}

static bool add_exhibits(goral_scene *scene, const goral_sheet *hero, const goral_shader *ripple) {
    goral_object screen = at(scene, -3.9f, 0.65f, 0), orb = at(scene, 3.5f, 0.6f, 0.6f);
    goral_mesh_desc core = {.size = {1.98f, 1.28f, 0.78f}}; // seen through the clear pixels
    goral_mesh_desc box = {.size = {2, 1.3f, 0.8f},
                           .sprite = screen,
                           .filter = GORAL_SET(GORAL_FILTER_NEAREST),
                           .unlit = true};
    goral_mesh_desc sphere = {GORAL_PRIMITIVE_SPHERE, .radius = 0.6f, .roughness = GORAL_SET(0.25f),
                              .color = GORAL_SET({0.1f, 0.14f, 0.3f, 1})};
    return goral_sprite_add(scene, screen,
                            &(goral_sprite_desc){hero, "walk", .look.hidden = true}) &&
           goral_mesh_add(scene, screen, &box) &&
           goral_mesh_add(scene, goral_object_create(scene, &(goral_object_desc){.parent = screen}),
                          &core) &&
           goral_mesh_add(scene, orb, &sphere) &&
           goral_material_add(scene, orb, &(goral_material_desc){.shader = ripple}) &&
           goral_material_set_color(scene, orb, "glow", (goral_color){0.2f, 0.9f, 1, 1});
}

static bool build(goral_scene *scene, goral_assets *assets, goral_error *error) {
    const goral_sheet *hero = goral_sheet_load(assets, "hero.aseprite", error);
    const goral_shader *ripple = goral_shader_load(assets, "ripple.glsl", error);
    if (!hero || !ripple)
        return false;
    for (int i = 0; i < BAYS; i++)
        if (!add_bay(scene, i, hero))
            return false;
    goral_mesh_desc grass = {GORAL_PRIMITIVE_PLANE, .size = {300, 1, 300}, .no_shadow = true,
                             .color = GORAL_SET({0.3f, 0.42f, 0.26f, 1})};
    goral_mesh_desc road = {.size = {3.8f, 0.02f, 200}, .color = GORAL_SET({0.6f, 0.56f, 0.5f, 1})};
    goral_behaviour_desc weather = {.size = sizeof(int), .update = change_weather};
    return goral_mesh_add(scene, at(scene, 0, -0.02f, 0), &grass) &&
           goral_mesh_add(scene, at(scene, 0, -0.01f, 0), &road) &&
           add_exhibits(scene, hero, ripple) &&
           space_camera(scene, (goral_vec3){0.5f, 1.8f, 7.5f}, (goral_vec3){0, 1.6f, 0},
                        &(goral_camera_desc){.fov = 0.8f})
               .index &&
           goral_behaviour_add(scene, space_caption(scene, NULL), &weather);
}

int main(int argc, char **argv) {
    return space_run(argc, argv, &(space_example){"Fog", .build = build});
}
