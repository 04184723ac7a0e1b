// Pan and zoom, worked by the mouse and the keys. Lengths are the window's pixels, with y down.
#ifndef LENS_H
#define LENS_H

#include <goral/input.h>

// All zero is ready for use.
typedef struct lens {
    goral_vec2 view; // the window's size
    goral_vec2 pan;  // from the window's centre to the subject's
    float zoom;
    bool moved;  // by the user; until then it keeps fitting the subject to the window
    float wheel; // notches not yet acted on, from a touchpad's fractions
} lens;

// `fitting_zoom` is the zoom to rest at, and `seconds` the time since the last call.
void lens_update(lens *through, const goral_input *input, float fitting_zoom, float seconds);

// The largest whole zoom that leaves a margin, or else the largest whole fraction that fits.
float lens_fit(goral_vec2 view, goral_vec2 subject);

#endif
