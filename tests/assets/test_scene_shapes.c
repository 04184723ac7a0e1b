// Shapes as data: in a scene file, a clone and a draw list.
#include "assets/scene_files.h"
#include "draw/draw_list.h"

#define SHAPES                                                                                \
    "{'goral':1,'objects':[{'name':'bar','shape':{'size':[40,6],'radius':2,'pivot':[0,0.5],"  \
    "'color':'#ff0000','layer':3,'order':-1,'blend':'additive','unlit':true}},"               \
    "{'name':'path','shape':{'kind':'line','points':[[1,2,0],[3,4,5],[6,7,0]],'closed':true," \
    "'round':true,'width':2,'hard':true}},"                                                   \
    "{'name':'ring','shape':{'kind':'circle','radius':9,'stroked':true,'hidden':true}}]}"

static goral_shape_desc shape_of(const goral_scene *scene, goral_object object) {
    goral_shape_desc desc;
    assert_true(goral_shape_describe(scene, object, &desc));
    return desc;
}

static bool draw(goral_scene *scene, goral_draw_list *list) {
    goral_draw_list_begin(list, &(goral_view){.size = {200, 200}});
    return goral_scene_draw(scene, list);
}

TEST(shapes_load_save_and_clone) {
    world w;
    open_world(&w);
    load_scene(&w, SHAPES);
    assert_saves_as(&w, SHAPES);
    goral_shape_desc bar = shape_of(w.scene, goral_object_find(w.scene, "bar"));
    assert_true(bar.size.x == 40 && bar.pivot.value.y == 0.5f && bar.pen.layer == 3);

    goral_object path = goral_object_find(w.scene, "path");
    goral_object copy = goral_object_clone(w.scene, path);
    goral_object_destroy(w.scene, path);
    assert_vec3(shape_of(w.scene, copy).points[1], 3, 4, 5, 0);

    // Some of its own points may be given back to it.
    uint64_t hash = goral_scene_hash(w.scene);
    goral_shape_desc shorter = shape_of(w.scene, copy);
    shorter.points++;
    shorter.point_count--;
    assert_true(goral_shape_add(w.scene, copy, &shorter));
    assert_vec3(shape_of(w.scene, copy).points[1], 6, 7, 0, 0);
    assert_true(hash != goral_scene_hash(w.scene));
    close_world(&w);
}

TEST(a_shape_that_cannot_be_drawn_is_refused_with_its_cause) {
    world w;
    open_world(&w);
    assert_load_refused(&w, "{'goral':1,'objects':[{'shape':{'points':[[0,0],[1,1]]}}]}",
                        "only a line has points");
    assert_load_refused(&w, "{'goral':1,'objects':[{'shape':{'kind':'circle','size':[1,1]}}]}",
                        "a circle has a radius");
    goral_object bar = new_object(w.scene, "bar", no_object);
    assert_false(goral_shape_set_size(w.scene, bar, (goral_vec2){1, 1}));
    assert_scene_error(w.scene, "no shape");
    assert_true(goral_shape_add(w.scene, bar, &(goral_shape_desc){.size = {5, 1}}));
    assert_false(goral_shape_set_size(w.scene, bar, (goral_vec2){-2, 1}));
    assert_scene_error(w.scene, "size is -2");
    assert_near(shape_of(w.scene, bar).size.x, 5, 0);
    assert_false(goral_scene_draw_line(w.scene, (goral_vec3){0}, (goral_vec3){NAN, 0, 0}, NULL));
    assert_scene_error(w.scene, "a point is");
    close_world(&w);
}

static void scribble(const goral_step *step) {
    for (int i = 0; i < 10000; i++)
        goral_scene_draw_line(step->scene, (goral_vec3){0}, (goral_vec3){(float)i, 50, 0},
                              &(goral_pen){.color = GORAL_SET({(float)(i % 2), 1, 1, 1})});
    const goral_vec3 ends[] = {{0, 0, 0}, {(float)goral_scene_time(step->scene), 1, 0}};
    goral_shape_add(step->scene, step->self,
                    &(goral_shape_desc){GORAL_SHAPE_LINE, .points = ends, .point_count = 2});
}

TEST(ten_thousand_lines_a_step_are_one_draw_and_allocate_nothing) {
    test_memory memory = {0};
    goral_allocator allocator = test_allocator(&memory);
    goral_scene *scene = goral_scene_create(&(goral_scene_desc){.allocator = allocator}, NULL);
    goral_draw_list *list = goral_draw_list_create(&(goral_draw_list_desc){allocator}, NULL);
    goral_behaviour_add(scene, new_object(scene, NULL, no_object),
                        &(goral_behaviour_desc){.update = scribble});
    size_t requests = 0;
    for (int frame = 0; frame < 4; frame++) {
        requests = memory.requests;
        run_steps(scene, 2 - frame % 2);
        assert_true(draw(scene, list) && draw(scene, list));
        assert_int_equal(list->draws.count, 1);
        assert_int_equal(list->draws.items[0].count, 10001);
    }
    assert_int_equal(memory.requests, requests);
    goral_draw_list_destroy(list);
    goral_scene_destroy(scene);
}

static bool make_and_draw(goral_allocator allocator) {
    const goral_vec3 points[] = {{0, 0, 0}, {9, 0, 0}, {9, 9, 0}};
    goral_shape_desc line = {GORAL_SHAPE_LINE, .points = points, .point_count = 3};
    goral_shape_desc shorter = {GORAL_SHAPE_LINE, .points = points, .point_count = 2};
    test_log log = {0};
    goral_scene *scene = goral_scene_create(
        &(goral_scene_desc){.allocator = allocator, .log = test_log_sink(&log)}, NULL);
    goral_draw_list *list = goral_draw_list_create(&(goral_draw_list_desc){allocator}, NULL);
    goral_object object = scene ? goral_object_create(scene, NULL) : no_object;
    bool done = list && object.index && goral_shape_add(scene, object, &line) &&
                goral_shape_add(scene, object, &shorter) &&
                goral_scene_draw_shape(scene, points[1], &line) && draw(scene, list);
    goral_draw_list_destroy(list);
    goral_scene_destroy(scene);
    return done;
}

TEST(running_out_of_memory_is_an_error_and_leaks_nothing) {
    refuse_each_allocation(make_and_draw);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_load_save_and_clone),
        cmocka_unit_test(a_shape_that_cannot_be_drawn_is_refused_with_its_cause),
        cmocka_unit_test(ten_thousand_lines_a_step_are_one_draw_and_allocate_nothing),
        cmocka_unit_test(running_out_of_memory_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
