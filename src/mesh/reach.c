// Measures a geometry's skin and morphs once, so that a pose can be bounded without its vertices.
#include "mesh/reach.h"

static bool changes(const goral_vec3 *vectors, int32_t vertex) {
    return vectors && (vectors[vertex].x != 0 || vectors[vertex].y != 0 || vectors[vertex].z != 0);
}

static bool touches(const goral_morph *morph, int32_t vertex) {
    return changes(morph->positions, vertex) || changes(morph->normals, vertex) ||
           changes(morph->tangents, vertex);
}

static bool measure_morphs(goral_geometry *geometry) {
    const goral_geometry_desc *d = &geometry->desc;
    gr_morph_reach *reaches =
        gr_arena_new(&geometry->arena, gr_morph_reach, (size_t)d->morph_count);
    if (!reaches)
        return false;
    geometry->morph_reaches = reaches;
    for (int32_t m = 0; m < d->morph_count; m++) {
        const goral_morph *morph = &d->morphs[m];
        bool is_empty = !morph->positions && !morph->normals && !morph->tangents;
        int32_t first = 0, end = is_empty ? 0 : d->vertex_count;
        while (first < end && !touches(morph, first))
            first++;
        while (first < end && !touches(morph, end - 1))
            end--;
        reaches[m] = (gr_morph_reach){first, end - first, .start = geometry->morphed_count};
        geometry->morphed_count += end - first;
        int32_t width = morph->tangents && d->tangents ? 3 : morph->normals && d->normals ? 2 : 1;
        geometry->morph_width = GR_MAX(geometry->morph_width, width);
        if (morph->positions)
            reaches[m].box = goral_aabb_union(
                reaches[m].box, goral_aabb_from_points(morph->positions + first, end - first));
    }
    return true;
}

typedef struct tally {
    goral_aabb box;
    double weight;
} tally;

// Each sphere is centred on the box of its joint's vertices.
static bool measure_joints(goral_geometry *geometry, gr_arena *scratch) {
    const goral_geometry_desc *d = &geometry->desc;
    size_t joints = (size_t)geometry->joints_needed, each = (size_t)d->influences;
    size_t count = each * (size_t)d->vertex_count;
    goral_sphere *spheres = gr_arena_new(&geometry->arena, goral_sphere, joints);
    tally *tallies = gr_arena_new(scratch, tally, joints);
    if (!spheres || !tallies)
        return false;
    geometry->joint_spheres = spheres;
    for (size_t i = 0; i < count; i++) {
        if (d->weights[i] == 0)
            continue;
        tally *t = &tallies[d->joints[i]];
        goral_aabb point = {d->positions[i / each], d->positions[i / each]};
        t->box = t->weight > 0 ? goral_aabb_union(t->box, point) : point;
        t->weight += d->weights[i];
    }
    for (size_t j = 0; j < joints; j++) {
        spheres[j] =
            (goral_sphere){goral_vec3_lerp(tallies[j].box.min, tallies[j].box.max, 0.5f), -1};
        if (tallies[j].weight > tallies[geometry->chief_joint].weight)
            geometry->chief_joint = (int32_t)j;
    }
    for (size_t i = 0; i < count; i++) {
        goral_sphere *sphere = &spheres[d->joints[i]];
        if (d->weights[i] > 0)
            sphere->radius =
                GR_MAX(sphere->radius, goral_vec3_distance(sphere->center, d->positions[i / each]));
    }
    return true;
}

bool gr_geometry_find_reaches(goral_geometry *geometry) {
    gr_arena scratch = {.allocator = geometry->arena.allocator};
    bool is_done = (!geometry->desc.morph_count || measure_morphs(geometry)) &&
                   (!geometry->desc.influences || measure_joints(geometry, &scratch));
    gr_arena_free(&scratch);
    return is_done;
}
