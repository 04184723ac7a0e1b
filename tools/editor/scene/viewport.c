// The scene's picture, and the tools that change how it is seen.
#include "scene/editor.h"

#include <string.h>

static void toggle(const char *text, bool *is_off, SDL_Keycode key, const char *hint) {
    edui_same_line();
    if (ed_command(text, !*is_off, key, 0, hint))
        *is_off = !*is_off;
}

// ---- Where to look

static bool is_box(goral_aabb box) {
    return box.min.x <= box.max.x;
}

// Its position is then in pixels, and no place in the world.
static bool is_on_screen_layer(const ed_scene *s, const json_t *object) {
    static const char *const components[] = {"text", "sprite", "shape"};
    for (size_t i = 0; i < sizeof components / sizeof *components; i++) {
        const json_t *component = json_object_get(object, components[i]);
        int32_t layer = (int32_t)json_integer_value(json_object_get(component, "layer"));
        if (component && goral_scene_layer(s->scene, layer).screen)
            return true;
    }
    return false;
}

// Round the objects' origins, and their meshes. Among several, what is as wide as the ground is not
// looked at whole.
static goral_aabb bounds_of(ed_scene *s, bool only_selected) {
    enum {
        MOST_MEASURED = 64
    };
    goral_aabb origins = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    int32_t count = 0;
    for (int32_t i = 0; i < s->count; i++)
        if (only_selected ? s->nodes[i].is_selected : !is_on_screen_layer(s, s->nodes[i].json)) {
            goral_vec3 at = goral_object_world_position(s->scene, s->nodes[i].object);
            origins = goral_aabb_union(origins, (goral_aabb){at, at});
            count++;
        }
    goral_aabb box = origins;
    float widest =
        count > 1 ? fmaxf(10, 2 * goral_vec3_distance(origins.min, origins.max)) : INFINITY;
    for (int32_t i = 0; i < s->count && count <= MOST_MEASURED; i++) {
        goral_aabb parts = only_selected && !s->nodes[i].is_selected
                               ? origins
                               : goral_object_bounds(s->scene, s->nodes[i].object);
        if (is_box(parts) && goral_vec3_distance(parts.min, parts.max) <= widest)
            box = goral_aabb_union(box, parts);
    }
    return box;
}

static bool has_sprites(const ed_scene *s) {
    for (int32_t i = 0; i < s->count; i++)
        if (goral_sprite_get_state(s->scene, s->nodes[i].object).sheet ||
            goral_tilemap_map(s->scene, s->nodes[i].object))
            return true;
    return false;
}

// A flat scene starts as its own camera shows it.
static void frame_first(ed_scene_editor *e) {
    ed_scene *s = &e->edits;
    goral_sight game = {.view = e->sight.view};
    goral_camera_desc camera = goral_screen_camera(s->scene, &game);
    bool is_flat = !is_box(goral_object_bounds(s->scene, (goral_object){0})) &&
                   (has_sprites(s) || (s->count && camera.ortho_height > 0));
    e->eye = (ed_eye){.yaw = 0.5f, .pitch = -0.4f, .height = 8, .is_flat = is_flat};
    goral_aabb box = bounds_of(s, false);
    if (is_flat && goral_screen_bounds(s->scene, &game, 0, &box))
        e->eye = (ed_eye){goral_vec3_lerp(box.min, box.max, 0.5f), 0.5f, -0.4f,
                          box.max.y - box.min.y, true};
    else
        ed_eye_frame(&e->eye, box);
    double unit =
        is_flat ? 1 / (double)(e->settings.pixels_per_unit > 0 ? e->settings.pixels_per_unit : 1)
                : 0;
    e->gizmo.steps[ED_MOVE] = is_flat ? 8 * unit : 0.25;
    e->gizmo.steps[ED_ROTATE] = 15;
    e->gizmo.steps[ED_SCALE] = 0.25;
    e->has_framed = true;
}

void ed_viewport_tools(ed_scene_editor *e) {
    static const struct {
        const char *name;
        SDL_Keycode key;
    } tools[] = {{"Move", SDLK_w}, {"Rotate", SDLK_e}, {"Scale", SDLK_r}};
    ed_gizmo *g = &e->gizmo;
    edui_mute_keys(e->playback.is_running || g->is_held); // they are the game's
    for (int32_t i = 0; i < ED_COUNT_OF(tools); i++) {
        if (ed_command(tools[i].name, i == (int32_t)g->tool, tools[i].key, 0, tools[i].name))
            g->tool = (ed_tool)i;
        edui_same_line();
    }
    if (ed_command("Snap", g->snaps, SDLK_s, 0, "To this step; holding Ctrl does the opposite"))
        g->snaps = !g->snaps;
    edui_same_line();
    edui_width(56);
    edui_numbers(&g->steps[g->tool], 1,
                 (edui_range){.least = 0.001, .most = 1e4, .format = "%.4g"});
    edui_gap();
    if (ed_command(e->eye.is_flat ? "2D" : "3D", false, SDLK_v, 0, "Changes between the two views"))
        e->eye.is_flat = !e->eye.is_flat;
    edui_same_line();
    if (ed_command("Frame", false, SDLK_f, 0, "Looks at the selection, or at everything") &&
        e->edits.count)
        ed_eye_frame(&e->eye, bounds_of(&e->edits, ed_scene_first_selected(&e->edits) >= 0));
    edui_same_line();
    if (ed_command("Camera", e->uses_game_camera, SDLK_0, 0,
                   "Looks through the scene's own camera"))
        e->uses_game_camera = !e->uses_game_camera;
    edui_gap();
    edui_text("Show", EDUI_DIM);
    toggle("Grid", &e->hides_grid, SDLK_1, "On the ground, in 3D");
    toggle("Markers", &e->hides_markers, SDLK_2, "Lights, cameras, freezes and IK targets");
    toggle("Colliders", &e->hides_colliders, SDLK_3, "Colliders, triggers and constraints");
    toggle("Skeletons", &e->hides_skeletons, SDLK_4,
           "The joints of each model that is skinned or has clips");
    edui_mute_keys(false);
}

// The scene's own camera may be none, and then the editor's must not stand in for it.
static void aim(ed_scene_editor *e) {
    goral_scene *scene = e->edits.scene;
    if (!goral_object_exists(scene, e->camera))
        e->camera = goral_object_create(scene, NULL);
    if (e->uses_game_camera)
        goral_camera_remove(scene, e->camera);
    else
        ed_eye_apply(&e->eye, scene, e->camera);
    goral_scene_settings settings = goral_scene_get_settings(scene);
    settings.camera = !e->uses_game_camera                             ? e->camera
                      : goral_object_exists(scene, e->settings.camera) ? e->settings.camera
                                                                       : (goral_object){0};
    settings.show_colliders = !e->hides_colliders;
    settings.show_motion = !e->hides_markers;
    goral_scene_set_settings(scene, &settings);
}

// ---- The picture

static uint64_t mixed(uint64_t digest, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    digest = (digest ^ bits) * 0x9E3779B97F4A7C15u;
    return digest ^ digest >> 32;
}

static uint64_t digest_of_picture(const ed_scene_editor *e, goral_vec2 mouse) {
    const ed_eye *eye = &e->eye;
    const double parts[] = {(double)e->loads,
                            (double)goral_scene_steps(e->edits.scene),
                            e->sight.view.size.width,
                            e->sight.view.size.height,
                            eye->target.x,
                            eye->target.y,
                            eye->target.z,
                            eye->yaw,
                            eye->pitch,
                            eye->height,
                            eye->is_flat,
                            e->uses_game_camera,
                            e->hides_markers,
                            e->hides_colliders,
                            e->hides_grid,
                            e->scrubbed_time,
                            e->gizmo.is_held ? mouse.x : 0,
                            e->gizmo.is_held ? mouse.y : 0,
                            e->gizmo.is_held ? edui_modifiers() : 0};
    uint64_t digest = 0;
    for (int32_t i = 0; i < ED_COUNT_OF(parts); i++)
        digest = mixed(digest, parts[i]);
    for (int32_t i = -1; (i = ed_scene_next_selected(&e->edits, i)) >= 0;)
        digest = mixed(digest, i);
    return digest;
}

static void render(ed_scene_editor *e) {
    goral_error *error = &e->shell->document.error;
    if (!e->renderer)
        e->renderer = goral_renderer_create(NULL, error);
    double began = ed_seconds();
    ed_mark_world(e);
    goral_draw_list_begin(e->list, &e->sight.view);
    goral_scene_draw(e->edits.scene, e->list);
    e->draw_seconds = ed_seconds() - began;
    ed_report(e->shell, e->renderer && ed_window_render(&e->shell->window, e->renderer, e->list,
                                                        e->sight.view.size, error));
    e->render_seconds = ed_seconds() - began - e->draw_seconds;
}

// The panels stay quick however heavy the scene is, since it is rendered only when it changes.
static void show(ed_scene_editor *e, const edui_area *area) {
    uint64_t digest = digest_of_picture(e, area->mouse);
    if (digest != e->shown)
        render(e);
    e->shown = digest;
    edui_box b = area->box;
    goral_vec2 from = {b.x, b.y}, to = {b.x + b.width, b.y + b.height};
    edui_fill(from, to, EDUI_WELL);
    edui_picture(e->shell->window.view_texture, from, to,
                 (goral_vec2[]){{0, 1}, {1, 1}, {1, 0}, {0, 0}}, UINT32_MAX);
}

static void take_drop(ed_scene_editor *e, const edui_area *area) {
    edui_box b = area->box;
    goral_vec2 at = goral_vec2_sub(e->shell->window.dropped_at, (goral_vec2){b.x, b.y});
    bool is_inside = at.x >= 0 && at.y >= 0 && at.x < b.width && at.y < b.height;
    ed_add_file_at(e, e->shell->window.dropped,
                   is_inside ? at : (goral_vec2){b.width / 2, b.height / 2});
}

void ed_viewport_panel(ed_scene_editor *e, edui_box box) {
    edui_begin_panel("viewport", box, false);
    edui_area area = edui_begin_area((goral_vec2){0, 0}, true);
    goral_vec2 corner = {area.box.x, area.box.y};
    e->sight = (goral_sight){.view = {.size = {(int32_t)area.box.width, (int32_t)area.box.height}}};
    if (!e->has_framed && !e->edits.document->is_touched)
        frame_first(e);
    if (!e->uses_game_camera)
        ed_eye_steer(&e->eye, &area);
    aim(e);
    e->gizmo.is_flat =
        goral_screen_camera(e->edits.scene, &e->sight).ortho_height > 0 && e->eye.is_flat;
    int32_t lit = ed_use_mouse(e, &area, corner);
    ed_give_mouse_to_game(e, &area, corner);
    if (e->shell->window.dropped)
        take_drop(e, &area);

    show(e, &area);
    ed_mark_picture(e, corner);
    ed_gizmo_frame frame;
    if (!e->playback.has_begun && ed_gizmo_locate(&e->gizmo, &e->edits, e->sight, &frame))
        ed_gizmo_draw(&e->gizmo, &e->edits, &frame, lit, corner);
    if (e->is_boxing && area.has_moved) {
        edui_fill(area.pressed_at, area.mouse, 0xF2A93B28);
        edui_outline(area.pressed_at, area.mouse, EDUI_ACCENT, 1);
    }
    e->shell->help =
        e->eye.is_flat ? "Click or drag a box to select, with Shift to add. The right button pans, "
                         "and the wheel zooms. Drop a file here to add it."
                       : "Click or drag a box to select, with Shift to add. The right button "
                         "orbits, the middle one pans, and the wheel zooms. Drop a file to add it.";
    edui_end_area();
    edui_end_panel();
}
