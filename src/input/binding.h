// What a binding means, and how a file spells it.
#ifndef GR_INPUT_BINDING_H
#define GR_INPUT_BINDING_H

#include <goral/input.h>

bool gr_binding_check(const goral_binding *binding, goral_error *error);

static inline bool gr_binding_has_control(const goral_binding *binding) {
    return binding->key || binding->mouse || binding->button;
}

// False if no binding has that action.
bool gr_action_read(const goral_binding *bindings, size_t count, const goral_input *input,
                    const char *name, goral_action *action);

// A control reads "space", "mouse_left", "pad_a", or "pad2_a" for the second pad; "-" in front
// makes it negative. Parsing leaves `action` null, and printing needs a checked binding with a
// control.
typedef struct gr_control_name {
    char text[32];
} gr_control_name;

bool gr_binding_parse(const char *text, goral_binding *binding, goral_error *error);
gr_control_name gr_binding_print(const goral_binding *binding);

#endif
