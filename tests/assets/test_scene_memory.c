// Loads and saves scenes with each of the engine's components, refusing each allocation in turn.
#include "assets/gltf_files.h"
#include "assets/scene_files.h"
#include "assets/tiled_files.h"

#define SCENE(objects) "{'goral': 1, 'objects': [" objects "]}"

static const char *const files[][2] = {
    {"tiles.png", "image 32x16"},
    {"flash", "uniform float amount; uniform sampler2D map; void fragment(inout Fragment f) {}"},
    {"level", TMX(TMX_TILES("") "<layer name='a'><data>1,2,0,1,0,0</data></layer>"
                                "<objectgroup><object id='1' gid='1'/></objectgroup>")},
    {"arm", "{" ASSET ",'accessors':[{'componentType':5126,'count':3,'type':'VEC3'},"
            "{'componentType':5126,'count':3,'type':'SCALAR'}]," TRIANGLE ","
            "'nodes':[{'name':'upper','mesh':0,'children':[1]},"
            "{'name':'lower','translation':[0,1,0],'children':[2]},"
            "{'name':'hand','translation':[0,1,0]}],"
            "'animations':[{'name':'wave','samplers':[{'input':1,'output':0}],"
            "'channels':[{'sampler':0,'target':{'node':1,'path':'translation'}}]}]}"},
};

static const char *const scenes[] = {
    SCENE("{'name': 'a', 'sprite': {'file': {'source': 'tiles.png', 'grid': [8, 8]}}, "
          "'material': {'shader': 'flash', 'params': {'amount': 1, 'map': 'blank:a:2x2'}}}, "
          "{'text': {'text': 'words'}, 'material': {'base': 'a'}}, {'light_2d': {}}, "
          "{'shape': {'kind': 'line', 'points': [[0, 0], [1, 1]]}}"),
    SCENE("{'tilemap': {'file': 'level', 'spawned': [1], 'layers': [{'name': 'a', 'order': 1}], "
          "'edits': [{'layer': 'a', 'tile': 2}]}, 'collider': {'shape': 'tiles', 'layer': 'a'}}, "
          "{'spawned_from': {'file': 'level', 'id': 1}, "
          "'sprite': {'file': {'map': 'level', 'tileset': 0}}}"),
    SCENE("{'name': 'a', 'mesh': {'shape': 'sphere', 'segments': 4}, 'body': {}, 'collider': {}}, "
          "{'body': {}, 'collider': {}, 'constraint': {'kind': 'hinge', 'other': 'a'}}, "
          "{'mover': {}}, {'light': {}}, {'lines': {'points': [[0, 0], [1, 1]]}}, "
          "{'mesh': {'geometry': 'arm'}}"),
    SCENE("{'name': 'a', 'model': {'file': 'arm'}, 'animator': {'parameters': {'on': 0}, "
          "'sources': [{'file': 'arm', 'name': 'again'}], 'layers': {'top': {'from': 'lower'}}, "
          "'blend_spaces': {'mix': {'x': 'on', 'points': {'wave': 0, 'again': 1}}}, "
          "'states': {'wave': {}, 'mix': {}}, 'transitions': [{'to': 'mix', 'when': 'on > 0'}]}, "
          "'children': [{'attachment': {'joint': 'hand'}}]}, "
          "{'ik': {'character': 'a', 'kind': 'chain', 'joint': 'hand', 'root': 'upper'}}"),
};

static const char *scene;

static bool load_and_save(goral_allocator allocator) {
    world w;
    goral_error error = {0};
    bool ready = try_open_world(&w, allocator) && try_add_text(w.assets, "scene", scene);
    for (size_t i = 0; ready && i < COUNT_OF(files); i++)
        ready = try_add_text(w.assets, files[i][0], files[i][1]);
    bool loaded = ready && goral_scene_load(w.scene, w.assets, "scene", &error);
    bool saved = loaded && goral_scene_save(w.scene, w.assets, "saved", &error);
    if (ready && !saved) {
        assert_contains(error.message, "out of memory");
        assert_int_equal(error.code, GORAL_ERROR_MEMORY);
        assert_true(loaded || goral_object_count(w.scene) == 0);
        // Only one allocation is refused, so what it left must now work.
        assert_true(goral_scene_load(w.scene, w.assets, "scene", NULL));
        assert_true(goral_scene_save(w.scene, w.assets, "saved", NULL));
    }
    close_world(&w);
    return saved;
}

TEST(a_refused_allocation_leaks_nothing_and_the_next_load_works) {
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        scene = scenes[i];
        refuse_each_allocation(load_and_save);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refused_allocation_leaks_nothing_and_the_next_load_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
