// Wire models of forms.
#include "physics/forms/form.h"

enum {
    HALF_CIRCLE = 12 // edges
};

typedef struct pen {
    void (*edge)(void *context, goral_vec3 a, goral_vec3 b);
    void *context;
} pen;

// From `from` by way of `via` to the opposite of `from`, all seen from the middle.
static void draw_arc(const pen *p, goral_vec3 middle, goral_vec3 from, goral_vec3 via) {
    goral_vec3 last = v_add(middle, from);
    for (int i = 1; i <= HALF_CIRCLE; i++) {
        float angle = GORAL_PI * (float)i / HALF_CIRCLE;
        goral_vec3 next = v_step(v_step(middle, from, goral_cos(angle)), via, goral_sin(angle));
        p->edge(p->context, last, next);
        last = next;
    }
}

static void draw_round(const pen *p, const gr_form *form) {
    bool has_domes = form->core != GR_CORE_CYLINDER;
    float radius = form->half.x + form->radius;
    goral_vec3 top = v_axis(1, form->half.y + (has_domes ? 0 : form->radius));
    for (int end = -1; end <= 1; end += 2) {
        goral_vec3 middle = v_scale(top, (float)end);
        for (int axis = 0; axis <= 2; axis += 2) {
            goral_vec3 out = v_axis(axis, radius * (float)end);
            if (top.y > 0 || end > 0)
                draw_arc(p, middle, v_axis(0, radius), v_axis(2, axis ? radius : -radius));
            if (top.y > 0)
                p->edge(p->context, v_sub(out, top), v_add(out, top));
            if (has_domes)
                draw_arc(p, middle, out, v_axis(1, radius * (float)end));
        }
    }
}

static void draw_box(const pen *p, goral_vec3 half) {
    for (int edge = 0; edge < 12; edge++) {
        int axis = edge / 4;
        goral_vec3 middle = v_add(v_axis((axis + 1) % 3, edge & 1 ? 1.0f : -1.0f),
                                  v_axis((axis + 2) % 3, edge & 2 ? 1.0f : -1.0f));
        p->edge(p->context, v_mul(v_sub(middle, v_axis(axis, 1)), half),
                v_mul(v_add(middle, v_axis(axis, 1)), half));
    }
}

static void draw_hull(const pen *p, const goral_solid *hull) {
    for (const gr_hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++)
        for (uint32_t i = 0; i < face->count; i++) {
            uint8_t a = hull->loops[face->first + i];
            uint8_t b = hull->loops[face->first + (i + 1) % face->count];
            if (a < b) // the face on its other side has it the other way round
                p->edge(p->context, hull->points[a], hull->points[b]);
        }
}

static void draw_triangle(void *context, const goral_vec3 *corners) {
    const pen *p = context;
    for (int i = 0; i < 3; i++)
        p->edge(p->context, corners[i], corners[(i + 1) % 3]);
}

void gr_form_outline(const gr_form *form, void (*edge)(void *context, goral_vec3 a, goral_vec3 b),
                     void *context) {
    pen p = {edge, context};
    if (form->core == GR_CORE_BOX)
        draw_box(&p, form->half);
    else if (form->core == GR_CORE_HULL)
        draw_hull(&p, form->solid);
    else if (form->core == GR_CORE_SURFACE)
        gr_surface_overlap(form->solid, form->solid->tree.nodes.items->box, draw_triangle, &p);
    else
        draw_round(&p, form);
}
