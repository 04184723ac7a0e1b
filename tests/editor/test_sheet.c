#include "desk.h"
#include "edits/sheet.h"

#include <stdlib.h>
#include <string.h>

typedef struct session {
    desk desk;
    ed_sheet sheet;
} session;

// An Aseprite export of `count` frames, numbered through the whole sprite.
static void write_export(const desk *d, int count, const char *tags) {
    char *text = ed_print("%s", "");
    for (int i = 0; i < count; i++) {
        char *longer =
            ed_print("%s%s{'filename': 'hero %d', 'frame': {'x': %d, 'y': 0, 'w': 4, 'h': 4}, "
                     "'duration': 100}",
                     text, i ? "," : "", i, 4 * i);
        free(text);
        text = longer;
    }
    char *whole =
        ed_print("{'frames': [%s], 'meta': {'image': 'hero.png', 'frameTags': [%s]}}", text, tags);
    desk_write(d, "hero.json", whole);
    free(whole);
    free(text);
}

static void reopen(session *s, const char *name) {
    ed_sheet_free(&s->sheet);
    desk_open(&s->desk, name);
    if (!ed_sheet_begin(&s->sheet, &s->desk.document))
        fail_msg("%s", s->desk.document.error.message);
}

static ed_sheet *begin(session *s, const char *name) {
    *s = (session){0};
    desk_begin(&s->desk);
    desk_write(&s->desk, "hero.png", "image 64x32");
    write_export(&s->desk, 5,
                 "{'name': 'idle', 'from': 0, 'to': 1}, {'name': 'run', 'from': 2, 'to': 4}");
    desk_write(
        &s->desk, "own.json",
        "{'goral_sheet': 1, 'source': 'hero.png', 'grid': [8, 8], 'x': [1], 'clips': ["
        "{'name': 'a', 'frames': [1, 0, 1], 'fps': 4, 'events': [{'frame': 2, 'name': 'e'}]},"
        "{'name': 'a', 'keyframes': [[0, 0, 4, 4], [4, 0, 4, 4]]}],"
        "'edits': {'cuts': [[1, 1, 3, 3], [9, 9, 2, 2]], 'frames': {'gone': {'duration': 1}},"
        "'clips': {'b': {'frames': ['gone', '2', 'gone', '3']}}}}");
    reopen(s, name);
    return &s->sheet;
}

static void end(session *s) {
    ed_sheet_free(&s->sheet);
    desk_end(&s->desk);
}

static const json_t *edits_of(const session *s) {
    return json_object_get(s->desk.document.json, "edits");
}

TEST(cuts_become_clips_by_rows_and_go_with_their_events) {
    session s;
    ed_sheet *e = begin(&s, "hero.png");
    const goral_rect rects[] = {{0, 0, 5, 8}, {9, 1, 6, 7}, {0, 20, 4, 4}};
    assert_int_equal(ed_sheet_cut(e, 0, rects, (int32_t[]){0, 0, 1}, 3), 3);
    desk_commit(&s.desk);
    assert_int_equal(ed_sheet_cut(e, 0, rects, (int32_t[]){0, 0, 1}, 3), 0);
    assert_true(ed_sheet_name_clip(e, 0, "걷기") && !ed_sheet_name_clip(e, 0, "row 2"));
    desk_commit(&s.desk);
    ed_sheet_set_event(e, 0, 1, 0, "step");
    ed_sheet_set_offset(e, 1, (goral_vec2){2, -1});
    desk_commit(&s.desk);
    assert_string_equal(clip_text(e->sheet, 0), "걷기: 0 1(step)");
    assert_int_equal(goral_sheet_frame(e->sheet, 2)->canvas.width, 6);
    ed_sheet_uncut(e, 0);
    desk_commit(&s.desk);
    ed_sheet_uncut(e, 1);
    desk_commit(&s.desk);
    assert_json(edits_of(&s),
                "{'cuts': [{'name': 'cut 2', 'rect': [9, 1, 6, 7], 'offset': [2, -1]}], 'clips': "
                "{'걷기': {'frames': ['cut 2'], 'events': [{'frame': 0, 'name': 'step'}]}}}");
    end(&s);
}

TEST(edits_follow_their_frames_through_a_new_export_and_those_that_are_left_over_are_kept) {
    session s;
    ed_sheet *e = begin(&s, "hero.json");
    ed_sheet_set_offset(e, 2, (goral_vec2){3, 0});
    ed_sheet_set_duration(e, 1, 4, 0.25);
    assert_true(ed_sheet_name_clip(e, 1, "sprint"));
    desk_commit(&s.desk);
    assert_true(ed_document_save(e->document));
    assert_json(edits_of(&s),
                "{'frames': {'run#0': {'offset': [3, 0]}, 'run#2': {'duration': 0.25}},"
                " 'clips': {'run': {'name': 'sprint'}}}");

    write_export(&s.desk, 5,
                 "{'name': 'idle', 'from': 0, 'to': 2}, {'name': 'run', 'from': 3, 'to': 4}");
    reopen(&s, "hero.json");
    assert_string_equal(clip_text(e->sheet, 1), "sprint: 3 4");
    assert_near(goral_sheet_frame(e->sheet, 2)->offset.x, 0, 0);
    assert_near(goral_sheet_frame(e->sheet, 3)->offset.x, 3, 0);
    assert_int_equal(json_array_size(e->document->warnings), 1);
    assert_contains(ed_text(json_array_get(e->document->warnings, 0)), "no frame \"run#2\" now");

    ed_sheet_set_offset(e, 3, (goral_vec2){0, 0});
    desk_commit(&s.desk);
    assert_json(json_object_get(edits_of(&s), "frames"), "{'run#2': {'duration': 0.25}}");
    end(&s);
}

TEST(frames_that_are_gone_keep_their_places_in_a_clip) {
    session s;
    ed_sheet *e = begin(&s, "own.json");
    ed_sheet_set_event(e, 2, 1, 0, "hit");
    desk_commit(&s.desk);
    ed_sheet_move(e, 2, 1, 0);
    desk_commit(&s.desk);
    ed_sheet_insert(e, 2, 0, 7);
    desk_commit(&s.desk);
    assert_string_equal(clip_text(e->sheet, 2), "b: 7 3(hit) 2");
    assert_json(
        json_object_get(json_object_get(json_object_get(edits_of(&s), "clips"), "b"), "frames"),
        "['gone', '7', '3', '2', 'gone']");
    end(&s);
}

TEST(a_duration_takes_over_from_a_clips_rate_and_leaves_its_other_frames_as_they_were) {
    session s;
    ed_sheet *e = begin(&s, "own.json");
    ed_sheet_set_duration(e, 0, 0, 1);
    desk_commit(&s.desk);
    assert_near(goral_sheet_clip_duration(e->sheet, 0, GORAL_ONCE), 1.5, 1e-9);
    assert_false(ed_sheet_move_clip(e, 0, 1));
    assert_true(ed_sheet_name_clip(e, 1, "c"));
    desk_commit(&s.desk);
    assert_true(ed_sheet_move_clip(e, 0, 2));
    desk_commit(&s.desk);
    assert_string_equal(clip_text(e->sheet, 0), "c: 32 33");
    assert_string_equal(clip_text(e->sheet, 2), "a: 1 0 1(e)");
    end(&s);
}

static int32_t below(test_random *random, int32_t limit) {
    return (int32_t)random_below(random, (uint32_t)limit);
}

// Each also checks that the engine then shows what was asked for.
static void edit_a_frame(session *s, test_random *random) {
    ed_sheet *e = &s->sheet;
    int32_t count = goral_sheet_frame_count(e->sheet), frame = below(random, count);
    goral_rect rect = {below(random, 50), below(random, 20), 1 + below(random, 9),
                       1 + below(random, 9)};
    int32_t kind = below(random, 5);
    if (kind == 0 && ed_sheet_cut(e, 0, &rect, (int32_t[]){0}, 1)) {
        desk_commit(&s->desk);
        assert_memory_equal(
            &goral_sheet_frame(e->sheet, goral_sheet_frame_count(e->sheet) - 1)->rect, &rect,
            sizeof rect);
    } else if (kind == 1 && frame >= e->first_cut) {
        ed_sheet_uncut(e, frame);
    } else if (kind == 2 && frame >= e->first_cut) {
        ed_sheet_recut(e, frame, rect);
    } else if (kind == 3 && (e->first_cut != 1 || count > 1)) {
        ed_sheet_add_clip(e, "new", &frame, 1);
    } else {
        ed_sheet_set_offset(e, frame, (goral_vec2){(float)rect.x, 0});
        desk_commit(&s->desk);
        assert_near(goral_sheet_frame(e->sheet, frame)->offset.x, rect.x, 0);
    }
}

static void edit_a_clip(session *s, test_random *random) {
    ed_sheet *e = &s->sheet;
    int32_t clips = goral_sheet_clip_count(e->sheet), clip = below(random, clips);
    const goral_sprite_clip *c = goral_sheet_clip(e->sheet, clip);
    int32_t count = c->index_count, place = below(random, count), other = below(random, count);
    int32_t moved = c->indices[place], frame = below(random, goral_sheet_frame_count(e->sheet));
    ed_words name = ed_say("%c", 'a' + below(random, 6));
    switch (below(random, 9)) {
    case 0:
        ed_sheet_remove_clip(e, clip);
        desk_commit(&s->desk);
        assert_int_equal(goral_sheet_clip_count(e->sheet), clips - 1);
        break;
    case 1:
        if (ed_sheet_name_clip(e, clip, name.text)) {
            desk_commit(&s->desk);
            assert_string_equal(goral_sheet_clip(e->sheet, clip)->name, name.text);
        }
        break;
    case 2:
        name = ed_say("%s", clip_text(e->sheet, clip));
        if (ed_sheet_move_clip(e, clip, other = below(random, clips))) {
            desk_commit(&s->desk);
            assert_string_equal(clip_text(e->sheet, other), name.text);
        }
        break;
    case 3:
        ed_sheet_insert(e, clip, place, frame);
        desk_commit(&s->desk);
        assert_int_equal(goral_sheet_clip(e->sheet, clip)->indices[place], frame);
        break;
    case 4:
        ed_sheet_move(e, clip, place, other);
        desk_commit(&s->desk);
        assert_int_equal(goral_sheet_clip(e->sheet, clip)->indices[other], moved);
        break;
    case 5:
        ed_sheet_take_out(e, clip, place);
        break;
    case 6:
        ed_sheet_set_event(e, clip, place, other % 2, frame % 3 ? name.text : NULL);
        break;
    case 7:
        ed_sheet_set_direction(e, clip, (goral_direction)(frame % 4));
        ed_sheet_set_repeat(e, clip, other);
        break;
    default:
        ed_sheet_set_duration(e, clip, moved, 0.5);
        ed_sheet_align(e, clip, place, (ed_landmark)(frame % 2));
    }
}

TEST(any_run_of_edits_loads_and_undone_gives_back_the_first_file) {
    static const char *const files[] = {"own.json", "hero.json", "hero.png"};
    for (uint64_t seed = 0; seed < 30; seed++) {
        session s;
        test_random random = {seed};
        ed_sheet *e = begin(&s, files[seed % 3]);
        ed_document *d = e->document;
        assert_true(ed_document_save(d));
        char *first = strdup(desk_read(&s.desk, ed_file_name(d->path)));
        for (int i = 0; i < 60; i++) {
            if (goral_sheet_clip_count(e->sheet) && below(&random, 3))
                edit_a_clip(&s, &random);
            else
                edit_a_frame(&s, &random);
            desk_commit(&s.desk);
        }
        assert_true(ed_document_save(d));
        char *last = strdup(desk_read(&s.desk, ed_file_name(d->path)));
        assert_string_not_equal(last, first);
        while (d->at)
            assert_true(ed_document_undo(d));
        assert_true(ed_document_save(d));
        assert_string_equal(desk_read(&s.desk, ed_file_name(d->path)), first);
        while (d->at + 1 < d->step_count)
            assert_true(ed_document_redo(d));
        assert_true(ed_document_save(d));
        assert_string_equal(desk_read(&s.desk, ed_file_name(d->path)), last);
        free(first);
        free(last);
        end(&s);
    }
}

TEST(a_cut_outside_a_smaller_image_is_reported_and_kept) {
    session s;
    ed_sheet *e = begin(&s, "hero.png");
    ed_sheet_set_offset(e, 0, (goral_vec2){1, 0});
    desk_commit(&s.desk);
    ed_sheet_cut(e, 0, (goral_rect[]){{0, 0, 4, 4}, {50, 0, 8, 8}}, (int32_t[]){0, 0}, 2);
    desk_commit(&s.desk);
    assert_int_equal(json_array_size(e->document->warnings), 0);
    assert_true(ed_document_save(e->document));
    desk_write(&s.desk, "hero.png", "image 32x32");
    reopen(&s, "hero.png");
    assert_contains(ed_text(json_array_get(e->document->warnings, 0)),
                    "cuts[1]: this cut does not lie");
    assert_rect(goral_sheet_frame(e->sheet, 1)->rect, 0, 0, 0, 0);
    assert_json(json_array_get(json_object_get(edits_of(&s), "cuts"), 1),
                "{'name': 'cut 2', 'rect': [50, 0, 8, 8]}");
    end(&s);
}

TEST(unused_edits_can_be_forgotten) {
    session s;
    ed_sheet *e = begin(&s, "own.json");
    assert_int_equal(json_array_size(e->document->warnings), 4);
    ed_sheet_forget_unused(e);
    desk_commit(&s.desk);
    assert_int_equal(json_array_size(e->document->warnings), 1); // of the unknown key
    assert_string_equal(clip_text(e->sheet, 2), "b: 2 3");
    end(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cuts_become_clips_by_rows_and_go_with_their_events),
        cmocka_unit_test(
            edits_follow_their_frames_through_a_new_export_and_those_that_are_left_over_are_kept),
        cmocka_unit_test(frames_that_are_gone_keep_their_places_in_a_clip),
        cmocka_unit_test(
            a_duration_takes_over_from_a_clips_rate_and_leaves_its_other_frames_as_they_were),
        cmocka_unit_test(any_run_of_edits_loads_and_undone_gives_back_the_first_file),
        cmocka_unit_test(a_cut_outside_a_smaller_image_is_reported_and_kept),
        cmocka_unit_test(unused_edits_can_be_forgotten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
