// Cameras and lights, which Assimp ties to nodes by name.
#include "codecs/assimp/import.h"
#include "image/image.h"

// The node for a thing that looks along `direction`: the named one, or a new child if that looks
// another way or is taken. Null if out of memory.
static goral_model_node *mount(gr_import *import, const struct aiString *name,
                               struct aiVector3D direction, struct aiVector3D up) {
    int32_t named = gr_import_find(import, name->data), number = GR_MAX(named, 0);
    goral_model_node *node = &import->nodes.items[number];
    goral_transform turn = goral_transform_identity();
    turn.rotation = goral_quat_look(gr_import_vector(direction), gr_import_vector(up));
    if (fabsf(turn.rotation.w) == 1 && !node->camera.set && !node->light.set)
        return node;
    if (!gr_import_add_node(import, (goral_model_node){.parent = GORAL_SET(number)},
                            goral_mat4_from_transform(turn)))
        return NULL;
    return &import->nodes.items[import->nodes.count - 1];
}

static bool add_camera(gr_import *import, const struct aiCamera *from, goral_model_camera *camera) {
    float across = gr_import_clamp(from->mHorizontalFOV, 1e-3f, GORAL_PI - 1e-3f);
    // If it finds no angle in COLLADA, Assimp takes its default in radians for degrees.
    if (fabsf(across - GORAL_PI / 4 * GORAL_PI / 180) < 1e-7f)
        across = GORAL_PI / 4;
    float aspect = from->mAspect > 0 ? gr_import_clamp(from->mAspect, 1e-3f, 1e3f) : 1;
    float near_plane = gr_import_clamp(from->mClipPlaneNear * import->metres, 0, FLT_MAX);
    float far_plane = gr_import_clamp(from->mClipPlaneFar * import->metres, 0, FLT_MAX);
    *camera = (goral_model_camera){
        .name = gr_import_name(import, &from->mName),
        .fov = 2 * goral_atan(goral_tan(across / 2) / aspect),
        .near_plane = near_plane,
        .far_plane = far_plane > near_plane ? far_plane : 0,
    };
    goral_model_node *node = mount(import, &from->mName, from->mLookAt, from->mUp);
    if (!node || !camera->name)
        return false;
    node->camera = (goral_optional_int)GORAL_SET(import->data.camera_count++);
    return true;
}

static bool add_light(gr_import *import, const struct aiLight *from, goral_model_light *light) {
    bool is_spot = from->mType == aiLightSource_SPOT, is_point = from->mType == aiLightSource_POINT;
    if (!is_spot && !is_point && from->mType != aiLightSource_DIRECTIONAL) {
        gr_import_warn(import, "the light \"%s\" is left out: it is ambient, or has an area",
                       from->mName.data);
        return true;
    }
    struct aiColor3D c = from->mColorDiffuse;
    float most = gr_import_clamp(GR_MAX(c.r, GR_MAX(c.g, c.b)), FLT_MIN, FLT_MAX);
    // Both formats give whole angles. COLLADA has only one, which Assimp calls the inner.
    bool is_fbx = import->request->format == GORAL_MODEL_FBX;
    float outer =
        gr_import_clamp(is_fbx ? from->mAngleOuterCone : from->mAngleInnerCone, 0, GORAL_PI);
    *light = (goral_model_light){
        .name = gr_import_name(import, &from->mName),
        .kind = is_spot    ? GORAL_LIGHT_SPOT
                : is_point ? GORAL_LIGHT_POINT
                           : GORAL_LIGHT_DIRECTIONAL,
        .color = gr_color_encode((goral_color){c.r / most, c.g / most, c.b / most, 1}),
        .intensity = most,
        .inner_cone = is_spot && is_fbx ? gr_import_clamp(from->mAngleInnerCone, 0, outer) / 2 : 0,
        .outer_cone = is_spot ? outer / 2 : 0,
    };
    struct aiVector3D direction = is_point ? (struct aiVector3D){0, 0, -1} : from->mDirection;
    goral_model_node *node = mount(import, &from->mName, direction, (struct aiVector3D){0, 1, 0});
    if (!node || !light->name)
        return false;
    node->light = (goral_optional_int)GORAL_SET(import->data.light_count++);
    return true;
}

bool gr_import_cameras_and_lights(gr_import *import) {
    const struct aiScene *scene = import->scene;
    goral_model_camera *cameras = gr_import_new(import, goral_model_camera, scene->mNumCameras);
    goral_model_light *lights = gr_import_new(import, goral_model_light, scene->mNumLights);
    if (!cameras || !lights)
        return false;
    import->data.cameras = cameras;
    import->data.lights = lights;
    for (unsigned i = 0; i < scene->mNumCameras; i++)
        if (!add_camera(import, scene->mCameras[i], &cameras[i]))
            return false;
    for (unsigned i = 0; i < scene->mNumLights; i++)
        if (!add_light(import, scene->mLights[i], &lights[import->data.light_count]))
            return false;
    return true;
}
