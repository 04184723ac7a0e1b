// A game's own shaders, through the real renderer.
#include "render/darkroom.h"
#include "render/program.h"

#define MAGENTA 0xFF00FFFFu

static const goral_vec3 origin;
static const goral_sprite_look plain;
static const goral_size small = {2, 2};

static const char flash[] = "uniform float amount;\n"
                            "uniform vec3 color = vec3(1.0);\n"
                            "void fragment(inout Fragment f) {\n"
                            "    f.color.rgb = mix(f.color.rgb, color, amount);\n"
                            "}";

static void shade(goral_object object, const char *source, goral_material_desc desc) {
    goral_shader *shader =
        goral_shader_create(&(goral_shader_desc){source, .name = "효과 %s.glsl"}, NULL);
    desc.shader = shader;
    assert_true(goral_material_add(room.scene, object, &desc));
    goral_shader_release(shader);
}

static int32_t draws(void) {
    return goral_renderer_stats(goral_app_renderer(room.app)).draws;
}

static void assert_row(const uint32_t *colors, int32_t count) {
    photograph(2 * count, 2);
    for (int32_t i = 0; i < count; i++)
        assert_int_equal(color_at(2 * i, 0), colors[i]);
}

TEST(a_shared_material_changes_all_its_users_and_one_may_differ) {
    empty_darkroom(BLACK);
    goral_object shared = new_object(room.scene, "flash", no_object);
    shade(shared, flash, (goral_material_desc){0});
    goral_object row[3] = {put_block(small, RED, (goral_vec3){-2, 0, 0}, plain)};
    assert_true(goral_material_add(room.scene, row[0], &(goral_material_desc){.base = shared}));
    for (int i = 1; i < 3; i++) {
        row[i] = goral_object_clone(room.scene, row[0]);
        goral_object_set_position(room.scene, row[i], (goral_vec3){(float)i * 2 - 2, 0, 0});
    }
    assert_row((uint32_t[]){RED, RED, RED}, 3);
    assert_int_equal(draws(), 1);

    assert_true(goral_material_set_float(room.scene, row[1], "amount", 1));
    assert_row((uint32_t[]){RED, WHITE, RED}, 3);
    assert_true(goral_material_set_color(room.scene, shared, "color", color_of(BLUE)));
    assert_true(goral_material_set_float(room.scene, shared, "amount", 0.2f));
    assert_row((uint32_t[]){0xCC0033FF, BLUE, 0xCC0033FF}, 3);

    assert_true(goral_material_set_float(room.scene, row[1], "amount", 0.2f));
    assert_row((uint32_t[]){0xCC0033FF, 0xCC0033FF, 0xCC0033FF}, 3);
    assert_int_equal(draws(), 1);

    goral_material_unset(room.scene, shared, "color");
    goral_material_remove(room.scene, row[0]);
    assert_row((uint32_t[]){RED, 0xFF3333FF, 0xFF3333FF}, 3);
    goral_object_destroy(room.scene, shared);
    assert_row((uint32_t[]){RED, RED, RED}, 3);
    assert_string_equal(room.log.text,
                        "the material has neither a shader nor a base that has one\n");
}

TEST(every_kind_of_uniform_takes_its_value) {
    empty_darkroom(BLACK);
    const goral_material_param params[] = {{"on", .value.x = 1},
                                           {"steps", .value.x = 51},
                                           {"pair", .value = {0.1f, 0.3f, 0, 0}},
                                           {"whole", .value = {1, 2, 3, 4}},
                                           {"four", .value = {0, 0, 0, 0.4f}}};
    shade(put_block(small, RED, origin, plain),
          "#version 300 es\r\n// uniform float 가;\r\nuniform bool on; uniform int steps, unused;\r"
          "uniform highp vec2 pair; uniform ivec4 whole; uniform vec4 four; uniform mat4 other;\n"
          "void fragment(inout Fragment f) {\n"
          "  if (on) f.color.rgb = vec3(float(steps + whole.w) / 255.0, pair.x + pair.y, four.w + "
          "other[3].x);\n"
          "}",
          (goral_material_desc){.params = params, .param_count = COUNT_OF(params)});
    assert_row((uint32_t[]){0x376666FF}, 1);
    assert_string_equal(room.log.text, "");
}

TEST(a_palette_swap_reads_its_image_and_is_tinted_afterwards) {
    empty_darkroom(BLACK);
    goral_object object =
        put_sprite(sheet_of(image_of(2, 1, (uint32_t[]){0x010000FF, 0x000000FF}), NULL, 0), origin,
                   (goral_sprite_look){.tint = GORAL_SET({1, 1, 0, 1})});
    shade(object,
          "uniform sampler2D unused, palette;\n"
          "void fragment(inout Fragment f) { f.color = texelFetch(palette, ivec2(f.color.r * "
          "255.5, 1), 0); }",
          (goral_material_desc){0});
    assert_true(goral_material_set_image(room.scene, object, "palette",
                                         image_of(2, 2, (uint32_t[]){0, 0, WHITE, GREEN})));
    photograph(2, 1);
    assert_int_equal(color_at(0, 0), GREEN);
    assert_int_equal(color_at(1, 0), 0xFFFF00FF);
}

TEST(an_image_is_clamped_and_unfiltered_unless_its_parameter_says_otherwise) {
    empty_darkroom(BLACK);
    goral_object object = put_block(small, RED, origin, plain);
    shade(object,
          "uniform sampler2D ramp; uniform float u; uniform int seed = 123456789;"
          "void fragment(inout Fragment f) { if (seed == 123456789) f.color = texture(ramp, "
          "vec2(u, 0.5)); }",
          (goral_material_desc){0});
    goral_material_param ramp = {"ramp", .image = image_of(2, 1, (uint32_t[]){BLACK, 0x0000FEFF})};
    goral_material_set(room.scene, object, &ramp);
    goral_material_set_float(room.scene, object, "u", 1);
    assert_row((uint32_t[]){0x0000FEFF}, 1);
    ramp.repeats = true;
    goral_material_set(room.scene, object, &ramp);
    assert_row((uint32_t[]){BLACK}, 1);
    ramp.filter = GORAL_FILTER_LINEAR;
    goral_material_set(room.scene, object, &ramp);
    assert_row((uint32_t[]){0x00007FFF}, 1);
}

TEST(a_material_leaves_the_order_as_it_was) {
    empty_darkroom(BLACK);
    goral_object first = put_block(small, RED, origin, plain);
    goral_object second = goral_object_clone(room.scene, first);
    goral_sprite_set_tint(room.scene, goral_object_clone(room.scene, first), color_of(0x800000FF));
    shade(second, flash, (goral_material_desc){0});
    assert_row((uint32_t[]){0x800000FF}, 1);
}

TEST(an_outline_reaches_past_a_trimmed_frame_and_never_sees_its_neighbours) {
    uint32_t page[8 * 8];
    for (size_t i = 0; i < COUNT_OF(page); i++)
        page[i] = RED;
    for (int32_t rotation = -90; rotation <= 90; rotation += 90) {
        empty_darkroom(BLACK);
        goral_frame frame = {
            {2, 2, 4, 2}, .canvas = {8, 8}, .trim = GORAL_SET({0, 5}), .rotation = rotation};
        shade(put_sprite(sheet_of(image_of(8, 8, page), &frame, 1), origin, plain),
              "void fragment(inout Fragment f) {\n"
              "  if (f.color.a == 0.0 && goral_texel(f.pixel + vec2(1, 0)).a > 0.0) f.color = "
              "vec4(0, 1, "
              "0, 1);\n"
              "  if (f.color.a == 0.0 && goral_texel(f.pixel - vec2(0, 1)).a > 0.0) f.color = "
              "vec4(0, 0, "
              "1, 1);\n"
              "}",
              (goral_material_desc){.margin = 3});
        photograph(16, 16);
        assert_block(RED, 4, 9, 4, 2);
        assert_block(GREEN, 3, 9, 1, 2);
        assert_block(BLUE, 4, 11, 4, 1);
    }
}

TEST(a_fragment_knows_where_and_when_it_is) {
    const struct {
        const char *source;
        uint32_t wanted;
    } cases[] = {
#define SHOW(value) "void fragment(inout Fragment f) { f.color.rgb = vec3(" value ") / 255.0; }"
        {SHOW("floor(f.pixel), f.size.x"), 0x030104FF},
        {SHOW("f.uv * 8.0, f.size.y"), 0x070206FF},
        {SHOW("ceil(f.world)"), 0x040307FF},
        {SHOW("f.screen * 20.0, f.time * 100.0"), 0x110532FF},
#undef SHOW
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        empty_darkroom(BLACK);
        shade(put_block((goral_size){4, 6}, RED, (goral_vec3){2, 1, 6.5f}, plain), cases[i].source,
              (goral_material_desc){0});
        run_steps(room.scene, 30);
        photograph(10, 10);
        assert_int_equal(color_at(8, 2), cases[i].wanted);
    }
}

TEST(light_falls_on_the_colour_and_not_on_the_emission) {
    empty_darkroom(BLACK);
    goral_object object = put_block(small, BLACK, origin, plain);
    shade(object, "void fragment(inout Fragment f) { f.color.rg = vec2(1); f.emission.b = 0.2; }",
          (goral_material_desc){0});
    goral_light_2d_add(
        room.scene, object,
        &(goral_light_2d_desc){GORAL_LIGHT_2D_AMBIENT, .color = GORAL_SET({0, 1, 0, 1})});
    assert_row((uint32_t[]){0x00FF33FF}, 1);
}

TEST(a_frame_with_no_object_takes_another_objects_material) {
    empty_darkroom(BLACK);
    goral_object object = put_block(small, RED, (goral_vec3){50, 0, 0}, plain);
    shade(object, flash,
          (goral_material_desc){.params = &(goral_material_param){"amount", .value.x = 1},
                                .param_count = 1});
    goral_scene_draw_frame(
        room.scene,
        &(goral_frame_draw){goral_sprite_get_state(room.scene, object).sheet, .material = object});
    assert_row((uint32_t[]){WHITE}, 1);
}

TEST(a_shader_that_does_not_compile_says_where_once_and_draws_magenta) {
    empty_darkroom(BLACK);
    goral_object object =
        put_block(small, RED, origin, (goral_sprite_look){.tint = GORAL_SET({0, 1, 0, 1})});
    shade(object,
          "/* two\r\nlines */\r\nvoid fragment(inout Fragment f) {\r\n    f.color = nonesuch;\r\n}",
          (goral_material_desc){0});
    assert_row((uint32_t[]){MAGENTA}, 1);
    goral_light_2d_add(room.scene, object,
                       &(goral_light_2d_desc){GORAL_LIGHT_2D_AMBIENT, .intensity = GORAL_SET(0)});
    assert_row((uint32_t[]){MAGENTA}, 1);
    assert_int_equal(room.log.count, 1);
    assert_contains(room.log.text, "효과 %s.glsl:4:");
    assert_contains(room.log.text, "nonesuch");
}

TEST(a_function_of_the_wrong_form_is_reported_by_the_files_name) {
    empty_darkroom(BLACK);
    shade(put_block(small, RED, origin, plain), "vec4 fragment(vec4 color) { return color; }",
          (goral_material_desc){0});
    assert_row((uint32_t[]){MAGENTA}, 1);
    assert_contains(room.log.text, "효과 %s.glsl: ");
    assert_contains(room.log.text, "fragment");
}

TEST(each_drivers_log_is_put_in_one_form) {
    const char *const cases[][2] = {
        {"0:10003(12): error: `x' undeclared\n0:10004(1): error: more\n",
         "a:3:12: error: `x' undeclared\na:4:1: error: more"},
        {"0(10012) : error C1008: undefined variable\n", "a:12: error C1008: undefined variable"},
        {"ERROR: 0:10001: 'x' : undeclared\nERROR: 1 compilation errors.",
         "a:1: 'x' : undeclared\na: ERROR: 1 compilation errors."},
        {"error: unresolved reference\n", "a: error: unresolved reference"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        goral_error error;
        gr_program_explain(cases[i][0], "a", &error);
        assert_string_equal(error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shared_material_changes_all_its_users_and_one_may_differ),
        cmocka_unit_test(every_kind_of_uniform_takes_its_value),
        cmocka_unit_test(a_palette_swap_reads_its_image_and_is_tinted_afterwards),
        cmocka_unit_test(an_image_is_clamped_and_unfiltered_unless_its_parameter_says_otherwise),
        cmocka_unit_test(a_material_leaves_the_order_as_it_was),
        cmocka_unit_test(an_outline_reaches_past_a_trimmed_frame_and_never_sees_its_neighbours),
        cmocka_unit_test(a_fragment_knows_where_and_when_it_is),
        cmocka_unit_test(light_falls_on_the_colour_and_not_on_the_emission),
        cmocka_unit_test(a_frame_with_no_object_takes_another_objects_material),
        cmocka_unit_test(a_shader_that_does_not_compile_says_where_once_and_draws_magenta),
        cmocka_unit_test(a_function_of_the_wrong_form_is_reported_by_the_files_name),
        cmocka_unit_test(each_drivers_log_is_put_in_one_form),
    };
    return cmocka_run_group_tests(tests, open_darkroom, close_darkroom);
}
