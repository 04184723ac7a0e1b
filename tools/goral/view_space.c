// Shows things in 3D through a camera of the viewer's own, which starts at one of the file's.
#include "view_space.h"

#include "bones.h"
#include "caption.h"
#include "framing.h"
#include "gesture.h"
#include "hierarchy.h"
#include "model_parts.h"
#include "report.h"
#include "studio.h"

#include <stdio.h>
#include <stdlib.h>

// In radii of the model.
#define GROUND_GAP 0.002f // so that a flat floor does not flicker
#define GROUND_SIDE 80.0f
#define HAZE_START 2.0f // past its centre
#define HAZE_END 24.0f

#define GROUND_COLOR \
    { 0.66f, 0.66f, 0.64f, 1 }
#define HAZE_COLOR \
    { 0.8f, 0.85f, 0.9f, 1 }

#define HELP                                                             \
    "Drag orbits, Shift+drag pans, the wheel zooms and a click names.\n" \
    "WASD, Q and E fly; right drag looks. F frames, 0 starts again.\n"   \
    "X wireframe, B bones, C next camera, H hides this."
#define CLIP_HELP "\nTab next clip, R rest pose, Space pauses, , and . step, [ and ] speed."

#define EASING 6.0f // a second, at which the framing closes on a new clip's

// ---- Opening

// Lines among sprites or tiles belong to a 2D scene.
bool space_view_suits(const document *file) {
    const goral_scene *scene = file->scene;
    bool has_solids = false;
    bool has_flats = false;
    for (walk at = {.scene = scene}; walk_next(&at);) {
        goral_mesh_desc mesh;
        has_solids |= goral_mesh_describe(scene, at.object, &mesh) || model_of(scene, at.object);
        has_flats |=
            goral_sprite_get_state(scene, at.object).sheet || goral_tilemap_map(scene, at.object);
    }
    goral_aabb box = goral_object_bounds(file->scene, (goral_object){0});
    return file->model || (box.min.x <= box.max.x && (has_solids || !has_flats));
}

static void list_model_cameras(space_view *view, const goral_model_data *data) {
    for (int32_t i = 0; i < data->node_count; i++) {
        if (!data->nodes[i].camera.set || node_is_hidden(data, i))
            continue;
        const goral_model_camera *own = &data->cameras[data->nodes[i].camera.value];
        view->vantages[view->vantage_count++] =
            (vantage){view->stage.subject, i, {.fov = own->fov, .ortho_height = own->ortho_height}};
    }
}

static void list_objects(space_view *view) {
    goral_scene *scene = view->scene;
    goral_object first = goral_scene_camera(scene);
    for (walk at = {.scene = scene}; walk_next(&at);) {
        goral_mesh_desc mesh;
        goral_model_desc model;
        goral_camera_desc optics;
        if ((goral_mesh_describe(scene, at.object, &mesh) && !mesh.wireframe) ||
            (goral_model_describe(scene, at.object, &model) && !model.wireframe))
            view->solids[view->solid_count++] = at.object;
        if (!goral_camera_describe(scene, at.object, &optics))
            continue;
        bool is_first = goral_object_equal(at.object, first);
        if (is_first || (!optics.target && optics.viewport.width == 0))
            view->vantages[is_first ? 0 : view->vantage_count++] = (vantage){
                at.object, -1, goral_screen_camera(scene, &(goral_sight){.camera = at.object})};
    }
    goral_camera_remove(scene, first); // with a viewport, it would draw as well
}

static bool lay_ground(space_view *view) {
    view->ground = goral_object_create(view->scene, NULL);
    goral_mesh_desc plane = {GORAL_PRIMITIVE_PLANE, .color = GORAL_SET(GROUND_COLOR),
                             .roughness = GORAL_SET(1), .no_shadow = true};
    return goral_mesh_add(view->scene, view->ground, &plane) &&
           goral_object_set_pickable(view->scene, view->ground, false);
}

bool space_view_open(space_view *view, const document *file, goral_error *error) {
    goral_scene *scene = file->scene;
    *view = (space_view){.scene = scene, .vantage_count = 1};
    if (file->model && !studio_open(&view->stage, file, 0,
                                    goral_model_contents(document_donor(file))->clip_count, error))
        return false;
    const goral_model *model = model_of(scene, view->stage.subject);
    const goral_model_data *data = model ? goral_model_contents(model) : &(goral_model_data){0};
    size_t objects = (size_t)goral_object_count(scene);
    view->solids = calloc(objects, sizeof *view->solids);
    view->vantages = calloc(objects + (size_t)data->node_count + 1, sizeof *view->vantages);
    if (!view->solids || !view->vantages)
        return fail(error, "%s: out of memory", file->path);
    list_objects(view);
    list_model_cameras(view, data);
    if (model)
        view->viewpoint = framing_viewpoint(model);
    else
        view->box = goral_object_bounds(scene, (goral_object){0});

    goral_scene_settings settings = goral_scene_get_settings(scene);
    settings.camera = view->camera = goral_object_create(scene, NULL);
    return document_check(
        file,
        view->camera.index && goral_scene_set_settings(scene, &settings) &&
            (!model || (lay_ground(view) &&
                        studio_light(scene, view->stage.subject, view->viewpoint.rotation))),
        error);
}

static void measure_clip(space_view *view) {
    const puppet *figure = &view->stage.figure;
    view->goal = framing_bounds(figure, whole_clip(figure));
    view->measured = figure->clip;
}

bool space_view_begin(space_view *view, const space_state *state, double time, goral_error *error) {
    if (!view->stage.scene)
        return true;
    if (!clips_begin(&view->stage, &state->playing, time, error))
        return false;
    measure_clip(view);
    view->box = view->goal;
    return true;
}

void space_view_close(space_view *view) {
    studio_close(&view->stage);
    free(view->vantages);
    free(view->solids);
}

// ---- Each frame

static bool set_wireframe(space_view *view, bool wired) {
    bool set = true;
    for (int32_t i = 0; set && wired != view->wired && i < view->solid_count; i++) {
        goral_mesh_desc mesh;
        goral_model_desc model;
        if (goral_mesh_describe(view->scene, view->solids[i], &mesh)) {
            mesh.wireframe = wired;
            set = goral_mesh_add(view->scene, view->solids[i], &mesh);
        }
        if (set && goral_model_describe(view->scene, view->solids[i], &model)) {
            model.wireframe = wired;
            set = goral_model_add(view->scene, view->solids[i], &model);
        }
    }
    view->wired = wired;
    return set;
}

static orbit frame(const space_view *view, float aspect) {
    if (!view->stage.scene)
        return framing_of_box(view->box, aspect);
    if (!view->stage.figure.clip_count)
        return framing_of_model(&view->stage.figure, (stretch){0}, view->box, aspect);
    orbit camera = view->viewpoint;
    framing_fit(&camera, view->box, aspect);
    return camera;
}

// Each clip needs its own room, and the camera and the ground glide to it.
static void follow_clip(space_view *view, space_state *state, float seconds) {
    if (view->measured != view->stage.figure.clip)
        measure_clip(view);
    float gap = goral_vec3_distance(view->box.min, view->goal.min) +
                goral_vec3_distance(view->box.max, view->goal.max);
    if (!(gap > 0))
        return;
    float share = fminf(EASING * seconds, 1);
    view->box = gap < GROUND_GAP * framing_sphere(view->goal).radius
                    ? view->goal
                    : (goral_aabb){goral_vec3_lerp(view->box.min, view->goal.min, share),
                                   goral_vec3_lerp(view->box.max, view->goal.max, share)};
    state->aspect = 0;
}

// A framed view is not framed again after a reload, so that a change to the model shows as one.
static void keep_to_vantage(const space_view *view, space_state *state, float aspect) {
    const vantage *from = &view->vantages[state->vantage];
    if (goral_object_exists(view->scene, from->object)) {
        goral_mat4 pose = from->node < 0
                              ? goral_object_world_matrix(view->scene, from->object)
                              : goral_object_joint_matrix(view->scene, from->object, from->node);
        state->camera = (orbit){.fov = from->optics.fov, .ortho_height = from->optics.ortho_height};
        orbit_adopt(&state->camera, pose, framing_sphere(view->box));
        state->aspect = 0;
    } else if (aspect != state->aspect) {
        state->camera = frame(view, aspect);
        state->aspect = aspect;
    }
}

// The ground fades into haze, so that its edge is never seen.
static bool dress(const space_view *view, const orbit *camera) {
    goral_sphere bounds = framing_sphere(view->box);
    float away = goral_vec3_distance(camera->eye, bounds.center);
    float side = GROUND_SIDE * bounds.radius + 2 * away;
    goral_scene_settings settings = goral_scene_get_settings(view->scene);
    settings.fog = (goral_fog){GORAL_FOG_LINEAR, .start = away + HAZE_START * bounds.radius,
                               .end = away + HAZE_END * bounds.radius};
    settings.sky = (goral_sky){.horizon = GORAL_SET(HAZE_COLOR), .ground = GORAL_SET(HAZE_COLOR)};
    settings.shadows.distance = settings.fog.start + bounds.radius;
    goral_vec3 foot = bounds.center;
    foot.y = fminf(view->box.min.y, foot.y) - GROUND_GAP * bounds.radius;
    return goral_scene_set_settings(view->scene, &settings) &&
           goral_object_set_position(view->scene, view->ground, foot) &&
           goral_object_set_scale(view->scene, view->ground, (goral_vec3){side, side, side});
}

static void obey_keys(const space_view *view, space_state *state, const goral_input *input) {
    bool home = either_pressed(input, GORAL_KEY_0, GORAL_KEY_KEYPAD_0);
    bool next = goral_key_pressed(input, GORAL_KEY_C);
    state->vantage = home ? 0 : (state->vantage + next) % view->vantage_count;
    if (home || next) {
        state->moved = false;
        state->aspect = 0;
    }
    state->wireframe ^= goral_key_pressed(input, GORAL_KEY_X);
    state->bones ^= goral_key_pressed(input, GORAL_KEY_B);
    state->no_help ^= goral_key_pressed(input, GORAL_KEY_H);
}

bool space_view_update(space_view *view, space_state *state, const selection *chosen,
                       const goral_input *input, float seconds) {
    float aspect = input->view_size.x / input->view_size.y;
    if (view->stage.figure.clip_count)
        follow_clip(view, state, seconds);
    goral_sphere bounds = framing_sphere(view->box);
    obey_keys(view, state, input);
    if (!state->moved)
        keep_to_vantage(view, state, aspect);
    if (goral_key_pressed(input, GORAL_KEY_F)) {
        goral_aabb box = selection_bounds(chosen, view->scene);
        framing_fit(&state->camera, box.min.x <= box.max.x ? box : view->box, aspect);
        state->moved = true;
    }
    state->moved |= orbit_update(&state->camera, input, bounds.radius, seconds);

    goral_camera_desc optics = view->vantages[state->vantage].optics;
    if (state->moved)
        optics.far_plane = 0; // the file's planes suit only the file's view
    goral_view window = goral_view_of_input(input);
    char clip[512];
    clips_describe(&view->stage, &state->playing, true, clip, sizeof clip);
    return set_wireframe(view, state->wireframe) &&
           orbit_apply(&state->camera, view->scene, view->camera, optics, bounds) &&
           (!view->ground.index || dress(view, &state->camera)) &&
           (!state->bones || bones_draw(view->scene, window)) &&
           (!*clip || *chosen->name || caption_draw(view->scene, window, clip, GORAL_VALIGN_TOP)) &&
           (state->no_help ||
            caption_draw(view->scene, window, *clip ? HELP CLIP_HELP : HELP, GORAL_VALIGN_BOTTOM));
}

void space_view_describe(const space_view *view, const space_state *state, char *text,
                         size_t size) {
    const vantage *from = &view->vantages[state->vantage % view->vantage_count];
    const char *wired = state->wireframe ? " - wireframe" : "";
    if (state->moved || !goral_object_exists(view->scene, from->object)) {
        snprintf(text, size, "%s view%s", state->moved ? "free" : "framed", wired);
        return;
    }
    const char *name =
        from->node < 0
            ? goral_object_name(view->scene, from->object)
            : goral_model_contents(model_of(view->scene, from->object))->nodes[from->node].name;
    snprintf(text, size, "camera%s%s%s", *name ? " " : "", name, wired);
}
