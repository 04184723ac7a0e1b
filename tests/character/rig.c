// Makes a model and clips of a rig's layout, and reads poses back in body space.
#include "rig.h"

enum {
    CORNERS = 8
};

static goral_mat4 matrix_of(goral_vec3 position, goral_quat rotation, float scale) {
    return goral_mat4_from_transform((goral_transform){position, rotation, {scale, scale, scale}});
}

static goral_mat4 inverse_of(goral_mat4 m) {
    goral_mat4 inverse;
    assert_true(goral_mat4_invert(m, &inverse));
    return inverse;
}

static goral_mat4 body_to_model(const rig *r) {
    return matrix_of((goral_vec3){0, 0, 0}, r->plan.frame, r->plan.unit);
}

// From a node's own space to body space, in the T-pose.
static goral_mat4 t_pose_of(const rig *r, int node) {
    const rig_node *n = &r->nodes[node];
    goral_vec3 scale = {r->plan.mirrored ? -n->scale : n->scale, n->scale, n->scale};
    return goral_mat4_from_transform((goral_transform){n->at, n->axes, scale});
}

static goral_quat turn_of(const rig_node *node, const posture *p) {
    if (node->finger >= 0) {
        int side = node->finger / FINGERS;
        return turn_about(0, 0, side ? 1.0f : -1.0f, p->curls[side][node->finger % FINGERS]);
    }
    return node->role >= 0 ? goral_quat_normalize(p->turns[node->role]) : goral_quat_identity();
}

static void place_nodes(const rig *r, const posture *p, goral_mat4 *world) {
    goral_mat4 moves[MOST_NODES];
    for (int i = 0; i < r->count; i++) {
        const rig_node *node = &r->nodes[i];
        goral_quat turn = turn_of(node, p);
        goral_vec3 shift = goral_vec3_sub(node->at, goral_quat_rotate(turn, node->at));
        if (i == (r->plan.root ? 1 : r->roles[GORAL_ROLE_HIPS]))
            shift = goral_vec3_add(shift, p->travel);
        if (node->role == GORAL_ROLE_HIPS)
            shift = goral_vec3_add(shift, p->shift);
        moves[i] = matrix_of(shift, turn, 1);
        if (node->carrier >= 0)
            moves[i] = goral_mat4_mul(moves[node->carrier], moves[i]);
        world[i] = goral_mat4_mul(body_to_model(r), goral_mat4_mul(moves[i], t_pose_of(r, i)));
    }
}

static goral_transform local_of(const rig *r, const goral_mat4 *world, int node) {
    int parent = r->nodes[node].parent;
    return goral_mat4_to_transform(
        parent < 0 ? world[node] : goral_mat4_mul(inverse_of(world[parent]), world[node]));
}

static posture rest_of(const rig *r) {
    const rig_plan *plan = &r->plan;
    float half = plan->knee_bend / 2;
    posture p = {.shift.y = (plan->thigh + plan->shin) * (cosf(half) - 1)};
    if (plan->rests_at_origin)
        p.shift.y = -r->nodes[r->roles[GORAL_ROLE_HIPS]].at.y;
    for (int side = 0; side < 2; side++) {
        float sign = side ? 1.0f : -1.0f;
        p.turns[sided(GORAL_ROLE_LEFT_UPPER_ARM, side)] = turn_about(0, 0, sign, plan->droop);
        p.turns[sided(GORAL_ROLE_LEFT_LOWER_ARM, side)] = turn_about(0, sign, 0, plan->elbow_bend);
        p.turns[sided(GORAL_ROLE_LEFT_UPPER_LEG, side)] = turn_about(1, 0, 0, -half);
        p.turns[sided(GORAL_ROLE_LEFT_LOWER_LEG, side)] = turn_about(1, 0, 0, 2 * half);
        p.turns[sided(GORAL_ROLE_LEFT_FOOT, side)] = turn_about(1, 0, 0, -half);
    }
    return p;
}

// Gives the nodes their axes and scales, and shuffles their numbers and maybe their names.
static void disguise(rig *r) {
    test_random random = {r->plan.seed + 1000003};
    for (int i = 0; i < r->count; i++) {
        rig_node *node = &r->nodes[i];
        goral_vec3 angles;
        angles.x = random_between(&random, -3, 3);
        angles.y = random_between(&random, -3, 3);
        angles.z = random_between(&random, -3, 3);
        node->axes = r->plan.odd_axes ? goral_quat_from_euler(angles) : goral_quat_identity();
        node->scale = r->plan.scaled_joints ? random_between(&random, 0.3f, 3) : 1;
        rig_node *other = &r->nodes[random_below(&random, (uint32_t)i + 1)];
        node->joint = other->joint;
        other->joint = i;
    }
    for (int i = 0; i < r->count; i++) {
        rig_node *node = &r->nodes[i], *other = &r->nodes[random_below(&random, (uint32_t)i + 1)];
        rig_node before = *node;
        if (r->plan.names == NO_NAMES)
            node->name[0] = '\0';
        if (r->plan.names == SHUFFLED_NAMES) {
            memmove(node->name, other->name, sizeof node->name);
            memcpy(other->name, before.name, sizeof node->name);
        }
    }
}

// The corners of a box round each bone, above the ground.
static goral_geometry *flesh_of(const rig *r, const goral_mat4 *world, goral_model_skin *skin,
                                int32_t *joints, goral_mat4 *inverse_binds) {
    static goral_vec3 positions[MOST_NODES * CORNERS];
    static uint16_t bones[MOST_NODES * CORNERS];
    static float weights[MOST_NODES * CORNERS];
    int32_t count = 0;
    for (int i = 0; i < r->count; i++) {
        const rig_node *node = &r->nodes[i];
        if (node->is_end)
            continue;
        goral_mat4 to_model = goral_mat4_mul(world[i], inverse_of(t_pose_of(r, i)));
        goral_vec3 low = goral_vec3_min(node->at, node->tip);
        goral_vec3 high = goral_vec3_max(node->at, node->tip);
        for (int k = 0; node->girth > 0 && k < CORNERS; k++) {
            goral_vec3 corner = {k & 1 ? high.x + node->girth : low.x - node->girth,
                                 k & 2 ? high.y : fmaxf(low.y - node->girth / 4, 0),
                                 k & 4 ? high.z + node->girth : low.z - node->girth};
            positions[count] = goral_mat4_transform_point(to_model, corner);
            bones[count] = (uint16_t)skin->joint_count;
            weights[count++] = 1;
        }
        inverse_binds[skin->joint_count] = inverse_of(world[i]);
        joints[skin->joint_count++] = node->joint;
    }
    return goral_geometry_create(
        &(goral_geometry_desc){GORAL_TOPOLOGY_POINTS, .positions = positions, .vertex_count = count,
                               .influences = 1, .joints = bones, .weights = weights},
        NULL);
}

static goral_model *model_of(const rig *r) {
    goral_mat4 world[MOST_NODES], inverse_binds[MOST_NODES];
    goral_model_node nodes[MOST_NODES + 1];
    int32_t joints[MOST_NODES];
    posture rest = rest_of(r);
    place_nodes(r, &rest, world);
    for (int i = 0; i < r->count; i++) {
        const rig_node *node = &r->nodes[i];
        goral_transform local = local_of(r, world, i);
        nodes[node->joint] =
            (goral_model_node){node->name, .position = local.position, .rotation = local.rotation,
                               .scale = {.set = true, .value = local.scale}};
        if (node->parent >= 0)
            nodes[node->joint].parent = (goral_optional_int)GORAL_SET(r->nodes[node->parent].joint);
    }
    goral_model_skin skin = {.joints = joints, .inverse_binds = inverse_binds};
    goral_geometry *flesh = flesh_of(r, world, &skin, joints, inverse_binds);
    goral_model_mesh mesh = {.parts = &(goral_model_part){.geometry = flesh}, .part_count = 1};
    nodes[r->count] = (goral_model_node){.mesh = GORAL_SET(0), .skin = GORAL_SET(0)};
    int32_t skins = r->plan.skinned;
    goral_model *model =
        goral_model_create(&(goral_model_data){nodes, r->count + skins, &mesh, skins,
                                               .skins = &skin, .skin_count = skins},
                           NULL);
    goral_geometry_release(flesh);
    assert_non_null(model);
    return model;
}

rig *rig_create(rig_plan plan) {
    rig *r = calloc(1, sizeof *r);
    assert_non_null(r);
    r->plan = plan;
    lay_out(r);
    disguise(r);
    r->model = model_of(r);
    return r;
}

void rig_destroy(rig *r) {
    goral_model_release(r->model);
    free(r);
}

goral_humanoid *humanoid_of(const rig *r) {
    goral_error error;
    goral_humanoid *found =
        goral_humanoid_create(&(goral_humanoid_desc){.model = r->model}, &error);
    if (!found)
        fail_msg("seed %d: %s", (int)r->plan.seed, error.message);
    return found;
}

int32_t rig_joint(const rig *r, goral_role role) {
    return r->roles[role] < 0 ? -1 : r->nodes[r->roles[role]].joint;
}

goral_vec3 rig_direction(const rig *r, goral_vec3 v) {
    return goral_quat_rotate(r->plan.frame, v);
}

goral_clip *rig_clip(const rig *r, posture (*at)(const rig *r, float time), float seconds) {
    size_t keys = (size_t)lroundf(seconds * 60) + 1, count = (size_t)r->count;
    float *times = calloc(keys, sizeof *times);
    goral_vec3 *positions = calloc(keys * count, sizeof *positions);
    goral_quat *rotations = calloc(keys * count, sizeof *rotations);
    assert_true(times && positions && rotations);
    for (size_t key = 0; key < keys; key++) {
        goral_mat4 world[MOST_NODES];
        times[key] = (float)key / 60;
        posture p = at(r, times[key]);
        place_nodes(r, &p, world);
        for (size_t i = 0; i < count; i++) {
            goral_transform local = local_of(r, world, (int)i);
            positions[i * keys + key] = local.position;
            rotations[i * keys + key] = local.rotation;
        }
    }
    goral_channel channels[2 * MOST_NODES];
    for (size_t i = 0; i < count; i++) {
        goral_channel *pair = &channels[2 * i];
        pair[0] = pair[1] =
            (goral_channel){r->nodes[i].joint, GORAL_CHANNEL_POSITION, .times = times,
                            .key_count = (int32_t)keys, .values = &positions[i * keys].x};
        pair[1].path = GORAL_CHANNEL_ROTATION;
        pair[1].values = &rotations[i * keys].x;
    }
    goral_clip_desc desc = {"motion", channels, 2 * r->count,
                            .events = &(goral_clip_event){"step", seconds / 2}, .event_count = 1};
    goral_clip *clip = goral_clip_create(goral_model_skeleton(r->model), &desc, NULL);
    free(times);
    free(positions);
    free(rotations);
    assert_non_null(clip);
    return clip;
}

goral_transform rig_placement(const rig *r, const goral_pose *pose, int node) {
    goral_mat4 now = goral_mat4_mul(inverse_of(body_to_model(r)),
                                    goral_pose_joint_matrix(pose, r->nodes[node].joint));
    goral_transform move =
        goral_mat4_to_transform(goral_mat4_mul(now, inverse_of(t_pose_of(r, node))));
    move.position = (goral_vec3){now.m[12], now.m[13], now.m[14]};
    return move;
}
