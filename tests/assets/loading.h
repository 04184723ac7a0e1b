// A cache for the tests of loaders, with files in memory and a stand-in for the image decoder.
#ifndef TESTS_ASSETS_LOADING_H
#define TESTS_ASSETS_LOADING_H

#include "support/testing.h"

#include <goral/assets.h>

#include <jansson.h>

// Decodes the text "image WxH" as a transparent image of that size.
goral_codecs stand_in_codecs(void);

// `log` may be null.
goral_assets *new_assets(test_log *log);

// Holds the process to 1 GB of address space from here on, unless a sanitizer needs more.
void cap_memory(void);

// In these, JSON is written with ' for ".
bool try_add_text(goral_assets *assets, const char *path, const char *text);
void add_text(goral_assets *assets, const char *path, const char *text);
json_t *json_of(const char *text);

const goral_sheet *must_load(goral_assets *assets, const char *path);

// The message must name the file and hold `part`.
void assert_refused(goral_assets *assets, const char *path, goral_error_code code,
                    const char *part);

// For refuse_each_allocation: whether it loaded. Failure must be for want of memory.
bool loads_unless_refused(goral_assets *assets, const char *path);

// Every start of the file must be refused. With bytes changed at random it must load, or be
// refused by name.
void assert_survives_damage(goral_assets *assets, const void *bytes, size_t size, int rounds);

void assert_rect(goral_rect rect, int32_t x, int32_t y, int32_t width, int32_t height);

// A clip as "name: 0 1 2", with each event after its frame, as "1(step)". Good until the next call.
const char *clip_text(const goral_sheet *sheet, int32_t clip);

// A pixel of a frame's canvas, as 0xRRGGBBAA.
uint32_t frame_pixel(const goral_sheet *sheet, int32_t frame, int32_t x, int32_t y);

#endif
