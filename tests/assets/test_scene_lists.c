// Keyed lists, and lists within lists, in a game's own component.
#include "assets/scene_files.h"

typedef struct price {
    const char *goods;
    float coins;
} price;

typedef struct stall {
    const char *keeper;
    int32_t size;
    const price *prices;
    int32_t price_count;
} stall;

typedef struct market {
    const stall *stalls;
    int32_t stall_count;
} market;

static const goral_field price_fields[] = {
    {GORAL_FIELD(price, goods, TEXT)},
    {GORAL_FIELD(price, coins, FLOAT)},
};

static const goral_field stall_fields[] = {
    {GORAL_FIELD(stall, keeper, TEXT)},
    {GORAL_FIELD(stall, size, INT)},
    {GORAL_FIELD(stall, prices, LIST), .item_fields = price_fields, .item_field_count = 2,
     .item_size = sizeof(price), .count_offset = offsetof(stall, price_count), .keyed = true},
};

static const goral_field market_field = {GORAL_FIELD(market, stalls, LIST),
                                         .item_fields = stall_fields,
                                         .item_field_count = 3,
                                         .item_size = sizeof(stall),
                                         .count_offset = offsetof(market, stall_count),
                                         .keyed = true};

#define MARKET(stalls) "{'goral':1,'objects':[{'components':{'market':{'stalls':" stalls "}}}]}"

static goral_type open_market(world *w) {
    open_world(w);
    return goral_component_register(w->scene, &(goral_component_desc){"market", sizeof(market),
                                                                      .fields = &market_field,
                                                                      .field_count = 1});
}

TEST(an_objects_keys_name_the_items_in_their_order) {
    world w;
    goral_type type = open_market(&w);
    load_scene(&w, MARKET("{'zoe':{'prices':{'figs':2.5,'salt':{'coins':1}}},'abe':3,'kim':null}"));
    const market *m = goral_component_get(w.scene, goral_object_find(w.scene, "#0"), type);
    assert_int_equal(m->stall_count, 3);
    assert_string_equal(m->stalls[0].keeper, "zoe");
    assert_string_equal(m->stalls[0].prices[1].goods, "salt");
    assert_true(m->stalls[0].prices[0].coins == 2.5f && m->stalls[0].prices[1].coins == 1);
    assert_true(m->stalls[1].size == 3 && m->stalls[2].size == 0);
    assert_saves_as(&w,
                    MARKET("{'zoe':{'prices':{'figs':2.5,'salt':1}},'abe':{'size':3},'kim':{}}"));
    close_world(&w);
}

TEST(an_array_will_do_and_is_kept_where_names_repeat) {
    world w;
    open_market(&w);
    load_scene(&w, MARKET("['abe',{'keeper':'zoe','size':2}]"));
    assert_saves_as(&w, MARKET("{'abe':{},'zoe':{'size':2}}"));
    load_scene(&w, MARKET("['abe','abe']"));
    assert_saves_as(&w, MARKET("[{'keeper':'abe'},{'keeper':'abe'}]"));
    close_world(&w);
}

TEST(a_fault_in_an_item_is_named_by_its_keys) {
    world w;
    open_market(&w);
    assert_load_refused(&w, MARKET("{'zoe':{'prices':{'figs':'dear'}}}"), "stalls.zoe.prices.figs");
    load_scene(&w, MARKET("{'zoe':{'sise':2}}"));
    assert_contains(w.log.text, "size");
    assert_saves_as(&w, MARKET("{'zoe':{'sise':2}}"));
    close_world(&w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_objects_keys_name_the_items_in_their_order),
        cmocka_unit_test(an_array_will_do_and_is_kept_where_names_repeat),
        cmocka_unit_test(a_fault_in_an_item_is_named_by_its_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
