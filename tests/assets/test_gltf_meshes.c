// glTF's accessors and primitives.
#include "assets/formats/gltf/accessors.h"
#include "assets/gltf_files.h"

#include <stdio.h>

#define WITH_UVS(accessor) MESH("'attributes':{'POSITION':0,'TEXCOORD_0':" #accessor "}")

TEST(every_component_type_converts_as_specified) {
    draft d;
    open_draft(&d);
    ADD(&d, "VEC2", 5120, true, int8_t, -128, -127, 0, 127, 64, -64);
    ADD(&d, "VEC2", 5121, true, uint8_t, 0, 255, 51, 0, 0, 0);
    ADD(&d, "VEC2", 5122, true, int16_t, -32768, 32767, -16384, 0, 0, 0);
    ADD(&d, "VEC2", 5123, true, uint16_t, 65535, 13107, 0, 0, 0, 0);
    ADD(&d, "VEC2", 5120, false, int8_t, -128, 5, 0, 0, 0, 0);
    ADD(&d, "VEC2", 5121, false, uint8_t, 200, 5, 0, 0, 0, 0);
    ADD(&d, "VEC2", 5125, false, uint32_t, 70000, 5, 0, 0, 0, 0);
    ADD(&d, "VEC3", 5122, false, int16_t, -300, 1, 2, 3, 4, 5, 6, 7, 300);
    ASSERT_FLOATS(part_of(model_of(&d, WITH_UVS(1)), 0, 0)->uvs, -1, -1, 0, 1, 0.50394f, -0.50394f);
    ASSERT_FLOATS(part_of(model_of(&d, WITH_UVS(2)), 0, 0)->uvs, 0, 1, 0.2f);
    ASSERT_FLOATS(part_of(model_of(&d, WITH_UVS(3)), 0, 0)->uvs, -1, 1, -0.5f);
    ASSERT_FLOATS(part_of(model_of(&d, WITH_UVS(4)), 0, 0)->uvs, 1, 0.2f);
    ASSERT_FLOATS(part_of(model_of(&d, WITH_UVS(5)), 0, 0)->uvs, -128, 5);
    ASSERT_FLOATS(part_of(model_of(&d, WITH_UVS(6)), 0, 0)->uvs, 200, 5);
    ASSERT_FLOATS(part_of(model_of(&d, WITH_UVS(7)), 0, 0)->uvs, 70000, 5);
    const goral_model_data *m = model_of(
        &d, "'extensionsRequired':['KHR_mesh_quantization']," MESH("'attributes':{'POSITION':8}"));
    ASSERT_FLOATS(part_of(m, 0, 0)->positions, -300, 1, 2, 3, 4, 5, 6, 7, 300);
    assert_int_equal(d.log.count, 0);
    close_draft(&d);
}

TEST(attributes_interleave_and_the_last_needs_no_padding) {
    draft d;
    open_draft(&d);
    const uint8_t bytes[] = {1, 0,   2, 0, 255, 0, 51, 9, 3, 0, 4,  0,
                             0, 255, 0, 9, 5,   0, 6,  0, 0, 0, 255};
    add_view(&d, bytes, sizeof bytes, "'byteStride':8");
    add_accessor(&d, "'bufferView':1,'componentType':5123,'count':3,'type':'VEC2'");
    add_accessor(&d, "'bufferView':1,'byteOffset':4,'componentType':5121,'normalized':true,"
                     "'count':3,'type':'VEC3'");
    ADD_FLOATS(&d, "VEC4", 1, 0, 0, -1, 1, 0, 0, 1, 1, 0, 0, 0.5f);
    ADD_FLOATS(&d, "VEC3", 0, 0, 1, 0, 0, 1, 0, 1, 0);
    const goral_geometry_desc *g = part_of(
        model_of(&d, MESH("'attributes':{'POSITION':0,'TEXCOORD_1':1,'COLOR_0':2,'TANGENT':3}")), 0,
        0);
    ASSERT_FLOATS(g->second_uvs, 1, 2, 3, 4, 5, 6);
    ASSERT_FLOATS(g->colors, 1, 0, 0.2f, 1, 0, 1, 0, 1, 0, 0, 1, 1);
    assert_true(!g->uvs && !g->tangents); // tangents are ignored without normals
    g = part_of(
        model_of(&d, MESH("'attributes':{'POSITION':0,'COLOR_0':3,'TANGENT':3,'NORMAL':4}")), 0, 0);
    assert_near(g->colors[2].w, 0.5, 0);
    ASSERT_FLOATS(g->tangents, 1, 0, 0, -1);
    assert_vec3(g->normals[2], 0, 1, 0, 0);
    close_draft(&d);
}

TEST(the_columns_of_small_matrices_are_padded) {
    draft d;
    open_draft(&d);
    add_view(&d, (uint8_t[]){1, 2, 99, 99, 3, 4, 99, 99, 5, 6, 99, 99, 7, 8, 99, 99}, 16, "");
    add_view(&d, (int16_t[]){1, 2, 3, 99, 4, 5, 6, 99, 7, 8, -9, 99}, 24, "");
    add_accessor(&d, "'bufferView':1,'componentType':5121,'count':2,'type':'MAT2'");
    add_accessor(&d, "'bufferView':2,'componentType':5122,'count':1,'type':'MAT3'");
    gr_file file = {.path = "m"};
    uint8_t *bytes = pack_draft(&d, "'two':1,'three':2", &file.size);
    file.bytes = bytes;
    gr_gltf g;
    goral_error error;
    gr_gltf_values two, three;
    assert_true(gr_gltf_begin(&g, d.assets, &file, &error));
    assert_true(gr_gltf_read_floats(&g, gr_json_key(&g.root, "two"), GR_GLTF_MAT2, &two));
    assert_true(gr_gltf_read_floats(&g, gr_json_key(&g.root, "three"), GR_GLTF_MAT3, &three));
    ASSERT_FLOATS(two.floats, 1, 2, 3, 4, 5, 6, 7, 8);
    ASSERT_FLOATS(three.floats, 1, 2, 3, 4, 5, 6, 7, 8, -9);
    gr_gltf_end(&g);
    free(bytes);
    close_draft(&d);
}

#define SPARSE(view, count, indices)                                                           \
    "'accessors':[{" view "'componentType':5126,'count':3,'type':'VEC3','sparse':{"            \
    "'count':" #count ",'indices':{'bufferView':1,'componentType':5121,'byteOffset':" #indices \
    "},'values':{'bufferView':2,'byteOffset':4}}}]," TRIANGLE

TEST(sparse_values_replace_a_view_or_zeros) {
    draft d;
    open_draft(&d);
    add_view(&d, (uint8_t[]){0, 2, 3}, 3, "");
    add_view(&d, (float[]){99, 4, 5, 6, 7, 8, 9}, 28, "");
    ASSERT_FLOATS(part_of(model_of(&d, SPARSE("'bufferView':0,", 2, 0)), 0, 0)->positions, 4, 5, 6,
                  1, 0, 0, 7, 8, 9);
    ASSERT_FLOATS(part_of(model_of(&d, SPARSE("", 1, 1)), 0, 0)->positions, 0, 0, 0, 0, 0, 0, 4, 5,
                  6);
    assert_model_refused(&d, SPARSE("", 2, 1), GORAL_ERROR_FORMAT, "sparse.indices: one is 3");
    assert_model_refused(&d, SPARSE("", 3, 0), GORAL_ERROR_FORMAT,
                         "sparse.values: it ends at byte 40");
    assert_model_refused(&d, SPARSE("", 4, 0), GORAL_ERROR_FORMAT, "sparse.count: it is 4");
    close_draft(&d);
}

static const char *indices_text(const goral_geometry_desc *g) {
    static char text[64];
    for (int32_t i = 0; i < g->index_count; i++)
        text[i] = (char)('0' + g->indices[i]);
    text[g->index_count] = 0;
    return text;
}

TEST(every_mode_becomes_a_list) {
    static const struct {
        const char *keys, *indices;
        goral_topology topology;
        int warnings;
    } cases[] = {
        {"'mode':0", "01234", GORAL_TOPOLOGY_POINTS, 0},
        {"'mode':1", "0123", GORAL_TOPOLOGY_LINES, 1},
        {"'mode':2", "0112233440", GORAL_TOPOLOGY_LINES, 0},
        {"'mode':3", "01122334", GORAL_TOPOLOGY_LINES, 0},
        {"'mode':4", "012", GORAL_TOPOLOGY_TRIANGLES, 1},
        {"'mode':5", "012132234", GORAL_TOPOLOGY_TRIANGLES, 0},
        {"'mode':6", "120230340", GORAL_TOPOLOGY_TRIANGLES, 0},
        {"'mode':5,'indices':2", "012204", GORAL_TOPOLOGY_TRIANGLES,
         0}, // less the two with 2 twice
        {"'indices':2", "012240", GORAL_TOPOLOGY_TRIANGLES, 0},
        {"'indices':3", "431", GORAL_TOPOLOGY_TRIANGLES, 0},
        {"'indices':4", "024", GORAL_TOPOLOGY_TRIANGLES, 0},
    };
    draft d;
    open_draft(&d);
    add_accessor(&d, "'componentType':5126,'count':5,'type':'VEC3'");
    ADD(&d, "SCALAR", 5121, false, uint8_t, 0, 1, 2, 2, 4, 0);
    ADD(&d, "SCALAR", 5123, false, uint16_t, 4, 3, 1);
    ADD(&d, "SCALAR", 5125, false, uint32_t, 0, 2, 4);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char keys[128];
        snprintf(keys, sizeof keys, MESH("'attributes':{'POSITION':1},%s"), cases[i].keys);
        const goral_geometry_desc *g = part_of(model_of(&d, keys), 0, 0);
        assert_string_equal(indices_text(g), cases[i].indices);
        assert_int_equal(g->topology, cases[i].topology);
        assert_int_equal(d.log.count, cases[i].warnings);
    }
    close_draft(&d);
}

TEST(primitives_with_the_same_accessors_share_a_geometry) {
    draft d;
    open_draft(&d);
    const goral_model_data *m =
        model_of(&d, "'materials':[{}],'meshes':[{'primitives':["
                     "{'attributes':{'POSITION':0,'NORMAL':0}},"
                     "{'attributes':{'POSITION':0,'NORMAL':0},'mode':0}]},"
                     "{'primitives':[{'attributes':{'NORMAL':0,'POSITION':0},'material':0}]}]");
    assert_ptr_equal(part_of(m, 0, 0), part_of(m, 1, 0));
    assert_ptr_not_equal(part_of(m, 0, 0), part_of(m, 0, 1));
    assert_int_equal(m->meshes[1].parts[0].surface.value, 0);
    assert_int_equal(m->meshes[0].parts[0].surface.value, 1);
    assert_int_equal(m->surface_count, 2);
    assert_near(m->surfaces[1].metallic, 1, 0);
    assert_near(m->surfaces[1].roughness.value, 1, 0);
    close_draft(&d);
}

TEST(a_primitive_keeps_only_its_share_of_common_vertices) {
    draft d;
    open_draft(&d);
    float points[30];
    for (int i = 0; i < 30; i++)
        points[i] = (float)i;
    add_packed(&d, "VEC3", 5126, false, points, sizeof points);
    ADD(&d, "SCALAR", 5121, false, uint8_t, 9, 2, 5, 5, 2, 7);
    ADD(&d, "SCALAR", 5121, false, uint8_t, 2, 9, 0);
    const goral_model_data *m =
        model_of(&d, MESH("'attributes':{'POSITION':1},'indices':2,'targets':[{'POSITION':1}]},{"
                          "'attributes':{'POSITION':1},'indices':3"));
    const goral_geometry_desc *g = part_of(m, 0, 0);
    assert_int_equal(g->vertex_count, 4);
    for (int i = 0; i < 6; i++) {
        assert_near(g->positions[g->indices[i]].x, 3 * ("925527"[i] - '0'), 0);
        assert_near(g->morphs[0].positions[g->indices[i]].x, 3 * ("925527"[i] - '0'), 0);
    }
    g = part_of(m, 0, 1);
    for (int i = 0; i < 3; i++)
        assert_near(g->positions[g->indices[i]].x, 3 * ("290"[i] - '0'), 0);
    close_draft(&d);
}

#define SKINNED                                                                               \
    MESH("'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,'JOINTS_1':3,'WEIGHTS_1':4}") \
    ",'nodes':[{'mesh':0,'skin':0},{'translation':[8,0,0]}],"

TEST(a_vertex_may_have_eight_joints) {
    draft d;
    open_draft(&d);
    ADD(&d, "VEC4", 5121, false, uint8_t, 0, 200, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0);
    ADD(&d, "VEC4", 5121, true, uint8_t, 51, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0);
    ADD(&d, "VEC4", 5123, false, uint16_t, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    ADD_FLOATS(&d, "VEC4", 0, 0.8f, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0);
    goral_mat4 binds[] = {goral_mat4_identity(), goral_mat4_identity()};
    binds[1].m[12] = -3;
    add_packed(&d, "MAT4", 5126, false, binds, sizeof binds);
    const goral_model_data *m =
        model_of(&d, SKINNED "'skins':[{'joints':[0,1],'inverseBindMatrices':5}]");
    const goral_geometry_desc *g = part_of(m, 0, 0);
    assert_int_equal(g->influences, 8);
    ASSERT_FLOATS(g->weights, 0.2f, 0, 0, 0, 0, 0.8f, 0, 0);
    ASSERT_FLOATS(g->weights + 16, 0.5f, 0, 0, 0, 0.5f);
    assert_contains(d.log.text, "add up to 2");
    assert_vec3(goral_model_bounds(must_load_model(d.assets, "m")).max, 4, 2, 0, 1e-5);
    assert_model_refused(&d, SKINNED "'skins':[{'joints':[0]}]", GORAL_ERROR_FORMAT,
                         "nodes[0].skin: it has 1 joints, but mesh 0 uses joint 1");
    assert_model_refused(&d, SKINNED "'skins':[{'joints':[0,1,1],'inverseBindMatrices':5}]",
                         GORAL_ERROR_FORMAT, "inverseBindMatrices: there are 2 for 3 joints");
    close_draft(&d);
}

TEST(morphs_have_names_and_default_weights) {
    draft d;
    open_draft(&d);
    const goral_model_data *m = model_of(
        &d, "'meshes':[{'weights':[0.5,2],'extras':{'targetNames':['웃음','blink']},'primitives':["
            "{'attributes':{'POSITION':0,'NORMAL':0},'targets':[{'POSITION':0},{'NORMAL':0}]},"
            "{'attributes':{'POSITION':0},'targets':[{'POSITION':0}]}]}],"
            "'nodes':[{'mesh':0},{'mesh':0,'weights':[1,0]}]");
    const goral_morph *morphs = part_of(m, 0, 0)->morphs;
    assert_string_equal(morphs[0].name, "웃음");
    assert_vec3(morphs[0].positions[2], 0, 2, 0, 0);
    assert_vec3(morphs[1].normals[1], 1, 0, 0, 0);
    assert_null(morphs[1].positions);
    assert_int_equal(part_of(m, 0, 1)->morph_count, 2);
    assert_contains(d.log.text, "primitives[1].targets: there are 1");
    ASSERT_FLOATS(m->nodes[0].weights, 0.5f, 2);
    ASSERT_FLOATS(m->nodes[1].weights, 1, 0);
    close_draft(&d);
}

TEST(each_kind_of_small_fault_is_one_warning) {
    draft d;
    open_draft(&d);
    ADD_FLOATS(&d, "VEC2", 1, 2);
    ADD_FLOATS(&d, "VEC2", NAN, INFINITY, 3, 4, 5, 6);
    const goral_model_data *m =
        model_of(&d, MESH("'attributes':{'POSITION':0,'TEXCOORD_0':1,'TEXCOORD_1':2}},{"
                          "'attributes':{'POSITION':0,'TEXCOORD_1':1}},{'attributes':{}},{"
                          "'attributes':{'NORMAL':0}"));
    assert_int_equal(m->meshes[0].part_count, 2);
    assert_null(part_of(m, 0, 0)->uvs);
    ASSERT_FLOATS(part_of(m, 0, 0)->second_uvs, 0, 0, 3, 4);
    assert_int_equal(d.log.count, 3);
    assert_contains(d.log.text,
                    "m: meshes[0].primitives[0].attributes.TEXCOORD_0: it has 1 values");
    close_draft(&d);
}

#define POSITIONS(keys) "'accessors':[{'componentType':5126,'type':'VEC3'," keys "}]," TRIANGLE

TEST(indices_and_offsets_are_checked) {
    static const char *const cases[][2] = {
        {MESH("'attributes':{'POSITION':3}"), "POSITION: it is 3, but \"accessors\" has 3"},
        {MESH("'attributes':{'POSITION':-1}"), "POSITION: it is -1"},
        {MESH("'attributes':{'POSITION':1}"), "accessor 1 is SCALAR, and must be VEC3"},
        {MESH("'attributes':{'POSITION':0,'COLOR_0':1}"), "must be VEC3 or VEC4"},
        {MESH("'attributes':{'POSITION':0},'indices':1"), "indices: one is 3, but there are 3"},
        {MESH("'attributes':{'POSITION':0},'indices':2"), "componentType: it is of floats"},
        {MESH("'attributes':{'POSITION':0},'mode':7"), "mode: it is 7"},
        {MESH("'attributes':{'POSITION':0},'material':0"), "material: it is 0"},
        {POSITIONS("'bufferView':0,'count':4"), "accessors[0]: it ends at byte 48"},
        {POSITIONS("'bufferView':0,'count':3,'byteOffset':1"), "it ends at byte 37"},
        {POSITIONS("'bufferView':0,'count':357913942"), "it ends at byte 4294967304"},
        {POSITIONS("'bufferView':0,'count':1,'byteOffset':4294967296"), "byteOffset: it is"},
        {POSITIONS("'bufferView':9,'count':3"), "bufferView: it is 9"},
        {POSITIONS("'bufferView':0"), "count: it is missing"},
        {"'bufferViews':[{'buffer':0,'byteLength':36,'byteStride':8}]," TRIANGLE, "stride is 8"},
        {"'bufferViews':[{'buffer':0,'byteLength':2147483647,'byteOffset':2147483647}]," TRIANGLE,
         "bufferViews[0]: it ends at byte 4294967294"},
        {"'bufferViews':[{'buffer':1,'byteLength':36}]," TRIANGLE, "buffer: it is 1"},
        {"'meshes':[3]", "meshes[0]: it must be an object"},
    };
    draft d;
    open_draft(&d);
    ADD(&d, "SCALAR", 5121, false, uint8_t, 0, 1, 3);
    ADD_FLOATS(&d, "SCALAR", 0, 1, 2);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_model_refused(&d, cases[i][0], GORAL_ERROR_FORMAT, cases[i][1]);
    assert_model_refused(&d, POSITIONS("'count':2000000000"), GORAL_ERROR_LIMIT,
                         "accessors[0]: the model's data is past the limit of 64 MB");
    close_draft(&d);
}

int main(void) {
    cap_memory();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_component_type_converts_as_specified),
        cmocka_unit_test(attributes_interleave_and_the_last_needs_no_padding),
        cmocka_unit_test(the_columns_of_small_matrices_are_padded),
        cmocka_unit_test(sparse_values_replace_a_view_or_zeros),
        cmocka_unit_test(every_mode_becomes_a_list),
        cmocka_unit_test(primitives_with_the_same_accessors_share_a_geometry),
        cmocka_unit_test(a_primitive_keeps_only_its_share_of_common_vertices),
        cmocka_unit_test(a_vertex_may_have_eight_joints),
        cmocka_unit_test(morphs_have_names_and_default_weights),
        cmocka_unit_test(each_kind_of_small_fault_is_one_warning),
        cmocka_unit_test(indices_and_offsets_are_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
