// Random inputs, double-precision formulas and comparisons for the maths tests.
#include "math/reference.h"

static void fill(test_random *random, float *floats, int count, float low, float high) {
    for (int i = 0; i < count; i++)
        floats[i] = random_between(random, low, high);
}

goral_vec3 random_vec3(test_random *random, float reach) {
    float v[3];
    fill(random, v, 3, -reach, reach);
    return vec3(v[0], v[1], v[2]);
}

goral_vec3 random_direction(test_random *random) {
    return goral_vec3_normalize(random_vec3(random, 1));
}

goral_quat random_quat(test_random *random) {
    float v[4];
    fill(random, v, 4, -1, 1);
    return goral_quat_normalize((goral_quat){v[0], v[1], v[2], v[3]});
}

goral_transform random_transform(test_random *random) {
    float scale[3];
    fill(random, scale, 3, 0.25f, 4);
    goral_vec3 position = random_vec3(random, 10);
    return (goral_transform){position, random_quat(random), {scale[0], scale[1], scale[2]}};
}

goral_mat4 random_mat4(test_random *random) {
    goral_mat4 m;
    fill(random, m.m, 16, -1, 1);
    return m;
}

exact_mat4 exact_from(goral_mat4 m) {
    exact_mat4 result;
    for (int i = 0; i < 16; i++)
        result.m[i] = m.m[i];
    return result;
}

exact_mat4 exact_product(exact_mat4 a, exact_mat4 b) {
    exact_mat4 result = {0};
    for (int i = 0; i < 16; i++)
        for (int k = 0; k < 4; k++)
            result.m[i] += a.m[4 * k + i % 4] * b.m[i / 4 * 4 + k];
    return result;
}

static double length_of(goral_vec3 v) {
    return hypot(hypot((double)v.x, v.y), v.z);
}

exact_mat4 exact_turn(goral_vec3 axis, double radians) {
    double length = length_of(axis), x = axis.x / length, y = axis.y / length, z = axis.z / length;
    exact_mat4 cross = {{0, z, -y, 0, -z, 0, x, 0, y, -x}}, square = exact_product(cross, cross);
    exact_mat4 result;
    for (int i = 0; i < 16; i++)
        result.m[i] = (i % 5 == 0) + sin(radians) * cross.m[i] + (1 - cos(radians)) * square.m[i];
    return result;
}

exact_mat4 exact_rotation(goral_quat q) {
    goral_vec3 axis = {q.x, q.y, q.z};
    double sine = length_of(axis);
    return exact_turn(sine == 0 ? vec3(1, 0, 0) : axis, 2 * atan2(sine, q.w));
}

exact_mat4 exact_transform(goral_transform transform) {
    goral_vec3 p = transform.position, s = transform.scale;
    exact_mat4 move = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, p.x, p.y, p.z, 1}};
    exact_mat4 scale = {{[0] = s.x, [5] = s.y, [10] = s.z, [15] = 1}};
    return exact_product(move, exact_product(exact_rotation(transform.rotation), scale));
}

goral_vec3 exact_apply(exact_mat4 m, goral_vec3 v, double w) {
    exact_mat4 product = exact_product(m, (exact_mat4){{v.x, v.y, v.z, w}});
    return vec3((float)product.m[0], (float)product.m[1], (float)product.m[2]);
}

void check_vec3(goral_vec3 got, goral_vec3 want, double tolerance, const char *file, int line) {
    check_near(got.x, want.x, tolerance, file, line);
    check_near(got.y, want.y, tolerance, file, line);
    check_near(got.z, want.z, tolerance, file, line);
}

void check_mat4(goral_mat4 got, exact_mat4 want, double tolerance, const char *file, int line) {
    for (int i = 0; i < 16; i++)
        check_near(got.m[i], want.m[i], tolerance, file, line);
}

void check_rotation(goral_quat got, exact_mat4 want, double tolerance, const char *file, int line) {
    check_near(hypot(length_of(vec3(got.x, got.y, got.z)), got.w), 1, 4e-7, file, line);
    exact_mat4 matrix = exact_rotation(got);
    for (int i = 0; i < 16; i++)
        check_near(matrix.m[i], want.m[i], tolerance, file, line);
}

void check_same_floats(const void *got, const void *want, size_t count, const char *file,
                       int line) {
    for (size_t i = 0; i < count; i++) {
        float a = ((const float *)got)[i], b = ((const float *)want)[i];
        if (isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b))
            continue;
        print_error("float %zu: got %a, want %a\n", i, a, b);
        _fail(file, line);
    }
}
