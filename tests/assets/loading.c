// Helpers for the tests of loaders.
#include "assets/loading.h"

#include "base/error.h"

#include <stdio.h>
#include <sys/resource.h>

#ifndef __has_feature
#define __has_feature(name) 0 // NOLINT(clang-diagnostic-reserved-macro-identifier): Clang's name
#endif

void cap_memory(void) {
#if !defined(__SANITIZE_ADDRESS__) && !__has_feature(address_sanitizer)
    const rlim_t bytes = 1000000000;
    assert_int_equal(setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes}), 0);
#endif
}

static goral_image *decode_stand_in(const goral_decode *request, void *context) {
    (void)context;
    char text[32] = "", *end;
    memcpy(text, request->bytes, request->size < sizeof text ? request->size : sizeof text - 1);
    if (strncmp(text, "image ", 6) != 0)
        return NULL;
    goral_image_desc desc = {.allocator = request->allocator};
    desc.size.width = (int32_t)strtol(text + 6, &end, 10);
    desc.size.height = (int32_t)strtol(end + 1, NULL, 10);
    return goral_image_create(&desc, request->error);
}

goral_codecs stand_in_codecs(void) {
    return (goral_codecs){.decode_image = decode_stand_in};
}

goral_assets *new_assets(test_log *log) {
    goral_assets_desc desc = {.codecs = stand_in_codecs()};
    if (log)
        desc.log = test_log_sink(log);
    goral_assets *assets = goral_assets_create(&desc, NULL);
    assert_non_null(assets);
    return assets;
}

static char *with_double_quotes(const char *text) {
    char *copy = strdup(text);
    assert_non_null(copy);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    return copy;
}

bool try_add_text(goral_assets *assets, const char *path, const char *text) {
    char *copy = with_double_quotes(text);
    bool added = goral_assets_add_file(assets, path, copy, strlen(copy), NULL);
    free(copy);
    return added;
}

void add_text(goral_assets *assets, const char *path, const char *text) {
    assert_true(try_add_text(assets, path, text));
}

json_t *json_of(const char *text) {
    char *copy = with_double_quotes(text);
    json_t *json = json_loads(copy, JSON_DECODE_ANY, NULL);
    free(copy);
    assert_non_null(json);
    return json;
}

const goral_sheet *must_load(goral_assets *assets, const char *path) {
    goral_error error = {0};
    const goral_sheet *sheet = goral_sheet_load(assets, path, &error);
    assert_string_equal(error.message, "");
    assert_non_null(sheet);
    return sheet;
}

void assert_refused(goral_assets *assets, const char *path, goral_error_code code,
                    const char *part) {
    goral_error error = {0};
    assert_null(goral_sheet_load(assets, path, &error));
    assert_contains(error.message, path);
    char *wanted = with_double_quotes(part);
    assert_contains(error.message, wanted);
    free(wanted);
    assert_int_equal(error.code, code);
}

bool loads_unless_refused(goral_assets *assets, const char *path) {
    goral_error error = {0};
    if (goral_sheet_load(assets, path, &error))
        return true;
    assert_int_equal(error.code, GORAL_ERROR_MEMORY);
    assert_contains(error.message, path);
    return false;
}

static bool loads_or_is_named(goral_assets *assets, const void *bytes, size_t size) {
    goral_error error = {0};
    assert_true(goral_assets_add_file(assets, "damaged", bytes, size, NULL));
    if (goral_sheet_load(assets, "damaged", &error))
        return true;
    assert_contains(error.message, "damaged:");
    assert_int_not_equal(error.code, GORAL_OK);
    return false;
}

void assert_survives_damage(goral_assets *assets, const void *bytes, size_t size, int rounds) {
    static const uint8_t telling[] = {0, 1, 2, 3, 0x7F, 0x80, 0xFF, '0', '9', '-', '.', 'e'};
    assert_true(loads_or_is_named(assets, bytes, size));
    for (size_t length = 0; length < size; length++)
        assert_false(loads_or_is_named(assets, bytes, length));
    assert_true(size > 0);
    uint8_t *copy = malloc(size);
    assert_non_null(copy);
    test_random random = {size};
    for (int round = 0; round < rounds; round++) {
        memcpy(copy, bytes, size);
        for (uint32_t changes = 1 + random_below(&random, 3); changes > 0; changes--) {
            uint32_t pick = random_below(&random, 512);
            copy[random_below(&random, (uint32_t)size)] =
                pick < 256 ? (uint8_t)pick : telling[pick % sizeof telling];
        }
        loads_or_is_named(assets, copy, size);
    }
    free(copy);
}

void assert_rect(goral_rect rect, int32_t x, int32_t y, int32_t width, int32_t height) {
    assert_int_equal(rect.x, x);
    assert_int_equal(rect.y, y);
    assert_int_equal(rect.width, width);
    assert_int_equal(rect.height, height);
}

const char *clip_text(const goral_sheet *sheet, int32_t clip) {
    static goral_error text;
    const goral_sprite_clip *c = goral_sheet_clip(sheet, clip);
    assert_non_null(c);
    gr_error_set(&text, GORAL_OK, "%s:", c->name);
    for (int32_t i = 0; i < c->index_count; i++) {
        gr_error_append(&text, " %d", c->indices[i]);
        for (int32_t k = 0; k < c->event_count; k++)
            if (c->events[k].frame == i)
                gr_error_append(&text, "(%s)", c->events[k].name);
    }
    return text.message;
}

uint32_t frame_pixel(const goral_sheet *sheet, int32_t frame, int32_t x, int32_t y) {
    const goral_frame *f = goral_sheet_frame(sheet, frame);
    assert_non_null(f);
    x -= f->trim.value.x;
    y -= f->trim.value.y;
    if (x < 0 || y < 0 || x >= f->rect.width || y >= f->rect.height)
        return 0;
    const goral_image *page = goral_sheet_page(sheet, f->page);
    const uint8_t *p = goral_image_pixels(page) +
                       4 * ((f->rect.y + y) * goral_image_size(page).width + f->rect.x + x);
    return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
}
