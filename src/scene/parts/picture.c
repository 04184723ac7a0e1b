// Turns a scene's settings into a pass's air and sky, and finds the parts that a camera shows.
#include "scene/parts/picture.h"

#include "draw/sky.h"
#include "scene/parts/picture_batches.h"
#include "scene/parts/picture_lights.h"
#include "scene/parts/picture_shadows.h"

// Both black outlines and white ones show against it.
static const goral_color slate = {0.33f, 0.37f, 0.47f, 1};

// The eye discounts a real sky's blue and a picture does not, so the light that the default sheds
// is paler than it looks. Otherwise white would be blue, and gold green.
static const goral_color clear_zenith = {0.30f, 0.57f, 0.86f, 1};
static const goral_color clear_zenith_light = {0.62f, 0.655f, 0.72f, 1};
static const goral_color clear_horizon = {0.85f, 0.895f, 0.925f, 1};
static const goral_color clear_ground = {0.52f, 0.52f, 0.52f, 1};

// The sky's picture under an orthographic camera, which would see one point of it.
#define ORTHOGRAPHIC_SKY_FOV (GORAL_PI / 3)

static goral_color color_or(goral_optional_color optional, goral_color otherwise) {
    return optional.set ? optional.value : otherwise;
}

static goral_color fog_color(const goral_scene_settings *settings) {
    goral_color horizon = color_or(settings->sky.horizon, clear_horizon);
    goral_color color = color_or(settings->fog.color, color_or(settings->background, horizon));
    color.a = 1;
    return color;
}

static bool ground_is_fog(const goral_scene_settings *settings) {
    return settings->fog.mode != GORAL_FOG_NONE && settings->fog.as_background;
}

bool gr_scene_shows_sky(const goral_scene *scene) {
    return !scene->settings.background.set && !ground_is_fog(&scene->settings) &&
           gr_parts_have_solids(scene);
}

goral_color gr_scene_ground(const goral_scene *scene) {
    return ground_is_fog(&scene->settings) ? fog_color(&scene->settings)
                                           : color_or(scene->settings.background, slate);
}

static void set_fog(gr_ambience *ambience, const goral_scene_settings *settings) {
    const goral_fog *fog = &settings->fog;
    goral_color color = fog_color(settings);
    ambience->fog_color = (goral_vec4){color.r, color.g, color.b, fog->mode != GORAL_FOG_NONE};
    ambience->fog_terms = (goral_vec4){1, 0, fog->mode == GORAL_FOG_EXP ? fog->density : 0,
                                       fog->mode == GORAL_FOG_EXP2 ? fog->density : 0};
    ambience->mist = (goral_vec4){fog->mist_top - ambience->eye.y, fog->mist_density, 0, 0};
    if (fog->mode == GORAL_FOG_LINEAR) {
        float depth = GR_MAX(fog->end - fog->start, 1e-6f * fog->end + 1e-20f);
        ambience->fog_terms = (goral_vec4){fog->end / depth, -1 / depth, 0, 0};
    }
}

static void set_sky(gr_ambience *ambience, const goral_scene_settings *settings) {
    const goral_sky *sky = &settings->sky;
    ambience->seen_zenith = gr_vec4(gr_color_linear(color_or(sky->zenith, clear_zenith)), 0);
    ambience->zenith = gr_vec4(gr_color_linear(color_or(sky->zenith, clear_zenith_light)), 0);
    ambience->horizon = gr_vec4(gr_color_linear(color_or(sky->horizon, clear_horizon)), 0);
    ambience->ground = gr_vec4(gr_color_linear(color_or(sky->ground, clear_ground)), 0);
    gr_sky_convolve(ambience);
    ambience->sky_light = gr_value_or(sky->intensity, 1);
    ambience->exposure = gr_value_or(settings->exposure, 1);
    ambience->rolls_off = settings->tone_map == GORAL_TONE_MAP_NEUTRAL;
}

static void set_eye(gr_world *world, const gr_lens *lens) {
    bool in_perspective = lens->camera.ortho_height == 0;
    float up = goral_tan((in_perspective ? lens->camera.fov : ORTHOGRAPHIC_SKY_FOV) / 2);
    float across = up * (float)lens->size.width / (float)lens->size.height;
    gr_ambience *ambience = &world->ambience;
    ambience->eye = gr_vec4(lens->eye, in_perspective);
    ambience->forward = gr_vec4(goral_vec3_scale(lens->toward_viewer, -1), 0);
    ambience->right = gr_vec4(goral_quat_rotate(lens->facing, (goral_vec3){across, 0, 0}), 0);
    ambience->up = gr_vec4(goral_quat_rotate(lens->facing, (goral_vec3){0, up, 0}), 0);
    world->to_clip = gr_lens_from_eye(lens);
}

// A wide line shows even when its middle is just past the view's edge.
static goral_frustum frustum_of(const gr_picture *picture) {
    const gr_lens *lens = &picture->lens;
    return gr_lens_frustum(lens, lens->world_to_clip,
                           0.75f * gr_parts_widest_line(picture->scene) * lens->density);
}

static bool add_parts(const gr_picture *picture, gr_world *world) {
    goral_frustum frustum = frustum_of(picture);
    gr_gathered seen;
    bool sun_casts = false;
    set_sky(&world->ambience, &picture->scene->settings);
    if (!gr_gather_for_camera(picture, &frustum, &seen) ||
        !gr_picture_add_lights(picture, &frustum, world, &sun_casts))
        return false;
    world->opaque = seen.opaque;
    world->has_lines = seen.has_lines;
    return !sun_casts || !seen.has_receivers || picture->scene->settings.shadows.off ||
           gr_picture_add_shadows(picture, &seen, world);
}

bool gr_picture_add_world(const gr_picture *picture, bool may_show_sky) {
    const goral_scene *scene = picture->scene;
    const gr_lens *lens = &picture->lens;
    goral_draw_list *list = picture->list;
    bool has_parts = gr_parts_count(scene), has_fog = scene->settings.fog.mode != GORAL_FOG_NONE ||
                                                      scene->settings.fog.mist_density > 0;
    if (!lens->shows_world || !(has_parts || has_fog))
        return true;
    gr_world world = {
        .has_parts = has_parts,
        .has_fog = has_fog,
        .shows_sky = may_show_sky && !lens->camera.background.set && gr_scene_shows_sky(scene),
        .is_smoothed = !scene->settings.no_antialiasing && !gr_picture_pass(picture)->snaps,
    };
    set_eye(&world, lens);
    set_fog(&world.ambience, &scene->settings);
    if ((has_parts && !add_parts(picture, &world)) ||
        !gr_array_push(&list->allocator, &list->worlds, world))
        return false;
    gr_picture_pass(picture)->world = list->worlds.count;
    return true;
}
