// Measures sprites, and finds those that a camera may see.
#include "scene/sprites/bounds.h"

#include "scene/cull/view.h"
#include "scene/materials/store.h"
#include "scene/sprites/glide.h"

// More than a packed pivot or a billboard's axes can be out by.
#define ROUNDING 1.002f

static float radius_of(const goral_scene *scene, uint32_t index) {
    const gr_sprites *sprites = gr_sprites_of(scene);
    const gr_look *look = &sprites->looks.items[index];
    const gr_sprite_shape *shape = &sprites->set->shapes.items[index];
    goral_vec2 reach = gr_reach_from(&gr_look_sheet(sprites, look)->reach,
                                     look->flags & GR_LOOK_PIVOTED ? &look->pivot : NULL);
    float margin = gr_widest_margin(scene, sprites->members.slots.items[index]);
    goral_vec3 a = goral_vec3_scale(shape->right, reach.x + margin);
    goral_vec3 b = goral_vec3_scale(shape->up, reach.y + margin);
    return ROUNDING *
           sqrtf(goral_vec3_dot(a, a) + goral_vec3_dot(b, b) + 2 * fabsf(goral_vec3_dot(a, b)));
}

bool gr_sprite_bounds_begin(goral_scene *scene) {
    gr_sprites *sprites = gr_sprites_of(scene);
    return !sprites->bounds.is_sifted ||
           gr_sieve_resize(&sprites->bounds.sieve, &scene->allocator, sprites->set->count);
}

static bool put_in_sieve(const goral_scene *scene, uint32_t index) {
    gr_sprites *sprites = gr_sprites_of(scene);
    return gr_sieve_set(&sprites->bounds.sieve, &scene->allocator, index, radius_of(scene, index),
                        gr_bin_layer(scene, sprites->looks.items[index].layer));
}

bool gr_sprite_bounds_measure(const goral_scene *scene, uint32_t index) {
    gr_sprites *sprites = gr_sprites_of(scene);
    gr_sprite_bounds *bounds = &sprites->bounds;
    if (bounds->is_sifted)
        return put_in_sieve(scene, index);
    float radius = radius_of(scene, index);
    goral_vec3 centre = sprites->set->positions.items[index];
    goral_aabb box = {centre, centre};
    bounds->centres = bounds->has_any ? goral_aabb_union(bounds->centres, box) : box;
    bounds->least_radius = bounds->has_any ? GR_MIN(bounds->least_radius, radius) : radius;
    bounds->has_any = true;
    bounds->has_layers_apart |=
        gr_bin_layer(scene, sprites->looks.items[index].layer) != GR_PLAIN_LAYERS;
    return true;
}

void gr_sprite_bounds_shift(const goral_scene *scene, uint32_t first, uint32_t count) {
    gr_sprites *sprites = gr_sprites_of(scene);
    if (sprites->bounds.is_sifted)
        gr_sieve_note_moves(&sprites->bounds.sieve, first, count);
    else
        GR_WIDE_PICK(gr_glide, scene->simd)
            ->enclose(&sprites->bounds.centres, sprites->set->positions.items + first, count);
}

bool gr_sprite_bounds_end(goral_scene *scene) {
    gr_sprites *sprites = gr_sprites_of(scene);
    return gr_sieve_update(&sprites->bounds.sieve, &scene->allocator,
                           sprites->set->positions.items);
}

// Whether even the smallest sprite, anywhere in the box, would be kept.
static bool keeps_all(const goral_frustum *frustum, const gr_sprite_bounds *bounds) {
    goral_aabb box = bounds->centres;
    bool kept = true;
    for (size_t i = 0; i < GR_COUNT_OF(frustum->planes); i++) {
        goral_vec3 normal = frustum->planes[i].normal;
        goral_vec3 outermost = {normal.x < 0 ? box.max.x : box.min.x,
                                normal.y < 0 ? box.max.y : box.min.y,
                                normal.z < 0 ? box.max.z : box.min.z};
        kept &= goral_plane_distance(frustum->planes[i], outermost) >= -bounds->least_radius;
    }
    return kept;
}

static bool start_sifting(goral_scene *scene) {
    gr_sprites *sprites = gr_sprites_of(scene);
    gr_sprite_bounds *bounds = &sprites->bounds;
    bool done = gr_sieve_resize(&bounds->sieve, &scene->allocator, sprites->set->count);
    for (uint32_t i = 0; done && i < sprites->set->count; i++)
        done = put_in_sieve(scene, i);
    bounds->is_sifted = done && gr_sprite_bounds_end(scene);
    if (!bounds->is_sifted)
        gr_sieve_free(&bounds->sieve, &scene->allocator);
    return bounds->is_sifted;
}

bool gr_sprites_sift(const gr_picture *picture, gr_sieve **sieve) {
    gr_sprites *sprites = gr_sprites_of(picture->scene);
    gr_sprite_bounds *bounds = &sprites->bounds;
    *sieve = NULL;
    if (!bounds->is_sifted && !bounds->has_layers_apart) {
        goral_frustum frustum;
        if (!gr_picture_frustum(picture, GR_PLAIN_LAYERS, &frustum))
            return true;
        picture->counts->nodes_tested++;
        if (keeps_all(&frustum, bounds))
            return true;
    }
    if (!bounds->is_sifted && !start_sifting(picture->scene))
        return false;
    gr_picture_sift(picture, &bounds->sieve, sprites->set->positions.items);
    *sieve = bounds->sieve.found.count < sprites->set->count ? &bounds->sieve : NULL;
    return true;
}
