// Draws over all else, in window units from the top left, whatever the scene's camera is.
#include "caption.h"

#define MARGIN 12.0f // window units, as all lengths here
#define PADDING 6.0f
#define RING_RADIUS 7.0f
#define DOT_RADIUS 2.5f

enum {
    TOP_LAYER = 32767
};

static float density_of(goral_view view) {
    return view.density > 0 ? view.density : 1;
}

static bool set_layer(goral_scene *scene, goral_view view) {
    return goral_scene_set_layer(
        scene,
        &(goral_layer_desc){TOP_LAYER, .screen = true, .anchor = GORAL_SET({0, 0}),
                            .height = (float)view.size.height / density_of(view), .sharp = true});
}

bool caption_draw(goral_scene *scene, goral_view view, const char *text, goral_valign edge) {
    float width = (float)view.size.width / density_of(view);
    float height = (float)view.size.height / density_of(view);
    goral_text_draw words = {
        text, .position = {MARGIN, edge == GORAL_VALIGN_TOP ? -MARGIN : MARGIN - height, 0},
        .look = {.size = 14,
                 .valign = edge,
                 .wrap_width = fmaxf(width - 2 * MARGIN, 1),
                 .layer = TOP_LAYER,
                 .order = 1}};
    goral_text_extent room = goral_text_measure(scene, text, &words.look);
    goral_vec3 middle = {room.left + room.width / 2, room.top - room.height / 2, 0};
    goral_shape_desc panel = {.size = {room.width + 2 * PADDING, room.height + 2 * PADDING},
                              .radius = PADDING,
                              .pen = {.color = GORAL_SET({0, 0, 0, 0.55f}), .layer = TOP_LAYER}};
    return set_layer(scene, view) &&
           goral_scene_draw_shape(scene, goral_vec3_add(words.position, middle), &panel) &&
           goral_scene_draw_text(scene, &words);
}

static goral_vec3 place_of(goral_view view, goral_vec2 pixel) {
    return (goral_vec3){pixel.x / density_of(view), -pixel.y / density_of(view), 0};
}

bool caption_link(goral_scene *scene, goral_view view, goral_vec2 from, goral_vec2 to,
                  goral_color color) {
    goral_pen pen = {.color = GORAL_SET(color), .width = 2, .layer = TOP_LAYER};
    goral_vec3 a = place_of(view, from), b = place_of(view, to);
    return set_layer(scene, view) && goral_scene_draw_line(scene, a, b, &pen) &&
           goral_scene_draw_circle(scene, a, DOT_RADIUS, &pen) &&
           goral_scene_draw_circle(scene, b, DOT_RADIUS, &pen);
}

bool caption_ring(goral_scene *scene, goral_view view, goral_vec2 pixel, goral_color color) {
    goral_pen pen = {.color = GORAL_SET(color), .stroked = true, .width = 2, .layer = TOP_LAYER};
    goral_vec3 centre = place_of(view, pixel);
    return set_layer(scene, view) && goral_scene_draw_circle(scene, centre, RING_RADIUS, &pen);
}
