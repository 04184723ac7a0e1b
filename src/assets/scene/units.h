// The scene file's numbers and units. Reading and writing share them, so values come back exactly.
#ifndef GR_ASSETS_SCENE_UNITS_H
#define GR_ASSETS_SCENE_UNITS_H

#include <goral/math.h>

#include <stdint.h>

enum {
    GR_SCENE_FILE_VERSION = 1,
    GR_DEEPEST_PREFAB = 32,
    GR_LONGEST_LIST = 1 << 20
};

#define GR_CLIP_ADVICE "an animator takes those of a model through \"sources\""

#define GR_RADIANS_IN_A_DEGREE 0.017453292519943295

static inline float gr_radians(double degrees) {
    return (float)(degrees * GR_RADIANS_IN_A_DEGREE);
}

static inline goral_quat gr_rotation_from_degrees(const double degrees[3]) {
    return goral_quat_from_euler(
        (goral_vec3){gr_radians(degrees[0]), gr_radians(degrees[1]), gr_radians(degrees[2])});
}

static inline float gr_color_part(uint32_t byte) {
    return (float)byte / UINT8_MAX;
}

#endif
