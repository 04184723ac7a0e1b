// The questions that the editor asks, and its looks at the disk.
#include "shell/keeper.h"

#include <stdlib.h>
#include <string.h>

#define LOOK_SECONDS 0.5

static const struct {
    const char *title, *text;
    const char *answers[3]; // each is also given by its first letter
} questions[] = {
    [ED_ASK_RECOVER] = {"Recover unsaved work?",
                        "The editor ended with changes to this file that were never saved.",
                        {"Recover", "Discard"}},
    [ED_ASK_DISK] = {"The file has changed on the disk",
                     "Another program has changed or removed it. If you load that version, Undo "
                     "brings yours back. If you keep yours, the next save replaces the other.",
                     {"Load theirs", "Keep mine"}},
    [ED_ASK_CLOSE] = {"Save before closing?",
                      "There are changes that have not been saved.",
                      {"Save", "Discard", "Cancel"}},
    [ED_ASK_SAVE_FAILED] = {"The file was not saved",
                            "What was on the disk is still whole, and your changes are still here.",
                            {"OK"}},
};

// The folder of the file itself may be one that cannot be written to.
static char *recovery_path_for(const char *path) {
    uint64_t hash = 0;
    for (const char *c = path; *c; c++)
        hash = (hash ^ (uint8_t)*c) * 0x9E3779B97F4A7C15u + (hash >> 32);
    char *folder = SDL_GetPrefPath("goral", "recovery");
    char *whole = folder ? ed_print("%s%016llx.json", folder, (unsigned long long)hash) : NULL;
    SDL_free(folder);
    return whole;
}

static void ask(ed_keeper *keeper, ed_question question, const goral_error *cause) {
    keeper->question = question;
    keeper->cause = cause ? *cause : (goral_error){0};
}

void ed_keeper_begin(ed_keeper *keeper, ed_shell *shell) {
    ed_document *d = &shell->document;
    *keeper = (ed_keeper){0};
    d->recovery_path = recovery_path_for(d->path);
    if (!d->recovery_path)
        ed_report(shell, ed_fail(&d->error, "There will be no recovery file: %s", SDL_GetError()));
    if (!ed_document_has_recovery(d))
        return;
    ask(keeper, ED_ASK_RECOVER, NULL);
    if (ed_document_is_newer_than_recovery(d))
        ed_set_error(&keeper->cause, "The file has been changed since. The recovered work lacks "
                                     "those changes, and Undo brings them back.");
}

bool ed_keeper_save(ed_keeper *keeper, ed_shell *shell) {
    ed_document *d = &shell->document;
    if (ed_document_changed_on_disk(d)) {
        ask(keeper, ED_ASK_DISK, NULL);
        return false;
    }
    if (!ed_document_save(d)) {
        ask(keeper, ED_ASK_SAVE_FAILED, &d->error);
        return false;
    }
    ed_tell(shell, "Saved %s", d->path);
    return true;
}

static void answer(ed_keeper *keeper, ed_shell *shell, int32_t choice) {
    ed_document *d = &shell->document;
    ed_question asked = keeper->question;
    keeper->question = ED_NO_QUESTION;
    if (asked == ED_ASK_CLOSE && choice == 0) {
        keeper->may_close = ed_keeper_save(keeper, shell);
    } else if (asked == ED_ASK_DISK && choice == 1) {
        ed_document_overrule_disk(d);
    } else if (choice == 1) {
        ed_document_drop_recovery(d);
        keeper->may_close = asked == ED_ASK_CLOSE;
    } else if ((asked == ED_ASK_RECOVER && !ed_document_recover(d)) ||
               (asked == ED_ASK_DISK && !ed_document_take_disk(d))) {
        ask(keeper, asked, &d->error);
    }
}

void ed_keeper_ask(ed_keeper *keeper, ed_shell *shell) {
    if (shell->window.is_asked_to_close || edui_key(SDLK_q, EDUI_CTRL)) {
        if (!ed_document_has_changes(&shell->document))
            keeper->may_close = true;
        else
            ask(keeper, ED_ASK_CLOSE, NULL);
    }
    if (!keeper->question || !edui_begin_question(questions[keeper->question].title))
        return;
    edui_paragraph(questions[keeper->question].text, EDUI_TEXT);
    if (keeper->cause.code)
        edui_paragraph(keeper->cause.message, EDUI_FAULT);
    int32_t choice = -1;
    const char *const *answers = questions[keeper->question].answers;
    for (int32_t i = 0; i < 3 && answers[i]; i++) {
        if (i)
            edui_same_line();
        if (edui_answer(answers[i], i == 0 && !(keeper->cause.code && answers[1])))
            choice = i;
    }
    edui_end_question(choice >= 0);
    if (choice >= 0)
        answer(keeper, shell, choice);
}

static void follow_assets(ed_shell *shell) {
    ed_document *d = &shell->document;
    goral_changes changes = goral_assets_watch(d->assets, shell->window.elapsed);
    if (!changes.count)
        return;
    ed_tell(shell, "%s has changed", ed_file_name(changes.items[0].path));
    ed_window_drop_textures(&shell->window);
    for (int32_t i = 0; i < changes.count; i++)
        if (changes.items[i].type == GORAL_CHANGE_FAILED) {
            ed_report(shell, ed_fail(&d->error, "%s has changed, and cannot be loaded as it is now",
                                     changes.items[i].path));
            return;
        }
    ed_report(shell, ed_document_reload(d));
}

void ed_keeper_watch(ed_keeper *keeper, ed_shell *shell) {
    ed_document *d = &shell->document;
    bool is_free = !keeper->question && !shell->is_locked && !edui_is_busy();
    if (is_free)
        follow_assets(shell);
    if (keeper->question == ED_ASK_RECOVER || shell->window.now < keeper->next_look)
        return;
    keeper->next_look = shell->window.now + LOOK_SECONDS;
    ed_report(shell, ed_document_keep_recovery(d));
    if (!is_free || !ed_document_changed_on_disk(d))
        return;
    if (ed_document_has_changes(d))
        ask(keeper, ED_ASK_DISK, NULL);
    else if (ed_document_take_disk(d))
        ed_tell(shell, "Loaded the version that another program saved");
    else
        ask(keeper, ED_ASK_DISK, &d->error);
}

const char *ed_keeper_question(const ed_keeper *keeper) {
    return questions[keeper->question].title;
}
