#include "lab.h"

#include "math/simd.h"

// A heap of every form on rough ground, with joints of every kind, a trigger and a mover.
static bool fill(goral_physics *p, goral_allocator allocator, uint32_t count) {
    test_random random = {16};
    float heights[81];
    for (int i = 0; i < 81; i++)
        heights[i] = random_between(&random, -1, 0);
    goral_vec3 points[12];
    for (int i = 0; i < 12; i++)
        points[i] = random_vector(&random, 0.6f);
    goral_solid *hull = goral_solid_create_hull(&(goral_hull_desc){points, 12, 0, allocator}, NULL);
    goral_solid *ground = goral_solid_create_height_field(
        &(goral_heights_desc){heights, {9, 9}, {30, 30}, allocator}, NULL);
    goral_body last = {0};
    bool whole =
        hull && ground &&
        goral_collider_create(p, last, &(goral_collider_desc){{.solid = ground}}).index &&
        goral_collider_create(p, last, &(goral_collider_desc){BALL(3), .trigger = true}).index &&
        goral_mover_create(p, &(goral_mover_desc){.position.x = -6, .walk.x = 3}).index;
    for (uint32_t i = 0; whole && i < count; i++) {
        uint32_t row = i / 7 % 7, level = i / 49;
        goral_body b = goral_body_create(
            p,
            &(goral_body_desc){.position = VEC(i % 7 * 1.3 - 4, 1 + level * 2.3, row * 1.3 - 4)});
        goral_collider_desc c = {random_form(&random, i % 4), .restitution = i % 9 ? 0 : 0.5f};
        c.form.solid = i % 5 ? NULL : hull;
        goral_constraint_desc joint = {
            (goral_constraint_kind)(i / 7 % 6), {-0.6f}, .drive.hertz = (float)(i % 2)};
        whole = b.index && goral_collider_create(p, b, &c).index &&
                (i % 7 != 1 || goral_constraint_create(p, b, last, &joint).index);
        last = b;
    }
    goral_solid_release(hull);
    goral_solid_release(ground);
    return whole;
}

static uint64_t digest_after(goral_physics *p, int steps) {
    uint64_t digest = 0;
    for (int i = 0; i < steps; i++) {
        simulate(p, 1);
        goral_physics_events events = goral_physics_get_events(p);
        for (int32_t k = 0; k < events.count; k++)
            digest = digest * 31 + events.items[k].b.collider.index + events.items[k].type;
        digest = digest * 31 + goral_physics_hash(p);
    }
    return digest;
}

static uint64_t digest_with(gr_simd path, int32_t threads) {
    setenv("GORAL_SIMD", gr_simd_name(path), 1);
    goral_thread_pool *pool = goral_thread_pool_create(&(goral_thread_pool_desc){threads}, NULL);
    goral_physics *p =
        goral_physics_create(&(goral_physics_desc){.jobs = goral_thread_pool_jobs(pool)}, NULL);
    unsetenv("GORAL_SIMD");
    assert_true(fill(p, (goral_allocator){0}, 392));
    uint64_t digest = digest_after(p, 120);
    goral_physics_destroy(p);
    goral_thread_pool_destroy(pool);
    return digest;
}

TEST(every_path_and_thread_count_gives_the_same_bits) {
    gr_simd best = gr_simd_best();
    uint64_t wanted = digest_with(best, 1);
    for (gr_simd path = gr_simd_scalar; path == gr_simd_scalar || path < best; path++)
        assert_true(digest_with(path, 2 + (int32_t)path) == wanted);
}

TEST(a_snapshot_replays_bit_for_bit_in_any_world) {
    goral_physics *p = empty_world(), *other = world_with_floor();
    goral_physics_snapshot *snapshot = goral_physics_snapshot_create(NULL, NULL);
    assert_true(fill(p, (goral_allocator){0}, 98));
    for (int round = 0; round < 4; round++) {
        assert_true(goral_physics_capture(p, snapshot));
        uint64_t wanted = digest_after(p, 50);
        goral_body_destroy(p, goral_physics_moved_bodies(p).items[0]);
        goral_body late = drop(p, CUBE, VEC(0, 1, 0));
        simulate(p, 3);
        assert_true(goral_physics_restore(p, snapshot) && goral_physics_restore(other, snapshot));
        assert_false(goral_body_exists(p, late));
        assert_true(digest_after(p, 50) == wanted && digest_after(other, 50) == wanted);
    }
    goral_physics_destroy(p);
    goral_physics_snapshot_destroy(snapshot);
    goral_physics_destroy(other);
}

static bool build_and_run(goral_allocator allocator) {
    goral_physics *p = goral_physics_create(&(goral_physics_desc){.allocator = allocator}, NULL);
    goral_physics_snapshot *snapshot =
        goral_physics_snapshot_create(&(goral_physics_snapshot_desc){allocator}, NULL);
    bool whole = p && snapshot && fill(p, allocator, 20);
    for (int i = 0; p && i < 40; i++)
        whole &= goral_physics_step(p, STEP);
    whole = whole && goral_physics_capture(p, snapshot) && goral_physics_restore(p, snapshot);
    goral_physics_snapshot_destroy(snapshot);
    goral_physics_destroy(p);
    return whole;
}

TEST(memory_may_run_out_anywhere) {
    refuse_each_allocation(build_and_run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_path_and_thread_count_gives_the_same_bits),
        cmocka_unit_test(a_snapshot_replays_bit_for_bit_in_any_world),
        cmocka_unit_test(memory_may_run_out_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
