// Picks texts by their boxes.
#include "image/image.h"
#include "scene/pick/finders.h"
#include "scene/pick/frame.h"
#include "scene/text/component.h"
#include "scene/text/fitting.h"

static bool pick_text(gr_search *s, const gr_label *label, uint32_t slot, uint32_t turn) {
    const goral_scene *scene = s->picture.scene;
    const goral_text_look *look = &label->look;
    uint32_t tint = look->color.set ? gr_color_pack(look->color.value) : UINT32_MAX;
    if (look->hidden || !gr_search_turn_to(s, look->layer) ||
        gr_search_least_alpha(s, GORAL_BLEND_ALPHA, tint) > 1)
        return true;
    goral_mat4 world = gr_transforms_world(&scene->transforms, &scene->tree, slot, s->lag);
    gr_fitting plane = gr_text_plane(&s->picture.lens, &s->seen, look, &world);
    float em = gr_text_size(look) / s->seen.pixels_per_unit;
    goral_text_extent box = gr_label_extent(label);
    gr_card card = {plane.origin,
                    goral_vec3_scale(plane.right, em),
                    goral_vec3_scale(plane.up, -em),
                    {box.left, -box.top},
                    {box.left + box.width, box.height - box.top}};
    gr_probe probe = s->probe;
    gr_search_snap(s, &probe, &card.origin, 0);
    gr_polygon polygon;
    if (!gr_probe_card(&probe, &card, 0, &polygon))
        return true;
    gr_find find =
        gr_search_find_on(s, GORAL_HIT_TEXT, slot, &card, NULL, gr_polygon_nearest(&polygon));
    find.key =
        gr_sort_key(scene, look->layer, look->order, card.origin, s->picture.lens.toward_viewer);
    find.tie = GR_TIE_TEXT;
    find.turn = turn;
    return gr_search_keep(s, &find);
}

bool gr_pick_texts(gr_search *s) {
    if (!gr_texts_line_up(s->picture.scene))
        return false;
    const gr_label *label;
    for (uint32_t turn = 0, slot; (label = gr_text_in_turn(s->picture.scene, turn, &slot)); turn++)
        if (!pick_text(s, label, slot, turn))
            return false;
    return true;
}
