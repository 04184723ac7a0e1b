// Lit pictures, held against the manual's formulas worked out in doubles.
#include "render/darkroom.h"

enum {
    SIDE = 64
};

#define SURFACE 0xC8A078FFu

typedef struct lamp {
    goral_light_2d_desc desc;
    goral_vec2 at;
    float turn;
} lamp;

static const goral_vec3 origin;

static double decode(double c) {
    return c <= 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4);
}

static double encode(double c) {
    return c <= 0.0031308 ? c * 12.92 : 1.055 * pow(fmin(c, 1), 1 / 2.4) - 0.055;
}

static goral_object put_lamp(lamp l) {
    goral_object object = goral_object_create(
        room.scene,
        &(goral_object_desc){.position = {l.at.x, l.at.y, 5},
                             .rotation = goral_quat_from_euler((goral_vec3){0, 0, l.turn})});
    assert_true(goral_light_2d_add(room.scene, object, &l.desc));
    return object;
}

static lamp ambient(float level) {
    return (lamp){.desc = {GORAL_LIGHT_2D_AMBIENT, .intensity = GORAL_SET(level)}};
}

static double strength(const lamp *l, double x, double y, goral_vec3 normal) {
    const goral_light_2d_desc *d = &l->desc;
    double share = 1;
    double toward[3] = {l->at.x - x, l->at.y - y, d->height.set ? d->height.value : d->radius / 4};
    double turn = l->turn;
    if (d->kind == GORAL_LIGHT_2D_AMBIENT)
        return 1;
    if (d->kind == GORAL_LIGHT_2D_DIRECTIONAL) {
        double up = d->elevation.set ? d->elevation.value : GORAL_PI / 4;
        memcpy(toward, (double[]){-cos(turn) * cos(up), -sin(turn) * cos(up), sin(up)},
               sizeof toward);
    } else {
        share = fmax(1 - hypot(toward[0], toward[1]) / d->radius, 0);
    }
    if (d->kind == GORAL_LIGHT_2D_SPOT) {
        double off_axis = cos(atan2(-toward[1], -toward[0]) - turn);
        double outer = cos(d->cone / 2.0);
        share *= fmin(fmax((off_axis - outer) / (cos(d->cone / 4.0) - outer), 0), 1);
    }
    double length = hypot(hypot(toward[0], toward[1]), toward[2]);
    double facing = (normal.x * toward[0] + normal.y * toward[1] + normal.z * toward[2]) / length;
    double level = toward[2] / length;
    return share * share * fmax(1 + (facing - level) / fmax(level, 0.25), 0);
}

static void assert_lit(int32_t x, int32_t y, const lamp *lamps, size_t count, goral_vec3 normal) {
    for (int part = 0; part < 3; part++) {
        double light = 0;
        for (const lamp *l = lamps; l < lamps + count; l++) {
            goral_color c = l->desc.color.set ? l->desc.color.value : color_of(WHITE);
            light += decode((float[]){c.r, c.g, c.b}[part]) *
                     (l->desc.intensity.set ? l->desc.intensity.value : 1) *
                     strength(l, x + 0.5 - SIDE / 2.0, SIDE / 2.0 - y - 0.5, normal);
        }
        int shift = 24 - 8 * part;
        assert_near(color_at(x, y) >> shift & 255,
                    255 * encode(decode((SURFACE >> shift & 255) / 255.0) * light), 2);
    }
}

static goral_object put_floor(goral_sprite_look look) {
    return put_block((goral_size){SIDE, SIDE}, SURFACE, origin, look);
}

static lamp random_lamp(test_random *random, goral_light_2d_kind kind, float intensity) {
    lamp l = {{kind, .intensity = GORAL_SET(intensity)}, .turn = random_between(random, -3, 3)};
    l.desc.color =
        (goral_optional_color)GORAL_SET(color_of(random_below(random, 1 << 24) << 8 | 255));
    l.desc.radius = random_between(random, 8, 40);
    l.desc.cone = random_between(random, 1, 4);
    l.at.x = roundf(random_between(random, -40, 40));
    l.at.y = roundf(random_between(random, -40, 40));
    return l;
}

TEST(two_hundred_lights_of_every_kind_add_up_in_linear_light) {
    test_random random = {3};
    static lamp lamps[200];
    empty_darkroom(BLACK);
    put_floor((goral_sprite_look){.filter = GORAL_FILTER_LINEAR}); // which is not nudged
    lamps[0] = ambient(0.02f);
    lamps[1] = random_lamp(&random, GORAL_LIGHT_2D_DIRECTIONAL, 0.05f);
    for (size_t i = 2; i < COUNT_OF(lamps); i++)
        lamps[i] = random_lamp(&random, i % 2 ? GORAL_LIGHT_2D_POINT : GORAL_LIGHT_2D_SPOT, 0.4f);
    for (size_t i = 0; i < COUNT_OF(lamps); i++)
        put_lamp(lamps[i]);
    photograph(SIDE, SIDE);
    for (int32_t i = 0; i < SIDE * SIDE; i += 3)
        assert_lit(i % SIDE, i / SIDE, lamps, COUNT_OF(lamps), (goral_vec3){0, 0, 1});
}

TEST(lights_out_of_view_take_no_place_from_those_in_it) {
    empty_darkroom(BLACK);
    put_floor((goral_sprite_look){0});
    for (int i = 0; i < 600; i++)
        put_lamp((lamp){{.radius = 20}, .at = {53, (float)i - 300}});
    const lamp lamps[] = {ambient(0), {{.radius = 30}, .at = {-45, 0}}};
    put_lamp(lamps[0]);
    put_lamp(lamps[1]);
    photograph(SIDE, SIDE);
    for (int32_t x = 0; x < SIDE; x++)
        assert_lit(x, 30, lamps, 2, (goral_vec3){0, 0, 1});
}

TEST(of_too_many_lights_the_nearest_are_shown) {
    empty_darkroom(BLACK);
    put_floor((goral_sprite_look){0});
    for (int i = 0; i < 300; i++)
        put_lamp((lamp){{.radius = 2}, .at = {30, 30}});
    const lamp lamps[] = {{.desc.radius = 10}, ambient(0.1f)};
    put_lamp(lamps[0]);
    put_lamp(lamps[1]);
    photograph(SIDE, SIDE);
    assert_lit(30, 30, lamps, 2, (goral_vec3){0, 0, 1});
}

TEST(what_no_light_reaches_keeps_its_exact_colours) {
    static uint32_t greys[256];
    for (uint32_t i = 0; i < 256; i++)
        greys[i] = i * 0x01010100u | 255;
    empty_darkroom(BLACK);
    put_sprite(sheet_of(image_of(16, 16, greys), NULL, 0), origin, (goral_sprite_look){0});
    put_lamp((lamp){{.radius = 10}, .at = {25, 25}});
    photograph(SIDE, SIDE);
    for (int32_t i = 0; i < 256; i++)
        assert_int_equal(color_at(24 + i % 16, 24 + i / 16), greys[i]);
}

TEST(light_keeps_to_its_layers_and_spares_what_is_unlit) {
    empty_darkroom(BLUE);
    goral_scene_set_layer(room.scene, &(goral_layer_desc){2, .unlit = true});
    goral_scene_set_layer(room.scene, &(goral_layer_desc){3, .screen = true});
    const goral_sprite_look looks[] = {
        {.layer = -1}, {0}, {.layer = 1}, {.layer = 1, .unlit = true}, {.layer = 2}, {.layer = 3}};
    for (size_t i = 0; i < COUNT_OF(looks); i++)
        put_block((goral_size){2, 2}, WHITE, (goral_vec3){(float)i * 2 - 5, 0, 0}, looks[i]);
    put_lamp((lamp){
        .desc = {GORAL_LIGHT_2D_AMBIENT, GORAL_SET(color_of(RED)), .first_layer = GORAL_SET(0)}});
    put_lamp((lamp){.desc = {GORAL_LIGHT_2D_DIRECTIONAL, GORAL_SET(color_of(GREEN)),
                             .first_layer = GORAL_SET(1), .last_layer = GORAL_SET(1)}});
    put_lamp((lamp){.desc = {GORAL_LIGHT_2D_AMBIENT, .off = true}});
    photograph(12, 2);
    const uint32_t wanted[] = {WHITE, RED, 0xFFFF00FF, WHITE, WHITE, WHITE};
    for (int32_t i = 0; i < 6; i++)
        assert_int_equal(color_at(2 * i, 0), wanted[i]);
}

TEST(a_lights_colour_and_intensity_change_by_themselves) {
    empty_darkroom(BLACK);
    assert_false(goral_light_2d_set_intensity(room.scene, put_floor((goral_sprite_look){0}), 1));
    assert_scene_error(room.scene, "has no light");
    goral_object light = put_lamp(ambient(1));
    const lamp wanted = {
        .desc = {GORAL_LIGHT_2D_AMBIENT, GORAL_SET({1, 0.5f, 0, 1}), .intensity = GORAL_SET(0.3f)}};
    assert_true(goral_light_2d_set_color(room.scene, light, wanted.desc.color.value));
    assert_true(goral_light_2d_set_intensity(room.scene, light, 0.3f));
    photograph(SIDE, SIDE);
    assert_lit(3, 3, &wanted, 1, (goral_vec3){0, 0, 1});
}

TEST(a_shadow_that_multiplies_is_not_lit_a_second_time) {
    empty_darkroom(BLACK);
    put_floor((goral_sprite_look){0});
    put_block((goral_size){8, 8}, WHITE, origin,
              (goral_sprite_look){.order = 1, .blend = GORAL_BLEND_MULTIPLY});
    put_lamp(ambient(0.2f));
    photograph(SIDE, SIDE);
    assert_int_equal(color_at(32, 32), color_at(0, 0));
}

TEST(a_light_moves_with_the_parallax_of_its_layer) {
    empty_darkroom(BLACK);
    goral_scene_set_layer(room.scene, &(goral_layer_desc){-1, .parallax = GORAL_SET({0, 0})});
    put_floor((goral_sprite_look){.layer = -1});
    const lamp lamps[] = {ambient(0), {{.radius = 20, .layer = -1}, .at = {5, 0}}};
    put_lamp(lamps[0]);
    put_lamp(lamps[1]);
    put_camera((goral_vec3){300, -70, 0}, (goral_camera_desc){.ortho_height = SIDE});
    photograph(SIDE, SIDE);
    for (int32_t x = 0; x < SIDE; x++)
        assert_lit(x, 28, lamps, 2, (goral_vec3){0, 0, 1});
}

// ---- Normal maps: two frames, each 6x4 at (1, 2) on a canvas of 8x8

enum {
    PAGE = 16
};

static uint32_t normal_texel(int32_t frame, int32_t x, int32_t y) {
    test_random random = {(uint64_t)(frame * 64 + y * 8 + x)};
    random_below(&random, 2);
    uint32_t red = 40 + random_below(&random, 176);
    return red << 24 | (40 + random_below(&random, 176)) << 16 | 0xD0FF;
}

// Lays out one frame at `corner`. A frame that is not trimmed has all its canvas there.
static goral_frame pack(uint32_t *page, int32_t frame, goral_point corner, int32_t rotation,
                        bool trimmed, bool normals) {
    goral_rect cut = trimmed ? (goral_rect){1, 2, 6, 4} : (goral_rect){0, 0, 8, 8};
    for (int32_t i = 0; i < cut.width * cut.height; i++) {
        int32_t x = i % cut.width;
        int32_t y = i / cut.width;
        goral_point at = rotation > 0   ? (goral_point){cut.height - 1 - y, x}
                         : rotation < 0 ? (goral_point){y, cut.width - 1 - x}
                                        : (goral_point){x, y};
        page[(corner.y + at.y) * PAGE + corner.x + at.x] =
            normals ? normal_texel(frame, cut.x + x, cut.y + y) : SURFACE;
    }
    return (goral_frame){{corner.x, corner.y, cut.width, cut.height},
                         .canvas = {8, 8},
                         .trim = GORAL_SET({cut.x, cut.y}),
                         .rotation = rotation};
}

static const goral_sheet *packed_sheet(int32_t rotation, bool trimmed, bool normals, bool swapped) {
    uint32_t page[PAGE * PAGE] = {0};
    goral_frame frames[2];
    for (int32_t i = 0; i < 2; i++) {
        frames[i] = pack(page, i, (goral_point){(i ^ swapped) * 8, (i ^ swapped) * 7}, rotation,
                         trimmed, normals);
        frames[i].offset.x = normals ? 0 : (float)i * 3;
    }
    return sheet_of(image_of(PAGE, PAGE, page), frames, 2);
}

static void assert_relief(const goral_sprite_look *look, int32_t frame, int quarters,
                          const lamp *lamps, size_t count) {
    for (int32_t i = 0; i < 6 * 4; i++) {
        goral_point on_canvas = {1 + i % 6, 2 + i / 6};
        uint32_t texel = normal_texel(frame, on_canvas.x, on_canvas.y);
        goral_vec3 normal = {(float)(texel >> 24) - 128, (float)(texel >> 16 & 255) - 128,
                             (float)(texel >> 8 & 255) - 128};
        goral_vec3 place = {(float)(on_canvas.x + frame * 3) - 3.5f, 3.5f - (float)on_canvas.y, 0};
        goral_vec3 *both[] = {&normal, &place};
        for (size_t k = 0; k < 2; k++) {
            goral_vec3 *v = both[k];
            *v = (goral_vec3){look->flip_x ? -v->x : v->x, look->flip_y ? -v->y : v->y, v->z};
            for (int turn = 0; turn < quarters; turn++)
                *v = (goral_vec3){-v->y, v->x, v->z};
        }
        assert_lit((int32_t)(place.x + SIDE / 2.0f), (int32_t)(SIDE / 2.0f - place.y), lamps, count,
                   goral_vec3_normalize(normal));
    }
}

TEST(normals_follow_the_frame_under_every_flip_turn_and_packing) {
    const lamp lamps[] = {ambient(0.02f),
                          {{.radius = 60, .intensity = GORAL_SET(0.5f)}, .at = {-15, 9}},
                          {{GORAL_LIGHT_2D_DIRECTIONAL, GORAL_SET({0.2f, 0.3f, 0.6f, 1}),
                            .elevation = GORAL_SET(0.2f)},
                           .turn = 2}};
    for (int packing = 0; packing < 3 * 4; packing++) {
        empty_darkroom(BLACK);
        for (size_t i = 0; i < COUNT_OF(lamps); i++)
            put_lamp(lamps[i]);
        int32_t rotation = packing % 3 * 90 - 90;
        const goral_sheet *sheet = packed_sheet(rotation, true, false, false);
        // Either a plain image laid out as the sheet is, or a sheet packed in a way of its own.
        const goral_sheet *normals =
            packing / 3 == 3
                ? sheet_of(goral_sheet_page(packed_sheet(rotation, true, true, false), 0), NULL, 0)
                : packed_sheet(packing / 3 * 90 - 90, packing % 2, true, true);
        goral_object object = put_sprite(sheet, origin, (goral_sprite_look){0});
        for (int pose = 0; pose < 32; pose++) {
            goral_sprite_look look = {.normals = normals, .flip_x = pose & 1, .flip_y = pose & 2};
            assert_true(goral_sprite_set_look(room.scene, object, &look));
            goral_sprite_show_frame(room.scene, object, pose >> 2 & 1);
            int quarters = pose >> 3;
            goral_object_set_rotation(
                room.scene, object,
                goral_quat_from_euler((goral_vec3){0, 0, (float)quarters * GORAL_PI / 2}));
            photograph(SIDE, SIDE);
            assert_relief(&look, pose >> 2 & 1, quarters, lamps, COUNT_OF(lamps));
        }
    }
}

TEST(normals_that_fit_neither_way_are_refused) {
    empty_darkroom(BLACK);
    goral_object object =
        put_sprite(packed_sheet(0, true, false, false), origin, (goral_sprite_look){0});
    assert_false(goral_sprite_set_look(
        room.scene, object,
        &(goral_sprite_look){.normals = sheet_of(image_of(8, 9, NULL), NULL, 0)}));
    assert_scene_error(
        room.scene, "a sheet of 2 frames or one image of 16x16, and it has 1 on an image of 8x9");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_hundred_lights_of_every_kind_add_up_in_linear_light),
        cmocka_unit_test(lights_out_of_view_take_no_place_from_those_in_it),
        cmocka_unit_test(of_too_many_lights_the_nearest_are_shown),
        cmocka_unit_test(what_no_light_reaches_keeps_its_exact_colours),
        cmocka_unit_test(light_keeps_to_its_layers_and_spares_what_is_unlit),
        cmocka_unit_test(a_lights_colour_and_intensity_change_by_themselves),
        cmocka_unit_test(a_shadow_that_multiplies_is_not_lit_a_second_time),
        cmocka_unit_test(a_light_moves_with_the_parallax_of_its_layer),
        cmocka_unit_test(normals_follow_the_frame_under_every_flip_turn_and_packing),
        cmocka_unit_test(normals_that_fit_neither_way_are_refused),
    };
    return cmocka_run_group_tests(tests, open_darkroom, close_darkroom);
}
