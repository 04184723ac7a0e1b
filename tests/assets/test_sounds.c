// Reading the heads of WAV and Ogg files.
#include "assets/loading.h"
#include "assets/sound_files.h"

static const goral_sound *load(goral_assets *assets, const void *bytes, size_t size,
                               goral_error *error) {
    goral_assets_forget(assets, "소리/A B.WAV");
    assert_true(goral_assets_add_file(assets, "소리/A B.WAV", bytes, size, NULL));
    return goral_sound_load(assets, "소리\\A B.WAV", error);
}

static void assert_lasts(const void *bytes, size_t size, double seconds) {
    goral_assets *assets = new_assets(NULL);
    goral_sound_info info = goral_sound_get_info(load(assets, bytes, size, NULL));
    assert_near(info.duration, seconds, 1e-12);
    assert_int_equal(info.size, size);
    assert_memory_equal(info.bytes, bytes, 4);
    goral_assets_destroy(assets);
}

static void assert_not_played(const void *bytes, size_t size, const char *cause) {
    goral_assets *assets = new_assets(NULL);
    goral_error error;
    assert_null(load(assets, bytes, size, &error));
    assert_contains(error.message, "소리/A B.WAV: ");
    assert_contains(error.message, cause);
    goral_assets_destroy(assets);
}

TEST(a_wav_file_lasts_as_long_as_its_samples_even_if_its_recorder_left_out_their_size) {
    uint8_t file[256];
    size_t size = write_wav(file, 8000, 80, 1);
    assert_lasts(file, size, 0.01);
    for (size_t cut = 12; cut < size; cut++)
        assert_not_played(file, cut, "cut short");
    memset(file + WAV_HEAD - 4, 0xFF, 4);
    assert_lasts(file, size, 0.01);
}

TEST(an_ogg_file_lasts_until_its_last_position) {
    uint8_t file[256];
    size_t head = write_ogg_page(file, 0, "\1vorbis\0\0\0\0\2\x44\xAC\0\0", 16, 0);
    size_t size = write_ogg_page(file, head, "...", 3, 88200);
    assert_lasts(file, size, 2);
    assert_not_played(file, head, "no samples");
    assert_not_played(file, size - 1, "cut short");
    head = write_ogg_page(file, 0, "OpusHead\1\2\x38\1", 12, 0);
    assert_lasts(file, write_ogg_page(file, head, "...", 3, 24000 + 312), 0.5);
}

TEST(what_no_mixer_here_could_play_is_refused_with_the_cause) {
    uint8_t file[256];
    assert_not_played("ID3\4 an MP3", 11, "neither a WAV nor an Ogg");
    assert_not_played(file, write_ogg_page(file, 0, "\x80theora", 7, 0), "neither Vorbis nor Opus");
    assert_not_played(file, write_wav(file, 8000, 0, 0), "no samples");
    assert_not_played(file, write_wav(file, 1, 9, 0), "1 samples a second");
    size_t size = write_wav(file, 8000, 9, 0);
    file[32] = 0x55;
    assert_not_played(file, size, "encoding 0x55");
}

static bool load_with(goral_allocator allocator) {
    uint8_t file[256];
    goral_assets *assets = goral_assets_create(&(goral_assets_desc){.allocator = allocator}, NULL);
    bool loaded = assets &&
                  goral_assets_add_file(assets, "a.wav", file, write_wav(file, 8000, 9, 0), NULL) &&
                  goral_sound_load(assets, "a.wav", NULL);
    goral_assets_destroy(assets);
    return loaded;
}

TEST(any_allocation_may_be_refused) {
    refuse_each_allocation(load_with);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_wav_file_lasts_as_long_as_its_samples_even_if_its_recorder_left_out_their_size),
        cmocka_unit_test(an_ogg_file_lasts_until_its_last_position),
        cmocka_unit_test(what_no_mixer_here_could_play_is_refused_with_the_cause),
        cmocka_unit_test(any_allocation_may_be_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
