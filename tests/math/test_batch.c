#include "math/batch.h"
#include "math/reference.h"

#define MOST 35 // items: several rounds of the widest path, and some left over

// Ends where its block does, so that a sanitizer sees any access past it, and starts `skew` floats
// into it.
typedef struct array {
    float *block;
    void *items;
} array;

static array random_array(test_random *random, size_t floats, size_t skew) {
    static const float odd[] = {0, -0.0f, 1e-40f, FLT_MAX, -INFINITY, NAN};
    float *block = malloc((skew + floats) * sizeof(float));
    assert_non_null(block);
    for (size_t i = 0; i < skew + floats; i++) {
        uint32_t pick = random_below(random, 200);
        block[i] = pick < COUNT_OF(odd) ? odd[pick] : random_between(random, -2, 2);
    }
    return (array){block, block + skew};
}

// The four operations behind one signature. `b` is unused by the first, and one matrix to the last.
typedef struct operation {
    size_t in_floats, out_floats;
    bool may_replace_a, may_replace_b;
    void (*one)(const void *a, const void *b, void *results, size_t i);
    void (*many)(const gr_batch_kernels *kernels, const void *a, const void *b, void *results,
                 size_t count);
} operation;

static void one_matrix(const void *a, const void *b, void *results, size_t i) {
    (void)b;
    ((goral_mat4 *)results)[i] = goral_mat4_from_transform(((const goral_transform *)a)[i]);
}

static void many_matrices(const gr_batch_kernels *kernels, const void *a, const void *b,
                          void *results, size_t count) {
    (void)b;
    kernels->from_transform(a, results, count);
}

static void one_product(const void *a, const void *b, void *results, size_t i) {
    ((goral_mat4 *)results)[i] =
        goral_mat4_mul(((const goral_mat4 *)a)[i], ((const goral_mat4 *)b)[i]);
}

static void many_products(const gr_batch_kernels *kernels, const void *a, const void *b,
                          void *results, size_t count) {
    kernels->mat4_mul(a, b, results, count);
}

static void one_turn(const void *a, const void *b, void *results, size_t i) {
    ((goral_quat *)results)[i] =
        goral_quat_mul(((const goral_quat *)a)[i], ((const goral_quat *)b)[i]);
}

static void many_turns(const gr_batch_kernels *kernels, const void *a, const void *b, void *results,
                       size_t count) {
    kernels->quat_mul(a, b, results, count);
}

static void one_point(const void *a, const void *b, void *results, size_t i) {
    ((goral_vec3 *)results)[i] =
        goral_mat4_transform_point(*(const goral_mat4 *)b, ((const goral_vec3 *)a)[i]);
}

static void many_points(const gr_batch_kernels *kernels, const void *a, const void *b,
                        void *results, size_t count) {
    kernels->transform_point(*(const goral_mat4 *)b, a, results, count);
}

static void check_once(operation op, const gr_batch_kernels *kernels, size_t count,
                       test_random *random) {
    size_t b_floats = op.may_replace_b ? op.in_floats * count : 16;
    array a = random_array(random, op.in_floats * count, 1 + random_below(random, 8));
    array b = random_array(random, b_floats, 1 + random_below(random, 8));
    array apart = random_array(random, op.out_floats * count, 1 + random_below(random, 8));
    void *want = calloc(MOST, sizeof(goral_mat4));
    assert_non_null(want);

    void *places[] = {apart.items, op.may_replace_a ? a.items : NULL,
                      op.may_replace_b ? b.items : NULL};
    for (size_t place = 0; place < COUNT_OF(places) && places[place]; place++) {
        for (size_t i = 0; i < count; i++)
            op.one(a.items, b.items, want, i);
        op.many(kernels, a.items, b.items, places[place], count);
        assert_same_floats(places[place], want, op.out_floats * count);
    }
    free(want);
    free(apart.block);
    free(b.block);
    free(a.block);
}

// On every path, at every count and alignment, apart from the inputs and in place of each.
static void check_same_bits(operation op) {
    test_random random = {1};
    for (gr_simd path = 0; path <= gr_simd_best(); path++)
        for (size_t trial = 0; trial < 10 * (MOST + 1); trial++)
            check_once(op, gr_batch(path), trial % (MOST + 1), &random);
}

TEST(a_batch_of_transforms_has_the_bits_of_one_at_a_time) {
    check_same_bits((operation){10, 16, false, false, one_matrix, many_matrices});
}

TEST(a_batch_of_matrix_products_has_the_bits_of_one_at_a_time) {
    check_same_bits((operation){16, 16, true, true, one_product, many_products});
}

TEST(a_batch_of_quaternion_products_has_the_bits_of_one_at_a_time) {
    check_same_bits((operation){4, 4, true, true, one_turn, many_turns});
}

TEST(a_batch_of_points_has_the_bits_of_one_at_a_time) {
    check_same_bits((operation){3, 3, true, false, one_point, many_points});
}

static void check_precision(const gr_batch_kernels *kernels, test_random *random) {
    goral_transform transforms[MOST];
    goral_mat4 matrices[MOST], others[MOST], products[MOST];
    goral_quat a[MOST], b[MOST], turns[MOST];
    goral_vec3 points[MOST], moved[MOST];
    for (int i = 0; i < MOST; i++) {
        transforms[i] = random_transform(random);
        others[i] = random_mat4(random);
        a[i] = random_quat(random);
        b[i] = random_quat(random);
        points[i] = random_vec3(random, 1);
    }
    kernels->from_transform(transforms, matrices, MOST);
    kernels->mat4_mul(matrices, others, products, MOST);
    kernels->quat_mul(a, b, turns, MOST);
    kernels->transform_point(others[0], points, moved, MOST);
    for (int i = 0; i < MOST; i++) {
        assert_mat4_near(matrices[i], exact_transform(transforms[i]), 3e-6);
        assert_mat4_near(products[i], exact_product(exact_from(matrices[i]), exact_from(others[i])),
                         3e-6);
        assert_rotation_near(turns[i], exact_product(exact_rotation(a[i]), exact_rotation(b[i])),
                             5e-7);
        assert_vec3_near(moved[i], exact_apply(exact_from(others[0]), points[i], 1), 5e-7);
    }
}

static void from_transform(const goral_transform *from, goral_mat4 *results, size_t count) {
    goral_mat4_from_transform_batch(from, results, (int32_t)count);
}

static void mat4_mul(const goral_mat4 *a, const goral_mat4 *b, goral_mat4 *results, size_t count) {
    goral_mat4_mul_batch(a, b, results, (int32_t)count);
}

static void quat_mul(const goral_quat *a, const goral_quat *b, goral_quat *results, size_t count) {
    goral_quat_mul_batch(a, b, results, (int32_t)count);
}

static void transform_point(goral_mat4 m, const goral_vec3 *from, goral_vec3 *results,
                            size_t count) {
    goral_mat4_transform_point_batch(m, from, results, (int32_t)count);
}

static const gr_batch_kernels public_functions = {from_transform, mat4_mul, quat_mul,
                                                  transform_point};

TEST(every_path_and_the_public_functions_agree_with_double_precision) {
    test_random random = {2};
    for (int trial = 0; trial < 50; trial++) {
        check_precision(&public_functions, &random);
        for (gr_simd path = 0; path <= gr_simd_best(); path++)
            check_precision(gr_batch(path), &random);
    }
}

TEST(an_empty_batch_reads_and_writes_nothing) {
    goral_mat4 results = {0}, zero = {0};
    goral_mat4_from_transform_batch(NULL, &results, 0);
    goral_mat4_mul_batch(NULL, NULL, &results, 0);
    goral_quat_mul_batch(NULL, NULL, NULL, -1);
    goral_mat4_transform_point_batch(goral_mat4_identity(), NULL, NULL, 0);
    assert_same_floats(&results, &zero, 16);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_of_transforms_has_the_bits_of_one_at_a_time),
        cmocka_unit_test(a_batch_of_matrix_products_has_the_bits_of_one_at_a_time),
        cmocka_unit_test(a_batch_of_quaternion_products_has_the_bits_of_one_at_a_time),
        cmocka_unit_test(a_batch_of_points_has_the_bits_of_one_at_a_time),
        cmocka_unit_test(every_path_and_the_public_functions_agree_with_double_precision),
        cmocka_unit_test(an_empty_batch_reads_and_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
