// The patch between two convex forms.
#include "physics/collide/patch.h"

bool gr_may_meet(const gr_duo *duo, const gr_approach *approach, const gr_gap *gap) {
    if (gap->distance > gr_approach_margin(approach, gap->normal))
        return false;
    float aside = v_length(v_across(approach->way, gap->normal));
    if (gap->distance <= approach->near || aside <= GR_NEAR + gr_form_inner_radius(duo->b) / 4)
        return true;
    gr_form grown = *duo->b;
    grown.radius += approach->near;
    float share = 1;
    gr_gap there;
    return gr_cast((gr_duo){duo->a, &grown, duo->axes, duo->position}, approach->way, &share,
                   &there);
}

// The core of `a` is at least as complex.
static float collide(const gr_form *a, const gr_form *b, gr_frame b_in_a,
                     const gr_approach *approach, gr_patch *patch) {
    gr_duo duo = gr_duo_of(a, b, b_in_a);
    bool are_boxes = a->core == GR_CORE_BOX && b->core == GR_CORE_BOX;
    float reach = approach->near + v_length(approach->way);
    gr_gap gap;
    patch->count = 0;
    if (!are_boxes)
        gap = gr_find_gap(&duo, reach);
    if ((are_boxes && !gr_part_boxes(&duo, approach, &gap)) || gap.distance > reach ||
        !gr_may_meet(&duo, approach, &gap))
        return gap.distance;
    if (b->core == GR_CORE_POINT) {
        patch->normal = gap.normal;
        patch->count = 1;
        patch->spots[0] = (gr_spot){v_step(gap.point, gap.normal, gap.distance / 2), gap.distance};
        return gap.distance;
    }
    float margin = gr_approach_margin(approach, gap.normal);
    gr_patch_clip(&duo, &gap, !are_boxes, margin, patch);
    if (are_boxes && !patch->count && gap.distance < -GR_SLOP) {
        gap = gr_find_gap(&duo, reach);
        gr_patch_clip(&duo, &gap, true, margin, patch);
    }
    return gap.distance;
}

float gr_collide_convex(const gr_form *a, const gr_form *b, gr_frame b_in_a,
                        const gr_approach *approach, gr_patch *patch) {
    if (a->core >= b->core)
        return collide(a, b, b_in_a, approach, patch);
    goral_quat back = q_inverse(b_in_a.rotation);
    gr_approach reversed = {v_negate(q_rotate(back, approach->way)), approach->near};
    float distance = collide(b, a, (gr_frame){v_negate(q_rotate(back, b_in_a.position)), back},
                             &reversed, patch);
    if (patch->count)
        patch->normal = v_negate(q_rotate(b_in_a.rotation, patch->normal));
    for (int32_t i = 0; i < patch->count; i++)
        patch->spots[i].point = gr_frame_out(b_in_a, patch->spots[i].point);
    return distance;
}
