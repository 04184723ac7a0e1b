// What a reload does to a scene's components.
#include "assets/loading.h"
#include "assets/scratch_folder.h"
#include "support/stage.h"

#define SHEET(clips) \
    "{'goral_sheet': 1, 'source': 'a.png', 'grid': {'cell': [4, 4]}, 'clips': [" clips "]}"
#define WALK(fps)                                                                                \
    "{'name': 'walk', 'frames': [0, 1, 2, 3], 'fps': " #fps ", 'events': [{'frame': 0, 'name': " \
    "'left'}, {'frame': 2, 'name': 'right'}]}"
#define JUMP(frames) "{'name': 'jump', 'frames': " frames ", 'repeat': 1}"

static goral_assets *assets;
static goral_scene *scene;
static test_log heard;

static const goral_sheet *begin(const char *sheet) {
    goral_scene_destroy(scene);
    goral_assets_destroy(assets);
    heard = (test_log){0};
    assets = new_assets(&heard);
    scene = goral_scene_create(&(goral_scene_desc){.log = test_log_sink(&heard)}, NULL);
    save_text("a.png", "image 32x4");
    save_text("s.json", sheet);
    return must_load(assets, "s.json");
}

static int end(void **state) {
    goral_scene_destroy(scene);
    goral_assets_destroy(assets);
    return leave_scratch_folder(state);
}

static void change(const char *path, const char *text) {
    save_text(path, text);
    goral_changes changes = goral_assets_reload(assets);
    assert_true(changes.count > 0 && changes.items[0].type == GORAL_CHANGE_RELOADED);
    assert_true(goral_scene_refresh(scene));
}

static goral_object spawn(goral_scene *in, goral_sprite_desc desc) {
    goral_object object = new_object(in, NULL, no_object);
    assert_true(goral_sprite_add(in, object, &desc));
    return object;
}

static int count_events(int steps, goral_event_type type) {
    int count = 0;
    while (steps--) {
        run_steps(scene, 1);
        for (int32_t i = 0; i < goral_scene_events(scene).count; i++)
            count += goral_scene_events(scene).items[i].type == type;
    }
    return count;
}

// The hash takes in clips, times, queues and events, and of a sheet only its outline.
TEST(a_scene_runs_on_bit_for_bit_as_a_twin_that_was_never_reloaded) {
    const char *versions[] = {SHEET(WALK(10) "," JUMP("[4, 5]")),
                              SHEET(WALK(10) ", " JUMP("[4, 5]"))};
    const goral_sheet *sheet = begin(versions[0]);
    goral_assets *own = new_assets(NULL);
    goral_scene *twin = new_scene();
    const goral_sprite_cue queue[] = {{"jump", 3}, {"walk", GORAL_ONCE}};
    test_random random = {7};
    for (int i = 0; i < 60; i++) {
        goral_sprite_desc desc = {sheet,
                                  (const char *[]){NULL, "walk", "jump"}[i % 3],
                                  (goral_repeat)random_below(&random, 6) - 2,
                                  GORAL_SET(random_between(&random, -2, 2)),
                                  .paused = i % 7 == 0,
                                  .queue = queue,
                                  .queue_count = (int32_t)random_below(&random, 3)};
        spawn(scene, desc);
        desc.sheet = must_load(own, "s.json");
        spawn(twin, desc);
    }
    for (int step = 1; step < 150; step++) {
        change("s.json", versions[step % 2]);
        assert_int_equal(goral_scene_hash(scene), goral_scene_hash(twin));
        run_steps(scene, 1);
        run_steps(twin, 1);
    }
    assert_int_equal(goral_scene_hash(scene), goral_scene_hash(twin));
    assert_string_equal(heard.text, "");
    goral_scene_destroy(twin);
    goral_assets_destroy(own);
}

TEST(a_sprite_keeps_its_time_in_a_retimed_clip_and_repeats_no_event) {
    const goral_sheet *sheet = begin(SHEET(WALK(10)));
    goral_object hero = spawn(scene, (goral_sprite_desc){.sheet = sheet});
    assert_int_equal(count_events(9, GORAL_EVENT_FRAME), 1);
    change("s.json", SHEET(JUMP("[4]") "," WALK(5)));
    goral_sprite_state now = goral_sprite_get_state(scene, hero);
    assert_ptr_equal(now.sheet, must_load(assets, "s.json"));
    assert_near(now.time, 0.15, 1e-9);
    assert_int_equal(now.clip, 1);
    assert_int_equal(now.frame, 0);
    assert_int_equal(count_events(18, GORAL_EVENT_FRAME), 1);

    // At 0.45 s it would now be before "right" again.
    change("s.json", SHEET(WALK(2)));
    assert_int_equal(goral_sprite_get_state(scene, hero).frame, 2);
    assert_int_equal(count_events(50, GORAL_EVENT_FRAME), 0);
}

TEST(a_clip_finishes_once_whether_it_grows_or_shrinks) {
    const goral_sheet *sheet = begin(SHEET(JUMP("[0, 1, 2, 3]")));
    goral_object hero = spawn(scene, (goral_sprite_desc){.sheet = sheet});
    assert_int_equal(count_events(20, GORAL_EVENT_CLIP_FINISH), 0);
    change("s.json", SHEET(JUMP("[0, 1]")));
    assert_int_equal(count_events(20, GORAL_EVENT_CLIP_FINISH), 1);
    change("s.json", SHEET(JUMP("[0, 1, 2, 5]")));
    assert_int_equal(count_events(40, GORAL_EVENT_CLIP_FINISH), 0);
    assert_true(goral_sprite_get_state(scene, hero).finished);
    assert_int_equal(goral_sprite_get_state(scene, hero).frame, 5);
}

TEST(a_clip_or_frame_that_has_gone_gives_way_with_one_warning) {
    const goral_sheet *sheet = begin(SHEET(WALK(10) "," JUMP("[4]")));
    goral_object jumper = no_object;
    for (int i = 0; i < 40; i++)
        jumper = spawn(scene, (goral_sprite_desc){sheet, "jump", .speed = GORAL_SET(2)});
    const goral_sprite_cue queue[] = {{.clip = "jump"}, {.clip = "walk"}};
    goral_object walker =
        spawn(scene, (goral_sprite_desc){sheet, .queue = queue, .queue_count = 2});
    goral_object still = spawn(scene, (goral_sprite_desc){sheet, .frame = GORAL_SET(7)});
    change("s.json", SHEET(WALK(10)));
    assert_true(goral_sprite_is_playing(scene, jumper, "walk"));
    assert_near(goral_sprite_get_state(scene, jumper).speed, 2, 0);
    assert_int_equal(goral_sprite_get_state(scene, walker).queued, 1);
    assert_int_equal(heard.count, 1);
    assert_contains(heard.text, "clip \"jump\"");
    change("a.png", "image 16x4");
    assert_int_equal(goral_sprite_get_state(scene, still).frame, 3);
    assert_int_equal(heard.count, 2);
}

TEST(a_sprite_whose_mask_no_longer_fits_waits_until_it_does) {
    const goral_sheet *sheet = begin(SHEET(WALK(10)));
    save_text("mask.png", "image 32x4");
    goral_sprite_desc desc = {sheet, .look.mask = goral_image_load(assets, "mask.png", NULL)};
    goral_object early = spawn(scene, desc);
    change("a.png", "image 64x4");
    goral_object late = spawn(scene, desc);
    assert_ptr_equal(goral_sprite_get_state(scene, early).sheet, sheet);
    assert_true(goral_sprite_set_hidden(scene, early, true));
    assert_int_equal(heard.count, 1);
    assert_contains(heard.text, "the mask is 32x4, but the image is 64x4");
    change("mask.png", "image 64x4");
    assert_ptr_equal(goral_sprite_get_state(scene, early).sheet, must_load(assets, "s.json"));
    assert_true(goral_sprite_set_look(scene, late, &desc.look));
    assert_int_equal(goral_image_size(goral_sprite_get_look(scene, late).mask).width, 64);
    assert_int_equal(heard.count, 1);
}

typedef struct gun {
    const goral_sheet *bullet;
    const goral_image **icons;
    int32_t icon_count, starts;
} gun;

static void start_gun(const goral_step *step) {
    ((gun *)step->data)->starts++;
}

static const goral_field icon_field = {"", GORAL_FIELD_IMAGE, .offset = 0};
static const goral_field gun_fields[] = {
    {GORAL_FIELD(gun, bullet, SHEET)},
    {GORAL_FIELD(gun, icons, LIST), .item_fields = &icon_field, .item_field_count = 1,
     .item_size = sizeof(void *), .count_offset = offsetof(gun, icon_count)},
};
static const goral_behaviour_desc gun_type = {"gun", sizeof(gun), .fields = gun_fields,
                                              .field_count = 2, .start = start_gun};

static const char level[] =
    "{'goral': 1, 'objects': [{'name': 'o', 'camera': {'target': 'a.png'}, 'sprite': {'file': "
    "{'source': 'a.png', 'grid': [4, 4]}, 'normals': 'a.png'}, 'material': {'shader': 'f.glsl', "
    "'params': {'map': 'a.png'}}, 'behaviours': {'gun': {'bullet': 's.json', 'icons': "
    "['a.png']}}}]}";

static void save_level(void) {
    save_text("f.glsl", "uniform sampler2D map; void fragment(inout Fragment f) {}");
    save_text("level.json", level);
}

TEST(every_field_changes_over_and_no_behaviour_starts_again) {
    const goral_sheet *first = begin(SHEET(WALK(10)));
    goral_type type = goral_behaviour_register(scene, &gun_type);
    save_level();
    assert_true(goral_scene_load(scene, assets, "level.json", NULL));
    goral_object o = goral_object_find(scene, "o");
    const goral_image *own_list[] = {goral_image_load(assets, "a.png", NULL)};
    goral_object own = new_object(scene, NULL, no_object);
    goral_component_add(scene, own, type, &(gun){first, own_list, .icon_count = 1});
    run_steps(scene, 1);
    change("a.png", "image 64x4");
    run_steps(scene, 1);

    const goral_image *image = goral_image_load(assets, "a.png", NULL);
    const gun *loaded = goral_component_get(scene, o, type);
    assert_ptr_equal(loaded->bullet, must_load(assets, "s.json"));
    assert_ptr_equal(loaded->icons[0], image);
    assert_int_equal(loaded->starts, 1);
    assert_ptr_equal(((gun *)goral_component_get(scene, own, type))->icons, own_list);
    goral_camera_desc camera;
    goral_material_desc material;
    assert_true(goral_camera_describe(scene, o, &camera) &&
                goral_material_describe(scene, o, &material));
    assert_ptr_equal(camera.target, image);
    assert_ptr_equal(material.params[0].image, image);
    assert_ptr_equal(goral_sprite_get_look(scene, o).normals, must_load(assets, "a.png"));
    assert_int_equal(goral_sheet_frame_count(goral_sprite_get_state(scene, o).sheet), 16);

    // Old pointers serve for the new.
    assert_ptr_equal(
        goral_sprite_get_state(scene, spawn(scene, (goral_sprite_desc){.sheet = first})).sheet,
        loaded->bullet);
    assert_true(goral_scene_draw_frame(scene, &(goral_frame_draw){first, .frame = 15}));
    assert_true(goral_material_set_image(scene, o, "map", own_list[0]));
    assert_ptr_equal(material.params[0].image, image);
    assert_true(goral_scene_save(scene, assets, "saved.json", NULL));
    assert_string_equal(heard.text, "");
}

// In its one clip, the node "b" goes 2 along X in 1 s.
#define SLIDER(nodes, node, clip)                                                            \
    "{'asset':{'version':'2.0'},'nodes':[" nodes "],'buffers':[{'byteLength':32,'uri':"      \
    "'data:application/octet-stream;base64,AAAAAAAAgD8AAAAAAAAAAAAAAAAAAABAAAAAAAAAAAA='}]," \
    "'bufferViews':[{'buffer':0,'byteLength':32}],'accessors':["                             \
    "{'bufferView':0,'componentType':5126,'count':2,'type':'SCALAR'},"                       \
    "{'bufferView':0,'byteOffset':8,'componentType':5126,'count':2,'type':'VEC3'}],"         \
    "'animations':[{'name':'" clip "','samplers':[{'input':0,'output':1}],"                  \
    "'channels':[{'sampler':0,'target':{'node':" #node ",'path':'translation'}}]}]}"

TEST(a_model_keeps_its_clip_time_and_attachments_by_name) {
    begin(SHEET(WALK(10)));
    save_text("m.gltf", SLIDER("{'name':'b'}", 0, "slide"));
    goral_object model = new_object(scene, NULL, no_object), load = new_object(scene, NULL, model);
    assert_true(goral_model_add(
        scene, model,
        &(goral_model_desc){goral_model_load(assets, "m.gltf", NULL), .clip = "slide"}));
    assert_true(goral_attachment_add(scene, load, &(goral_attachment_desc){.joint = "b"}));
    run_steps(scene, 15);
    change("m.gltf",
           SLIDER("{'name':'a','translation':[0,7,0],'children':[1]},{'name':'b'}", 1, "slide"));
    run_steps(scene, 15);
    assert_vec3(goral_object_world_position(scene, load), 1, 7, 0, 1e-5);
    assert_int_equal(heard.count, 0);
    change("m.gltf", SLIDER("{'name':'b'}", 0, "glide"));
    run_steps(scene, 1);
    assert_vec3(goral_object_world_position(scene, load), 0, 0, 0, 1e-5);
    assert_contains(heard.text, "no longer has the clip \"slide\"");
}

TEST(a_scene_that_uses_nothing_reloaded_keeps_its_hash) {
    const goral_sheet *sheet = begin(SHEET(WALK(7)));
    spawn(scene, (goral_sprite_desc){.sheet = sheet});
    save_text("b.png", "image 1x1");
    must_load(assets, "b.png");
    run_steps(scene, 13);
    uint64_t hash = goral_scene_hash(scene);
    change("b.png", "image 2x2");
    assert_int_equal(goral_scene_hash(scene), hash);
}

static bool refresh_with(goral_allocator allocator) {
    begin(SHEET(WALK(10)));
    save_level();
    goral_scene *poor = goral_scene_create(&(goral_scene_desc){.allocator = allocator}, NULL);
    bool done = poor && goral_behaviour_register(poor, &gun_type).index &&
                goral_scene_load(poor, assets, "level.json", &(goral_error){0});
    if (done) {
        change("a.png", "image 64x4");
        done = goral_scene_refresh(poor);
        assert_true(done || goral_scene_refresh(poor));
        goral_sprite_state now = goral_sprite_get_state(poor, goral_object_find(poor, "o"));
        assert_int_equal(goral_sheet_frame_count(now.sheet), 16);
    }
    goral_scene_destroy(poor);
    return done;
}

TEST(a_refresh_that_runs_out_of_memory_can_be_repeated) {
    refuse_each_allocation(refresh_with);
}

#define MAP(width, data, milliseconds)                                                      \
    "{'type': 'map', 'orientation': 'orthogonal', 'width': " #width ", 'height': 1,"        \
    " 'tilewidth': 4, 'tileheight': 4, 'tilesets': [{'firstgid': 1, 'name': 'a',"           \
    " 'image': 'a.png', 'tilewidth': 4, 'tileheight': 4, 'tiles': [{'id': 0, 'animation':"  \
    " [{'tileid': 1, 'duration': " #milliseconds "}]}]}], 'layers': [{'type': 'tilelayer'," \
    " 'name': 'ground', 'width': " #width ", 'height': 1, 'data': " data "},"               \
    " {'type': 'objectgroup', 'objects': [{'id': 1, 'gid': 1}]}]}"

TEST(a_tilemap_keeps_its_edits_and_what_it_spawned_follows_the_tileset) {
    begin(SHEET(WALK(10)));
    save_text("town.tmj", MAP(3, "[2, 2, 2]", 100));
    goral_object town = new_object(scene, "town", no_object);
    goral_tilemap_desc desc = {.map = goral_map_load(assets, "town.tmj", NULL)};
    assert_true(goral_tilemap_add(scene, town, &desc));
    assert_true(goral_tilemap_fill(scene, town, "ground", (goral_rect){1, 0, 2, 1}, 5));
    goral_object coin = goral_tilemap_spawn(scene, town, 1);

    change("town.tmj", MAP(2, "[3, 3]", 2500));
    for (int32_t x = 0; x < 3; x++)
        assert_int_equal(goral_tilemap_tile(scene, town, "ground", (goral_point){x, 0}),
                         ((goral_tile[]){3, 5, 0})[x]);
    assert_object(goral_tilemap_spawn(scene, town, 1), no_object);
    goral_sprite_state played = goral_sprite_get_state(scene, coin);
    assert_near(goral_sheet_clip_duration(played.sheet, played.clip, GORAL_LOOP), 2.5, 0);
    assert_int_equal(heard.count, 1);
}

TEST(a_reload_ends_what_can_be_rewound) {
    const goral_sheet *sheet = begin(SHEET(WALK(10)));
    spawn(scene, (goral_sprite_desc){sheet, .clip = "walk"});
    goral_scene_snapshot *snapshot = goral_scene_snapshot_create(NULL, NULL);
    assert_true(goral_scene_capture(scene, snapshot) && goral_scene_keep_history(scene, NULL));
    run_steps(scene, 25);
    change("s.json", SHEET(WALK(20)));
    assert_false(goral_scene_restore(scene, snapshot));
    assert_scene_error(scene, "reloaded");
    run_steps(scene, 5);
    assert_int_equal(goral_scene_history(scene).first, 25);
    assert_true(goral_scene_seek(scene, 27));
    goral_scene_snapshot_destroy(snapshot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_runs_on_bit_for_bit_as_a_twin_that_was_never_reloaded),
        cmocka_unit_test(a_sprite_keeps_its_time_in_a_retimed_clip_and_repeats_no_event),
        cmocka_unit_test(a_clip_finishes_once_whether_it_grows_or_shrinks),
        cmocka_unit_test(a_clip_or_frame_that_has_gone_gives_way_with_one_warning),
        cmocka_unit_test(a_sprite_whose_mask_no_longer_fits_waits_until_it_does),
        cmocka_unit_test(every_field_changes_over_and_no_behaviour_starts_again),
        cmocka_unit_test(a_model_keeps_its_clip_time_and_attachments_by_name),
        cmocka_unit_test(a_scene_that_uses_nothing_reloaded_keeps_its_hash),
        cmocka_unit_test(a_refresh_that_runs_out_of_memory_can_be_repeated),
        cmocka_unit_test(a_tilemap_keeps_its_edits_and_what_it_spawned_follows_the_tileset),
        cmocka_unit_test(a_reload_ends_what_can_be_rewound),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, end);
}
