// Reading and writing the state of keys, mouse and pads.
#include "base/memory.h"

#include <goral/input.h>

#define DOWN_FROM 0.5f

enum {
    BITS = 32,
    KEYS = BITS * GR_COUNT_OF(((goral_input *)0)->keys)
};

// The buttons that hold a code, masked to that one alone.
static goral_buttons only(goral_buttons buttons, unsigned code) {
    uint32_t bit = code < BITS ? 1u << code : 0;
    return (goral_buttons){buttons.down & bit, buttons.pressed & bit, buttons.released & bit};
}

static goral_buttons key_state(const goral_input *input, unsigned key) {
    return input && key < KEYS ? only(input->keys[key / BITS], key % BITS) : (goral_buttons){0};
}

static goral_buttons mouse_state(const goral_input *input, unsigned button) {
    return input ? only(input->mouse_buttons, button) : (goral_buttons){0};
}

static bool is_pad_button(int32_t pad, unsigned button) {
    return pad >= 0 && pad < GORAL_MAX_PADS && button != GORAL_PAD_NONE && button < BITS;
}

static goral_buttons pad_state(const goral_input *input, int32_t pad, unsigned button) {
    return input && is_pad_button(pad, button) ? only(input->pads[pad].buttons, button)
                                               : (goral_buttons){0};
}

bool goral_key_down(const goral_input *input, goral_key key) {
    return key_state(input, key).down;
}

bool goral_key_pressed(const goral_input *input, goral_key key) {
    return key_state(input, key).pressed;
}

bool goral_key_released(const goral_input *input, goral_key key) {
    return key_state(input, key).released;
}

bool goral_mouse_down(const goral_input *input, goral_mouse_button button) {
    return mouse_state(input, button).down;
}

bool goral_mouse_pressed(const goral_input *input, goral_mouse_button button) {
    return mouse_state(input, button).pressed;
}

bool goral_mouse_released(const goral_input *input, goral_mouse_button button) {
    return mouse_state(input, button).released;
}

bool goral_pad_down(const goral_input *input, int32_t pad, goral_pad_button button) {
    return pad_state(input, pad, button).down;
}

bool goral_pad_pressed(const goral_input *input, int32_t pad, goral_pad_button button) {
    return pad_state(input, pad, button).pressed;
}

bool goral_pad_released(const goral_input *input, int32_t pad, goral_pad_button button) {
    return pad_state(input, pad, button).released;
}

float goral_pad_value(const goral_input *input, int32_t pad, goral_pad_button button) {
    return input && is_pad_button(pad, button) ? input->pads[pad].values[button] : 0;
}

static void set_button(goral_buttons *buttons, unsigned code, bool down) {
    uint32_t bit = 1u << code;
    if (down == ((buttons->down & bit) != 0))
        return;
    buttons->down ^= bit;
    *(down ? &buttons->pressed : &buttons->released) |= bit;
}

void goral_key_set(goral_input *input, goral_key key, bool down) {
    if (key != GORAL_KEY_NONE && (unsigned)key < KEYS)
        set_button(&input->keys[key / BITS], key % BITS, down);
}

void goral_mouse_set(goral_input *input, goral_mouse_button button, bool down) {
    if (button != GORAL_MOUSE_NONE && (unsigned)button < BITS)
        set_button(&input->mouse_buttons, button, down);
}

void goral_pad_set(goral_input *input, int32_t pad, goral_pad_button button, float value) {
    if (!is_pad_button(pad, button))
        return;
    input->pads[pad].values[button] = value > 0 ? GR_MIN(value, 1) : 0;
    set_button(&input->pads[pad].buttons, button, value >= DOWN_FROM);
}

static void keep_held(goral_buttons *buttons) {
    buttons->pressed = buttons->released = 0;
}

void goral_input_consume(goral_input *input) {
    for (size_t i = 0; i < GR_COUNT_OF(input->keys); i++)
        keep_held(&input->keys[i]);
    for (size_t i = 0; i < GORAL_MAX_PADS; i++)
        keep_held(&input->pads[i].buttons);
    keep_held(&input->mouse_buttons);
    input->mouse_motion = input->wheel = (goral_vec2){0};
}
