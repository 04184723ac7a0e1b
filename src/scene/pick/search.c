// Lays a probe for each layer that a lens shows, and keeps what is found.
#include "scene/pick/search.h"

#include "scene/camera.h"

#define THINNEST_AREA 1e-3f // pixels to each side, so that clipping leaves something
#define ROUNDING 2e-6       // of a float, after a few matrices

static gr_static_plane plane_from(goral_vec3 normal, goral_vec3 point) {
    gr_static_plane plane = {{normal.x, normal.y, normal.z}, 0};
    plane.offset = -gr_plane_value(&plane, point);
    return plane;
}

static gr_probe probe_from(goral_vec3 eye, goral_quat facing) {
    return (gr_probe){plane_from(goral_quat_rotate(facing, (goral_vec3){1, 0, 0}), eye),
                      plane_from(goral_quat_rotate(facing, (goral_vec3){0, 1, 0}), eye),
                      plane_from(goral_quat_rotate(facing, (goral_vec3){0, 0, -1}), eye),
                      .stretch = 1};
}

// `origin` is the pixel at which the probe's middle shows so far.
static void focus(const gr_search *s, gr_probe *probe, double pixel, double origin_x,
                  double origin_y) {
    double x = (s->middle.x - origin_x) * pixel, y = (s->middle.y - origin_y) * pixel;
    gr_probe_slide(probe, -x, -y);
    probe->pixel = pixel;
    probe->half_width = s->half.x * pixel;
    probe->half_height = s->half.y * pixel;
    probe->tolerance = s->radius * pixel;
    if (probe->perspective)
        probe->stretch = sqrt(1 + x * x + y * y);
}

static double distance_per_depth(const gr_probe *probe) {
    return gr_probe_is_area(probe) ? 1 : probe->stretch;
}

// From the view's pixels to the lens's, along one axis. False if the span misses what it shows.
static bool fit_span(float span[2], const int32_t area[2], const int32_t viewport[2], int32_t size,
                     bool is_coarse) {
    float least = (float)GR_MAX(area[0], viewport[0]);
    float most = (float)GR_MIN(area[0] + area[1], viewport[0] + viewport[1]);
    if (span[1] < least || span[0] >= most)
        return false;
    for (int end = 0; end < 2; end++) {
        float at = GR_MIN(GR_MAX(span[end], least), most) - (float)area[0];
        at /= (float)area[1] / (float)size;
        span[end] = is_coarse ? GR_MIN(floorf(at), (float)(size - 1)) + 0.5f : at;
    }
    return true;
}

bool gr_search_aim(gr_search *s, goral_vec2 from, goral_vec2 to, bool is_area) {
    const gr_lens *lens = &s->picture.lens;
    const goral_camera_desc *camera = &lens->camera;
    goral_rect a = lens->area, v = lens->viewport;
    bool is_coarse = gr_camera_is_pixel_perfect(camera);
    float xs[] = {GR_MIN(from.x, to.x), GR_MAX(from.x, to.x)};
    float ys[] = {GR_MIN(from.y, to.y), GR_MAX(from.y, to.y)};
    if (!fit_span(xs, (int32_t[]){a.x, a.width}, (int32_t[]){v.x, v.width}, lens->size.width,
                  is_coarse) ||
        !fit_span(ys, (int32_t[]){a.y, a.height}, (int32_t[]){v.y, v.height}, lens->size.height,
                  is_coarse))
        return false;
    s->middle = (goral_vec2){(xs[0] + xs[1]) / 2, (float)lens->size.height - (ys[0] + ys[1]) / 2};
    if (is_area)
        s->half = (goral_vec2){fmaxf((xs[1] - xs[0]) / 2, THINNEST_AREA),
                               fmaxf((ys[1] - ys[0]) / 2, THINNEST_AREA)};
    s->radius = s->desc.radius.value * (float)lens->size.height / (float)a.height;

    s->world = probe_from(lens->eye, lens->facing);
    s->world.perspective = camera->ortho_height == 0;
    double height = s->world.perspective ? 2 * goral_tan(camera->fov / 2) : camera->ortho_height;
    focus(s, &s->world, height / lens->size.height, lens->size.width / 2.0,
          lens->size.height / 2.0);
    s->world.nearest = gr_camera_near(camera);
    s->world.furthest = gr_camera_far(camera);
    if (s->desc.max_distance > 0)
        s->world.furthest =
            fmin(s->world.furthest, s->desc.max_distance / distance_per_depth(&s->world));
    s->ready = false;
    return true;
}

// The axes across it are square to it in doubles, so that it is the very ray that was given.
void gr_search_aim_ray(gr_search *s, const goral_ray *ray) {
    double x = ray->direction.x, y = ray->direction.y, z = ray->direction.z;
    double length = sqrt(x * x + y * y + z * z);
    x /= length, y /= length, z /= length;
    // Duff and others, "Building an Orthonormal Basis, Revisited", with the first two swapped.
    double sign = copysign(1, z), a = -1 / (sign + z), b = x * y * a;
    s->world = (gr_probe){{{b, sign + y * y * a, -y}, 0},
                          {{1 + sign * x * x * a, sign * b, -sign * x}, 0},
                          {{x, y, z}, 0},
                          .furthest = s->desc.max_distance > 0 ? s->desc.max_distance : INFINITY,
                          .tolerance = s->desc.radius.value,
                          .stretch = 1};
    s->ray = ray;

    // What turns to the viewer is laid out as a flat camera on the ray would see it.
    gr_lens *lens = &s->picture.lens;
    *lens = (gr_lens){.camera.ortho_height = 2,
                      .size = {1, 1},
                      .facing = lens->facing,
                      .toward_viewer = lens->toward_viewer,
                      .shows_world = true};
    gr_static_plane *planes[] = {&s->world.x, &s->world.y, &s->world.z};
    for (int row = 0; row < 3; row++) {
        planes[row]->offset = -gr_plane_value(planes[row], ray->origin);
        for (int column = 0; column < 3; column++)
            lens->world_to_clip.m[4 * column + row] = (float)planes[row]->normal[column];
    }
}

static gr_probe screen_probe(const gr_search *s) {
    goral_size size = s->picture.lens.size;
    const float *m = s->seen.world_to_clip.m;
    gr_probe probe = probe_from((goral_vec3){0}, goral_quat_identity());
    focus(s, &probe, 2 / ((double)m[5] * size.height), round((1.0 + m[12]) / 2 * size.width),
          round((1.0 + m[13]) / 2 * size.height));
    probe.nearest = 1 / m[10];
    probe.furthest = -1 / m[10];
    return probe;
}

bool gr_search_turn_to(gr_search *s, int32_t layer) {
    if (s->ready && s->layer == layer)
        return s->seen.shown;
    s->ready = true;
    s->layer = layer;
    s->seen = gr_lens_layer(s->picture.scene, &s->picture.lens, layer);
    s->probe = s->seen.screen && s->seen.shown ? screen_probe(s) : s->world;
    s->probe.x.offset = gr_plane_value(&s->probe.x, s->seen.shift);
    s->probe.y.offset = gr_plane_value(&s->probe.y, s->seen.shift);
    s->probe.z.offset = gr_plane_value(&s->probe.z, s->seen.shift);
    return s->seen.shown;
}

bool gr_search_turn_to_part(gr_search *s, int32_t layer) {
    s->ready = false;
    s->layer = layer;
    s->seen = (gr_layer_view){.shown = gr_lens_shows(s->picture.scene, &s->picture.lens, layer)};
    s->probe = s->world;
    return s->seen.shown;
}

bool gr_search_wants(const gr_search *s, uint32_t slot) {
    return slot && gr_pick_mask_of(s->picture.scene, slot) & s->desc.mask;
}

void gr_search_snap(const gr_search *s, gr_probe *probe, const goral_vec3 *anchor, float nudge) {
    double shift[] = {-nudge, nudge};
    if (gr_camera_is_pixel_perfect(&s->picture.lens.camera)) {
        gr_corner c = gr_probe_corner(probe, *anchor, 0, 0);
        double pixel = probe->pixel * fmax(gr_probe_w(probe, &c), 1e-20);
        const double at[] = {s->middle.x + c.x / pixel, s->middle.y + c.y / pixel};
        for (int i = 0; i < 2; i++)
            shift[i] += floor(at[i] + 0.5 + GR_NUDGE_PIXELS) - at[i];
    }
    gr_probe_slide(probe, shift[0] * probe->pixel, shift[1] * probe->pixel);
}

// ---- Finds

static gr_tier tier_of(const gr_search *s, goral_hit_kind kind) {
    if (s->tier == GR_TIER_SCREEN && s->layer < 0 && gr_hit_is_flat(kind))
        return GR_TIER_BACKDROP;
    return s->seen.screen ? s->tier : GR_TIER_WORLD;
}

gr_find gr_search_find(const gr_search *s, goral_hit_kind kind, uint32_t slot, goral_vec3 point,
                       double depth) {
    const double *ahead = s->probe.z.normal;
    goral_vec3 toward = {(float)-ahead[0], (float)-ahead[1], (float)-ahead[2]};
    if (s->probe.perspective)
        toward = goral_vec3_normalize(
            goral_vec3_sub(s->picture.lens.eye, goral_vec3_add(point, s->seen.shift)));
    depth = s->seen.screen ? 0 : depth;
    return (gr_find){
        {gr_hierarchy_object(&s->picture.scene->tree, slot), kind, s->layer, point, toward,
         (float)(depth * distance_per_depth(&s->probe)), -1, -1, .map_layer = -1, .map_object = -1,
         .joint = -1},
        tier_of(s, kind),
        depth,
        .slack = ROUNDING * (fabs(depth) + fabs(ahead[0] * point.x) + fabs(ahead[1] * point.y) +
                             fabs(ahead[2] * point.z)),
    };
}

// In doubles, since the square of a small triangle's area is too small for a float.
void gr_find_face(gr_find *find, goral_vec3 a, goral_vec3 b) {
    double x = (double)a.y * b.z - (double)a.z * b.y;
    double y = (double)a.z * b.x - (double)a.x * b.z;
    double z = (double)a.x * b.y - (double)a.y * b.x;
    goral_vec3 *normal = &find->hit.normal;
    double length =
        copysign(sqrt(x * x + y * y + z * z), x * normal->x + y * normal->y + z * normal->z);
    if (isnormal(length))
        *normal = (goral_vec3){(float)(x / length) + 0.0f, (float)(y / length) + 0.0f,
                               (float)(z / length) + 0.0f};
}

gr_find gr_search_find_on(const gr_search *s, goral_hit_kind kind, uint32_t slot,
                          const gr_card *card, const goral_mat4 *to_world, gr_corner at) {
    goral_mat4 m = to_world ? *to_world : goral_mat4_identity();
    goral_vec3 point =
        goral_vec3_add(card->origin, goral_vec3_add(goral_vec3_scale(card->across, (float)at.u),
                                                    goral_vec3_scale(card->down, (float)at.v)));
    gr_find find = gr_search_find(s, kind, slot, goral_mat4_transform_point(m, point), at.z);
    gr_find_face(&find, goral_mat4_transform_vector(m, card->across),
                 goral_mat4_transform_vector(m, card->down));
    return find;
}

bool gr_search_keep(const gr_search *s, const gr_find *find) {
    goral_scene *scene = s->picture.scene;
    return !isfinite(find->depth) || !gr_search_wants(s, find->hit.object.index) ||
           gr_array_push(&scene->allocator, &gr_picking_of(scene)->finds, *find);
}
