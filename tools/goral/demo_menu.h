// A menu of the example programs that were built beside this one.
#ifndef DEMO_MENU_H
#define DEMO_MENU_H

#include <goral/app.h>

#include <sys/types.h>

// All zero is closed.
typedef struct demo_menu {
    bool is_open;
    int chosen;
    pid_t running;     // zero if none is
    const char *fault; // why the latest did not start
} demo_menu;

// Once a frame. It draws on that screen layer, whose origin is the middle of the view.
void demo_menu_update(demo_menu *menu, goral_app *app, int32_t layer);

#endif
