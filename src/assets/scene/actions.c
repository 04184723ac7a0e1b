// Reads and writes each action's controls by their names.
#include "assets/scene/actions.h"

#include "input/binding.h"

#define KEY "actions"

enum {
    MOST_BINDINGS = 4096
};

static bool add(gr_json at, goral_binding binding, const goral_allocator *allocator,
                gr_bindings *bindings) {
    goral_error *error = at.file->error;
    if (bindings->count == MOST_BINDINGS)
        gr_error_set(error, GORAL_ERROR_LIMIT, "a file may have %d bindings", MOST_BINDINGS);
    else if (gr_binding_check(&binding, error) &&
             (gr_array_push(allocator, bindings, binding) || gr_out_of_memory(error)))
        return true;
    return gr_json_blame(at);
}

static bool read_action(gr_json controls, const goral_allocator *allocator, gr_bindings *bindings) {
    if (!gr_json_array(controls, MOST_BINDINGS))
        return false;
    for (size_t i = 0; i < json_array_size(controls.value); i++) {
        gr_json control = gr_json_item(&controls, i);
        const char *text = "";
        goral_binding binding;
        if (!gr_json_text(control, &text))
            return false;
        if (!gr_binding_parse(text, &binding, control.file->error))
            return gr_json_blame(control);
        binding.action = controls.key;
        if (!add(control, binding, allocator, bindings))
            return false;
    }
    return json_array_size(controls.value) ||
           add(controls, (goral_binding){.action = controls.key}, allocator, bindings);
}

bool gr_actions_read(const gr_json *top, const goral_allocator *allocator, gr_bindings *bindings) {
    gr_json actions = gr_json_key(top, KEY);
    if (!gr_json_object(actions))
        return false;
    const char *name;
    json_t *unused;
    json_object_foreach (actions.value, name, unused) {
        if (!read_action(gr_json_key(&actions, name), allocator, bindings))
            return false;
    }
    return true;
}

// What is under the key, where an empty one is put first if need be.
static json_t *container(gr_field_writer *writer, json_t *in, const char *key,
                         json_t *(*make)(void)) {
    json_t *value = json_object_get(in, key);
    if (value)
        return value;
    value = make();
    if (!value)
        gr_out_of_memory(writer->error);
    return gr_json_put(writer, in, key, value) ? value : NULL;
}

bool gr_actions_write(gr_field_writer *writer, json_t *top, const goral_binding *bindings,
                      uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const goral_binding *binding = &bindings[i];
        json_t *actions = container(writer, top, KEY, json_object);
        json_t *controls = actions ? container(writer, actions, binding->action, json_array) : NULL;
        if (!controls || (gr_binding_has_control(binding) &&
                          !gr_json_put(writer, controls, NULL,
                                       gr_text_write(writer, gr_binding_print(binding).text))))
            return false;
    }
    return true;
}
