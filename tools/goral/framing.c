// Frames a thing by pushing the four sides of the view in until each touches it.
#include "framing.h"

#include "model_parts.h"

#include <stdlib.h>
#include <string.h>

#define FOV 0.6f   // radians: a portrait lens, which distorts little
#define FILL 0.9f  // of the picture
#define FLAT 0.95f // of a model's area faces one way, if it is flat
#define THREE_QUARTER ((goral_vec3){0.5f, 0.33f, 0.8f}) // toward the eye

enum {
    RIM_POINTS = 48,
    POSES_A_SECOND = 30,
    MOST_POSES = 240,
};

typedef struct fit {
    orbit camera;
    goral_sphere subject;
    goral_vec2 slope;     // of the view's sides
    goral_vec2 low, high; // how far they have been pushed, in the camera's axes, at the subject
} fit;

goral_sphere framing_sphere(goral_aabb box) {
    if (box.min.x > box.max.x)
        return (goral_sphere){.radius = 1};
    float radius = goral_vec3_distance(box.min, box.max) / 2;
    return (goral_sphere){goral_vec3_lerp(box.min, box.max, 0.5f), radius > 0 ? radius : 1};
}

static fit fit_begin(orbit camera, goral_aabb box, float aspect) {
    float slope = FILL * goral_tan(camera.fov / 2);
    goral_sphere subject = framing_sphere(box);
    float least = subject.radius / 16; // for a point, or a line seen end on
    return (fit){camera, subject, {slope * aspect, slope}, {least, least}, {least, least}};
}

static void fit_point(fit *f, goral_vec3 point) {
    goral_vec3 p = goral_quat_rotate(goral_quat_conjugate(f->camera.rotation),
                                     goral_vec3_sub(point, f->subject.center));
    goral_vec2 spread = goral_vec2_scale(f->slope, p.z);
    f->low = (goral_vec2){fmaxf(f->low.x, spread.x - p.x), fmaxf(f->low.y, spread.y - p.y)};
    f->high = (goral_vec2){fmaxf(f->high.x, spread.x + p.x), fmaxf(f->high.y, spread.y + p.y)};
}

static goral_vec3 box_corner(goral_aabb box, int corner) {
    return (goral_vec3){corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                        corner & 4 ? box.max.z : box.min.z};
}

static void fit_box(fit *f, goral_aabb box) {
    for (int corner = 0; corner < 8 && box.min.x <= box.max.x; corner++)
        fit_point(f, box_corner(box, corner));
}

static orbit fit_end(const fit *f, float aspect) {
    orbit camera = f->camera;
    goral_vec2 size = goral_vec2_add(f->low, f->high);
    float height = fmaxf(size.y, size.x / aspect);
    camera.distance = camera.fov > 0 ? height / 2 / f->slope.y : 2 * f->subject.radius;
    camera.ortho_height = camera.fov > 0 ? 0 : height / FILL;
    goral_vec3 offset = {(f->high.x - f->low.x) / 2, (f->high.y - f->low.y) / 2, camera.distance};
    camera.eye = goral_vec3_add(f->subject.center, goral_quat_rotate(camera.rotation, offset));
    return camera;
}

static orbit seen_from(goral_vec3 direction) {
    goral_vec3 ahead = goral_vec3_scale(direction, -1);
    return (orbit){.rotation = goral_quat_look(ahead, (goral_vec3){0, 1, 0}), .fov = FOV};
}

orbit framing_of_box(goral_aabb box, float aspect) {
    orbit camera = seen_from(THREE_QUARTER);
    framing_fit(&camera, box, aspect);
    return camera;
}

void framing_fit(orbit *camera, goral_aabb box, float aspect) {
    fit f = fit_begin(*camera, box, aspect);
    fit_box(&f, box);
    *camera = fit_end(&f, aspect);
}

// ---- Models

// The way that a flat model faces; zero for any other.
static goral_vec3 face_of(const goral_model *model, float size) {
    goral_vec3 sum = {0};
    float area = 0;
    for (part_walk at = {.model = model}; part_walk_next(&at);) {
        const goral_geometry_desc *g = goral_geometry_describe(at.geometry);
        goral_mat4 matrix = goral_model_node_matrix(model, at.node);
        float side = goral_mat4_to_transform(matrix).scale.x < 0 ? -1 : 1;
        for (int32_t i = 0; g->topology == GORAL_TOPOLOGY_TRIANGLES && i < g->index_count; i += 3) {
            goral_vec3 edges[2];
            for (int e = 0; e < 2; e++) {
                goral_vec3 edge = goral_vec3_sub(g->positions[g->indices[i + 1 + e]],
                                                 g->positions[g->indices[i]]);
                edges[e] = goral_vec3_scale(goral_mat4_transform_vector(matrix, edge), 1 / size);
            }
            goral_vec3 normal = goral_vec3_scale(goral_vec3_cross(edges[0], edges[1]), side);
            sum = goral_vec3_add(sum, normal);
            area += goral_vec3_length(normal);
        }
    }
    return goral_vec3_length(sum) > FLAT * area ? goral_vec3_normalize(sum) : (goral_vec3){0};
}

static float x_of_role(const goral_model *model, const char *role) {
    const goral_model_data *data = goral_model_contents(model);
    for (int32_t i = 0; i < data->role_count; i++)
        if (strcmp(data->roles[i].name, role) == 0)
            return goral_model_node_matrix(model, data->roles[i].node).m[12];
    return 0;
}

orbit framing_viewpoint(const goral_model *model) {
    goral_vec3 from = THREE_QUARTER;
    if (x_of_role(model, "leftUpperLeg") < x_of_role(model, "rightUpperLeg")) // it faces -Z
        from = goral_vec3_mul(from, (goral_vec3){-1, 1, -1});
    goral_vec3 face = face_of(model, framing_sphere(goral_model_bounds(model)).radius);
    float behind = fminf(goral_vec3_dot(from, face), 0);
    return seen_from(goral_vec3_add(from, goral_vec3_scale(face, 1 - 2 * behind)));
}

static int pose_count(const puppet *figure, stretch played) {
    double seconds = fmin(played.seconds, puppet_duration(figure));
    return 1 + (int)fmin(ceil(seconds * POSES_A_SECOND), MOST_POSES);
}

static const goral_pose *pose_in(const puppet *figure, stretch played, int number) {
    double duration = puppet_duration(figure), time = played.start;
    if (number)
        time += fmin(played.seconds, duration) * number / (pose_count(figure, played) - 1);
    return puppet_pose_at(figure, time > duration && duration > 0 ? fmod(time, duration) : time);
}

goral_aabb framing_bounds(const puppet *figure, stretch played) {
    goral_aabb all = goral_aabb_from_points(NULL, 0), box;
    for (int i = 0; i < pose_count(figure, played); i++)
        if (goral_model_pose_bounds(figure->model, pose_in(figure, played, i), &box, NULL))
            all = goral_aabb_union(all, box);
    return all;
}

static bool fit_pose(fit *f, const goral_model *model, const goral_pose *pose) {
    bool fitted = true;
    for (part_walk at = {.model = model}; fitted && part_walk_next(&at);) {
        const goral_geometry_desc *g = goral_geometry_describe(at.geometry);
        goral_posed_part part = {pose, at.node, at.next - 1,
                                 .positions =
                                     calloc((size_t)g->vertex_count + 1, sizeof(goral_vec3))};
        fitted = part.positions && goral_model_pose_part(model, &part, NULL);
        for (int32_t i = 0; fitted && i < g->vertex_count; i++)
            fit_point(f, part.positions[i]);
        free(part.positions);
    }
    return fitted;
}

orbit framing_of_model(const puppet *figure, stretch played, goral_aabb box, float aspect) {
    fit f = fit_begin(framing_viewpoint(figure->model), box, aspect);
    for (int i = 0; i < pose_count(figure, played); i++)
        if (!fit_pose(&f, figure->model, pose_in(figure, played, i)))
            fit_box(&f, box); // which needs no memory
    return fit_end(&f, aspect);
}

orbit framing_of_turntable(const goral_model *model, float aspect) {
    goral_aabb box = goral_model_bounds(model);
    fit f = fit_begin(framing_viewpoint(model), box, aspect);
    goral_vec3 centre = f.subject.center;
    for (int i = 0; i < RIM_POINTS && box.min.x <= box.max.x; i++) {
        goral_quat turn =
            goral_quat_from_axis_angle((goral_vec3){0, 1, 0}, 2 * GORAL_PI * (float)i / RIM_POINTS);
        for (int corner = 0; corner < 8; corner += 7) {
            goral_vec3 arm = goral_vec3_sub(box_corner(box, corner), centre);
            fit_point(&f, goral_vec3_add(centre, goral_quat_rotate(turn, arm)));
        }
    }
    return fit_end(&f, aspect);
}
