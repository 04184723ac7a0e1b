// Builds and keeps the programs of every variant.
#include "render/programs.h"

#include "base/error.h"
#include "draw/light_grid.h"
#include "render/program.h"
#include "render/residents.h"

#include <stdio.h>

static const char tables_source[] = {
#include "tables.glsl.inc"
};
static const char common_source[] = {
#include "common.glsl.inc"
};
static const char world_source[] = {
#include "world.glsl.inc"
};
static const char frame_source[] = {
#include "frame.glsl.inc"
};
static const char light_source[] = {
#include "light.glsl.inc"
};
static const char pbr_source[] = {
#include "pbr.glsl.inc"
};
static const char sprite_vertex_source[] = {
#include "sprite_vertex.glsl.inc"
};
static const char sprite_fragment_source[] = {
#include "sprite_fragment.glsl.inc"
};
static const char deform_source[] = {
#include "deform.glsl.inc"
};
static const char mesh_vertex_source[] = {
#include "mesh_vertex.glsl.inc"
};
static const char mesh_fragment_source[] = {
#include "mesh_fragment.glsl.inc"
};
static const char cover_vertex_source[] = {
#include "cover_vertex.glsl.inc"
};
static const char sky_fragment_source[] = {
#include "sky_fragment.glsl.inc"
};
static const char warning_source[] = {
#include "warning.glsl.inc"
};

static const struct {
    const char *name;
    GLint unit;
} samplers[] = {
    {"gr_positions", GR_STREAM_POSITION},
    {"gr_frames", GR_STREAM_FRAME},
    {"gr_shapes", GR_STREAM_SHAPE},
    {"gr_order", GR_STREAM_ORDER},
    {"gr_regions", GR_UNIT_REGIONS},
    {"gr_page", GR_UNIT_PAGE},
    {"gr_mask", GR_UNIT_MASK},
    {"gr_normal_regions", GR_UNIT_NORMAL_REGIONS},
    {"gr_normal_page", GR_UNIT_NORMAL_PAGE},
    {"gr_lights", GR_UNIT_LIGHTS},
    {"gr_cells", GR_UNIT_CELLS},
    {"gr_color_map", GR_UNIT_COLOR_MAP},
    {"gr_metal_rough_map", GR_UNIT_METAL_ROUGH_MAP},
    {"gr_normal_map", GR_UNIT_NORMAL_MAP},
    {"gr_occlusion_map", GR_UNIT_OCCLUSION_MAP},
    {"gr_emission_map", GR_UNIT_EMISSION_MAP},
    {"gr_shadows", GR_UNIT_SHADOWS},
    {"gr_poses", GR_UNIT_POSES},
    {"gr_changes", GR_UNIT_CHANGES},
};

// In the order of their bits.
static const char *const variant_names[] = {
    "LINEAR",        "MASKED",       "LIT",       "NORMALS",         "SHAPE",
    "FOG",           "SKY",          "MESH",      "DEPTH",           "LINES",
    "UNLIT",         "SMOOTH",       "TANGENTS",  "COLORS",          "CUT",
    "FRAMED",        "SHADOWED",     "COLOR_MAP", "METAL_ROUGH_MAP", "NORMAL_MAP",
    "OCCLUSION_MAP", "EMISSION_MAP", "RAW_COLOR", "RAW_EMISSION",    "SKINNED",
    "MANY_JOINTS",   "MORPHED"};

static GLuint build(gr_variant variant, const char *users, goral_error *error) {
    const gr_variant maps = GR_VARIANT_FRAMED | GR_VARIANT_COLOR_MAP | GR_VARIANT_METAL_ROUGH_MAP |
                            GR_VARIANT_NORMAL_MAP | GR_VARIANT_OCCLUSION_MAP |
                            GR_VARIANT_EMISSION_MAP;
    char defines[2048];
    int length =
        snprintf(defines, sizeof defines,
                 "#define GR_TABLE_WIDTH %d\n#define GR_PIVOT_ONE %d\n#define GR_FRAME_PIVOT %uu\n"
                 "#define GR_NUDGE_PIXELS (1.0 / %d.0)\n#define GR_GRID_COLUMNS %d\n"
                 "#define GR_GRID_ROWS %d\n#define GR_SHADED %d\n#define GR_HAS_UVS %d\n",
                 GR_TABLE_WIDTH, GR_PIVOT_ONE, GR_FRAME_PIVOT, (int)(1 / GR_NUDGE_PIXELS),
                 GR_GRID_COLUMNS, GR_GRID_ROWS, users != NULL, users || variant & maps);
    for (size_t bit = 0; bit < GR_COUNT_OF(variant_names); bit++)
        length += snprintf(defines + length, sizeof defines - (size_t)length, "#define GR_%s %u\n",
                           variant_names[bit], variant >> bit & 1);
    bool is_mesh = variant & GR_VARIANT_MESH;
    gr_program_source source = {defines,
                                {tables_source, is_mesh ? deform_source : NULL,
                                 is_mesh ? mesh_vertex_source : sprite_vertex_source},
                                {common_source, world_source, frame_source,
                                 is_mesh ? pbr_source : light_source,
                                 is_mesh ? mesh_fragment_source : sprite_fragment_source},
                                users};
    if (variant & GR_VARIANT_SKY)
        source = (gr_program_source){defines,
                                     {cover_vertex_source},
                                     {common_source, world_source, sky_fragment_source},
                                     NULL};
    return gr_program_build(&source, error);
}

static void find_params(gr_program *program) {
    GLuint next_unit = GR_UNIT_FIRST_PARAM;
    for (uint32_t i = 0; i < program->shader->uniforms.count; i++) {
        const gr_declaration *declared = &program->shader->uniforms.items[i];
        gr_program_param *param = &program->params[i];
        GLuint index = GL_INVALID_INDEX;
        glGetUniformIndices(program->name, 1, &declared->name, &index);
        param->location = glGetUniformLocation(program->name, declared->name);
        if (index == GL_INVALID_INDEX || param->location < 0) {
            param->location = -1;
            continue;
        }
        GLint type = 0;
        glGetActiveUniformsiv(program->name, 1, &index, GL_UNIFORM_TYPE, &type);
        param->type = (GLenum)type;
        float initial[4] = {0};
        glGetUniformfv(program->name, param->location, initial);
        glGetUniformiv(program->name, param->location, param->initial_ints);
        memcpy(&param->initial, initial, sizeof initial);
        if (declared->is_image) {
            param->unit = next_unit++;
            glUniform1i(param->location, (GLint)param->unit);
        }
    }
}

static void find_uniforms(gr_program *program) {
    GLuint name = program->name;
    glUseProgram(name);
#define FIND(member) program->member = glGetUniformLocation(name, "gr_" #member)
    FIND(to_world), FIND(to_clip), FIND(facing), FIND(half_view), FIND(nudge), FIND(snap);
    FIND(margin), FIND(view), FIND(ambient), FIND(layer);
    FIND(color_key), FIND(cutout), FIND(coverage), FIND(multiplies), FIND(time);
    FIND(map_axes), FIND(map_offsets), FIND(base), FIND(finish), FIND(emission), FIND(opaque);
    FIND(faded), FIND(layout);
#undef FIND
    for (size_t i = 0; i < GR_COUNT_OF(samplers); i++)
        glUniform1i(glGetUniformLocation(name, samplers[i].name), samplers[i].unit);
    if (program->shader)
        find_params(program);
}

static void drop_variants(const gr_programs *programs, gr_program_family *family) {
    for (gr_program *program; (program = family->variants);) {
        family->variants = program->next;
        glDeleteProgram(program->name);
        gr_free(&programs->allocator, program, sizeof *program);
    }
}

static const goral_shader *mirror(const goral_shader *shader) {
    return shader ? gr_shared_mirror(shader) : NULL;
}

static void release_mirror(const goral_shader *shader) {
    if (shader)
        gr_shared_release_mirror(shader);
}

static bool is_version_of(const goral_shader *a, const goral_shader *b) {
    return a && b && a != b && a->is_file && b->is_file && strcmp(a->name, b->name) == 0;
}

// Logs the fault, and falls back on the latest version of the file that compiled, if there is one.
static void give_up(const gr_programs *programs, gr_program_family *family, const char *log) {
    const goral_shader *earlier = NULL;
    for (uint32_t i = 0; !family->is_proven && &programs->families.items[i] != family; i++) {
        const gr_program_family *other = &programs->families.items[i];
        if (other->is_proven && is_version_of(other->working, family->shader))
            earlier = other->working;
    }
    goral_error fault;
    gr_program_explain(log, family->shader->name, &fault);
    gr_warn(&programs->log, "%s%s", fault.message,
            earlier ? "\nthe version before stays in use" : "");
    drop_variants(programs, family);
    release_mirror(family->working);
    family->working = mirror(earlier);
    family->is_proven = earlier != NULL;
}

static GLuint build_for(const gr_programs *programs, gr_program_family *family, gr_variant variant,
                        goral_error *error) {
    goral_error log;
    while (family->working) {
        GLuint name = build(variant, family->working->source, &log);
        if (name) {
            family->is_proven = true;
            return name;
        }
        give_up(programs, family, log.message);
    }
    GLuint name = build(variant, family->shader ? warning_source : NULL, error);
    if (!name)
        gr_error_prefix(error, "the engine's shader did not build");
    return name;
}

const gr_program *gr_programs_get(gr_programs *programs, const goral_shader *shader,
                                  gr_variant variant, goral_error *error) {
    uint32_t number = 0;
    while (number < programs->families.count && programs->families.items[number].shader != shader)
        number++;
    if (number == programs->families.count) {
        if (!gr_array_reserve(&programs->allocator, &programs->families, number + 1)) {
            gr_out_of_memory(error);
            return NULL;
        }
        programs->families.items[programs->families.count++] =
            (gr_program_family){.shader = mirror(shader), .working = mirror(shader)};
    }
    gr_program_family *family = &programs->families.items[number];
    for (const gr_program *known = family->variants; known; known = known->next)
        if (known->variant == variant)
            return known;
    GLuint name = build_for(programs, family, variant, error);
    gr_program *program = name ? gr_allocate(&programs->allocator, sizeof *program) : NULL;
    if (!program) {
        glDeleteProgram(name);
        if (name)
            gr_out_of_memory(error);
        return NULL;
    }
    *program = (gr_program){name, variant, family->variants, .shader = family->working};
    find_uniforms(program);
    return family->variants = program;
}

static void free_family(const gr_programs *programs, gr_program_family *family) {
    drop_variants(programs, family);
    release_mirror(family->shader);
    release_mirror(family->working);
}

// The last version of a file that compiled is kept for as long as the renderer, for the next to
// fall back on. That is the source alone.
static bool is_last_good_version(const gr_programs *programs, uint32_t number) {
    const gr_program_family *family = &programs->families.items[number];
    bool is_last = family->is_proven && family->shader->is_file;
    for (uint32_t i = number + 1; is_last && i < programs->families.count; i++)
        is_last = !programs->families.items[i].is_proven ||
                  !is_version_of(programs->families.items[i].shader, family->shader);
    return is_last;
}

void gr_programs_evict_unowned(gr_programs *programs) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < programs->families.count; i++) {
        gr_program_family *family = &programs->families.items[i];
        bool is_unowned = family->shader && gr_shared_has_only_mirrors(family->shader);
        if (is_unowned && !is_last_good_version(programs, i)) {
            free_family(programs, family);
            continue;
        }
        if (is_unowned)
            drop_variants(programs, family);
        programs->families.items[kept++] = *family;
    }
    programs->families.count = kept;
}

void gr_programs_free(gr_programs *programs) {
    for (uint32_t i = 0; i < programs->families.count; i++)
        free_family(programs, &programs->families.items[i]);
    gr_array_free(&programs->allocator, &programs->families);
}
