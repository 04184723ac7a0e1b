// Refuses a shape that cannot be drawn, or whose fields are those of another kind.
#include "scene/shapes/check.h"

#include "scene/settings.h"

#define MOST_POINTS (1 << 20)
#define FURTHEST 1e12f

static bool check_length(const char *what, float length, goral_error *error) {
    return (length >= 0 && length <= FURTHEST) ||
           gr_fail(error, GORAL_ERROR_ARGUMENT, "%s is %g; it must be 0 to %g", what, length,
                   FURTHEST);
}

bool gr_shape_check_point(const char *what, goral_vec3 p, goral_error *error) {
    return (fabsf(p.x) <= FURTHEST && fabsf(p.y) <= FURTHEST && fabsf(p.z) <= FURTHEST) ||
           gr_fail(error, GORAL_ERROR_ARGUMENT, "%s is %g, %g, %g; each must be within %g of 0",
                   what, p.x, p.y, p.z, FURTHEST);
}

// A forgotten kind would otherwise be a rectangle of no size, and draw nothing without a word.
static const char *mismatch(const goral_shape_desc *desc) {
    bool sized = desc->size.x != 0 || desc->size.y != 0;
    if (desc->kind != GORAL_SHAPE_LINE && desc->point_count)
        return "only a line has points; set the kind";
    if (desc->kind == GORAL_SHAPE_CIRCLE && sized)
        return "a circle has a radius, not a size";
    if (desc->kind == GORAL_SHAPE_LINE && (sized || desc->radius != 0))
        return "a line has points and a width, not a size or a radius";
    return NULL;
}

static bool check_points(const goral_shape_desc *desc, goral_error *error) {
    if (desc->point_count < 0 || desc->point_count > MOST_POINTS)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "point_count is %d; it must be 0 to %d",
                       desc->point_count, MOST_POINTS);
    if (desc->point_count && !desc->points)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "there is a point_count, but no points");
    for (int32_t i = 0; i < desc->point_count; i++)
        if (!gr_shape_check_point("a point", desc->points[i], error))
            return false;
    return true;
}

bool gr_shape_check(const goral_shape_desc *desc, goral_error *error) {
    const goral_pen *pen = &desc->pen;
    if ((unsigned)desc->kind > GORAL_SHAPE_LINE || (unsigned)pen->blend > GORAL_BLEND_CUTOUT)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "kind or blend is none of its values");
    const char *fault = mismatch(desc);
    if (fault)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "%s", fault);
    goral_vec2 pivot = desc->pivot.value;
    return check_length("size", desc->size.x, error) && check_length("size", desc->size.y, error) &&
           check_length("radius", desc->radius, error) &&
           check_length("width", pen->width, error) &&
           (!desc->pivot.set ||
            gr_shape_check_point("pivot", (goral_vec3){pivot.x, pivot.y, 0}, error)) &&
           check_points(desc, error) && gr_color_check("color", pen->color, error) &&
           gr_rank_check("layer", pen->layer, error) && gr_rank_check("order", pen->order, error);
}
