#include "assets/scene_files.h"

TEST(every_key_is_saved_as_it_was_read) {
    static const char text[] =
        "{'goral':1,'show_motion':true,'objects':["
        "{'name':'hero','walker':{'path':[[0,0,5],[2,0,9]],'next_point':1,'loop':true,'speed':0.9,"
        "'facing':[1,0,0],'step_height':0.3,'slope_limit':30,'stride':1.2,'lift':0,'bounce':2,"
        "'sway':0.5,'arm_swing':0,'crouch':0.25,'lean':10,'width':0.1,'ground':[0,3],'weight':0.5,"
        "'scrambles':true,'touches_walls':true},'ragdoll':{'parts':{'leftUpperArm':{'strength':0.5,"
        "'loose':true,"
        "'mass':3,'thickness':2,'cone':30,'lower':-10,'upper':10}},'face_up':'sit "
        "up','mode':'powered','mass':60,"
        "'strength':2,'unpinned':true,'friction':0.5,'ignores':[1],'topple_speed':1,'rise_after':0}"
        "}"
        ","
        "{'name':'other','foot_ik':{'weight':0.5,'ground':[2],'airborne':true}},"
        "{'name':'grip','ik':{'character':'hero','kind':'chain','joint':'leftHand','root':'spine',"
        "'limits':{'chest':{'stiffness':0.5,'hinge':[1,0,0],'lower':-10,'upper':45}},"
        "'weight':0.75,'turns':true,'pole':'other','softness':0.1}}]}";
    world w;
    open_world(&w);
    load_scene(&w, text);
    assert_saves_as(&w, text);
    goral_walker_desc desc =
        goral_walker_describe(goral_object_walker(w.scene, goral_object_find(w.scene, "hero")));
    assert_near(desc.slope_limit.value, GORAL_PI / 6, 1e-6);
    assert_vec3(desc.path[1], 2, 0, 9, 0);
    close_world(&w);
}

TEST(a_mistake_is_named) {
    world w;
    open_world(&w);
    assert_load_refused(&w, "{'goral':1,'objects':[{'walker':{'stride':9}}]}", "stride");
    assert_load_refused(&w, "{'goral':1,'objects':[{'walker':{'path':[1,2,3]}}]}", "path");
    assert_load_refused(&w, "{'goral':1,'objects':[{'ragdoll':{'mode':'dead'}}]}", "limp");
    assert_load_refused(&w, "{'goral':1,'objects':[{'foot_ik':{'weight':2}}]}", "weight");
    assert_load_refused(&w, "{'goral':1,'objects':[{'ik':{'kind':'arm'}}]}", "limb");
    close_world(&w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_is_saved_as_it_was_read),
        cmocka_unit_test(a_mistake_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
