// Walks the records of a binary FBX file.
#include "codecs/assimp/screen.h"

#include <string.h>

enum {
    DEFLATE_BEST_RATIO = 1032
};

static uint64_t number_at(const gr_file *file, size_t at, size_t size) {
    uint64_t number = 0;
    while (size--)
        number = number << 8 | (at + size < file->size ? file->bytes[at + size] : 0);
    return number;
}

// Each is a letter and then a number, a run of bytes, or an array that may be deflated.
static bool properties_fit(const gr_file *file, size_t at, size_t end) {
    static const char letters[] = "CBYIFLDcbifld",
                      sizes[] = {1, 1, 2, 4, 4, 8, 8, 1, 1, 4, 4, 8, 8};
    while (at < end) {
        char letter = (char)file->bytes[at++];
        const char *known = letter ? strchr(letters, letter) : NULL;
        if (letter == 'S' || letter == 'R') {
            at += 4 + number_at(file, at, 4);
        } else if (!known) {
            return false;
        } else if (letter < 'a') {
            at += (size_t)sizes[known - letters];
        } else {
            uint64_t whole = number_at(file, at, 4) * (uint64_t)sizes[known - letters];
            uint64_t encoding = number_at(file, at + 4, 4), stored = number_at(file, at + 8, 4);
            if (encoding ? encoding > 1 || whole > stored * DEFLATE_BEST_RATIO : whole != stored)
                return false;
            at += 12 + stored;
        }
    }
    return at == end;
}

// A record gives its end, its properties' count and size, and its name; then come those, and the
// records within it. One that is all zero ends a list.
bool gr_screen_binary_fbx(const gr_file *file, goral_error *error) {
    uint64_t version = number_at(file, 23, 4);
    size_t word = version >= 7500 ? 8 : 4, head = 3 * word + 1, depth = 0;
    size_t ends[GR_SCREEN_DEEPEST + 1] = {file->size};
    for (size_t at = 27;;) {
        while (depth && at == ends[depth])
            depth--;
        uint64_t end = number_at(file, at, word), size = number_at(file, at + 2 * word, word);
        size_t first = at + head + number_at(file, at + head - 1, 1);
        if (first > ends[depth] || end > ends[depth] ||
            (end &&
             (end < first || size > end - first || !properties_fit(file, first, first + size))))
            return gr_fail(error, GORAL_ERROR_FORMAT,
                           "%s: byte %zu: a record is damaged or cut short", file->path, at);
        if (!end && !depth)
            return true;
        if (end && depth == GR_SCREEN_DEEPEST)
            return gr_fail(error, GORAL_ERROR_LIMIT, "%s: byte %zu: records may be %d deep",
                           file->path, at, GR_SCREEN_DEEPEST);
        if (end)
            ends[++depth] = end;
        at = end ? first + size : first;
    }
}
