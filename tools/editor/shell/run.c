// The editor's frame: the bars above and below, and one of the two modes between them.
#include "edits/opening.h"
#include "shell/keeper.h"

#include <goral/codecs.h>

#include <stdlib.h>
#include <string.h>

enum {
    MOST_WARNINGS_SHOWN = 50
};

typedef enum wish {
    NO_WISH,
    SAVE,
    UNDO,
    REDO
} wish;

static wish top_bar(ed_shell *shell, edui_box box, const ed_mode *mode, void *editor) {
    const ed_document *d = &shell->document;
    edui_begin_panel("top", box, true);
    wish wished = NO_WISH;
    if (ed_command("Save", ed_document_has_changes(d), SDLK_s, EDUI_CTRL, d->path))
        wished = SAVE;
    edui_same_line();
    edui_begin_disabled(shell->is_locked || d->at == 0);
    if (ed_command("Undo", false, SDLK_z, EDUI_CTRL, "Undo"))
        wished = UNDO;
    edui_end_disabled();
    edui_same_line();
    edui_begin_disabled(shell->is_locked || d->at + 1 == d->step_count);
    if (ed_command("Redo", false, SDLK_y, EDUI_CTRL, "Redo") ||
        edui_key(SDLK_z, EDUI_CTRL | EDUI_SHIFT))
        wished = REDO;
    edui_end_disabled();
    edui_gap();
    mode->tools(editor);
    edui_end_panel();
    // A field that is typed in has an undo of its own.
    return wished == SAVE || !(shell->is_locked || edui_is_typing()) ? wished : NO_WISH;
}

// A message about the document begins with its path, which the user knows.
static const char *briefly(const ed_document *d, const char *message) {
    size_t length = strlen(d->path);
    return strncmp(message, d->path, length) == 0 && message[length] == ':' &&
                   message[length + 1] == ' '
               ? message + length + 2
               : message;
}

static void status_bar(const ed_shell *shell, edui_box *room) {
    const ed_document *d = &shell->document;
    edui_begin_panel("status", ed_take_bottom(room, ED_BAR_HEIGHT - 4), true);
    if (shell->window.now < shell->notice_ends)
        edui_paragraph(briefly(d, shell->notice.message), shell->is_fault ? EDUI_FAULT : EDUI_TEXT);
    else
        edui_paragraph(shell->help ? shell->help : "", EDUI_DIM);
    edui_end_panel();
    size_t count = ED_MIN(json_array_size(d->warnings), MOST_WARNINGS_SHOWN);
    if (!count)
        return;
    edui_begin_panel("warnings", ed_take_bottom(room, 13 + 21 * (float)ED_MIN(count, 3)), true);
    for (size_t i = 0; i < count; i++)
        edui_paragraph(briefly(d, ed_text(json_array_get(d->warnings, i))), EDUI_ACCENT);
    edui_end_panel();
}

static void set_title(const ed_shell *shell, const ed_keeper *keeper) {
    const char *question = ed_keeper_question(keeper);
    char *title = ed_print("%s%s - %s", ed_file_name(shell->document.path),
                           ed_document_has_changes(&shell->document) ? " *" : "",
                           question           ? question
                           : shell->is_locked ? "Playing"
                                              : "Goral");
    if (strcmp(title, SDL_GetWindowTitle(shell->window.handle)) != 0)
        SDL_SetWindowTitle(shell->window.handle, title);
    free(title);
}

static void frame(ed_shell *shell, ed_keeper *keeper, const ed_mode *mode, void *editor) {
    ed_document *d = &shell->document;
    ed_window_begin_frame(&shell->window, shell->is_moving);
    edui_box room = {0, 0, shell->window.size.x, shell->window.size.y};
    wish wished = top_bar(shell, ed_take_top(&room, ED_BAR_HEIGHT), mode, editor);
    status_bar(shell, &room);
    mode->panels(editor, room);

    bool was_touched = d->is_touched;
    if (ed_report(shell, ed_document_commit(d)) && was_touched && shell->is_fault)
        shell->notice_ends = 0;
    if (!edui_is_busy())
        ed_document_settle(d);
    if (wished == SAVE)
        ed_keeper_save(keeper, shell);
    else if (wished)
        ed_report(shell, wished == UNDO ? ed_document_undo(d) : ed_document_redo(d));
    ed_keeper_ask(keeper, shell);
    ed_window_end_frame(&shell->window);
    if (!keeper->may_close)
        ed_keeper_watch(keeper, shell);
    set_title(shell, keeper);
}

static bool run(ed_shell *shell) {
    const goral_editor_desc *desc = shell->desc;
    ed_document *d = &shell->document;
    if (!ed_open(d, desc->path, goral_codecs_all()))
        return false;
    const ed_mode *mode = ed_is_sheet(d) ? &ed_sprite_mode : &ed_scene_mode;
    void *editor = mode->begin(shell);
    goral_size size = desc->size.width > 0 ? desc->size : (goral_size){1280, 800};
    bool is_open = editor && ed_window_open(&shell->window, size, &d->error);
    if (editor && !is_open)
        d->error.code = GORAL_ERROR_DEVICE;
    if (is_open) {
        ed_keeper keeper;
        ed_keeper_begin(&keeper, shell);
        while (!keeper.may_close)
            frame(shell, &keeper, mode, editor);
        if (!ed_document_has_changes(d))
            ed_document_keep_recovery(d);
    }
    if (editor)
        mode->end(editor);
    ed_window_close(&shell->window);
    return is_open;
}

bool goral_editor_run(const goral_editor_desc *desc, goral_error *error) {
    ed_shell shell = {.desc = desc};
    bool ran = desc && desc->path
                   ? run(&shell)
                   : ed_fail(&shell.document.error, "the editor needs a file's path");
    if (!ran && error)
        *error = shell.document.error;
    ed_document_close(&shell.document);
    return ran;
}
