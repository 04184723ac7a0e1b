// Describes a scene on standard output.
#include "info_scene.h"

#include "hierarchy.h"
#include "json.h"
#include "optics.h"
#include "report.h"

#define DEGREES_A_RADIAN 57.29577951308232

static float degrees(float radians) {
    return (float)(round(radians * DEGREES_A_RADIAN * 1e4) / 1e4);
}

// ---- For a person

static void print_camera(const goral_scene *scene, goral_object object) {
    goral_camera_desc camera;
    if (!goral_camera_describe(scene, object, &camera))
        return;
    if (camera.ortho_height > 0)
        printf("; camera %g high", camera.ortho_height);
    else
        printf("; camera of %g degrees", degrees(camera_fov(&camera)));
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

void info_scene_text(const document *file) {
    const goral_scene *scene = file->scene;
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
    else
        json_float(out, "fov", degrees(camera_fov(&camera)));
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

static void write_children(json *out, const char *key, const goral_scene *scene,
                           goral_object parent) {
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
