// Bindings: their state under an input, and their names.
#include "input/binding.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/spelling.h"

#include <stdio.h>
#include <string.h>

// clang-format off
static const char *const key_names[] = {
    [GORAL_KEY_A] = "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o",
    "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z", "1", "2", "3", "4", "5", "6", "7", "8",
    "9", "0", "enter", "escape", "backspace", "tab", "space", "minus", "equals", "left_bracket",
    "right_bracket", "backslash", "iso_hash", "semicolon", "apostrophe", "grave",
    "comma", "period", "slash", "caps_lock", "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9",
    "f10", "f11", "f12", "print_screen", "scroll_lock", "pause", "insert", "home", "page_up",
    "delete", "end", "page_down", "right", "left", "down", "up", "num_lock", "keypad_divide",
    "keypad_multiply", "keypad_minus", "keypad_plus", "keypad_enter", "keypad_1", "keypad_2",
    "keypad_3", "keypad_4", "keypad_5", "keypad_6", "keypad_7", "keypad_8", "keypad_9",
    "keypad_0", "keypad_period", "iso_backslash", "menu",
    [GORAL_KEY_KEYPAD_EQUALS] = "keypad_equals", "f13", "f14", "f15", "f16", "f17", "f18", "f19",
    "f20", "f21", "f22", "f23", "f24", [GORAL_KEY_KEYPAD_COMMA] = "keypad_comma",
    [GORAL_KEY_RO] = "ro", "kana", "yen", "henkan", "muhenkan", [GORAL_KEY_HANGUL] = "hangul",
    "hanja", [GORAL_KEY_LEFT_CTRL] = "left_ctrl", "left_shift", "left_alt", "left_super",
    "right_ctrl", "right_shift", "right_alt", "right_super",
};

static const char *const mouse_names[] = {
    NULL, "mouse_left", "mouse_middle", "mouse_right", "mouse_back", "mouse_forward",
};

static const char *const pad_names[] = {
    NULL, "pad_a", "pad_b", "pad_x", "pad_y", "pad_back", "pad_guide", "pad_start",
    "pad_left_stick", "pad_right_stick", "pad_left_shoulder", "pad_right_shoulder",
    "pad_up", "pad_down", "pad_left", "pad_right", "pad_left_trigger", "pad_right_trigger",
    "pad_left_stick_up", "pad_left_stick_down", "pad_left_stick_left", "pad_left_stick_right",
    "pad_right_stick_up", "pad_right_stick_down", "pad_right_stick_left", "pad_right_stick_right",
};
// clang-format on

enum {
    PAD_PREFIX = sizeof "pad" - 1
};

bool gr_binding_check(const goral_binding *b, goral_error *error) {
    if (!b->action || !*b->action)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "a binding needs the name of its action");
    if ((b->key != 0) + (b->mouse != 0) + (b->button != 0) > 1)
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "a binding of \"%s\" has more than one of key, mouse and button", b->action);
    if ((size_t)b->key >= GR_COUNT_OF(key_names) || (b->key && !key_names[b->key]) ||
        (size_t)b->mouse >= GR_COUNT_OF(mouse_names) ||
        (size_t)b->button >= GR_COUNT_OF(pad_names) || b->pad < 0 || b->pad >= GORAL_MAX_PADS)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "a binding of \"%s\" names no known control",
                       b->action);
    return true;
}

bool gr_action_read(const goral_binding *bindings, size_t count, const goral_input *input,
                    const char *name, goral_action *action) {
    *action = (goral_action){0};
    bool known = false;
    float pulls[2] = {0, 0};
    for (size_t i = 0; i < count; i++) {
        const goral_binding *b = &bindings[i];
        if (strcmp(b->action, name) != 0)
            continue;
        known = true;
        bool held = goral_key_down(input, b->key) || goral_mouse_down(input, b->mouse);
        float value = held ? 1 : goral_pad_value(input, b->pad, b->button);
        pulls[b->negative] = GR_MAX(pulls[b->negative], value);
        action->down |= held || goral_pad_down(input, b->pad, b->button);
        action->pressed |= goral_key_pressed(input, b->key) ||
                           goral_mouse_pressed(input, b->mouse) ||
                           goral_pad_pressed(input, b->pad, b->button);
        action->released |= goral_key_released(input, b->key) ||
                            goral_mouse_released(input, b->mouse) ||
                            goral_pad_released(input, b->pad, b->button);
    }
    action->released &= !action->down;
    action->value = pulls[0] - pulls[1];
    return known;
}

static unsigned look_up(const char *const *names, size_t count, gr_nearest *nearest) {
    for (unsigned code = 0; code < count; code++) {
        if (!names[code])
            continue;
        if (strcmp(names[code], nearest->word) == 0)
            return code;
        gr_nearest_offer(nearest, names[code]);
    }
    return 0;
}

bool gr_binding_parse(const char *text, goral_binding *binding, goral_error *error) {
    *binding = (goral_binding){.negative = text[0] == '-'};
    gr_nearest nearest = {.word = text + binding->negative};
    gr_control_name unnumbered;
    if (strncmp(nearest.word, "pad", PAD_PREFIX) == 0 && nearest.word[PAD_PREFIX] >= '1' &&
        nearest.word[PAD_PREFIX] < '1' + GORAL_MAX_PADS) {
        binding->pad = nearest.word[PAD_PREFIX] - '1';
        (void)snprintf(unnumbered.text, sizeof unnumbered.text, "pad%s",
                       nearest.word + PAD_PREFIX + 1);
        nearest.word = unnumbered.text;
    }
    binding->key = look_up(key_names, GR_COUNT_OF(key_names), &nearest);
    binding->mouse = look_up(mouse_names, GR_COUNT_OF(mouse_names), &nearest);
    binding->button = look_up(pad_names, GR_COUNT_OF(pad_names), &nearest);
    return gr_binding_has_control(binding) ||
           gr_fail(error, GORAL_ERROR_FORMAT, "no control is named \"%s\"; the nearest is \"%s\"",
                   text, nearest.best);
}

gr_control_name gr_binding_print(const goral_binding *b) {
    gr_control_name name;
    const char *sign = b->negative ? "-" : "";
    const char *control = b->key     ? key_names[b->key]
                          : b->mouse ? mouse_names[b->mouse]
                                     : pad_names[b->button];
    if (b->button && b->pad)
        (void)snprintf(name.text, sizeof name.text, "%spad%d%s", sign, b->pad + 1,
                       control + PAD_PREFIX);
    else
        (void)snprintf(name.text, sizeof name.text, "%s%s", sign, control);
    return name;
}

size_t goral_binding_name(const goral_binding *binding, char *buffer, size_t size) {
    goral_binding b = *binding;
    b.action = "any";
    b.negative = false;
    gr_control_name name = {""};
    if (gr_binding_check(&b, NULL) && gr_binding_has_control(&b))
        name = gr_binding_print(&b);
    return (size_t)snprintf(buffer, size, "%s", name.text);
}

static goral_binding first_press(const goral_input *input) {
    for (unsigned key = 0; key < GR_COUNT_OF(key_names); key++)
        if (key_names[key] && goral_key_pressed(input, key))
            return (goral_binding){.key = key};
    for (unsigned mouse = 1; mouse < GR_COUNT_OF(mouse_names); mouse++)
        if (goral_mouse_pressed(input, mouse))
            return (goral_binding){.mouse = mouse};
    for (int32_t pad = 0; pad < GORAL_MAX_PADS; pad++)
        for (unsigned button = 1; button < GR_COUNT_OF(pad_names); button++)
            if (goral_pad_pressed(input, pad, button))
                return (goral_binding){.button = button, .pad = pad};
    return (goral_binding){0};
}

bool goral_binding_take_press(goral_binding *binding, const goral_input *input) {
    goral_binding press = first_press(input);
    if (!gr_binding_has_control(&press))
        return false;
    press.action = binding->action;
    press.negative = binding->negative;
    *binding = press;
    return true;
}
