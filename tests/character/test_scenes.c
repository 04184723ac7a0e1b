// A humanoid's roles where a scene wants the name of a joint.
#include "rig.h"
#include "support/crane.h"

TEST(a_role_will_do_for_a_joint_even_in_an_alias) {
    rig_plan plan = plain_plan();
    plan.names = NO_NAMES;
    rig *r = rig_create(plan);
    goral_scene *scene = new_scene();
    goral_object hero = add_crane(scene, (goral_model_desc){.model = r->model});
    assert_int_equal(goral_object_find_joint(scene, hero, "head"), rig_joint(r, GORAL_ROLE_HEAD));
    goral_animator_desc desc = {
        .graph = {.aliases = LIST_OF(goral_joint_alias, {"grip", "rightHand"}),
                  .layers = LIST_OF(goral_animation_layer, {"fist", .from = "grip"})}};
    for (; desc.graph.layer_count >= 0; desc.graph.layer_count--) {
        assert_true(goral_animator_add(scene, hero, &desc));
        assert_int_equal(goral_object_find_joint(scene, hero, "grip"),
                         rig_joint(r, GORAL_ROLE_RIGHT_HAND));
    }
    goral_scene_destroy(scene);
    rig_destroy(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_role_will_do_for_a_joint_even_in_an_alias),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
