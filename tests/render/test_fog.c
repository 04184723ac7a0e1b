// Fog on meshes, lines and sprites, and what lies behind them.
#include "render/optics.h"

#define MIST 0xC0D0E0FFu
#define PAINT 0xE04020FFu

static const goral_fog fogs[] = {{GORAL_FOG_LINEAR, .start = 5, .end = 9},
                                 {GORAL_FOG_EXP, .density = 0.15f},
                                 {GORAL_FOG_EXP2, .density = 0.15f}};

static void begin(goral_fog fog) {
    empty_darkroom(BLACK);
    fog.color = (goral_optional_color)GORAL_SET(color_of(MIST));
    CHANGE_SETTINGS(s.fog = fog);
    put_camera((goral_vec3){100, 0, 4}, (goral_camera_desc){.fov = 2});
}

// Of the plane z = 0, at a pixel.
static double remaining(goral_fog fog, int32_t x, int32_t y) {
    double d = -4 / unit(triple_of(ray_through(x, y).direction)).v[2];
    return fog.mode == GORAL_FOG_LINEAR
               ? fmax(fmin((fog.end - d) / (fog.end - fog.start), 1), 0)
               : exp(-pow(fog.density * d, fog.mode == GORAL_FOG_EXP ? 1 : 2));
}

static double part_of(uint32_t color, int part) {
    return (color >> (24 - 8 * part) & 255) / 255.0;
}

static triple mixed(uint32_t from, uint32_t to, double share) {
    triple result;
    for (int i = 0; i < 3; i++)
        result.v[i] = part_of(from, i) + (part_of(to, i) - part_of(from, i)) * share;
    return result;
}

static void put_wall(uint32_t color, goral_blend blend) {
    put_block((goral_size){40, 40}, color, (goral_vec3){100, 0, 0},
              (goral_sprite_look){.blend = blend});
}

TEST(each_fog_veils_meshes_lines_and_sprites_alike) {
    const goral_optional_color paint = GORAL_SET(color_of(PAINT));
    for (size_t trial = 0; trial < 3 * COUNT_OF(fogs); trial++) {
        begin(fogs[trial / 3]);
        if (trial % 3 == 0)
            put_wall(PAINT, GORAL_BLEND_ALPHA);
        else if (trial % 3 == 1)
            put_mesh((goral_vec3){100, 0, -0.5f},
                     (goral_mesh_desc){.size = {40, 40, 1}, .color = paint, .unlit = true});
        else
            goral_lines_add(room.scene, goral_object_create(room.scene, NULL),
                            &(goral_lines_desc){(goral_vec3[]){{0, 0, 0}, {200, 0, 0}}, 2, paint, 3,
                                                .unlit = true});
        photograph(30, 15);
        for (int32_t x = 0; x < 30; x++)
            assert_shown(x, 7, mixed(MIST, PAINT, remaining(fogs[trial / 3], x, 7)), 1);
    }
}

TEST(what_blends_adds_or_multiplies_fades_into_the_fog) {
    const goral_blend blends[] = {GORAL_BLEND_ALPHA, GORAL_BLEND_ADDITIVE, GORAL_BLEND_MULTIPLY};
    for (size_t trial = 0; trial < COUNT_OF(blends); trial++) {
        begin(fogs[0]);
        CHANGE_SETTINGS(s.background.value = color_of(0x606060FF));
        put_wall(0xE0402066, blends[trial]);
        photograph(30, 15);
        for (int32_t x = 0; x < 30; x++) {
            double left = remaining(fogs[0], x, 7), ground = 0x60 / 255.0;
            triple want = mixed(MIST, PAINT, left);
            for (int i = 0; i < 3; i++)
                want.v[i] = trial == 0   ? 0.6 * ground + 0.4 * want.v[i]
                            : trial == 1 ? ground + 0.4 * left * part_of(PAINT, i)
                                         : ground * (1 - 0.4 * left * (1 - part_of(PAINT, i)));
            assert_shown(x, 7, want, 1.5);
        }
    }
}

TEST(the_background_may_follow_the_fog_and_the_screen_is_clear_of_it) {
    begin((goral_fog){GORAL_FOG_EXP, .density = 100, .as_background = true});
    goral_scene_set_layer(room.scene, &(goral_layer_desc){.layer = -1, .screen = true});
    put_block((goral_size){2, 2}, PAINT, (goral_vec3){0}, (goral_sprite_look){.layer = -1});
    put_mesh((goral_vec3){106, 0, 0}, (goral_mesh_desc){.size = {3, 3, 3}, .unlit = true});
    photograph(16, 8);
    for (int32_t i = 0; i < 16 * 8; i++)
        assert_true(color_at(i % 16, i / 16) == MIST || color_at(i % 16, i / 16) == PAINT);
    assert_block(PAINT, 7, 3, 2, 2);
}

TEST(the_sky_needs_parts_and_no_background_and_meets_the_fog) {
    begin((goral_fog){0});
    CHANGE_SETTINGS(s.background.set = false, s.tone_map = GORAL_TONE_MAP_NONE,
                    s.sky = (goral_sky){GORAL_SET(color_of(BLUE)), GORAL_SET(color_of(BLUE)),
                                        GORAL_SET(color_of(GREEN)), .no_sun = true});
    goral_scene_draw_mesh(
        room.scene, goral_mat4_from_transform((goral_transform){{-99, 0, 0}, .scale = {1, 1, 1}}),
        NULL);
    photograph(8, 8);
    assert_int_equal(color_at(4, 0), color_at(4, 7));
    put_mesh((goral_vec3){0}, (goral_mesh_desc){0});
    photograph(8, 8);
    assert_int_equal(color_at(4, 0), BLUE);
    assert_int_equal(color_at(4, 7), GREEN);
    CHANGE_SETTINGS(s.fog.mode = GORAL_FOG_EXP, s.fog.density = 1);
    put_block((goral_size){2, 2}, PAINT, (goral_vec3){0}, (goral_sprite_look){.layer = -1});
    photograph(8, 8);
    assert_int_equal(color_at(4, 0), BLUE);
    assert_int_equal(color_at(4, 4), MIST);
    CHANGE_SETTINGS(s.background.set = true);
    photograph(8, 8);
    assert_block(BLACK, 0, 0, 8, 8);
}

TEST(mist_veils_by_the_part_of_the_way_that_is_below_its_top) {
    for (int trial = 0; trial < 2; trial++) {
        const double top = trial ? 1 : -1; // the eye is at zero
        begin((goral_fog){.mist_top = (float)top, .mist_density = 0.3f});
        put_wall(PAINT, GORAL_BLEND_ALPHA);
        photograph(15, 30);
        for (int32_t y = 0; y < 30; y++) {
            triple way = unit(triple_of(ray_through(7, y).direction));
            double length = -4 / way.v[2], sunk = 0;
            for (int i = 0; i < 1000; i++)
                sunk += way.v[1] * length * (i + 0.5) / 1000 < top ? length / 1000 : 0;
            assert_shown(7, y, mixed(MIST, PAINT, exp(-0.3 * sunk)), 1.5);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fog_veils_meshes_lines_and_sprites_alike),
        cmocka_unit_test(what_blends_adds_or_multiplies_fades_into_the_fog),
        cmocka_unit_test(the_background_may_follow_the_fog_and_the_screen_is_clear_of_it),
        cmocka_unit_test(the_sky_needs_parts_and_no_background_and_meets_the_fog),
        cmocka_unit_test(mist_veils_by_the_part_of_the_way_that_is_below_its_top),
    };
    return cmocka_run_group_tests(tests, open_darkroom, close_darkroom);
}
