#include "support/stage.h"

static goral_sheet *make(goral_sheet_desc desc, goral_error *error) {
    goral_image *image = new_image(40, 30);
    desc.image = desc.base ? NULL : image;
    goral_sheet *sheet = goral_sheet_create(&desc, error);
    goral_image_release(image);
    return sheet;
}

static void assert_corner(const goral_sheet *sheet, int32_t frame, int32_t x, int32_t y) {
    assert_int_equal(goral_sheet_frame(sheet, frame)->rect.x, x);
    assert_int_equal(goral_sheet_frame(sheet, frame)->rect.y, y);
}

// The frames at the middle of each tenth of a second.
static const char *frames_shown(goral_direction direction, int32_t own_repeat,
                                goral_repeat repeat) {
    static char text[16];
    goral_sheet *sheet =
        new_sheet(&(goral_sprite_clip){"a", .indices = (int32_t[]){0, 1, 2}, .index_count = 3,
                                       .direction = direction, .repeat = own_repeat},
                  1);
    for (int i = 0; i < 10; i++)
        text[i] = (char)('0' + goral_sheet_frame_at(sheet, 0, repeat, 0.1 * i + 0.05));
    goral_sheet_release(sheet);
    return text;
}

TEST(a_sheet_with_no_frames_is_its_whole_image) {
    goral_sheet *sheet = make((goral_sheet_desc){0}, NULL);
    assert_int_equal(goral_sheet_frame_count(sheet), 1);
    assert_memory_equal(&goral_sheet_frame(sheet, 0)->rect, (&(goral_rect){0, 0, 40, 30}),
                        sizeof(goral_rect));
    assert_int_equal(goral_sheet_clip_count(sheet), 0);
    goral_sheet_release(sheet);
}

TEST(a_grid_reads_across_and_then_down) {
    goral_sprite_clip clip = {
        "a", .grid = {.cell = {10, 8}, .origin = {3, 1}, .spacing = {2, 1}, .count = 5},
        .canvas = {14, 12}, .fps = 16};
    goral_sheet *sheet = make((goral_sheet_desc){.clips = &clip, .clip_count = 1}, NULL);
    assert_int_equal(goral_sheet_frame_count(sheet), 5);
    assert_corner(sheet, 2, 27, 1);
    assert_corner(sheet, 4, 15, 10);
    assert_int_equal(goral_sheet_frame(sheet, 4)->trim.value.x, 2);
    assert_near(goral_sheet_clip_duration(sheet, 0, GORAL_LOOP), 5.0 / 16, 0);
    goral_sheet_release(sheet);
}

TEST(keyframes_of_different_sizes_sit_centred_in_one_canvas) {
    const goral_frame keyframes[] = {{.rect = {0, 0, 10, 20}, .duration = 0.25},
                                     {.rect = {10, 0, 30, 6}, .duration = 0.05}};
    goral_sheet *sheet =
        make((goral_sheet_desc){.clips = &(goral_sprite_clip){"a", keyframes, .keyframe_count = 2},
                                .clip_count = 1},
             NULL);
    for (int32_t i = 0; i < 2; i++) {
        const goral_frame *frame = goral_sheet_frame(sheet, i);
        assert_true(frame->canvas.width == 30 && frame->canvas.height == 20);
        assert_int_equal(2 * frame->trim.value.x + frame->rect.width, 30);
        assert_int_equal(2 * frame->trim.value.y + frame->rect.height, 20);
    }
    assert_near(goral_sheet_clip_duration(sheet, 0, GORAL_ONCE), 0.3, 1e-15);
    goral_sheet_release(sheet);
}

TEST(a_ping_pong_shows_its_end_frames_once) {
    assert_string_equal(frames_shown(GORAL_DIRECTION_FORWARD, 0, GORAL_AS_CLIP), "0120120120");
    assert_string_equal(frames_shown(GORAL_DIRECTION_REVERSE, 0, GORAL_AS_CLIP), "2102102102");
    assert_string_equal(frames_shown(GORAL_DIRECTION_PINGPONG, 0, GORAL_AS_CLIP), "0121012101");
    assert_string_equal(frames_shown(GORAL_DIRECTION_PINGPONG_REVERSE, 0, GORAL_AS_CLIP),
                        "2101210121");
}

TEST(each_way_of_a_ping_pong_is_a_pass_and_the_last_frame_is_held) {
    assert_string_equal(frames_shown(GORAL_DIRECTION_FORWARD, 2, GORAL_AS_CLIP), "0120122222");
    assert_string_equal(frames_shown(GORAL_DIRECTION_FORWARD, 2, GORAL_ONCE), "0122222222");
    assert_string_equal(frames_shown(GORAL_DIRECTION_FORWARD, 2, GORAL_LOOP), "0120120120");
    assert_string_equal(frames_shown(GORAL_DIRECTION_REVERSE, 0, GORAL_ONCE), "2100000000");
    assert_string_equal(frames_shown(GORAL_DIRECTION_PINGPONG, GORAL_ONCE, GORAL_AS_CLIP),
                        "0121000000");
    assert_string_equal(frames_shown(GORAL_DIRECTION_PINGPONG, 1, GORAL_AS_CLIP), "0122222222");
    assert_string_equal(frames_shown(GORAL_DIRECTION_PINGPONG, 0, GORAL_ONCE), "0121000000");
    assert_string_equal(frames_shown(GORAL_DIRECTION_PINGPONG_REVERSE, 0, 3), "2101210000");
}

TEST(a_duration_given_as_a_float_ends_on_time) {
    const goral_frame keyframes[] = {{.rect = {0, 0, 1, 1}, .duration = 0.1f},
                                     {.rect = {1, 0, 1, 1}, .duration = 0.1f}};
    goral_sheet *sheet =
        make((goral_sheet_desc){.clips = &(goral_sprite_clip){"a", keyframes, .keyframe_count = 2},
                                .clip_count = 1},
             NULL);
    assert_int_equal(goral_sheet_frame_at(sheet, 0, GORAL_LOOP, 0.1), 1);
    goral_sheet_release(sheet);
}

TEST(clips_of_one_name_keep_their_own_frames) {
    const goral_sprite_clip clips[] = {{"fall", .indices = (int32_t[]){3}, .index_count = 1},
                                       {"fall", .indices = (int32_t[]){7}, .index_count = 1}};
    goral_sheet *sheet = new_sheet(clips, 2);
    assert_int_equal(
        goral_sheet_frame_at(sheet, goral_sheet_find_clip(sheet, "fall"), GORAL_LOOP, 0), 3);
    assert_int_equal(goral_sheet_frame_at(sheet, goral_sheet_find_clip(sheet, "#1"), GORAL_LOOP, 0),
                     7);
    assert_int_equal(goral_sheet_find_clip(sheet, "#2"), -1);
    goral_sheet_release(sheet);
}

TEST(a_sheet_adds_to_its_base_and_replaces_clips_by_name) {
    goral_sheet *base = new_sheet((goral_sprite_clip[]){{.name = "a"}, {.name = "b"}}, 2);
    const goral_sprite_clip clips[] = {{"c", .grid.cell = {8, 16}},
                                       {"a", .indices = (int32_t[]){5}, .index_count = 1}};
    goral_sheet *sheet =
        make((goral_sheet_desc){.base = base, .clips = clips, .clip_count = 2}, NULL);
    goral_sheet_release(base);
    assert_int_equal(goral_sheet_clip_count(sheet), 3);
    assert_int_equal(goral_sheet_frame_at(sheet, 0, GORAL_LOOP, 0), 5);
    assert_int_equal(goral_sheet_clip(sheet, 1)->index_count, 16);
    assert_int_equal(goral_sheet_frame_at(sheet, 2, GORAL_LOOP, 0.15), 17);
    goral_sheet_release(sheet);
}

TEST(a_wrong_clip_is_refused_by_name) {
    const goral_frame past_the_edge = {.rect = {35, 0, 6, 1}};
    const goral_frame turned_past_the_edge = {.rect = {0, 0, 31, 1}, .rotation = 90};
    const goral_frame too_short = {.rect = {0, 0, 1, 1}, .duration = -1};
    const struct {
        goral_sprite_clip clip;
        const char *cause;
    } cases[] = {
        {{"a", &past_the_edge, .keyframe_count = 1}, "6x1 at 35,0 does not lie within its 40x30"},
        {{"a", &turned_past_the_edge, .keyframe_count = 1}, "1x31"},
        {{"a", &too_short, .keyframe_count = 1}, "duration"},
        {{"a", .keyframes = &past_the_edge}, "count"},
        {{"a", .grid = {.cell = {20, 20}, .count = 3}}, "2 cells of 20x20 fit"},
        {{"a", .grid = {.cell = {20, 0}}}, "no pixels"},
        {{"a", .grid.cell = {20, 20}, .fps = NAN}, "fps"},
        {{"a", .indices = (int32_t[]){0}, .index_count = 1}, "frame 0"},
        {{"a", .grid.cell = {20, 20}, .events = &(goral_frame_event){2, "hit"}, .event_count = 1},
         "\"hit\" is on frame 2"},
        {{.name = "a"}, "no frames"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        goral_error error;
        assert_null(make((goral_sheet_desc){.clips = &cases[i].clip, .clip_count = 1}, &error));
        assert_contains(error.message, "clip \"a\"");
        assert_contains(error.message, cases[i].cause);
    }
}

static bool make_with(goral_allocator allocator) {
    const goral_sprite_clip clips[] = {
        {"a", .grid.cell = {2, 2}, .events = &(goral_frame_event){0, "hit"}, .event_count = 1},
        {"a", .grid.cell = {1, 1}}};
    goral_sheet *sheet =
        make((goral_sheet_desc){.clips = clips, .clip_count = 2, .allocator = allocator}, NULL);
    goral_sheet_release(sheet);
    return sheet != NULL;
}

TEST(running_out_of_memory_leaks_nothing) {
    refuse_each_allocation(make_with);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sheet_with_no_frames_is_its_whole_image),
        cmocka_unit_test(a_grid_reads_across_and_then_down),
        cmocka_unit_test(keyframes_of_different_sizes_sit_centred_in_one_canvas),
        cmocka_unit_test(a_ping_pong_shows_its_end_frames_once),
        cmocka_unit_test(each_way_of_a_ping_pong_is_a_pass_and_the_last_frame_is_held),
        cmocka_unit_test(a_duration_given_as_a_float_ends_on_time),
        cmocka_unit_test(clips_of_one_name_keep_their_own_frames),
        cmocka_unit_test(a_sheet_adds_to_its_base_and_replaces_clips_by_name),
        cmocka_unit_test(a_wrong_clip_is_refused_by_name),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
