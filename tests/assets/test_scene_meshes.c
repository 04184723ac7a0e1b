// Meshes, lines and models in a scene file, and through a reload.
#include "assets/scene_files.h"
#include "assets/scratch_folder.h"
#include "scene/parts/parts.h"

// The triangle (0, 0, 0), (1, 0, 0), (0, 2, 0), on each of these nodes.
#define GLTF(nodes)                                                                   \
    "{'asset':{'version':'2.0'},'nodes':[" nodes "],"                                 \
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"                      \
    "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'}],"    \
    "'bufferViews':[{'buffer':0,'byteLength':36}],'buffers':[{'byteLength':36,'uri':" \
    "'data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAEAAAAAA'}]}"

#define MESHES                                                                                     \
    "{'goral':1,'objects':[{'name':'tv','mesh':{'size':[4,3,1],'color':'#ff0000','unlit':true,"    \
    "'metallic':1,'roughness':0,'alpha':'mask','alpha_cutoff':0.25,'double_sided':true,"           \
    "'normal_map':'art/mask.png','uv_scale':[2,2],'filter':'nearest','sprite':'show','layer':2}}," \
    "{'name':'pill','mesh':{'shape':'capsule','radius':1,'height':5,'segments':8,"                 \
    "'wireframe':true,'hidden':true,'no_shadow':true,'line_width':2},"                             \
    "'lines':{'points':[[1,2,3],[4,5,6]],'color':'#0000ff','width':3}},"                           \
    "{'name':'show','model':{'file':'m.gltf','tint':'#00ff00','wireframe':true}}]}"

TEST(meshes_lines_and_models_load_and_save) {
    world w;
    open_world(&w);
    save_text("m.gltf", GLTF("{'mesh':0}"));
    load_scene(&w, MESHES);
    assert_saves_as(&w, MESHES);
    goral_mesh_desc tv;
    assert_true(goral_mesh_describe(w.scene, goral_object_find(w.scene, "tv"), &tv));
    assert_object(tv.sprite, goral_object_find(w.scene, "show"));
    assert_true(tv.size.y == 3 && tv.roughness.set && tv.normal_map);
    assert_int_equal(gr_parts_count(w.scene), 3);
    close_world(&w);
}

TEST(what_cannot_be_shown_is_refused_with_its_cause) {
    world w;
    open_world(&w);
    assert_load_refused(&w, "{'goral':1,'objects':[{'mesh':{'shape':'spere'}}]}", "sphere");
    assert_load_refused(&w, "{'goral':1,'objects':[{'mesh':{'radius':-1}}]}", "radius is -1");
    assert_load_refused(&w, "{'goral':1,'objects':[{'lines':{'points':[[0,0,0]]}}]}",
                        "each segment needs two");
    assert_load_refused(&w, "{'goral':1,'objects':[{'model':{}}]}", "needs a");
    close_world(&w);
}

TEST(a_reloaded_model_brings_its_own_parts) {
    world w;
    open_world(&w);
    save_text("m.gltf", GLTF("{'mesh':0}"));
    load_scene(&w, "{'goral':1,'objects':[{'model':{'file':'m.gltf','tint':'#00ff00'}}]}");
    goral_frustum beyond = {{{{1, 0, 0}, 40}}};
    assert_int_equal(goral_objects_in_frustum(w.scene, &beyond, NULL, 0), 0);

    save_text("m.gltf", GLTF("{'mesh':0},{'mesh':0,'translation':[50,0,0]}"));
    assert_true(goral_assets_reload(w.assets).count > 0);
    assert_true(goral_scene_refresh(w.scene));
    assert_int_equal(goral_objects_in_frustum(w.scene, &beyond, NULL, 0), 1);
    assert_int_equal(gr_parts_count(w.scene), 2);
    assert_true(gr_part_at(w.scene, 1).tint.r == 0);
    close_world(&w);
}

TEST(an_unknown_key_of_a_fog_that_is_off_does_not_turn_it_on) {
    const char *text = "{'goral': 1, 'fog': {'mode': 'none', 'swirl': 1}, 'objects': [{}]}";
    world w;
    open_world(&w);
    load_scene(&w, text);
    assert_saves_as(&w, text);
    close_world(&w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meshes_lines_and_models_load_and_save),
        cmocka_unit_test(what_cannot_be_shown_is_refused_with_its_cause),
        cmocka_unit_test(a_reloaded_model_brings_its_own_parts),
        cmocka_unit_test(an_unknown_key_of_a_fog_that_is_off_does_not_turn_it_on),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
