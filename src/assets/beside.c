// Lists the likely places, and matches names against files in memory and on the disk.
#include "assets/beside.h"

#include "assets/cache.h"

#include <ctype.h>
#include <dirent.h>
#include <strings.h>

enum {
    MOST_TAIL_PARTS = 3,
    MOST_PLACES = MOST_TAIL_PARTS + 4,
};

// Only ASCII letters differ, so the name keeps its length. The least of several is taken, unless
// one is exact, so that the order of a listing does not matter.
static void respell_name(const char *folder, char *name, size_t length) {
    DIR *listing = opendir(*folder ? folder : ".");
    if (!listing)
        return;
    gr_path best = {0};
    for (const struct dirent *item; (item = readdir(listing));) {
        if (strlen(item->d_name) != length || strncasecmp(item->d_name, name, length) != 0)
            continue;
        bool is_exact = memcmp(item->d_name, name, length) == 0;
        if (is_exact || !*best.text || strcmp(item->d_name, best.text) < 0)
            memcpy(best.text, item->d_name, length);
        if (is_exact)
            break;
    }
    closedir(listing);
    if (*best.text)
        memcpy(name, best.text, length);
}

// A game's own file hook cannot list its files, so there the name is put in lower case.
static void respell(const goral_assets *assets, char *path) {
    for (uint32_t i = 0; i < assets->entries.count; i++) {
        const gr_entry *entry = &assets->entries.items[i];
        if (entry->bytes && strcasecmp(entry->path, path) == 0) {
            memcpy(path, entry->path, strlen(path) + 1);
            return;
        }
    }
    if (assets->files.read != goral_files_read_disk) {
        for (char *c = (char *)gr_path_file_name(path); *c; c++)
            *c = (char)(*c & 0x80 ? *c : tolower(*c));
        return;
    }
    for (char *name = path; *name;) {
        size_t length = strcspn(name, "/");
        char first = *name;
        gr_path folder;
        *name = 0;
        bool fits = gr_path_join(&folder, assets->root.text, path, NULL);
        *name = first;
        if (fits && length && length < GR_PATH_BYTES)
            respell_name(folder.text, name, length);
        name += length + (name[length] != 0);
    }
}

// Each is from the referrer's folder, and null if out of memory.
static size_t list_places(gr_arena *arena, const char *referrer, const char *written,
                          const char *places[MOST_PLACES]) {
    size_t count = 0;
    if (!gr_path_is_absolute(written))
        places[count++] = written;
    const char *name = gr_path_file_name(written), *tail = name;
    for (int parts = 0; parts < MOST_TAIL_PARTS && tail > written; parts++) {
        places[count++] = tail--;
        while (tail > written && !strchr("/\\", tail[-1]))
            tail--;
    }
    const char *model = gr_path_file_name(referrer), *dot = strrchr(model, '.');
    int stem = (int)(dot ? (size_t)(dot - model) : strlen(model));
    places[count++] = gr_arena_format(arena, "textures/%s", name);
    places[count++] = gr_arena_format(arena, "%.*s.fbm/%s", stem, model, name);
    // Last, so that a copy of a project uses its own files.
    if (written[0] == '/')
        places[count++] = written;
    return count;
}

bool gr_find_beside(const goral_assets *assets, gr_arena *arena, const char *referrer,
                    const char *written, gr_taker *take, void *context, goral_error *error) {
    const char *places[MOST_PLACES];
    size_t count = list_places(arena, referrer, written, places);
    for (size_t i = 0; i < 2 * count; i++) {
        const char *place = places[i < count ? i : i - count];
        char *path = place ? (char *)gr_path_resolve(arena, referrer, place) : NULL;
        if (!path)
            return gr_out_of_memory(error);
        if (i >= count)
            respell(assets, path);
        if (take(path, context, error))
            return true;
        if (error->code != GORAL_ERROR_NOT_FOUND)
            return false;
    }
    return gr_fail(error, GORAL_ERROR_NOT_FOUND, "\"%s\" is not there, nor beside the model",
                   written);
}
