// Fog, sky and shadows: parts of a scene's settings. Include <goral/scene.h>.
#ifndef GORAL_SCENE_ENVIRONMENT_H
#define GORAL_SCENE_ENVIRONMENT_H

#include <goral/image.h>

GORAL_BEGIN_DECLARATIONS

// The share of a surface that remains at a distance d from the eye.
typedef enum goral_fog_mode {
    GORAL_FOG_NONE,
    GORAL_FOG_LINEAR, // (end - d) / (end - start)
    GORAL_FOG_EXP,    // exp(-density d)
    GORAL_FOG_EXP2,   // exp(-(density d)^2)
} goral_fog_mode;

typedef struct goral_fog {
    goral_fog_mode mode;
    goral_optional_color color; // unset is the background or, with none, the sky's horizon
    float start, end;           // world units
    float density;              // for each world unit
    bool as_background;         // the background is the fog's colour, so far things vanish into it
    // Fog that lies in the valleys, whatever the mode: exp(-mist_density d) for the part of the
    // distance that is below the height `mist_top`.
    float mist_top, mist_density;
} goral_fog;

// It lights meshes and models, and is seen behind them unless the scene has a background.
typedef struct goral_sky {
    goral_optional_color zenith, horizon, ground; // unset is a clear day's
    goral_optional_float intensity;               // of its light, 0 to 1000; unset is 1
    bool no_sun; // otherwise a scene with no directional light has one in the afternoon sky
} goral_sky;

// Those of the sun: the first directional light that casts any.
typedef struct goral_shadows {
    bool off;
    float distance;     // world units from the eye at which they end; zero fits the scene
    int32_t cascades;   // 1 to 4; zero is as many as that distance needs
    int32_t resolution; // pixels along a cascade's side, 64 to 4096; zero suits the view
} goral_shadows;

typedef enum goral_tone_map {
    GORAL_TONE_MAP_NEUTRAL, // keeps hues, and rolls highlights off toward white
    GORAL_TONE_MAP_NONE,    // clips
} goral_tone_map;

GORAL_END_DECLARATIONS

#endif
