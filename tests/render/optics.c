#include "render/optics.h"

triple triple_of(goral_vec3 v) {
    return (triple){{v.x, v.y, v.z}};
}

double dot(triple a, triple b) {
    return a.v[0] * b.v[0] + a.v[1] * b.v[1] + a.v[2] * b.v[2];
}

triple unit(triple t) {
    double length = sqrt(dot(t, t));
    return (triple){{t.v[0] / length, t.v[1] / length, t.v[2] / length}};
}

double decoded(double display) {
    return display <= 0.04045 ? display / 12.92 : pow((display + 0.055) / 1.055, 2.4);
}

double encoded(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(fmin(linear, 1), 1 / 2.4) - 0.055;
}

triple encoded_all(triple linear) {
    return (triple){{encoded(linear.v[0]), encoded(linear.v[1]), encoded(linear.v[2])}};
}

triple linear_of(uint32_t color) {
    goral_color c = color_of(color);
    return (triple){{decoded(c.r), decoded(c.g), decoded(c.b)}};
}

triple reflected(triple color, double metallic, double roughness, triple normal, triple toward_eye,
                 triple toward_light) {
    triple n = unit(normal), v = unit(toward_eye), l = unit(toward_light), result = {0};
    triple h = unit((triple){{v.v[0] + l.v[0], v.v[1] + l.v[1], v.v[2] + l.v[2]}});
    double a2 = pow(roughness, 4), nl = dot(n, l), nv = dot(n, v);
    double distribution = a2 / (PI * pow(pow(dot(n, h), 2) * (a2 - 1) + 1, 2));
    double visibility =
        0.5 / (nl * sqrt(a2 + (1 - a2) * nv * nv) + nv * sqrt(a2 + (1 - a2) * nl * nl));
    double specular = distribution * visibility, edge = pow(1 - dot(v, h), 5);
    for (int i = 0; i < 3 && nl > 0; i++) {
        double fresnel = 0.04 + 0.96 * edge, c = color.v[i];
        double dielectric = (1 - fresnel) * c / PI + fresnel * specular;
        double metal = specular * (c + (1 - c) * edge);
        result.v[i] = ((1 - metallic) * dielectric + metallic * metal) * nl * PI;
    }
    return result;
}

void check_shown(int32_t x, int32_t y, triple want, double tolerance, const char *file, int line) {
    for (int i = 0; i < 3; i++)
        check_near(color_at(x, y) >> (24 - 8 * i) & 255, 255 * want.v[i], tolerance, file, line);
}

void empty_dark_world(uint32_t background) {
    empty_darkroom(background);
    CHANGE_SETTINGS(s.sky = (goral_sky){.intensity = GORAL_SET(0), .no_sun = true},
                    s.shadows.off = true, s.tone_map = GORAL_TONE_MAP_NONE);
}

goral_object put_mesh(goral_vec3 position, goral_mesh_desc desc) {
    goral_object object =
        goral_object_create(room.scene, &(goral_object_desc){.position = position});
    assert_true(goral_mesh_add(room.scene, object, &desc));
    return object;
}

goral_object put_lamp(goral_vec3 position, goral_vec3 direction, goral_light_desc desc) {
    goral_quat turn = goral_quat_between((goral_vec3){0, 0, -1}, goral_vec3_normalize(direction));
    goral_object object = goral_object_create(
        room.scene, &(goral_object_desc){.position = position, .rotation = turn});
    assert_true(goral_light_add(room.scene, object, &desc));
    return object;
}

goral_object put_sun(goral_vec3 toward) {
    return put_lamp((goral_vec3){0}, goral_vec3_scale(toward, -1),
                    (goral_light_desc){.kind = GORAL_LIGHT_DIRECTIONAL});
}

goral_object put_surface(goral_geometry_desc geometry, goral_surface surface,
                         const goral_model_light *light) {
    goral_geometry *made = goral_geometry_create(&geometry, NULL);
    const goral_model_node nodes[] = {{.mesh = GORAL_SET(0)},
                                      {.light = GORAL_SET(0), .position = {0, 0, 2}}};
    goral_model *model = goral_model_create(
        &(goral_model_data){.nodes = nodes,
                            .node_count = light ? 2 : 1,
                            .meshes =
                                &(goral_model_mesh){"", &(goral_model_part){made, GORAL_SET(0)}, 1},
                            .mesh_count = 1,
                            .surfaces = &surface,
                            .surface_count = 1,
                            .lights = light,
                            .light_count = light != NULL},
        NULL);
    goral_object object = goral_object_create(room.scene, NULL);
    assert_true(goral_model_add(room.scene, object, &(goral_model_desc){.model = model}));
    goral_model_release(model);
    goral_geometry_release(made);
    return object;
}

goral_geometry_desc square_geometry(void) {
    static const goral_vec3 positions[] = {{-1, 1, 0}, {-1, -1, 0}, {1, -1, 0}, {1, 1, 0}};
    static const goral_vec3 normals[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    static const goral_vec2 uvs[] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    static const uint32_t indices[] = {0, 1, 2, 2, 3, 0};
    return (goral_geometry_desc){.positions = positions,
                                 .vertex_count = 4,
                                 .normals = normals,
                                 .uvs = uvs,
                                 .indices = indices,
                                 .index_count = 6};
}

goral_ray ray_through(int32_t x, int32_t y) {
    goral_sight sight = {.view.size = goral_image_size(room.picture)};
    return goral_screen_ray(room.scene, &sight, (goral_vec2){(float)x + 0.5f, (float)y + 0.5f});
}

goral_render_stats render_stats(void) {
    return goral_renderer_stats(goral_app_renderer(room.app));
}
