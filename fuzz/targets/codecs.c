// Our code round the decoders of PNG, BMP, JPEG, GIF and fonts, and our readers of WAV and Ogg.
#include "use.h"

#include <goral/codecs.h>

#include <zlib.h>

#include <stdlib.h>
#include <string.h>

// A PNG whose checksums are wrong would never get past its first chunk.
static void mend_png(uint8_t *bytes, size_t size) {
    enum {
        SIGNATURE = 8,
        FRAMING = 12 // a chunk's length, type and checksum
    };
    if (size < SIGNATURE || memcmp(bytes, "\x89PNG", 4) != 0)
        return;
    for (size_t at = SIGNATURE, length; at + FRAMING <= size; at += length + FRAMING) {
        length = 0;
        for (size_t i = 0; i < 4; i++)
            length = length << 8 | bytes[at + i];
        if (length > size - at - FRAMING)
            return;
        uLong sum = crc32(0, bytes + at + 4, (uInt)length + 4);
        for (size_t i = 0; i < 4; i++, sum >>= 8)
            bytes[at + length + FRAMING - 1 - i] = (uint8_t)sum;
    }
}

static void use_font(trial *t, const goral_font *font) {
    goral_scene *scene = new_scene(t);
    goral_text_look looks[] = {{.font = font, .wrap_width = 40, .outline = 1},
                               {.font = font, .size = 9, .pixelated = true}};
    for (size_t i = 0; scene && i < sizeof looks / sizeof *looks; i++)
        goral_text_add(scene, goral_object_create(scene, NULL),
                       &(goral_text_desc){"AB BA\n\xD7\x90 12 \xEA\xB0\x80", looks[i]});
    if (scene)
        use_scene(t, scene, 0);
    goral_scene_destroy(scene);
}

static void attempt(trial *t) {
    const goral_sound *sound = goral_sound_load(t->assets, MAIN, &t->error);
    if (worked(t, sound)) {
        double seconds = goral_sound_get_info(sound).duration;
        REQUIRE(seconds > 0 && isfinite(seconds));
        return;
    }
    const goral_font *font = goral_font_load(t->assets, MAIN, &t->error);
    if (worked(t, font)) {
        use_font(t, font);
        return;
    }
    const goral_sheet *sheet = goral_sheet_load(t->assets, MAIN, &t->error);
    if (worked(t, sheet))
        use_sheet(t, sheet);
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
    uint8_t *mended = malloc(size + 1);
    REQUIRE(mended);
    mend_png(memcpy(mended, input, size), size);
    run_trials(mended, size, goral_codecs_all(), attempt);
    free(mended);
    return 0;
}
