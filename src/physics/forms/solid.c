// What all solids have in common.
#include "base/error.h"
#include "physics/forms/form.h"

static void empty(void *block) {
    goral_solid *solid = block;
    gr_static_tree_free(&solid->tree, &solid->shared.allocator);
    gr_arena_free(&solid->arena);
}

goral_solid *gr_solid_create(gr_solid_kind kind, const goral_allocator *allocator) {
    goral_solid *solid = gr_shared_create(allocator, sizeof *solid, empty);
    if (solid) {
        solid->kind = kind;
        solid->arena.allocator = *allocator;
    }
    return solid;
}

goral_solid *gr_solid_finish(goral_solid *solid, bool is_whole) {
    if (!is_whole)
        goral_solid_release(solid);
    return is_whole ? solid : NULL;
}

goral_solid *goral_solid_retain(const goral_solid *solid) {
    return gr_shared_retain(solid);
}

void goral_solid_release(goral_solid *solid) {
    gr_shared_release(solid);
}

bool gr_check_points(const char *name, const goral_vec3 *points, int32_t count,
                     goral_error *error) {
    if (!gr_check_array(name, points, count, GR_SOLID_MOST_POINTS, error))
        return false;
    for (int32_t i = 0; i < count; i++) {
        goral_vec3 size = v_abs(points[i]);
        if (!(size.x <= GR_WORLD_REACH && size.y <= GR_WORLD_REACH && size.z <= GR_WORLD_REACH))
            return gr_fail(error, GORAL_ERROR_ARGUMENT,
                           "%s[%d] is not finite, or is over %g from the origin", name, i,
                           (double)GR_WORLD_REACH);
    }
    return true;
}
