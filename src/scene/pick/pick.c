// The three picks: checks each, and searches through the lenses that it passes.
#include "scene/camera.h"
#include "scene/pick/finders.h"
#include "scene/pick/ranking.h"

#define PIXEL_RADIUS 2.0f

static bool is_length(float value) {
    return value >= 0 && isfinite(value);
}

static bool begin(gr_search *s, goral_scene *scene, const goral_pick_desc *desc, float radius,
                  const goral_hit *hits, int32_t capacity) {
    *s = (gr_search){0};
    s->picture.scene = scene;
    if (desc)
        s->desc = *desc;
    goral_pick_desc *d = &s->desc;
    d->radius.value = d->radius.set ? d->radius.value : radius;
    d->mask = d->mask ? d->mask : UINT64_MAX;
    gr_picking_of(scene)->finds.count = 0;
    if (capacity < 0 || (capacity && !hits))
        return gr_scene_fail(scene, GORAL_ERROR_ARGUMENT, "a pick has no buffer for %d hits",
                             capacity);
    return (is_length(d->radius.value) && is_length(d->alpha) && d->max_distance >= 0) ||
           gr_scene_fail(scene, GORAL_ERROR_ARGUMENT,
                         "a pick's radius, alpha and max_distance must be numbers from zero up");
}

static bool search(gr_search *s) {
    return gr_pick_parts(s) && gr_pick_sprites(s) && gr_pick_tilemaps(s) && gr_pick_shapes(s) &&
           gr_pick_texts(s);
}

static int32_t finish(const gr_search *s, bool searched, goral_hit *hits, int32_t capacity) {
    goral_scene *scene = s->picture.scene;
    int32_t count = searched ? gr_finds_rank(scene, !s->ray, hits, capacity) : -1;
    if (count < 0)
        (void)gr_scene_out_of_memory(scene);
    return count;
}

static int32_t pick_on_screen(goral_scene *scene, const goral_sight *sight, goral_vec2 from,
                              goral_vec2 to, bool is_area, const goral_pick_desc *desc,
                              goral_hit *hits, int32_t capacity) {
    static const gr_hud_place tiers[] = {GR_HUD_SHARP, GR_HUD_OVER, GR_HUD_IN_CAMERA};
    gr_search s;
    if (!begin(&s, scene, desc, is_area ? 0 : PIXEL_RADIUS, hits, capacity))
        return -1;
    if (!isfinite(from.x + from.y + to.x + to.y)) {
        (void)gr_scene_fail(scene, GORAL_ERROR_ARGUMENT, "a pick's pixel is not finite");
        return -1;
    }
    uint32_t camera = gr_hierarchy_slot(&scene->tree, sight->camera);
    gr_hud hud = gr_hud_of(scene);
    camera = gr_camera_in(scene, camera) ? camera : hud.own;
    bool has_target = camera && gr_camera_in(scene, camera)->target;
    s.lag = sight->view.lag;
    bool searched = true;
    for (; searched && s.tier < GR_COUNT_OF(tiers); s.tier++) {
        if (tiers[s.tier] == GR_HUD_IN_CAMERA) {
            s.picture.lens = gr_lens_with_hud(scene, &hud, camera, &sight->view);
        } else {
            if (has_target || gr_layer_mask_is_empty(&hud.at[tiers[s.tier]]))
                continue;
            s.picture.lens = gr_lens_of_hud(scene, &hud, tiers[s.tier], &sight->view);
        }
        searched = !gr_search_aim(&s, from, to, is_area) || search(&s);
    }
    return finish(&s, searched, hits, capacity);
}

int32_t goral_pick_pixel(goral_scene *scene, const goral_sight *sight, goral_vec2 pixel,
                         const goral_pick_desc *desc, goral_hit *hits, int32_t capacity) {
    return pick_on_screen(scene, sight, pixel, pixel, false, desc, hits, capacity);
}

int32_t goral_pick_rectangle(goral_scene *scene, const goral_sight *sight, goral_vec2 from,
                             goral_vec2 to, const goral_pick_desc *desc, goral_hit *hits,
                             int32_t capacity) {
    return pick_on_screen(scene, sight, from, to, true, desc, hits, capacity);
}

int32_t goral_pick_ray(goral_scene *scene, goral_ray ray, const goral_pick_desc *desc,
                       goral_hit *hits, int32_t capacity) {
    gr_search s;
    if (!begin(&s, scene, desc, 0, hits, capacity))
        return -1;
    goral_vec3 o = ray.origin, d = ray.direction;
    if (!isfinite((double)o.x + o.y + o.z + d.x + d.y + d.z) || gr_same_vec3(d, (goral_vec3){0})) {
        (void)gr_scene_fail(scene, GORAL_ERROR_ARGUMENT,
                            "a pick's ray must be finite, and have a direction");
        return -1;
    }
    s.picture.lens = gr_lens_of_camera(scene, gr_main_camera(scene), &(goral_view){0});
    gr_search_aim_ray(&s, &ray);
    return finish(&s, search(&s), hits, capacity);
}
