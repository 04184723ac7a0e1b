// FBX, COLLADA and BVH.
#include "assimp/model_files.h"

// Z is up and the unit is 10 cm. The door's mesh is 1 above its node, and it swings a quarter turn
// about a hinge at x = 2. The arm is turned before its own rotation, as a Mixamo joint is.
static const char fbx[] =
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
    "GlobalSettings: {\nProperties70: {\nP: 'UpAxis','int','','',2\nP: 'FrontAxis','int','','',1\n"
    "P: 'FrontAxisSign','int','','',-1\nP: 'UnitScaleFactor','double','','',10\n}\n}\n"
    "Objects: {\n"
    "Geometry: 1,'Geometry::','Mesh' {\nVertices: *9 {\na: 0,0,0,2,0,0,0,0,30\n}\n"
    "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\nLayerElementMaterial: 0 {\nMappingInformationType: "
    "'AllSame'\n"
    "ReferenceInformationType: 'IndexToDirect'\nMaterials: *1 {\na: 0\n}\n}\n"
    "Layer: 0 {\nLayerElement: {\nType: 'LayerElementMaterial'\nTypedIndex: 0\n}\n}\n}\n"
    "Deformer: 12,'Deformer::','BlendShape' {\n}\nDeformer: "
    "13,'SubDeformer::warp','BlendShapeChannel' {\n}\n"
    "Geometry: 14,'Geometry::warp','Shape' {\nIndexes: *1 {\na: 1\n}\nVertices: *3 {\na: "
    "8,0,0\n}\nNormals: *3 {\na: 0,0,0\n}\n}\n"
    "AnimationCurveNode: 15,'AnimCurveNode::DeformPercent','' {\n}\n"
    "Model: 2,'Model::door','Mesh' {\nProperties70: {\nP: 'RotationPivot','Vector3D','','',2,0,0\n"
    "P: 'GeometricTranslation','Vector3D','','',0,0,1\n}\n}\n"
    "Model: 3,'Model::arm','Null' {\nProperties70: {\nP: 'PreRotation','Vector3D','','',0,0,45\n"
    "P: 'Lcl Translation','Lcl Translation','','A',0,5,0\n}\n}\n"
    "AnimationStack: 4,'AnimStack::swing','' {\nProperties70: {\nP: "
    "'LocalStop','KTime','','',46186158000\n}\n}\n"
    "AnimationLayer: 5,'AnimLayer::','' {\n}\n"
    "AnimationCurveNode: 6,'AnimCurveNode::R','' {\n}\nAnimationCurveNode: 7,'AnimCurveNode::R','' "
    "{\n}\n"
    "AnimationCurve: 8,'AnimCurve::','' {\nKeyTime: *2 {\na: 0,46186158000\n}\nKeyValueFloat: *2 "
    "{\na: 0,90\n}\n}\n"
    "Material: 9,'Material::oak','' {\nShadingModel: 'phong'\n}\n"
    "Texture: 10,'Texture::','' {\nRelativeFilename: 'D:\\oak.png'\n}\n"
    "Video: 11,'Video::','Clip' {\nRelativeFilename: 'D:\\oak.png'\nContent: , "
    "'cGl4ZWwgOSA4IDcgMjU1'\n}\n"
    "}\nConnections: {\nC: 'OO',2,0\nC: 'OO',1,2\nC: 'OO',3,2\nC: 'OO',5,4\nC: 'OO',6,5\nC: "
    "'OO',7,5\n"
    "C: 'OP',6,2,'Lcl Rotation'\nC: 'OP',7,3,'Lcl Rotation'\nC: 'OP',8,6,'d|Z'\nC: 'OP',8,7,'d|Z'\n"
    "C: 'OO',12,1\nC: 'OO',13,12\nC: 'OO',14,13\nC: 'OO',15,5\nC: 'OP',15,13,'DeformPercent'\nC: "
    "'OP',8,15,'d|DeformPercent'\n"
    "C: 'OO',9,2\nC: 'OP',10,9,'DiffuseColor'\nC: 'OO',11,10\n}\n";

static const goral_channel *channel_of(const goral_model *model, const char *node,
                                       goral_channel_path path) {
    const goral_clip_desc *clip = goral_model_contents(model)->clips;
    for (int32_t i = 0; i < clip->channel_count; i++)
        if (clip->channels[i].joint == goral_model_find_node(model, node) &&
            clip->channels[i].path == path)
            return &clip->channels[i];
    fail();
    abort();
}

static goral_vec3 last_turn_of_x(const goral_model *model, const char *node) {
    const goral_channel *c = channel_of(model, node, GORAL_CHANNEL_ROTATION);
    return goral_quat_rotate(((const goral_quat *)c->values)[c->key_count - 1],
                             (goral_vec3){1, 0, 0});
}

TEST(fbx_comes_in_metres_with_y_up_and_its_pivots_folded_away) {
    goral_assets *assets = new_model_assets((goral_allocator){0}, NULL);
    const goral_model *model = load_text(assets, "a", fbx);
    const goral_model_data *data = goral_model_contents(model);
    assert_int_equal(data->node_count, 4); // the root, those two, and the door's mesh
    assert_at(goral_model_bounds(model).min, 0, 0.1f, 0);
    assert_at(goral_model_bounds(model).max, 0.2f, 3.1f, 0);
    goral_mat4 arm = goral_model_node_matrix(model, goral_model_find_node(model, "arm"));
    assert_at(goral_mat4_transform_point(arm, (goral_vec3){0}), 0, 0, -0.5f);

    assert_string_equal(data->clips[0].name, "swing");
    assert_near(data->clips[0].duration, 1, 1e-6);
    const goral_channel *path = channel_of(model, "door", GORAL_CHANNEL_POSITION);
    assert_true(path->key_count > 30);
    for (int32_t i = 0; i < path->key_count; i++) {
        float angle = path->times[i] * GORAL_PI / 2;
        assert_at(((const goral_vec3 *)path->values)[i], 2 - 2 * cosf(angle), -2 * sinf(angle), 0);
    }
    assert_at(last_turn_of_x(model, "door"), 0, 1, 0);
    assert_at(last_turn_of_x(model, "arm"), -sqrtf(0.5f), sqrtf(0.5f), 0);

    assert_non_null(data->surfaces[0].color_map.image);
    assert_int_equal(goral_image_pixels(data->surfaces[0].color_map.image)[0], 9);
    goral_assets_destroy(assets);
}

#define SOURCE(id, kind, count, values, stride, params)                                     \
    "<source id='" id "'><" kind "_array id='" id "-a' count='" count "'>" values "</" kind \
    "_array><technique_common><accessor source='#" id "-a' " stride ">" params              \
    "</accessor></technique_common></source>"
#define TRIANGLE(id, values)                                                                \
    "<geometry id='" id "'><mesh>" SOURCE(                                                  \
        id "-p", "float", "9", values, "count='3' stride='3'",                              \
        "<param name='X' type='float'/><param name='Y' type='float'/><param name='Z' "      \
        "type='float'/>") "<vertices id='" id "-v'><input semantic='POSITION' source='#" id \
                          "-p'/></vertices>"                                                \
                          "<triangles count='1'><input semantic='VERTEX' source='#" id      \
                          "-v' offset='0'/><p>0 1 2</p></triangles></mesh></geometry>"
#define COLLADA(libraries, nodes)                                                 \
    "<?xml version='1.0'?>\n<!-- <a> -->\n<COLLADA version='1.4.1'><asset><unit " \
    "meter='0.5'/><up_axis>Z_UP</up_axis></asset>\n" libraries                    \
    "<library_visual_scenes><visual_scene id='s'>" nodes                          \
    "</visual_scene></library_visual_scenes><scene><instance_visual_scene "       \
    "url='#s'/></scene></COLLADA>"

// clang-format off
// The bone, 4 up, moves the first two corners and not the last.
static const char skinned[] = COLLADA(
    "<library_geometries>" TRIANGLE("g", "0 0 0 2 0 0 0 6 0") "</library_geometries>"
    "<library_controllers><controller id='c'><skin source='#g'>"
    SOURCE("j", "Name", "1", "bone", "count='1'", "<param name='JOINT' type='name'/>")
    SOURCE("m", "float", "16", "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1", "count='1' stride='16'",
           "<param name='TRANSFORM' type='float4x4'/>")
    SOURCE("w", "float", "1", "0.5", "count='1'", "<param name='WEIGHT' type='float'/>")
    "<joints><input semantic='JOINT' source='#j'/><input semantic='INV_BIND_MATRIX' source='#m'/>"
    "</joints><vertex_weights count='3'><input semantic='JOINT' source='#j' offset='0'/>"
    "<input semantic='WEIGHT' source='#w' offset='1'/><vcount>1 1 0</vcount><v>0 0 0 0</v>"
    "</vertex_weights></skin></controller></library_controllers>"
    "<library_cameras><camera id='k' name='k'><optics><technique_common><perspective><yfov>60</yfov>"
    "<aspect_ratio>2</aspect_ratio><znear>1</znear><zfar>8</zfar></perspective></technique_common>"
    "</optics></camera></library_cameras><library_lights><light id='l'><technique_common><spot>"
    "<color> 3 0 0</color><falloff_angle>90</falloff_angle></spot></technique_common></light>"
    "</library_lights>",
    "<node id='bone' sid='bone' type='JOINT'><translate>0 0 4</translate></node>"
    "<node id='body'><instance_controller url='#c'/></node>"
    "<node id='eye'><instance_camera url='#k'/></node>"
    "<node id='lamp'><instance_light url='#l'/></node>");
// clang-format on

TEST(collada_gives_a_skin_a_camera_and_a_light) {
    goral_assets *assets = new_model_assets((goral_allocator){0}, NULL);
    const goral_model *model = load_text(assets, "a", skinned);
    const goral_model_data *data = goral_model_contents(model);
    assert_at(goral_model_bounds(model).min, 0, 0, -3);
    assert_at(goral_model_bounds(model).max, 1, 2, 0);
    assert_true(node_named(model, "eye")->camera.set && node_named(model, "lamp")->light.set);
    assert_near(data->cameras[0].fov, GORAL_PI / 3, 1e-5);
    assert_near(data->cameras[0].far_plane, 4, 1e-6);
    assert_near(data->lights[0].intensity, 3, 0);
    assert_near(data->lights[0].outer_cone, GORAL_PI / 4, 1e-6);
    goral_assets_destroy(assets);
}

TEST(a_morph_holds_differences_and_its_channel_finds_the_mesh) {
    goral_assets *assets = new_model_assets((goral_allocator){0}, NULL);
    const goral_model *model = load_text(assets, "a", fbx);
    assert_int_equal(first_geometry(model)->morph_count, 1);
    assert_at(first_geometry(model)->morphs[0].positions[1], 8, 0, 0);
    const goral_clip_desc *clip = goral_model_contents(model)->clips;
    const goral_channel *c = clip->channels;
    while (c->path != GORAL_CHANNEL_WEIGHTS)
        assert_true(++c < clip->channels + clip->channel_count);
    assert_true(goral_model_contents(model)->nodes[c->joint].mesh.set);
    assert_near(c->values[c->key_count - 1], 0.9, 1e-6);
    goral_assets_destroy(assets);
}

#define SKELETON                                                                              \
    "HIERARCHY\r\nROOT hip\r\n{\r\nOFFSET 0 0 0\r\nCHANNELS 6 Xposition Yposition Zposition " \
    "Zrotation Xrotation Yrotation\r\nEnd Site\r\n{\r\nOFFSET 0 1 0\r\n}\r\n}\r\nMOTION\r\n"
#define FRAMES "\r\nFrame Time: 0.5\r\n0 0 0 0 0 0\r\n1 2 3 90 0 0"

TEST(bvh_is_a_skeleton_and_a_clip_with_no_mesh) {
    goral_assets *assets = new_model_assets((goral_allocator){0}, NULL);
    const goral_model *model = load_text(assets, "a", "\xEF\xBB\xBF" SKELETON "Frames: 2" FRAMES);
    assert_int_equal(goral_model_contents(model)->mesh_count, 0);
    assert_int_equal(goral_model_contents(model)->node_count, 2);
    assert_near(goral_model_contents(model)->clips[0].duration, 0.5, 1e-6);
    assert_at(((const goral_vec3 *)channel_of(model, "hip", GORAL_CHANNEL_POSITION)->values)[1], 1,
              2, 3);
    assert_at(last_turn_of_x(model, "hip"), 0, 1, 0);
    goral_assets_destroy(assets);
}

TEST(what_would_hang_or_crash_assimp_is_refused_first) {
    assert_model_refused(SKELETON "Frames: 2000000000" FRAMES, GORAL_ERROR_FORMAT,
                         "bad:12:1: it gives 2000000000 frames");
    assert_model_refused(COLLADA("", "<node id='n'><instance_node url='#n'/></node>"),
                         GORAL_ERROR_LIMIT, "loop");
    assert_model_refused(COLLADA("<p>1 b</p>", ""), GORAL_ERROR_FORMAT,
                         "bad:4:1: it may hold only whole");
    assert_model_refused(COLLADA("<a count='999999'/>", ""), GORAL_ERROR_FORMAT,
                         "bad:4:1: its count");
    assert_model_refused("<COLLADA>\n<asset>", GORAL_ERROR_FORMAT, "bad:2:");
    assert_model_refused("FBXHeaderExtension: {\n; }\n'}'", GORAL_ERROR_FORMAT,
                         "ends inside a block");
    assert_model_refused("Kaydara FBX Binary  ................................", GORAL_ERROR_FORMAT,
                         "bad: byte 27:");
    char deep[400] = "FBXHeaderExtension: ";
    memset(deep + strlen(deep), '{', 300);
    assert_model_refused(deep, GORAL_ERROR_LIMIT, "256 deep");
}

static bool load_all(goral_allocator allocator) {
    return loads_with(allocator, fbx) && loads_with(allocator, skinned) &&
           loads_with(allocator, SKELETON "Frames: 2" FRAMES);
}

TEST(a_refused_allocation_is_an_error) {
    refuse_each_allocation(load_all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fbx_comes_in_metres_with_y_up_and_its_pivots_folded_away),
        cmocka_unit_test(collada_gives_a_skin_a_camera_and_a_light),
        cmocka_unit_test(a_morph_holds_differences_and_its_channel_finds_the_mesh),
        cmocka_unit_test(bvh_is_a_skeleton_and_a_clip_with_no_mesh),
        cmocka_unit_test(what_would_hang_or_crash_assimp_is_refused_first),
        cmocka_unit_test(a_refused_allocation_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
