// The programs that draw records, meshes and the sky: the engine's own, and one family for each of
// a game's shaders. Each variant is built when it is first needed.
#ifndef GR_RENDER_PROGRAMS_H
#define GR_RENDER_PROGRAMS_H

#include "draw/shader.h"
#include "draw/sprite_set.h"

#include <epoxy/gl.h>

// Any of these together. A shader has each as a macro, such as GR_LINEAR.
typedef uint32_t gr_variant;
enum {
    GR_VARIANT_LINEAR = 1 << 0,
    GR_VARIANT_MASKED = 1 << 1,
    GR_VARIANT_LIT = 1 << 2, // by the lights in the grid
    GR_VARIANT_NORMALS = 1 << 3,
    GR_VARIANT_SHAPE = 1 << 4,
    GR_VARIANT_FOG = 1 << 5,
    GR_VARIANT_SKY = 1 << 6,
    GR_VARIANT_MESH = 1 << 7,  // the rest are for meshes alone
    GR_VARIANT_DEPTH = 1 << 8, // for a shadow
    GR_VARIANT_LINES = 1 << 9,
    GR_VARIANT_UNLIT = 1 << 10,
    GR_VARIANT_SMOOTH = 1 << 11, // it has normals
    GR_VARIANT_TANGENTS = 1 << 12,
    GR_VARIANT_COLORS = 1 << 13,
    GR_VARIANT_CUT = 1 << 14,    // it is absent below an alpha
    GR_VARIANT_FRAMED = 1 << 15, // a sprite's frame is its colour map
    GR_VARIANT_SHADOWED = 1 << 16,
    GR_VARIANT_COLOR_MAP = 1 << 17,
    GR_VARIANT_METAL_ROUGH_MAP = 1 << 18,
    GR_VARIANT_NORMAL_MAP = 1 << 19,
    GR_VARIANT_OCCLUSION_MAP = 1 << 20,
    GR_VARIANT_EMISSION_MAP = 1 << 21,
    GR_VARIANT_RAW_COLOR = 1 << 22, // the sampler does not decode that map
    GR_VARIANT_RAW_EMISSION = 1 << 23,
    GR_VARIANT_SKINNED = 1 << 24,
    GR_VARIANT_MANY_JOINTS = 1 << 25, // more than four a vertex
    GR_VARIANT_MORPHED = 1 << 26,
};

// Texture units. A set's streams come first.
enum {
    GR_UNIT_REGIONS = GR_STREAM_COUNT,
    GR_UNIT_PAGE,
    GR_UNIT_MASK,
    GR_UNIT_NORMAL_REGIONS,
    GR_UNIT_NORMAL_PAGE,
    GR_UNIT_LIGHTS,
    GR_UNIT_CELLS,
    GR_UNIT_FIRST_PARAM,
    GR_UNIT_COUNT = GR_UNIT_FIRST_PARAM + GR_MOST_PARAM_IMAGES,

    // A mesh has no use for a set or for a sprite's normals, and takes their units.
    GR_UNIT_COLOR_MAP = 0,
    GR_UNIT_METAL_ROUGH_MAP,
    GR_UNIT_OCCLUSION_MAP,
    GR_UNIT_EMISSION_MAP,
    GR_UNIT_NORMAL_MAP = GR_UNIT_NORMAL_PAGE,
    GR_UNIT_SHADOWS = GR_UNIT_NORMAL_REGIONS,

    // One that is skinned or morphed shows no sprite's frame.
    GR_UNIT_POSES = GR_UNIT_REGIONS,
    GR_UNIT_CHANGES = GR_UNIT_MASK,
};

// One of the uniforms that a game's shader declares.
typedef struct gr_program_param {
    GLint location; // -1 if the program does not use it
    GLenum type;
    GLuint unit;        // of an image
    goral_vec4 initial; // as the source gives it
    GLint initial_ints[4];
} gr_program_param;

typedef struct gr_program {
    GLuint name;
    gr_variant variant;
    struct gr_program *next; // in its family
    GLint to_world, to_clip, facing, half_view, nudge, snap, margin, view, ambient, layer;
    GLint color_key, cutout, coverage, multiplies, time;
    GLint map_axes, map_offsets, base, finish, emission, opaque, faded, layout;
    const goral_shader *shader; // whose uniforms `params` are; null if there are none
    gr_program_param params[GR_MOST_PARAMS];
} gr_program;

typedef struct gr_program_family {
    const goral_shader *shader; // as a resident's source; null for the engine's own
    // The shader in use, which it also keeps. If that is not `shader`, that one did not compile,
    // and this is an earlier version of its file or, if null, the warning colour.
    const goral_shader *working;
    bool is_proven; // `working` has compiled
    gr_program *variants;
} gr_program_family;

typedef struct gr_programs {
    goral_allocator allocator;
    goral_log log;
    GR_ARRAY(gr_program_family) families;
} gr_programs;

// A game's shader that does not compile is no failure: it is logged once, and another stands in.
const gr_program *gr_programs_get(gr_programs *programs, const goral_shader *shader,
                                  gr_variant variant, goral_error *error);

void gr_programs_evict_unowned(gr_programs *programs);
void gr_programs_free(gr_programs *programs);

#endif
