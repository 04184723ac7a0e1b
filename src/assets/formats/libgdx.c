// Reads libGDX's .atlas, in its old dialect (xy, size, orig, offset) and its new (bounds, offsets).
//
// A page's name follows a blank line. Any other line with no colon names a region, and a line
// "key: value, value" belongs to the page or region above it.
#include "assets/formats/pages.h"

#include <stdlib.h>
#include <string.h>

typedef struct span {
    const char *text;
    size_t length;
} span;

typedef struct region {
    span name;          // empty while the lines are the page's
    int32_t bounds[4];  // x, y, and the upright width and height
    int32_t offsets[4]; // from the canvas's bottom left, and its width and height
    int32_t degrees;    // anticlockwise
    int32_t index;
    bool has_size;
} region;

static span trimmed(span s) {
    for (; s.length && strchr(" \t\r", s.text[0]); s.length--)
        s.text++;
    while (s.length && strchr(" \t\r", s.text[s.length - 1]))
        s.length--;
    return s;
}

// Takes what comes before the next `separator`, or all that is left.
static span take(span *rest, char separator) {
    const char *end = memchr(rest->text, separator, rest->length);
    span part = {rest->text, end ? (size_t)(end - rest->text) : rest->length};
    rest->text += part.length + (end != NULL);
    rest->length -= part.length + (end != NULL);
    return trimmed(part);
}

// A line ends with a line feed, a carriage return, or both.
static span take_line(span *rest) {
    size_t end = 0;
    while (end < rest->length && rest->text[end] != '\n' && rest->text[end] != '\r')
        end++;
    bool lone_return = end < rest->length && rest->text[end] == '\r' &&
                       (end + 1 == rest->length || rest->text[end + 1] != '\n');
    return take(rest, lone_return ? '\r' : '\n');
}

static bool is(span s, const char *word) {
    return s.length == strlen(word) && memcmp(s.text, word, s.length) == 0;
}

static span text_of(const gr_file *file) {
    size_t mark = gr_utf8_mark_length(file->bytes, file->size);
    return (span){(const char *)file->bytes + mark, file->size - mark};
}

static bool read_numbers(span key, span values, size_t count, int32_t *out, goral_error *error) {
    bool valid = true;
    for (size_t i = 0; valid && i < count; i++) {
        span value = take(&values, ',');
        char digits[16] = "";
        char *end;
        memcpy(digits, value.text, GR_MIN(value.length, sizeof digits - 1));
        long number = strtol(digits, &end, 10);
        valid = value.length && (size_t)(end - digits) == value.length &&
                labs(number) <= GR_ATLAS_FURTHEST;
        out[i] = (int32_t)number;
    }
    return (valid && !values.length) ||
           gr_fail(error, GORAL_ERROR_FORMAT, "%.*s must be %zu whole numbers, up to %d",
                   (int)key.length, key.text, count, GR_ATLAS_FURTHEST);
}

static bool read_rotation(region *r, span value, goral_error *error) {
    r->degrees = is(value, "true") || is(value, "90") ? 90 : is(value, "270") ? -90 : 0;
    return r->degrees || is(value, "false") || is(value, "0") ||
           gr_fail(error, GORAL_ERROR_UNSUPPORTED, "rotate must be true, false, 0, 90 or 270");
}

// Keys of a game's own, and a nine-patch's, are passed over.
static bool read_region_key(region *r, span key, span values, goral_error *error) {
    const struct {
        const char *key;
        int32_t *numbers;
        size_t count;
    } keys[] = {
        {"bounds", r->bounds, 4},   {"xy", r->bounds, 2},      {"size", r->bounds + 2, 2},
        {"offsets", r->offsets, 4}, {"offset", r->offsets, 2}, {"orig", r->offsets + 2, 2},
        {"index", &r->index, 1},
    };
    r->has_size |= is(key, "bounds") || is(key, "size");
    for (size_t i = 0; i < GR_COUNT_OF(keys); i++)
        if (is(key, keys[i].key))
            return read_numbers(key, values, keys[i].count, keys[i].numbers, error);
    return !is(key, "rotate") || read_rotation(r, values, error);
}

static bool finish_region(gr_pages *pages, const region *r, goral_error *error) {
    if (!r->name.length)
        return true;
    int length = (int)r->name.length;
    if (!r->has_size)
        return gr_fail(error, GORAL_ERROR_FORMAT, "the region \"%.*s\" above has no bounds or size",
                       length, r->name.text);
    gr_arena *arena = pages->reading->arena;
    goral_frame frame = {
        .name = r->index < 0 ? gr_arena_text(arena, r->name.text, r->name.length)
                             : gr_arena_format(arena, "%.*s_%d", length, r->name.text, r->index),
        .rect = {r->bounds[0], r->bounds[1], r->bounds[2], r->bounds[3]},
        .rotation = -r->degrees,
        .canvas = {r->offsets[2] ? r->offsets[2] : r->bounds[2],
                   r->offsets[3] ? r->offsets[3] : r->bounds[3]},
    };
    frame.trim = (goral_optional_point)GORAL_SET(
        {r->offsets[0], frame.canvas.height - r->offsets[1] - frame.rect.height});
    return frame.name ? gr_pages_add_frame(pages, frame, error) : gr_out_of_memory(error);
}

static bool read_line(gr_pages *pages, region *r, span line, bool after_blank, goral_error *error) {
    if (line.length && !after_blank && memchr(line.text, ':', line.length)) {
        span key = take(&line, ':');
        line = trimmed(line);
        if (r->name.length)
            return read_region_key(r, key, line, error);
        return !is(key, "pma") || !is(line, "true") || gr_pages_straighten(pages, error);
    }
    if (!finish_region(pages, r, error))
        return false;
    *r = (region){.name = after_blank ? (span){0} : line, .index = -1};
    if (!after_blank || !line.length)
        return true;
    const char *written = gr_arena_text(pages->reading->arena, line.text, line.length);
    return written ? gr_pages_add_image(pages, pages->reading->file.path, written, error)
                   : gr_out_of_memory(error);
}

static bool read_lines(gr_pages *pages) {
    const gr_reading *reading = pages->reading;
    span rest = text_of(&reading->file);
    region r = {0};
    goral_error cause;
    // An empty line is read past the end, which finishes the last region.
    for (size_t number = 1, blanks = 1; rest.length || !blanks; number++) {
        span line = take_line(&rest);
        if (!read_line(pages, &r, line, blanks > 0, &cause))
            return gr_fail(reading->error, cause.code, "%s:%zu:1: %s", reading->file.path, number,
                           cause.message);
        blanks = line.length ? 0 : blanks + 1;
    }
    return true;
}

static goral_sheet *read_libgdx(const gr_reading *reading) {
    if (reading->file.stops_mid_line) {
        gr_error_set(reading->error, GORAL_ERROR_FORMAT,
                     "%s: its last line has no line break, so it seems to be cut short",
                     reading->file.path);
        return NULL;
    }
    gr_pages pages = {.reading = reading};
    goral_sheet *sheet = read_lines(&pages) ? gr_pages_finish(&pages, NULL, 0) : NULL;
    gr_pages_free(&pages);
    return sheet;
}

// The second line that is not blank is one of a page's keys.
static bool recognises(const gr_reading *reading) {
    span rest = text_of(&reading->file);
    while (rest.length && !take_line(&rest).length) {
    }
    span line = take_line(&rest);
    span key = take(&line, ':');
    return line.length && (is(key, "size") || is(key, "format") || is(key, "filter") ||
                           is(key, "repeat") || is(key, "pma"));
}

const gr_sheet_format gr_libgdx_format = {
    .recognises = recognises, .read = read_libgdx, .is_not_json = true};
