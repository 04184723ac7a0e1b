// Layers, cameras, lights and materials as data: what is refused, and what they cost.
#include "draw/shader.h"
#include "scene/picture.h"
#include "support/stage.h"

static const char source[] = "uniform float amount; uniform sampler2D ramp;\n"
                             "void fragment(inout Fragment f) {}";

static goral_shader *new_shader(const char *text) {
    return goral_shader_create(&(goral_shader_desc){text, .name = "hit.glsl"}, NULL);
}

TEST(a_shaders_uniforms_are_found_however_they_are_declared) {
    goral_shader *shader = new_shader(
        "uniform lowp sampler2D a, b; // uniform float no;\n"
        "/* uniform int never; */ uniform vec2\nc = vec2(1, 2), d;\n"
        "uniform float[2] w; uniform float v[2]; uniform Block { int k; }; uniform mat2 m;"
        "float not_uniform; void fragment(inout Fragment f) {}");
    assert_int_equal(shader->uniforms.count, 4);
    for (uint32_t i = 0; i < 4; i++) {
        assert_string_equal(shader->uniforms.items[i].name, ((char[]){(char)('a' + i), 0}));
        assert_int_equal(shader->uniforms.items[i].is_image, i < 2);
    }
    goral_shader_release(shader);

    goral_error error;
    assert_null(
        goral_shader_create(&(goral_shader_desc){.source = "// fragment\nvoid main() {}"}, &error));
    assert_contains(error.message, "void fragment(inout Fragment f)");
    assert_null(goral_shader_create(
        &(goral_shader_desc){.source = "uniform sampler2D a, b, c, d, e, f, g; fragment"}, &error));
    assert_int_equal(error.code, GORAL_ERROR_LIMIT);
    assert_null(goral_shader_create(
        &(goral_shader_desc){.source = "uniform usampler2D a; fragment"}, &error));
    assert_contains(error.message, "a single sampler2D");
}

TEST(a_parameter_is_checked_against_the_shader) {
    test_log log = {0};
    goral_scene *scene = goral_scene_create(&(goral_scene_desc){.log = test_log_sink(&log)}, NULL);
    goral_shader *shader = new_shader(source);
    goral_object hero = new_object(scene, "hero", no_object);
    assert_false(goral_material_set_float(scene, hero, "amount", 1));
    assert_scene_error(scene, "hero: the object has no material");
    assert_false(goral_material_add(scene, hero, &(goral_material_desc){.base = hero}));
    assert_true(goral_material_add(
        scene, hero,
        &(goral_material_desc){shader, .params = &(goral_material_param){.name = "rmp"},
                               .param_count = 1}));
    assert_contains(log.text, "hit.glsl: no parameter is named \"rmp\"; the nearest is \"ramp\"");
    uint64_t hash = goral_scene_hash(scene);
    assert_false(goral_material_add(scene, hero, &(goral_material_desc){.base = hero}));
    assert_false(goral_material_set_float(scene, hero, "amuont", 1));
    assert_scene_error(scene, "the nearest is \"amount\"");
    assert_false(goral_material_set_float(scene, hero, "ramp", 1));
    assert_scene_error(scene, "\"ramp\" takes an image");
    assert_false(goral_material_set_float(scene, hero, "amount", NAN));
    assert_false(goral_material_set_float(scene, hero, NULL, 1));
    assert_true(hash == goral_scene_hash(scene));
    assert_true(goral_material_set_float(scene, hero, "amount", 1));
    assert_true(hash != goral_scene_hash(scene));
    goral_shader_release(shader);
    goral_scene_destroy(scene);
}

TEST(values_that_mean_nothing_are_refused) {
    goral_scene *scene = new_scene();
    goral_object object = new_object(scene, NULL, no_object);
    assert_false(goral_scene_set_layer(scene, &(goral_layer_desc){.layer = 40000}));
    assert_false(
        goral_scene_set_layer(scene, &(goral_layer_desc){.parallax = GORAL_SET({NAN, 0})}));
    assert_false(goral_scene_set_layer(scene, &(goral_layer_desc){3, .anchor = GORAL_SET({0, 0})}));
    assert_scene_error(scene, "layer 3: anchor, height and sharp are for a screen layer");
    for (int32_t i = 0; i < 256; i++)
        assert_true(goral_scene_set_layer(
            scene, &(goral_layer_desc){i * 37 % 256, .unlit = i * 37 % 256 % 3 == 0}));
    assert_false(goral_scene_set_layer(scene, &(goral_layer_desc){.layer = 256}));
    assert_true(goral_scene_set_layer(scene, &(goral_layer_desc){.layer = 1}));
    for (int32_t i = -1; i <= 256; i++)
        assert_int_equal(goral_scene_layer(scene, i).unlit, i % 3 == 0);

    assert_false(
        goral_camera_add(scene, object, &(goral_camera_desc){.viewport = {0, 0, 640, 360}}));
    assert_scene_error(scene, "in fractions of the view");
    assert_false(goral_camera_add(scene, object, &(goral_camera_desc){.resolution = {-1, 0}}));
    assert_false(goral_camera_add(
        scene, object,
        &(goral_camera_desc){.first_layer = GORAL_SET(2), .last_layer = GORAL_SET(1)}));
    assert_false(goral_light_2d_add(scene, object, &(goral_light_2d_desc){.radius = -1}));
    assert_false(goral_light_2d_add(scene, object, &(goral_light_2d_desc){.cone = 45}));
    assert_scene_error(scene, "cone is 45 radians");
    assert_false(
        goral_light_2d_add(scene, object, &(goral_light_2d_desc){.intensity = GORAL_SET(NAN)}));
    goral_scene_destroy(scene);
}

TEST(precedence_agrees_with_a_walk_of_the_hierarchy) {
    test_random random = {5};
    goral_scene *scene = new_scene();
    goral_object objects[60] = {0};
    for (uint32_t i = 1; i < COUNT_OF(objects); i++)
        objects[i] = new_object(scene, NULL, objects[random_below(&random, i) / 2]);
    for (uint32_t a = 0; (a = gr_hierarchy_next(&scene->tree, a, 0));) {
        assert_false(gr_hierarchy_precedes(&scene->tree, a, a));
        for (uint32_t b = a; (b = gr_hierarchy_next(&scene->tree, b, 0));) {
            assert_true(gr_hierarchy_precedes(&scene->tree, a, b));
            assert_false(gr_hierarchy_precedes(&scene->tree, b, a));
        }
    }
    goral_scene_destroy(scene);
}

typedef struct ranked {
    int32_t layer, order;
    float depth;
    bool is_stamp;
    int32_t number;
} ranked;

static int compare_ranked(const void *left, const void *right) {
    const ranked *a = left;
    const ranked *b = right;
    const float gaps[] = {(float)(a->layer - b->layer), (float)(a->order - b->order),
                          a->depth - b->depth, (float)(a->is_stamp - b->is_stamp),
                          (float)(a->number - b->number)};
    for (size_t i = 0; i < COUNT_OF(gaps); i++)
        if (gaps[i] != 0)
            return gaps[i] < 0 ? -1 : 1;
    return 0;
}

// Each is known by its X. Even layers sort by Y.
static ranked add_at_random(goral_scene *scene, const goral_sheet *sheet, test_random *random,
                            int32_t number, uint32_t spread) {
    goral_sprite_look look = {(int32_t)random_below(random, 4) - 2,
                              .order = (int32_t)random_below(random, 1 + spread % 3) * 9001};
    goral_vec3 at = {(float)number, (float)random_below(random, spread) / 7 - 3,
                     (float)random_below(random, spread) / 3 - 1};
    bool is_stamp = random_below(random, 8) == 0;
    if (is_stamp)
        goral_scene_draw_frame(scene, &(goral_frame_draw){sheet, .position = at, .look = look});
    else
        goral_sprite_add(scene, goral_object_create(scene, &(goral_object_desc){.position = at}),
                         &(goral_sprite_desc){sheet, .look = look});
    return (ranked){look.layer, look.order,
                    look.layer % 2 == 0 ? -at.y
                    : is_stamp          ? 1e9f
                                        : at.z,
                    is_stamp, number};
}

TEST(the_order_of_drawing_is_that_of_a_plain_sort) {
    test_random random = {9};
    goral_sheet *sheet = new_sheet(NULL, 0);
    goral_draw_list *list = goral_draw_list_create(NULL, NULL);
    for (uint32_t spread = 1; spread < 100000; spread = spread * 2 + spread % 3) {
        goral_scene *scene = new_scene();
        goral_scene_set_layer(scene, &(goral_layer_desc){-2, .sort = GORAL_SORT_Y});
        goral_scene_set_layer(scene, &(goral_layer_desc){0, .sort = GORAL_SORT_Y});
        goral_camera_desc sees_all = {
            .ortho_height = 1e6f, .near_plane = GORAL_SET(-1e6f), .far_plane = 1e6f};
        goral_camera_add(scene, new_object(scene, NULL, no_object), &sees_all);
        ranked all[500];
        for (int32_t count = 250; count <= 500; count += 250) {
            for (int32_t i = count - 250; i < count; i++)
                all[i] = add_at_random(scene, sheet, &random, i, spread);
            // The first half's stamps are over by the second picture.
            goral_draw_list_begin(list, NULL);
            assert_true(goral_scene_draw(scene, list));
        }
        qsort(all, COUNT_OF(all), sizeof *all, compare_ranked);
        const gr_draw *draw = list->draws.items;
        uint32_t within = 0;
        for (const ranked *next = all; next < all + COUNT_OF(all); next++) {
            if (next->is_stamp && next->number < 250)
                continue;
            assert_near(draw->set->positions.items[draw->set->order.items[draw->first + within]].x,
                        next->number, 0);
            within = (within + 1) % draw->count;
            draw += within == 0;
        }
        assert_ptr_equal(draw, list->draws.items + list->draws.count);
        goral_scene_destroy(scene);
    }
    goral_draw_list_destroy(list);
    goral_sheet_release(sheet);
}

TEST(the_mouse_is_found_in_the_world_and_in_the_hud_on_a_dense_screen) {
    goral_scene *scene = new_scene();
    goral_scene_set_layer(scene,
                          &(goral_layer_desc){9, .screen = true, .anchor = GORAL_SET({0, 0})});
    goral_input input = {.mouse = {300, 50}, .view_size = {400, 200}, .view_density = 2};
    assert_vec3(goral_mouse_in_layer(scene, &input, 0), 50, 25, 0, 1e-4);
    assert_vec3(goral_mouse_in_layer(scene, &input, 9), 150, -25, 0, 1e-4);

    goral_object eye = goral_object_create(scene, &(goral_object_desc){.position = {0, 0, 10}});
    goral_camera_add(scene, eye, &(goral_camera_desc){.fov = GORAL_PI / 2});
    assert_vec3(goral_mouse_in_layer(scene, &input, 0), 10, 5, 0, 1e-4);
    goral_sight sight = {.view = goral_view_of_input(&input)};
    goral_aabb seen;
    assert_true(goral_screen_bounds(scene, &sight, 5, &seen));
    assert_vec3(seen.min, -10, -5, 5, 1e-4);
    assert_vec3(seen.max, 10, 5, 5, 1e-4);
    assert_false(goral_screen_bounds(scene, &sight, 11, &seen));
    goral_vec2 pixel;
    goral_vec3 point;
    assert_false(goral_world_to_screen(scene, &sight, (goral_vec3){0, 0, 11}, &pixel));
    assert_false(goral_screen_to_world(scene, &sight, input.mouse, 11, &point));
    goral_scene_destroy(scene);
}

// Two cameras, a light, a shared material, and sprites and a stamp in a layer that sorts by Y.
static bool furnish(goral_scene *scene, const goral_sheet *sheet, const goral_shader *shader,
                    goral_object *last) {
    goral_object first = goral_object_create(scene, &(goral_object_desc){.rotation = {0, 1, 0, 0}});
    if (!first.index || !goral_scene_set_layer(scene, &(goral_layer_desc){.sort = GORAL_SORT_Y}) ||
        !goral_camera_add(scene, first,
                          &(goral_camera_desc){.target = goral_sheet_page(sheet, 0)}) ||
        !goral_material_add(scene, first, &(goral_material_desc){.shader = shader}) ||
        !goral_light_2d_add(scene, first, NULL))
        return false;
    *last = goral_object_create(scene, NULL);
    return last->index && goral_sprite_add(scene, *last, &(goral_sprite_desc){.sheet = sheet}) &&
           goral_material_add(scene, *last, &(goral_material_desc){.base = first}) &&
           goral_material_set_image(scene, *last, "ramp", goral_sheet_page(sheet, 0)) &&
           goral_object_clone(scene, *last).index;
}

static bool play_frame(goral_scene *scene, goral_draw_list *list, const goral_sheet *sheet,
                       goral_object hero, float time) {
    goral_draw_list_begin(list, &(goral_view){.size = {64, 64}});
    return goral_material_set_float(scene, hero, "amount", time) &&
           goral_object_set_position(scene, hero, (goral_vec3){0, time, 0}) &&
           goral_scene_draw_frame(scene, &(goral_frame_draw){sheet, .material = hero}) &&
           goral_scene_step(scene, NULL) && goral_scene_draw(scene, list);
}

static bool play(goral_allocator allocator) {
    const test_memory *memory = allocator.context;
    goral_sheet *sheet = new_sheet(NULL, 0);
    goral_shader *shader =
        goral_shader_create(&(goral_shader_desc){source, .allocator = allocator}, NULL);
    goral_scene *scene = goral_scene_create(&(goral_scene_desc){.allocator = allocator}, NULL);
    goral_draw_list *list = goral_draw_list_create(&(goral_draw_list_desc){allocator}, NULL);
    goral_object hero;
    // The state is steady once the hero has been both in and out of view.
    bool played = shader && scene && list && furnish(scene, sheet, shader, &hero) &&
                  play_frame(scene, list, sheet, hero, 1) &&
                  play_frame(scene, list, sheet, hero, -4);
    size_t requests = memory->requests;
    for (int i = 0; played && i < 5; i++) {
        assert_true(play_frame(scene, list, sheet, hero, (float)-i));
        assert_int_equal(memory->requests, requests);
    }
    goral_draw_list_destroy(list);
    goral_scene_destroy(scene);
    goral_shader_release(shader);
    goral_sheet_release(sheet);
    return played;
}

TEST(a_refusal_of_memory_is_survived_and_a_steady_frame_asks_for_none) {
    refuse_each_allocation(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shaders_uniforms_are_found_however_they_are_declared),
        cmocka_unit_test(a_parameter_is_checked_against_the_shader),
        cmocka_unit_test(values_that_mean_nothing_are_refused),
        cmocka_unit_test(precedence_agrees_with_a_walk_of_the_hierarchy),
        cmocka_unit_test(the_order_of_drawing_is_that_of_a_plain_sort),
        cmocka_unit_test(the_mouse_is_found_in_the_world_and_in_the_hud_on_a_dense_screen),
        cmocka_unit_test(a_refusal_of_memory_is_survived_and_a_steady_frame_asks_for_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
