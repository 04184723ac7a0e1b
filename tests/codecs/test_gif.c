#include "assets/scratch_folder.h"
#include "support/testing.h"

#include <goral/codecs.h>

#include <gif_lib.h>
#include <sys/stat.h>

enum {
    SIDE = 48,
    PIXELS = SIDE * SIDE,
    MOST_FRAMES = 64
};

// Red is the low byte.
#define OPAQUE 0xFF000000u

typedef struct picture {
    uint32_t pixels[PIXELS];
} picture;

typedef struct played {
    int count, hundredths;
    int delays[MOST_FRAMES];
    picture frames[MOST_FRAMES];
    picture after; // what is left for the next loop to start from
    size_t file_size;
} played;

static bool add(goral_gif *gif, const picture *frame, double seconds) {
    goral_image *image = goral_image_create(
        &(goral_image_desc){{SIDE, SIDE}, .pixels = (const uint8_t *)frame->pixels}, NULL);
    bool added = goral_gif_add(gif, image, seconds, NULL);
    goral_image_release(image);
    return added;
}

// Draws, shows and disposes of one image, as the GIF89a specification says.
static void play_image(GifFileType *file, int number, played *result) {
    GraphicsControlBlock control;
    assert_true(DGifSavedExtensionToGCB(file, number, &control));
    const GifImageDesc *d = &file->SavedImages[number].ImageDesc;
    uint32_t *corner = result->after.pixels + d->Top * SIDE + d->Left;
    for (int i = 0; i < d->Width * d->Height; i++) {
        int index = file->SavedImages[number].RasterBits[i];
        GifColorType c = d->ColorMap->Colors[index];
        if (index != control.TransparentColor)
            corner[i / d->Width * SIDE + i % d->Width] =
                OPAQUE | c.Red | (uint32_t)c.Green << 8 | (uint32_t)c.Blue << 16;
    }
    result->frames[number] = result->after;
    result->hundredths += result->delays[number] = control.DelayTime;
    for (int i = 0; control.DisposalMode == DISPOSE_BACKGROUND && i < d->Width * d->Height; i++)
        corner[i / d->Width * SIDE + i % d->Width] = 0;
}

// Saves and plays it. Good until the next call.
static const played *play(goral_gif *gif) {
    static played result;
    assert_true(goral_gif_save(gif, "out.gif", NULL));
    GifFileType *file = DGifOpenFileName("out.gif", NULL);
    assert_non_null(file);
    assert_true(DGifSlurp(file) && file->ImageCount <= MOST_FRAMES);
    assert_memory_equal(file->SavedImages[0].ExtensionBlocks[0].Bytes, "NETSCAPE2.0", 11);
    struct stat status;
    assert_int_equal(stat("out.gif", &status), 0);
    result = (played){.count = file->ImageCount, .file_size = (size_t)status.st_size};
    for (int i = 0; i < file->ImageCount; i++)
        play_image(file, i, &result);
    DGifCloseFile(file, NULL);
    return &result;
}

static picture noise_of(uint32_t colors) {
    picture frame;
    test_random random = {colors};
    for (uint32_t i = 0; i < PIXELS; i++)
        frame.pixels[i] = OPAQUE | (i < colors ? i : random_below(&random, colors)) * 0x010307u;
    return frame;
}

static picture gradient(void) {
    picture frame;
    for (uint32_t i = 0; i < PIXELS; i++)
        frame.pixels[i] = OPAQUE | i % SIDE * 4 | i / SIDE * 4 << 8 | 0x400000;
    return frame;
}

TEST(frames_of_few_colours_are_exact_as_parts_come_and_go) {
    static picture frames[40];
    test_random random = {5};
    goral_gif *gif = goral_gif_create(NULL, NULL);
    picture frame = noise_of(200);
    for (uint32_t k = 0; k < COUNT_OF(frames); k++) {
        uint32_t at = random_below(&random, PIXELS - 10 * SIDE), hole = random_below(&random, 2);
        for (uint32_t i = 0; i < 100; i++)
            frame.pixels[at + i / 10 * SIDE + i % 10] = hole ? 0 : OPAQUE | k << 16;
        frame.pixels[0] = OPAQUE | (k % 2);
        frames[k] = frame;
        assert_true(add(gif, &frame, 0.05));
    }
    const played *result = play(gif);
    assert_int_equal(result->count, COUNT_OF(frames));
    assert_memory_equal(result->frames, frames, sizeof frames);
    goral_gif_destroy(gif);
}

TEST(alpha_below_a_half_is_transparent_and_stays_so_in_the_next_loop) {
    goral_gif *gif = goral_gif_create(NULL, NULL);
    picture full = noise_of(255);
    assert_true(add(gif, &(picture){{0x7F123456, 0x80123456}}, 1) && add(gif, &full, 1));
    const played *result = play(gif);
    assert_memory_equal(&result->frames[0], &((picture){{0, 0xFF123456}}), sizeof full);
    assert_memory_equal(&result->frames[1], &full, sizeof full);
    assert_memory_equal(&result->after, &(picture){0}, sizeof full);
    goral_gif_destroy(gif);
}

// 255 equal squares over this gradient would be 12 wide, and so 3.3 off in each of two channels.
TEST(many_colours_come_near_and_do_not_spoil_an_exact_frame_after_them) {
    goral_gif *gif = goral_gif_create(NULL, NULL);
    picture smooth = gradient(), part = smooth;
    for (size_t i = 200; i < PIXELS; i++)
        part.pixels[i] = OPAQUE;
    assert_true(add(gif, &smooth, 1) && add(gif, &part, 1));
    const played *result = play(gif);
    const uint8_t *got = (const uint8_t *)result->frames, *want = (const uint8_t *)&smooth;
    double squares = 0;
    for (size_t i = 0; i < sizeof smooth; i++) {
        assert_near(got[i], want[i], 12);
        squares += (got[i] - want[i]) * (got[i] - want[i]);
    }
    assert_true(sqrt(squares / (2 * PIXELS)) < 3.6);
    assert_memory_equal(&result->frames[1], &part, sizeof part);
    goral_gif_destroy(gif);
}

TEST(what_does_not_change_costs_little_and_saving_does_not_end_the_gif) {
    goral_gif *gif = goral_gif_create(NULL, NULL);
    picture frame = gradient();
    assert_true(add(gif, &frame, 0.1));
    size_t still = play(gif)->file_size;
    for (int i = 0; i < 9; i++)
        assert_true(add(gif, &frame, 0.1));
    assert_int_equal(play(gif)->file_size, still);
    assert_int_equal(play(gif)->delays[0], 100);
    frame.pixels[PIXELS / 2] = OPAQUE;
    assert_true(add(gif, &frame, 0.1));
    assert_in_range(play(gif)->file_size, still + 1, still + 40);
    goral_gif_destroy(gif);
}

TEST(any_rate_keeps_the_length_with_no_delay_that_browsers_would_stretch) {
    static const int rates[] = {3, 16, 30, 50, 60, 144, 1000};
    for (size_t r = 0; r < COUNT_OF(rates); r++) {
        goral_gif *gif = goral_gif_create(NULL, NULL);
        for (int i = 0; i < rates[r]; i++)
            assert_true(add(gif, &(picture){{OPAQUE | (uint32_t)i}}, 1.0 / rates[r]));
        const played *result = play(gif);
        assert_int_equal(result->count, rates[r] < 50 ? rates[r] : 50);
        assert_int_equal(result->hundredths, 100);
        for (int i = 0, at = 0; i < result->count; at += result->delays[i++]) {
            assert_true(result->delays[i] >= 2);
            assert_near(100.0 * (result->frames[i].pixels[0] & ~OPAQUE) / rates[r], at, 2);
        }
        goral_gif_destroy(gif);
    }
}

TEST(a_delay_too_long_for_its_field_is_split) {
    goral_gif *gif = goral_gif_create(NULL, NULL);
    assert_true(add(gif, &(picture){{OPAQUE}}, 1500));
    const played *result = play(gif);
    assert_int_equal(result->hundredths, 150000);
    assert_int_equal(result->frames[result->count - 1].pixels[0], OPAQUE);
    goral_gif_destroy(gif);
}

TEST(wrong_frames_are_refused) {
    goral_gif *gif = goral_gif_create(NULL, NULL);
    goral_error error;
    assert_false(goral_gif_save(gif, "out.gif", NULL));
    assert_false(add(gif, &(picture){0}, NAN) || add(gif, &(picture){0}, 0));
    assert_true(add(gif, &(picture){0}, 1));
    goral_image *small = goral_image_create(&(goral_image_desc){.size = {1, 1}}, NULL);
    assert_false(goral_gif_add(gif, small, 1, &error));
    assert_contains(error.message, "the frame is 1x1, but the first was 48x48");
    goral_image_release(small);
    goral_gif_destroy(gif);
}

// Each call that is refused is made again, and the GIF must be none the worse.
static bool write_two_frames(goral_allocator allocator) {
    goral_gif *gif = goral_gif_create(&(goral_gif_desc){allocator}, NULL);
    if (!gif)
        return false;
    const picture frames[] = {gradient(), noise_of(255)};
    int refusals = 0;
    for (size_t i = 0; i < COUNT_OF(frames); i++)
        while (!add(gif, &frames[i], 1))
            assert_int_equal(++refusals, 1);
    refusals += !goral_gif_save(gif, "out.gif", NULL);
    const played *result = play(gif);
    assert_int_equal(result->hundredths, 200);
    assert_memory_equal(&result->frames[1], &frames[1], sizeof frames[1]);
    goral_gif_destroy(gif);
    return refusals == 0;
}

TEST(running_out_of_memory_is_an_error_that_loses_nothing) {
    refuse_each_allocation(write_two_frames);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_of_few_colours_are_exact_as_parts_come_and_go),
        cmocka_unit_test(alpha_below_a_half_is_transparent_and_stays_so_in_the_next_loop),
        cmocka_unit_test(many_colours_come_near_and_do_not_spoil_an_exact_frame_after_them),
        cmocka_unit_test(what_does_not_change_costs_little_and_saving_does_not_end_the_gif),
        cmocka_unit_test(any_rate_keeps_the_length_with_no_delay_that_browsers_would_stretch),
        cmocka_unit_test(a_delay_too_long_for_its_field_is_split),
        cmocka_unit_test(wrong_frames_are_refused),
        cmocka_unit_test(running_out_of_memory_is_an_error_that_loses_nothing),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
