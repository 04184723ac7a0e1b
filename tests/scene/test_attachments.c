// Objects that follow a joint of their parent's model.
#include "scene/state.h"
#include "support/crane.h"

#define assert_at(scene, object, x, y, z) \
    assert_vec3(goral_object_world_position(scene, object), x, y, z, 1e-3)

static goral_object attach(goral_scene *scene, goral_object parent, goral_attachment_desc desc) {
    goral_object object = new_object(scene, "sword", parent);
    assert_true(goral_attachment_add(scene, object, &desc));
    return object;
}

static float drawn_x(const goral_scene *scene, goral_object object, float lag) {
    return gr_transforms_world(&scene->transforms, &scene->tree, object.index, lag).m[12];
}

TEST(it_follows_the_joint_with_its_own_offset) {
    goral_scene *scene = new_scene();
    goral_object crane = add_crane(scene, (goral_model_desc){.clip = "swing"});
    goral_object_set_position(scene, crane, (goral_vec3){0, 0, 5});
    goral_object_set_scale(scene, crane, (goral_vec3){2, 2, 2});
    goral_object sword = attach(
        scene, crane, (goral_attachment_desc){"hand", {0.5f, 0, 0}, .scale = GORAL_SET({3, 3, 3})});
    goral_object tip =
        goral_object_create(scene, &(goral_object_desc){.parent = sword, .position = {0.5f, 0, 0}});
    for (int step = 0; step < 60; step++) {
        double angle = (double)GORAL_PI / 2 * step / 60;
        assert_at(scene, sword, 3 * cosf((float)angle), 2 + 3 * sinf((float)angle), 5);
        assert_at(scene, tip, 6 * cosf((float)angle), 2 + 6 * sinf((float)angle), 5);
        run_steps(scene, 1);
    }
    goral_scene_destroy(scene);
}

TEST(an_attached_model_carries_attachments_of_its_own) {
    goral_scene *scene = new_scene();
    goral_object rider = add_crane(scene, (goral_model_desc){.clip = "lift"});
    goral_object horse = add_crane(scene, (goral_model_desc){.clip = "reach"});
    goral_object sword = attach(scene, rider, (goral_attachment_desc){.joint = "hand"});
    assert_true(goral_object_set_parent(scene, rider, horse, GORAL_KEEP_LOCAL));
    assert_true(goral_attachment_add(scene, rider, &(goral_attachment_desc){.joint = "hand"}));
    run_steps(scene, 30);
    assert_at(scene, sword, 2 + 1, 1 + 2, 0);
    assert_true(goral_animator_seek(goral_object_animator(scene, horse), NULL, 0, NULL));
    assert_at(scene, sword, 1 + 1, 1 + 2, 0);
    goral_scene_destroy(scene);
}

static void raise_hand(const goral_step *step) {
    goral_pose *pose = goral_animator_pose(goral_object_animator(step->scene, step->self));
    goral_transform hand = goral_pose_joint(pose, CRANE_HAND);
    hand.position.y += 2;
    goral_pose_set_joint(pose, CRANE_HAND, hand);
}

TEST(it_is_drawn_between_steps_whatever_is_asked_meanwhile) {
    goral_scene *scene = new_scene();
    goral_object crane =
        add_crane(scene, (goral_model_desc){.clip = "reach", .speed = GORAL_SET(6)});
    goral_object sword = attach(scene, crane, (goral_attachment_desc){.joint = "hand"});
    goral_behaviour_add(scene, crane, &(goral_behaviour_desc){.pose = raise_hand});
    run_steps(scene, 5);
    assert_at(scene, sword, 2, 3, 0);
    assert_near(drawn_x(scene, sword, 0.5f), 1.9, 1e-3);
    goral_animator *animator = goral_object_animator(scene, crane);
    assert_at(scene, sword, 2, 3, 0);
    assert_near(drawn_x(scene, sword, 0.5f), 1.9, 1e-3);
    assert_true(goral_animator_seek(animator, NULL, 0, NULL));
    assert_near(goral_object_world_position(scene, sword).x, 1, 1e-3);
    assert_near(drawn_x(scene, sword, 0.5f), 1, 1e-3);
    goral_scene_destroy(scene);
}

TEST(it_changes_hands_and_can_be_dropped) {
    goral_scene *scene = new_scene();
    goral_object giver = add_crane(scene, (goral_model_desc){.clip = "reach"});
    goral_object taker = add_crane(scene, (goral_model_desc){.clip = "lift"});
    goral_object sword = attach(scene, giver, (goral_attachment_desc){.joint = "hand"});
    run_steps(scene, 30);
    assert_true(goral_object_set_parent(scene, sword, taker, GORAL_KEEP_WORLD));
    assert_at(scene, sword, 1, 2, 0);
    run_steps(scene, 30);
    goral_object twin = goral_object_first_child(scene, goral_object_clone(scene, taker));
    goral_attachment_remove(scene, sword);
    run_steps(scene, 30);
    assert_at(scene, sword, 1, 3, 0);
    assert_at(scene, twin, 1, 4, 0);
    goral_scene_destroy(scene);
}

TEST(it_waits_for_a_model_and_says_so) {
    test_log log = {0};
    goral_scene *scene = goral_scene_create(&(goral_scene_desc){.log = test_log_sink(&log)}, NULL);
    goral_object holder = new_object(scene, "holder", no_object);
    goral_object sword = attach(scene, holder, (goral_attachment_desc){.joint = "hand"});
    run_steps(scene, 3);
    assert_int_equal(log.count, 1);
    assert_contains(log.text, "sword: its attachment does nothing");
    goral_model *model = new_crane();
    assert_true(goral_model_add(scene, holder, &(goral_model_desc){.model = model}));
    assert_at(scene, sword, 1, 1, 0);
    goral_scene_destroy(scene);
    assert_int_equal(log.count, 1);
    goral_model_release(model);
}

TEST(a_joint_that_is_not_there_is_refused_with_those_that_are) {
    goral_scene *scene = new_scene();
    goral_object crane = add_crane(scene, (goral_model_desc){0});
    goral_object sword = attach(scene, crane, (goral_attachment_desc){.joint = "arm"});
    assert_false(goral_attachment_add(scene, sword, &(goral_attachment_desc){.joint = "claw"}));
    assert_scene_error(scene, "\"root\", \"arm\", \"hand\"");
    assert_false(goral_attachment_add(scene, sword, &(goral_attachment_desc){0}));
    assert_false(
        goral_attachment_add(scene, sword, &(goral_attachment_desc){"hand", .position.x = NAN}));
    assert_at(scene, sword, 0, 1, 0);
    assert_int_equal(goral_object_find_joint(scene, crane, "leftHand"), -1);
    assert_scene_error(scene, "humanoid");
    assert_true(goral_animator_add(
        scene, crane,
        &(goral_animator_desc){
            .graph = {.aliases = LIST_OF(goral_joint_alias, {"claw", "hand"})}}));
    assert_int_equal(goral_object_find_joint(scene, crane, "claw"), CRANE_HAND);
    goral_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_follows_the_joint_with_its_own_offset),
        cmocka_unit_test(an_attached_model_carries_attachments_of_its_own),
        cmocka_unit_test(it_is_drawn_between_steps_whatever_is_asked_meanwhile),
        cmocka_unit_test(it_changes_hands_and_can_be_dropped),
        cmocka_unit_test(it_waits_for_a_model_and_says_so),
        cmocka_unit_test(a_joint_that_is_not_there_is_refused_with_those_that_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
