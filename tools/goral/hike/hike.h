// The hike: a mountain, a humanoid, and the behaviours that send the one up the other. It is made
// of the public API of goral::core alone, and all that changes in it is in the scene, so it
// rewinds.
#ifndef HIKE_H
#define HIKE_H

#include <goral/scene.h>

// What a leg of the route holds.
typedef enum situation {
    GENTLE_TRAIL,
    STEEP_SLOPE,
    TRAVERSE,
    SHOVE,
    ROCK_STAIRS,
    HIGH_STEP,
    STEPPING_STONES,
    LEDGE,
    SCRAMBLE,
    BRIDGE,
    BOULDER,
    DESCENT,
    SUMMIT,
    SITUATIONS
} situation;

// Keys 1 and up switch them, and with Shift their drawing.
typedef enum technique {
    STEP_PLANNING,
    BODY_MOTION,
    HANDS,
    RAGDOLL,
    GAZE,
    LAYERS,
    TECHNIQUES
} technique;

typedef struct hike_desc {
    const goral_model *model; // required
    uint32_t seed;
    // Either takes the place of the mountain that the seed would make.
    const goral_image *height_map;
    const goral_model *terrain;
    bool for_film; // it shows no keys, and suits a small picture
} hike_desc;

// It must outlast the steps of its scene.
typedef struct hike hike;

hike *hike_create(goral_scene *scene, const hike_desc *desc, goral_error *error);
void hike_destroy(hike *h);

typedef struct hike_progress {
    goral_object hiker;
    situation situation;
    int32_t leg;
    float share;      // of that leg that is behind it
    bool is_eventful; // the shove has come, the boulder rolls, or it waves
    bool has_arrived;
    int32_t falls;
    int32_t rescues; // times that it found no way on, and was put back on the trail
} hike_progress;

hike_progress hike_get_progress(const hike *h);

// Metres by which the route ends below the highest ground.
float hike_shortfall(const hike *h);

#endif
