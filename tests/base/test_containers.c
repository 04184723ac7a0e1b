#include "base/arena.h"
#include "base/ids.h"
#include "base/interner.h"
#include "support/testing.h"

#include <stdio.h>

static bool fill_array(goral_allocator allocator) {
    gr_index_array array = {0};
    bool whole = true;
    for (uint32_t i = 0; i < 10000 && whole; i++)
        whole = gr_array_push(&allocator, &array, i * i);
    for (uint32_t i = 0; i < array.capacity; i++)
        assert_int_equal(array.items[i], i < array.count ? i * i : 0);
    gr_array_free(&allocator, &array);
    return whole;
}

TEST(an_array_keeps_its_items_whether_or_not_it_can_grow) {
    refuse_each_allocation(fill_array);
}

TEST(an_arena_gives_separate_aligned_zeroed_blocks) {
    test_memory memory = {0};
    gr_arena arena = {.allocator = test_allocator(&memory)};
    test_random random = {1};
    for (int i = 0; i < 300; i++) {
        size_t size = random_below(&random, i % 50 ? 200 : 200000);
        uint8_t *block = gr_arena_new(&arena, uint8_t, size);
        assert_non_null(block);
        assert_int_equal((uintptr_t)block % _Alignof(max_align_t), 0);
        for (size_t k = 0; k < size; k++)
            assert_int_equal(block[k]++, 0);
    }
    assert_string_equal(gr_arena_format(&arena, "%s %d", "100%", 7), "100% 7");
    assert_null(gr_arena_allocate(&arena, SIZE_MAX / 4, 8));
    gr_arena_free(&arena);
    assert_int_equal(memory.live_bytes, 0);
}

TEST(the_interner_agrees_with_a_table_of_counts) {
    enum {
        KEYS = 500
    };
    test_memory memory = {0};
    goral_allocator allocator = test_allocator(&memory);
    gr_interner set = {0};
    uint32_t uses[KEYS] = {0};
    uint32_t numbers[KEYS] = {0};
    test_random random = {2};
    for (int i = 0; i < 20000; i++) {
        uint32_t key = random_below(&random, KEYS);
        char text[32];
        (void)snprintf(text, sizeof text, "key number %u", key);
        assert_int_equal(gr_interner_find_text(&set, text), uses[key] ? numbers[key] : 0);
        if (uses[key] && random_below(&random, 3)) {
            assert_int_equal(gr_interner_drop(&set, &allocator, numbers[key]), --uses[key] == 0);
        } else {
            numbers[key] = gr_interner_add_text(&set, &allocator, text);
            assert_string_equal(gr_interner_bytes(&set, numbers[key]), text);
            assert_int_equal(gr_interner_uses(&set, numbers[key]), ++uses[key]);
        }
    }
    assert_true(set.entries.count <= KEYS + 1);
    gr_interner_free(&set, &allocator);
    assert_int_equal(memory.live_bytes, 0);
}

TEST(an_id_goes_stale_when_its_slot_is_reused) {
    goral_allocator allocator = {0};
    gr_ids ids = {0};
    uint32_t slot = gr_ids_take(&ids, &allocator);
    uint32_t first = ids.generations.items[slot];
    assert_true(gr_ids_valid(&ids, slot, first));
    assert_false(gr_ids_valid(&ids, 0, 0));
    gr_ids_give_back(&ids, slot);
    assert_false(gr_ids_valid(&ids, slot, first));
    assert_false(gr_ids_valid(&ids, slot, first + 1));
    assert_int_equal(gr_ids_take(&ids, &allocator), slot);
    assert_false(gr_ids_valid(&ids, slot, first));
    gr_ids_free(&ids, &allocator);
}

TEST(the_lowest_vacant_slot_is_given_first) {
    enum {
        SLOTS = 300
    };
    goral_allocator allocator = {0};
    gr_ids ids = {0};
    bool used[SLOTS + 1] = {true};
    test_random random = {3};
    for (int i = 0; i < 5000; i++) {
        uint32_t slot = 1 + random_below(&random, SLOTS - 1);
        if (used[slot]) {
            gr_ids_give_back(&ids, slot);
        } else {
            for (slot = 0; used[slot];)
                slot++;
            assert_int_equal(gr_ids_take(&ids, &allocator), slot);
        }
        used[slot] = !used[slot];
    }
    gr_ids_free(&ids, &allocator);
}

TEST(a_slot_is_retired_when_its_generation_runs_out) {
    goral_allocator allocator = {0};
    gr_ids ids = {0};
    uint32_t slot = gr_ids_take(&ids, &allocator);
    ids.generations.items[slot] = UINT32_MAX;
    gr_ids_give_back(&ids, slot);
    assert_int_not_equal(gr_ids_take(&ids, &allocator), slot);
    gr_ids_free(&ids, &allocator);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_array_keeps_its_items_whether_or_not_it_can_grow),
        cmocka_unit_test(an_arena_gives_separate_aligned_zeroed_blocks),
        cmocka_unit_test(the_interner_agrees_with_a_table_of_counts),
        cmocka_unit_test(an_id_goes_stale_when_its_slot_is_reused),
        cmocka_unit_test(the_lowest_vacant_slot_is_given_first),
        cmocka_unit_test(a_slot_is_retired_when_its_generation_runs_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
