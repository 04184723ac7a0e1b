// Checking, packing and unpacking sprites' looks.
#include "scene/sprites/look.h"

#include "draw/billboard.h"
#include "scene/layers.h"
#include "scene/settings.h"

static bool check_mask(const goral_sheet *sheet, const goral_image *mask, goral_error *error) {
    goral_size page = sheet->atlas.pages[0]->size;
    if (sheet->atlas.page_count > 1)
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "a mask needs a sheet of one page, and this has %d",
                       sheet->atlas.page_count);
    if (mask->size.width != page.width || mask->size.height != page.height)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "the mask is %dx%d, but the image is %dx%d",
                       mask->size.width, mask->size.height, page.width, page.height);
    return true;
}

static bool check(const goral_sheet *sheet, const goral_sprite_look *look, goral_error *error) {
    if (!sheet)
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "a sprite needs a sheet (\"file\" in a scene file), and has none");
    goral_vec2 pivot = look->pivot.value;
    if (look->pivot.set &&
        !(fabsf(pivot.x) <= GR_PIVOT_FURTHEST && fabsf(pivot.y) <= GR_PIVOT_FURTHEST))
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "pivot is %g, %g; it is in fractions of the canvas, from -%d to %d", pivot.x,
                       pivot.y, GR_PIVOT_FURTHEST, GR_PIVOT_FURTHEST);
    if ((unsigned)look->filter > GORAL_FILTER_LINEAR ||
        (unsigned)look->blend > GORAL_BLEND_CUTOUT ||
        (unsigned)look->billboard > GORAL_BILLBOARD_UPRIGHT)
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "filter, blend or billboard is none of its values");
    return gr_rank_check("layer", look->layer, error) &&
           gr_rank_check("order", look->order, error) &&
           gr_color_check("tint", look->tint, error) &&
           gr_color_check("color_key", look->color_key, error) &&
           gr_pixels_per_unit_check(look->pixels_per_unit, error) &&
           (!look->mask || check_mask(sheet, look->mask, error)) &&
           (!look->normals || gr_normals_check(&sheet->atlas, &look->normals->atlas, error));
}

void gr_look_take_latest(const goral_sheet *sheet, goral_sprite_look *look) {
    if (!gr_shared_is_replaced(look->mask) && !gr_shared_is_replaced(look->normals))
        return;
    goral_sprite_look latest = *look;
    latest.mask = gr_shared_latest(look->mask);
    latest.normals = gr_shared_latest(look->normals);
    if (check(sheet, &latest, NULL))
        *look = latest;
}

// The table holds one use of its own, so a style with one use is idle.
static uint32_t use_style(goral_scene *scene, const goral_sheet *sheet,
                          const goral_sprite_look *look) {
    gr_interner *styles = &gr_sprites_of(scene)->styles;
    gr_sprite_style style;
    memset(&style, 0, sizeof style); // it is compared by its bytes
    style.atlas = &sheet->atlas;
    style.normals = (const gr_atlas *)look->normals;
    style.mask = look->mask;
    style.billboard = look->billboard;
    style.unlit = look->unlit;
    style.color_key.set = look->color_key.set;
    if (look->color_key.set)
        style.color_key.value = look->color_key.value;
    style.filter = look->filter;
    style.blend = look->blend;
    uint32_t number = gr_interner_add(styles, &scene->allocator, &style, sizeof style);
    if (number && gr_interner_uses(styles, number) == 1) {
        gr_interner_share(styles, number);
        gr_sprites_of(scene)->has_paged_sheets |= sheet->atlas.page_count > 1;
        gr_shared_retain(sheet);
        gr_shared_retain(look->normals);
        gr_shared_retain(look->mask);
    }
    return number;
}

bool gr_look_pack(goral_scene *scene, const goral_sheet *sheet, const goral_sprite_look *look,
                  gr_look *packed, goral_error *error) {
    if (!check(sheet, look, error))
        return false;
    *packed = (gr_look){
        .tint = look->tint.set ? look->tint.value : (goral_color){1, 1, 1, 1},
        .pivot = look->pivot.set ? look->pivot.value : (goral_vec2){0.5f, 0.5f},
        .pixels_per_unit = look->pixels_per_unit,
        .style = use_style(scene, sheet, look),
        .layer = (int16_t)look->layer,
        .order = (int16_t)look->order,
        .flags = (uint8_t)(look->flip_x * GR_LOOK_FLIP_X | look->flip_y * GR_LOOK_FLIP_Y |
                           look->hidden * GR_LOOK_HIDDEN | look->tint.set * GR_LOOK_TINTED |
                           look->pivot.set * GR_LOOK_PIVOTED |
                           (look->billboard != GORAL_BILLBOARD_NONE) * GR_LOOK_BILLBOARD |
                           look->sort_with_parent * GR_LOOK_WITH_PARENT),
    };
    return packed->style || gr_out_of_memory(error);
}

void gr_look_drop(goral_scene *scene, const gr_look *look) {
    gr_sprites *sprites = gr_sprites_of(scene);
    gr_interner_drop(&sprites->styles, &scene->allocator, look->style);
    sprites->has_idle_styles |= gr_interner_uses(&sprites->styles, look->style) == 1;
}

void gr_looks_release_idle(goral_scene *scene) {
    gr_sprites *sprites = gr_sprites_of(scene);
    gr_interner *styles = &sprites->styles;
    for (uint32_t number = 1; sprites->has_idle_styles && number < styles->entries.count;
         number++) {
        if (gr_interner_uses(styles, number) != 1)
            continue;
        const gr_sprite_style *style = gr_interner_bytes(styles, number);
        gr_shared_release(style->atlas);
        gr_shared_release(style->normals);
        gr_shared_release(style->mask);
        gr_interner_drop(styles, &scene->allocator, number);
    }
    sprites->has_idle_styles = false;
}

goral_sprite_look gr_look_unpack(const gr_sprites *sprites, const gr_look *look) {
    const gr_sprite_style *style = gr_look_style(sprites, look);
    return (goral_sprite_look){
        .layer = look->layer,
        .order = look->order,
        .flip_x = look->flags & GR_LOOK_FLIP_X,
        .flip_y = look->flags & GR_LOOK_FLIP_Y,
        .hidden = look->flags & GR_LOOK_HIDDEN,
        .tint = {look->flags & GR_LOOK_TINTED, look->tint},
        .pivot = {look->flags & GR_LOOK_PIVOTED, look->pivot},
        .pixels_per_unit = look->pixels_per_unit,
        .filter = style->filter,
        .blend = style->blend,
        .color_key = style->color_key,
        .mask = style->mask,
        .normals = (const goral_sheet *)style->normals,
        .unlit = style->unlit,
        .billboard = style->billboard,
        .sort_with_parent = look->flags & GR_LOOK_WITH_PARENT,
    };
}

static uint32_t pack_fraction(float fraction) {
    return (uint32_t)lroundf(fraction * GR_PIVOT_ONE) & UINT16_MAX;
}

gr_sprite_shape gr_look_shape(const goral_scene *scene, const gr_look *look,
                              const goral_mat4 *world) {
    float pixel = 1 / (look->pixels_per_unit > 0 ? look->pixels_per_unit
                                                 : gr_layer_pixels_per_unit(scene, look->layer));
    goral_vec3 right = {world->m[0], world->m[1], world->m[2]};
    goral_vec3 up = {world->m[4], world->m[5], world->m[6]};
    if (look->flags & GR_LOOK_BILLBOARD)
        gr_billboard_flatten(&right, &up);
    return (gr_sprite_shape){
        .right = goral_vec3_scale(right, look->flags & GR_LOOK_FLIP_X ? -pixel : pixel),
        .up = goral_vec3_scale(up, look->flags & GR_LOOK_FLIP_Y ? -pixel : pixel),
        .tint = look->flags & GR_LOOK_TINTED ? gr_color_pack(look->tint) : UINT32_MAX,
        .pivot = look->flags & GR_LOOK_PIVOTED
                     ? pack_fraction(look->pivot.x) | pack_fraction(look->pivot.y) << 16
                     : GR_FRAME_PIVOT,
    };
}
