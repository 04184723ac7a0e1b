// Sees that no work is lost: saving, closing, recovery, and files that change on the disk.
#ifndef ED_SHELL_KEEPER_H
#define ED_SHELL_KEEPER_H

#include "shell/mode.h"

typedef enum ed_question {
    ED_NO_QUESTION,
    ED_ASK_RECOVER,
    ED_ASK_DISK,
    ED_ASK_CLOSE,
    ED_ASK_SAVE_FAILED,
} ed_question;

typedef struct ed_keeper {
    ed_question question;
    goral_error cause; // of what is asked about, if that was a failure
    double next_look;
    bool may_close;
} ed_keeper;

void ed_keeper_begin(ed_keeper *keeper, ed_shell *shell);
bool ed_keeper_save(ed_keeper *keeper, ed_shell *shell);

// Once a frame, after the commit: asks whatever there is to ask.
void ed_keeper_ask(ed_keeper *keeper, ed_shell *shell);

// Between frames: looks at the disk now and then.
void ed_keeper_watch(ed_keeper *keeper, ed_shell *shell);

// For the window's title; null if nothing is asked.
const char *ed_keeper_question(const ed_keeper *keeper);

#endif
