// Joining, tidying and relating paths.
#include "assets/paths.h"

#include <stdio.h>
#include <string.h>

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

static const char *after(const char *mark, const char *path) {
    return strncmp(path, mark, strlen(mark)) == 0 ? path + strlen(mark) : NULL;
}

const char *gr_path_in_user_folder(const char *path) {
    return after(GR_USER_MARK, path);
}

// The length of "/", "C:/" or "user:" at the start, if any.
static size_t root_length(const char *path) {
    if (gr_path_in_user_folder(path))
        return strlen(GR_USER_MARK);
    bool letter = (path[0] | 0x20) >= 'a' && (path[0] | 0x20) <= 'z';
    return is_slash(path[0]) ? 1 : letter && path[1] == ':' && is_slash(path[2]) ? 3 : 0;
}

bool gr_path_is_absolute(const char *path) {
    return root_length(path) > 0;
}

const char *gr_path_file_name(const char *path) {
    const char *name = path + strlen(path);
    for (path += root_length(path); name > path && !is_slash(name[-1]);)
        name--;
    return name;
}

// In place: the tidy form is never longer.
static void tidy(char *path) {
    size_t root = root_length(path);
    if (root && is_slash(path[root - 1]))
        path[root - 1] = '/';
    size_t end = root, names = 0; // names that a ".." can undo
    for (const char *part = path + root; *part;) {
        size_t length = strcspn(part, "/\\");
        const char *next = part + length + (part[length] != 0);
        bool up = length == 2 && part[0] == '.' && part[1] == '.';
        bool here = length == 0 || (length == 1 && part[0] == '.');
        if (up && names > 0) {
            names--;
            while (end > root && path[--end] != '/') {
            }
        } else if (!here && !(up && root)) {
            names += !up;
            if (end > root)
                path[end++] = '/';
            memmove(path + end, part, length);
            end += length;
        }
        part = next;
    }
    path[end] = 0;
}

bool gr_path_join(gr_path *joined, const char *folder, const char *path, goral_error *error) {
    const char *from_root = after(GR_ROOT_MARK, path);
    path = from_root ? from_root : path;
    if (gr_path_is_absolute(path))
        folder = "";
    int length =
        snprintf(joined->text, sizeof joined->text, "%s%s%s", folder, *folder ? "/" : "", path);
    if (length < 0 || length >= GR_PATH_BYTES)
        return gr_fail(error, GORAL_ERROR_LIMIT, "a path is past the limit of %d bytes: %s",
                       GR_PATH_BYTES - 1, path);
    tidy(joined->text);
    return true;
}

const char *gr_path_resolve(gr_arena *arena, const char *referrer, const char *written) {
    const char *from_root = after(GR_ROOT_MARK, written);
    written = from_root ? from_root : written;
    if (!referrer || from_root || gr_path_is_absolute(written))
        referrer = "";
    char *path = gr_arena_format(arena, "%.*s%s", (int)(gr_path_file_name(referrer) - referrer),
                                 referrer, written);
    if (path)
        tidy(path);
    return path;
}

const char *gr_path_between(gr_arena *arena, const char *from, const char *to) {
    size_t shared = root_length(from);
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        if (from[i] == '/')
            shared = i + 1;
    size_t ups = 0;
    for (const char *c = from + shared; *c; c++)
        ups += *c == '/';
    size_t rest = strlen(to + shared) + 1;
    char *path = gr_arena_allocate(arena, 3 * ups + rest, 1);
    if (!path)
        return NULL;
    for (size_t i = 0; i < 3 * ups; i++)
        path[i] = "../"[i % 3];
    memcpy(path + 3 * ups, to + shared, rest);
    return path;
}
