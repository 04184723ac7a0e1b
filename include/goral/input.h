// Input as plain data. One `goral_input` is all that a step knows of the player, so a list of them
// is a replay.
#ifndef GORAL_INPUT_H
#define GORAL_INPUT_H

#include <goral/base.h>
#include <goral/input/keys.h>
#include <goral/math.h>

GORAL_BEGIN_DECLARATIONS

typedef enum goral_mouse_button {
    GORAL_MOUSE_NONE,
    GORAL_MOUSE_LEFT,
    GORAL_MOUSE_MIDDLE,
    GORAL_MOUSE_RIGHT,
    GORAL_MOUSE_BACK,
    GORAL_MOUSE_FORWARD,
} goral_mouse_button;

// Named as on an Xbox pad. Triggers and each direction of a stick are buttons with a value between
// 0 and 1, and count as down from 0.5.
typedef enum goral_pad_button {
    GORAL_PAD_NONE,
    GORAL_PAD_A,
    GORAL_PAD_B,
    GORAL_PAD_X,
    GORAL_PAD_Y,
    GORAL_PAD_BACK,
    GORAL_PAD_GUIDE,
    GORAL_PAD_START,
    GORAL_PAD_LEFT_STICK,
    GORAL_PAD_RIGHT_STICK,
    GORAL_PAD_LEFT_SHOULDER,
    GORAL_PAD_RIGHT_SHOULDER,
    GORAL_PAD_UP,
    GORAL_PAD_DOWN,
    GORAL_PAD_LEFT,
    GORAL_PAD_RIGHT,
    GORAL_PAD_LEFT_TRIGGER,
    GORAL_PAD_RIGHT_TRIGGER,
    GORAL_PAD_LEFT_STICK_UP,
    GORAL_PAD_LEFT_STICK_DOWN,
    GORAL_PAD_LEFT_STICK_LEFT,
    GORAL_PAD_LEFT_STICK_RIGHT,
    GORAL_PAD_RIGHT_STICK_UP,
    GORAL_PAD_RIGHT_STICK_DOWN,
    GORAL_PAD_RIGHT_STICK_LEFT,
    GORAL_PAD_RIGHT_STICK_RIGHT,
} goral_pad_button;

#define GORAL_MAX_PADS 4

// One bit a button. A tap between two steps is pressed and released, but not down.
typedef struct goral_buttons {
    uint32_t down, pressed, released;
} goral_buttons;

typedef struct goral_pad {
    bool connected;
    goral_buttons buttons;
    float values[32]; // by goral_pad_button
} goral_pad;

// All zero is no input. Motion, wheel, presses and releases are those since the step before.
typedef struct goral_input {
    goral_buttons keys[8];
    goral_buttons mouse_buttons;
    goral_vec2 mouse;        // pixels from the top left of the view
    goral_vec2 mouse_motion; // pixels
    goral_vec2 wheel;        // notches; y is away from the user
    goral_vec2 view_size;    // pixels
    float view_density;      // pixels to a window unit; zero is 1
    goral_pad pads[GORAL_MAX_PADS];
} goral_input;

// ---- Reading. Pads count from 0. Anything out of range is never down.

bool goral_key_down(const goral_input *input, goral_key key);
bool goral_key_pressed(const goral_input *input, goral_key key);
bool goral_key_released(const goral_input *input, goral_key key);

bool goral_mouse_down(const goral_input *input, goral_mouse_button button);
bool goral_mouse_pressed(const goral_input *input, goral_mouse_button button);
bool goral_mouse_released(const goral_input *input, goral_mouse_button button);

bool goral_pad_down(const goral_input *input, int32_t pad, goral_pad_button button);
bool goral_pad_pressed(const goral_input *input, int32_t pad, goral_pad_button button);
bool goral_pad_released(const goral_input *input, int32_t pad, goral_pad_button button);
float goral_pad_value(const goral_input *input, int32_t pad, goral_pad_button button);

// ---- Writing, for a game with its own window, a bot or a test

void goral_key_set(goral_input *input, goral_key key, bool down);
void goral_mouse_set(goral_input *input, goral_mouse_button button, bool down);
void goral_pad_set(goral_input *input, int32_t pad, goral_pad_button button, float value);

// Call after each step: forgets presses, releases, motion and wheel, and keeps what is held.
void goral_input_consume(goral_input *input);

// ---- Recordings: an input for each step. See goral_scene_record and goral_recording_save.

typedef struct goral_recording goral_recording;

typedef struct goral_recording_desc {
    goral_allocator allocator;
} goral_recording_desc;

goral_recording *goral_recording_create(const goral_recording_desc *desc, goral_error *error);
void goral_recording_destroy(goral_recording *recording);

// For so many steps, at its end. A null input is an idle one.
bool goral_recording_add(goral_recording *recording, const goral_input *input, int32_t steps,
                         goral_error *error);

int32_t goral_recording_length(const goral_recording *recording);

// Null outside it. The pointer holds until the recording changes.
const goral_input *goral_recording_input(const goral_recording *recording, int32_t step);

// ---- Actions

// Ties one of `key`, `mouse` and `button` to a named action. See goral_scene_bind.
typedef struct goral_binding {
    const char *action;
    goral_key key;
    goral_mouse_button mouse;
    goral_pad_button button;
    int32_t pad;   // whose `button`
    bool negative; // pulls the action's value toward -1: the left of a left-and-right pair
} goral_binding;

// For "press a key": if any control was pressed, makes that the binding's, and leaves its `action`
// and `negative`. Keys come first, then the mouse, then the pads.
bool goral_binding_take_press(goral_binding *binding, const goral_input *input);

// Its control as a scene file spells it, with no sign: "left_shift", "pad2_a". It is empty for
// none. Writes as much as fits, as snprintf does, and returns the full length, which is below 32.
size_t goral_binding_name(const goral_binding *binding, char *buffer, size_t size);

typedef struct goral_action {
    bool down;     // any of its controls is
    bool pressed;  // any of its controls was
    bool released; // the last of its controls was
    float value;   // -1 to 1: its strongest control less its strongest negative one
} goral_action;

GORAL_END_DECLARATIONS

#endif
