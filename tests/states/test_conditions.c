// Conditions against C's own operators.
#include "states/condition.h"
#include "support/testing.h"

#include <goral/states.h>

static const goral_parameter parameters[] = {{.name = "a"}, {.name = "b"}, {.name = "속도"}};

static bool compile(const char *text, gr_arena *arena, gr_condition *condition,
                    goral_error *error) {
    return gr_condition_compile(condition, text, GR_ROSTER(parameters, name, 3), arena, error);
}

TEST(a_condition_means_what_it_does_in_c) {
    gr_arena arena = {0};
    for (int i = 0; i < 64; i++) {
        int a = i % 4 - 1, b = i / 4 % 4 - 1, c = i / 16 - 1;
        const struct {
            const char *text;
            bool holds;
        } cases[] = {
            {"", true},
            {"a", a != 0},
            {"a<b", a < b},
            {"a >= -1e0 && b <= .5", a >= -1 && b <= 0},
            {"a or b and 속도", a || (b && c)},
            {"(a || b) and not 속도", (a || b) && !c},
            {"not a == b", a != b},
            {"!(a != 2 or\r\n\t!b) || 속도 > 1.5", !(a != 2 || !b) || c > 1},
            {"a == true and b == false", a == 1 && b == 0},
        };
        for (size_t k = 0; k < COUNT_OF(cases); k++) {
            gr_condition condition;
            assert_true(compile(cases[k].text, &arena, &condition, NULL));
            assert_int_equal(
                gr_condition_holds(&condition, (float[]){(float)a, (float)b, (float)c}),
                cases[k].holds);
        }
    }
    gr_arena_free(&arena);
}

TEST(a_wrong_one_is_refused_with_its_column) {
    char deep[200] = {0}, huge[2000] = {0};
    memset(deep, '(', sizeof deep - 1);
    memset(huge, 'a', sizeof huge - 1);
    const char *const cases[][2] = {
        {"a = 1", "column 3: expected \"==\""},
        {"속도 > x", "column 6: no parameter is named \"x\""},
        {"a and", "but it ends"},
        {"(a", "\")\""},
        {"a b", "column 3"},
        {"a < 1e99", "too large"},
        {deep, "limit"},
        {huge, "limit"},
    };
    gr_arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        gr_condition condition;
        goral_error error;
        assert_false(compile(cases[i][0], &arena, &condition, &error));
        assert_contains(error.message, cases[i][1]);
    }
    gr_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_condition_means_what_it_does_in_c),
        cmocka_unit_test(a_wrong_one_is_refused_with_its_column),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
