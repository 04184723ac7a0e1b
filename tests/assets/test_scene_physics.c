#include "assets/scene_files.h"
#include "physics/world.h"

#include <stdio.h>

TEST(every_key_is_saved_as_it_was_read) {
    static const char text[] =
        "{'goral':1,'gravity':[0,-3,0],'substeps':8,'show_colliders':true,'objects':["
        "{'name':'post','collider':[{'shape':'cylinder','radius':2},"
        "{'shape':'box','position':[0,1,0],'friction':0,'categories':[1,63],'one_way':true}]},"
        "{'name':'gate','body':{'mass':2,'velocity':[1,0,0],'freeze_rotation':'xz'},"
        "'collider':{'size':[1,2,3],'restitution':0.5},"
        "'constraint':{'kind':'hinge','other':'post','lower_angle':-90,'upper_angle':45,"
        "'strength':5,'turn_speed':30,'break_force':100}}]}";
    world w;
    open_world(&w);
    load_scene(&w, text);
    assert_saves_as(&w, text);
    goral_constraint_desc desc = goral_constraint_describe(
        goral_scene_physics(w.scene),
        goral_object_constraint(w.scene, goral_object_find(w.scene, "gate")));
    assert_near(desc.lower.value, -GORAL_PI / 2, 1e-6);
    assert_near(desc.drive.speed, GORAL_PI / 6, 1e-6);
    close_world(&w);
}

TEST(a_game_saved_in_full_swing_goes_on_as_it_would_have) {
    world w;
    open_world(&w);
    load_scene(&w,
               "{'goral':1,'objects':[{'name':'bob','position':[2,0,0],'collider':{},"
               "'body':{'freeze_rotation':'yx'},'constraint':{'anchor':[-2,0,0]}},"
               "{'name':'hero','position':[9,0,0],'mover':{'walk':[1,0,0],'slope_limit':30}}]}");
    run_steps(w.scene, 20);
    char saved[2048];
    snprintf(saved, sizeof saved, "%s", saved_text(&w, "swing.json"));
    goral_vec3 places[2][2];
    for (int i = 0; i < 2; i++) {
        run_steps(w.scene, 30);
        places[i][0] = goral_object_position(w.scene, goral_object_find(w.scene, "bob"));
        places[i][1] = goral_object_position(w.scene, goral_object_find(w.scene, "hero"));
        load_scene(&w, saved);
    }
    for (int k = 0; k < 2; k++)
        assert_vec3(places[1][k], places[0][k].x, places[0][k].y, places[0][k].z, 5e-3);
    assert_true(places[0][0].y < -1 && places[0][1].x > 9.8f);
    close_world(&w);
}

TEST(a_mistake_is_named) {
    world w;
    open_world(&w);
    assert_load_refused(&w, "{'goral':1,'objects':[{'collider':{'shape':'cone'}}]}", "cylinder");
    assert_load_refused(&w, "{'goral':1,'objects':[{'collider':[{},{'restitution':2}]}]}",
                        "restitution");
    assert_load_refused(&w, "{'goral':1,'objects':[{'body':{'freeze_position':'w'}}]}",
                        "freeze_position");
    assert_load_refused(&w, "{'goral':1,'objects':[{'body':{},'mover':{}}]}", "both");
    assert_load_refused(&w, "{'goral':1,'objects':[{'constraint':{'kind':'hinge','lower':-9}}]}",
                        "lower_angle");
    assert_load_refused(&w, "{'goral':1,'substeps':99}", "substeps");
    close_world(&w);
}

TEST(an_override_may_swap_a_body_a_mover_and_a_mesh_in_any_way) {
    static const char *const kinds[] = {
        "'body':null,'mover':null,'collider':{'shape':'mesh'}",
        "'body':{'type':'static'},'mover':null,'collider':{'shape':'mesh'}",
        "'body':{'type':'dynamic'},'mover':null,'collider':{'shape':'hull'}",
        "'body':null,'mover':{},'collider':null"};
    for (int i = 0; i < 16; i++) {
        world w;
        char text[256];
        open_world(&w);
        snprintf(text, sizeof text, "{'goral':1,'objects':[{'name':'rock','mesh':{},%s}]}",
                 kinds[i / 4]);
        add_text(w.assets, "rock.json", text);
        snprintf(text, sizeof text, "{'goral':1,'objects':[{'prefab':'rock.json',%s}]}",
                 kinds[i % 4]);
        load_scene(&w, text);
        run_steps(w.scene, 60);
        assert_near(goral_object_position(w.scene, goral_object_find(w.scene, "rock")).y,
                    i % 4 < 2 ? 0 : -9.81 / 2, 0.03);
        close_world(&w);
    }
}

TEST(a_save_loads_wherever_an_object_was_put_and_however_it_was_scaled) {
    static const char *const kinds[] = {
        "'collider':{'shape':'capsule'}", "'collider':{},'body':{'type':'kinematic'}",
        "'mesh':{},'collider':{'shape':'hull'}", "'mover':{},'collider':{'trigger':true}"};
    static const goral_vec3 scales[] = {{0, 0, 0}, {1, 0, 1}, {1e9f, 1, 1}, {1, 1, 1}};
    for (int i = 0; i < 32; i++) {
        char text[160];
        snprintf(text, sizeof text, "{'goral':1,'objects':[{'name':'coin',%s}]}", kinds[i % 4]);
        world w;
        open_world(&w);
        load_scene(&w, text);
        goral_object coin = goral_object_find(w.scene, "coin");
        goral_object_set_scale(w.scene, coin, scales[i / 4 % 4]);
        goral_object_set_position(w.scene, coin, (goral_vec3){i < 16 ? 0 : -1e6f, 0, 0});
        load_scene(&w, saved_text(&w, "save.json"));
        coin = goral_object_find(w.scene, "coin");
        assert_near(goral_object_scale(w.scene, coin).x, scales[i / 4 % 4].x, 0);
        goral_physics *physics = goral_scene_physics(w.scene);
        goral_body body = goral_object_body(w.scene, coin);
        assert_near(goral_body_describe(physics, body).position.x, i < 16 ? 0 : -1e5, 0);
        assert_int_equal(goral_body_colliders(physics, body, NULL, 0), 1 + (i % 4 == 3));
        assert_true(goral_scene_step(w.scene, NULL));
        close_world(&w);
    }
}

static goral_aabb collider_bounds(world *w, const char *name) {
    goral_body body = goral_object_body(w->scene, goral_object_find(w->scene, name));
    goral_collider collider;
    assert_int_equal(goral_body_colliders(goral_scene_physics(w->scene), body, &collider, 1), 1);
    const gr_collider *c = &goral_scene_physics(w->scene)->state.colliders.items[collider.index];
    return gr_form_bounds(&c->form, c->frame);
}

TEST(a_loaded_collider_is_the_one_that_was_saved_whatever_its_units_scale_and_source) {
    static const struct {
        const char *keys;
        float scale; // that makes it a metre wide
    } kinds[] = {
        {"'collider':{'size':[1e-4,1e-4,1e-4]}", 1e4f},
        {"'collider':{'size':[1e6,1e6,1e6],'position':[0,2e5,0]}", 1e-6f},
        {"'collider':{'shape':'capsule','radius':5e5}", 1e-6f},
        {"'collider':{'shape':'hull'},'mesh':{'size':[100,100,100]}", 0.01f},
        {"'collider':{'shape':'hull'},'mesh':{'size':[1e-4,1e-4,1e-4]}", 1e4f},
        {"'collider':{'shape':'mesh'},'mesh':{'size':[1e6,1e6,1e6]}", 1e-6f},
    };
    static const goral_vec3 changes[] = {{1, 1, 1}, {0, 0, 0}, {1, 0, 1}, {1e6f, 1e6f, 1e6f}};
    for (int i = 0; i < 48; i++) {
        char text[200];
        snprintf(text, sizeof text, "{'goral':1,'objects':[{'name':'coin','scale':%g,%s}]}",
                 (double)kinds[i % 6].scale, kinds[i % 6].keys);
        world w;
        open_world(&w);
        load_scene(&w, text);
        goral_object coin = goral_object_find(w.scene, "coin");
        int change = i / 6 % 4;
        goral_object_set_scale(w.scene, coin,
                               goral_vec3_scale(changes[change], kinds[i % 6].scale));
        if (i >= 24)
            assert_true(goral_mesh_add(
                w.scene, coin,
                &(goral_mesh_desc){.shape = GORAL_PRIMITIVE_PLANE,
                                   .size = {1 / kinds[i % 6].scale, 0, 1 / kinds[i % 6].scale}}));
        goral_aabb before = collider_bounds(&w, "coin");
        load_scene(&w, saved_text(&w, "save.json"));
        goral_aabb after = collider_bounds(&w, "coin");
        assert_memory_equal(&after, &before, sizeof after);
        if (change < 3)
            assert_near(after.max.x - after.min.x, change == 1 ? 0.001 : 1, 0.002);
        assert_true(goral_scene_step(w.scene, NULL));
        close_world(&w);
    }
}

TEST(a_dynamic_body_is_refused_a_mesh_even_while_that_is_empty_or_shrunk) {
    world w;
    open_world(&w);
    assert_load_refused(&w, "{'goral':1,'objects':[{'body':{},'collider':{'shape':'tiles'}}]}",
                        "no inside");
    assert_load_refused(
        &w, "{'goral':1,'objects':[{'scale':0,'mesh':{},'body':{},'collider':{'shape':'mesh'}}]}",
        "no inside");
    load_scene(
        &w,
        "{'goral':1,'objects':[{'name':'rock','scale':0,'mesh':{},'collider':{'shape':'mesh'}}]}");
    goral_object rock = goral_object_find(w.scene, "rock");
    assert_false(goral_body_add(w.scene, rock, NULL));
    assert_scene_error(w.scene, "no inside");

    goral_physics *physics = goral_scene_physics(w.scene);
    assert_true(goral_body_add(w.scene, rock, &(goral_body_desc){.type = GORAL_BODY_KINEMATIC}));
    assert_false(goral_body_set(physics, goral_object_body(w.scene, rock), NULL));
    assert_contains(goral_physics_error(physics)->message, "no inside");
    goral_colliders_remove(w.scene, rock);
    assert_true(goral_body_set(physics, goral_object_body(w.scene, rock), NULL));
    close_world(&w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_is_saved_as_it_was_read),
        cmocka_unit_test(a_game_saved_in_full_swing_goes_on_as_it_would_have),
        cmocka_unit_test(a_mistake_is_named),
        cmocka_unit_test(an_override_may_swap_a_body_a_mover_and_a_mesh_in_any_way),
        cmocka_unit_test(a_save_loads_wherever_an_object_was_put_and_however_it_was_scaled),
        cmocka_unit_test(
            a_loaded_collider_is_the_one_that_was_saved_whatever_its_units_scale_and_source),
        cmocka_unit_test(a_dynamic_body_is_refused_a_mesh_even_while_that_is_empty_or_shrunk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
