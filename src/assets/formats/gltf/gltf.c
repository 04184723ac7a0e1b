// Reads each part of a glTF file after those that it refers to, and makes the model.
#include "assets/formats/gltf/gltf.h"

#include "assets/formats/gltf/clips.h"
#include "assets/formats/gltf/materials.h"
#include "assets/formats/gltf/meshes.h"
#include "assets/formats/gltf/nodes.h"
#include "assets/formats/gltf/optics.h"
#include "assets/formats/gltf/rigs.h"

goral_model *gr_gltf_read(goral_assets *assets, const gr_file *file, goral_error *error) {
    gr_gltf g;
    goral_error cause = {0}; // also takes the faults that turn out to be warnings
    goral_model *model = NULL;
    if (gr_gltf_begin(&g, assets, file, &cause) && gr_gltf_read_materials(&g) &&
        gr_gltf_read_meshes(&g) && gr_gltf_read_skins(&g) && gr_gltf_read_cameras(&g) &&
        gr_gltf_read_lights(&g) && gr_gltf_read_nodes(&g) && gr_gltf_read_clips(&g) &&
        gr_gltf_read_roles(&g) && !(model = goral_model_create(&g.data, &cause)))
        gr_json_blame(g.root);
    gr_gltf_end(&g);
    if (!model)
        gr_error_set(error, cause.code == GORAL_ERROR_ARGUMENT ? GORAL_ERROR_FORMAT : cause.code,
                     "%s", cause.message);
    return model;
}
