// Draws a text in coats: its shadow, its outline, and then its glyphs.
//
// On whole pixels, each step from glyph to glyph is rounded, and not each place, so that a pair of
// letters is always spaced alike. As in Knuth's DVItype, the error is made up at spaces and never
// let grow far.
#include "scene/text/records.h"

#define MOST_DRIFT 1.5f   // texels
#define LEAST_SPACE 0.75f // the share of a space that is left when it makes up an error

typedef struct coat {
    const gr_picture *picture;
    gr_glyph_cache *cache;
    const gr_label *label;
    const gr_fitting *fit;
    gr_piece piece; // the records that have yet to be handed over
    goral_vec2 offset;
    float outline;
    uint32_t tint;
} coat;

static bool add_glyph(coat *c, const gr_set_glyph *glyph, goral_vec2 at) {
    const gr_fitting *fit = c->fit;
    const goral_text_look *look = &c->label->look;
    goral_scene *scene = c->picture->scene;
    goral_draw_list *list = c->picture->list;
    gr_glyph_key key = {glyph->built_in ? NULL : look->font, glyph->id, fit->finish, fit->size,
                        c->outline};
    gr_cached_glyph cached;
    if (!gr_glyphs_get(c->cache, &scene->lasting, list, &key, &cached))
        return false;
    if (!cached.page) {
        gr_scene_warn(scene, "one picture has more large glyphs than fit; some are left out");
        return true;
    }
    uint32_t record;
    if (!gr_draw_list_add_records(list, 1, &record))
        return false;
    gr_sprite_set *set = list->scratch;
    set->positions.items[record] =
        goral_vec3_add(fit->origin, goral_vec3_add(goral_vec3_scale(fit->right, at.x + c->offset.x),
                                                   goral_vec3_scale(fit->up, at.y + c->offset.y)));
    set->frames.items[record] = cached.frame;
    set->shapes.items[record] = (gr_sprite_shape){fit->right, c->tint, fit->up, GR_FRAME_PIVOT};

    const gr_sprite_style *style = &cached.page->styles[fit->finish == GR_FINISH_TRUE][look->unlit];
    if (style != c->piece.style) {
        if (!gr_picture_add(c->picture, &c->piece))
            return false;
        c->piece.set = set;
        c->piece.style = style;
        c->piece.first = record;
        c->piece.count = 0;
    }
    c->piece.count++;
    return true;
}

// A half always goes the same way, whatever the last bits of the scale are.
static float nearest(float texels) {
    return floorf(texels + 0.5f + GR_NUDGE_PIXELS);
}

static float rounded(const gr_fitting *fit, float texels) {
    return fit->finish == GR_FINISH_TRUE ? texels : nearest(texels);
}

// Where a word starts for its two ends to be equally far from their true places.
static float start_word(const gr_fitting *fit, const gr_set_glyph *glyphs, uint32_t count) {
    float drift = 0;
    for (uint32_t i = 1; i < count && glyphs[i].space <= 0; i++) {
        float step = glyphs[i].at.x * fit->em - glyphs[i - 1].at.x * fit->em;
        drift += rounded(fit, step) - step;
    }
    return rounded(fit, glyphs->at.x * fit->em - GR_MAX(GR_MIN(drift / 2, 1), -1));
}

// `start` is in texels.
static bool add_line(coat *c, const gr_set_glyph *glyphs, uint32_t count, goral_vec2 start) {
    const gr_fitting *fit = c->fit;
    float pen = 0;
    for (uint32_t i = 0; i < count; i++) {
        float ideal = glyphs[i].at.x * fit->em;
        float step = i ? ideal - glyphs[i - 1].at.x * fit->em : ideal;
        float space = glyphs[i].space * fit->em;
        // A line's first word is not shifted, so that the margin is straight.
        if (i && space > 0)
            pen = fmaxf(start_word(fit, glyphs + i, count - i),
                        pen + rounded(fit, step - space) + rounded(fit, LEAST_SPACE * space));
        else
            pen += rounded(fit, step);
        if (fabsf(pen - ideal) > MOST_DRIFT)
            pen += pen > ideal ? -1.0f : 1.0f;
        goral_vec2 at = {start.x + pen, start.y + rounded(fit, glyphs[i].at.y * fit->em)};
        if (at.x >= fit->least.x && at.x <= fit->most.x && !add_glyph(c, &glyphs[i], at))
            return false;
    }
    return true;
}

static bool add_coat(coat *c, goral_optional_color color, goral_color otherwise, float opacity) {
    const gr_fitting *fit = c->fit;
    const gr_layout *layout = &c->label->passage->layout;
    goral_color tint = color.set ? color.value : otherwise;
    tint.a *= opacity;
    c->tint = gr_color_pack(tint);
    float top = gr_label_extent(c->label).top - goral_font_get_metrics(c->label->look.font).ascent;
    float leading = gr_label_leading(c->label);
    float lean = (float)c->label->look.align / GORAL_ALIGN_RIGHT;
    for (uint32_t i = 0, first = 0; tint.a > 0 && i < layout->lines.count; i++) {
        gr_line line = layout->lines.items[i];
        goral_vec2 start = {rounded(fit, -lean * line.width * fit->em),
                            rounded(fit, (top - (float)i * leading) * fit->em)};
        if (start.y >= fit->least.y && start.y <= fit->most.y &&
            !add_line(c, layout->glyphs.items + first, line.end - first, start))
            return false;
        first = line.end;
    }
    return true;
}

// A thin shadow stays a texel wide.
static float shadow_offset(const gr_fitting *fit, float texels) {
    float length =
        fit->finish == GR_FINISH_TRUE ? fabsf(texels) : GR_MAX(nearest(fabsf(texels)), 1);
    return texels == 0 ? 0 : copysignf(length, texels);
}

bool gr_label_draw(const gr_picture *picture, gr_glyph_cache *cache,
                   const gr_placed_label *placed) {
    const goral_color white = {1, 1, 1, 1}, black = {0, 0, 0, 1}, shade = {0, 0, 0, 0.6f};
    const goral_text_look *look = &placed->label->look;
    gr_fitting fit;
    if (look->hidden || !gr_text_fit(picture, placed->label, &placed->world, placed->zooming, &fit))
        return true;
    const float *m = placed->world.m;
    coat c = {picture, cache, placed->label, &fit,
              .piece = {look->layer,
                        look->order,
                        {m[12], m[13], m[14]},
                        .tie = placed->tie,
                        .slot = placed->slot}};
    // A camera that snaps would move each glyph by itself.
    goral_mat4 to_world = goral_mat4_identity();
    if (picture->lens.pixel > 0 && !fit.whole) {
        memcpy(&to_world.m[12], &fit.origin, sizeof fit.origin);
        fit.origin = (goral_vec3){0};
        c.piece.to_world = &to_world;
    }

    float scale = fit.em / gr_text_size(look);
    float opacity = look->color.set ? GR_MIN(look->color.value.a, 1) : 1;
    if (look->outline > 0)
        c.outline = GR_MAX(nearest(4 * GR_MIN(look->outline * scale, fit.size / 4)), 1) / 4;
    c.offset = (goral_vec2){shadow_offset(&fit, look->shadow.x * scale),
                            shadow_offset(&fit, look->shadow.y * scale)};
    if ((c.offset.x != 0 || c.offset.y != 0) && !add_coat(&c, look->shadow_color, shade, opacity))
        return false;
    c.offset = (goral_vec2){0};
    if (c.outline > 0 && !add_coat(&c, look->outline_color, black, opacity))
        return false;
    c.outline = 0;
    return add_coat(&c, look->color, white, 1) && gr_picture_add(picture, &c.piece);
}
