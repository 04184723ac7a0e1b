// Reads gestures that may begin or end within one frame.
#ifndef GESTURE_H
#define GESTURE_H

#include <goral/input.h>

static inline bool either_pressed(const goral_input *input, goral_key key, goral_key other) {
    return goral_key_pressed(input, key) || goral_key_pressed(input, other);
}

// 1 for +, and -1 for -.
static inline int zoom_presses(const goral_input *input) {
    return either_pressed(input, GORAL_KEY_EQUALS, GORAL_KEY_KEYPAD_PLUS) -
           either_pressed(input, GORAL_KEY_MINUS, GORAL_KEY_KEYPAD_MINUS);
}

static inline bool shifted(const goral_input *input) {
    return goral_key_down(input, GORAL_KEY_LEFT_SHIFT) ||
           goral_key_released(input, GORAL_KEY_LEFT_SHIFT) ||
           goral_key_down(input, GORAL_KEY_RIGHT_SHIFT) ||
           goral_key_released(input, GORAL_KEY_RIGHT_SHIFT);
}

static inline bool dragging(const goral_input *input, goral_mouse_button button) {
    return goral_mouse_down(input, button) || goral_mouse_released(input, button);
}

#endif
