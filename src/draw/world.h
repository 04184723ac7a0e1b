// The 3D part of a pass: batches of instances, and the light and air round them. Places are
// measured from the pass's eye, so that shading is as exact far from the origin as near it.
#ifndef GR_DRAW_WORLD_H
#define GR_DRAW_WORLD_H

#include <goral/math.h>

#include <stdint.h>

enum {
    GR_MOST_CASCADES = 4
};

// Five vec4s, uploaded as they are.
typedef struct gr_instance {
    goral_vec4 rows[3]; // of its matrix
    goral_vec4 tint;    // linear
    // A batch that has a sprite is neither skinned nor morphed.
    union {
        float frame;   // of its batch's sprite
        float palette; // in the list's poses: three for each joint, the rows of its matrix
    };
    float line_width; // pixels
    union {
        goral_vec2 flip;   // of that frame: 1 along an axis that is mirrored
        goral_vec2 morphs; // its first gr_morph_use in the list's poses, and their count
    };
} gr_instance;

// A morph that has some weight, as one of a list's poses. The rest is of its gr_morph_reach.
typedef struct gr_morph_use {
    float weight;
    int32_t first, count, start;
} gr_morph_use;

typedef struct gr_span {
    uint32_t first, count;
} gr_span;

// The uniform block of world.glsl, uploaded as it is. Light is linear, and 1 makes a white surface
// white.
typedef struct gr_ambience {
    goral_vec4 eye;                // in the world; w is 1 in perspective, else 0
    goral_vec4 forward, right, up; // the last two reach the edges of the sky's picture
    goral_vec4 fog_color;          // as displayed; w is how much of it veils the sky's horizon
    goral_vec4 fog_terms;          // what remains is (x + y d) exp(-z d - (w d)^2)
    goral_vec4 mist;               // its top, from the eye, and its density

    goral_vec4 zenith, horizon, ground, seen_zenith;
    goral_vec4 irradiance[3]; // terms of a polynomial in the normal's Y
    goral_vec4 toward_sun, sun_color;
    float exposure, sky_light, rolls_off, unused;

    // A place is turned to face the sun, and then scaled and moved into a cascade's unit cube. The
    // rest have a number for each cascade.
    goral_mat4 to_sun;
    float scale[GR_MOST_CASCADES], depth_scale[GR_MOST_CASCADES], offset[3][GR_MOST_CASCADES];
    float fade[GR_MOST_CASCADES], end[GR_MOST_CASCADES]; // depths in the view
} gr_ambience;

typedef struct gr_cascade {
    goral_mat4 to_clip;
    gr_span batches;
} gr_cascade;

typedef struct gr_world {
    gr_ambience ambience;
    goral_mat4 to_clip;
    bool has_parts, has_fog, shows_sky, is_smoothed;
    bool has_lines;
    gr_span opaque; // batches; the others are among the pass's draws
    gr_span lamps;  // all lights but the sun
    gr_cascade cascades[GR_MOST_CASCADES];
    int32_t cascade_count, shadow_side;
} gr_world;

static inline goral_vec4 gr_vec4(goral_vec3 v, float w) {
    return (goral_vec4){v.x, v.y, v.z, w};
}

#endif
