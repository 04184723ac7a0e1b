// Combines what a map, its groups and a tilemap each say about a layer.
#include "scene/tilemap/looks.h"

#include "base/spelling.h"
#include "scene/settings.h"

bool gr_tilemap_check_look(const goral_tilemap_look *look, goral_error *error) {
    if ((unsigned)look->filter > GORAL_FILTER_LINEAR)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "filter is none of its values");
    return gr_rank_check("layer", look->layer, error) &&
           gr_rank_check("order", look->order, error) &&
           gr_color_check("tint", look->tint, error) &&
           gr_pixels_per_unit_check(look->pixels_per_unit, error);
}

int32_t gr_tilemap_find_layer(const goral_map *map, const char *name, goral_error *error) {
    int32_t number = goral_map_find_layer(map, name);
    if (number >= 0)
        return number;
    gr_nearest nearest = {.word = name ? name : ""};
    for (int32_t i = 0; i < map->desc.layer_count; i++)
        gr_nearest_offer(&nearest, map->desc.layers[i].name);
    gr_error_set(error, GORAL_ERROR_NOT_FOUND, "the map has no layer named \"%s\"", nearest.word);
    if (nearest.best)
        gr_error_append(error, "; the nearest is \"%s\"", nearest.best);
    return -1;
}

bool gr_tilemap_override(goral_scene *scene, gr_tilemap *t, goral_tilemap_layer change,
                         goral_error *error) {
    if (!change.name)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "one of the layers has no name");
    if ((unsigned)change.blend > GORAL_BLEND_CUTOUT)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "blend is none of its values");
    if ((change.layer.set && !gr_rank_check("layer", change.layer.value, error)) ||
        (change.order.set && !gr_rank_check("order", change.order.value, error)) ||
        !gr_color_check("tint", change.tint, error))
        return false;
    change.name = gr_scene_constant(scene, change.name, strlen(change.name));
    for (uint32_t i = 0; i < t->overrides.count; i++)
        if (t->overrides.items[i].name == change.name) {
            t->overrides.items[i] = change;
            return true;
        }
    if (t->overrides.count == GR_MAP_MOST_LAYERS)
        return gr_fail(error, GORAL_ERROR_LIMIT, "a tilemap may change %d layers",
                       GR_MAP_MOST_LAYERS);
    return (change.name && gr_array_push(&scene->allocator, &t->overrides, change)) ||
           gr_out_of_memory(error);
}

static goral_color tinted(goral_color a, goral_optional_color tint) {
    goral_color b = tint.value;
    return tint.set ? (goral_color){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a} : a;
}

static gr_layer_look combine(gr_layer_look look, const goral_map_layer *layer,
                             const goral_tilemap_layer *change) {
    look.layer = change->layer.set ? change->layer.value : look.layer;
    look.order = change->order.set ? change->order.value : look.order;
    look.has_own_order |= change->order.set;
    look.hidden |= change->hidden.set ? change->hidden.value : layer->hidden;
    look.unlit |= change->unlit;
    look.blend = change->blend ? change->blend : look.blend;
    look.tint = tinted(tinted(look.tint, layer->tint), change->tint);
    look.tint.a *= layer->opacity.set ? layer->opacity.value : 1;
    look.offset = goral_vec2_add(look.offset, layer->offset);
    if (layer->parallax.set)
        look.parallax = goral_vec2_mul(look.parallax, layer->parallax.value);
    return look;
}

void gr_tilemap_restyle(gr_tilemap *t) {
    const goral_map_desc *map = &t->map->desc;
    const goral_tilemap_layer none = {0};
    const goral_tilemap_layer *overrides[GR_MAP_MOST_LAYERS] = {0};
    for (uint32_t i = 0; i < t->overrides.count; i++) {
        int32_t number = goral_map_find_layer(t->map, t->overrides.items[i].name);
        if (number >= 0)
            overrides[number] = &t->overrides.items[i];
    }
    const gr_layer_look whole = {.layer = t->look.layer,
                                 .hidden = t->look.hidden,
                                 .unlit = t->look.unlit,
                                 .tint = tinted((goral_color){1, 1, 1, 1}, t->look.tint),
                                 .parallax = {1, 1}};
    for (int32_t i = 0; i < map->layer_count; i++) {
        const goral_map_layer *layer = &map->layers[i];
        gr_layer_look look = layer->group.set ? t->layers.items[layer->group.value].look : whole;
        if (!look.has_own_order)
            look.order = GR_MAX(t->look.order - (map->layer_count - i), INT16_MIN);
        t->layers.items[i].look = combine(look, layer, overrides[i] ? overrides[i] : &none);
        gr_tilemap_layer_spoil(&t->layers.items[i]);
    }
}

goral_mat4 gr_tilemap_to_world(const goral_scene *scene, const gr_tilemap *t, goral_mat4 object,
                               int32_t layer) {
    float pixel = 1 / gr_tilemap_pixels_per_unit(scene, t);
    goral_vec2 offset = layer < 0 ? (goral_vec2){0} : t->layers.items[layer].look.offset;
    goral_transform local = goral_transform_identity();
    local.position = (goral_vec3){offset.x * pixel, -offset.y * pixel, 0};
    local.scale = (goral_vec3){pixel, -pixel, pixel};
    return goral_mat4_mul(object, goral_mat4_from_transform(local));
}
