// A geometry's table begins, if it is of lines or points, with a texel for each influence on each
// vertex. Then come the morphs, each with only the run of vertices that it changes: for each, a
// texel for the position and, if any morph has them, the normal and the tangent.
#include "render/deforms.h"

#include "base/error.h"

#include <string.h>

enum {
    MOST_POSE_TEXELS = 1 << 24 // an instance counts them in floats
};

typedef struct layout {
    size_t influences, morph_width;
    size_t first_morph, size;
} layout;

typedef struct influence {
    uint32_t joint;
    float weight, unused[2];
} influence;

bool gr_deforms_upload(gr_texture *poses, gr_residents *residents, const goral_draw_list *list,
                       goral_error *error) {
    if (list->poses.count > MOST_POSE_TEXELS)
        return gr_fail(error, GORAL_ERROR_LIMIT, "a picture is past the limit of %d joints",
                       MOST_POSE_TEXELS / 3);
    return !list->poses.count || gr_residents_fill_bits(residents, poses, list->poses.items,
                                                        list->poses.count, GR_UNIT_POSES, error);
}

static layout layout_of(const goral_geometry *geometry) {
    const goral_geometry_desc *d = &geometry->desc;
    layout l = {.influences = d->topology == GORAL_TOPOLOGY_TRIANGLES ? 0 : (size_t)d->influences,
                .morph_width = (size_t)geometry->morph_width};
    l.first_morph = l.influences * (size_t)d->vertex_count;
    l.size = l.first_morph + l.morph_width * (size_t)geometry->morphed_count;
    return l;
}

// The texels are zero to begin with.
static void fill(goral_vec4 *texels, const goral_geometry *geometry, layout l) {
    const goral_geometry_desc *d = &geometry->desc;
    for (size_t i = 0; i < l.first_morph; i++)
        memcpy(texels + i, &(influence){d->joints[i], .weight = d->weights[i]}, sizeof *texels);
    for (int32_t m = 0; m < d->morph_count; m++) {
        const goral_morph *morph = &d->morphs[m];
        const goral_vec3 *const arrays[] = {morph->positions, morph->normals, morph->tangents};
        gr_morph_reach reach = geometry->morph_reaches[m];
        goral_vec4 *run = texels + l.first_morph + l.morph_width * (size_t)reach.start;
        for (size_t k = 0; k < GR_MIN(l.morph_width, GR_COUNT_OF(arrays)); k++)
            for (int32_t i = 0; arrays[k] && i < reach.count; i++)
                run[l.morph_width * (size_t)i + k] = gr_vec4(arrays[k][reach.first + i], 0);
    }
}

static bool upload(gr_residents *r, gr_texture *texture, const goral_geometry *geometry, layout l,
                   goral_error *error) {
    if (l.size > (size_t)GR_TABLE_WIDTH * (size_t)r->longest_side)
        return gr_fail(error, GORAL_ERROR_LIMIT,
                       "a geometry's morphs take %zu texels, which is past this GPU's limit",
                       l.size);
    goral_vec4 *texels = gr_allocate(&r->allocator, l.size * sizeof *texels);
    if (!texels)
        return gr_out_of_memory(error);
    fill(texels, geometry, l);
    bool is_done = gr_residents_fill_bits(r, texture, texels, l.size, GR_UNIT_CHANGES, error);
    gr_free(&r->allocator, texels, l.size * sizeof *texels);
    return is_done;
}

bool gr_deforms_bind(const gr_texture *poses, const gr_drawing *d, const gr_program *program,
                     const goral_geometry *geometry) {
    gr_texture_bind(poses, GR_UNIT_POSES);
    layout l = layout_of(geometry);
    if (!l.size)
        return true;
    gr_resident *resident = gr_residents_find(&d->kit->residents, geometry, d->error);
    if (!resident || (!resident->textures[0].name &&
                      !upload(&d->kit->residents, resident->textures, geometry, l, d->error)))
        return false;
    gr_texture_bind(resident->textures, GR_UNIT_CHANGES);
    glUniform3i(program->layout, (GLint)l.influences, (GLint)l.first_morph, (GLint)l.morph_width);
    return true;
}
