// Describes a model on standard output.
#include "info_model.h"

#include "json.h"
#include "report.h"

enum {
    MAP_COUNT = 5
};

static const char *const topologies[] = {"triangles", "lines", "points"};
static const char *const alphas[] = {"opaque", "mask", "blend"};
const char *light_kind_name(goral_light_kind kind) {
    return (const char *[]){"point", "spot", "directional"}[kind];
}
static const char *const paths[] = {"position", "rotation", "scale", "weights"};
static const char *const interpolations[] = {"linear", "step", "cubic"};
static const char *const map_names[MAP_COUNT] = {"color_map", "metal_rough_map", "normal_map",
                                                 "occlusion_map", "emission_map"};

static const goral_image *map_of(const goral_surface *s, int number) {
    const goral_texture *const maps[MAP_COUNT] = {
        &s->color_map, &s->metal_rough_map, &s->normal_map, &s->occlusion_map, &s->emission_map};
    return maps[number]->image;
}

static int32_t shape_count(const goral_geometry_desc *d) {
    return d->index_count / (d->topology == GORAL_TOPOLOGY_TRIANGLES ? 3
                             : d->topology == GORAL_TOPOLOGY_LINES   ? 2
                                                                     : 1);
}

static float degrees(float radians) {
    return radians * (180 / GORAL_PI);
}

static bool has_bounds(goral_aabb box) {
    return box.min.x <= box.max.x;
}

// ---- For a person

static void print_item(const char *heading, int32_t number, const char *name) {
    if (!number)
        printf("\n%s\n", heading);
    printf("  %d%s", number, *name ? " " : "");
    print_name(name);
    putchar(':');
}

static void print_link(const char *what, goral_optional_int number) {
    if (number.set)
        printf("; %s %d", what, number.value);
}

static void print_node(const goral_model_node *node, int32_t number) {
    print_item("Nodes", number, node->name);
    if (node->parent.set)
        printf(" in %d", node->parent.value);
    else
        printf(" a root");
    print_link("mesh", node->mesh);
    print_link("skin", node->skin);
    print_link("camera", node->camera);
    print_link("light", node->light);
    puts(node->hidden ? "; not in the scene" : "");
}

static void print_mesh(const goral_model_mesh *mesh, int32_t number) {
    print_item("Meshes", number, mesh->name);
    printf(" %d part%s\n", mesh->part_count, plural(mesh->part_count));
    for (int32_t i = 0; i < mesh->part_count; i++) {
        const goral_geometry_desc *d = goral_geometry_describe(mesh->parts[i].geometry);
        printf("      %s: %d; vertices: %d", topologies[d->topology], shape_count(d),
               d->vertex_count);
        if (d->morph_count)
            printf("; morphs: %d", d->morph_count);
        print_link("surface", mesh->parts[i].surface);
        putchar('\n');
    }
}

static void print_surface(const goral_surface *s, int32_t number) {
    print_item("Surfaces", number, s->name);
    printf(" %s%s%s", alphas[s->alpha], s->double_sided ? "; double-sided" : "",
           s->unlit ? "; unlit" : "");
    for (int i = 0; i < MAP_COUNT; i++) {
        if (!map_of(s, i))
            continue;
        goral_size size = goral_image_size(map_of(s, i));
        printf("; %s %dx%d", map_names[i], size.width, size.height);
    }
    putchar('\n');
}

void info_model_text(const document *file, const rig_verdict *rig) {
    const goral_model_data *d = goral_model_contents(file->model);
    goral_aabb box = goral_model_bounds(file->model);
    printf("%s: a model of %d node%s, %d mesh%s and %d clip%s", file->path, d->node_count,
           plural(d->node_count), d->mesh_count, d->mesh_count == 1 ? "" : "es", d->clip_count,
           plural(d->clip_count));
    if (has_bounds(box))
        printf(", %.3g x %.3g x %.3g in size", box.max.x - box.min.x, box.max.y - box.min.y,
               box.max.z - box.min.z);
    putchar('\n');
    for (int32_t i = 0; i < d->node_count; i++)
        print_node(&d->nodes[i], i);
    for (int32_t i = 0; i < d->mesh_count; i++)
        print_mesh(&d->meshes[i], i);
    for (int32_t i = 0; i < d->surface_count; i++)
        print_surface(&d->surfaces[i], i);
    for (int32_t i = 0; i < d->skin_count; i++) {
        print_item("Skins", i, d->skins[i].name);
        printf(" %d joint%s\n", d->skins[i].joint_count, plural(d->skins[i].joint_count));
    }
    for (int32_t i = 0; i < d->clip_count; i++) {
        const goral_clip_desc *clip = &d->clips[i];
        print_item("Clips", i, clip->name);
        printf(" %.4g s; %d channel%s\n", clip->duration, clip->channel_count,
               plural(clip->channel_count));
    }
    for (int32_t i = 0; i < d->camera_count; i++) {
        print_item("Cameras", i, d->cameras[i].name);
        if (d->cameras[i].fov > 0)
            printf(" %.3g degrees\n", degrees(d->cameras[i].fov));
        else
            printf(" orthographic, %g high\n", d->cameras[i].ortho_height);
    }
    for (int32_t i = 0; i < d->light_count; i++) {
        print_item("Lights", i, d->lights[i].name);
        printf(" %s; intensity %g\n", light_kind_name(d->lights[i].kind), d->lights[i].intensity);
    }
    for (int32_t i = 0; i < d->role_count; i++) {
        print_item("Humanoid roles", i, d->roles[i].name);
        printf(" node %d\n", d->roles[i].node);
    }
    info_humanoid_text(rig);
}

// ---- For a program

static void begin_named(json *out, const char *name) {
    json_begin_object(out, NULL);
    json_text(out, "name", name);
}

static void write_link(json *out, const char *key, goral_optional_int number) {
    if (number.set)
        json_int(out, key, number.value);
}

static void write_color(json *out, const char *key, goral_color c) {
    json_floats(out, key, (float[]){c.r, c.g, c.b, c.a}, 4);
}

static void write_node(json *out, const goral_model_node *node) {
    write_link(out, "parent", node->parent);
    json_vec3(out, "position", node->position);
    json_quat(out, "rotation", node->rotation);
    json_vec3(out, "scale", node->scale.set ? node->scale.value : (goral_vec3){1, 1, 1});
    write_link(out, "mesh", node->mesh);
    write_link(out, "skin", node->skin);
    write_link(out, "camera", node->camera);
    write_link(out, "light", node->light);
    if (node->weight_count)
        json_floats(out, "weights", node->weights, node->weight_count);
    json_bool(out, "hidden", node->hidden);
}

static void write_mesh(json *out, const goral_model_mesh *mesh) {
    json_begin_array(out, "parts");
    for (int32_t i = 0; i < mesh->part_count; i++) {
        const goral_geometry_desc *d = goral_geometry_describe(mesh->parts[i].geometry);
        json_begin_object(out, NULL);
        json_int(out, topologies[d->topology], shape_count(d));
        json_int(out, "vertices", d->vertex_count);
        json_int(out, "influences", d->influences);
        write_link(out, "surface", mesh->parts[i].surface);
        json_begin_array(out, "morphs");
        for (int32_t k = 0; k < d->morph_count; k++)
            json_text(out, NULL, d->morphs[k].name);
        json_end_array(out);
        json_end_object(out);
    }
    json_end_array(out);
}

static void write_surface(json *out, const goral_surface *s) {
    if (s->color.set)
        write_color(out, "color", s->color.value);
    json_float(out, "metallic", s->metallic);
    if (s->roughness.set)
        json_float(out, "roughness", s->roughness.value);
    write_color(out, "emission", s->emission);
    json_text(out, "alpha", alphas[s->alpha]);
    json_bool(out, "double_sided", s->double_sided);
    json_bool(out, "unlit", s->unlit);
    for (int i = 0; i < MAP_COUNT; i++) {
        if (!map_of(s, i))
            continue;
        goral_size size = goral_image_size(map_of(s, i));
        json_ints(out, map_names[i], (int32_t[]){size.width, size.height}, 2);
    }
}

static void write_skin(json *out, const goral_model_skin *skin) {
    json_ints(out, "joints", skin->joints, skin->joint_count);
}

static void write_clip(json *out, const goral_clip_desc *clip) {
    json_float(out, "duration", clip->duration);
    json_begin_array(out, "channels");
    for (int32_t i = 0; i < clip->channel_count; i++) {
        const goral_channel *channel = &clip->channels[i];
        json_begin_object(out, NULL);
        json_int(out, "node", channel->joint);
        json_text(out, "path", paths[channel->path]);
        json_text(out, "interpolation", interpolations[channel->interpolation]);
        json_int(out, "keys", channel->key_count);
        json_end_object(out);
    }
    json_end_array(out);
}

static void write_camera(json *out, const goral_model_camera *camera) {
    if (camera->fov > 0)
        json_float(out, "fov", degrees(camera->fov));
    else
        json_float(out, "ortho_height", camera->ortho_height);
    json_float(out, "near", camera->near_plane);
    json_float(out, "far", camera->far_plane);
}

static void write_light(json *out, const goral_model_light *light) {
    json_text(out, "kind", light_kind_name(light->kind));
    write_color(out, "color", light->color);
    json_float(out, "intensity", light->intensity);
    json_float(out, "range", light->range);
}

static void write_role(json *out, const goral_model_role *role) {
    json_int(out, "node", role->node);
}

#define WRITE_LIST(list, count, write_item)      \
    do {                                         \
        json_begin_array(&out, #list);           \
        for (int32_t i = 0; i < d->count; i++) { \
            begin_named(&out, d->list[i].name);  \
            write_item(&out, &d->list[i]);       \
            json_end_object(&out);               \
        }                                        \
        json_end_array(&out);                    \
    } while (0)

void info_model_json(const document *file, const rig_verdict *rig) {
    const goral_model_data *d = goral_model_contents(file->model);
    goral_aabb b = goral_model_bounds(file->model);
    json out = {.out = stdout};
    json_begin_object(&out, NULL);
    json_text(&out, "kind", "model");
    if (has_bounds(b))
        json_floats(&out, "bounds", (float[]){b.min.x, b.min.y, b.min.z, b.max.x, b.max.y, b.max.z},
                    6);
    WRITE_LIST(nodes, node_count, write_node);
    WRITE_LIST(meshes, mesh_count, write_mesh);
    WRITE_LIST(surfaces, surface_count, write_surface);
    WRITE_LIST(skins, skin_count, write_skin);
    WRITE_LIST(clips, clip_count, write_clip);
    WRITE_LIST(cameras, camera_count, write_camera);
    WRITE_LIST(lights, light_count, write_light);
    WRITE_LIST(roles, role_count, write_role);
    info_humanoid_json(&out, rig);
    json_end_object(&out);
}
