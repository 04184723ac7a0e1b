// The static tree, against a test of every box.
#include "spatial/static_tree.h"
#include "support/testing.h"

enum {
    MOST = 3000
};

static goral_aabb boxes[MOST];
static int visits[MOST];

static goral_aabb box_of(const void *context, uint32_t item) {
    return ((const goral_aabb *)context)[item];
}

static goral_vec3 random_point(test_random *random, float low, float high) {
    float x = random_between(random, low, high), y = random_between(random, low, high);
    return (goral_vec3){x, y, random_between(random, low, high)};
}

static void scatter(test_random *random, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        boxes[i].min = random_point(random, -10, 10);
        boxes[i].max = goral_vec3_add(boxes[i].min, random_point(random, 0, i % 50 ? 0.5f : 5));
    }
}

static gr_static_tree build(uint32_t count) {
    gr_static_tree tree;
    assert_true(gr_static_tree_build(&tree, &(goral_allocator){0}, count, box_of, boxes));
    return tree;
}

// NOLINTNEXTLINE(readability-non-const-parameter): a visitor's type
static void count_visit(void *context, uint32_t item, double *limit) {
    (void)context, (void)limit;
    visits[item]++;
}

static gr_static_visitor counter(void) {
    memset(visits, 0, sizeof visits);
    return (gr_static_visitor){count_visit, NULL, INFINITY};
}

static gr_static_ray exact(goral_ray r) {
    return (gr_static_ray){{r.origin.x, r.origin.y, r.origin.z},
                           .direction = {r.direction.x, r.direction.y, r.direction.z}};
}

static int depth_of(const gr_static_tree *tree, uint32_t number) {
    const gr_static_node *node = &tree->nodes.items[number];
    assert_true(node->count <= GR_STATIC_LEAF);
    if (node->count)
        return 1;
    int left = depth_of(tree, node->first), right = depth_of(tree, node->first + 1);
    return 1 + GR_MAX(left, right);
}

TEST(a_ray_visits_every_box_that_it_meets_once_and_few_others) {
    test_random random = {1};
    scatter(&random, MOST);
    gr_static_tree tree = build(MOST);
    int met = 0, visited = 0;
    for (uint32_t turn = 0; turn < 300; turn++) {
        goral_ray ray = {random_point(&random, -12, 12), random_point(&random, -1, 1)};
        if (turn % 3 == 0) // along an edge of a box
            ray = (goral_ray){turn % 2 ? boxes[turn].min : boxes[turn].max, {0, -0.0f, 1}};
        gr_static_ray query = exact(ray);
        gr_static_tree_along(&tree, &query, counter());
        for (int i = 0; i < MOST; i++) {
            bool meets = goral_ray_hit_aabb(ray, boxes[i], NULL);
            assert_in_range(visits[i], meets, 1);
            met += meets;
            visited += visits[i];
        }
    }
    assert_true(met > 100 && visited < 300 * MOST / 20);
    gr_static_tree_free(&tree, &(goral_allocator){0});
}

typedef struct nearest {
    goral_ray ray;
    double distance;
    int visited;
} nearest;

static void keep_nearest(void *context, uint32_t item, double *limit) {
    nearest *n = context;
    float distance;
    n->visited++;
    if (goral_ray_hit_aabb(n->ray, boxes[item], &distance) && distance < n->distance)
        *limit = n->distance = distance;
}

TEST(lowering_the_limit_spares_what_is_further) {
    for (int i = 0; i < MOST; i++)
        boxes[i] = (goral_aabb){{-1, -1, (float)(i * 7 % MOST)}, {1, 1, (float)(i * 7 % MOST)}};
    gr_static_tree tree = build(MOST);
    nearest n = {{{0, 0, 2000.25f}, {0, 0, -1}}, .distance = INFINITY};
    gr_static_ray query = exact(n.ray);
    gr_static_tree_along(&tree, &query, (gr_static_visitor){keep_nearest, &n, INFINITY});
    assert_near(n.distance, 0.25, 0);
    assert_in_range(n.visited, 1, 2 * GR_STATIC_LEAF);
    gr_static_tree_free(&tree, &(goral_allocator){0});
}

TEST(planes_keep_every_box_that_is_outside_none) {
    test_random random = {2};
    scatter(&random, MOST);
    gr_static_tree tree = build(MOST);
    int kept = 0, visited = 0;
    for (int turn = 0; turn < 100; turn++) {
        goral_frustum frustum = goral_frustum_from_mat4(
            goral_mat4_mul(goral_mat4_perspective(random_between(&random, 0.05f, 1), 1, 0.5f, 15),
                           goral_mat4_look_at(random_point(&random, -9, 9), (goral_vec3){0},
                                              (goral_vec3){0, 1, 0})));
        gr_static_plane planes[6];
        for (int i = 0; i < 6; i++) {
            goral_plane p = frustum.planes[i];
            planes[i] = (gr_static_plane){{p.normal.x, p.normal.y, p.normal.z}, 1e-5 - p.offset};
        }
        gr_static_tree_within(&tree, planes, 6, planes[4], counter());
        for (int i = 0; i < MOST; i++) {
            bool is_kept = !goral_frustum_culls_aabb(frustum, boxes[i]);
            assert_in_range(visits[i], is_kept, 1);
            kept += is_kept;
            visited += visits[i];
        }
    }
    assert_true(kept > 1000 && visited < 4 * kept);
    gr_static_tree_free(&tree, &(goral_allocator){0});
}

TEST(no_input_makes_it_deep_or_loses_an_item) {
    static const uint32_t counts[] = {0, 1, GR_STATIC_LEAF + 1, MOST};
    for (size_t turn = 0; turn < 4 * COUNT_OF(counts); turn++) {
        uint32_t count = counts[turn / 4];
        for (uint32_t i = 0; i < count; i++) {
            // All at one point; each twice as far; at the ends of the floats; a hair apart.
            const float xs[] = {1, ldexpf(1, (int)(i % 270) - 145), i % 2 ? FLT_MAX : -FLT_MAX,
                                (float)i * FLT_TRUE_MIN};
            boxes[i].min = boxes[i].max = (goral_vec3){xs[turn % 4], 0, 0};
        }
        gr_static_tree tree = build(count);
        assert_true(!count || depth_of(&tree, 0) <= GR_STATIC_DEEPEST);
        gr_static_tree_along(&tree, &(gr_static_ray){.direction = {1}, .start = -INFINITY},
                             counter());
        for (uint32_t i = 0; i < count; i++)
            assert_int_equal(visits[i], 1);
        gr_static_tree_free(&tree, &(goral_allocator){0});
    }
}

static bool try_to_build(goral_allocator allocator) {
    gr_static_tree tree;
    bool built = gr_static_tree_build(&tree, &allocator, 200, box_of, boxes);
    assert_int_equal(tree.items.count, built ? 200 : 0);
    gr_static_tree_free(&tree, &allocator);
    return built;
}

TEST(running_out_of_memory_leaves_it_empty) {
    scatter(&(test_random){3}, 200);
    refuse_each_allocation(try_to_build);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_visits_every_box_that_it_meets_once_and_few_others),
        cmocka_unit_test(lowering_the_limit_spares_what_is_further),
        cmocka_unit_test(planes_keep_every_box_that_is_outside_none),
        cmocka_unit_test(no_input_makes_it_deep_or_loses_an_item),
        cmocka_unit_test(running_out_of_memory_leaves_it_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
