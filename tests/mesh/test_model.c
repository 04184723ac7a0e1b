#include "mesh/model.h"
#include "support/testing.h"

#define HALF_ROOT 0.70710678f

// All of it can be spoilt before it is made into a model.
typedef struct rig {
    goral_model_node nodes[4];
    goral_model_part part;
    goral_model_mesh mesh;
    goral_surface surface;
    int32_t joints[2];
    goral_mat4 binds[2];
    goral_model_skin skin;
    float weight, times[2], values[8];
    goral_channel channel;
    goral_clip_desc clip;
    goral_model_data data;
} rig;

// A triangle whose corners follow the hip, both joints, and the knee, which is bent a quarter turn
// about Z. A morph lifts the last corner.
static void set_up(rig *r, goral_allocator allocator) {
    goral_geometry_desc triangle = {
        .positions = (goral_vec3[]){{0, 0, 0}, {1, 1, 0}, {0, 2, 0}},
        .vertex_count = 3,
        .normals = (goral_vec3[]){{1, 0, 0}, {1, 0, 0}, {1, 0, 0}},
        .influences = 2,
        .joints = (uint16_t[]){0, 1, 0, 1, 0, 1},
        .weights = (float[]){1, 0, 1, 1, 0, 1},
        .morphs = &(goral_morph){.positions = (goral_vec3[3]){[2] = {0, 4, 0}}},
        .morph_count = 1,
        .allocator = allocator,
    };
    *r = (rig){
        .nodes = {{"knee", GORAL_SET(1), {0, 1, 0}, .rotation = {0, 0, 2, 2}},
                  {"hip", .position = {10, 0, 0}},
                  {.position = {0, 0, 99},
                   .mesh = GORAL_SET(0),
                   .skin = GORAL_SET(0),
                   .weights = &r->weight,
                   .weight_count = 1},
                  {.position = {0, 0, -99}, .mesh = GORAL_SET(0), .hidden = true}},
        .part = {goral_geometry_create(&triangle, NULL), GORAL_SET(0)},
        .mesh = {.parts = &r->part, .part_count = 1},
        .joints = {1, 0},
        .binds = {goral_mat4_identity(), goral_mat4_identity()},
        .skin = {NULL, r->joints, 2, r->binds},
        .weight = 0.25f,
        .times = {0, 1.5f},
        .values = {0, 0, 0, 2, 0, 0, 0, 1},
        .channel = {0, GORAL_CHANNEL_ROTATION, GORAL_INTERPOLATE_LINEAR, r->times, 2, r->values},
        .clip = {.channels = &r->channel, .channel_count = 1},
        .data = {r->nodes, 4, &r->mesh, 1, &r->surface, 1, &r->skin, 1, &r->clip, 1,
                 .allocator = allocator},
    };
    r->binds[1].m[13] = -1;
}

static goral_model *finish(rig *r, goral_error *error) {
    goral_model *model = goral_model_create(&r->data, error);
    goral_geometry_release((goral_geometry *)r->part.geometry);
    return model;
}

static void assert_at(goral_vec3 got, float x, float y, float z) {
    assert_near(goral_vec3_distance(got, (goral_vec3){x, y, z}), 0, 1e-5);
}

TEST(the_rest_pose_is_morphed_and_then_follows_the_joints_alone) {
    rig r;
    set_up(&r, (goral_allocator){0});
    goral_model *model = finish(&r, NULL);
    assert_non_null(model);
    assert_int_equal(model->part_count, 1);
    goral_vec3 positions[3], normals[3];
    goral_posed_part part = {model->skeleton->rest, 2, 0, positions, normals};
    assert_true(goral_model_pose_part(model, &part, NULL));
    assert_at(positions[1], 10.5f, 1.5f, 0);
    assert_at(positions[2], 8, 1, 0);
    assert_at(normals[1], HALF_ROOT, HALF_ROOT, 0);
    assert_at(goral_model_bounds(model).min, 8, 0, 0);
    assert_at(goral_model_bounds(model).max, 10.5f, 1.5f, 0);
    goral_mat4 knee = goral_model_node_matrix(model, goral_model_find_node(model, "knee"));
    assert_at(goral_mat4_transform_point(knee, (goral_vec3){1, 0, 0}), 10, 2, 0);

    const goral_model_data *kept = goral_model_contents(model);
    assert_string_equal(kept->nodes[2].name, "");
    assert_near(kept->clips[0].duration, 1.5, 0);
    assert_near(kept->clips[0].channels[0].values[3], 1, 0);
    assert_int_equal(goral_model_find_node(model, "toe"), -1);
    goral_model_release(model);
}

TEST(bounds_touch_the_vertices_of_a_turned_part_which_shares_its_geometry) {
    rig r;
    set_up(&r, (goral_allocator){0});
    r.nodes[2] = (goral_model_node){.parent = GORAL_SET(3), .mesh = GORAL_SET(0)};
    r.nodes[0].mesh = r.nodes[2].mesh;
    r.nodes[0].rotation = goral_quat_from_axis_angle((goral_vec3){0, 0, 1}, GORAL_PI / 4);
    goral_model *model = finish(&r, NULL);
    assert_non_null(model);
    assert_int_equal(model->part_count, 1);
    assert_ptr_equal(model->parts[0].geometry, r.part.geometry);
    assert_at(goral_model_bounds(model).min, 10 - 2 * HALF_ROOT, 1, 0);
    assert_at(goral_model_bounds(model).max, 10, 1 + 2 * HALF_ROOT, 0);
    goral_model_release(model);
}

TEST(normals_stay_square_and_outward_under_a_stretched_and_mirrored_skeleton) {
    rig r;
    set_up(&r, (goral_allocator){0});
    r.nodes[1].scale = (goral_optional_vec3)GORAL_SET({-2, 1, 1});
    goral_model *model = finish(&r, NULL);
    assert_non_null(model);
    goral_vec3 positions[3], normals[3];
    goral_posed_part part = {model->skeleton->rest, 2, 0, positions, normals};
    assert_true(goral_model_pose_part(model, &part, NULL));
    assert_at(normals[0], -1, 0, 0);
    assert_at(normals[1], -1 / sqrtf(5), 2 / sqrtf(5), 0);
    goral_model_release(model);
}

TEST(a_pose_moves_the_vertices_and_the_bounds) {
    rig r;
    set_up(&r, (goral_allocator){0});
    goral_model *model = finish(&r, NULL);
    goral_pose *pose = goral_pose_create(goral_model_skeleton(model), NULL, NULL);
    goral_pose_set_joint(pose, 0, (goral_transform){{0, 1, 2}, {0, 0, 0, 1}, {1, 1, 1}});
    goral_pose_set_weight(pose, 2, 0, -2);
    goral_aabb box;
    assert_true(goral_model_pose_bounds(model, pose, &box, NULL));
    assert_at(box.min, 10, -6, 0);
    assert_at(box.max, 11, 1, 2);

    // With no skin, a mesh follows its node, whether that is hidden or not.
    goral_vec3 positions[3];
    assert_true(
        goral_model_pose_part(model, &(goral_posed_part){pose, 3, 0, positions, NULL}, NULL));
    assert_at(positions[2], 0, 2, -99);

    goral_error error;
    assert_false(
        goral_model_pose_part(model, &(goral_posed_part){pose, 0, 0, positions, NULL}, &error));
    assert_contains(error.message, "node 0 has 0 parts");
    assert_false(
        goral_model_pose_part(model, &(goral_posed_part){pose, 4, 0, positions, NULL}, &error));
    assert_contains(error.message, "node is 4");
    assert_false(goral_model_pose_part(model, &(goral_posed_part){.pose = pose}, &error));
    assert_contains(error.message, "positions is null");
    goral_model *other = goral_model_create(NULL, NULL);
    assert_false(goral_model_pose_bounds(other, pose, &box, &error));
    assert_contains(error.message, "not of the model's skeleton");
    goral_model_release(other);
    goral_pose_destroy(pose);
    goral_model_release(model);
}

static void assert_refused(rig *r, const test_memory *memory, const char *cause) {
    goral_error error;
    assert_null(finish(r, &error));
    assert_contains(error.message, cause);
    assert_int_equal(memory->live_bytes, 0);
}

#define SPOIL(change, cause) \
    (set_up(&r, test_allocator(&memory)), (change), assert_refused(&r, &memory, cause))

TEST(each_fault_is_refused_with_its_place) {
    rig r;
    test_memory memory = {0};
    SPOIL(r.nodes[0].parent.value = 4, "nodes[0]: parent is 4");
    SPOIL(r.nodes[0].parent.value = 0, "its own ancestor");
    SPOIL(r.nodes[1].parent.set = true, "its own ancestor");
    SPOIL(r.nodes[3].mesh.value = -1, "nodes[3]: mesh is -1");
    SPOIL(r.nodes[1].camera.set = true, "nodes[1]: camera is 0");
    SPOIL(r.nodes[1].position.y = NAN, "nodes[1]: position holds nan");
    SPOIL(r.nodes[2].weight_count = 2, "2 weights for 1 morphs");
    SPOIL(r.weight = 1e15f, "nodes[2]: in its rest pose");
    SPOIL(r.skin.joint_count = 1, "nodes[2]: its mesh uses joint 1");
    SPOIL(r.joints[1] = 4, "skins[0]: joints[1]");
    SPOIL(r.binds[1].m[3] = INFINITY, "inverse_binds[1]");
    SPOIL(r.part.surface.value = 1, "meshes[0]: parts[0]: surface is 1");
    SPOIL(r.surface.metallic = 2, "surfaces[0]: metallic is 2");
    SPOIL(r.times[0] = -1, "clips[0]: channels[0]: times[0] is -1");
    SPOIL(r.times[0] = 2, "times[1] is 1.5");
    SPOIL(r.values[7] = NAN, "values[1]");
    SPOIL(r.channel.path = GORAL_CHANNEL_WEIGHTS, "joint 0 has no morphs");
    SPOIL(r.channel.key_count = 0, "needs times and values");
    SPOIL(r.data.node_count = INT32_MAX, "1048576");
}

TEST(a_very_deep_chain_is_placed_and_a_vast_rest_pose_is_refused) {
    const int32_t count = 200000;
    goral_model_node *nodes = calloc((size_t)count, sizeof *nodes);
    assert_non_null(nodes);
    for (int32_t i = 0; i < count; i++)
        nodes[i] = (goral_model_node){.parent = {i + 1 < count, i + 1}, .position = {1, 0, 0}};
    goral_model_data data = {.nodes = nodes, .node_count = count};
    goral_model *model = goral_model_create(&data, NULL);
    assert_near(goral_model_node_matrix(model, 0).m[12], count, 0);
    assert_true(goral_model_bounds(model).min.x > goral_model_bounds(model).max.x);
    goral_model_release(model);

    goral_geometry *ball = goral_geometry_create_primitive(
        &(goral_primitive_desc){GORAL_PRIMITIVE_SPHERE, .segments = 256}, NULL);
    data.meshes = &(goral_model_mesh){NULL, &(goral_model_part){.geometry = ball}, 1};
    data.mesh_count = 1;
    for (int32_t i = 0; i < count; i++)
        nodes[i].mesh.set = true;
    goral_error error;
    assert_null(goral_model_create(&data, &error));
    assert_int_equal(error.code, GORAL_ERROR_LIMIT);
    goral_geometry_release(ball);
    free(nodes);
}

static bool make_rig(goral_allocator allocator) {
    rig r;
    set_up(&r, allocator);
    goral_model *model = finish(&r, NULL);
    goral_model_release(model);
    return model != NULL;
}

TEST(a_refused_allocation_is_an_error) {
    refuse_each_allocation(make_rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rest_pose_is_morphed_and_then_follows_the_joints_alone),
        cmocka_unit_test(bounds_touch_the_vertices_of_a_turned_part_which_shares_its_geometry),
        cmocka_unit_test(normals_stay_square_and_outward_under_a_stretched_and_mirrored_skeleton),
        cmocka_unit_test(a_pose_moves_the_vertices_and_the_bounds),
        cmocka_unit_test(each_fault_is_refused_with_its_place),
        cmocka_unit_test(a_very_deep_chain_is_placed_and_a_vast_rest_pose_is_refused),
        cmocka_unit_test(a_refused_allocation_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
