// Turns SDL's keyboard, mouse and gamepad events into input.
#ifndef GR_APP_DEVICES_H
#define GR_APP_DEVICES_H

#include <goral/input.h>

#include <SDL.h>

typedef struct gr_devices {
    bool has_pads; // it has started SDL's gamepads, and must stop them
    SDL_GameController *pads[GORAL_MAX_PADS];
} gr_devices;

// A system with no gamepad support still has its keyboard and mouse.
void gr_devices_open(gr_devices *devices, const goral_log *log);
void gr_devices_close(gr_devices *devices);

// A pad that is plugged in takes the lowest free number, and keeps it until it is unplugged.
void gr_devices_plug(gr_devices *devices, const SDL_Event *event);

// `density` is the window's pixels to a unit.
void gr_devices_apply(const gr_devices *devices, const SDL_Event *event, float density,
                      goral_input *input);

#endif
