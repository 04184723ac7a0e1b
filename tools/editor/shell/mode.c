// What both editors use of the shell.
#include "shell/mode.h"

#include <stdarg.h>
#include <stdio.h>

#define NOTICE_SECONDS 4
#define FAULT_SECONDS 12

void ed_tell(ed_shell *shell, const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)vsnprintf(shell->notice.message, sizeof shell->notice.message, format, values);
    va_end(values);
    shell->is_fault = false;
    shell->notice_ends = shell->window.now + NOTICE_SECONDS;
}

bool ed_report(ed_shell *shell, bool done) {
    if (!done) {
        shell->notice = shell->document.error;
        shell->is_fault = true;
        shell->notice_ends = shell->window.now + FAULT_SECONDS;
    }
    return done;
}

bool ed_command(const char *text, bool is_on, SDL_Keycode key, int modifiers, const char *hint) {
    bool is_clicked = edui_button(text, is_on);
    edui_hint(ed_say("%s  (%s%s%s)", hint, modifiers & EDUI_CTRL ? "Ctrl+" : "",
                     modifiers & EDUI_SHIFT ? "Shift+" : "", SDL_GetKeyName(key))
                  .text);
    return is_clicked || edui_key(key, modifiers);
}
