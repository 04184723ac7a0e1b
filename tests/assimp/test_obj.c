#include "assets/scratch_folder.h"
#include "assimp/model_files.h"

#include <stdio.h>
#include <sys/stat.h>

#define CORNERS "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\n"
#define PAINTED "mtllib a.mtl\n" CORNERS "vt 0.25 0.25\nusemtl a\nf 1/1 2/1 3/1 4/1\n"

static const goral_surface *first_surface(const goral_model *model) {
    const goral_model_data *data = goral_model_contents(model);
    return &data->surfaces[data->meshes[0].parts[0].surface.value];
}

static void assert_pixel(goral_texture map, uint8_t r, uint8_t g, uint8_t b, uint8_t a) {
    assert_non_null(map.image);
    assert_memory_equal(goral_image_pixels(map.image), ((uint8_t[]){r, g, b, a}), 4);
}

TEST(an_untidy_file_reads_as_a_clean_one_whatever_its_name) {
    const char *texts[] = {
        PAINTED,
        "\xEF\xBB\xBFmtllib A.MTL \r\n  v 0 0 0\r\n\tv 2 0 0\r\nv 2 1 0\rv 0 1 0\nvt 0.25 0.25\r\n"
        "usemtl a \r\n f -4/1 -3/1 \\\r\n -2/1 -1/1",
    };
    test_log log = {0};
    goral_assets *assets = new_model_assets((goral_allocator){0}, &log);
    add_text(assets, "a.mtl",
             "\xEF\xBB\xBFmap_Kd x\r\n newmtl a\r\n Kd 0.214041 0 1\nd 0.5\nNs 30\nKe 0 4 0");
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const goral_model *model = load_text(assets, "판.gltf", texts[i]);
        assert_int_equal(first_geometry(model)->vertex_count, 4);
        assert_int_equal(first_geometry(model)->index_count, 6);
        assert_near(first_geometry(model)->uvs[0].y, 0.75, 0);
        assert_at(goral_model_bounds(model).max, 2, 1, 0);
        const goral_surface *surface = first_surface(model);
        assert_near(surface->color.value.r, 0.5, 1e-5);
        assert_near(surface->color.value.a, 0.5, 0);
        assert_int_equal(surface->alpha, GORAL_ALPHA_BLEND);
        assert_near(surface->roughness.value, 0.5, 1e-6);
        assert_near(surface->emission.g * surface->emission_strength.value, 4, 1e-5);
    }
    add_text(assets, "other", PAINTED);
    assert_int_equal(goral_assets_identify(assets, "other", NULL), GORAL_FILE_MODEL);
    assert_string_equal(log.text, "");
    goral_assets_destroy(assets);
}

TEST(lines_and_points_are_parts_and_colours_keep_vertices_apart) {
    goral_assets *assets = new_model_assets((goral_allocator){0}, NULL);
    const goral_model *model = load_text(assets, "a",
                                         "v 0 0 0 0.5 0 0\nv 1 0 0 0 0 0\nv 0 1 0 0 0 0\nv 0 0 0 0 "
                                         "1 0\nf 1 2 3\nf 4 3 2\nl 1 2\np 2\n");
    const goral_model_mesh *mesh = goral_model_contents(model)->meshes;
    assert_int_equal(mesh->part_count, 3);
    const int32_t vertices[] = {4, 2, 1}, indices[] = {6, 2, 1};
    for (size_t i = 0; i < COUNT_OF(vertices); i++) {
        const goral_geometry_desc *d = goral_geometry_describe(mesh->parts[i].geometry);
        assert_int_equal(d->topology, i);
        assert_int_equal(d->vertex_count, vertices[i]);
        assert_int_equal(d->index_count, indices[i]);
    }
    assert_near(first_geometry(model)->colors[0].x, 0.214041, 1e-5);
    goral_assets_destroy(assets);
}

TEST(a_texture_is_found_by_the_paths_that_exporters_write) {
    const char *paths[] = {".\\Maps\\Wood Grain.png", "C:\\Users\\kim\\Maps\\Wood Grain.png",
                           "/gone/maps/wood grain.PNG", "../../x/bark.png", "a/b/LEAF.png"};
    assert_int_equal(mkdir("art", 0777) | mkdir("art/Maps", 0777) | mkdir("art/Textures", 0777), 0);
    save_text("art/Maps/Wood Grain.png", "pixel 1 2 3 255");
    save_text("art/bark.png", "pixel 1 2 3 255");
    save_text("art/Textures/leaf.png", "pixel 1 2 3 255");
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        goral_assets *assets = new_model_assets((goral_allocator){0}, NULL);
        char text[99];
        (void)snprintf(text, sizeof text, "newmtl a\nKd 0 0 0\nmap_Kd %s\n", paths[i]);
        add_text(assets, "art/a.mtl", text);
        const goral_surface *surface = first_surface(load_text(assets, "art/a.obj", PAINTED));
        assert_pixel(surface->color_map, 1, 2, 3, 255);
        assert_near(surface->color.value.r, 1, 1e-6);
        goral_assets_destroy(assets);
    }
}

TEST(separate_maps_are_combined_and_only_normals_are_taken_from_a_bump) {
    goral_assets *assets = new_model_assets((goral_allocator){0}, NULL);
    add_text(assets, "c", "pixel 1 2 3 255");
    add_text(assets, "g", "pixel 90 90 90 255");
    add_text(assets, "n", "pixel 128 128 255 255");
    add_text(assets, "a.mtl",
             "newmtl a\nmap_Kd c\nmap_d g\nmap_Pr g\nmap_Pm c\nmap_Bump -bm 1 n\n");
    const goral_surface *surface = first_surface(load_text(assets, "a", PAINTED));
    assert_pixel(surface->color_map, 1, 2, 3, 90);
    assert_int_equal(surface->alpha, GORAL_ALPHA_BLEND);
    assert_pixel(surface->metal_rough_map, 255, 90, 3, 255);
    assert_pixel(surface->normal_map, 128, 128, 255, 255);
    add_text(assets, "a.mtl", "newmtl a\nmap_Bump g\n");
    assert_null(first_surface(load_text(assets, "a", PAINTED))->normal_map.image);
    goral_assets_destroy(assets);
}

TEST(what_is_missing_is_a_warning_and_is_taken_up_when_it_comes) {
    test_log log = {0};
    goral_assets *assets = new_model_assets((goral_allocator){0}, &log);
    load_text(assets, "late.obj", PAINTED);
    assert_int_equal(log.count, 1);
    assert_contains(log.text, "late.obj: its materials are left out: \"a.mtl\"");
    save_text("late.mtl", "newmtl a\nmap_Kd late.png\n");
    goral_assets_reload(assets);
    assert_contains(log.text, "a texture is left out: \"late.png\"");
    save_text("late.png", "pixel 5 6 7 255");
    goral_assets_reload(assets);
    assert_pixel(first_surface(goral_model_load(assets, "late.obj", NULL))->color_map, 5, 6, 7,
                 255);
    goral_assets_destroy(assets);
}

TEST(a_fault_is_refused_with_its_place) {
    assert_model_refused(CORNERS "f 1 2 5\n", GORAL_ERROR_FORMAT,
                         "bad:5:7: there is no \"v\" number 5");
    assert_model_refused(CORNERS "f 0 1 2\n", GORAL_ERROR_FORMAT, "bad:5:3:");
    assert_model_refused(CORNERS "vn 0 0 1\r\nf 1//-2 2 3\n", GORAL_ERROR_FORMAT, "bad:6:6:");
    assert_model_refused(CORNERS "f 1 2 x\n", GORAL_ERROR_FORMAT, "bad:5:7: this is not an index");
    assert_model_refused(CORNERS "v 1e30 0 0\nf 1 2 5\n", GORAL_ERROR_FORMAT, "positions[2]");
    assert_model_refused("solid a\nendsolid a\n", GORAL_ERROR_FORMAT, "it is not a glTF, OBJ");
}

TEST(with_no_decoder_it_is_unsupported) {
    goral_assets *assets = new_assets(NULL);
    add_text(assets, "a", PAINTED);
    goral_error error;
    assert_null(goral_model_load(assets, "a", &error));
    assert_int_equal(error.code, GORAL_ERROR_UNSUPPORTED);
    assert_contains(error.message, "GORAL_ASSIMP");
    goral_assets_destroy(assets);
}

static bool load_painted(goral_allocator allocator) {
    return loads_with(allocator, PAINTED);
}

TEST(a_refused_allocation_is_an_error) {
    refuse_each_allocation(load_painted);
}

TEST(a_zero_byte_in_the_materials_ends_only_its_line) {
    static const char materials[] = "newmtl a\nNs 30\0d 0.5\0";
    goral_assets *assets = new_model_assets((goral_allocator){0}, NULL);
    assert_true(goral_assets_add_file(assets, "a.mtl", materials, sizeof materials, NULL));
    assert_near(first_surface(load_text(assets, "a", PAINTED))->color.value.a, 0.5, 0);
    goral_assets_destroy(assets);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_untidy_file_reads_as_a_clean_one_whatever_its_name),
        cmocka_unit_test(lines_and_points_are_parts_and_colours_keep_vertices_apart),
        cmocka_unit_test(a_texture_is_found_by_the_paths_that_exporters_write),
        cmocka_unit_test(separate_maps_are_combined_and_only_normals_are_taken_from_a_bump),
        cmocka_unit_test(what_is_missing_is_a_warning_and_is_taken_up_when_it_comes),
        cmocka_unit_test(a_fault_is_refused_with_its_place),
        cmocka_unit_test(with_no_decoder_it_is_unsupported),
        cmocka_unit_test(a_refused_allocation_is_an_error),
        cmocka_unit_test(a_zero_byte_in_the_materials_ends_only_its_line),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
