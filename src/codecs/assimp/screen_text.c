// Checks and tidies OBJ, MTL, BVH, and FBX as text.
#include "codecs/assimp/screen.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_CORNERS = 4096, // of one polygon: cutting it up takes the square of this or more
    PADDING = 16,        // line breaks: Assimp refuses a shorter text, and reads past a last word
};

typedef struct screen {
    const gr_file *file;
    const char *text; // ends in zero; the file as it came, so that columns are right
    goral_error *error;
} screen;

static bool blame(const screen *s, const char *at) {
    size_t line = 1, column = 1;
    for (const char *c = s->text; c < at; c++) {
        bool ends_line = *c == '\n' || (*c == '\r' && c[1] != '\n');
        line += ends_line;
        column = ends_line ? 1 : column + ((*c & 0xC0) != 0x80);
    }
    gr_error_prefix(s->error, "%s:%zu:%zu", s->file->path, line, column);
    return false;
}

#define fail_at(s, at, ...) (gr_error_set((s)->error, __VA_ARGS__), blame(s, at))

// A copy with no byte order mark, and line breaks after it.
static char *copy_text(gr_file *file, gr_arena *arena) {
    size_t mark = file->size >= 3 && memcmp(file->bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    char *text = gr_arena_allocate(arena, file->size + PADDING + 1, 1);
    if (!text)
        return NULL;
    memcpy(text, file->bytes + mark, file->size - mark);
    memset(text + file->size - mark, '\n', PADDING);
    file->bytes = (const uint8_t *)text;
    file->size += PADDING - mark;
    return text;
}

// In place: takes away indents, which hide a line from Assimp, and trailing space, which it takes
// as part of a name. Its last line must have a line break.
static void trim_lines(gr_file *file, char *text) {
    char *to = text;
    for (const char *line = text; *line;) {
        line += strspn(line, " \t");
        size_t length = strcspn(line, "\r\n"), kept = length;
        while (kept && strchr(" \t", line[kept - 1]))
            kept--;
        const char *next = line + length + (line[length] == '\r' && line[length + 1] == '\n');
        next += *next != 0;
        memmove(to, line, kept);
        to += kept;
        *to++ = '\n';
        line = next;
    }
    file->size = (size_t)(to - text);
}

// ---- OBJ

static bool is_word(const char *at, const char *word) {
    size_t length = strlen(word);
    return strncmp(at, word, length) == 0 && at[length] && strchr(" \t\r\n", at[length]);
}

static const char *next_line(const char *at) {
    at += strcspn(at, "\r\n");
    return at + strspn(at, " \t\r\n");
}

// Past spaces, and past a line break that a backslash undoes.
static const char *skip_spaces(const char *at) {
    at += strspn(at, " \t");
    while (*at == '\\' && (at[1] == '\r' || at[1] == '\n'))
        at = next_line(at);
    return at;
}

static const char *const obj_lists[] = {"v", "vt", "vn"};

// An index counts from one, or back from the latest. Exporters do name uvs and normals that they
// leave out altogether, and Assimp allows for that.
static bool check_face(const screen *s, const char *line, const long so_far[3], const long all[3]) {
    int corners = 0;
    for (const char *at = skip_spaces(line + 1); !strchr("\r\n#", *at); at = skip_spaces(at)) {
        if (++corners > MOST_CORNERS && *line == 'f')
            return fail_at(s, line, GORAL_ERROR_LIMIT, "a face may have %d corners", MOST_CORNERS);
        for (int list = 0; list < 3 && (list == 0 || *at == '/'); list++) {
            at += list > 0;
            if (list > 0 && strchr("/ \t\r\n", *at))
                continue;
            char *end;
            long index = strtol(at, &end, 10);
            if (end == at || !strchr("/\\ \t\r\n#", *end))
                return fail_at(s, at, GORAL_ERROR_FORMAT, "this is not an index");
            if ((list == 0 || all[list]) && (!index || index > all[list] || index < -so_far[list]))
                return fail_at(s, at, GORAL_ERROR_FORMAT,
                               "there is no \"%s\" number %ld; the file has %ld", obj_lists[list],
                               index, all[list]);
            at = end;
        }
    }
    return true;
}

static bool check_obj(const screen *s) {
    long counts[2][3] = {0}; // in all, and so far
    for (int pass = 0; pass < 2; pass++)
        for (const char *line = s->text + strspn(s->text, " \t\r\n"); *line;
             line = next_line(line)) {
            for (int list = 0; list < 3; list++)
                counts[pass][list] += is_word(line, obj_lists[list]);
            if (pass && (is_word(line, "f") || is_word(line, "l") || is_word(line, "p")) &&
                !check_face(s, line, counts[1], counts[0]))
                return false;
        }
    return true;
}

bool gr_screen_materials(gr_file *file, gr_arena *arena) {
    char *text = copy_text(file, arena);
    if (!text)
        return false;
    for (char *zero = text; (zero += strlen(zero)) < text + file->size;)
        *zero = '\n';
    // Assimp has nowhere to put what comes before the first material.
    for (char *line = text + strspn(text, " \t\r\n"); *line && !is_word(line, "newmtl");) {
        char *next = (char *)next_line(line);
        memset(line, '\n', (size_t)(next - line));
        line = next;
    }
    trim_lines(file, text);
    return true;
}

// ---- BVH, and FBX as text

static bool check_braces(const screen *s, bool is_fbx) {
    int depth = 0;
    const char *at = s->text;
    for (; *(at += strcspn(at, is_fbx ? "{}\";" : "{}")); at += *at != 0) {
        if (*at == '"' || *at == ';')
            at += 1 + strcspn(at + 1, *at == ';' ? "\r\n" : "\"");
        else if ((depth += *at == '{' ? 1 : -1) < 0)
            return fail_at(s, at, GORAL_ERROR_FORMAT, "this } closes nothing");
        else if (depth > GR_SCREEN_DEEPEST)
            return fail_at(s, at, GORAL_ERROR_LIMIT, "blocks may be %d deep", GR_SCREEN_DEEPEST);
    }
    return !depth || fail_at(s, at - PADDING, GORAL_ERROR_FORMAT, "the file ends inside a block");
}

static bool check_motion(const screen *s) {
    double channels = 0, numbers = -1; // the first is the time of a frame
    for (const char *at = s->text; (at = strstr(at, "CHANNELS")); at++)
        channels += (double)strtol(at + strlen("CHANNELS"), NULL, 10);
    const char *frames = strstr(s->text, "Frames:"),
               *time = frames ? strstr(frames, "Time:") : NULL;
    if (!time)
        return gr_fail(s->error, GORAL_ERROR_FORMAT, "%s: it lacks \"Frames:\" or \"Frame Time:\"",
                       s->file->path);
    for (const char *at = time + strlen("Time:"); *(at += strspn(at, " \t\r\n")); numbers++)
        at += strcspn(at, " \t\r\n");
    long count = strtol(frames + strlen("Frames:"), NULL, 10);
    return (count > 0 && channels > 0 && (double)count * channels <= numbers) ||
           fail_at(s, frames, GORAL_ERROR_FORMAT,
                   "it gives %ld frames of %.0f channels, and then %.0f numbers", count, channels,
                   GR_MAX(numbers, 0));
}

bool gr_screen_text(gr_file *file, goral_model_format format, gr_arena *arena, goral_error *error) {
    char *text = copy_text(file, arena);
    if (!text)
        return gr_fail(error, GORAL_ERROR_MEMORY, "%s: out of memory", file->path);
    const screen *s = &(screen){file, text, error};
    if (strlen(text) < file->size)
        return fail_at(s, text + strlen(text), GORAL_ERROR_FORMAT, "a text has no zero bytes");
    if (format != GORAL_MODEL_OBJ)
        return check_braces(s, format == GORAL_MODEL_FBX) &&
               (format == GORAL_MODEL_FBX || check_motion(s));
    if (!check_obj(s))
        return false;
    trim_lines(file, text);
    return true;
}
