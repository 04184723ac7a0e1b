// The camera component, and the view that it gives.
#include "scene/camera.h"

#define DEFAULT_FOV (GORAL_PI / 3)
#define DEFAULT_NEAR 0.1f
#define DEFAULT_FAR 1000.0f

typedef struct cameras {
    gr_type type;
    gr_members members;
    GR_ARRAY(goral_camera_desc) descs;
} cameras;

static cameras *cameras_of(const goral_scene *scene) {
    return (cameras *)scene->types.items[GR_CAMERA_TYPE];
}

static float far_plane(const goral_camera_desc *desc) {
    return desc->far_plane != 0 ? desc->far_plane : DEFAULT_FAR;
}

static float near_plane(const goral_camera_desc *desc) {
    if (desc->near_plane.set)
        return desc->near_plane.value;
    return desc->ortho_height > 0 ? -far_plane(desc) : DEFAULT_NEAR;
}

static bool check(const goral_camera_desc *desc, goral_error *error) {
    if (!(desc->ortho_height >= 0 && isfinite(desc->ortho_height)))
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "ortho_height is %g; it must be above 0",
                       desc->ortho_height);
    if (!(desc->fov >= 0 && desc->fov < GORAL_PI))
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "fov is %g radians, or %g degrees; it must be between 0 and 180 degrees",
                       desc->fov, desc->fov * 180 / GORAL_PI);
    if (desc->ortho_height > 0 && desc->fov > 0)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "a camera has fov or ortho_height, not both");
    float nearest = near_plane(desc);
    float furthest = far_plane(desc);
    if (!(nearest < furthest && isfinite(furthest - nearest)) ||
        (desc->ortho_height == 0 && nearest <= 0))
        return gr_fail(
            error, GORAL_ERROR_ARGUMENT,
            "near is %g and far %g; near must be less, and above 0 for a perspective camera",
            nearest, furthest);
    return true;
}

static bool put(goral_scene *scene, gr_type *type, uint32_t slot, const void *desc,
                goral_error *error) {
    cameras *all = (cameras *)type;
    goral_camera_desc camera = *(const goral_camera_desc *)desc;
    if (!check(&camera, error))
        return false;
    if (gr_members_find(&all->members, slot) == GR_ABSENT &&
        !(gr_array_reserve(&scene->allocator, &all->descs, (size_t)all->members.slots.count + 1) &&
          gr_members_add(&all->members, &scene->allocator, slot)))
        return gr_out_of_memory(error);
    all->descs.items[gr_members_find(&all->members, slot)] = camera;
    return true;
}

static const goral_camera_desc *camera_in(const goral_scene *scene, uint32_t slot) {
    const cameras *all = cameras_of(scene);
    uint32_t index = gr_members_find(&all->members, slot);
    return index == GR_ABSENT ? NULL : &all->descs.items[index];
}

static const void *describe(const goral_scene *scene, const gr_type *type, uint32_t slot,
                            gr_description *room) {
    (void)type, (void)room;
    return camera_in(scene, slot);
}

static void remove_camera(goral_scene *scene, gr_type *type, uint32_t slot) {
    (void)scene;
    cameras *all = (cameras *)type;
    uint32_t index = gr_members_find(&all->members, slot);
    if (index != GR_ABSENT)
        all->descs.items[index] = all->descs.items[gr_members_remove(&all->members, index)];
}

static void free_cameras(goral_scene *scene, gr_type *type) {
    cameras *all = (cameras *)type;
    gr_members_free(&all->members, &scene->allocator);
    gr_array_free(&scene->allocator, &all->descs);
}

static const goral_field fields[] = {
    {GORAL_FIELD(goral_camera_desc, ortho_height, FLOAT)},
    {GORAL_FIELD(goral_camera_desc, fov, ANGLE)},
    {"near", GORAL_FIELD_FLOAT, offsetof(goral_camera_desc, near_plane), .optional = true},
    {"far", GORAL_FIELD_FLOAT, .offset = offsetof(goral_camera_desc, far_plane)},
};

const gr_type gr_camera_type = {
    .name = "camera",
    .size = sizeof(goral_camera_desc),
    .defaults = &(const goral_camera_desc){0},
    .fields = fields,
    .field_count = GR_COUNT_OF(fields),
    .calls = &(const gr_type_calls){put, describe, remove_camera, .free = free_cameras},
    .storage_size = sizeof(cameras),
};

bool goral_camera_add(goral_scene *scene, goral_object object, const goral_camera_desc *desc) {
    uint32_t slot = gr_scene_slot(scene, object);
    return slot && (put(scene, &cameras_of(scene)->type, slot,
                        desc ? desc : gr_camera_type.defaults, &scene->error) ||
                    gr_scene_report_in(scene, slot));
}

void goral_camera_remove(goral_scene *scene, goral_object object) {
    remove_camera(scene, &cameras_of(scene)->type, gr_hierarchy_slot(&scene->tree, object));
}

bool goral_camera_describe(const goral_scene *scene, goral_object object, goral_camera_desc *desc) {
    const goral_camera_desc *camera = camera_in(scene, gr_hierarchy_slot(&scene->tree, object));
    *desc = camera ? *camera : (goral_camera_desc){0};
    return camera != NULL;
}

static uint32_t active_camera(const goral_scene *scene) {
    const gr_index_array *slots = &cameras_of(scene)->members.slots;
    if (slots->count <= 1)
        return slots->count ? slots->items[0] : 0;
    uint32_t slot = gr_hierarchy_slot(&scene->tree, scene->settings.camera);
    if (camera_in(scene, slot))
        return slot;
    slot = gr_hierarchy_next(&scene->tree, 0, 0);
    while (slot && !camera_in(scene, slot))
        slot = gr_hierarchy_next(&scene->tree, slot, 0);
    return slot;
}

goral_object goral_scene_camera(const goral_scene *scene) {
    return gr_hierarchy_object(&scene->tree, active_camera(scene));
}

static goral_mat4 projection(const goral_camera_desc *camera, goral_size size) {
    float aspect = (float)size.width / (float)size.height;
    if (camera->ortho_height == 0)
        return goral_mat4_perspective(camera->fov > 0 ? camera->fov : DEFAULT_FOV, aspect,
                                      near_plane(camera), far_plane(camera));
    float up = camera->ortho_height / 2;
    return goral_mat4_orthographic(-up * aspect, up * aspect, -up, up, near_plane(camera),
                                   far_plane(camera));
}

gr_viewpoint gr_scene_viewpoint(const goral_scene *scene, const goral_view *view) {
    uint32_t slot = active_camera(scene);
    goral_camera_desc stand_in = {.ortho_height = (float)view->size.height / view->density /
                                                  gr_scene_pixels_per_unit(scene)};
    goral_mat4 world = gr_transforms_world(&scene->transforms, &scene->tree, slot, view->lag);
    goral_transform eye = {.position = {world.m[12], world.m[13], world.m[14]},
                           .rotation = gr_transforms_world_rotation(&scene->transforms,
                                                                    &scene->tree, slot, view->lag)};
    goral_quat back = goral_quat_conjugate(eye.rotation);
    goral_transform world_to_eye = {
        goral_quat_rotate(back, goral_vec3_scale(eye.position, -1)), back, {1, 1, 1}};
    return (gr_viewpoint){
        goral_mat4_mul(projection(slot ? camera_in(scene, slot) : &stand_in, view->size),
                       goral_mat4_from_transform(world_to_eye)),
        goral_quat_rotate(eye.rotation, (goral_vec3){0, 0, 1}),
    };
}
