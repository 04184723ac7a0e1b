// Gives each bin of a sieve the frustum in which a camera sees its layers.
#include "scene/cull/view.h"

// More than snapping, a smooth edge, a hairline or the rounding of glyphs' places can add.
#define SPARE_PIXELS 4.0f

bool gr_picture_frustum(const gr_picture *picture, int32_t bin_layer, goral_frustum *frustum) {
    const gr_lens *lens = &picture->lens;
    gr_layer_view seen = {.shown = lens->shows_world, .world_to_clip = lens->world_to_clip};
    if (bin_layer != GR_PLAIN_LAYERS)
        seen = gr_lens_layer(picture->scene, lens, bin_layer);
    if (!seen.shown)
        return false;
    *frustum = gr_lens_frustum(lens, seen.world_to_clip, SPARE_PIXELS);
    for (size_t i = 0; i < GR_COUNT_OF(frustum->planes); i++)
        frustum->planes[i].offset -= goral_vec3_dot(frustum->planes[i].normal, seen.shift);
    return true;
}

void gr_picture_sift(const gr_picture *picture, gr_sieve *sieve, const goral_vec3 *centres) {
    gr_cull_counts tested = {0};
    sieve->found.count = 0;
    for (uint32_t i = 0; i < sieve->bins.count; i++) {
        const gr_bin *bin = &sieve->bins.items[i];
        goral_frustum frustum;
        if (bin->members.count && gr_picture_frustum(picture, bin->layer, &frustum))
            gr_sieve_search(sieve, bin, centres, picture->scene->simd, frustum.planes,
                            GR_COUNT_OF(frustum.planes), &tested);
    }
    picture->counts->nodes_tested += (int32_t)tested.nodes_tested;
    picture->counts->spheres_tested += (int32_t)tested.spheres_tested;
}
