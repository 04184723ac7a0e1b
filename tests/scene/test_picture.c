// What a scene puts into a draw list.
#include "scene/picture.h"
#include "scene/sprites/glide.h"
#include "support/stage.h"

static goral_scene *scene;
static goral_draw_list *list;
static goral_sheet *sheets[3];

static int end(void **state) {
    (void)state;
    goral_scene_destroy(scene);
    goral_draw_list_destroy(list);
    for (size_t i = 0; i < COUNT_OF(sheets); i++)
        goral_sheet_release(sheets[i]);
    return 0;
}

static void begin(void) {
    end(NULL);
    scene = new_scene();
    list = goral_draw_list_create(NULL, NULL);
    for (size_t i = 0; i < COUNT_OF(sheets); i++)
        sheets[i] = new_sheet(NULL, 0);
}

static void draw(float lag) {
    goral_draw_list_begin(list, &(goral_view){.size = {200, 100}, .lag = lag});
    assert_true(goral_scene_draw(scene, list));
}

// It is known by its frame.
static goral_object add(int32_t frame, int sheet, goral_sprite_look look) {
    goral_object object = new_object(scene, NULL, no_object);
    assert_true(goral_sprite_add(
        scene, object,
        &(goral_sprite_desc){.sheet = sheets[sheet], .frame = GORAL_SET(frame), .look = look}));
    return object;
}

// The frames in the order drawn, with a space after each draw call.
static const char *draws(void) {
    static char text[64];
    size_t length = 0;
    draw(0);
    for (uint32_t i = 0; i < list->draws.count; i++) {
        const gr_draw *call = &list->draws.items[i];
        for (uint32_t k = call->first; k < call->first + call->count; k++)
            text[length++] = (char)('0' + call->set->frames.items[call->set->order.items[k]]);
        text[length++] = ' ';
    }
    text[length] = '\0';
    return text;
}

static goral_vec3 drawn_position(uint32_t place) {
    const gr_sprite_set *set = list->draws.items[0].set;
    return set->positions.items[set->order.items[place]];
}

TEST(sprites_are_drawn_by_layer_then_order_then_depth_then_hierarchy) {
    begin();
    add(5, 0, (goral_sprite_look){.layer = 1, .order = -300});
    add(4, 0, (goral_sprite_look){.order = 300});
    goral_object near = add(3, 0, (goral_sprite_look){0});
    goral_object first = add(1, 0, (goral_sprite_look){0});
    add(2, 0, (goral_sprite_look){0});
    add(0, 0, (goral_sprite_look){.layer = -1, .order = 32767});
    add(9, 0, (goral_sprite_look){.hidden = true});
    goral_object_set_position(scene, near, (goral_vec3){0, 0, 0.5f});
    assert_string_equal(draws(), "012345 ");
    goral_object_set_position(scene, near, (goral_vec3){0, 0, -0.5f});
    assert_string_equal(draws(), "031245 ");
    goral_object_set_parent(scene, first, no_object, GORAL_KEEP_LOCAL);
    assert_string_equal(draws(), "032145 ");
    goral_object behind =
        goral_object_create(scene, &(goral_object_desc){.rotation = {0, 1, 0, 0}});
    goral_camera_add(scene, behind, NULL);
    assert_string_equal(draws(), "021345 ");
    goral_sprite_set_look(scene, near, &(goral_sprite_look){.layer = 2});
    goral_object_destroy(scene, first);
    assert_string_equal(draws(), "02453 ");
}

TEST(sprites_that_tie_and_share_a_sheet_go_in_one_draw) {
    begin();
    add(9, 1, (goral_sprite_look){.order = 1});
    for (int i = 0; i < 7; i++)
        add(i, i % 3,
            (goral_sprite_look){.flip_x = i > 3, .tint = GORAL_SET({1, 0, 0, (float)i / 8})});
    assert_string_equal(draws(), "036 14 25 9 ");
}

TEST(a_clip_that_crosses_pages_changes_draw) {
    begin();
    goral_image *image = new_image(1, 1);
    const goral_image *pages[] = {image, image};
    const goral_frame keyframes[] = {{.rect = {0, 0, 1, 1}}, {.rect = {0, 0, 1, 1}, .page = 1}};
    goral_sheet *sheet = goral_sheet_create(
        &(goral_sheet_desc){.pages = pages,
                            .page_count = 2,
                            .clips = &(goral_sprite_clip){"a", keyframes, .keyframe_count = 2},
                            .clip_count = 1},
        NULL);
    for (int i = 0; i < 3; i++)
        goral_sprite_add(scene, new_object(scene, NULL, no_object),
                         &(goral_sprite_desc){.sheet = sheet, .paused = i == 1});
    assert_string_equal(draws(), "000 ");
    run_steps(scene, 6);
    assert_string_equal(draws(), "11 0 ");
    assert_int_equal(list->draws.items[0].page, 1);
    run_steps(scene, 6);
    assert_string_equal(draws(), "000 ");
    goral_sheet_release(sheet);
    goral_image_release(image);
}

static void stamp(int32_t frame, int32_t order) {
    assert_true(goral_scene_draw_frame(
        scene, &(goral_frame_draw){.sheet = sheets[0], .frame = frame, .look.order = order}));
}

static void stamp_once(const goral_step *step) {
    stamp(7, 0);
    goral_object_destroy(step->scene, step->self);
}

TEST(frames_with_no_object_rank_among_the_rest) {
    begin();
    for (int i = 0; i < 3; i++)
        add(i, 0, (goral_sprite_look){.order = i});
    stamp(9, 5);
    stamp(5, 1);
    stamp(6, 1);
    stamp(4, -1);
    assert_string_equal(draws(), "4 01 56 2 9 ");
    assert_string_equal(draws(), "012 ");

    goral_behaviour_add(scene, new_object(scene, NULL, no_object),
                        &(goral_behaviour_desc){.update = stamp_once});
    stamp(8, 3);
    run_steps(scene, 1);
    assert_string_equal(draws(), "0 7 12 8 ");
    assert_string_equal(draws(), "0 7 12 ");
    run_steps(scene, 1);
    assert_string_equal(draws(), "012 ");
}

typedef struct motion {
    goral_vec3 by;
    float turn;
    bool teleport;
} motion;

static void move(const goral_step *step) {
    const motion *m = step->data;
    for (int half = 0; half < 2; half++)
        goral_object_set_position(step->scene, step->self,
                                  goral_vec3_add(goral_object_position(step->scene, step->self),
                                                 goral_vec3_scale(m->by, 0.5f)));
    goral_object_set_rotation(step->scene, step->self,
                              goral_quat_mul(goral_quat_from_euler((goral_vec3){0, 0, m->turn}),
                                             goral_object_rotation(step->scene, step->self)));
    if (m->teleport)
        goral_object_teleport(step->scene, step->self);
}

static motion *set_moving(goral_object object, motion m) {
    return goral_behaviour_add(
        scene, object, &(goral_behaviour_desc){.size = sizeof m, .defaults = &m, .update = move});
}

TEST(a_picture_lies_between_the_last_two_steps) {
    begin();
    goral_object object = add(0, 0, (goral_sprite_look){0});
    set_moving(object, (motion){.by = {8, 0, 0}});
    run_steps(scene, 2);
    for (int quarter = 4; quarter >= 0; quarter--) {
        draw((float)quarter / 4);
        assert_vec3(drawn_position(0), 16 - 2 * (float)quarter, 0, 0, 0);
    }
    draw(0.5f);
    goral_component_remove(scene, object, (goral_type){1});
    run_steps(scene, 1);
    draw(0.5f);
    assert_vec3(drawn_position(0), 16, 0, 0, 0);

    motion *m = set_moving(object, (motion){.by = {8, 0, 0}, .teleport = true});
    run_steps(scene, 1);
    draw(0.5f);
    assert_vec3(drawn_position(0), 24, 0, 0, 0);
    m->teleport = false;
    run_steps(scene, 1);
    goral_object_set_position(scene, object, (goral_vec3){-5, 0, 0});
    draw(0.5f);
    assert_vec3(drawn_position(0), -5, 0, 0, 0);
}

TEST(a_child_of_a_turning_parent_is_drawn_on_its_arc) {
    begin();
    goral_object child = add(0, 0, (goral_sprite_look){0});
    goral_object parent = new_object(scene, NULL, no_object);
    goral_object_set_parent(scene, child, new_object(scene, NULL, parent), GORAL_KEEP_LOCAL);
    goral_object_set_position(scene, child, (goral_vec3){10, 0, 0});
    set_moving(parent, (motion){.turn = GORAL_PI / 2});
    draw(0);
    run_steps(scene, 1);
    draw(0.5f);
    assert_vec3(drawn_position(0), sqrtf(50), sqrtf(50), 0, 1e-5);
    assert_vec3(list->draws.items[0].set->shapes.items[0].right, sqrtf(0.5f), sqrtf(0.5f), 0, 1e-6);
}

enum {
    CROWD = 700
};

typedef struct crowd {
    goral_object objects[CROWD];
    test_random random;
} crowd;

static void stir(const goral_step *step) {
    crowd *c = step->context;
    goral_vec3 positions[CROWD];
    int32_t first = (int32_t)random_below(&c->random, CROWD / 2);
    goral_objects_positions(scene, c->objects + first, positions, CROWD / 2);
    for (int i = 0; i < CROWD / 2; i++)
        positions[i] = goral_vec3_add(positions[i],
                                      (goral_vec3){1, -2, random_below(&c->random, 500) ? 0 : 1});
    goral_objects_set_positions(scene, c->objects + first, positions, CROWD / 2);
    goral_object *a = &c->objects[random_below(&c->random, CROWD)];
    goral_object b = c->objects[random_below(&c->random, CROWD)];
    switch (random_below(&c->random, 4)) {
    case 0:
        goral_object_set_parent(step->scene, *a, b, GORAL_KEEP_LOCAL);
        break;
    case 1:
        goral_object_set_scale(
            scene, goral_object_parent(scene, b).index ? goral_object_parent(scene, b) : b,
            (goral_vec3){2, 1, 1});
        break;
    case 2:
        goral_object_destroy(scene, *a);
        *a = add(0, 0, (goral_sprite_look){0});
        break;
    default:
        break;
    }
}

static int compare_by_depth(const void *a, const void *b) {
    const goral_mat4 *left = a;
    const goral_mat4 *right = b;
    float difference =
        left->m[14] != right->m[14] ? left->m[14] - right->m[14] : left->m[15] - right->m[15];
    return (difference > 0) - (difference < 0);
}

// Keeps each one's place in the hierarchy in its matrix's last number.
static void list_worlds(goral_object parent, goral_mat4 *worlds, uint32_t *count) {
    for (goral_object o = goral_object_first_child(scene, parent); o.index;
         o = goral_object_next_sibling(scene, o)) {
        if (goral_sprite_get_state(scene, o).sheet) {
            worlds[*count] = goral_object_world_matrix(scene, o);
            worlds[*count].m[15] = (float)*count;
            ++*count;
        }
        list_worlds(o, worlds, count);
    }
}

TEST(records_kept_from_picture_to_picture_equal_those_worked_out_afresh) {
    begin();
    static crowd c = {.random = {5}};
    static goral_mat4 worlds[CROWD];
    goral_camera_add(scene, new_object(scene, NULL, no_object),
                     &(goral_camera_desc){
                         .ortho_height = 1e9f, .near_plane = GORAL_SET(-1e9f), .far_plane = 1e9f});
    for (int i = 0; i < CROWD; i++)
        c.objects[i] = add(0, 0, (goral_sprite_look){0});
    goral_behaviour_add(scene, new_object(scene, NULL, no_object),
                        &(goral_behaviour_desc){.update = stir, .context = &c});
    for (int round = 0; round < 150; round++) {
        run_steps(scene, (int)random_below(&c.random, 3));
        draw(random_between(&c.random, 0, 1));
        if (round % 2)
            continue;
        draw(0);
        uint32_t count = 0;
        list_worlds(no_object, worlds, &count);
        qsort(worlds, count, sizeof *worlds, compare_by_depth);
        const gr_sprite_set *set = list->draws.items[0].set;
        assert_int_equal(list->draws.items[0].count, count);
        for (uint32_t i = 0; i < count; i++) {
            assert_vec3(drawn_position(i), worlds[i].m[12], worlds[i].m[13], worlds[i].m[14], 0);
            assert_vec3(set->shapes.items[set->order.items[i]].right, worlds[i].m[0],
                        worlds[i].m[1], worlds[i].m[2], 0);
        }
    }
}

TEST(every_simd_path_interpolates_a_run_as_one_at_a_time_does) {
    enum {
        RUN = 16
    };
    goral_vec3 now[RUN], before[RUN], wanted[RUN], shown[RUN];
    test_random random = {8};
    for (int i = 0; i < RUN; i++) {
        now[i] = (goral_vec3){random_between(&random, -9, 9), (float)i, 1.0f / (float)(i + 1)};
        before[i] = (goral_vec3){(float)-i, random_between(&random, -9, 9), 3};
        wanted[i] = goral_vec3_lerp(now[i], before[i], 0.3f);
    }
    for (gr_simd path = gr_simd_scalar; path <= gr_simd_best(); path++) {
        for (int changed = 0; changed < 3 * RUN; changed++) {
            memcpy(shown, wanted, sizeof shown);
            ((float *)shown)[changed] += 1;
            assert_int_equal(
                GR_WIDE_PICK(gr_glide, path)->interpolate(shown, now, before, RUN, 0.3f),
                changed % 3 == 2);
            assert_memory_equal(shown, wanted, sizeof shown);
        }
    }
}

TEST(every_simd_path_grows_a_box_round_any_count_of_points) {
    goral_vec3 points[27];
    goral_aabb want = {0};
    test_random random = {3};
    for (size_t count = 1; count <= COUNT_OF(points); count++) {
        goral_vec3 *last = &points[count - 1];
        for (int axis = 0; axis < 3; axis++)
            ((float *)last)[axis] = random_between(&random, -1, 1) * (float)count;
        want = goral_aabb_union(want, (goral_aabb){*last, *last});
        for (gr_simd path = gr_simd_scalar; path <= gr_simd_best(); path++) {
            goral_aabb box = {0};
            GR_WIDE_PICK(gr_glide, path)->enclose(&box, points, count);
            assert_memory_equal(&box, &want, sizeof box);
        }
    }
}

// Sorted by themselves, 1 would come before 2; but the group of 2 is the first to appear among all.
TEST(a_sprite_out_of_view_still_settles_which_group_comes_first) {
    begin();
    for (int i = 0; i < 30; i++)
        goral_object_set_position(scene, add(0, 0, (goral_sprite_look){0}),
                                  (goral_vec3){999, 0, 0});
    add(1, 1, (goral_sprite_look){0});
    add(2, 0, (goral_sprite_look){0});
    assert_string_equal(draws(), "2 1 ");
}

static void assert_sees(goral_vec3 point, float x, float y) {
    draw(0);
    goral_vec3 seen = goral_mat4_project_point(
        gr_lens_of_camera(scene, goral_scene_camera(scene).index, &list->view).world_to_clip,
        point);
    assert_vec3(seen, x, y, 0, 1);
    assert_vec3(seen, x, y, seen.z, 1e-5);
}

TEST(cameras_project_as_described) {
    begin();
    assert_sees((goral_vec3){100, 25, 0}, 1, 0.5f);
    goral_scene_set_settings(scene, &(goral_scene_settings){.pixels_per_unit = 10});
    assert_sees((goral_vec3){10, 2.5f, 0}, 1, 0.5f);

    goral_object flat = goral_object_create(
        scene, &(goral_object_desc){.position = {5, 0, 0}, .scale = GORAL_SET({3, -3, 3})});
    goral_object deep = goral_object_create(scene, &(goral_object_desc){.position = {0, 0, 4}});
    goral_camera_add(scene, deep, &(goral_camera_desc){.fov = GORAL_PI / 2});
    goral_camera_add(scene, flat, &(goral_camera_desc){.ortho_height = 4});
    assert_object(goral_scene_camera(scene), flat);
    assert_sees((goral_vec3){7, -2, 0}, 0.5f, -1);
    goral_scene_set_settings(scene, &(goral_scene_settings){.camera = deep});
    assert_sees((goral_vec3){4, 2, 0}, 0.5f, 0.5f);
    assert_sees((goral_vec3){4, 2, -4}, 0.25f, 0.25f);
    goral_camera_remove(scene, deep);
    assert_object(goral_scene_camera(scene), flat);

    assert_false(goral_camera_add(scene, deep, &(goral_camera_desc){.fov = 45}));
    assert_scene_error(scene, "45 radians");
    assert_false(goral_camera_add(scene, deep, &(goral_camera_desc){.near_plane = GORAL_SET(0)}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sprites_are_drawn_by_layer_then_order_then_depth_then_hierarchy),
        cmocka_unit_test(sprites_that_tie_and_share_a_sheet_go_in_one_draw),
        cmocka_unit_test(a_clip_that_crosses_pages_changes_draw),
        cmocka_unit_test(frames_with_no_object_rank_among_the_rest),
        cmocka_unit_test(a_picture_lies_between_the_last_two_steps),
        cmocka_unit_test(a_child_of_a_turning_parent_is_drawn_on_its_arc),
        cmocka_unit_test(records_kept_from_picture_to_picture_equal_those_worked_out_afresh),
        cmocka_unit_test(every_simd_path_interpolates_a_run_as_one_at_a_time_does),
        cmocka_unit_test(every_simd_path_grows_a_box_round_any_count_of_points),
        cmocka_unit_test(a_sprite_out_of_view_still_settles_which_group_comes_first),
        cmocka_unit_test(cameras_project_as_described),
    };
    return cmocka_run_group_tests(tests, NULL, end);
}
