// What the shell asks of the sprite editor and of the scene editor.
#ifndef ED_SHELL_MODE_H
#define ED_SHELL_MODE_H

#include "edits/document.h"
#include "shell/window.h"

#include <goral/editor.h>

typedef struct ed_shell {
    const goral_editor_desc *desc;
    ed_window window;
    ed_document document;

    // The mode sets these in each frame.
    bool is_moving;   // so that frames follow without waiting
    bool is_locked;   // the document must not be loaded again for now
    const char *help; // for the status bar

    goral_error notice; // on the status bar, in place of the help, until then
    bool is_fault;
    double notice_ends;
} ed_shell;

typedef struct ed_mode {
    // Loads the document. Null, with the document's error filled in, if that fails.
    void *(*begin)(ed_shell *shell);
    void (*end)(void *editor);
    void (*tools)(void *editor); // on the top bar
    void (*panels)(void *editor, edui_box box);
} ed_mode;

extern const ed_mode ed_sprite_mode, ed_scene_mode;

ED_PRINTF(2) void ed_tell(ed_shell *shell, const char *format, ...);

// Shows the document's error unless `done`, which it gives back.
bool ed_report(ed_shell *shell, bool done);

// A button with a key, which is named in its hint. The key works even where the button is disabled.
bool ed_command(const char *text, bool is_on, SDL_Keycode key, int modifiers, const char *hint);

// Each takes a strip off a box, and gives it.
static inline edui_box ed_take_left(edui_box *box, float width) {
    box->x += width;
    box->width -= width;
    return (edui_box){box->x - width, box->y, width, box->height};
}

static inline edui_box ed_take_right(edui_box *box, float width) {
    box->width -= width;
    return (edui_box){box->x + box->width, box->y, width, box->height};
}

static inline edui_box ed_take_top(edui_box *box, float height) {
    box->y += height;
    box->height -= height;
    return (edui_box){box->x, box->y - height, box->width, height};
}

static inline edui_box ed_take_bottom(edui_box *box, float height) {
    box->height -= height;
    return (edui_box){box->x, box->y + box->height, box->width, height};
}

#define ED_BAR_HEIGHT 40.0f

#endif
