// Describes an object's 3D components on standard output.
#include "info_space.h"

#include "info_model.h"
#include "report.h"

static const char *const shapes[] = {"box", "sphere", "capsule", "cylinder", "plane"};

static int32_t vertices_of(const goral_mesh_desc *mesh) {
    return goral_geometry_describe(mesh->geometry)->vertex_count;
}

void info_space_text(const goral_scene *scene, goral_object object) {
    goral_mesh_desc mesh;
    if (goral_mesh_describe(scene, object, &mesh)) {
        printf("; %s", mesh.wireframe ? "wireframe " : "");
        if (mesh.geometry)
            printf("mesh of %d vertices", vertices_of(&mesh));
        else
            printf("%s mesh", shapes[mesh.shape]);
    }
    goral_lines_desc lines;
    if (goral_lines_describe(scene, object, &lines))
        printf("; %d line%s", lines.point_count / 2, plural(lines.point_count / 2));
    goral_model_desc model;
    if (goral_model_describe(scene, object, &model)) {
        int32_t nodes = goral_model_contents(model.model)->node_count;
        printf("; model of %d node%s", nodes, plural(nodes));
        if (model.clip) {
            printf(" playing ");
            print_name(model.clip);
        }
    }
    goral_light_desc light;
    if (goral_light_describe(scene, object, &light))
        printf("; %s light in 3D%s", light_kind_name(light.kind), light.off ? ", off" : "");
}

static void write_mesh(json *out, const goral_mesh_desc *mesh) {
    json_begin_object(out, "mesh");
    if (mesh->geometry)
        json_int(out, "vertex_count", vertices_of(mesh));
    else
        json_text(out, "shape", shapes[mesh->shape]);
    json_bool(out, "wireframe", mesh->wireframe);
    json_end_object(out);
}

static void write_model(json *out, const goral_model_desc *model) {
    const goral_model_data *data = goral_model_contents(model->model);
    json_begin_object(out, "model");
    if (model->clip)
        json_text(out, "clip", model->clip);
    json_int(out, "node_count", data->node_count);
    json_int(out, "mesh_count", data->mesh_count);
    json_int(out, "clip_count", data->clip_count);
    json_end_object(out);
}

void info_space_json(json *out, const goral_scene *scene, goral_object object) {
    goral_mesh_desc mesh;
    if (goral_mesh_describe(scene, object, &mesh))
        write_mesh(out, &mesh);
    goral_lines_desc lines;
    if (goral_lines_describe(scene, object, &lines)) {
        json_begin_object(out, "lines");
        json_int(out, "segment_count", lines.point_count / 2);
        json_end_object(out);
    }
    goral_model_desc model;
    if (goral_model_describe(scene, object, &model))
        write_model(out, &model);
    goral_light_desc light;
    if (goral_light_describe(scene, object, &light)) {
        json_begin_object(out, "light");
        json_text(out, "kind", light_kind_name(light.kind));
        json_bool(out, "off", light.off);
        json_end_object(out);
    }
}
