// Scenes and sheets for tests to work on.
#include "support/stage.h"

#include <stdio.h>

const goral_object no_object = {0};

void check_vec3(goral_vec3 got, goral_vec3 want, double tolerance, const char *file, int line) {
    check_near(got.x, want.x, tolerance, file, line);
    check_near(got.y, want.y, tolerance, file, line);
    check_near(got.z, want.z, tolerance, file, line);
}

goral_scene *new_scene(void) {
    goral_scene *scene = goral_scene_create(NULL, NULL);
    assert_non_null(scene);
    return scene;
}

goral_object new_object(goral_scene *scene, const char *name, goral_object parent) {
    goral_object object =
        goral_object_create(scene, &(goral_object_desc){.name = name, .parent = parent});
    assert_true(goral_object_exists(scene, object));
    return object;
}

void run_steps(goral_scene *scene, int steps) {
    for (int i = 0; i < steps; i++)
        assert_true(goral_scene_step(scene, NULL));
}

goral_image *new_image(int32_t width, int32_t height) {
    goral_image *image = goral_image_create(&(goral_image_desc){.size = {width, height}}, NULL);
    assert_non_null(image);
    return image;
}

goral_sheet *new_sheet(const goral_sprite_clip *clips, int32_t clip_count) {
    goral_image *image = new_image(16, 16);
    goral_error error = {0};
    goral_sheet *sheet = goral_sheet_create(
        &(goral_sheet_desc){
            .image = image, .grid.cell = {4, 4}, .clips = clips, .clip_count = clip_count},
        &error);
    goral_image_release(image);
    assert_string_equal(error.message, "");
    return sheet;
}

static char outline_text[4096];

static void add_to_outline(const char *text) {
    size_t used = strlen(outline_text);
    (void)snprintf(outline_text + used, sizeof outline_text - used, "%s", text);
}

static void outline_children(const goral_scene *scene, goral_object parent) {
    goral_object first = goral_object_first_child(scene, parent);
    for (goral_object child = first; child.index; child = goral_object_next_sibling(scene, child)) {
        add_to_outline(goral_object_equal(child, first) ? "" : " ");
        add_to_outline(goral_object_name(scene, child));
        if (goral_object_first_child(scene, child).index) {
            add_to_outline("(");
            outline_children(scene, child);
            add_to_outline(")");
        }
    }
}

const char *outline(const goral_scene *scene) {
    outline_text[0] = '\0';
    outline_children(scene, no_object);
    return outline_text;
}
