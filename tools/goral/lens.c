// Pan and zoom, worked by the mouse and the keys.
#include "lens.h"

#include "gesture.h"

#define MOST_FITTED_SHARE 0.85f // of the window
#define MOST_FITTED_ZOOM 64.0f
#define PAN_SPEED 700.0f // pixels a second, while an arrow key is held
#define PAN_TAP 16.0f    // pixels, as it goes down

static const float zooms[] = {
    1 / 32.0f, 1 / 16.0f, 1 / 8.0f, 1 / 6.0f, 1 / 4.0f, 1 / 3.0f, 1 / 2.0f, 1,  2,  3,  4,  5,
    6,         8,         10,       12,       16,       20,       24,       32, 48, 64, 96, 128};

float lens_fit(goral_vec2 view, goral_vec2 subject) {
    float room = fminf(view.x / fmaxf(subject.x, 1), view.y / fmaxf(subject.y, 1));
    if (room < 1)
        return 1 / ceilf(1 / room);
    return fminf(fmaxf(floorf(room * MOST_FITTED_SHARE), 1), MOST_FITTED_ZOOM);
}

static float next_zoom(float zoom, bool closer) {
    const size_t count = sizeof zooms / sizeof *zooms;
    for (size_t i = 0; i < count; i++) {
        float rung = zooms[closer ? i : count - 1 - i];
        if (closer ? rung > zoom : rung < zoom)
            return rung;
    }
    return zoom;
}

// The pointer from the window's centre; the centre itself if the pointer has not come in.
static goral_vec2 anchor_of(const goral_input *input) {
    goral_vec2 at = input->mouse;
    bool inside = at.x > 0 && at.y > 0 && at.x < input->view_size.x && at.y < input->view_size.y;
    return inside ? goral_vec2_sub(at, goral_vec2_scale(input->view_size, 0.5f)) : (goral_vec2){0};
}

static void zoom_about(lens *through, goral_vec2 anchor, bool closer) {
    float zoom = next_zoom(through->zoom, closer);
    goral_vec2 to_subject = goral_vec2_sub(through->pan, anchor);
    through->pan = goral_vec2_add(anchor, goral_vec2_scale(to_subject, zoom / through->zoom));
    through->zoom = zoom;
    through->moved = true;
}

static float travel(const goral_input *input, goral_key key, float seconds) {
    if (goral_key_pressed(input, key))
        return PAN_TAP;
    return goral_key_down(input, key) ? PAN_SPEED * seconds : 0;
}

static goral_vec2 shift_of(const goral_input *input, float seconds) {
    goral_vec2 shift = {
        travel(input, GORAL_KEY_LEFT, seconds) - travel(input, GORAL_KEY_RIGHT, seconds),
        travel(input, GORAL_KEY_UP, seconds) - travel(input, GORAL_KEY_DOWN, seconds),
    };
    bool dragged = dragging(input, GORAL_MOUSE_LEFT) || dragging(input, GORAL_MOUSE_MIDDLE);
    return dragged ? goral_vec2_add(shift, input->mouse_motion) : shift;
}

void lens_update(lens *through, const goral_input *input, float fitting_zoom, float seconds) {
    if (!through->moved || either_pressed(input, GORAL_KEY_0, GORAL_KEY_KEYPAD_0))
        *through = (lens){.zoom = fitting_zoom, .wheel = through->wheel};
    through->view = input->view_size;

    goral_vec2 shift = shift_of(input, seconds);
    through->pan = goral_vec2_add(through->pan, shift);
    through->moved = through->moved || shift.x != 0 || shift.y != 0;

    through->wheel += input->wheel.y;
    int notches = (int)through->wheel;
    through->wheel -= (float)notches;
    notches += zoom_presses(input);
    for (; notches; notches += notches > 0 ? -1 : 1)
        zoom_about(through, anchor_of(input), notches > 0);
}
