#include "math/reference.h"
#include "math/simd.h"

TEST(the_environment_chooses_any_path_that_the_processor_has) {
    for (gr_simd path = 0; path <= gr_simd_best(); path++) {
        setenv("GORAL_SIMD", gr_simd_name(path), 1);
        assert_int_equal(gr_simd_choose(), path);
    }
}

TEST(no_name_a_wrong_name_or_another_processors_gives_the_best_path) {
    unsetenv("GORAL_SIMD");
    assert_int_equal(gr_simd_choose(), gr_simd_best());
    bool has_neon = strcmp(gr_simd_name(gr_simd_best()), "neon") == 0;
    const char *names[] = {"", "fast", "avx2", has_neon ? "sse2" : "neon"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        setenv("GORAL_SIMD", names[i], 1);
        assert_int_equal(gr_simd_choose(), gr_simd_best());
    }
}

TEST(the_public_path_is_settled_at_first_use) {
    setenv("GORAL_SIMD", "scalar", 1);
    assert_string_equal(goral_simd_name(), "scalar");
    unsetenv("GORAL_SIMD");
    assert_string_equal(goral_simd_name(), "scalar");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_environment_chooses_any_path_that_the_processor_has),
        cmocka_unit_test(no_name_a_wrong_name_or_another_processors_gives_the_best_path),
        cmocka_unit_test(the_public_path_is_settled_at_first_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
