#include "support/creature.h"

#include "base/arena.h"

enum {
    KEYS = 8
};

static goral_vec3 stray(test_random *random, float reach) {
    float x = random_between(random, -reach, reach), y = random_between(random, -reach, reach);
    return (goral_vec3){x, y, random_between(random, -reach, reach)};
}

static void *room_for(gr_arena *arena, int32_t count, size_t size) {
    void *items = gr_arena_allocate(arena, (size_t)count, size);
    assert_non_null(items);
    return items;
}

// Each changes a run of vertices, and some only their positions.
static goral_morph random_morph(gr_arena *arena, test_random *random, int32_t count) {
    goral_vec3 *changes = room_for(arena, 3 * count, sizeof *changes);
    uint32_t size = (uint32_t)count, first = random_below(random, size / 2);
    goral_vec3 common = stray(random, 0.25f);
    for (uint32_t i = first; i < first + size / 2; i++) {
        changes[i] = goral_vec3_add(common, stray(random, 0.03f));
        changes[size + i] = stray(random, 0.3f);
        changes[2 * size + i] = stray(random, 0.3f);
    }
    bool is_whole = random_below(random, 3);
    return (goral_morph){"", changes, is_whole ? changes + size : NULL,
                         is_whole ? changes + size + size : NULL};
}

static goral_geometry *new_body(gr_arena *arena, test_random *random, const creature_desc *desc) {
    goral_geometry *capsule = goral_geometry_create_primitive(
        &(goral_primitive_desc){GORAL_PRIMITIVE_CAPSULE, .segments = 8}, NULL);
    goral_geometry_desc d = *goral_geometry_describe(capsule);
    goral_vec4 *tangents = room_for(arena, d.vertex_count, sizeof *tangents);
    uint16_t *joints = room_for(arena, d.vertex_count * desc->influences, sizeof *joints);
    float *weights = room_for(arena, d.vertex_count * desc->influences, sizeof *weights);
    goral_morph *morphs = room_for(arena, desc->morphs, sizeof *morphs);
    for (int32_t i = 0; i < d.vertex_count; i++) {
        float angle = 2 * GORAL_PI * d.uvs[i].x;
        tangents[i] = (goral_vec4){cosf(angle), 0, -sinf(angle), 1};
        int32_t nearest = (int32_t)((d.positions[i].y + 1) / 2 * (float)(desc->joints - 1));
        for (int32_t k = 0; k < desc->influences; k++) {
            joints[i * desc->influences + k] = (uint16_t)((nearest + k) % desc->joints);
            weights[i * desc->influences + k] = fmaxf(random_between(random, -0.3f, 1), 0);
        }
    }
    for (int32_t i = 0; i < desc->morphs; i++)
        morphs[i] = random_morph(arena, random, d.vertex_count);
    d.topology = desc->topology;
    d.index_count -= d.index_count % 6;
    d.tangents = tangents;
    d.influences = desc->influences;
    d.joints = joints;
    d.weights = weights;
    d.morphs = morphs;
    d.morph_count = desc->morphs;
    goral_geometry *body = goral_geometry_create(&d, NULL);
    assert_non_null(body);
    goral_geometry_release(capsule);
    return body;
}

static goral_channel random_channel(gr_arena *arena, test_random *random, const creature_desc *desc,
                                    const goral_model_node *node, goral_channel channel) {
    static const float times[KEYS] = {0, 0.025f, 0.05f, 0.075f, 0.1f, 0.125f, 0.15f, 0.175f};
    float *values = room_for(arena, KEYS * (4 + desc->morphs), sizeof *values);
    for (int i = 0; i < KEYS; i++) {
        goral_vec3 by = stray(random, desc->vigour / 3);
        if (channel.path == GORAL_CHANNEL_ROTATION)
            ((goral_quat *)values)[i] = goral_quat_from_axis_angle(by, 3 * goral_vec3_length(by));
        else if (channel.path == GORAL_CHANNEL_POSITION)
            ((goral_vec3 *)values)[i] = goral_vec3_add(node->position, by);
        else if (channel.path == GORAL_CHANNEL_SCALE)
            ((goral_vec3 *)values)[i] =
                goral_vec3_mul(node->scale.value, goral_vec3_add((goral_vec3){1, 1, 1}, by));
    }
    for (int i = 0; channel.path == GORAL_CHANNEL_WEIGHTS && i < KEYS * desc->morphs; i++)
        values[i] = random_below(random, 3) ? desc->vigour * random_between(random, -3, 3) : 0;
    channel.times = times;
    channel.key_count = KEYS;
    channel.values = values;
    return channel;
}

static goral_clip_desc random_clip(gr_arena *arena, test_random *random, const creature_desc *desc,
                                   const goral_model_node *nodes) {
    goral_channel *channels = room_for(arena, 3 * desc->joints + CREATURE_HORN, sizeof *channels);
    int32_t count = 0;
    for (int32_t i = 0; desc->morphs && i < CREATURE_HORN; i++)
        channels[count++] = random_channel(arena, random, desc, nodes + i,
                                           (goral_channel){i, .path = GORAL_CHANNEL_WEIGHTS});
    for (int32_t i = CREATURE_PARTS; i < CREATURE_PARTS + desc->joints; i++)
        for (goral_channel_path path = 0; path < GORAL_CHANNEL_WEIGHTS; path++)
            channels[count++] =
                random_channel(arena, random, desc, nodes + i, (goral_channel){i, .path = path});
    return (goral_clip_desc){"wriggle", channels, .channel_count = count};
}

goral_model *new_creature(test_random *random, creature_desc desc) {
    gr_arena arena = {0};
    int32_t count = CREATURE_PARTS + desc.joints;
    goral_model_node *nodes = room_for(&arena, count, sizeof *nodes);
    int32_t *joints = room_for(&arena, 2 * desc.joints, sizeof *joints);
    goral_mat4 *binds = room_for(&arena, desc.joints, sizeof *binds);
    for (int32_t i = 0; i < desc.joints; i++) {
        joints[i] = joints[2 * desc.joints - 1 - i] = CREATURE_PARTS + i;
        nodes[joints[i]] =
            (goral_model_node){.parent = {i > 0, CREATURE_PARTS + i / 3},
                               .position = stray(random, 0.2f),
                               .scale = GORAL_SET({desc.mirrored && !i ? -1 : 1, 1, 1})};
        binds[i] = goral_mat4_from_transform(
            (goral_transform){goral_vec3_add(stray(random, 0.1f), (goral_vec3){-1, 0, 0}),
                              goral_quat_from_axis_angle(stray(random, 1), 0.2f),
                              {1.2f, 0.9f, 1}});
    }
    nodes[CREATURE_BODY] = (goral_model_node){.position = {50, 0, 0},
                                              .mesh = GORAL_SET(0),
                                              .skin = GORAL_SET(0),
                                              .weights = &(float){0.5f},
                                              .weight_count = desc.morphs > 0};
    nodes[CREATURE_DOUBLE] = (goral_model_node){
        .scale = GORAL_SET({-1, 1, 1}), .mesh = GORAL_SET(0), .skin = GORAL_SET(1)};
    nodes[CREATURE_HEAD] = (goral_model_node){
        .parent = GORAL_SET(count - 1), .position = {1.1f, 0, 0}, .mesh = GORAL_SET(0)};
    nodes[CREATURE_HORN] = (goral_model_node){.parent = GORAL_SET(CREATURE_PARTS + desc.joints / 2),
                                              .position = {0, 0.8f, 0.8f},
                                              .scale = GORAL_SET({0.3f, 0.8f, 0.3f}),
                                              .mesh = GORAL_SET(1),
                                              .light = {desc.has_light, 0}};
    goral_geometry *body = new_body(&arena, random, &desc);
    goral_geometry *horn = goral_geometry_create_primitive(
        &(goral_primitive_desc){0, .allocator = arena.allocator}, NULL);
    const goral_model_part parts[] = {{body, GORAL_SET(0)}, {horn, GORAL_SET(0)}};
    const goral_model_mesh meshes[] = {{"", parts, 1}, {"", parts + 1, 1}};
    const goral_model_skin skins[] = {{"", joints, desc.joints, binds},
                                      {"", joints + desc.joints, desc.joints, NULL}};
    const goral_model_light light = {.color = {1, 0.5f, 0, 1}, .intensity = 2};
    goral_clip_desc clip = random_clip(&arena, random, &desc, nodes);
    goral_error error = {0};
    goral_model *model =
        goral_model_create(&(goral_model_data){nodes, count, meshes, 2, &desc.surface, 1, skins, 2,
                                               &clip, 1, .lights = &light, .light_count = 1},
                           &error);
    assert_string_equal(error.message, "");
    goral_geometry_release(body);
    goral_geometry_release(horn);
    gr_arena_free(&arena);
    return model;
}

// ---- The twin

static goral_mat4 skin_matrix(const goral_model_skin *skin, const goral_pose *pose,
                              const goral_geometry_desc *d, int32_t vertex) {
    goral_mat4 sum = {0};
    for (int32_t i = vertex * d->influences; i < (vertex + 1) * d->influences; i++) {
        goral_mat4 m = goral_pose_joint_matrix(pose, skin->joints[d->joints[i]]);
        m = skin->inverse_binds ? goral_mat4_mul(m, skin->inverse_binds[d->joints[i]]) : m;
        for (int k = 0; k < 16; k++)
            sum.m[k] += d->weights[i] * m.m[k];
    }
    return sum;
}

static goral_vec3 axis(const goral_mat4 *m, size_t i) {
    return (goral_vec3){m->m[4 * i], m->m[4 * i + 1], m->m[4 * i + 2]};
}

static goral_vec3 changed(goral_vec3 v, const goral_vec3 *changes, int32_t i, float weight) {
    return changes ? goral_vec3_add(v, goral_vec3_scale(changes[i], weight)) : v;
}

static goral_geometry *frozen_part(gr_arena *arena, const goral_model_data *data,
                                   const goral_pose *pose, int32_t at) {
    const goral_model_node *node = &data->nodes[at];
    const goral_geometry *source = data->meshes[node->mesh.value].parts->geometry;
    goral_geometry_desc d = *goral_geometry_describe(source);
    if (!d.influences)
        return goral_geometry_retain(source);
    goral_vec3 *positions = room_for(arena, d.vertex_count, sizeof *positions);
    goral_vec3 *normals = room_for(arena, d.vertex_count, sizeof *normals);
    goral_vec4 *tangents = room_for(arena, d.vertex_count, sizeof *tangents);
    uint32_t *indices = room_for(arena, d.index_count, sizeof *indices);
    int32_t mirrored = 0;
    for (int32_t i = 0; i < d.vertex_count; i++) {
        goral_vec4 given = d.tangents[i];
        goral_vec3 p = d.positions[i], n = d.normals[i], t = {given.x, given.y, given.z};
        for (int32_t k = 0; k < d.morph_count; k++) {
            float weight = goral_pose_weight(pose, at, k);
            p = changed(p, d.morphs[k].positions, i, weight);
            n = changed(n, d.morphs[k].normals, i, weight);
            t = changed(t, d.morphs[k].tangents, i, weight);
        }
        goral_mat4 inverse = goral_mat4_identity(), m = inverse;
        m = node->skin.set ? skin_matrix(&data->skins[node->skin.value], pose, &d, i) : m;
        (void)goral_mat4_invert(m, &inverse);
        bool mirrors = goral_vec3_dot(axis(&m, 0), goral_vec3_cross(axis(&m, 1), axis(&m, 2))) < 0;
        mirrored += mirrors;
        positions[i] = goral_mat4_transform_point(m, p);
        normals[i] =
            (goral_vec3){goral_vec3_dot(axis(&inverse, 0), n), goral_vec3_dot(axis(&inverse, 1), n),
                         goral_vec3_dot(axis(&inverse, 2), n)};
        t = goral_mat4_transform_vector(m, t);
        tangents[i] = (goral_vec4){t.x, t.y, t.z, mirrors ? -given.w : given.w};
    }
    bool reverses = d.topology == GORAL_TOPOLOGY_TRIANGLES && mirrored > d.vertex_count / 2;
    for (int32_t i = 0; i < d.index_count; i++)
        indices[i] = d.indices[reverses ? i + 2 - 2 * (i % 3) : i];
    return goral_geometry_create(
        &(goral_geometry_desc){d.topology, positions, d.vertex_count, normals, tangents, d.uvs,
                               .indices = indices, .index_count = d.index_count},
        NULL);
}

goral_model *frozen(const goral_model *model, const goral_pose *pose) {
    gr_arena arena = {0};
    goral_model_data data = *goral_model_contents(model);
    goral_model_node *nodes = room_for(&arena, data.node_count, sizeof *nodes);
    goral_model_part parts[CREATURE_PARTS] = {0};
    goral_model_mesh meshes[CREATURE_PARTS];
    for (int32_t i = 0; i < data.node_count; i++) {
        goral_transform t = goral_pose_joint(pose, i);
        if (!data.nodes[i].skin.set)
            nodes[i] =
                (goral_model_node){"",         data.nodes[i].parent, t.position,
                                   t.rotation, GORAL_SET(t.scale),   .light = data.nodes[i].light};
        if (i >= CREATURE_PARTS)
            continue;
        parts[i] = (goral_model_part){frozen_part(&arena, &data, pose, i), GORAL_SET(0)};
        meshes[i] = (goral_model_mesh){"", parts + i, 1};
        nodes[i].mesh = (goral_optional_int)GORAL_SET(i);
    }
    data.nodes = nodes;
    data.meshes = meshes;
    data.mesh_count = CREATURE_PARTS;
    data.skin_count = data.clip_count = 0;
    goral_model *twin = goral_model_create(&data, NULL);
    assert_non_null(twin);
    for (int i = 0; i < CREATURE_PARTS; i++)
        goral_geometry_release((goral_geometry *)parts[i].geometry);
    gr_arena_free(&arena);
    return twin;
}

goral_pose *step_to_lag(goral_scene *scene, goral_object object, float lag) {
    const goral_pose *shown = goral_animator_pose(goral_object_animator(scene, object));
    goral_pose *pose = goral_pose_create(goral_pose_skeleton(shown), NULL, NULL);
    assert_true(goral_pose_copy(pose, shown));
    run_steps(scene, 1);
    shown = goral_animator_pose(goral_object_animator(scene, object));
    assert_true(goral_pose_blend(pose, shown, pose, lag, NULL));
    return pose;
}
