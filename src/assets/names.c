// Tells names from paths, and writes either so that it reads back.
#include "assets/names.h"

static bool is_named(const gr_entry *entry) {
    for (int kind = 0; entry && kind < GR_ASSET_KINDS; kind++)
        if (entry->held[kind].is_named)
            return true;
    return entry && (entry->image_is_named || entry->sheet_is_named);
}

// A leading "./" marks a path, for a file that is spelled as a name is.
static bool is_name(const goral_assets *assets, const char *written) {
    return gr_name_is_blank(written) ||
           (strncmp(written, "./", 2) != 0 && is_named(gr_cache_find(assets, written)));
}

const char *gr_name_resolve(const goral_assets *assets, gr_arena *arena, const char *referrer,
                            const char *written) {
    return gr_path_resolve(arena, is_name(assets, written) ? NULL : referrer, written);
}

const char *gr_name_write(const goral_assets *assets, gr_arena *arena, const char *referrer,
                          const gr_entry *entry) {
    if (is_named(entry))
        return entry->path;
    const char *path = gr_assets_relative_path(assets, arena, referrer, entry->path);
    return path && is_name(assets, path) ? gr_arena_format(arena, "./%s", path) : path;
}

const char *gr_assets_relative_path(const goral_assets *assets, gr_arena *arena,
                                    const char *referrer, const char *path) {
    gr_path from, to;
    const char *root = assets->absolute_root.text;
    if (!referrer || !gr_path_join(&from, root, referrer, NULL) ||
        !gr_path_join(&to, root, path, NULL))
        return gr_arena_text(arena, path, strlen(path));
    // The player's folder and the game do not move together.
    if (!gr_path_in_user_folder(from.text) != !gr_path_in_user_folder(to.text))
        return gr_arena_format(arena, "%s%s", gr_path_is_absolute(path) ? "" : GR_ROOT_MARK, path);
    if (gr_path_in_user_folder(to.text))
        return gr_path_between(arena, from.text, to.text);
    // Files that share no top folder do not move together, so an absolute path stays as it is.
    size_t top = 1 + strcspn(to.text + 1, "/");
    bool apart = strncmp(from.text, to.text, top + 1) != 0;
    if (from.text[0] != to.text[0] || (apart && gr_path_is_absolute(path)))
        return gr_arena_text(arena, to.text, strlen(to.text));
    return gr_path_between(arena, from.text, to.text);
}
