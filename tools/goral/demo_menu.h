// A menu of the example programs that were built beside this one.
#ifndef DEMO_MENU_H
#define DEMO_MENU_H

#include "places.h"

#include <goral/app.h>

#include <sys/types.h>

typedef struct demo_menu {
    bool is_open, has_examples;
    place folder; // of the examples
    int chosen;
    pid_t running;     // zero if none is
    const char *fault; // why the latest did not start
} demo_menu;

// It begins closed.
void demo_menu_init(demo_menu *menu);

// Once a frame. It draws on that screen layer, whose origin is the middle of the view.
void demo_menu_update(demo_menu *menu, goral_app *app, int32_t layer);

#endif
