// Checks a text's look, and places its lines about the origin.
#include "scene/text/label.h"

#include "scene/settings.h"

#define LARGEST_SIZE 4096.0f
#define WIDEST_SPACING 100.0f
#define LONGEST 1e9f

static bool check_look(const goral_text_look *look, goral_error *error) {
    if ((unsigned)look->align > GORAL_ALIGN_RIGHT ||
        (unsigned)look->valign > GORAL_VALIGN_BASELINE ||
        (unsigned)look->billboard > GORAL_BILLBOARD_UPRIGHT)
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "align, valign or billboard is none of its values");
    return gr_range_check("size", look->size, LARGEST_SIZE, error) &&
           gr_range_check("wrap_width", look->wrap_width, LONGEST, error) &&
           gr_range_check("line_spacing", look->line_spacing, WIDEST_SPACING, error) &&
           gr_range_check("outline", look->outline, LARGEST_SIZE, error) &&
           gr_range_check("the length of shadow", goral_vec2_length(look->shadow), LARGEST_SIZE,
                          error) &&
           gr_color_check("color", look->color, error) &&
           gr_color_check("outline_color", look->outline_color, error) &&
           gr_color_check("shadow_color", look->shadow_color, error) &&
           gr_rank_check("layer", look->layer, error) && gr_rank_check("order", look->order, error);
}

bool gr_label_set(gr_label *label, gr_passages *passages, const goral_allocator *allocator,
                  const char *text, const goral_text_look *look, goral_error *error) {
    gr_label fresh = {.look = look ? *look : (goral_text_look){0}};
    if (!check_look(&fresh.look, error))
        return false;
    fresh.look.font = gr_shared_latest(fresh.look.font);
    fresh.passage = gr_passage_take(passages, allocator, text, fresh.look.font,
                                    fresh.look.wrap_width / gr_text_size(&fresh.look), error);
    if (!fresh.passage)
        return false;
    gr_passage_drop(passages, label->passage);
    *label = fresh;
    return true;
}

float gr_label_leading(const gr_label *label) {
    float spacing = label->look.line_spacing > 0 ? label->look.line_spacing : 1;
    return goral_font_get_metrics(label->look.font).line_height * spacing;
}

goral_text_extent gr_label_extent(const gr_label *label) {
    const gr_layout *layout = &label->passage->layout;
    goral_font_metrics metrics = goral_font_get_metrics(label->look.font);
    float height = metrics.ascent + metrics.descent +
                   (float)(layout->lines.count - 1) * gr_label_leading(label);
    const float tops[] = {0, height / 2, height, metrics.ascent};
    const float lefts[] = {0, -layout->width / 2, -layout->width};
    return (goral_text_extent){layout->width, height, lefts[label->look.align],
                               tops[label->look.valign], (int32_t)layout->lines.count};
}
