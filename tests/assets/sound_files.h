// Writes small sound files, by the formats' specifications.
#ifndef TESTS_ASSETS_SOUND_FILES_H
#define TESTS_ASSETS_SOUND_FILES_H

#include <stddef.h>
#include <stdint.h>

enum {
    WAV_HEAD = 56 // bytes before the samples
};

// So many 16-bit samples of one value, in one channel, after a chunk of an odd size. Returns the
// file's size.
size_t write_wav(uint8_t *file, uint32_t rate, uint32_t count, int16_t value);

// Appends an Ogg page that holds one short packet, and has no checksum.
size_t write_ogg_page(uint8_t *file, size_t at, const void *packet, uint8_t size,
                      uint32_t position);

#endif
