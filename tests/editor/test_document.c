#include "desk.h"
#include "edits/scene.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static const char odd_layout[] = "\xEF\xBB\xBF{ 'goral':1, 'studio': {'note': '메모'},\r\n"
                                 "'objects':[ {'name':'a', 'position':[1.50,2], 'tag': 7} ] }";

typedef struct session {
    desk desk;
    ed_scene scene;
} session;

static ed_document *begin(session *s) {
    desk_begin(&s->desk);
    desk_write(&s->desk, "level.json", odd_layout);
    desk_open(&s->desk, "level.json");
    s->scene = (ed_scene){.document = &s->desk.document};
    assert_true(ed_scene_begin(&s->scene));
    s->desk.document.recovery_path = ed_print("%s/recovery", s->desk.folder);
    return &s->desk.document;
}

static void end(session *s) {
    ed_scene_free(&s->scene);
    desk_end(&s->desk);
}

static void rename_to(session *s, const char *name) {
    ed_scene_rename(&s->scene, 0, name);
    desk_commit(&s->desk);
}

static const char *name_in(const session *s) {
    return goral_object_name(s->scene.scene, s->scene.nodes[0].object);
}

TEST(an_unchanged_file_keeps_its_bytes_and_a_changed_one_its_unknown_keys) {
    session s;
    ed_document *d = begin(&s);
    char *first = strdup(desk_read(&s.desk, "level.json"));
    assert_true(ed_document_save(d));
    assert_string_equal(desk_read(&s.desk, "level.json"), first);

    rename_to(&s, "영웅 \"%s\"");
    assert_true(ed_document_has_changes(d) && ed_document_save(d) && !ed_document_has_changes(d));
    assert_contains(desk_read(&s.desk, "level.json"), "\"studio\": {\"note\": \"메모\"}");
    assert_contains(desk_read(&s.desk, "level.json"),
                    "{\"name\": \"영웅 \\\"%s\\\"\", \"position\": [1.5, 2], \"tag\": 7}");

    assert_true(ed_document_undo(d) && ed_document_has_changes(d) && ed_document_save(d));
    assert_string_equal(desk_read(&s.desk, "level.json"), first);
    free(first);
    end(&s);
}

TEST(a_gesture_is_one_step_and_an_edit_drops_what_could_be_redone) {
    session s;
    ed_document *d = begin(&s);
    for (int i = 0; i < 3; i++) {
        ed_scene_rename(&s.scene, 0, ed_say("b%d", i).text);
        assert_true(ed_document_commit(d));
    }
    ed_document_settle(d);
    rename_to(&s, "c");
    assert_true(ed_document_undo(d));
    assert_string_equal(name_in(&s), "b2");
    assert_true(ed_document_undo(d) && !ed_document_undo(d));
    assert_string_equal(name_in(&s), "a");
    assert_true(ed_document_redo(d));
    rename_to(&s, "d");
    assert_false(ed_document_redo(d));
    end(&s);
}

TEST(what_the_engine_refuses_is_taken_back) {
    session s;
    ed_document *d = begin(&s);
    json_object_set_new(s.scene.nodes[0].json, "sprite", json_of("{'file': 'gone.png'}"));
    ed_document_touch(d);
    assert_false(ed_document_commit(d));
    assert_contains(d->error.message, "gone.png");
    assert_false(ed_document_has_changes(d));
    assert_null(json_object_get(s.scene.nodes[0].json, "sprite"));
    end(&s);
}

TEST(a_change_on_the_disk_is_never_overwritten_unasked) {
    session s;
    ed_document *d = begin(&s);
    rename_to(&s, "mine");
    desk_write(&s.desk, "level.json", odd_layout);
    assert_false(ed_document_changed_on_disk(d));

    desk_write(&s.desk, "level.json", "{'goral': 1, 'objects': [{'name': 'theirs'}]}");
    assert_true(ed_document_changed_on_disk(d) && !ed_document_save(d));
    assert_true(ed_document_take_disk(d) && !ed_document_has_changes(d));
    assert_string_equal(name_in(&s), "theirs");
    assert_true(ed_document_undo(d));
    assert_string_equal(name_in(&s), "mine");

    desk_write(&s.desk, "level.json", "{'goral': 1, 'obj");
    assert_false(ed_document_take_disk(d));
    ed_document_overrule_disk(d);
    assert_true(ed_document_save(d));
    assert_contains(desk_read(&s.desk, "level.json"), "mine");
    end(&s);
}

TEST(the_recovery_file_lasts_as_long_as_there_is_something_to_lose) {
    session s;
    ed_document *d = begin(&s);
    rename_to(&s, "unsaved");
    assert_true(ed_document_keep_recovery(d) && ed_document_undo(d));
    assert_false(ed_document_is_newer_than_recovery(d));
    while (!ed_document_is_newer_than_recovery(d)) // until the disk's clock has moved on
        desk_write(&s.desk, "level.json", odd_layout);
    assert_true(ed_document_has_recovery(d) && ed_document_recover(d));
    assert_string_equal(name_in(&s), "unsaved");
    assert_true(ed_document_save(d));
    assert_string_equal(desk_read(&s.desk, "recovery"), "");
    end(&s);
}

// In a child, which fills the disk by a limit on its files or gives up the right to write.
static void assert_save_fails(bool is_full, const char *cause) {
    const uid_t nobody = 65534;
    session s;
    ed_document *d = begin(&s);
    char *first = strdup(desk_read(&s.desk, "level.json"));
    rename_to(&s, "b");
    assert_int_equal(chmod(d->path, 0666) | chmod(s.desk.folder, is_full ? 0700 : 0555), 0);
    pid_t child = fork();
    if (!child) {
        bool is_hindered = is_full ? signal(SIGXFSZ, SIG_IGN) != SIG_ERR &&
                                         setrlimit(RLIMIT_FSIZE, &(struct rlimit){20, 20}) == 0
                                   : geteuid() != 0 || setuid(nobody) == 0;
        _exit(!(is_hindered && !ed_document_save(d) && strstr(d->error.message, cause) &&
                ed_document_has_changes(d)));
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    assert_int_equal(chmod(s.desk.folder, 0700), 0);
    assert_string_equal(desk_read(&s.desk, "level.json"), first);
    free(first);
    end(&s);
}

TEST(a_full_disk_or_a_read_only_folder_leaves_the_file_whole_and_says_so) {
    assert_save_fails(true, "too large");
    assert_save_fails(false, "Permission denied");
}

// Long and short files by turns. It writes a byte to `ready` after the first.
static void save_for_ever(session *s, int ready) {
    ed_document *d = &s->desk.document;
    for (int i = 0;; i++) {
        ed_document_overrule_disk(d);
        char *name = ed_print("%0*d", 1 + i % 2 * 50000, i);
        ed_scene_rename(&s->scene, 0, name);
        free(name);
        if (!ed_document_commit(d) || !ed_document_save(d) || write(ready, "", !i) < 0)
            _exit(1);
    }
}

TEST(a_kill_in_the_midst_of_saves_leaves_a_whole_file) {
    session s;
    ed_document *d = begin(&s);
    test_random random = {1};
    for (int round = 0; round < 40; round++) {
        int ready[2];
        assert_int_equal(pipe(ready), 0);
        pid_t child = fork();
        if (!child)
            save_for_ever(&s, ready[1]);
        assert_int_equal(close(ready[1]), 0);
        assert_int_equal(read(ready[0], &(char){0}, 1), 1);
        nanosleep(&(struct timespec){.tv_nsec = random_below(&random, 5000000)}, NULL);
        assert_int_equal(kill(child, SIGKILL) | close(ready[0]), 0);
        assert_int_equal(waitpid(child, NULL, 0), child);
        assert_true(ed_document_take_disk(d));
        assert_true(*name_in(&s) && !name_in(&s)[strspn(name_in(&s), "0123456789")]);
    }
    end(&s);
}

TEST(another_programs_file_is_edited_through_one_beside_it) {
    desk d;
    desk_begin(&d);
    desk_write(&d, "내 영웅.PNG", "image 8x8");
    desk_write(&d, "내 영웅.bmp", "image 4x4");
    desk_open(&d, "내 영웅.PNG");
    assert_json(d.document.json, "{'goral_sheet': 1, 'source': '내 영웅.PNG'}");
    assert_true(ed_document_save(&d.document));
    assert_string_equal(ed_file_name(d.document.path), "내 영웅.sheet.json");
    desk_open(&d, "내 영웅.bmp");
    assert_string_equal(ed_file_name(d.document.path), "내 영웅.bmp.sheet.json");
    desk_open(&d, "내 영웅.PNG");
    assert_non_null(d.document.disk.items);

    desk_open(&d, "new.JSON");
    assert_json(d.document.json, "{'goral': 1, 'objects': []}");
    goral_error error;
    json_t *object = ed_object_for_file(d.document.assets, desk_path(&d, "내 영웅.sheet.json").text,
                                        desk_path(&d, "levels/one/a.json").text, &error);
    assert_json(object, "{'name': '내 영웅', 'sprite': {'file': '../../내 영웅.sheet.json'}}");
    json_decref(object);
    assert_null(ed_object_for_file(d.document.assets, desk_path(&d, "no.png").text, "/a", &error));
    assert_contains(error.message, "no.png");
    desk_end(&d);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unchanged_file_keeps_its_bytes_and_a_changed_one_its_unknown_keys),
        cmocka_unit_test(a_gesture_is_one_step_and_an_edit_drops_what_could_be_redone),
        cmocka_unit_test(what_the_engine_refuses_is_taken_back),
        cmocka_unit_test(a_change_on_the_disk_is_never_overwritten_unasked),
        cmocka_unit_test(the_recovery_file_lasts_as_long_as_there_is_something_to_lose),
        cmocka_unit_test(a_full_disk_or_a_read_only_folder_leaves_the_file_whole_and_says_so),
        cmocka_unit_test(a_kill_in_the_midst_of_saves_leaves_a_whole_file),
        cmocka_unit_test(another_programs_file_is_edited_through_one_beside_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
