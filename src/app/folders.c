// Asks SDL for the program's folder and the player's.
#include "app/folders.h"

#include "assets/paths.h"
#include "base/error.h"

#include <goral/codecs.h>

#include <SDL.h>

static bool find_root(const goral_app_desc *desc, gr_path *root, goral_error *error) {
    char *base = desc->beside_program ? SDL_GetBasePath() : NULL;
    bool found = base || !desc->beside_program
                     ? gr_path_join(root, base ? base : "", desc->root ? desc->root : "", error)
                     : gr_fail(error, GORAL_ERROR_IO, "the program's folder is not known: %s",
                               SDL_GetError());
    SDL_free(base);
    return found;
}

// A game that cannot save can still be played.
goral_assets *gr_app_assets_create(const goral_app_desc *desc, goral_error *error) {
    gr_path root;
    if (!find_root(desc, &root, error))
        return NULL;
    char *user = desc->user_folder ? SDL_GetPrefPath(NULL, desc->user_folder) : NULL;
    if (desc->user_folder && !user)
        gr_warn(&desc->log, "the player has no folder: %s", SDL_GetError());
    goral_assets *assets = goral_assets_create(&(goral_assets_desc){.root = root.text,
                                                                    .user_folder = user,
                                                                    .files = desc->files,
                                                                    .codecs = goral_codecs_all(),
                                                                    .allocator = desc->allocator,
                                                                    .log = desc->log},
                                               error);
    SDL_free(user);
    return assets;
}
