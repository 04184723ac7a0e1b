// Layers, cameras' targets, lights and materials in the scene file.
#include "assets/scene_files.h"

static world w;

static int end(void **state) {
    (void)state;
    close_world(&w);
    return 0;
}

static int begin(void **state) {
    (void)state;
    open_world(&w);
    add_text(w.assets, "art/hit.glsl",
             "\xEF\xBB\xBFuniform float amount; uniform vec2 way; uniform vec4 edge, fill;"
             "uniform sampler2D ramp; void fragment(inout Fragment f) {}");
    return 0;
}

static void assert_round_trip(const char *text) {
    load_scene(&w, text);
    assert_saves_as(&w, text);
}

TEST(layers_load_and_save_in_order_and_a_new_file_replaces_them) {
    load_scene(
        &w,
        "{'goral': 1, 'layers': [{'layer': 9, 'screen': true, 'anchor': [0, 1]}, {'sort': 'y'}]}");
    assert_int_equal(goral_scene_layer(w.scene, 0).sort, GORAL_SORT_Y);
    assert_saves_as(&w, "{'goral': 1, 'layers': [{'layer': 0, 'sort': 'y'}, {'layer': 9, 'screen': "
                        "true, 'anchor': [0, 1]}]}");
    uint64_t hash = goral_scene_hash(w.scene);
    assert_load_refused(&w, "{'goral': 1, 'layers': [{'layer': 2}, {'layer': 2}]}",
                        "layers: layer 2 is there twice");
    assert_true(goral_scene_layer(w.scene, 9).screen);
    assert_round_trip("{'goral': 1}");
    assert_true(hash != goral_scene_hash(w.scene));
}

TEST(a_target_is_one_image_to_its_camera_and_its_sprite) {
    assert_round_trip(
        "{'goral': 1, 'objects': ["
        "{'name': 'glass', 'sprite': {'file': 'blank:mirror:64x32', 'billboard': 'upright'}},"
        "{'name': 'eye', 'camera': {'resolution': [32, 0], 'viewport': [0, 0, 0.5, 1],"
        " 'target': 'blank:mirror:64x32', 'last_layer': 0}}]}");
    goral_camera_desc camera;
    goral_camera_describe(w.scene, goral_object_find(w.scene, "eye"), &camera);
    const goral_sheet *sheet =
        goral_sprite_get_state(w.scene, goral_object_find(w.scene, "glass")).sheet;
    assert_ptr_equal(camera.target, goral_sheet_page(sheet, 0));
    assert_int_equal(goral_image_size(camera.target).height, 32);
    add_text(w.assets, "art/tv.json",
             "{'goral': 1, 'objects': [{'camera': {'target': 'blank:mirror:8x8'}}]}");
    assert_round_trip(
        "{'goral': 1, 'objects': [{'prefab': 'art/tv.json', 'copy_of': '#', 'name': ''}]}");
    assert_load_refused(&w, "{'goral': 1, 'objects': [{'sprite': {'file': 'blank:a:99999x1'}}]}",
                        "99999");
    assert_load_refused(&w, "{'goral': 1, 'objects': [{'sprite': {'file': 'blank:a'}}]}",
                        "is named as");
}

TEST(a_light_keeps_its_angles_in_degrees) {
    assert_round_trip("{'goral': 1, 'objects': [{'name': 'lamp', 'light_2d': {'kind': 'spot',"
                      " 'color': '#ff8000', 'radius': 90, 'cone': 45, 'first_layer': 0}}]}");
    goral_light_2d_desc light;
    assert_true(goral_light_2d_describe(w.scene, goral_object_find(w.scene, "lamp"), &light));
    assert_near(light.cone, GORAL_PI / 4, 1e-6);
}

TEST(fog_sky_and_shadows_are_objects_of_the_scene) {
    assert_round_trip(
        "{'goral': 1, 'exposure': 2, 'fog': {'mode': 'exp2', 'density': 0.25, 'haze': 1},"
        " 'sky': {'zenith': '#000020', 'no_sun': true}, 'shadows': {'cascades': 2},"
        " 'objects': [{'light': {'kind': 'spot', 'intensity': 9, 'cone': 30}}]}");
    assert_int_equal(goral_scene_get_settings(w.scene).fog.mode, GORAL_FOG_EXP2);
    assert_round_trip("{'goral': 1, 'fog': {'mode': 'none', 'end': 9}}");
    uint64_t hash = goral_scene_hash(w.scene);
    assert_round_trip("{'goral': 1, 'fog': {'end': 9}}");
    assert_int_equal(goral_scene_get_settings(w.scene).fog.mode, GORAL_FOG_LINEAR);
    assert_true(hash != goral_scene_hash(w.scene));
    assert_load_refused(&w, "{'goral': 1, 'fog': {'density': 0.1}}",
                        "only exp and exp2 have a density");
    assert_load_refused(&w, "{'goral': 1, 'shadows': {'cascades': 5}}", "cascades is 5");
}

TEST(parameters_are_an_object_of_numbers_colours_and_images) {
    assert_round_trip(
        "{'goral': 1, 'objects': [{'material': {'base': 'hit', 'params': {'amount': 1}}},"
        "{'name': 'hit', 'material': {'shader': 'art/hit.glsl', 'margin': 1, 'params': {'amount': "
        "0.5,"
        " 'way': [0, 2], 'edge': [1, 0, 0], 'fill': [0, 0, 1, 0], 'ramp': 'art/mask.png'}}}]}");
    load_scene(&w, "{'goral': 1, 'objects': [{'name': 'hit', 'material': {'shader': 'art/hit.glsl',"
                   " 'params': {'edge': '#ff000033', 'amout': true}}}]}");
    goral_material_desc material;
    goral_material_describe(w.scene, goral_object_find(w.scene, "hit"), &material);
    assert_near(material.params[0].value.w, 0.2, 1e-6);
    assert_near(material.params[1].value.x, 1, 0);
    assert_load_refused(&w, "{'goral': 1, 'objects': [{'material': {'params': {'way': [1]}}}]}",
                        "params.way: it must be a number");
    assert_load_refused(&w, "{'goral': 1, 'objects': [{'material': {'shader': 'art/mask.png'}}]}",
                        "art/mask.png: a shader must define");
}

TEST(a_prefabs_parameters_are_overridden_one_by_one) {
    add_text(w.assets, "slime.json",
             "{'goral': 1, 'objects': [{'name': 'body', 'material': {'shader': 'art/hit.glsl',"
             " 'params': {'amount': 1, 'way': [1, 2], 'ramp': 'art/mask.png'}}}]}");
    assert_round_trip("{'goral': 1, 'objects': [{'prefab': 'slime.json', 'copy_of': 'body', "
                      "'name': 'body', 'inherits': ['material'], "
                      "'material': {'params':"
                      " {'ramp': {'image': 'art/mask.png', 'filter': 'linear', 'repeats': true}, "
                      "'way': null}}}]}");
    goral_material_desc material;
    goral_material_describe(w.scene, goral_object_find(w.scene, "body"), &material);
    assert_int_equal(material.param_count, 2);
    assert_near(material.params[0].value.x, 1, 0);
    assert_true(material.params[1].repeats);
}

TEST(a_shader_made_in_code_needs_a_name_to_be_saved) {
    goral_shader *shader = goral_shader_create(
        &(goral_shader_desc){.source = "void fragment(inout Fragment f) {}"}, NULL);
    load_scene(&w, "{'goral': 1}");
    goral_material_add(w.scene, new_object(w.scene, NULL, no_object),
                       &(goral_material_desc){.shader = shader});
    goral_error error;
    assert_false(goral_scene_save(w.scene, w.assets, "nowhere/level.json", &error));
    assert_contains(error.message, "goral_assets_add_shader");
    assert_true(goral_assets_add_shader(w.assets, "mine", shader, NULL));
    assert_saves_as(&w, "{'goral': 1, 'objects': [{'material': {'shader': 'mine'}}]}");
    goral_shader_release(shader);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layers_load_and_save_in_order_and_a_new_file_replaces_them),
        cmocka_unit_test(a_target_is_one_image_to_its_camera_and_its_sprite),
        cmocka_unit_test(a_light_keeps_its_angles_in_degrees),
        cmocka_unit_test(fog_sky_and_shadows_are_objects_of_the_scene),
        cmocka_unit_test(parameters_are_an_object_of_numbers_colours_and_images),
        cmocka_unit_test(a_prefabs_parameters_are_overridden_one_by_one),
        cmocka_unit_test(a_shader_made_in_code_needs_a_name_to_be_saved),
    };
    return cmocka_run_group_tests(tests, begin, end);
}
