// A terrain from a height function, coloured by its vertices, with pines planted on it.
#include "land.h"

#include <stdlib.h>

#define SIDE 360.0f       // metres
#define YARD 13.0f        // the radius that is level
#define FOREST 85.0f      // and the one that has trees
#define GOLDEN_ANGLE 2.4f // radians; each tree is this far round from the last, so none line up

enum {
    SAMPLES = 181,
    PINES = 170
};

static float ramp(float from, float to, float at) {
    float t = fminf(fmaxf((at - from) / (to - from), 0), 1);
    return t * t * (3 - 2 * t);
}

// About -1 to 1, in swells some six units apart.
static float swell(float x, float z) {
    return goral_sin(x + 1.3f * goral_sin(0.7f * z)) *
           goral_cos(z + 1.1f * goral_sin(0.8f * x + 2));
}

static float height_at(float x, float z) {
    float out = hypotf(x, z), ridges = 0;
    for (int octave = 1; octave <= 8; octave *= 2) {
        float scale = (float)octave / 46;
        ridges += (1 - fabsf(swell(x * scale + (float)octave, z * scale))) / (float)octave;
    }
    float knolls = 1.4f + swell(x / 9, z / 9);
    return ramp(YARD, 45, out) * knolls * 1.5f + ramp(45, 165, out) * ridges * 15;
}

// In linear light: sand in the yard, then grass, and forest on the mountains.
static goral_vec4 color_at(float x, float z) {
    float patch = swell(x / 2.1f, z / 1.7f) / 2 + swell(z / 7, x / 6) / 2;
    goral_vec3 grass = goral_vec3_lerp((goral_vec3){0.09f, 0.15f, 0.035f},
                                       (goral_vec3){0.24f, 0.22f, 0.06f}, 0.5f + patch / 2);
    goral_vec3 color = goral_vec3_lerp((goral_vec3){0.5f, 0.39f, 0.25f}, grass,
                                       ramp(6.5f, 9.5f, hypotf(x, z - 1.5f) + patch));
    color = goral_vec3_lerp(color, (goral_vec3){0.03f, 0.07f, 0.04f}, ramp(25, 70, hypotf(x, z)));
    return (goral_vec4){color.x, color.y, color.z, 1};
}

static goral_geometry *make_terrain(goral_error *error) {
    struct {
        float heights[SAMPLES * SAMPLES];
        goral_vec4 colors[SAMPLES * SAMPLES];
    } *grid = malloc(sizeof *grid);
    if (!grid) {
        *error = (goral_error){GORAL_ERROR_MEMORY, "no memory for the terrain"};
        return NULL;
    }
    for (int row = 0, i = 0; row < SAMPLES; row++)
        for (int column = 0; column < SAMPLES; column++, i++) {
            float x = ((float)column / (SAMPLES - 1) - 0.5f) * SIDE;
            float z = ((float)row / (SAMPLES - 1) - 0.5f) * SIDE;
            grid->heights[i] = height_at(x, z);
            grid->colors[i] = color_at(x, z);
        }
    goral_terrain_desc desc = {
        grid->heights, {SAMPLES, SAMPLES}, {SIDE, SIDE}, .colors = grid->colors};
    goral_geometry *terrain = goral_geometry_create_terrain(&desc, error);
    free(grid);
    return terrain;
}

// They share one model, so they are drawn as instances. The south is left open for the view.
static bool plant(goral_scene *scene, const goral_model *pine) {
    for (int i = 0; i < PINES; i++) {
        float n = (float)i, out = YARD + 6 + (FOREST - YARD) * n / PINES;
        float x = out * goral_cos(GOLDEN_ANGLE * n), z = out * goral_sin(GOLDEN_ANGLE * n);
        if (z > 2 && out < 45)
            continue;
        float size = 0.85f + 0.25f * goral_sin(n * n);
        goral_object_desc place = {
            .position = {x, height_at(x, z), z},
            .rotation = goral_quat_from_axis_angle((goral_vec3){0, 1, 0}, n),
            .scale = GORAL_SET({size, size, size}),
        };
        if (!goral_model_add(scene, goral_object_create(scene, &place),
                             &(goral_model_desc){.model = pine}))
            return false;
    }
    return true;
}

bool land_add(goral_scene *scene, goral_assets *assets, goral_error *error) {
    const goral_model *pine = goral_model_load(assets, "house/pine.glb", error);
    goral_mesh_desc ground = {
        .color_map = goral_image_load(assets, "house/ground.png", error),
        .normal_map = goral_image_load(assets, "house/ground_normals.png", error),
        .uv_scale = GORAL_SET({SIDE / 2, SIDE / 2}),
        .roughness = GORAL_SET(1),
    };
    if (!pine || !ground.color_map || !ground.normal_map)
        return false;
    goral_geometry *terrain = make_terrain(error);
    ground.geometry = terrain;
    bool added = terrain && goral_mesh_add(scene, goral_object_create(scene, NULL), &ground);
    goral_geometry_release(terrain);
    return added && plant(scene, pine);
}
