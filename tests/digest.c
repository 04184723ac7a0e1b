// Prints a digest of the maths' results and of some scenes' runs. Every build must print the same,
// which carries what the tests prove on one processor over to the others.
#include "character/rig.h"

#include <goral/scene.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    COUNT = 1003,
    STEPS = 200
};

static float next_number(uint32_t *state) {
    *state = *state * 1664525u + 1013904223u;
    return (float)(*state >> 8) / (1 << 20) - 8;
}

static goral_vec3 next_vector(uint32_t *state) {
    goral_vec3 v;
    v.x = next_number(state);
    v.y = next_number(state);
    v.z = next_number(state);
    return v;
}

static uint64_t fold(uint64_t digest, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)bytes + i, sizeof word);
        digest = (digest ^ word ^ digest >> 32) * 0x100000001B3u;
    }
    return digest;
}

static uint64_t digest_of_maths(void) {
    static goral_transform transforms[COUNT];
    static goral_mat4 matrices[COUNT], products[COUNT];
    static goral_quat turns[COUNT], turned[COUNT];
    static goral_vec3 points[COUNT];
    uint32_t state = 1;
    uint64_t digest = 0;
    for (int i = 0; i < COUNT; i++) {
        goral_vec3 v = points[i] = next_vector(&state);
        turns[i] = goral_quat_from_euler(next_vector(&state));
        transforms[i] = (goral_transform){v, turns[i], next_vector(&state)};
        const float angles[] = {goral_sin(v.x * 1e6f), goral_cos(v.y),      goral_tan(v.z),
                                goral_asin(v.x / 8),   goral_acos(v.y / 8), goral_atan2(v.x, v.z)};
        digest = fold(digest, angles, sizeof angles);
    }
    goral_mat4_from_transform_batch(transforms, matrices, COUNT);
    goral_mat4_mul_batch(matrices, matrices + 1, products, COUNT - 1);
    goral_quat_mul_batch(turns, turns + 1, turned, COUNT - 1);
    goral_mat4_transform_point_batch(products[0], points, points, COUNT);
    for (int i = 0; i + 1 < COUNT; i++) {
        transforms[i] = goral_mat4_to_transform(products[i]);
        turns[i] = goral_quat_slerp(turns[i], turned[i], 0.3f);
        goral_mat4_invert(matrices[i], &matrices[i]);
    }
    digest = fold(fold(digest, transforms, sizeof transforms), matrices, sizeof matrices);
    digest = fold(fold(digest, products, sizeof products), turns, sizeof turns);
    return fold(fold(digest, turned, sizeof turned), points, sizeof points);
}

static void wander(const goral_step *step) {
    goral_vec3 world = goral_object_world_position(step->scene, step->self);
    goral_object_set_rotation(step->scene, step->self, goral_quat_from_euler(world));
    goral_object_set_position(step->scene, step->self,
                              goral_vec3_lerp(next_vector(step->context), world, step->dt));
    if (world.x > 9)
        goral_sprite_set_speed(step->scene, step->self, world.y / 3);
}

static bool digest_of_scene(uint64_t *digest) {
    goral_scene *scene = goral_scene_create(NULL, NULL);
    goral_image *image = goral_image_create(&(goral_image_desc){.size = {7, 1}}, NULL);
    goral_sprite_clip clip = {"all", .grid.cell = {1, 1}, .fps = 23,
                              .direction = GORAL_DIRECTION_PINGPONG};
    goral_sheet *sheet = goral_sheet_create(
        &(goral_sheet_desc){.image = image, .clips = &clip, .clip_count = 1}, NULL);
    uint32_t state = 2;
    goral_object object = {0};
    for (int i = 0; scene && i < COUNT; i++) {
        object = goral_object_create(
            scene, &(goral_object_desc){.parent = i % 4 ? object : (goral_object){0}});
        goral_sprite_add(
            scene, object,
            &(goral_sprite_desc){.sheet = sheet, .speed = GORAL_SET(next_number(&state))});
        goral_behaviour_add(scene, object,
                            &(goral_behaviour_desc){.update = wander, .context = &state});
    }
    for (int i = 0; scene && i < STEPS && goral_scene_step(scene, NULL); i++) {
        uint64_t hash = goral_scene_hash(scene);
        *digest = fold(*digest, &hash, sizeof hash);
    }
    bool whole = scene && goral_scene_error(scene)->code == GORAL_OK;
    goral_sheet_release(sheet);
    goral_image_release(image);
    goral_scene_destroy(scene);
    return whole;
}

enum {
    JOINTS = 19,
    KEYS = 7,
    CHANNELS = 3 * JOINTS
};

static goral_model *make_dancer(uint32_t *state) {
    static const char *const names[] = {"a", "b", "c"};
    static float values[3][CHANNELS][KEYS * 3 * 4];
    static goral_channel channels[3][CHANNELS];
    const float times[KEYS] = {0, 0.1f, 0.25f, 0.5f, 0.6f, 0.9f, 1.1f};
    goral_model_node nodes[JOINTS];
    goral_clip_desc clips[3];
    for (int32_t i = 0; i < JOINTS; i++)
        nodes[i] = (goral_model_node){.parent = {i > 0, i / 2}, .position = next_vector(state)};
    for (int clip = 0; clip < 3; clip++) {
        for (int32_t i = 0; i < CHANNELS; i++) {
            for (int k = 0; k < KEYS * 3 * 4; k++)
                values[clip][i][k] = 1 + next_number(state) / 16;
            channels[clip][i] = (goral_channel){i / 3,
                                                (goral_channel_path)(i % 3),
                                                (goral_interpolation)((i / 3 + clip) % 3),
                                                times,
                                                KEYS - i % 2,
                                                values[clip][i]};
        }
        clips[clip] = (goral_clip_desc){names[clip], channels[clip], .channel_count = CHANNELS};
    }
    return goral_model_create(&(goral_model_data){nodes, JOINTS, .clips = clips, .clip_count = 3},
                              NULL);
}

static bool digest_of_animation(uint64_t *digest) {
    static const char *const clips[] = {"a", "b", "c", "mix", NULL};
    uint32_t state = 3;
    goral_scene *scene = goral_scene_create(NULL, NULL);
    goral_model *model = make_dancer(&state);
    goral_object dancer = goral_object_create(scene, NULL);
    const goral_blend_point points[] = {{"a", .x = -4}, {"b", .x = 4}, {"c", .y = 4}};
    goral_animator_desc desc = {
        .graph = {.blend_spaces = &(goral_blend_space){"mix", "x", "y", points, 3, 0.1f},
                  .blend_space_count = 1,
                  .layers = &(goral_animation_layer){"more", "#2", .additive = true},
                  .layer_count = 1,
                  .root_motion = GORAL_ROOT_MOTION_FULL}};
    bool whole = goral_model_add(scene, dancer, &(goral_model_desc){.model = model}) &&
                 goral_animator_add(scene, dancer, &desc);
    for (int i = 0; whole && i < STEPS; i++) {
        goral_animator *animator = goral_object_animator(scene, dancer);
        goral_vec3 v = next_vector(&state);
        goral_play play = {clips[i / 3 % 5], .layer = i % 2 ? "more" : NULL,
                           .speed = GORAL_SET(v.z / 3), .fade_kind = (goral_fade_kind)(v.x > 0)};
        whole = goral_animator_set(animator, i % 2 ? "x" : "y", v.y, NULL) &&
                (i % 3 || goral_animator_play(animator, &play, NULL)) &&
                goral_scene_step(scene, NULL);
        uint64_t hash = goral_scene_hash(scene);
        *digest = fold(*digest, &hash, sizeof hash);
        for (int32_t joint = 0; joint < JOINTS; joint++) {
            goral_mat4 matrix = goral_object_joint_matrix(scene, dancer, joint);
            *digest = fold(*digest, &matrix, sizeof matrix);
        }
    }
    goral_model_release(model);
    goral_scene_destroy(scene);
    return whole;
}

// Every form and every kind of constraint, in a heap that a mover walks into.
static bool digest_of_physics(uint64_t *digest) {
    uint32_t state = 4;
    goral_scene *scene = goral_scene_create(NULL, NULL);
    goral_object last = goral_object_create(scene, NULL);
    goral_object hero = goral_object_create(scene, &(goral_object_desc){.position.x = -6});
    bool whole =
        goral_mesh_add(scene, last,
                       &(goral_mesh_desc){GORAL_PRIMITIVE_PLANE, {40, 1, 40}, .segments = 9}) &&
        goral_colliders_add(scene, last, &(goral_object_collider){.shape = GORAL_COLLIDER_MESH},
                            1) &&
        goral_mover_add(scene, hero, &(goral_mover_desc){.walk.x = 3});
    for (int i = 0; whole && i < 90; i++) {
        goral_object_desc at = {.position = goral_vec3_scale(next_vector(&state), 0.4f)};
        at.position.y += 5;
        goral_object object = goral_object_create(scene, &at);
        goral_object_collider collider = {
            i % 5 < 4 ? (goral_collider_shape)(i % 5) : GORAL_COLLIDER_HULL, .restitution = 0.2f};
        goral_constraint_desc joint = {(goral_constraint_kind)(i / 5 % 6),
                                       .drive.hertz = (float)(i % 2)};
        whole = goral_mesh_add(scene, object,
                               &(goral_mesh_desc){GORAL_PRIMITIVE_CYLINDER, .segments = 5}) &&
                goral_colliders_add(scene, object, &collider, 1) &&
                goral_body_add(scene, object,
                               &(goral_body_desc){.angular_velocity = next_vector(&state)}) &&
                (i % 5 || goral_constraint_add(scene, object, last, &joint));
        last = object;
    }
    for (int i = 0; whole && i < 150; i++) {
        whole = goral_scene_step(scene, NULL);
        uint64_t hash = goral_scene_hash(scene);
        *digest = fold(*digest, &hash, sizeof hash);
    }
    goral_scene_destroy(scene);
    return whole;
}

// One walks over rough ground, reaches out, falls and gets up; the other is carried over it.
static bool digest_of_motion(uint64_t *digest) {
    rig *r = rig_create(plain_plan());
    goral_scene *scene = goral_scene_create(NULL, NULL);
    goral_object hiker = goral_object_create(scene, NULL), hand = goral_object_create(scene, NULL);
    goral_object rider = goral_object_create(scene, &(goral_object_desc){.position = {1, 1, 0}});
    uint32_t state = 5;
    bool whole =
        goral_model_add(scene, hiker, &(goral_model_desc){.model = r->model}) &&
        goral_model_add(scene, rider, &(goral_model_desc){.model = r->model}) &&
        goral_walker_add(scene, hiker, &(goral_walker_desc){.velocity = {0.2f, 0, 1}}) &&
        goral_mover_add(scene, rider, &(goral_mover_desc){.walk.z = 0.5f}) &&
        goral_foot_ik_add(scene, rider, NULL) &&
        goral_ik_add(scene, hand, &(goral_ik_desc){hiker, GORAL_IK_BODY, .joint = "leftHand"});
    for (int i = 0; whole && i < 6; i++) {
        goral_object_desc at = {
            .position = {0, -0.5f, (float)i},
            .rotation = goral_quat_from_euler(goral_vec3_scale(next_vector(&state), 0.01f))};
        whole = goral_colliders_add(scene, goral_object_create(scene, &at),
                                    &(goral_object_collider){.size = {5, 1, 1.2f}}, 1);
    }
    for (int i = 0; whole && i < 720; i++) {
        if (i == 240)
            goral_ragdoll_add(
                scene, hiker,
                &(goral_ragdoll_desc){GORAL_RAGDOLL_LIMP, .rise_after = GORAL_SET(0)});
        whole = goral_scene_step(scene, NULL);
        uint64_t hash = goral_scene_hash(scene);
        *digest = fold(*digest, &hash, sizeof hash);
        for (int32_t joint = 0; joint < 2 * r->count; joint++) {
            goral_mat4 matrix =
                goral_object_joint_matrix(scene, joint % 2 ? hiker : rider, joint / 2);
            *digest = fold(*digest, &matrix, sizeof matrix);
        }
    }
    goral_scene_destroy(scene);
    rig_destroy(r);
    return whole;
}

int main(void) {
    uint64_t scene = 0, physics = 0;
    if (!digest_of_scene(&scene) || !digest_of_animation(&scene) || !digest_of_motion(&scene) ||
        !digest_of_physics(&physics))
        return 1;
    printf("%s maths %016" PRIx64 " scene %016" PRIx64 " physics %016" PRIx64 "\n",
           goral_simd_name(), digest_of_maths(), scene, physics);
    return 0;
}
