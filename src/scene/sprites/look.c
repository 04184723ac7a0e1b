// Checking, packing and unpacking sprites' looks.
#include "scene/sprites/look.h"

#include "scene/settings.h"

static bool check_rank(const char *name, int32_t rank, goral_error *error) {
    return (rank >= INT16_MIN && rank <= INT16_MAX) ||
           gr_fail(error, GORAL_ERROR_ARGUMENT, "%s is %d; it must be %d to %d", name, rank,
                   INT16_MIN, INT16_MAX);
}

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
    if ((unsigned)look->filter > GORAL_FILTER_LINEAR || (unsigned)look->blend > GORAL_BLEND_CUTOUT)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "filter or blend is none of its values");
    return check_rank("layer", look->layer, error) && check_rank("order", look->order, error) &&
           gr_color_check("tint", look->tint, error) &&
           gr_color_check("color_key", look->color_key, error) &&
           gr_pixels_per_unit_check(look->pixels_per_unit, error) &&
           (!look->mask || check_mask(sheet, look->mask, error));
}

// The table holds one use of its own, so a material with one use is idle.
static uint32_t use_material(goral_scene *scene, const goral_sheet *sheet,
                             const goral_sprite_look *look) {
    gr_interner *materials = &gr_sprites_of(scene)->materials;
    gr_sprite_material material;
    memset(&material, 0, sizeof material); // it is compared by its bytes
    material.atlas = &sheet->atlas;
    material.mask = look->mask;
    material.color_key.set = look->color_key.set;
    if (look->color_key.set)
        material.color_key.value = look->color_key.value;
    material.filter = look->filter;
    material.blend = look->blend;
    uint32_t number = gr_interner_add(materials, &scene->allocator, &material, sizeof material);
    if (number && gr_interner_uses(materials, number) == 1) {
        gr_interner_share(materials, number);
        gr_sprites_of(scene)->has_paged_sheets |= sheet->atlas.page_count > 1;
        gr_shared_retain(sheet);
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
        .material = use_material(scene, sheet, look),
        .layer = (int16_t)look->layer,
        .order = (int16_t)look->order,
        .flags = (uint8_t)(look->flip_x * GR_LOOK_FLIP_X | look->flip_y * GR_LOOK_FLIP_Y |
                           look->hidden * GR_LOOK_HIDDEN | look->tint.set * GR_LOOK_TINTED |
                           look->pivot.set * GR_LOOK_PIVOTED),
    };
    return packed->material || gr_out_of_memory(error);
}

void gr_look_drop(goral_scene *scene, const gr_look *look) {
    gr_sprites *sprites = gr_sprites_of(scene);
    gr_interner_drop(&sprites->materials, &scene->allocator, look->material);
    sprites->has_idle_materials |= gr_interner_uses(&sprites->materials, look->material) == 1;
}

void gr_looks_release_idle(goral_scene *scene) {
    gr_sprites *sprites = gr_sprites_of(scene);
    gr_interner *materials = &sprites->materials;
    for (uint32_t number = 1; sprites->has_idle_materials && number < materials->entries.count;
         number++) {
        if (gr_interner_uses(materials, number) != 1)
            continue;
        const gr_sprite_material *material = gr_interner_bytes(materials, number);
        gr_shared_release(material->atlas);
        gr_shared_release(material->mask);
        gr_interner_drop(materials, &scene->allocator, number);
    }
    sprites->has_idle_materials = false;
}

goral_sprite_look gr_look_unpack(const gr_sprites *sprites, const gr_look *look) {
    const gr_sprite_material *material = gr_look_material(sprites, look);
    return (goral_sprite_look){
        .layer = look->layer,
        .order = look->order,
        .flip_x = look->flags & GR_LOOK_FLIP_X,
        .flip_y = look->flags & GR_LOOK_FLIP_Y,
        .hidden = look->flags & GR_LOOK_HIDDEN,
        .tint = {look->flags & GR_LOOK_TINTED, look->tint},
        .pivot = {look->flags & GR_LOOK_PIVOTED, look->pivot},
        .pixels_per_unit = look->pixels_per_unit,
        .filter = material->filter,
        .blend = material->blend,
        .color_key = material->color_key,
        .mask = material->mask,
    };
}

static uint32_t pack_fraction(float fraction) {
    return (uint32_t)lroundf(fraction * GR_PIVOT_ONE) & UINT16_MAX;
}

gr_sprite_shape gr_look_shape(const gr_look *look, const goral_mat4 *world,
                              float scene_pixels_per_unit) {
    float pixel = 1 / (look->pixels_per_unit > 0 ? look->pixels_per_unit : scene_pixels_per_unit);
    const float *m = world->m;
    return (gr_sprite_shape){
        .right = goral_vec3_scale((goral_vec3){m[0], m[1], m[2]},
                                  look->flags & GR_LOOK_FLIP_X ? -pixel : pixel),
        .up = goral_vec3_scale((goral_vec3){m[4], m[5], m[6]},
                               look->flags & GR_LOOK_FLIP_Y ? -pixel : pixel),
        .tint = look->flags & GR_LOOK_TINTED ? gr_color_pack(look->tint) : UINT32_MAX,
        .pivot = look->flags & GR_LOOK_PIVOTED
                     ? pack_fraction(look->pivot.x) | pack_fraction(look->pivot.y) << 16
                     : GR_FRAME_PIVOT,
    };
}
