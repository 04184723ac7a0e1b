// Loads models, and the geometry of those that have one part.
#include "assets/models.h"

#include "assets/cache.h"
#include "assets/formats/exchange.h"
#include "assets/formats/gltf/container.h"
#include "assets/formats/gltf/gltf.h"
#include "assets/json.h"
#include "mesh/model.h"

bool gr_model_looks_like(const goral_assets *assets, const gr_file *file) {
    (void)assets;
    return gr_gltf_is_binary(file) || gr_exchange_looks_like(file);
}

static void *read_model(goral_assets *assets, const gr_file *file, goral_error *error) {
    if (gr_gltf_is_binary(file) || gr_json_looks_like_object(file->bytes, file->size))
        return gr_gltf_read(assets, file, error);
    if (gr_exchange_looks_like(file))
        return gr_exchange_read(assets, file, error);
    gr_error_set(error, GORAL_ERROR_FORMAT, "%s: it is not a glTF, OBJ, FBX, COLLADA or BVH model",
                 file->path);
    return NULL;
}

static void *read_geometry(goral_assets *assets, const gr_file *file, goral_error *error) {
    const goral_model *model = gr_asset_fetch(assets, GR_ASSET_MODEL, file->path, error);
    if (!model)
        return NULL;
    const goral_geometry *geometry = NULL;
    int32_t parts = 0;
    for (int32_t i = 0; i < model->data.mesh_count; i++) {
        const goral_model_mesh *mesh = &model->data.meshes[i];
        parts += mesh->part_count;
        geometry = mesh->part_count ? mesh->parts[0].geometry : geometry;
    }
    if (parts == 1)
        return gr_shared_retain(geometry);
    gr_error_set(error, GORAL_ERROR_FORMAT,
                 "%s: it has %d parts, and a geometry is one; use it as a model", file->path,
                 parts);
    return NULL;
}

const gr_asset_reader gr_model_reader = {"model", GORAL_FIELD_MODEL, read_model};
const gr_asset_reader gr_geometry_reader = {"geometry", GORAL_FIELD_GEOMETRY, read_geometry};

const goral_model *goral_model_load(goral_assets *assets, const char *path, goral_error *error) {
    return gr_asset_load(assets, GR_ASSET_MODEL, path, error);
}

const goral_geometry *goral_geometry_load(goral_assets *assets, const char *path,
                                          goral_error *error) {
    return gr_asset_load(assets, GR_ASSET_GEOMETRY, path, error);
}

bool goral_assets_add_model(goral_assets *assets, const char *name, const goral_model *model,
                            goral_error *error) {
    return gr_asset_add(assets, GR_ASSET_MODEL, name, model, error);
}

bool goral_assets_add_geometry(goral_assets *assets, const char *name,
                               const goral_geometry *geometry, goral_error *error) {
    return gr_asset_add(assets, GR_ASSET_GEOMETRY, name, geometry, error);
}
