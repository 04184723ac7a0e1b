// Describes a scene on standard output.
#include "info_scene.h"

#include "hierarchy.h"
#include "info_physics.h"
#include "info_space.h"
#include "report.h"

#define DEGREES_A_RADIAN 57.29577951308232

static float degrees(float radians) {
    return (float)(round(radians * DEGREES_A_RADIAN * 1e4) / 1e4);
}

// Zero for an orthographic camera.
static float fov_of(const goral_scene *scene, goral_object camera) {
    return degrees(goral_screen_camera(scene, &(goral_sight){.camera = camera}).fov);
}

static const char *const shape_kinds[] = {"rectangle", "circle", "line"};
static const char *const light_kinds[] = {"point", "spot", "directional", "ambient"};

// ---- For a person

static void print_camera(const goral_scene *scene, goral_object object) {
    goral_camera_desc camera;
    if (!goral_camera_describe(scene, object, &camera))
        return;
    if (camera.ortho_height > 0)
        printf("; camera %g high", camera.ortho_height);
    else if (fov_of(scene, object) > 0)
        printf("; camera of %g degrees", fov_of(scene, object));
    else
        printf("; camera of %dx%d pixels", camera.resolution.width, camera.resolution.height);
    if (goral_object_equal(object, goral_scene_camera(scene)))
        printf(", in use");
}

static void print_sprite(const goral_scene *scene, goral_object object) {
    goral_sprite_state sprite = goral_sprite_get_state(scene, object);
    if (!sprite.sheet)
        return;
    int32_t frames = goral_sheet_frame_count(sprite.sheet);
    printf("; sprite of %d frame%s", frames, plural(frames));
    if (sprite.clip >= 0) {
        printf(", playing ");
        print_name(goral_sheet_clip(sprite.sheet, sprite.clip)->name);
    }
}

static void print_tilemap(const goral_scene *scene, goral_object object) {
    const goral_map *map = goral_tilemap_map(scene, object);
    if (!map)
        return;
    const goral_map_desc *desc = goral_map_describe(map);
    if (desc->infinite)
        printf("; infinite tilemap");
    else
        printf("; tilemap of %dx%d cells", desc->size.width, desc->size.height);
    printf(" in %d layer%s", desc->layer_count, plural(desc->layer_count));
}

static void print_text(const goral_scene *scene, goral_object object) {
    const char *text = goral_text_get(scene, object);
    if (!text)
        return;
    printf("; text \"");
    print_name(text);
    putchar('"');
}

static void print_shape(const goral_scene *scene, goral_object object) {
    goral_shape_desc shape;
    if (!goral_shape_describe(scene, object, &shape))
        return;
    printf("; %s", shape_kinds[shape.kind]);
    if (shape.kind == GORAL_SHAPE_RECTANGLE)
        printf(" of %gx%g", shape.size.x, shape.size.y);
    else if (shape.kind == GORAL_SHAPE_CIRCLE)
        printf(" of radius %g", shape.radius);
    else
        printf(" through %d point%s", shape.point_count, plural(shape.point_count));
}

static void print_light(const goral_scene *scene, goral_object object) {
    goral_light_2d_desc light;
    if (goral_light_2d_describe(scene, object, &light))
        printf("; %s light%s", light_kinds[light.kind], light.off ? ", off" : "");
}

static void print_material(const goral_scene *scene, goral_object object) {
    goral_material_desc material;
    if (!goral_material_describe(scene, object, &material))
        return;
    printf(material.shader ? "; material" : "; shared material");
    for (int32_t i = 0; i < material.param_count; i++) {
        printf(i ? ", " : " that sets ");
        print_name(material.params[i].name);
    }
}

void info_scene_text(const document *file) {
    goral_scene *scene = file->scene;
    int32_t count = goral_object_count(scene);
    printf("%s: a scene of %d object%s\n%s", file->path, count, plural(count), count ? "\n" : "");
    for (walk at = {.scene = scene}; walk_next(&at);) {
        const char *name = goral_object_name(scene, at.object);
        const char *id = goral_object_id(scene, at.object);
        goral_vec3 position = goral_object_position(scene, at.object);
        printf("%*s", 2 * at.depth, "");
        print_name(*name ? name : "(no name)");
        if (*id) {
            printf(", id ");
            print_name(id);
        }
        printf(": at %g, %g, %g", position.x, position.y, position.z);
        print_camera(scene, at.object);
        print_sprite(scene, at.object);
        print_tilemap(scene, at.object);
        print_text(scene, at.object);
        print_shape(scene, at.object);
        print_light(scene, at.object);
        info_space_text(scene, at.object);
        info_physics_text(scene, at.object);
        print_material(scene, at.object);
        putchar('\n');
    }
}

// ---- For a program

static void write_camera(json *out, const goral_scene *scene, goral_object object) {
    goral_camera_desc camera;
    if (!goral_camera_describe(scene, object, &camera))
        return;
    json_begin_object(out, "camera");
    if (camera.ortho_height > 0)
        json_float(out, "ortho_height", camera.ortho_height);
    else if (fov_of(scene, object) > 0)
        json_float(out, "fov", fov_of(scene, object));
    json_bool(out, "in_use", goral_object_equal(object, goral_scene_camera(scene)));
    json_end_object(out);
}

static void write_sprite(json *out, const goral_scene *scene, goral_object object) {
    goral_sprite_state sprite = goral_sprite_get_state(scene, object);
    if (!sprite.sheet)
        return;
    json_begin_object(out, "sprite");
    if (sprite.clip >= 0)
        json_text(out, "clip", goral_sheet_clip(sprite.sheet, sprite.clip)->name);
    json_int(out, "frame", sprite.frame);
    json_int(out, "frame_count", goral_sheet_frame_count(sprite.sheet));
    json_end_object(out);
}

static void write_tilemap(json *out, const goral_scene *scene, goral_object object) {
    const goral_map *map = goral_tilemap_map(scene, object);
    if (!map)
        return;
    const goral_map_desc *desc = goral_map_describe(map);
    json_begin_object(out, "tilemap");
    json_bool(out, "infinite", desc->infinite);
    json_ints(out, "size", (int32_t[]){desc->size.width, desc->size.height}, 2);
    json_int(out, "layer_count", desc->layer_count);
    json_end_object(out);
}

static void write_text(json *out, const goral_scene *scene, goral_object object) {
    const char *text = goral_text_get(scene, object);
    if (!text)
        return;
    json_begin_object(out, "text");
    json_text(out, "text", text);
    json_end_object(out);
}

static void write_shape(json *out, const goral_scene *scene, goral_object object) {
    goral_shape_desc shape;
    if (!goral_shape_describe(scene, object, &shape))
        return;
    json_begin_object(out, "shape");
    json_text(out, "kind", shape_kinds[shape.kind]);
    if (shape.kind == GORAL_SHAPE_RECTANGLE)
        json_floats(out, "size", (float[]){shape.size.x, shape.size.y}, 2);
    else if (shape.kind == GORAL_SHAPE_CIRCLE)
        json_float(out, "radius", shape.radius);
    else
        json_int(out, "point_count", shape.point_count);
    json_end_object(out);
}

static void write_light(json *out, const goral_scene *scene, goral_object object) {
    goral_light_2d_desc light;
    if (!goral_light_2d_describe(scene, object, &light))
        return;
    json_begin_object(out, "light_2d");
    json_text(out, "kind", light_kinds[light.kind]);
    json_bool(out, "off", light.off);
    json_end_object(out);
}

static void write_material(json *out, const goral_scene *scene, goral_object object) {
    goral_material_desc material;
    if (!goral_material_describe(scene, object, &material))
        return;
    json_begin_object(out, "material");
    json_bool(out, "shared", !material.shader);
    json_begin_array(out, "params");
    for (int32_t i = 0; i < material.param_count; i++)
        json_text(out, NULL, material.params[i].name);
    json_end_array(out);
    json_end_object(out);
}

static void write_children(json *out, const char *key, goral_scene *scene, goral_object parent) {
    json_begin_array(out, key);
    for (goral_object object = goral_object_first_child(scene, parent);
         goral_object_exists(scene, object); object = goral_object_next_sibling(scene, object)) {
        json_begin_object(out, NULL);
        json_text(out, "name", goral_object_name(scene, object));
        if (*goral_object_id(scene, object))
            json_text(out, "id", goral_object_id(scene, object));
        json_vec3(out, "position", goral_object_position(scene, object));
        json_quat(out, "rotation", goral_object_rotation(scene, object));
        json_vec3(out, "scale", goral_object_scale(scene, object));
        write_camera(out, scene, object);
        write_sprite(out, scene, object);
        write_tilemap(out, scene, object);
        write_text(out, scene, object);
        write_shape(out, scene, object);
        write_light(out, scene, object);
        info_space_json(out, scene, object);
        info_physics_json(out, scene, object);
        write_material(out, scene, object);
        write_children(out, "children", scene, object);
        json_end_object(out);
    }
    json_end_array(out);
}

void info_scene_json(const document *file) {
    json out = {.out = stdout};
    json_begin_object(&out, NULL);
    json_text(&out, "kind", "scene");
    json_int(&out, "object_count", goral_object_count(file->scene));
    write_children(&out, "objects", file->scene, (goral_object){0});
    json_end_object(&out);
}
