#include "assets/loading.h"
#include "assets/references.h"
#include "assets/scratch_folder.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_text(const char *path, const char *text, goral_error *error) {
    goral_assets *assets = new_assets(NULL);
    bool written = gr_assets_write(assets, path, text, strlen(text), error);
    goral_assets_destroy(assets);
    return written;
}

static int32_t width_of(const char *root, const char *path) {
    goral_assets *assets =
        goral_assets_create(&(goral_assets_desc){root, .codecs = stand_in_codecs()}, NULL);
    int32_t width = goral_image_size(goral_image_load(assets, path, NULL)).width;
    goral_assets_destroy(assets);
    return width;
}

TEST(a_written_file_is_read_from_the_root) {
    assert_int_equal(mkdir("그림 1", 0700), 0);
    assert_true(write_text("그림 1/a.png", "image 3x1", NULL));
    assert_int_equal(width_of("그림 1", "a.png"), 3);
    assert_int_equal(width_of(NULL, "그림 1\\a.png"), 3);
}

TEST(what_is_no_file_or_too_large_is_refused_without_being_read) {
    assert_int_equal(mkdir("folder", 0700) | mkfifo("pipe", 0600), 0);
    assert_true(write_text("empty", "", NULL) && write_text("huge", "", NULL));
    assert_int_equal(truncate("huge", (256 << 20) + 1), 0);
    goral_assets *assets = new_assets(NULL);
    assert_refused(assets, "gone.png", GORAL_ERROR_NOT_FOUND, "No such file");
    assert_refused(assets, "folder", GORAL_ERROR_IO, "it is a folder");
    assert_refused(assets, "pipe", GORAL_ERROR_IO, "it is a device or pipe");
    assert_refused(assets, "empty", GORAL_ERROR_FORMAT, "the file is empty");
    assert_refused(assets, "huge", GORAL_ERROR_LIMIT, "256 MiB");
    goral_assets_destroy(assets);
}

TEST(writing_keeps_a_link_and_the_mode_of_its_file) {
    assert_true(write_text("real", "image 1x1", NULL));
    assert_int_equal(chmod("real", 0640) | symlink("real", "link"), 0);
    assert_true(write_text("link", "image 2x1", NULL));
    assert_int_equal(width_of(NULL, "real"), 2);
    struct stat status;
    assert_int_equal(stat("real", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
}

TEST(a_write_that_fails_half_way_leaves_the_old_file_and_nothing_else) {
    assert_int_equal(mkdir("full", 0700), 0);
    assert_true(write_text("full/a", "image 1x1", NULL));
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max}), 0);
    goral_error error;
    bool written = write_text("full/a", "image 2x1", &error);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_false(written);
    assert_contains(error.message, "full/a: ");
    assert_int_equal(width_of(NULL, "full/a"), 1);
    assert_int_equal(unlink("full/a"), 0);
    assert_int_equal(rmdir("full"), 0);
}

int main(void) {
    cap_memory();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_written_file_is_read_from_the_root),
        cmocka_unit_test(what_is_no_file_or_too_large_is_refused_without_being_read),
        cmocka_unit_test(writing_keeps_a_link_and_the_mode_of_its_file),
        cmocka_unit_test(a_write_that_fails_half_way_leaves_the_old_file_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
