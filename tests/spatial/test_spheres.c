// The tree of spheres, against a test of every one.
#include "spatial/spheres/tree.h"
#include "support/testing.h"

enum {
    MOST = 20000
};

typedef struct world {
    test_memory memory;
    goral_allocator allocator;
    test_random random;
    gr_sphere_tree tree;
    goral_sphere spheres[MOST];
    uint32_t count;
    uint32_t found[MOST + GR_FOUND_SLACK], again[MOST + GR_FOUND_SLACK];
} world;

static world *new_world(uint64_t seed) {
    world *w = calloc(1, sizeof *w);
    assert_non_null(w);
    w->allocator = test_allocator(&w->memory);
    w->random.state = seed;
    return w;
}

static void free_world(world *w) {
    gr_sphere_tree_free(&w->tree, &w->allocator);
    assert_int_equal(w->memory.live_bytes, 0);
    free(w);
}

static goral_vec3 any_point(world *w, float reach) {
    float x = random_between(&w->random, -reach, reach);
    float y = random_between(&w->random, -reach, reach);
    return (goral_vec3){x, y, random_between(&w->random, -reach, reach)};
}

// Mostly small; some are vast, some are points, and some are all in one place.
static goral_sphere any_sphere(world *w) {
    uint32_t kind = random_below(&w->random, 50);
    goral_vec3 centre = kind < 5 ? (goral_vec3){7, 7, 7} : any_point(w, kind == 5 ? 1e6f : 100);
    return (goral_sphere){centre, kind == 6   ? 300
                                  : kind == 7 ? 0
                                              : random_between(&w->random, 0, 3)};
}

// The spheres are in place already.
static void add(world *w, uint32_t count) {
    assert_true(gr_sphere_tree_add(&w->tree, &w->allocator, w->spheres + w->count, count));
    w->count += count;
}

static void move(world *w, uint32_t number, goral_sphere sphere) {
    size_t requests = w->memory.requests;
    w->spheres[number] = sphere;
    gr_sphere_tree_move(&w->tree, &number, &sphere, 1);
    assert_int_equal(w->memory.requests, requests);
}

static void drop(world *w, uint32_t number) {
    gr_sphere_tree_remove(&w->tree, number);
    w->spheres[number] = w->spheres[--w->count];
}

// Leaves a 1 in `again` for each that was found, and a 0 for the rest.
static void mark_found(world *w, uint32_t count) {
    memset(w->again, 0, w->count * sizeof *w->again);
    for (uint32_t i = 0; i < count; i++) {
        assert_true(w->found[i] < w->count);
        assert_int_equal(w->again[w->found[i]]++, 0);
    }
}

static void check_planes(world *w) {
    goral_plane planes[GR_MOST_PLANES];
    int32_t plane_count = (int32_t)random_below(&w->random, GR_MOST_PLANES + 1);
    for (int32_t i = 0; i < plane_count; i++) {
        goral_vec3 normal = i % 3 ? any_point(w, 1) : (goral_vec3){0, 0, i % 2 ? 1 : -1};
        planes[i] = goral_plane_from_point(any_point(w, 60), normal);
        // Some just touch a sphere.
        if (w->count && i % 2 == 0) {
            goral_sphere s = w->spheres[random_below(&w->random, w->count)];
            planes[i].offset = goral_vec3_dot(planes[i].normal, s.center) + s.radius;
        }
    }
    gr_cull_counts counts = {0};
    uint32_t count =
        gr_sphere_tree_cull(&w->tree, gr_simd_scalar, planes, plane_count, w->found, &counts);
    for (gr_simd simd = gr_simd_best(); simd > gr_simd_scalar; simd--) {
        gr_cull_counts others = {0};
        assert_int_equal(
            gr_sphere_tree_cull(&w->tree, simd, planes, plane_count, w->again, &others), count);
        assert_memory_equal(w->found, w->again, count * sizeof *w->found);
        assert_memory_equal(&counts, &others, sizeof counts);
    }
    mark_found(w, count);
    for (uint32_t i = 0; i < w->count; i++) {
        bool outside = false;
        for (int32_t k = 0; k < plane_count; k++)
            outside |=
                goral_plane_distance(planes[k], w->spheres[i].center) < -w->spheres[i].radius;
        assert_int_equal(w->again[i], !outside);
    }
}

static void check_ray(world *w) {
    uint32_t kind = random_below(&w->random, 6);
    goral_ray ray = {any_point(w, 120), {0, kind == 1 ? -2 : 0, 0}};
    ray.direction = kind < 2 ? ray.direction : any_point(w, 5);
    float reach = random_between(&w->random, 0, kind % 2 ? 1 : 30);
    uint32_t count = gr_sphere_tree_along(&w->tree, gr_simd_scalar, ray, reach, w->found);
    for (gr_simd simd = gr_simd_best(); simd > gr_simd_scalar; simd--) {
        assert_int_equal(gr_sphere_tree_along(&w->tree, simd, ray, reach, w->again), count);
        assert_memory_equal(w->found, w->again, count * sizeof *w->found);
    }
    mark_found(w, count);
    goral_vec3 way = goral_vec3_normalize(ray.direction);
    for (uint32_t i = 0; i < w->count; i++) {
        goral_vec3 to = goral_vec3_sub(w->spheres[i].center, ray.origin);
        float apart =
            goral_vec3_length(goral_vec3_dot(to, way) > 0 ? goral_vec3_cross(to, way) : to);
        float gap = apart - w->spheres[i].radius - reach;
        if (fabsf(gap) > 1e-5f * goral_vec3_length(to))
            assert_int_equal(w->again[i], gap < 0);
    }
}

static void check(world *w) {
    assert_int_equal(gr_sphere_tree_count(&w->tree), w->count);
    goral_aabb bounds = gr_sphere_tree_bounds(&w->tree);
    assert_int_equal(bounds.min.x > bounds.max.x, w->count == 0);
    for (uint32_t i = 0; i < w->count; i++) {
        goral_sphere kept = gr_sphere_tree_get(&w->tree, i);
        assert_memory_equal(&kept, &w->spheres[i], sizeof kept);
        assert_true(goral_aabb_contains(bounds, kept.center));
    }
    check_planes(w);
    check_ray(w);
}

static void change(world *w, bool growing) {
    uint32_t kind = random_below(&w->random, 10);
    uint32_t number = w->count ? random_below(&w->random, w->count) : 0;
    if (kind < (growing ? 5 : 1)) {
        uint32_t count = random_below(&w->random, 400) ? 1 : 200;
        for (uint32_t i = 0; i < count; i++)
            w->spheres[w->count + i] = any_sphere(w);
        add(w, count);
    } else if (w->count && kind < 6) {
        drop(w, number);
    } else if (w->count) {
        goral_sphere near = {goral_vec3_add(w->spheres[number].center, any_point(w, 6)),
                             w->spheres[number].radius};
        move(w, number, kind == 6 ? any_sphere(w) : near);
    }
}

TEST(finds_what_brute_force_does_as_spheres_come_move_and_go) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        world *w = new_world(seed);
        for (uint32_t i = 0; i < 70 * seed; i++)
            w->spheres[i] = any_sphere(w);
        add(w, 70 * (uint32_t)seed);
        for (int round = 0; round < 2; round++) {
            for (int i = 0; i < 6000 || (w->count && i < 30000); i++) {
                change(w, i < 5000);
                if (i % 100 == 0 || w->count < 40)
                    check(w);
            }
            while (w->count)
                drop(w, 0);
            check(w);
        }
        free_world(w);
    }
}

TEST(builds_with_any_count) {
    for (uint32_t count = 64; count < MOST; count += 1 + count / 12) {
        world *w = new_world(count);
        for (uint32_t i = 0; i < count; i++)
            w->spheres[i] = any_sphere(w);
        add(w, count);
        check(w);
        free_world(w);
    }
}

TEST(a_sphere_that_is_not_finite_is_always_found_and_spoils_nothing) {
    world *w = new_world(1);
    for (uint32_t i = 0; i < 500; i++)
        w->spheres[i] = any_sphere(w);
    add(w, 500);
    const goral_sphere wild[] = {{{NAN, 0, 0}, 1}, {{0, 0, 0}, INFINITY}, {{0, -3e38f, 0}, 1}};
    for (uint32_t i = 0; i < COUNT_OF(wild); i++) {
        move(w, i, wild[i]);
        w->spheres[i] = (goral_sphere){.radius = GR_TREE_REACH};
    }
    for (uint32_t i = 3; i < 500; i++)
        move(w, i, any_sphere(w));
    for (int i = 0; i < 50; i++)
        check(w);
    free_world(w);
}

// ---- Quality, as the tests that small views of a flat world take

#define HALF_SIDE 200.0f

static goral_sphere on_the_ground(world *w) {
    goral_vec3 at = any_point(w, HALF_SIDE);
    return (goral_sphere){{at.x, 0, at.z}, 1};
}

static double cost(world *w, const gr_sphere_tree *tree) {
    test_random random = {5};
    gr_cull_counts counts = {0};
    for (int i = 0; i < 300; i++) {
        float x = random_between(&random, -HALF_SIDE, HALF_SIDE);
        float z = random_between(&random, -HALF_SIDE, HALF_SIDE);
        const goral_plane square[] = {
            {{1, 0, 0}, x - 20}, {{-1, 0, 0}, -x - 20}, {{0, 0, 1}, z - 20}, {{0, 0, -1}, -z - 20}};
        gr_sphere_tree_cull(tree, gr_simd_best(), square, 4, w->found, &counts);
    }
    return (counts.nodes_tested + counts.spheres_tested) / 300.0;
}

static void assert_near_a_new_tree(world *w) {
    gr_sphere_tree fresh = {0};
    assert_true(gr_sphere_tree_add(&fresh, &w->allocator, w->spheres, w->count));
    assert_true(cost(w, &fresh) < w->count / 10.0);
    assert_true(cost(w, &w->tree) < 1.6 * cost(w, &fresh));
    gr_sphere_tree_free(&fresh, &w->allocator);
    check(w);
}

static world *new_field(void) {
    world *w = new_world(3);
    for (uint32_t i = 0; i < MOST; i++)
        w->spheres[i] = on_the_ground(w);
    add(w, MOST);
    return w;
}

static float wrap(float value) {
    return fabsf(value) > HALF_SIDE ? value - copysignf(2 * HALF_SIDE, value) : value;
}

TEST(stays_good_after_long_drifting) {
    world *w = new_field();
    for (int step = 0; step < 150; step++) {
        test_random ways = {9};
        for (uint32_t i = 0; i < MOST; i++) {
            goral_sphere s = w->spheres[i];
            s.center.x = wrap(s.center.x + random_between(&ways, -2, 2));
            s.center.z = wrap(s.center.z + random_between(&ways, -2, 2));
            move(w, i, s);
        }
    }
    assert_near_a_new_tree(w);
    free_world(w);
}

TEST(stays_good_after_teleports_and_thinning) {
    world *w = new_field();
    for (uint32_t i = 0; i < 5 * MOST; i++)
        move(w, random_below(&w->random, MOST), on_the_ground(w));
    assert_near_a_new_tree(w);
    while (w->count > MOST / 8)
        drop(w, random_below(&w->random, w->count));
    assert_near_a_new_tree(w);
    free_world(w);
}

TEST(is_good_when_filled_one_by_one_in_order_or_not_round_a_vast_sphere) {
    for (int sorted = 0; sorted < 2; sorted++) {
        world *w = new_world(4);
        w->spheres[0] = (goral_sphere){.radius = 2 * HALF_SIDE};
        add(w, 1);
        for (int row = 0; row < 140; row++)
            for (int column = 0; column < 140; column++) {
                goral_vec3 at = {(float)column / 70 - 1, 0, (float)row / 70 - 1};
                w->spheres[w->count] =
                    sorted ? (goral_sphere){goral_vec3_scale(at, HALF_SIDE), 1} : on_the_ground(w);
                add(w, 1);
            }
        assert_near_a_new_tree(w);
        free_world(w);
    }
}

TEST(a_sweep_keeps_what_a_test_of_each_does_on_every_simd_path) {
    world *w = new_world(11);
    for (uint32_t count = 1; count <= GR_SWEEP_SIZE; count++) {
        goral_plane planes[3];
        for (size_t k = 0; k < COUNT_OF(planes); k++)
            planes[k] = (goral_plane){goral_vec3_normalize(any_point(w, 1)), -30};
        goral_vec3 centres[GR_SWEEP_SIZE];
        float radii[GR_SWEEP_SIZE];
        uint64_t want = 0;
        for (uint32_t i = 0; i < count; i++) {
            goral_sphere sphere = any_sphere(w);
            centres[i] = sphere.center;
            radii[i] = 10 * sphere.radius;
            bool kept = true;
            for (size_t k = 0; k < COUNT_OF(planes); k++)
                kept &= goral_plane_distance(planes[k], centres[i]) >= -radii[i];
            want |= (uint64_t)kept << i;
        }
        for (gr_simd path = gr_simd_scalar; path <= gr_simd_best(); path++)
            assert_int_equal(gr_spheres_sweep(path, centres, radii, count, planes, 3), want);
    }
    free_world(w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_what_brute_force_does_as_spheres_come_move_and_go),
        cmocka_unit_test(a_sweep_keeps_what_a_test_of_each_does_on_every_simd_path),
        cmocka_unit_test(builds_with_any_count),
        cmocka_unit_test(a_sphere_that_is_not_finite_is_always_found_and_spoils_nothing),
        cmocka_unit_test(stays_good_after_long_drifting),
        cmocka_unit_test(stays_good_after_teleports_and_thinning),
        cmocka_unit_test(is_good_when_filled_one_by_one_in_order_or_not_round_a_vast_sphere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
