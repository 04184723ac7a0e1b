// Makes every shape of rounded rectangles: one for a rectangle, a circle, or a segment of a line.
#include "scene/shapes/records.h"

#include "image/image.h"
#include "scene/camera.h"

// A hairline is cut off this many pixels outside the view.
#define GUARD_PIXELS 4.0f

#define STYLE(f, b, u) \
    { .filter = GORAL_FILTER_##f, .blend = GORAL_BLEND_##b, .unlit = (u) }
#define STYLES(f, u) \
    { STYLE(f, ALPHA, u), STYLE(f, ADDITIVE, u), STYLE(f, MULTIPLY, u), STYLE(f, CUTOUT, u) }

// By `hard`, `unlit` and `blend`.
static const gr_sprite_style styles[2][2][GORAL_BLEND_CUTOUT + 1] = {
    {STYLES(LINEAR, false), STYLES(LINEAR, true)},
    {STYLES(NEAREST, false), STYLES(NEAREST, true)},
};

gr_piece gr_shape_piece(const goral_pen *pen, goral_vec3 origin) {
    return (gr_piece){pen->layer, pen->order, origin,
                      .style = &styles[pen->hard][pen->unlit][pen->blend]};
}

// ---- The camera

static goral_vec3 row(const goral_mat4 *m, int i) {
    return (goral_vec3){m->m[i], m->m[4 + i], m->m[8 + i]};
}

// One of x, y, z and w, by its number.
static float in_clip_space(const gr_easel *easel, goral_vec3 point, int i) {
    const goral_mat4 *m = &easel->seen.world_to_clip;
    return goral_vec3_dot(row(m, i), goral_vec3_add(point, easel->seen.shift)) + m->m[12 + i];
}

bool gr_easel_turn_to(gr_easel *easel, int32_t layer) {
    if (easel->ready && easel->layer == layer)
        return easel->seen.shown;
    const gr_lens *lens = &easel->picture->lens;
    easel->ready = true;
    easel->layer = layer;
    easel->seen = gr_lens_layer(easel->picture->scene, lens, layer);
    const goral_mat4 *m = &easel->seen.world_to_clip;
    easel->right = goral_vec3_normalize(row(m, 0));
    easel->up = goral_vec3_normalize(row(m, 1));
    easel->away = goral_vec3_cross(easel->up, easel->right);
    easel->eye = goral_vec3_sub(lens->eye, easel->seen.shift);
    easel->pixel = 2 / (goral_vec3_length(row(m, 1)) * (float)lens->size.height);
    easel->perspective = !easel->seen.screen && lens->camera.ortho_height == 0;
    return easel->seen.shown;
}

static goral_vec3 step_along(goral_vec3 point, goral_vec3 direction, float times) {
    return goral_vec3_add(point, goral_vec3_scale(direction, times));
}

goral_vec3 gr_easel_snap(const gr_easel *easel, goral_vec3 point) {
    const gr_lens *lens = &easel->picture->lens;
    float w = in_clip_space(easel, point, 3);
    if (!gr_camera_is_pixel_perfect(&lens->camera) || w <= 0)
        return point;
    for (int i = 0; i < 2; i++) {
        float side = (float)(i ? lens->size.height : lens->size.width);
        float at = (in_clip_space(easel, point, i) / w + 1) * side / 2;
        point = step_along(point, i ? easel->up : easel->right,
                           (floorf(at + 0.5f + GR_NUDGE_PIXELS) - at) * easel->pixel * w);
    }
    return point;
}

// ---- Records

typedef gr_shape_record record;

static bool append(const gr_easel *easel, const goral_pen *pen, record r, gr_piece *piece) {
    goral_draw_list *list = easel->picture->list;
    uint32_t at;
    if (!(goral_vec3_length(r.right) > 0 && goral_vec3_length(r.up) > 0))
        return true;
    if (!gr_draw_list_add_records(list, 1, &at))
        return false;
    piece->set = list->scratch;
    piece->first = at - piece->count++;
    piece->set->positions.items[at] = r.centre;
    piece->set->frames.items[at] = r.oval;
    piece->set->shapes.items[at] =
        (gr_sprite_shape){r.right, pen->color.set ? gr_color_pack(pen->color.value) : UINT32_MAX,
                          r.up, gr_shape_corner(r.radius, r.stroke)};
    return true;
}

static float share(float part, float whole) {
    return part < whole ? part / whole : 1;
}

// How much wider a matrix makes a line, a border or a corner.
static float thickening(const goral_mat4 *world) {
    float x = goral_vec3_length(goral_mat4_transform_vector(*world, (goral_vec3){1, 0, 0}));
    float y = goral_vec3_length(goral_mat4_transform_vector(*world, (goral_vec3){0, 1, 0}));
    return GR_MIN(x, y);
}

static record box_record(const goral_shape_desc *desc, const goral_mat4 *world) {
    bool oval = desc->kind == GORAL_SHAPE_CIRCLE;
    goral_vec2 half =
        oval ? (goral_vec2){desc->radius, desc->radius} : goral_vec2_scale(desc->size, 0.5f);
    goral_vec2 pivot = desc->pivot.set ? desc->pivot.value : (goral_vec2){0.5f, 0.5f};
    record r = {
        goral_mat4_transform_point(
            *world, (goral_vec3){(1 - 2 * pivot.x) * half.x, (2 * pivot.y - 1) * half.y, 0}),
        goral_mat4_transform_vector(*world, (goral_vec3){half.x, 0, 0}),
        goral_mat4_transform_vector(*world, (goral_vec3){0, half.y, 0}),
        .oval = oval,
    };
    float shorter = GR_MIN(goral_vec3_length(r.right), goral_vec3_length(r.up));
    float scale = thickening(world);
    r.radius = oval ? 1 : share(desc->radius * scale, shorter);
    r.stroke = desc->pen.stroked ? share(desc->pen.width * scale, shorter) : 1;
    return r;
}

// It runs on for `beyond` past each end. One that is seen end on is a dot.
static record segment_record(const gr_easel *easel, const goral_vec3 ends[2], goral_vec3 sight,
                             float width, float beyond) {
    goral_vec3 half = goral_vec3_scale(goral_vec3_sub(ends[1], ends[0]), 0.5f);
    goral_vec3 along = goral_vec3_normalize(half);
    goral_vec3 across = goral_vec3_cross(along, goral_vec3_normalize(sight));
    record r = {.centre = goral_vec3_add(ends[0], half), .stroke = 1};
    bool end_on = goral_vec3_length(across) < 1e-4f;
    r.right = end_on ? goral_vec3_scale(easel->right, beyond) : step_along(half, along, beyond);
    r.up = goral_vec3_scale(end_on ? easel->up : goral_vec3_normalize(across), width / 2);
    return r;
}

// Keeps the part that is in view, or nearly. False if there is none.
static bool clip(const gr_easel *easel, goral_vec3 ends[2]) {
    goral_size size = easel->picture->lens.size;
    const float reach[] = {1 + 2 * GUARD_PIXELS / (float)size.width,
                           1 + 2 * GUARD_PIXELS / (float)size.height, 1};
    for (int plane = 0; plane < 6; plane++) {
        float inside[2];
        for (int i = 0; i < 2; i++)
            inside[i] = reach[plane / 2] * in_clip_space(easel, ends[i], 3) +
                        (plane % 2 ? 1.0f : -1.0f) * in_clip_space(easel, ends[i], plane / 2);
        int out = inside[1] < 0;
        if (inside[!out] < 0 && out)
            return false;
        if (inside[out] < 0)
            ends[out] =
                goral_vec3_lerp(ends[!out], ends[out], inside[!out] / (inside[!out] - inside[out]));
    }
    return true;
}

// Both ends slide along their lines of sight to one depth, where a pixel has one size.
static record hairline_record(const gr_easel *easel, goral_vec3 ends[2], bool hard) {
    if (!clip(easel, ends))
        return (record){0};
    goral_vec3 middle = goral_vec3_lerp(ends[0], ends[1], 0.5f);
    float w = in_clip_space(easel, middle, 3);
    for (int i = 0; i < 2; i++)
        ends[i] = easel->perspective
                      ? goral_vec3_lerp(easel->eye, ends[i], w / in_clip_space(easel, ends[i], 3))
                      : step_along(ends[i], easel->away,
                                   goral_vec3_dot(goral_vec3_sub(middle, ends[i]), easel->away));
    float width = easel->pixel * w;
    goral_vec3 along = goral_vec3_normalize(goral_vec3_sub(ends[1], ends[0]));
    float major =
        GR_MAX(fabsf(goral_vec3_dot(along, easel->right)), fabsf(goral_vec3_dot(along, easel->up)));
    // So it has just one pixel in each column, or in each row if it is steep.
    if (hard && major > 0.5f)
        width *= major;
    return segment_record(easel, ends, easel->away, width, width / 2);
}

static record wide_line_record(const gr_easel *easel, const goral_vec3 ends[2], float width,
                               bool round) {
    goral_vec3 sight = easel->perspective
                           ? goral_vec3_sub(goral_vec3_lerp(ends[0], ends[1], 0.5f), easel->eye)
                           : easel->away;
    record r = segment_record(easel, ends, sight, width, round ? width / 2 : 0);
    r.radius = round;
    return r;
}

record gr_shape_record_at(const gr_easel *easel, const goral_shape_desc *desc,
                          const goral_mat4 *world, int32_t segment) {
    if (desc->kind != GORAL_SHAPE_LINE)
        return box_record(desc, world);
    goral_vec3 ends[2];
    gr_shape_segment(desc, world, segment, ends);
    return desc->pen.width > 0 ? wide_line_record(easel, ends, desc->pen.width * thickening(world),
                                                  gr_shape_is_round(desc))
                               : hairline_record(easel, ends, desc->pen.hard);
}

bool gr_shape_add_records(const gr_easel *easel, const goral_shape_desc *desc,
                          const goral_mat4 *world, gr_piece *piece) {
    for (int32_t i = 0; i < (desc->kind == GORAL_SHAPE_LINE ? gr_shape_segments(desc) : 1); i++)
        if (!append(easel, &desc->pen, gr_shape_record_at(easel, desc, world, i), piece))
            return false;
    return true;
}

// ---- Bounds

static goral_sphere line_bounds(const goral_shape_desc *desc, const goral_mat4 *world) {
    goral_vec3 origin = {world->m[12], world->m[13], world->m[14]};
    goral_aabb box = {origin, origin};
    for (int32_t i = 0; i < desc->point_count; i++) {
        goral_vec3 point = goral_mat4_transform_point(*world, desc->points[i]);
        box = i ? goral_aabb_union(box, (goral_aabb){point, point}) : (goral_aabb){point, point};
    }
    return (goral_sphere){goral_vec3_lerp(box.min, box.max, 0.5f),
                          goral_vec3_distance(box.min, box.max) / 2 +
                              desc->pen.width * thickening(world)};
}

// A margin is added along both axes, and is stretched with a circle.
goral_sphere gr_shape_bounds(const goral_shape_desc *desc, const goral_mat4 *world, float margin) {
    if (desc->kind == GORAL_SHAPE_LINE) {
        goral_sphere sphere = line_bounds(desc, world);
        return (goral_sphere){sphere.center, sphere.radius + 2 * margin};
    }
    record r = box_record(desc, world);
    float radius = GR_MAX(goral_vec3_length(goral_vec3_add(r.right, r.up)),
                          goral_vec3_distance(r.right, r.up));
    float shorter = GR_MIN(goral_vec3_length(r.right), goral_vec3_length(r.up));
    return (goral_sphere){r.centre,
                          radius + margin * (r.oval && shorter > 0 ? radius / shorter : 2)};
}
