// glTF's nodes, materials, clips, cameras, lights and VRM's roles.
#include "assets/gltf_files.h"

#include <stdio.h>

TEST(a_matrix_comes_apart_and_goes_together_again) {
    draft d;
    open_draft(&d);
    test_random random = {4};
    for (int round = 0; round < 100; round++) {
        float n[10];
        for (int i = 0; i < 10; i++)
            n[i] = random_between(&random, 0.1f, 3) * (random_below(&random, 2) ? 1.f : -1.f);
        goral_quat turn = goral_quat_normalize((goral_quat){n[3], n[4], n[5], n[6]});
        goral_mat4 m = goral_mat4_from_transform(
            (goral_transform){{n[0], n[1], n[2]}, turn, {n[7], n[8], n[9]}});
        char keys[512] = "'nodes':[{'matrix':[";
        for (int i = 0; i < 16; i++)
            snprintf(keys + strlen(keys), 24, "%.7g%s", m.m[i], i < 15 ? "," : "]}]");
        model_of(&d, keys);
        assert_floats(goral_model_node_matrix(must_load_model(d.assets, "m"), 0).m, m.m, 16);
        assert_int_equal(d.log.count, 0);
    }
    const goral_model_data *m =
        model_of(&d, "'nodes':[{'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1],'translation':[1,2,3]},"
                     "{'matrix':[1,0,0,0,1,1,0,0,0,0,1,0,0,0,0,1]}]");
    assert_vec3(m->nodes[0].position, 1, 2, 3, 0);
    assert_contains(d.log.text, "nodes[1].matrix: it shears");
    close_draft(&d);
}

#define TREES "'nodes':[{'name':'a'},{'children':[0]},{},{'children':[2]}]"

static const char *shown(const goral_model_data *m) {
    static char text[5];
    for (int i = 0; i < 4; i++)
        text[i] = m->nodes[i].hidden ? '-' : 'x';
    return text;
}

TEST(only_the_default_scene_shows) {
    draft d;
    open_draft(&d);
    const goral_model_data *m = model_of(&d, TREES);
    assert_string_equal(shown(m), "xxxx");
    assert_string_equal(m->nodes[0].name, "a");
    assert_int_equal(m->nodes[0].parent.value, 1);
    assert_false(m->nodes[1].parent.set);
    assert_string_equal(shown(model_of(&d, TREES ",'scenes':[{'nodes':[1]},{'nodes':[3]}]")),
                        "xx--");
    assert_string_equal(shown(model_of(&d, TREES ",'scene':1,'scenes':[{},{'nodes':[3]}]")),
                        "--xx");
    assert_string_equal(shown(model_of(&d, TREES ",'scenes':[{'nodes':[2]}]")), "--xx");
    assert_contains(d.log.text, "node 2 is not a root");
    close_draft(&d);
}

TEST(nodes_must_form_trees) {
    static const char *const cases[][2] = {
        {"'nodes':[{'children':[0]}]", "nodes[0]: it is beneath itself"},
        {"'nodes':[{},{'children':[2]},{'children':[1,0]}]", "nodes[2]: it is beneath itself"},
        {"'nodes':[{},{'children':[0]},{'children':[0]}]",
         "nodes[2].children[0]: node 0 is already"},
        {"'nodes':[{'children':[1]}]", "children[0]: it is 1"},
        {"'nodes':[{'mesh':0}]", "nodes[0].mesh: it is 0"},
        {"'nodes':[{'scale':[1,2]}]", "nodes[0].scale: it must be an array of 3"},
        {"'scene':1,'scenes':[{}]", "scene: it is 1"},
        {"'scenes':[{'nodes':[0]}]", "scenes[0].nodes[0]: it is 0"},
        {"'skins':[{'joints':[0]}]", "skins[0].joints[0]: it is 0"},
    };
    draft d;
    open_draft(&d);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_model_refused(&d, cases[i][0], GORAL_ERROR_FORMAT, cases[i][1]);
    close_draft(&d);
}

TEST(a_material_has_five_textures_and_srgb_colours) {
    draft d;
    open_draft(&d);
    add_view(&d, "image 2x3", 9, "");
    add_text(d.assets, "far.png", "image 4x5");
    const goral_model_data *m = model_of(
        &d, "'images':[{'bufferView':1},{'uri':'far.png'},{'uri':'data:image/"
            "png;base64,aW1hZ2UgNng3'}],"
            "'samplers':[{'magFilter':9728,'wrapS':33071,'wrapT':33648}],"
            "'textures':[{'source':0,'sampler':0},{'source':1},{'source':2}],"
            "'materials':[{'name':'brass','alphaMode':'MASK','alphaCutoff':0.25,'doubleSided':true,"
            "'pbrMetallicRoughness':{'baseColorFactor':[0.5,0.002,1,0.5],'metallicFactor':0.1,"
            "'roughnessFactor':0.2,'baseColorTexture':{'index':0},"
            "'metallicRoughnessTexture':{'index':1,'texCoord':1}},"
            "'normalTexture':{'index':2,'scale':-2},'occlusionTexture':{'index':0,'strength':0.3},"
            "'emissiveFactor':[0.214041,0,1],'emissiveTexture':{'index':1,'extensions':{"
            "'KHR_texture_transform':{'offset':[1,2],'rotation':3,'scale':[4,5],'texCoord':1}}},"
            "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':7}}},"
            "{'alphaMode':'BLEND','extensions':{'KHR_materials_unlit':{}}}]");
    const goral_surface *s = m->surfaces;
    assert_int_equal(d.log.count, 0);
    assert_int_equal(m->surface_count, 2);
    assert_string_equal(s->name, "brass");
    ASSERT_FLOATS(&s->color.value, 0.73536f, 0.02584f, 1, 0.5f);
    ASSERT_FLOATS(&s->emission, 0.5f, 0, 1);
    const float factors[] = {
        s->metallic,           s->roughness.value,          s->alpha_cutoff.value,
        s->normal_scale.value, s->occlusion_strength.value, s->emission_strength.value};
    ASSERT_FLOATS(factors, 0.1f, 0.2f, 0.25f, -2, 0.3f, 7);
    assert_true(s->alpha == GORAL_ALPHA_MASK && s->double_sided && !s->unlit);
    assert_int_equal(goral_image_size(s->color_map.image).width, 2);
    assert_ptr_equal(s->color_map.image, s->occlusion_map.image);
    assert_ptr_equal(s->metal_rough_map.image, goral_image_load(d.assets, "far.png", NULL));
    assert_int_equal(goral_image_size(s->normal_map.image).width, 6);
    assert_true(s->color_map.nearest && !s->color_map.second_uvs && !s->color_map.scale.set);
    assert_true(s->color_map.wrap_u == GORAL_WRAP_CLAMP &&
                s->color_map.wrap_v == GORAL_WRAP_MIRROR);
    assert_true(s->metal_rough_map.second_uvs && !s->metal_rough_map.nearest);
    assert_true(s->emission_map.second_uvs && s->emission_map.scale.set);
    ASSERT_FLOATS(&s->emission_map.offset, 1, 2);
    ASSERT_FLOATS(&s->emission_map.scale.value, 4, 5);
    assert_near(s->emission_map.rotation, 3, 0);
    assert_true(s[1].unlit && s[1].alpha == GORAL_ALPHA_BLEND && s[1].metallic == 1);
    assert_true(s[1].roughness.set && s[1].roughness.value == 1);
    close_draft(&d);
}

#define GLOSSY(keys) "'extensions':{'KHR_materials_pbrSpecularGlossiness':{" keys "}}"

TEST(specular_and_gloss_become_metal_and_roughness) {
    draft d;
    open_draft(&d);
    const goral_surface *s =
        model_of(
            &d,
            "'materials':[{" GLOSSY(
                "'diffuseFactor':[1,0,0,1],'specularFactor':[0.04,0.04,0.04],'"
                "glossinessFactor':0.3") "},{" GLOSSY("'diffuseFactor':[0,0,0,"
                                                      "1],'specularFactor':[1,"
                                                      "0.5,0]") "},{" GLOSSY("'specularGlos"
                                                                             "sinessTexture"
                                                                             "':{'index':"
                                                                             "0}") "},"
                                                                                   "{" GLOSSY(
                                                                                       "") ",'"
                                                                                           "pbrMeta"
                                                                                           "llicRou"
                                                                                           "ghness'"
                                                                                           ":"
                                                                                           "{'"
                                                                                           "baseCol"
                                                                                           "orFacto"
                                                                                           "r':[0,"
                                                                                           "1,0,1]}"
                                                                                           "}]")
            ->surfaces;
    ASSERT_FLOATS(&s[0].color.value, 1, 0, 0, 1);
    assert_near(s[0].metallic, 0, 1e-4);
    assert_near(s[0].roughness.value, 0.7, 1e-6);
    ASSERT_FLOATS(&s[1].color.value, 1, 0.73536f, 0, 1);
    assert_near(s[1].metallic, 1, 1e-4);
    assert_true(s[2].metallic == 0 && s[2].roughness.value == 0.5f);
    ASSERT_FLOATS(&s[3].color.value, 0, 1, 0, 1);
    close_draft(&d);
}

TEST(factors_out_of_range_are_brought_in) {
    draft d;
    open_draft(&d);
    const goral_surface *s =
        model_of(&d, "'materials':[{'emissiveFactor':[4,2,0],'alphaMode':'ADD',"
                     "'pbrMetallicRoughness':{'metallicFactor':1.5,'roughnessFactor':-1}}]")
            ->surfaces;
    assert_true(s->metallic == 1 && s->roughness.value == 0 && s->alpha == GORAL_ALPHA_OPAQUE);
    ASSERT_FLOATS(&s->emission, 1, 0.73536f, 0);
    assert_near(s->emission_strength.value, 4, 0);
    assert_int_equal(d.log.count, 2);
    assert_contains(d.log.text, "metallicFactor: 1.5 is out of range");
    close_draft(&d);
}

#define CLIP(sampler, target)                                                                    \
    MESH("'attributes':{'POSITION':0},'targets':[{},{}]")                                        \
    ",'nodes':[{'mesh':0},{}],'animations':[{'name':'go','samplers':[{" sampler "}],'channels':" \
    "[{'sampler':0,'target':{" target "}}]}]"

TEST(clips_keep_their_keys) {
    draft d;
    open_draft(&d);
    ADD_FLOATS(&d, "SCALAR", 0.5f, 1, 2.5f);
    ADD(&d, "VEC4", 5122, true, int16_t, 0, 0, 0, 32767, 0, -32767, 0, 0, 100, 0, 0, 100);
    ADD_FLOATS(&d, "SCALAR", 3);
    ADD(&d, "SCALAR", 5121, true, uint8_t, 0, 0, 255, 51, 0, 0);
    ADD_FLOATS(&d, "SCALAR", -1, 2, 1);
    const goral_clip_desc *clip = model_of(&d, CLIP("'input':1,'output':2,'interpolation':'STEP'",
                                                    "'node':1,'path':'rotation'"))
                                      ->clips;
    const goral_channel *c = clip->channels;
    assert_string_equal(clip->name, "go");
    assert_near(clip->duration, 2.5, 0);
    assert_true(c->joint == 1 && c->path == GORAL_CHANNEL_ROTATION && c->key_count == 3);
    assert_int_equal(c->interpolation, GORAL_INTERPOLATE_STEP);
    ASSERT_FLOATS(c->values, 0, 0, 0, 1, 0, -1, 0, 0, 0.70711f, 0, 0, 0.70711f);

    c = model_of(&d, CLIP("'input':3,'output':4,'interpolation':'CUBICSPLINE'",
                          "'node':0,'path':'weights'"))
            ->clips->channels;
    assert_true(c->interpolation == GORAL_INTERPOLATE_CUBIC && c->path == GORAL_CHANNEL_WEIGHTS);
    ASSERT_FLOATS(c->values, 0, 0, 1, 0.2f, 0, 0);

    c = model_of(&d, CLIP("'input':5,'output':0", "'node':0,'path':'scale'"))->clips->channels;
    assert_true(c->interpolation == GORAL_INTERPOLATE_LINEAR && c->path == GORAL_CHANNEL_SCALE);
    ASSERT_FLOATS(c->times, 0, 2, 2);
    assert_contains(d.log.text, "input: key 0, at -1 s");

    assert_int_equal(model_of(&d, CLIP("", "'path':'scale'"))->clips->channel_count, 0);
    assert_int_equal(model_of(&d, CLIP("", "'path':'pointer'"))->clips->channel_count, 0);
    assert_int_equal(model_of(&d, CLIP("", "'node':1,'path':'weights'"))->clips->channel_count, 0);
    assert_model_refused(
        &d, CLIP("'input':1,'output':0,'interpolation':'CUBICSPLINE'", "'node':0,'path':'scale'"),
        GORAL_ERROR_FORMAT, "output: it has 9 numbers, and 3 keys need 27");
    assert_model_refused(&d,
                         "'animations':[{'channels':[{'sampler':0,'target':{'path':'scale'}}]}]",
                         GORAL_ERROR_FORMAT, "channels[0].sampler: it is 0");
    close_draft(&d);
}

TEST(cameras_and_lights_hang_from_nodes) {
    draft d;
    open_draft(&d);
    const goral_model_data *m = model_of(
        &d, "'cameras':[{'type':'perspective','perspective':{'yfov':0.7,'znear':0.1}},"
            "{'type':'orthographic','orthographic':{'xmag':9,'ymag':3,'znear':0,'zfar':50}}],"
            "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'directional'},"
            "{'type':'spot','color':[0.5,0,1],'intensity':40,'range':6,'spot':{'innerConeAngle':0."
            "2}}]}},"
            "'nodes':[{'camera':1,'extensions':{'KHR_lights_punctual':{'light':1}}}]");
    ASSERT_FLOATS(&m->cameras[0].fov, 0.7f, 0, 0.1f, 0);
    ASSERT_FLOATS(&m->cameras[1].fov, 0, 6, 0, 50);
    assert_int_equal(m->lights[0].kind, GORAL_LIGHT_DIRECTIONAL);
    assert_int_equal(m->lights[1].kind, GORAL_LIGHT_SPOT);
    ASSERT_FLOATS(&m->lights[0].intensity, 1, 0);
    ASSERT_FLOATS(&m->lights[1].color, 0.73536f, 0, 1);
    ASSERT_FLOATS(&m->lights[1].intensity, 40, 6, 0.2f, 0.7854f);
    assert_true(m->nodes->camera.value == 1 && m->nodes->light.value == 1);
    close_draft(&d);
}

TEST(both_versions_of_vrm_give_the_same_roles) {
    static const char *const files[] = {
        "'nodes':[{},{}],'extensions':{'VRM':{'humanoid':{'humanBones':[{'bone':'hips','node':1},"
        "{'bone':'jaw','node':-1},{'bone':'head','node':2},{'bone':'leftThumbProximal','node':0}]}}"
        "}",
        "'nodes':[{},{}],'extensions':{'VRMC_vrm':{'humanoid':{'humanBones':{'hips':{'node':1},"
        "'head':{'node':2},'leftThumbMetacarpal':{'node':0}}}}}",
    };
    draft d;
    open_draft(&d);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const goral_model_data *m = model_of(&d, files[i]);
        assert_int_equal(m->role_count, 2);
        assert_string_equal(m->roles[0].name, "hips");
        assert_int_equal(m->roles[0].node, 1);
        assert_string_equal(m->roles[1].name, "leftThumbMetacarpal");
        assert_int_equal(d.log.count, 1);
    }
    close_draft(&d);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_matrix_comes_apart_and_goes_together_again),
        cmocka_unit_test(only_the_default_scene_shows),
        cmocka_unit_test(nodes_must_form_trees),
        cmocka_unit_test(a_material_has_five_textures_and_srgb_colours),
        cmocka_unit_test(specular_and_gloss_become_metal_and_roughness),
        cmocka_unit_test(factors_out_of_range_are_brought_in),
        cmocka_unit_test(clips_keep_their_keys),
        cmocka_unit_test(cameras_and_lights_hang_from_nodes),
        cmocka_unit_test(both_versions_of_vrm_give_the_same_roles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
