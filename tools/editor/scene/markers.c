// Shows what has no picture of its own: the grid, lights, cameras, skeletons and freezes.
#include "edits/pixels.h"
#include "scene/editor.h"

#define IK_COLOR 0xFF79C6FFu
#define SIGN 7.0f // pixels, the radius of a marker

enum {
    GRID_LINES = 20, // on each side of the target
    MOST_OUTLINED = 64
};

static const goral_color light_color = {1, 0.85f, 0.4f, 1}, chosen_color = {0.95f, 0.66f, 0.23f, 1};

goral_sight ed_sight_of(const ed_scene *s, goral_sight sight, int32_t node) {
    const char *key;
    json_t *component;
    json_object_foreach (s->nodes[node].json, key, component) {
        if (json_is_number(json_object_get(component, "layer")))
            sight.layer = (int32_t)json_number_value(json_object_get(component, "layer"));
    }
    return sight;
}

// ---- In the world

static void grid(const ed_scene_editor *e) {
    const ed_eye *eye = &e->eye;
    float step = powf(10, floorf(log10f(eye->height / 3))), reach = GRID_LINES * step;
    float x = roundf(eye->target.x / step) * step, z = roundf(eye->target.z / step) * step;
    float y = eye->height / 2000; // clear of a floor at zero
    for (int32_t i = -GRID_LINES; i <= GRID_LINES; i++) {
        float d = (float)i * step;
        const goral_color grey = {0.42f, 0.46f, 0.53f, 0.35f};
        goral_scene_draw_segment(e->edits.scene, (goral_vec3){x + d, y, z - reach},
                                 (goral_vec3){x + d, y, z + reach}, grey);
        goral_scene_draw_segment(e->edits.scene, (goral_vec3){x - reach, y, z + d},
                                 (goral_vec3){x + reach, y, z + d}, grey);
    }
}

static void light(const ed_scene_editor *e, goral_object object, const goral_light_desc *desc) {
    enum {
        SIDES = 12
    };
    goral_scene *scene = e->edits.scene;
    goral_transform place = goral_mat4_to_transform(goral_object_world_matrix(scene, object));
    float reach = desc->range > 0 ? desc->range : e->eye.height / 5;
    float half = (desc->cone > 0 ? desc->cone : GORAL_PI / 3) / 2;
    if (desc->kind == GORAL_LIGHT_POINT && desc->range > 0)
        goral_scene_draw_sphere(scene, (goral_sphere){place.position, reach}, light_color);
    if (desc->kind != GORAL_LIGHT_POINT)
        goral_scene_draw_arrow(
            scene, place.position,
            goral_vec3_add(place.position,
                           goral_quat_rotate(place.rotation, (goral_vec3){0, 0, -reach})),
            light_color);
    goral_vec3 last = place.position;
    for (int32_t i = 0; desc->kind == GORAL_LIGHT_SPOT && i <= SIDES; i++) {
        float round = 2 * GORAL_PI * (float)i / SIDES;
        goral_vec3 out = {sinf(half) * cosf(round), sinf(half) * sinf(round), -cosf(half)};
        goral_vec3 rim = goral_vec3_add(
            place.position, goral_quat_rotate(place.rotation, goral_vec3_scale(out, reach)));
        goral_scene_draw_segment(scene, place.position, rim, light_color);
        goral_scene_draw_segment(scene, last, rim, light_color);
        last = rim;
    }
}

void ed_mark_world(ed_scene_editor *e) {
    const ed_scene *s = &e->edits;
    if (!e->hides_grid && !e->eye.is_flat && !e->uses_game_camera)
        grid(e);
    for (int32_t i = -1, n = 0; (i = ed_scene_next_selected(s, i)) >= 0 && n < MOST_OUTLINED; n++) {
        goral_object object = s->nodes[i].object;
        goral_light_desc lamp;
        goral_camera_desc camera;
        if (goral_light_describe(s->scene, object, &lamp))
            light(e, object, &lamp);
        if (!e->uses_game_camera && goral_camera_describe(s->scene, object, &camera))
            goral_scene_draw_frustum(s->scene, &(goral_sight){e->sight.view, object, 0},
                                     chosen_color);
        goral_aabb box = goral_object_bounds(s->scene, object);
        if (box.min.x <= box.max.x)
            goral_scene_draw_box(s->scene, box, chosen_color);
    }
}

// ---- Over the picture

static bool place_of(const ed_scene_editor *e, int32_t node, goral_vec3 local, goral_vec2 *pixel) {
    const ed_scene *s = &e->edits;
    goral_sight sight = ed_sight_of(s, e->sight, node);
    goral_mat4 world = goral_object_world_matrix(s->scene, s->nodes[node].object);
    return goral_object_exists(s->scene, s->nodes[node].object) &&
           goral_world_to_screen(s->scene, &sight, goral_mat4_transform_point(world, local), pixel);
}

// Zero if it needs no sign.
static uint32_t sign_of(const ed_node *node) {
    static const struct {
        const char *key;
        uint32_t color;
    } signs[] = {{"light", 0xFFD966FF},  {"light_2d", 0xFFD966FF},
                 {"camera", 0x79B8FFFF}, {"sprite", 0},
                 {"model", 0},           {"mesh", 0},
                 {"tilemap", 0},         {"text", 0},
                 {"shape", 0},           {"lines", 0},
                 {"prefab", 0},          {"collider", 0x6EE7B7FF},
                 {"ik", IK_COLOR},       {"children", 0}};
    for (int32_t i = 0; i < ED_COUNT_OF(signs); i++)
        if (json_object_get(node->json, signs[i].key))
            return signs[i].color;
    return EDUI_DIM;
}

int32_t ed_marker_at(const ed_scene_editor *e, goral_vec2 pixel) {
    goral_vec2 at;
    for (int32_t i = e->edits.count; i-- > 0 && !e->hides_markers;)
        if (sign_of(&e->edits.nodes[i]) && place_of(e, i, (goral_vec3){0, 0, 0}, &at) &&
            goral_vec2_distance(at, pixel) <= SIGN + 1)
            return i;
    return -1;
}

static void skeleton(const ed_scene_editor *e, goral_object object, goral_vec2 corner) {
    const goral_scene *scene = e->edits.scene;
    goral_model_desc desc;
    if (!goral_model_describe(scene, object, &desc) ||
        !(goral_model_contents(desc.model)->skin_count ||
          goral_model_contents(desc.model)->clip_count))
        return;
    const goral_skeleton *bones = goral_model_skeleton(desc.model);
    for (int32_t i = 0; i < goral_skeleton_joint_count(bones); i++) {
        goral_optional_int parent = goral_skeleton_joint(bones, i)->parent;
        goral_vec2 ends[2];
        bool shows = parent.set;
        for (int32_t k = 0; shows && k < 2; k++) {
            goral_mat4 m = goral_object_joint_matrix(scene, object, k ? parent.value : i);
            shows = goral_world_to_screen(
                scene, &e->sight, goral_mat4_transform_point(m, (goral_vec3){0, 0, 0}), &ends[k]);
        }
        if (shows) {
            edui_line(goral_vec2_add(corner, ends[0]), goral_vec2_add(corner, ends[1]), 0x8BE9FDE0,
                      1.5f);
            edui_disc(goral_vec2_add(corner, ends[0]), 2.5f, 0xFFFFFFFF);
        }
    }
}

static void freezes(const ed_node *node, goral_vec2 at) {
    static const char *const holders[] = {"body", "mover"};
    for (int32_t i = 0; i < ED_COUNT_OF(holders); i++) {
        const json_t *holder = json_object_get(node->json, holders[i]);
        const char *position = ed_text(json_object_get(holder, "freeze_position"));
        const char *rotation = ed_text(json_object_get(holder, "freeze_rotation"));
        if (*position || *rotation)
            edui_write((goral_vec2){at.x + 12, at.y + 8},
                       ed_say("frozen%s%s%s%s", *position ? " at " : "", position,
                              *rotation ? " about " : "", rotation)
                           .text,
                       0x9AD8FFFF);
    }
}

// Of a light for sprites.
static void reach_2d(const ed_scene_editor *e, int32_t node, goral_vec2 corner) {
    enum {
        SIDES = 48
    };
    const ed_scene *s = &e->edits;
    goral_light_2d_desc lamp;
    goral_vec3 points[SIDES + 1];
    int32_t count = 0;
    if (goral_light_2d_describe(s->scene, s->nodes[node].object, &lamp) && lamp.radius > 0)
        for (; count <= SIDES; count++) {
            float round = 2 * GORAL_PI * (float)count / SIDES;
            points[count] = (goral_vec3){lamp.radius * cosf(round), lamp.radius * sinf(round), 0};
        }
    goral_vec2 from, to;
    for (int32_t i = 1; i < count; i++)
        if (place_of(e, node, points[i - 1], &from) && place_of(e, node, points[i], &to))
            edui_line(goral_vec2_add(corner, from), goral_vec2_add(corner, to), 0xFFD966A0, 1);
}

static void sprite_outline(const ed_scene_editor *e, int32_t node, goral_vec2 corner) {
    const ed_scene *s = &e->edits;
    goral_sprite_state state = goral_sprite_get_state(s->scene, s->nodes[node].object);
    goral_sprite_look look = goral_sprite_get_look(s->scene, s->nodes[node].object);
    if (!state.sheet || look.billboard)
        return;
    goral_frame frame = *goral_sheet_frame(state.sheet, state.frame);
    frame.pivot = look.pivot.set ? look.pivot : frame.pivot;
    float density = look.pixels_per_unit > 0 ? look.pixels_per_unit : e->settings.pixels_per_unit;
    float unit = density > 0 ? 1 / density : 1;
    goral_vec2 least = ed_frame_corner(&frame), points[4];
    for (int32_t i = 0; i < 4; i++) {
        float x = least.x + (float)(i == 1 || i == 2 ? frame.rect.width : 0);
        float y = least.y + (float)(i >= 2 ? frame.rect.height : 0);
        if (!place_of(e, node,
                      (goral_vec3){(look.flip_x ? -x : x) * unit, (look.flip_y ? y : -y) * unit, 0},
                      &points[i]))
            return;
    }
    for (int32_t i = 0; i < 4; i++)
        edui_line(goral_vec2_add(corner, points[i]), goral_vec2_add(corner, points[(i + 1) % 4]),
                  EDUI_ACCENT, 1);
}

// Until the scene plays, nothing reaches for a target, so a line shows what will.
static void ik_line(const ed_scene_editor *e, const ed_node *node, goral_vec2 at,
                    goral_vec2 corner) {
    goral_scene *scene = e->edits.scene;
    const json_t *ik = json_object_get(node->json, "ik"), *named = json_object_get(ik, "character");
    const char *name = ed_text(json_object_get(ik, "joint"));
    if (!ik || e->playback.has_begun)
        return;
    goral_object character =
        named ? goral_object_find(scene, ed_text(named)) : goral_object_parent(scene, node->object);
    int32_t joint = goral_object_find_joint(scene, character, *name ? name : "head");
    goral_vec2 end;
    if (joint >= 0 && goral_world_to_screen(scene, &e->sight,
                                            goral_mat4_transform_point(
                                                goral_object_joint_matrix(scene, character, joint),
                                                (goral_vec3){0, 0, 0}),
                                            &end))
        edui_line(at, goral_vec2_add(corner, end), IK_COLOR, 1.5f);
}

void ed_mark_picture(ed_scene_editor *e, goral_vec2 corner) {
    const ed_scene *s = &e->edits;
    for (int32_t i = 0; i < s->count; i++) {
        const ed_node *node = &s->nodes[i];
        goral_vec2 at;
        if (!e->hides_skeletons)
            skeleton(e, node->object, corner);
        if ((e->hides_markers && !node->is_selected) || !place_of(e, i, (goral_vec3){0, 0, 0}, &at))
            continue;
        at = goral_vec2_add(at, corner);
        freezes(node, at);
        ik_line(e, node, at, corner);
        if (node->is_selected) {
            sprite_outline(e, i, corner);
            reach_2d(e, i, corner);
            edui_disc(at, sign_of(node) ? SIGN + 2 : SIGN / 2, EDUI_ACCENT);
        }
        if (sign_of(node)) {
            edui_disc(at, SIGN, EDUI_WELL);
            edui_disc(at, SIGN - 2, sign_of(node));
        }
    }
}
