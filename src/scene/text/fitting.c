// Upright text of a steady size is painted for the very pixels that it covers. Any other is painted
// at one of a few sizes, and resampled.
#include "scene/text/fitting.h"

#include "draw/billboard.h"
#include "scene/text/glyphs.h"

#include <stdlib.h>

#define SIZES_TO_A_PIXEL 4.0f
#define SIZES_TO_AN_OCTAVE 3.0f
#define OVERSAMPLING 1.15f  // makes up for the filter's blur
#define SMALLEST 0.5f       // pixels to the em, below which nothing is drawn
#define GRADUAL 1.25f       // the most that a size changes in one picture of a zoom
#define ASKEW 1e-4f         // radians that pass for upright
#define OVERHANG 2.0f       // ems by which ink may lie beyond its pen or its line
#define MATERIAL_ROOM 64.0f // texels that a material may add

enum {
    CALM_AFTER = 6 // pictures
};

// From the world to pixels, times w, from the bottom left of the view.
static goral_vec3 to_view(const gr_picture *picture, const goral_mat4 *to_clip, goral_vec3 v,
                          float w) {
    const float *m = to_clip->m;
    goral_vec3 clip = goral_mat4_transform_vector(*to_clip, v);
    float depth = m[3] * v.x + m[7] * v.y + m[11] * v.z + m[15] * w;
    return (goral_vec3){(clip.x + m[12] * w + depth) * (float)picture->lens.size.width / 2,
                        (clip.y + m[13] * w + depth) * (float)picture->lens.size.height / 2, depth};
}

// The text's plane as the camera sees it. The axes are an em long.
typedef struct plane {
    goral_vec3 origin, right, up;
} plane;

static goral_vec3 point_on(const plane *p, float x, float y) {
    return goral_vec3_add(
        p->origin, goral_vec3_add(goral_vec3_scale(p->right, x), goral_vec3_scale(p->up, y)));
}

static bool is_in_view(const plane *p, goral_text_extent e, float margin, goral_size view) {
    unsigned beyond = ~0u;
    for (int corner = 0; corner < 4; corner++) {
        goral_vec3 at = point_on(p, corner & 1 ? e.left - margin : e.left + e.width + margin,
                                 corner & 2 ? e.top + margin : e.top - e.height - margin);
        beyond &= (at.x < 0 ? 1u : 0) | (at.x > at.z * (float)view.width ? 2u : 0) |
                  (at.y < 0 ? 4u : 0) | (at.y > at.z * (float)view.height ? 8u : 0) |
                  (at.z <= 0 ? 16u : 0);
    }
    return !beyond;
}

// Pixels that an axis covers at a point.
static goral_vec2 stride_at(goral_vec3 at, goral_vec3 axis) {
    float w = GR_MAX(at.z, 1e-6f);
    return (goral_vec2){(axis.x - axis.z * at.x / w) / w, (axis.y - axis.z * at.y / w) / w};
}

// One jump, as when a window is resized, is no zoom. A screenshot has no past.
static bool is_zooming(const gr_picture *picture, gr_zooming *zooming, float size) {
    struct gr_zoom *z = &zooming->by_camera[picture->number % GR_COUNT_OF(zooming->by_camera)];
    if (picture->list->view.again)
        return false;
    int way = size > z->size ? 1 : -1;
    bool jumped = size > z->size * GRADUAL || size < z->size / GRADUAL;
    if (!jumped && fabsf(size - z->size) > 1e-4f * size) {
        z->trend = (int8_t)(abs(z->trend) == 2 || z->trend == way ? 2 * way : way);
        z->calm = 0;
    } else if (jumped || ++z->calm == CALM_AFTER) {
        z->trend = 0;
    }
    z->size = size;
    return abs(z->trend) == 2;
}

static bool is_along_an_axis(goral_vec2 v) {
    return GR_MIN(fabsf(v.x), fabsf(v.y)) <= ASKEW * GR_MAX(fabsf(v.x), fabsf(v.y));
}

static bool is_whole(float number) {
    return fabsf(number - roundf(number)) <= ASKEW * number;
}

// Ems along the text's axes for a step in pixels.
static goral_vec2 to_ems(goral_vec2 right, goral_vec2 up, goral_vec2 step) {
    float area = right.x * up.y - right.y * up.x;
    return (goral_vec2){(step.x * up.y - step.y * up.x) / area,
                        (step.y * right.x - step.x * right.y) / area};
}

// For a camera with no perspective: snaps the origin, and finds the part of the plane in view.
static void settle(gr_fitting *f, const plane *p, goral_size view, float margin) {
    goral_vec2 right = {p->right.x, p->right.y}, up = {p->up.x, p->up.y};
    goral_vec2 at = {p->origin.x, p->origin.y};
    if (f->upright) {
        // As the vertex shader rounds, so that text keeps its place on a sprite.
        goral_vec2 whole = {floorf(at.x + 0.5f + GR_NUDGE_PIXELS),
                            floorf(at.y + 0.5f + GR_NUDGE_PIXELS)};
        goral_vec2 move = to_ems(right, up, goral_vec2_sub(whole, at));
        f->origin = point_on(&(plane){f->origin, f->right, f->up}, move.x * f->em, move.y * f->em);
    }
    GR_SWAP(f->least, f->most);
    for (int corner = 0; corner < 4; corner++) {
        goral_vec2 to = {corner & 1 ? (float)view.width : 0, corner & 2 ? (float)view.height : 0};
        to = to_ems(right, up, goral_vec2_sub(to, at));
        f->least.x = GR_MIN(f->least.x, (to.x - margin) * f->em);
        f->least.y = GR_MIN(f->least.y, (to.y - margin) * f->em);
        f->most.x = GR_MAX(f->most.x, (to.x + margin) * f->em);
        f->most.y = GR_MAX(f->most.y, (to.y + margin) * f->em);
    }
}

static void choose_size(gr_fitting *f, const goral_text_look *look, float on_screen, bool crisp) {
    if (look->pixelated) {
        f->finish = GR_FINISH_PIXELATED;
        f->em = f->size = GR_MAX(GR_MIN(gr_text_size(look), (float)GR_LARGEST_GLYPHS), 1);
    } else if (crisp) {
        f->finish = GR_FINISH_FITTED;
        f->em = on_screen;
        f->size = roundf(on_screen * SIZES_TO_A_PIXEL) / SIZES_TO_A_PIXEL;
    } else {
        float step = ceilf(log2f(on_screen * OVERSAMPLING) * SIZES_TO_AN_OCTAVE);
        f->finish = GR_FINISH_TRUE;
        f->em = f->size = GR_MIN(ceilf(exp2f(step / SIZES_TO_AN_OCTAVE)), (float)GR_LARGEST_GLYPHS);
        f->upright = false;
    }
}

gr_fitting gr_text_plane(const gr_lens *lens, const gr_layer_view *seen,
                         const goral_text_look *look, const goral_mat4 *world) {
    const float *m = world->m;
    gr_fitting f = {.origin = {m[12], m[13], m[14]},
                    .right = {m[0], m[1], m[2]},
                    .up = {m[4], m[5], m[6]},
                    .least = {-INFINITY, -INFINITY},
                    .most = {INFINITY, INFINITY}};
    if (look->billboard && !seen->screen) {
        goral_mat4 facing = gr_billboard_facing(look->billboard, lens->facing);
        gr_billboard_flatten(&f.right, &f.up);
        f.right = goral_mat4_transform_vector(facing, f.right);
        f.up = goral_mat4_transform_vector(facing, f.up);
    }
    return f;
}

// Ems by which ink may lie beyond a text's extent.
static float overhang_of(const goral_text_look *look) {
    return OVERHANG + goral_vec2_length(look->shadow) / gr_text_size(look);
}

// It is centred on the origin, about which a billboard turns. No texel is wider than 1 / SMALLEST
// ems.
goral_sphere gr_text_bounds(const gr_label *label, const goral_mat4 *world, float pixels_per_unit,
                            float margin) {
    const float *m = world->m;
    goral_text_extent e = gr_label_extent(label);
    float spare = overhang_of(&label->look) + margin / SMALLEST;
    float across = GR_MAX(-e.left, e.left + e.width) + spare;
    float down = GR_MAX(e.top, e.height - e.top) + spare;
    float ems = across * goral_vec3_length((goral_vec3){m[0], m[1], m[2]}) +
                down * goral_vec3_length((goral_vec3){m[4], m[5], m[6]});
    return (goral_sphere){{m[12], m[13], m[14]},
                          ems * gr_text_size(&label->look) / pixels_per_unit};
}

bool gr_text_fit(const gr_picture *picture, const gr_label *label, const goral_mat4 *world,
                 gr_zooming *zooming, gr_fitting *f) {
    const goral_text_look *look = &label->look;
    gr_layer_view seen = gr_lens_layer(picture->scene, &picture->lens, look->layer);
    if (!seen.shown)
        return false;
    *f = gr_text_plane(&picture->lens, &seen, look, world);
    float size = gr_text_size(look);
    float em = size / seen.pixels_per_unit;
    plane p = {to_view(picture, &seen.world_to_clip, goral_vec3_add(f->origin, seen.shift), 1),
               to_view(picture, &seen.world_to_clip, goral_vec3_scale(f->right, em), 0),
               to_view(picture, &seen.world_to_clip, goral_vec3_scale(f->up, em), 0)};

    goral_text_extent extent = gr_label_extent(label);
    goral_vec3 middle =
        point_on(&p, extent.left + extent.width / 2, extent.top - extent.height / 2);
    goral_vec2 right = stride_at(middle, p.right), up = stride_at(middle, p.up);
    float across = goral_vec2_length(right), down = goral_vec2_length(up);
    float on_screen = GR_MAX(across, down);
    float area = fabsf(right.x * up.y - right.y * up.x);
    if (!(on_screen >= SMALLEST && area > 0 && isfinite(area)))
        return false;
    bool is_flat = seen.screen || picture->lens.camera.ortho_height > 0;
    bool steady = !is_zooming(picture, zooming, on_screen);
    f->upright = is_flat && is_along_an_axis(right) && is_along_an_axis(up);
    choose_size(f, look, on_screen,
                f->upright && steady && fabsf(across - down) <= ASKEW * on_screen &&
                    on_screen <= GR_LARGEST_GLYPHS);
    f->whole = f->upright && is_whole(across / f->em) && is_whole(down / f->em);
    float margin = overhang_of(look) + MATERIAL_ROOM / f->em;
    f->right = goral_vec3_scale(f->right, em / f->em);
    f->up = goral_vec3_scale(f->up, em / f->em);
    if (is_flat)
        settle(f, &p, picture->lens.size, margin);
    return is_in_view(&p, extent, margin, picture->lens.size);
}
