// Checks forms, and measures them.
#include "physics/forms/form.h"

#include "base/numbers.h"

#define SLAB 0.1f // the thickness of a plane

// A cylinder's rim is rounded by this, or by a tenth of its size. Cores that stay apart when it
// rests on something give a normal that is exact, which those that overlap do not.
#define RIM 0.005f

#define EIGHTH 0.70710678f // the sine of an eighth of a turn

static bool read_length(const char *name, float given, float usual, float *length,
                        goral_error *error) {
    *length = given == 0 ? usual : given;
    return gr_check_between(name, *length, GR_SMALLEST_FORM, GR_WORLD_REACH, error);
}

static bool read_box(const goral_form *desc, gr_form *form, goral_error *error) {
    goral_vec3 size;
    float y = desc->shape == GORAL_FORM_PLANE ? SLAB : desc->size.y;
    if (!read_length("size", desc->size.x, 1, &size.x, error) ||
        !read_length("size", y, 1, &size.y, error) ||
        !read_length("size", desc->size.z, 1, &size.z, error))
        return false;
    *form = (gr_form){GR_CORE_BOX, .half = v_scale(size, 0.5f)};
    return true;
}

bool gr_check_capsule(float radius, float height, goral_error *error) {
    return height >= 2 * radius ||
           gr_fail(error, GORAL_ERROR_ARGUMENT,
                   "height is %g; a capsule's is from end to end, so at least twice its radius",
                   (double)height);
}

static bool read_round(const goral_form *desc, gr_form *form, goral_error *error) {
    float radius, height;
    if (!read_length("radius", desc->radius, 0.5f, &radius, error))
        return false;
    *form = (gr_form){GR_CORE_POINT, .radius = radius};
    if (desc->shape == GORAL_FORM_SPHERE)
        return true;
    bool is_capsule = desc->shape == GORAL_FORM_CAPSULE;
    if (!read_length("height", desc->height, is_capsule ? 4 * radius : 1, &height, error))
        return false;
    if (!is_capsule) {
        float rim = GR_MIN(RIM, GR_MIN(radius, height / 2) / 10);
        *form = (gr_form){GR_CORE_CYLINDER, rim,
                          .half = {radius - rim, height / 2 - rim, radius - rim}};
    } else if (height > 2 * radius) {
        *form = (gr_form){GR_CORE_SEGMENT, radius, .half.y = height / 2 - radius};
    }
    return !is_capsule || gr_check_capsule(radius, height, error);
}

bool gr_form_read(const goral_form *desc, gr_form *form, goral_vec3 *center, goral_error *error) {
    *center = (goral_vec3){0};
    if (desc->solid) {
        *form = (gr_form){desc->solid->kind == GR_SOLID_HULL ? GR_CORE_HULL : GR_CORE_SURFACE,
                          .half.x = 1, .solid = desc->solid};
        *center = desc->solid->center;
        return true;
    }
    if ((unsigned)desc->shape > GORAL_FORM_PLANE)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "shape %d is no goral_form_shape", desc->shape);
    if (desc->shape == GORAL_FORM_PLANE)
        center->y = -SLAB / 2;
    return desc->shape == GORAL_FORM_BOX || desc->shape == GORAL_FORM_PLANE
               ? read_box(desc, form, error)
               : read_round(desc, form, error);
}

float gr_form_inner_radius(const gr_form *form) {
    goral_vec3 half = form->half;
    if (form->core >= GR_CORE_HULL)
        return form->solid->inner_radius * half.x;
    return GR_MIN(GR_MIN(half.x, half.y), half.z) + form->radius;
}

float gr_form_outer_radius(const gr_form *form) {
    goral_vec3 half = form->half;
    if (form->core >= GR_CORE_HULL)
        return form->solid->outer_radius * half.x;
    half.z = form->core == GR_CORE_CYLINDER ? 0 : half.z;
    return v_length(half) + form->radius;
}

goral_aabb gr_form_bounds(const gr_form *form, gr_frame frame) {
    goral_vec3 half = form->half, reach = {0};
    if (form->core == GR_CORE_HULL) {
        gr_axes rows = gr_axes_of(q_inverse(frame.rotation));
        goral_aabb box = {0};
        for (uint32_t i = 0; i < form->solid->point_count; i++) {
            goral_vec3 point = v_scale(gr_axes_in(&rows, form->solid->points[i]), half.x);
            box = goral_aabb_union(box, (goral_aabb){point, point});
        }
        return (goral_aabb){v_add(box.min, frame.position), v_add(box.max, frame.position)};
    }
    if (form->core == GR_CORE_SURFACE) {
        goral_aabb box = form->solid->tree.nodes.items->box;
        half = v_scale(v_sub(box.max, box.min), 0.5f);
        frame.position = gr_frame_out(frame, v_add(box.min, half));
    }
    if (form->core != GR_CORE_POINT) {
        gr_axes axes = gr_axes_of(frame.rotation);
        for (int i = 0; i < 3; i++)
            reach = v_step(reach, v_abs(axes.of[i]), v_part(half, i));
    }
    reach = v_add(reach, v_all(form->radius));
    return (goral_aabb){v_sub(frame.position, reach), v_add(frame.position, reach)};
}

// Each form's second moments along its axes, for each unit of its volume.
static gr_bulk bulk_of(float volume, goral_vec3 moments) {
    return (gr_bulk){volume, gr_tensor_of_moments(gr_tensor_diagonal(v_scale(moments, volume)))};
}

gr_bulk gr_form_bulk(const gr_form *form) {
    goral_vec3 half = form->half;
    if (form->core >= GR_CORE_HULL)
        return form->solid->bulk;
    if (form->core == GR_CORE_BOX)
        return bulk_of(8 * half.x * half.y * half.z, v_scale(v_mul(half, half), 1.0f / 3));
    float r = half.x + form->radius,
          h = half.y + (form->core == GR_CORE_CYLINDER ? form->radius : 0);
    gr_bulk bulk = bulk_of(2 * GORAL_PI * r * r * h, (goral_vec3){r * r / 4, h * h / 3, r * r / 4});
    if (form->core == GR_CORE_CYLINDER)
        return bulk;
    gr_bulk ends = bulk_of(4 * GORAL_PI / 3 * r * r * r,
                           (goral_vec3){r * r / 5, r * r / 5 + h * (h + 0.75f * r), r * r / 5});
    return (gr_bulk){bulk.volume + ends.volume, gr_tensor_step(bulk.inertia, ends.inertia, 1)};
}

// ---- Facets

static void box_facet(goral_vec3 half, goral_vec3 way, gr_facet *facet) {
    goral_vec3 size = v_abs(way);
    int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    facet->normal = v_axis(axis, v_part(way, axis) < 0 ? -1.0f : 1.0f);
    goral_vec3 middle = v_mul(facet->normal, half), side = v_axis((axis + 1) % 3, 1);
    goral_vec3 u = v_mul(side, half), v = v_mul(v_cross(facet->normal, side), half);
    facet->count = 4;
    facet->points[0] = v_add(middle, v_add(u, v));
    facet->points[1] = v_add(middle, v_sub(v, u));
    facet->points[2] = v_sub(middle, v_add(u, v));
    facet->points[3] = v_add(middle, v_sub(u, v));
}

// An end is eight points that stay put, but for the one nearest to where it dips most.
static void cylinder_facet(const gr_form *form, goral_vec3 way, gr_facet *facet) {
    static const float sines[] = {0, EIGHTH, 1, EIGHTH, 0, -EIGHTH, -1, -EIGHTH};
    goral_vec3 rim = gr_form_support(form, way);
    float across = way.x * way.x + way.z * way.z, up = rim.y < 0 ? -1.0f : 1.0f;
    if (across > way.y * way.y) {
        facet->count = 2;
        facet->points[0] = rim;
        facet->points[1] = (goral_vec3){rim.x, -rim.y, rim.z};
        return;
    }
    facet->count = 8;
    facet->normal = (goral_vec3){0, up, 0};
    int32_t nearest = 0;
    for (int32_t i = 0; i < 8; i++) {
        facet->points[i] =
            (goral_vec3){up * sines[i] * form->half.x, rim.y, sines[(i + 2) % 8] * form->half.x};
        nearest = v_dot(facet->points[i], rim) > v_dot(facet->points[nearest], rim) ? i : nearest;
    }
    if (across > 1e-5f * way.y * way.y)
        facet->points[nearest] = rim;
}

static void hull_facet(const gr_form *form, goral_vec3 way, gr_facet *facet) {
    const goral_solid *hull = form->solid;
    uint32_t corner = gr_furthest_index(hull->points, hull->point_count, way);
    const gr_hull_face *best = hull->faces;
    float most = -FLT_MAX;
    for (const gr_hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        float score = v_dot(face->plane.normal, way) - (face->touches >> corner & 1 ? 0 : 4);
        if (score > most) {
            most = score;
            best = face;
        }
    }
    facet->count = (int32_t)best->count;
    facet->normal = best->plane.normal;
    for (uint32_t i = 0; i < best->count; i++)
        facet->points[i] = v_scale(hull->points[hull->loops[best->first + i]], form->half.x);
}

void gr_form_facet(const gr_form *form, goral_vec3 way, gr_facet *facet) {
    facet->normal = (goral_vec3){0};
    if (form->core == GR_CORE_BOX) {
        box_facet(form->half, way, facet);
    } else if (form->core == GR_CORE_CYLINDER) {
        cylinder_facet(form, way, facet);
    } else if (form->core == GR_CORE_HULL) {
        hull_facet(form, way, facet);
    } else if (form->core == GR_CORE_TRIANGLE) {
        goral_vec3 normal = gr_triangle_normal(form->corners);
        bool is_back = v_dot(normal, way) < 0;
        facet->count = 3;
        facet->normal = is_back ? v_negate(normal) : normal;
        for (int i = 0; i < 3; i++)
            facet->points[i] = form->corners[is_back ? 2 - i : i];
    } else {
        facet->count = form->core == GR_CORE_SEGMENT ? 2 : 1;
        facet->points[0] = form->half;
        facet->points[1] = v_negate(form->half);
    }
}
