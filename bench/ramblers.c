// Makes the walkers workload's humanoid and ground.
#include "ramblers.h"

#include <stdlib.h>

enum {
    RINGS = 12, // round a shoe, from heel to toe
    ROUND = 12,
    SHOE = RINGS * ROUND,
};

#define CELL 0.25f

typedef struct frame {
    goral_model_node nodes[RAMBLER_JOINTS];
    goral_vec3 places[RAMBLER_JOINTS];
    int32_t count;
} frame;

// Returns the last of them.
static int32_t add_chain(frame *f, int32_t parent, int length, goral_vec3 bone) {
    for (int i = 0; i < length; i++) {
        f->nodes[f->count] = (goral_model_node){.parent = GORAL_SET(parent), .position = bone};
        f->places[f->count] = goral_vec3_add(f->places[parent], bone);
        parent = f->count++;
    }
    return parent;
}

// Returns the toes.
static int32_t add_side(frame *f, int32_t chest, float out) {
    int32_t hand = add_chain(f, add_chain(f, chest, 2, (goral_vec3){0.09f * out, 0, 0}), 2,
                             (goral_vec3){0.28f * out, 0, 0});
    for (int finger = -2; finger <= 2; finger++)
        add_chain(f, hand, 4, (goral_vec3){0.035f * out, 0, 0.01f * (float)finger});
    int32_t ankle = add_chain(f, add_chain(f, 0, 1, (goral_vec3){0.09f * out, -0.06f, 0}), 2,
                              (goral_vec3){0, -0.43f, 0});
    return add_chain(f, ankle, 1, (goral_vec3){0, -0.06f, 0.13f});
}

goral_model *ramblers_model(goral_error *error) {
    frame f = {{{.position = {0, 1, 0}}}, {{0, 1, 0}}, 1};
    int32_t chest = add_chain(&f, 0, 4, (goral_vec3){0, 0.11f, 0}), joints[4];
    add_chain(&f, chest, 3, (goral_vec3){0, 0.1f, 0});
    goral_mat4 binds[4];
    goral_vec3 points[2 * SHOE];
    uint16_t bones[2 * SHOE];
    float weights[2 * SHOE];
    for (int side = 0; side < 2; side++) {
        int32_t toes = add_side(&f, chest, side ? -1.0f : 1.0f);
        for (int i = 0; i < 2; i++) {
            goral_transform bind = goral_transform_identity();
            bind.position = goral_vec3_scale(f.places[joints[2 * side + i] = toes - 1 + i], -1);
            binds[2 * side + i] = goral_mat4_from_transform(bind);
        }
        for (int i = 0; i < SHOE; i++) {
            int ring = i / ROUND;
            float along = GORAL_PI * ((float)ring + 0.5f) / RINGS,
                  round = 2 * GORAL_PI * (float)(i % ROUND) / ROUND;
            float girth = sqrtf(goral_sin(along)), z = 0.07f - 0.135f * goral_cos(along);
            points[side * SHOE + i] =
                (goral_vec3){f.places[toes].x + 0.05f * girth * goral_cos(round),
                             fmaxf(0.03f + 0.05f * girth * goral_sin(round), 0), z};
            bones[side * SHOE + i] = (uint16_t)(2 * side + (z > 0.13f));
            weights[side * SHOE + i] = 1;
        }
    }
    f.nodes[f.count++] = (goral_model_node){.mesh = GORAL_SET(0), .skin = GORAL_SET(0)};
    goral_geometry *shoes = goral_geometry_create(
        &(goral_geometry_desc){GORAL_TOPOLOGY_POINTS, .positions = points, .vertex_count = 2 * SHOE,
                               .influences = 1, .joints = bones, .weights = weights},
        error);
    goral_model_mesh mesh = {.parts = &(goral_model_part){.geometry = shoes}, .part_count = 1};
    goral_model_skin skin = {.joints = joints, .inverse_binds = binds, .joint_count = 4};
    goral_model *model =
        shoes ? goral_model_create(&(goral_model_data){f.nodes, f.count, &mesh, 1, .skins = &skin,
                                                       .skin_count = 1},
                                   error)
              : NULL;
    goral_geometry_release(shoes);
    return model;
}

float ramblers_height(float x, float z) {
    return 0.6f * goral_sin(0.21f * x + 0.13f * z) + 0.06f * goral_sin(1.1f * x - 1.7f * z) +
           0.03f * goral_sin(3.1f * x + 2.1f * z) + 0.015f * goral_sin(5.9f * z - 3.3f * x);
}

goral_physics *ramblers_ground(float side, goral_error *error) {
    uint32_t count = (uint32_t)(side / CELL) + 1,
             *indices = calloc((size_t)count * count, 6 * sizeof *indices);
    goral_vec3 *points = calloc((size_t)count * count, sizeof *points);
    goral_triangles_desc desc = {points, (int32_t)(count * count), .indices = indices};
    for (uint32_t i = 0; points && indices && i < count * count; i++) {
        uint32_t row = i / count, column = i % count;
        float x = CELL * (float)column - side / 2, z = CELL * (float)row - side / 2;
        const uint32_t corners[] = {i, i + count, i + 1, i + 1, i + count, i + count + 1};
        points[i] = (goral_vec3){x, ramblers_height(x, z), z};
        for (int k = 0; k < 6 && row < count - 1 && column < count - 1; k++)
            indices[desc.index_count++] = corners[k];
    }
    goral_solid *mesh = goral_solid_create_mesh(&desc, error);
    goral_physics *physics = mesh ? goral_physics_create(NULL, error) : NULL;
    if (physics)
        goral_collider_create(physics, (goral_body){0}, &(goral_collider_desc){.form.solid = mesh});
    goral_solid_release(mesh);
    free(points);
    free(indices);
    return physics;
}
