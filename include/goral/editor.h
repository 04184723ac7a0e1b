// The editor of `goral edit`, for a game to run with its own components and behaviours.
// Link goral::editor, which is the only library that needs C++.
#ifndef GORAL_EDITOR_H
#define GORAL_EDITOR_H

#include <goral/assets.h>

GORAL_BEGIN_DECLARATIONS

// A scene that the editor is about to load the file into. It makes a new one after every edit.
typedef struct goral_editor_scene {
    goral_scene *scene;
    goral_assets *assets; // the same each time
} goral_editor_scene;

typedef struct goral_editor_desc {
    const char *path; // required
    goral_size size;  // of the window; zero is 1280 by 800
    // Registers the game's types, and names the assets that it builds in code. May be null.
    void (*prepare)(const goral_editor_scene *scene, void *context);
    void *context;
} goral_editor_desc;

// Returns when the window is closed. One may run at a time, on the main thread.
bool goral_editor_run(const goral_editor_desc *desc, goral_error *error);

GORAL_END_DECLARATIONS

#endif
