// Turns SDL's keyboard, mouse and gamepad events into input.
#include "app/devices.h"

#include "base/error.h"

// A stick at rest wanders by up to this share of its travel.
#define DEAD_ZONE 0.2f

_Static_assert((int)SDL_SCANCODE_A == GORAL_KEY_A &&
                   (int)SDL_SCANCODE_NONUSBACKSLASH == GORAL_KEY_ISO_BACKSLASH &&
                   (int)SDL_SCANCODE_F24 == GORAL_KEY_F24 &&
                   (int)SDL_SCANCODE_INTERNATIONAL3 == GORAL_KEY_YEN &&
                   (int)SDL_SCANCODE_LANG2 == GORAL_KEY_HANJA &&
                   (int)SDL_SCANCODE_RGUI == GORAL_KEY_RIGHT_SUPER,
               "both are USB HID usages");
_Static_assert(SDL_BUTTON_LEFT == GORAL_MOUSE_LEFT && SDL_BUTTON_X2 == GORAL_MOUSE_FORWARD,
               "the same order");
_Static_assert(SDL_CONTROLLER_BUTTON_DPAD_RIGHT + GORAL_PAD_A == GORAL_PAD_RIGHT, "the same order");

void gr_devices_open(gr_devices *devices, const goral_log *log) {
    devices->has_pads = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    if (!devices->has_pads)
        gr_warn(log, "gamepads are not available: %s", SDL_GetError());
}

void gr_devices_close(gr_devices *devices) {
    for (int pad = 0; pad < GORAL_MAX_PADS; pad++)
        if (devices->pads[pad])
            SDL_GameControllerClose(devices->pads[pad]);
    if (devices->has_pads)
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

// With null, the lowest free number. -1 if there is none.
static int number_of(const gr_devices *devices, const SDL_GameController *controller) {
    for (int pad = 0; pad < GORAL_MAX_PADS; pad++)
        if (devices->pads[pad] == controller)
            return pad;
    return -1;
}

static int pad_with_id(const gr_devices *devices, SDL_JoystickID id) {
    const SDL_GameController *controller = SDL_GameControllerFromInstanceID(id);
    return controller ? number_of(devices, controller) : -1;
}

void gr_devices_plug(gr_devices *devices, const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        int pad = number_of(devices, NULL);
        if (pad >= 0 &&
            pad_with_id(devices, SDL_JoystickGetDeviceInstanceID(event->cdevice.which)) < 0)
            devices->pads[pad] = SDL_GameControllerOpen(event->cdevice.which);
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        int pad = pad_with_id(devices, event->cdevice.which);
        if (pad >= 0) {
            SDL_GameControllerClose(devices->pads[pad]);
            devices->pads[pad] = NULL;
        }
    }
}

static void update_connections(const gr_devices *devices, goral_input *input) {
    for (int pad = 0; pad < GORAL_MAX_PADS; pad++) {
        input->pads[pad].connected = devices->pads[pad] != NULL;
        for (int button = GORAL_PAD_A; !devices->pads[pad] && button <= GORAL_PAD_RIGHT_STICK_RIGHT;
             button++)
            goral_pad_set(input, pad, (goral_pad_button)button, 0);
    }
}

static float axis(SDL_GameController *controller, int which) {
    return (float)SDL_GameControllerGetAxis(controller, (SDL_GameControllerAxis)which) /
           SDL_JOYSTICK_AXIS_MAX;
}

// The dead zone is round, and the rest of the travel is stretched to start from zero. The four
// directions follow `up` as down, left, right.
static void set_stick(goral_input *input, int pad, goral_pad_button up, goral_vec2 stick) {
    float push = (fminf(goral_vec2_length(stick), 1) - DEAD_ZONE) / (1 - DEAD_ZONE);
    stick = goral_vec2_scale(goral_vec2_normalize(stick), fmaxf(push, 0));
    const float values[] = {-stick.y, stick.y, -stick.x, stick.x};
    for (unsigned i = 0; i < 4; i++)
        goral_pad_set(input, pad, (goral_pad_button)(up + i), values[i]);
}

static void update_axes(const gr_devices *devices, int pad, goral_input *input) {
    SDL_GameController *c = devices->pads[pad];
    set_stick(input, pad, GORAL_PAD_LEFT_STICK_UP,
              (goral_vec2){axis(c, SDL_CONTROLLER_AXIS_LEFTX), axis(c, SDL_CONTROLLER_AXIS_LEFTY)});
    set_stick(
        input, pad, GORAL_PAD_RIGHT_STICK_UP,
        (goral_vec2){axis(c, SDL_CONTROLLER_AXIS_RIGHTX), axis(c, SDL_CONTROLLER_AXIS_RIGHTY)});
    goral_pad_set(input, pad, GORAL_PAD_LEFT_TRIGGER, axis(c, SDL_CONTROLLER_AXIS_TRIGGERLEFT));
    goral_pad_set(input, pad, GORAL_PAD_RIGHT_TRIGGER, axis(c, SDL_CONTROLLER_AXIS_TRIGGERRIGHT));
}

static goral_vec2 in_pixels(int x, int y, float density) {
    return (goral_vec2){(float)x * density, (float)y * density};
}

void gr_devices_apply(const gr_devices *devices, const SDL_Event *event, float density,
                      goral_input *input) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        goral_key_set(input, (goral_key)event->key.keysym.scancode,
                      event->key.state == SDL_PRESSED);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        input->mouse = in_pixels(event->button.x, event->button.y, density);
        goral_mouse_set(input, (goral_mouse_button)event->button.button,
                        event->button.state == SDL_PRESSED);
        break;
    case SDL_MOUSEMOTION:
        input->mouse = in_pixels(event->motion.x, event->motion.y, density);
        input->mouse_motion = goral_vec2_add(
            input->mouse_motion, in_pixels(event->motion.xrel, event->motion.yrel, density));
        break;
    case SDL_MOUSEWHEEL:
        input->wheel = goral_vec2_add(input->wheel,
                                      (goral_vec2){event->wheel.preciseX, event->wheel.preciseY});
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (event->cbutton.button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT)
            goral_pad_set(input, pad_with_id(devices, event->cbutton.which),
                          (goral_pad_button)(GORAL_PAD_A + event->cbutton.button),
                          event->cbutton.state == SDL_PRESSED);
        break;
    case SDL_CONTROLLERAXISMOTION:
        if (pad_with_id(devices, event->caxis.which) >= 0)
            update_axes(devices, pad_with_id(devices, event->caxis.which), input);
        break;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
        update_connections(devices, input);
        break;
    default:
        break;
    }
}
