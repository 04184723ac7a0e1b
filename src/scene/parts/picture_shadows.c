// Fits cascades to the view. Each is a square round the sphere of a slice of the view, so that its
// size does not change as the camera turns, and it moves by whole texels. Lengths that follow the
// scene or the eye change in steps.
#include "scene/parts/picture_shadows.h"

#include "scene/camera.h"

#define FADE 0.15f        // the share of a slice over which it gives way to the next
#define FIRST_SLICE 64.0f // near planes: the only hint that a camera gives of the scene's scale
#define USUAL_RATIO 2.7f  // of one slice's end to that of the one before
#define MOST_RATIO 6.0f
#define WHOLE_LENIENCE 1.3f // so much coarser may a square be that takes in the whole scene

enum {
    RIM_TEXELS = 6, // for the snap, the filter and the lift
    LARGE_VIEW_PIXELS = 1024 * 576,
};

// Depths in the view.
typedef struct slices {
    float start, ends[GR_MOST_CASCADES];
    int32_t count;
} slices;

typedef struct square {
    goral_vec3 center; // from the eye
    float half, half_depth;
} square;

typedef struct fitting {
    const gr_picture *picture;
    gr_world *world;
    goral_vec3 axes[3]; // the last is toward the sun
    goral_aabb box;     // of the scene, from the eye
} fitting;

// To the next of four steps in an octave.
static float step_up(float length) {
    int exponent;
    float fraction = frexpf(GR_MAX(length, 1e-20f), &exponent);
    return ldexpf(ceilf(fraction * 8) / 8, exponent);
}

static float octave_up(float length) {
    return exp2f(ceilf(log2f(GR_MAX(length, 1e-20f))));
}

static goral_vec3 magnitudes(goral_vec3 v) {
    return (goral_vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

static int32_t count_for(const goral_shadows *settings, float needed) {
    return settings->cascades ? settings->cascades
                              : (int32_t)GR_MAX(GR_MIN(ceilf(needed), GR_MOST_CASCADES), 1);
}

// Each slice is some times as long as the one before.
static slices slice_perspective(const fitting *f) {
    const goral_shadows *settings = &f->picture->scene->settings.shadows;
    const goral_camera_desc *camera = &f->picture->lens.camera;
    goral_vec3 behind = goral_vec3_scale(f->box.max, -1);
    float gap =
        goral_vec3_length(goral_vec3_max(goral_vec3_max(f->box.min, behind), (goral_vec3){0}));
    float span = goral_vec3_length(goral_vec3_max(magnitudes(f->box.min), magnitudes(behind)));
    float end = settings->distance > 0
                    ? settings->distance
                    : GR_MIN(octave_up(span / (1 - FADE)), gr_camera_far(camera) / (1 - FADE));
    float depth = end / GR_MAX(FIRST_SLICE * gr_camera_near(camera), octave_up(gap));
    slices s = {.count = count_for(settings, 1 + logf(depth) / logf(USUAL_RATIO))};
    float ratio = powf(depth, 1 / (float)GR_MAX(s.count - 1, 1));
    for (int32_t i = s.count; i-- > 0; end /= GR_MAX(GR_MIN(ratio, MOST_RATIO), 2))
        s.ends[i] = end;
    return s;
}

// Equal slices of the stretch over which the view runs through the box of what it shows.
static slices slice_orthographic(const fitting *f, const gr_gathered *seen) {
    const goral_shadows *settings = &f->picture->scene->settings.shadows;
    const gr_lens *lens = &f->picture->lens;
    float high = lens->camera.ortho_height / 2;
    float wide = high * (float)lens->size.width / (float)lens->size.height;
    goral_vec3 reach =
        goral_vec3_add(magnitudes(goral_quat_rotate(lens->facing, (goral_vec3){wide, 0, 0})),
                       magnitudes(goral_quat_rotate(lens->facing, (goral_vec3){0, high, 0})));
    goral_vec3 low = goral_vec3_sub(seen->box.min, reach),
               top = goral_vec3_add(seen->box.max, reach);
    goral_vec3 back = lens->toward_viewer;
    const float slabs[3][3] = {
        {low.x, top.x, -back.x}, {low.y, top.y, -back.y}, {low.z, top.z, -back.z}};
    float first = GR_MAX(gr_camera_near(&lens->camera), seen->nearest);
    float last = GR_MIN(gr_camera_far(&lens->camera), seen->furthest);
    for (int i = 0; i < 3; i++) {
        if (slabs[i][2] == 0)
            continue;
        float a = slabs[i][0] / slabs[i][2], b = slabs[i][1] / slabs[i][2];
        first = GR_MAX(first, GR_MIN(a, b));
        last = GR_MIN(last, GR_MAX(a, b));
    }
    float length = octave_up(GR_MAX(last - first, high) / (1 - 2 * FADE));
    slices s = {first - FADE * length,
                .count = count_for(settings, length / (4 * GR_MAX(wide, high)))};
    if (settings->distance > 0)
        s.start = GR_MIN(s.start, settings->distance - length);
    for (int32_t i = 0; i < s.count; i++)
        s.ends[i] = s.start + length * (float)(i + 1) / (float)s.count;
    return s;
}

static square round_slice(const gr_lens *lens, float start, float end) {
    float aspect = (float)lens->size.width / (float)lens->size.height;
    float corner = sqrtf(1 + aspect * aspect);
    float middle = (start + end) / 2, radius;
    if (lens->camera.ortho_height > 0) {
        radius = step_up(hypotf(end - middle, corner * lens->camera.ortho_height / 2));
    } else {
        corner *= goral_tan(lens->camera.fov / 2);
        middle = GR_MIN(middle * (1 + corner * corner), end);
        radius = hypotf(end - middle, end * corner);
    }
    return (square){goral_vec3_scale(lens->toward_viewer, -middle), radius, radius};
}

static square round_scene(const fitting *f, goral_aabb in_world) {
    goral_vec3 half = goral_vec3_scale(goral_vec3_sub(in_world.max, in_world.min), 0.5f);
    float reach[3];
    for (int i = 0; i < 3; i++)
        reach[i] = goral_vec3_dot(half, magnitudes(f->axes[i]));
    return (square){goral_vec3_add(f->box.min, half), step_up(GR_MAX(reach[0], reach[1])),
                    reach[2]};
}

static double precise_dot(goral_vec3 a, goral_vec3 b) {
    return (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z;
}

static bool add_cascade(const fitting *f, square s, float fade, float end) {
    gr_world *world = f->world;
    float side = (float)world->shadow_side, half = s.half * side / (side - 2 * RIM_TEXELS);
    double texel = 2.0 * half / side;
    float middle[3];
    goral_plane planes[5];
    for (size_t i = 0; i < 3; i++) {
        double eye = precise_dot(f->picture->lens.eye, f->axes[i]);
        double at = round((eye + precise_dot(s.center, f->axes[i])) / texel) * texel;
        middle[i] = (float)(at - eye);
        planes[2 * i] = (goral_plane){f->axes[i], (float)(at - (i < 2 ? half : s.half_depth))};
        if (i < 2)
            planes[2 * i + 1] =
                (goral_plane){goral_vec3_scale(f->axes[i], -1), (float)(-at - half)};
    }
    gr_gathered casters;
    if (!gr_gather_for_sun(f->picture, planes, GR_COUNT_OF(planes), f->axes[2], &casters))
        return false;
    float margin = (float)texel * RIM_TEXELS;
    float top = GR_MAX(middle[2] + s.half_depth, -casters.nearest) + margin;
    float bottom = middle[2] - s.half_depth - margin;

    int32_t number = world->cascade_count++;
    gr_ambience *a = &world->ambience;
    a->scale[number] = 0.5f / half;
    a->depth_scale[number] = -1 / (top - bottom);
    a->offset[0][number] = 0.5f - middle[0] * a->scale[number];
    a->offset[1][number] = 0.5f - middle[1] * a->scale[number];
    a->offset[2][number] = top / (top - bottom);
    a->fade[number] = fade;
    for (int32_t i = number; i < GR_MOST_CASCADES; i++)
        a->end[i] = end;
    goral_mat4 projection = goral_mat4_orthographic(
        middle[0] - half, middle[0] + half, middle[1] - half, middle[1] + half, -top, -bottom);
    world->cascades[number] = (gr_cascade){goral_mat4_mul(projection, a->to_sun), casters.opaque};
    return true;
}

static void face_sun(fitting *f) {
    gr_ambience *a = &f->world->ambience;
    goral_vec3 toward = {a->toward_sun.x, a->toward_sun.y, a->toward_sun.z};
    goral_quat turn = goral_quat_between((goral_vec3){0, 0, 1}, toward);
    a->to_sun = goral_mat4_from_transform(
        (goral_transform){{0, 0, 0}, goral_quat_conjugate(turn), {1, 1, 1}});
    for (int i = 0; i < 3; i++)
        f->axes[i] = (goral_vec3){a->to_sun.m[i], a->to_sun.m[4 + i], a->to_sun.m[8 + i]};
}

bool gr_picture_add_shadows(const gr_picture *picture, const gr_gathered *seen, gr_world *world) {
    const gr_lens *lens = &picture->lens;
    int32_t side = picture->scene->settings.shadows.resolution;
    bool is_large = (int64_t)lens->size.width * lens->size.height > LARGE_VIEW_PIXELS;
    world->shadow_side = side ? side : is_large ? 2048 : 1024;
    goral_aabb box = gr_parts_bounds(picture->scene);
    if (box.min.x > box.max.x)
        return true;
    fitting f = {picture, world,
                 .box = {goral_vec3_sub(box.min, lens->eye), goral_vec3_sub(box.max, lens->eye)}};
    face_sun(&f);
    square whole = round_scene(&f, box);
    slices s = lens->camera.ortho_height > 0 ? slice_orthographic(&f, seen) : slice_perspective(&f);
    bool any_casts = false;
    float start = s.start;
    for (int32_t i = 0; i < s.count && start < seen->furthest; i++) {
        square fitted = round_slice(lens, start, s.ends[i]);
        if (whole.half <= WHOLE_LENIENCE * fitted.half) {
            fitted = whole;
            i = s.count - 1;
        }
        start = s.ends[i] - FADE * (s.ends[i] - (i ? s.ends[i - 1] : s.start));
        if (s.ends[i] < seen->nearest)
            continue;
        if (!add_cascade(&f, fitted, start, s.ends[i]))
            return false;
        any_casts |= world->cascades[world->cascade_count - 1].batches.count > 0;
    }
    world->cascade_count = any_casts ? world->cascade_count : 0;
    return true;
}
