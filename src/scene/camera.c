// The camera component.
#include "scene/camera.h"

#include "image/image.h"
#include "scene/settings.h"

#define DEFAULT_NEAR 0.1f
#define DEFAULT_FAR 1000.0f

float gr_camera_far(const goral_camera_desc *desc) {
    return desc->far_plane != 0 ? desc->far_plane : DEFAULT_FAR;
}

float gr_camera_near(const goral_camera_desc *desc) {
    if (desc->near_plane.set)
        return desc->near_plane.value;
    return gr_camera_is_orthographic(desc) ? -gr_camera_far(desc) : DEFAULT_NEAR;
}

static bool check_projection(const goral_camera_desc *desc, goral_error *error) {
    if (!(desc->ortho_height >= 0 && isfinite(desc->ortho_height)))
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "ortho_height is %g; it must be above 0",
                       desc->ortho_height);
    if (!(desc->fov >= 0 && desc->fov < GORAL_PI))
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "fov is %g radians, or %g degrees; it must be between 0 and 180 degrees",
                       desc->fov, desc->fov * 180 / GORAL_PI);
    if (desc->ortho_height > 0 && desc->fov > 0)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "a camera has fov or ortho_height, not both");
    float nearest = gr_camera_near(desc);
    float furthest = gr_camera_far(desc);
    if (!(nearest < furthest && isfinite(furthest - nearest)) ||
        (!gr_camera_is_orthographic(desc) && nearest <= 0))
        return gr_fail(
            error, GORAL_ERROR_ARGUMENT,
            "near is %g and far %g; near must be less, and above 0 for a perspective camera",
            nearest, furthest);
    return true;
}

static bool check_output(const goral_camera_desc *desc, goral_error *error) {
    goral_size r = desc->resolution;
    goral_viewport v = desc->viewport;
    const float slack = 1e-4f; // for thirds
    if (GR_MIN(r.width, r.height) < 0 || GR_MAX(r.width, r.height) > GR_IMAGE_LONGEST_SIDE)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "resolution is %dx%d; a side must be 0 to %d",
                       r.width, r.height, GR_IMAGE_LONGEST_SIDE);
    if ((v.x != 0 || v.y != 0 || v.width != 0 || v.height != 0) &&
        !(v.x >= 0 && v.y >= 0 && v.width > 0 && v.height > 0 && v.x + v.width <= 1 + slack &&
          v.y + v.height <= 1 + slack))
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "viewport is %g, %g, %g, %g; it is x, y, width and height in fractions of "
                       "the view, and must lie within it",
                       v.x, v.y, v.width, v.height);
    return gr_color_check("background", desc->background, error) &&
           gr_layer_range_check(desc->first_layer, desc->last_layer, error);
}

static bool put(goral_scene *scene, gr_type *type, uint32_t slot, const void *desc,
                goral_error *error) {
    return check_projection(desc, error) && check_output(desc, error) &&
           gr_plain_put(scene, type, slot, desc, error);
}

static const goral_field fields[] = {
    {GORAL_FIELD(goral_camera_desc, ortho_height, FLOAT)},
    {GORAL_FIELD(goral_camera_desc, fov, ANGLE)},
    {"near", GORAL_FIELD_FLOAT, offsetof(goral_camera_desc, near_plane), .optional = true},
    {"far", GORAL_FIELD_FLOAT, .offset = offsetof(goral_camera_desc, far_plane)},
    {GORAL_FIELD(goral_camera_desc, resolution, SIZE)},
    {"viewport", GORAL_FIELD_VEC4, .offset = offsetof(goral_camera_desc, viewport)},
    {GORAL_FIELD(goral_camera_desc, target, IMAGE)},
    {GORAL_OPTIONAL_FIELD(goral_camera_desc, background, COLOR)},
    {GORAL_OPTIONAL_FIELD(goral_camera_desc, first_layer, INT)},
    {GORAL_OPTIONAL_FIELD(goral_camera_desc, last_layer, INT)},
    {GORAL_FIELD(goral_camera_desc, hud, BOOL)},
};

const gr_type gr_camera_type = {
    .name = "camera",
    .size = sizeof(goral_camera_desc),
    .defaults = &(const goral_camera_desc){0},
    .fields = fields,
    .field_count = GR_COUNT_OF(fields),
    .calls = &(const gr_type_calls){put, gr_plain_describe, gr_plain_remove, .free = gr_plain_free,
                                    .list_held = gr_plain_list_held},
    .storage_size = sizeof(gr_plain),
};

bool goral_camera_add(goral_scene *scene, goral_object object, const goral_camera_desc *desc) {
    return gr_engine_add(scene, object, GR_CAMERA_TYPE, desc);
}

void goral_camera_remove(goral_scene *scene, goral_object object) {
    gr_engine_remove(scene, object, GR_CAMERA_TYPE);
}

bool goral_camera_describe(const goral_scene *scene, goral_object object, goral_camera_desc *desc) {
    return gr_engine_describe(scene, object, GR_CAMERA_TYPE, desc);
}

// One that fills the view is taken before one with a viewport.
static bool outranks(const goral_scene *scene, uint32_t slot, uint32_t rival) {
    bool is_part = gr_camera_in(scene, slot)->viewport.width > 0;
    return is_part != (gr_camera_in(scene, rival)->viewport.width > 0)
               ? !is_part
               : gr_hierarchy_precedes(&scene->tree, slot, rival);
}

uint32_t gr_main_camera(const goral_scene *scene) {
    uint32_t best = gr_hierarchy_slot(&scene->tree, scene->settings.camera);
    if (gr_camera_in(scene, best) && !gr_camera_in(scene, best)->target)
        return best;
    best = 0;
    const gr_index_array *slots = gr_camera_slots(scene);
    for (uint32_t i = 0; i < slots->count; i++)
        if (!gr_camera_in(scene, slots->items[i])->target &&
            (!best || outranks(scene, slots->items[i], best)))
            best = slots->items[i];
    return best;
}

goral_object goral_scene_camera(const goral_scene *scene) {
    return gr_hierarchy_object(&scene->tree, gr_main_camera(scene));
}
