// Worlds with enough bodies for the solver to cut them into districts.
#include "lab.h"

#include "physics/solver/seating.h"
#include "physics/world.h"

enum {
    SIDE = 28,
    COUNT = 2 * SIDE * SIDE, // enough for four districts
};

// Two layers of cubes and balls, each touching its neighbours and some joined to them. A raft on
// top touches more of them than a zone has colours, in every district.
static goral_physics *crowd(gr_simd path, goral_jobs jobs) {
    setenv("GORAL_SIMD", gr_simd_name(path), 1);
    goral_physics *p = goral_physics_create(&(goral_physics_desc){.jobs = jobs}, NULL);
    unsetenv("GORAL_SIMD");
    test_random random = {5};
    add_block(p, BOX(99, 1, 99), VEC(0, -0.5, 0));
    add_body(p, CUBE, (goral_body_desc){GORAL_BODY_KINEMATIC, VEC(-1, 0.5, 3), .velocity.x = 1});
    goral_body last = {0};
    for (int i = 0; i < COUNT; i++) {
        int row = i / SIDE % SIDE, layer = i / (SIDE * SIDE);
        goral_body b = add_body(p, i % 3 ? CUBE : BALL(0.5f),
                                (goral_body_desc){.position = VEC(i % SIDE, 0.5 + layer, row),
                                                  .velocity = random_vector(&random, 1)});
        if (i % 4 == 1)
            assert_true(
                goral_constraint_create(p, b, last, &(goral_constraint_desc){.anchor.x = -0.5f})
                    .index);
        last = b;
    }
    drop(p, BOX(SIDE, 0.2, 4), VEC(SIDE / 2.0, 2.1, 9));
    return p;
}

static void seats_in(const goral_physics *p, uint32_t lane, uint32_t seats[2]) {
    const gr_plan *plan = &p->plan;
    uint32_t item = plan->lanes.items[lane];
    seats[0] = seats[1] = 0;
    for (int side = 0; side < 2 && item != GR_NO_ITEM; side++) {
        uint32_t seat =
            plan->seat_of.items[plan->batches.items[lane / GR_LANES].is_joint
                                    ? p->state.constraints.items[item].ends.owners[side]
                                    : p->state.pairs.items[item / GR_MOST_PATCHES].bodies[side]];
        seats[side] = seat < plan->first_dynamic_seat ? 0 : seat;
    }
}

static void assert_no_body_is_shared(const goral_physics *p) {
    const gr_plan *plan = &p->plan;
    struct {
        uint32_t stage, run, batch; // each is one more than the latest that had the seat
    } users[COUNT + 2 * GR_LANES] = {0};
    uint32_t stage = 0, run = 0, filled = 0;
    for (uint32_t lane = 0; lane < plan->batches.count * GR_LANES; lane++) {
        uint32_t batch = lane / GR_LANES, seats[2];
        run += batch == plan->runs.items[run];
        stage += run == plan->stages.items[stage];
        filled += plan->lanes.items[lane] != GR_NO_ITEM;
        seats_in(p, lane, seats);
        for (int side = 0; side < 2; side++) {
            if (!seats[side])
                continue;
            assert_int_not_equal(users[seats[side]].batch, batch + 1);
            assert_true(users[seats[side]].stage != stage + 1 || users[seats[side]].run == run + 1);
            users[seats[side]].stage = stage + 1;
            users[seats[side]].run = run + 1;
            users[seats[side]].batch = batch + 1;
        }
    }
    assert_int_equal(filled, plan->wanted.count);
    assert_int_equal(stage + 1, plan->stages.count);
    assert_int_equal(plan->runs.items[plan->runs.count - 1], plan->batches.count);
}

TEST(all_is_solved_once_and_no_body_by_two_at_a_time) {
    goral_physics *p = crowd(gr_simd_best(), (goral_jobs){0});
    for (int step = 0; step < 8; step++) {
        simulate(p, 1);
        assert_int_equal(p->plan.districts, 4);
        assert_no_body_is_shared(p);
    }
    goral_physics_destroy(p);
}

TEST(a_body_that_has_flown_off_leaves_the_districts_compact) {
    goral_physics *p = crowd(gr_simd_best(), (goral_jobs){0});
    drop(p, CUBE, VEC(9e4, 0, 0));
    simulate(p, 1);
    uint32_t across = 0;
    for (uint32_t lane = 0; lane < p->plan.batches.count * GR_LANES; lane++) {
        uint32_t seats[2];
        seats_in(p, lane, seats);
        across +=
            seats[0] && gr_district_of(&p->plan, seats[0]) != gr_district_of(&p->plan, seats[1]);
    }
    assert_in_range(across, 1, p->plan.wanted.count / 8);
    goral_physics_destroy(p);
}

static void run_backwards(const goral_job *job, void *context) {
    (void)context;
    for (uint32_t i = job->count; i-- > 0;)
        job->task(i, job->data);
}

TEST(any_path_threads_or_order_of_tasks_gives_the_same_bits_from_a_snapshot_too) {
    goral_thread_pool *pool = goral_thread_pool_create(&(goral_thread_pool_desc){3}, NULL);
    goral_physics *worlds[] = {crowd(gr_simd_best(), (goral_jobs){0}),
                               crowd(gr_simd_best(), goral_thread_pool_jobs(pool)),
                               crowd(gr_simd_scalar, (goral_jobs){run_backwards}), empty_world()};
    goral_physics_snapshot *snapshot = goral_physics_snapshot_create(NULL, NULL);
    for (int i = 0; i < 3; i++)
        simulate(worlds[i], 4);
    assert_true(goral_physics_capture(worlds[0], snapshot) &&
                goral_physics_restore(worlds[3], snapshot));
    for (int i = 0; i < 4; i++) {
        simulate(worlds[i], 4);
        assert_true(goral_physics_hash(worlds[i]) == goral_physics_hash(worlds[0]));
    }
    for (int i = 0; i < 4; i++)
        goral_physics_destroy(worlds[i]);
    goral_physics_snapshot_destroy(snapshot);
    goral_thread_pool_destroy(pool);
}

TEST(a_tall_pyramid_that_spans_the_seams_stands_and_sleeps) {
    const int base = 56;
    goral_physics *p = empty_world();
    add_block(p, BOX(99, 1, 99), VEC(0, -0.5, 0));
    goral_body top = {0};
    for (int level = 0; level < base; level++)
        for (int i = 0; i < base - level; i++)
            top = drop(p, CUBE, VEC(i + (level - base + 1) / 2.0, 0.5 + level, 0));
    simulate(p, 1);
    assert_int_equal(p->plan.districts, 4);
    simulate(p, 400);
    assert_true(sleeps(p, top));
    assert_vec3(place_of(p, top), 0, base - 0.5, 0, 0.15);
    goral_physics_destroy(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_is_solved_once_and_no_body_by_two_at_a_time),
        cmocka_unit_test(a_body_that_has_flown_off_leaves_the_districts_compact),
        cmocka_unit_test(
            any_path_threads_or_order_of_tasks_gives_the_same_bits_from_a_snapshot_too),
        cmocka_unit_test(a_tall_pyramid_that_spans_the_seams_stands_and_sleeps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
