#include "support/crane.h"

#define AT(x, y, z) ((goral_vec3){(float)(x), (float)(y), (float)(z)})

static const goral_body_desc dynamic, kinematic = {.type = GORAL_BODY_KINEMATIC};
static const goral_object_collider cube, ball = {.shape = GORAL_COLLIDER_SPHERE};

static goral_object add(goral_scene *scene, goral_vec3 position, goral_object_collider collider,
                        const goral_body_desc *body) {
    goral_object object = goral_object_create(scene, &(goral_object_desc){.position = position});
    assert_true(goral_colliders_add(scene, object, &collider, 1));
    assert_true(!body || goral_body_add(scene, object, body));
    return object;
}

static goral_scene *scene_with_floor(void) {
    goral_scene *scene = new_scene();
    add(scene, AT(0, -1, 0), (goral_object_collider){.size = {99, 2, 99}}, NULL);
    return scene;
}

// Of what lies under a point, or -9.
static float height_at(goral_scene *scene, float x, float z) {
    goral_touch touch = {.point.y = -9};
    run_steps(scene, 1);
    goral_physics_ray(goral_scene_physics(scene), AT(x, 50, z), AT(0, -59, 0), NULL, &touch);
    return touch.point.y;
}

TEST(an_object_and_its_body_follow_each_other) {
    goral_scene *scene = scene_with_floor();
    goral_object crate = add(scene, AT(0, 3, 0), cube, &dynamic);
    run_steps(scene, 120);
    assert_vec3(goral_object_position(scene, crate), 0, 0.5, 0, 0.02);
    assert_object(goral_body_object(scene, goral_object_body(scene, crate)), crate);
    goral_object_set_position(scene, crate, AT(7, 3, 0));
    goral_object_set_scale(scene, crate, AT(1, 3, 1));
    run_steps(scene, 120);
    assert_vec3(goral_object_position(scene, crate), 7, 1.5, 0, 0.02);
    goral_body_remove(scene, crate);
    goral_object_set_position(scene, crate, AT(7, 5, 0));
    assert_near(height_at(scene, 7, 0), 6.5, 1e-3);
    goral_colliders_remove(scene, crate);
    assert_near(height_at(scene, 7, 0), 0, 1e-3);
    assert_false(goral_object_body(scene, crate).index);
    goral_scene_destroy(scene);
}

TEST(a_mirrored_object_has_mirrored_colliders) {
    goral_scene *scene = new_scene();
    goral_object ramp = add(scene, AT(0, 0, 0),
                            (goral_object_collider){GORAL_COLLIDER_PLANE,
                                                    {9, 0, 9},
                                                    .position.x = 5,
                                                    .rotation = {0, 0, 0.38268f, 0.92388f}},
                            NULL);
    assert_near(height_at(scene, 7, 0), 2, 1e-3);
    goral_object_set_scale(scene, ramp, AT(-2, 2, 2));
    assert_near(height_at(scene, -14, 0), 4, 1e-3);
    goral_scene_destroy(scene);
}

TEST(a_dynamic_child_moves_in_the_world_and_a_static_one_is_carried) {
    goral_scene *scene = new_scene();
    goral_scene_set_settings(scene, &(goral_scene_settings){.physics.gravity.set = true});
    goral_object parent = add(scene, AT(0, 0, 0), cube,
                              &(goral_body_desc){.velocity.x = 1, .angular_velocity.y = GORAL_PI});
    goral_object_set_scale(scene, parent, AT(2, 2, 2));
    goral_object children[3];
    const goral_body_desc *bodies[] = {&(goral_body_desc){.velocity.z = 1, .angular_velocity.x = 1},
                                       &(goral_body_desc){.asleep = true}, NULL};
    for (int i = 0; i < 3; i++) {
        children[i] = goral_object_create(
            scene, &(goral_object_desc){.parent = parent, .position = AT(3, 3 * i, 0)});
        assert_true(goral_colliders_add(scene, children[i], &cube, 1));
        assert_true(!bodies[i] || goral_body_add(scene, children[i], bodies[i]));
    }
    run_steps(scene, 60);
    goral_transform first = goral_mat4_to_transform(goral_object_world_matrix(scene, children[0]));
    assert_vec3(first.position, 6, 0, 1, 1e-3);
    assert_near(fabsf(first.rotation.x), sin(0.5), 1e-3);
    assert_vec3(goral_object_world_position(scene, children[1]), 6, 6, 0, 1e-3);
    assert_vec3(
        goral_body_transform(goral_scene_physics(scene), goral_object_body(scene, children[2]))
            .position,
        -5, 12, 0, 1e-2);
    goral_scene_destroy(scene);
}

TEST(a_kinematic_object_that_the_game_moves_carries_a_body_and_a_turning_mover) {
    goral_scene *scene = new_scene();
    goral_object raft =
        add(scene, AT(9, 9, 9), (goral_object_collider){.size = {9, 1, 9}}, &kinematic);
    goral_object_set_position(scene, raft, AT(0, -0.5, 0));
    goral_object crate = add(scene, AT(2, 0.5, 0), cube, &dynamic);
    goral_object hero = add(scene, AT(0, 0, 0), (goral_object_collider){.trigger = true}, NULL);
    assert_true(goral_mover_add(scene, hero, NULL));
    assert_false(goral_body_add(scene, hero, NULL));
    assert_scene_error(scene, "both a body and a mover");
    run_steps(scene, 2);
    for (int i = 1; i <= 120; i++) {
        goral_object_set_position(scene, raft, AT(0, -0.5, i / 120.0));
        goral_object_set_rotation(scene, hero, goral_quat_from_euler(AT(0, i / 60.0, 0)));
        run_steps(scene, 1);
    }
    run_steps(scene, 30);
    assert_vec3(goral_object_position(scene, hero), 0, 0, 1, 0.01);
    assert_vec3(goral_object_position(scene, crate), 2, 0.5, 1, 0.02);
    assert_int_equal(
        goral_body_colliders(goral_scene_physics(scene), goral_object_body(scene, hero), NULL, 0),
        2);
    goral_scene_destroy(scene);
}

TEST(a_hull_or_a_mesh_follows_the_objects_own_mesh) {
    for (goral_collider_shape shape = GORAL_COLLIDER_HULL; shape <= GORAL_COLLIDER_MESH; shape++) {
        goral_scene *scene = new_scene();
        goral_object rock =
            add(scene, AT(0, 0, 0), (goral_object_collider){shape, .position.y = 1}, NULL);
        assert_near(height_at(scene, 0, 0), -9, 0);
        goral_mesh_add(scene, rock, &(goral_mesh_desc){.size = {1, 4, 1}});
        assert_near(height_at(scene, 0.1f, 0.2f), 3, 1e-3);
        assert_int_equal(goral_body_add(scene, rock, NULL), shape == GORAL_COLLIDER_HULL);
        goral_scene_destroy(scene);
    }
}

TEST(a_hull_or_a_mesh_may_be_made_of_a_model_at_rest) {
    goral_scene *scene = new_scene();
    goral_model *crane = new_crane();
    for (goral_collider_shape shape = GORAL_COLLIDER_HULL; shape <= GORAL_COLLIDER_MESH; shape++) {
        goral_object given =
            add(scene, AT(0, 0, 0), (goral_object_collider){.shape = shape, .model = crane}, NULL);
        goral_object own = add(scene, AT(0, 0, 5), (goral_object_collider){.shape = shape}, NULL);
        assert_near(height_at(scene, 1.05f, 0.05f), 1.1, 1e-3);
        assert_near(height_at(scene, 1.15f, 0), -9, 0);
        assert_near(height_at(scene, 1, 5), -9, 0);
        goral_model_add(scene, own, &(goral_model_desc){.model = crane});
        assert_near(height_at(scene, 1, 5), 1.1, 1e-3);
        goral_model_remove(scene, own);
        assert_near(height_at(scene, 1, 5), -9, 0);
        goral_object_destroy(scene, given);
        goral_object_destroy(scene, own);
    }
    goral_model_release(crane);
    goral_scene_destroy(scene);
}

TEST(a_height_map_collides_where_it_is_shown) {
    const uint8_t pixels[2][3][4] = {{{0}, {51}, {255}}, {{0}, {102}, {0}}};
    goral_image *map =
        goral_image_create(&(goral_image_desc){.size = {3, 2}, .pixels = pixels[0][0]}, NULL);
    goral_scene *scene = new_scene();
    goral_object_collider field = {GORAL_COLLIDER_PLANE, {8, 5, 4}, .height_map = map};
    goral_object hill = add(scene, AT(0, 1, 0), field, NULL);
    assert_near(height_at(scene, 0, 0), 2.5, 1e-3);
    assert_near(height_at(scene, 3.999f, -1.999f), 6, 1e-2);
    float between = height_at(scene, 1, -1);
    goral_object_set_scale(scene, hill, AT(-1, 2, 1));
    assert_near(height_at(scene, -3.999f, -1.999f), 11, 2e-2);
    goral_object_set_scale(scene, hill, AT(0, 0, 0));
    assert_true(goral_colliders_add(scene, hill, &field, 1));
    goral_object_set_scale(scene, hill, AT(1, 1, 1));
    goral_colliders_add(scene, hill, &(goral_object_collider){.shape = GORAL_COLLIDER_MESH}, 1);
    assert_true(goral_mesh_add(
        scene, hill, &(goral_mesh_desc){GORAL_PRIMITIVE_PLANE, field.size, .height_map = map}));
    assert_near(height_at(scene, 1, -1), between, 1e-3);
    field.shape = GORAL_COLLIDER_BOX;
    assert_false(goral_colliders_add(scene, hill, &field, 1));
    assert_scene_error(scene, "height_map");
    goral_image_release(map);
    goral_scene_destroy(scene);
}

TEST(a_body_at_rest_follows_any_change_above_it) {
    goral_scene *scene = new_scene();
    goral_object many[70];
    goral_vec3 places[COUNT_OF(many)];
    for (size_t i = 0; i < COUNT_OF(many); i++) {
        many[i] = new_object(scene, NULL, no_object);
        places[i] = AT(0, 3, 0);
    }
    goral_object block = add(scene, AT(0, 0, 0), cube, NULL);
    goral_object_set_parent(scene, block, new_object(scene, NULL, many[63]), GORAL_KEEP_LOCAL);
    run_steps(scene, 5);
    goral_objects_set_positions(scene, many, places, COUNT_OF(many));
    assert_near(height_at(scene, 0, 0), 3.5, 1e-3);
    goral_object_set_scale(scene, many[63], AT(1, 4, 1));
    assert_near(height_at(scene, 0, 0), 5, 1e-3);
    goral_body_destroy(goral_scene_physics(scene), goral_object_body(scene, block));
    assert_near(height_at(scene, 0, 0), 5, 1e-3);
    goral_scene_destroy(scene);
}

TEST(a_refused_collider_leaves_the_old_ones) {
    goral_scene *scene = new_scene();
    goral_object block = add(scene, AT(0, 0, 0), cube, NULL);
    const goral_object_collider two[] = {{.position.y = 4}, {GORAL_COLLIDER_SPHERE, .radius = -1}};
    assert_false(goral_colliders_add(scene, block, two, 2));
    assert_scene_error(scene, "radius");
    assert_near(height_at(scene, 0, 0), 0.5, 1e-3);
    assert_int_equal(goral_colliders_describe(scene, block, NULL, 0), 1);
    goral_scene_destroy(scene);
}

// Tile 1 is solid, 2 is a slope that rises to the right, and 3 is scenery.
static goral_object add_level(goral_scene *scene, const char *layer) {
    goral_sheet *sheet = new_sheet(NULL, 0);
    const goral_map_object slope = {.shape = GORAL_MAP_SHAPE_POLYGON,
                                    .points = (goral_vec2[]){{0, 4}, {4, 0}, {4, 4}},
                                    .point_count = 3};
    const goral_property solid = {"solid", GORAL_PROPERTY_BOOL, .number = 1};
    const goral_tile_info tiles[] = {{0, .properties = {&solid, 1}},
                                     {1, .shapes = &slope, .shape_count = 1}};
    goral_tile cells[2][40] = {{[30] = 2, 2 | GORAL_TILE_FLIP_X, [35] = 3}};
    for (int i = 0; i < 40; i++)
        cells[1][i] = 1;
    goral_map *map = goral_map_create(
        &(goral_map_desc){
            .size = {40, 2},
            .cell = {4, 4},
            .tilesets = &(goral_tileset){.sheet = sheet, .tiles = tiles, .tile_count = 2},
            .tileset_count = 1,
            .layers =
                &(goral_map_layer){"ground", .blocks = &(goral_tile_block){{0, 0, 40, 2}, *cells},
                                   .block_count = 1},
            .layer_count = 1},
        NULL);
    goral_object level = add(
        scene, AT(0, 1, 0),
        (goral_object_collider){GORAL_COLLIDER_TILES, .layer = layer, .friction.set = true}, NULL);
    assert_true(
        goral_tilemap_add(scene, level, &(goral_tilemap_desc){map, .look.pixels_per_unit = 4}));
    goral_map_release(map);
    goral_sheet_release(sheet);
    return level;
}

TEST(solid_tiles_collide_by_their_shapes_and_follow_edits) {
    for (int named = 0; named < 2; named++) {
        goral_scene *scene = new_scene();
        goral_object level = add_level(scene, named ? "ground" : NULL);
        assert_near(height_at(scene, 17.5f, 0), 0, 1e-3);
        assert_near(height_at(scene, 30.25f, 0), 0.25, 1e-3);
        assert_near(height_at(scene, 31.25f, 0), 0.75, 1e-3);
        assert_near(height_at(scene, 35.5f, 0), named, 1e-3);
        goral_tilemap_set_tile(scene, level, "ground", (goral_point){17, 1}, 0);
        assert_near(height_at(scene, 17.5f, 0), -9, 0);
        goral_touch wall;
        assert_true(goral_physics_ray(goral_scene_physics(scene), AT(17.5, -0.5, 0), AT(5, 0, 0),
                                      NULL, &wall));
        assert_near(wall.distance, 0.5, 1e-3);
        goral_scene_destroy(scene);
    }
}

TEST(a_sprite_slides_over_tiles_with_no_bump) {
    goral_scene *scene = new_scene();
    add_level(scene, NULL);
    goral_object puck = add(scene, AT(2, 0.5, 0), cube,
                            &(goral_body_desc){.velocity.x = 10,
                                               .freeze_position = GORAL_AXES_Z,
                                               .freeze_rotation = GORAL_AXES_XY});
    run_steps(scene, 120);
    assert_vec3(goral_object_position(scene, puck), 22, 0.5, 0, 0.01);
    goral_scene_destroy(scene);
}

static void note_and_vanish(const goral_step *step, const goral_event *event) {
    assert_object(event->object, step->self);
    if (event->type == GORAL_EVENT_CONTACT_HIT) {
        *(goral_event *)step->context = *event;
        goral_object_destroy(step->scene, step->self);
    }
}

TEST(a_behaviour_hears_of_a_hit_from_its_own_side) {
    goral_scene *scene = new_scene();
    goral_object block = add(scene, AT(0, 0, 0), cube, NULL),
                 egg = add(scene, AT(0, 3, 0), ball, &dynamic);
    goral_event heard = {0};
    goral_behaviour_add(scene, egg,
                        &(goral_behaviour_desc){.event = note_and_vanish, .context = &heard});
    run_steps(scene, 60);
    assert_object(heard.other, block);
    assert_vec3(heard.normal, 0, -1, 0, 1e-3);
    assert_true(heard.speed > 6 && !goral_object_exists(scene, egg));
    goral_scene_destroy(scene);
}

TEST(a_clone_of_joined_bodies_is_joined_within_itself) {
    goral_scene *scene = new_scene();
    goral_object hook = add(scene, AT(0, 0, 0), cube, &kinematic);
    goral_object bob = add(scene, AT(0, -3, 0), ball, &dynamic);
    goral_object_set_parent(scene, bob, hook, GORAL_KEEP_WORLD);
    assert_true(goral_constraint_add(scene, bob, hook,
                                     &(goral_constraint_desc){.kind = GORAL_CONSTRAINT_DISTANCE}));
    run_steps(scene, 5);
    goral_object twin = goral_object_clone(scene, hook),
                 twin_bob = goral_object_first_child(scene, twin);
    goral_object_set_position(scene, twin, AT(9, 0, 0));
    goral_body_remove(scene, hook);
    run_steps(scene, 60);
    assert_vec3(goral_object_world_position(scene, twin_bob), 9, -3, 0, 0.01);
    assert_true(goral_object_constraint(scene, twin_bob).index &&
                !goral_object_constraint(scene, bob).index);
    assert_true(goral_object_world_position(scene, bob).y < -7);
    goral_scene_destroy(scene);
}

static bool build_and_step(goral_allocator allocator) {
    goral_scene *scene = goral_scene_create(&(goral_scene_desc){.allocator = allocator}, NULL);
    if (!scene)
        return false;
    const goral_object_collider two[] = {{.shape = GORAL_COLLIDER_HULL}, {.position.x = 1}};
    goral_object a = goral_object_create(scene, NULL), b = goral_object_create(scene, NULL);
    bool whole = goral_mesh_add(scene, a, NULL) && goral_colliders_add(scene, a, two, 2) &&
                 goral_body_add(scene, a, NULL) && goral_colliders_add(scene, b, &ball, 1) &&
                 goral_mover_add(scene, b, NULL) && goral_constraint_add(scene, a, b, NULL) &&
                 goral_object_constraint(scene, a).index && goral_object_clone(scene, b).index &&
                 goral_scene_step(scene, NULL);
    goral_scene_destroy(scene);
    return whole;
}

TEST(memory_may_run_out_anywhere) {
    refuse_each_allocation(build_and_step);
}

static void count_event(const goral_step *step, const goral_event *event) {
    (void)event;
    ++*(int *)step->context;
}

TEST(what_is_flipped_or_grows_stays_in_its_trigger_and_on_tiles_that_are_edited) {
    goral_scene *scene = new_scene();
    goral_object level = add_level(scene, NULL);
    goral_object zone =
        add(scene, AT(2, 1, 0), (goral_object_collider){.size = {3, 3, 3}, .trigger = true}, NULL);
    goral_object hero = add(scene, AT(2, 0.5, 0), cube, &dynamic);
    run_steps(scene, 60);
    int heard = 0;
    goral_behaviour_add(scene, hero,
                        &(goral_behaviour_desc){.event = count_event, .context = &heard});
    for (int i = 0; i < 10; i++) {
        goral_object_set_scale(scene, hero, AT(i % 2 ? 1 : -1, 1, 1));
        goral_object_set_scale(scene, zone, AT(1 + i, 1, 1));
        goral_tilemap_set_tile(scene, level, "ground", (goral_point){20 + i, 1}, 0);
        run_steps(scene, 1);
    }
    run_steps(scene, 60);
    assert_int_equal(heard, 0);
    for (int i = 0; i < 5; i++)
        goral_tilemap_set_tile(scene, level, "ground", (goral_point){i, 1}, 0);
    run_steps(scene, 60);
    assert_near(goral_object_position(scene, hero).y, 0.5 - 9.81 / 2, 0.1);
    goral_scene_destroy(scene);
}

TEST(a_mover_runs_over_a_hill_of_tiles_at_any_speed) {
    for (int speed = 2; speed <= 20; speed++) {
        goral_scene *scene = new_scene();
        goral_object level = add_level(scene, NULL);
        for (int x = 31; x < 34; x++)
            goral_tilemap_set_tile(scene, level, "ground", (goral_point){x, 0},
                                   x < 33 ? 1 : 2 | GORAL_TILE_FLIP_X);
        goral_object hero = goral_object_create(scene, &(goral_object_desc){.position.x = 28.5f});
        goral_mover_add(scene, hero,
                        &(goral_mover_desc){.step_height.set = speed % 2,
                                            .freeze_position = GORAL_AXES_Z,
                                            .walk.x = (float)speed});
        int steps = 480 / speed;
        run_steps(scene, steps);
        assert_vec3(goral_object_position(scene, hero), 28.5 + speed * steps / 60.0, 0, 0, 0.02);
        goral_scene_destroy(scene);
    }
}

TEST(a_box_slides_off_level_tiles_onto_a_slope) {
    goral_scene *scene = new_scene();
    goral_object level = add_level(scene, NULL);
    for (int x = 31; x < 35; x++)
        goral_tilemap_set_tile(scene, level, "ground", (goral_point){x, 0},
                               x < 34 ? 1 : 2 | GORAL_TILE_FLIP_X);
    const goral_body_desc upright = {.freeze_position = GORAL_AXES_Z,
                                     .freeze_rotation = GORAL_AXES_XYZ};
    goral_object box = add(scene, AT(32, 1.5, 0), cube, &upright);
    run_steps(scene, 30);
    goral_body_set_velocity(goral_scene_physics(scene), goral_object_body(scene, box), AT(2, 0, 0));
    run_steps(scene, 72);
    assert_vec3(goral_object_position(scene, box), 34.4, 1.5, 0, 0.01);
    goral_scene_destroy(scene);
}

TEST(a_mover_drops_right_through_one_way_tiles) {
    const float places[][2] = {{5, 0}, {30.5f, 0.5f}, {31.5f, 0.5f}};
    for (int i = 0; i < 3; i++) {
        goral_scene *scene = new_scene();
        goral_object level = add_level(scene, NULL);
        goral_colliders_add(scene, level,
                            &(goral_object_collider){GORAL_COLLIDER_TILES, .one_way = true}, 1);
        for (int x = 29; x < 33; x++)
            goral_tilemap_set_tile(scene, level, "ground", (goral_point){x, 1}, 0);
        goral_object hero =
            goral_object_create(scene, &(goral_object_desc){.position = {places[i][0], 1, 0}});
        goral_mover_add(scene, hero, NULL);
        run_steps(scene, 60);
        // On a slope of 45 degrees, its feet are higher than the ground beneath them.
        assert_near(goral_object_position(scene, hero).y,
                    places[i][1] + (i ? 0.3 * (sqrt(2) - 1) : 0), 0.01);
        goral_mover_drop(goral_scene_physics(scene), goral_object_body(scene, hero));
        run_steps(scene, 60);
        assert_true(goral_object_position(scene, hero).y < -4);
        goral_scene_destroy(scene);
    }
}

TEST(a_collider_shrinks_to_a_millimetre_and_goes_as_far_as_the_physics_reaches) {
    goral_scene *scene = new_scene();
    goral_object coin = add(scene, AT(0, 0, 0), cube, NULL);
    goral_object_set_scale(scene, coin, AT(1, 0, 1));
    assert_near(height_at(scene, 0, 0), 0.0005, 1e-4);
    goral_object_set_position(scene, coin, AT(0, -1e6, 0));
    assert_near(height_at(scene, 0, 0), -9, 0);
    goral_object_set_position(scene, coin, AT(0, 0, 0));
    goral_object_set_scale(scene, coin, AT(1, 1, 1));
    assert_near(height_at(scene, 0, 0), 0.5, 1e-4);
    goral_scene_destroy(scene);
}

TEST(a_wrong_collider_is_refused_at_any_scale) {
    const goral_object_collider wrong[] = {{GORAL_COLLIDER_CAPSULE, .height = 0.5f},
                                           {.size.y = -1},
                                           {.size.x = NAN},
                                           {GORAL_COLLIDER_SPHERE, .radius = INFINITY},
                                           {.position.z = NAN}};
    const char *const names[] = {"height", "size", "size", "radius", "position"};
    const goral_vec3 scales[] = {{1, 1, 1}, {1, 4, 1}, {0, 0, 0}};
    goral_scene *scene = new_scene();
    goral_object block = add(scene, AT(0, 0, 0), cube, NULL);
    for (int i = 0; i < 15; i++) {
        goral_object_set_scale(scene, block, scales[i / 5]);
        assert_false(goral_colliders_add(scene, block, &wrong[i % 5], 1));
        assert_scene_error(scene, names[i % 5]);
    }
    goral_scene_destroy(scene);
}

TEST(a_flat_hull_that_is_tilted_is_a_ramp) {
    goral_scene *scene = new_scene();
    goral_object ramp = add(scene, AT(0, 0, 0), cube, NULL);
    assert_true(goral_mesh_add(scene, ramp,
                               &(goral_mesh_desc){GORAL_PRIMITIVE_PLANE, .size = {10, 0, 10}}));
    const goral_object_collider tilted = {
        GORAL_COLLIDER_HULL, .position.y = 1,
        .rotation = goral_quat_from_axis_angle(AT(1, 0, 0), GORAL_PI / 4)};
    assert_true(goral_colliders_add(scene, ramp, &tilted, 1));
    assert_near(height_at(scene, 0, 2), -1, 2e-3);
    assert_near(height_at(scene, 0, -2), 3, 2e-3);
    goral_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_object_and_its_body_follow_each_other),
        cmocka_unit_test(a_mirrored_object_has_mirrored_colliders),
        cmocka_unit_test(a_dynamic_child_moves_in_the_world_and_a_static_one_is_carried),
        cmocka_unit_test(a_kinematic_object_that_the_game_moves_carries_a_body_and_a_turning_mover),
        cmocka_unit_test(a_hull_or_a_mesh_follows_the_objects_own_mesh),
        cmocka_unit_test(a_hull_or_a_mesh_may_be_made_of_a_model_at_rest),
        cmocka_unit_test(a_height_map_collides_where_it_is_shown),
        cmocka_unit_test(a_body_at_rest_follows_any_change_above_it),
        cmocka_unit_test(a_refused_collider_leaves_the_old_ones),
        cmocka_unit_test(solid_tiles_collide_by_their_shapes_and_follow_edits),
        cmocka_unit_test(a_sprite_slides_over_tiles_with_no_bump),
        cmocka_unit_test(a_behaviour_hears_of_a_hit_from_its_own_side),
        cmocka_unit_test(a_clone_of_joined_bodies_is_joined_within_itself),
        cmocka_unit_test(memory_may_run_out_anywhere),
        cmocka_unit_test(
            what_is_flipped_or_grows_stays_in_its_trigger_and_on_tiles_that_are_edited),
        cmocka_unit_test(a_mover_runs_over_a_hill_of_tiles_at_any_speed),
        cmocka_unit_test(a_box_slides_off_level_tiles_onto_a_slope),
        cmocka_unit_test(a_mover_drops_right_through_one_way_tiles),
        cmocka_unit_test(a_collider_shrinks_to_a_millimetre_and_goes_as_far_as_the_physics_reaches),
        cmocka_unit_test(a_wrong_collider_is_refused_at_any_scale),
        cmocka_unit_test(a_flat_hull_that_is_tilted_is_a_ramp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
