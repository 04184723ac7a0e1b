#include "assets/sound_files.h"

#include <string.h>

static uint8_t *put(uint8_t *at, uint32_t number, int size) {
    for (int i = 0; i < size; i++)
        *at++ = (uint8_t)(number >> 8 * i);
    return at;
}

static uint8_t *put_bytes(uint8_t *at, const void *bytes, size_t size) {
    return (uint8_t *)memcpy(at, bytes, size) + size;
}

size_t write_wav(uint8_t *file, uint32_t rate, uint32_t count, int16_t value) {
    uint8_t *at = put(put_bytes(file, "RIFF", 4), WAV_HEAD - 8 + 2 * count, 4);
    at = put_bytes(at, "WAVEJUNK\3\0\0\0abc\0fmt \x10\0\0\0\1\0\1\0", 28);
    at = put(put(at, rate, 4), 2 * rate, 4);
    at = put(put_bytes(at, "\2\0\x10\0data", 8), 2 * count, 4);
    for (uint32_t i = 0; i < count; i++)
        at = put(at, (uint16_t)value, 2);
    return (size_t)(at - file);
}

size_t write_ogg_page(uint8_t *file, size_t at, const void *packet, uint8_t size,
                      uint32_t position) {
    uint8_t *page = memset(file + at, 0, 26);
    put(put_bytes(page, "OggS\0", 6), position, 4);
    return (size_t)(put_bytes(put(put(page + 26, 1, 1), size, 1), packet, size) - file);
}
