// The text component, its caches, and what it puts into a draw list.
#include "scene/text/glyphs.h"
#include "support/stage.h"

#include <stdio.h>

static test_memory memory;
static goral_scene *scene;
static goral_draw_list *list;

static int end(void **state) {
    (void)state;
    goral_scene_destroy(scene);
    goral_draw_list_destroy(list);
    assert_int_equal(memory.live_bytes, 0);
    return 0;
}

static void begin(void) {
    end(NULL);
    scene = goral_scene_create(&(goral_scene_desc){.allocator = test_allocator(&memory)}, NULL);
    list = goral_draw_list_create(&(goral_draw_list_desc){test_allocator(&memory)}, NULL);
}

static void draw(void) {
    goral_draw_list_begin(list, &(goral_view){.size = {800, 600}});
    assert_true(goral_scene_draw(scene, list));
}

static goral_object add(const char *text, goral_text_look look) {
    goral_object object = new_object(scene, "label", no_object);
    assert_true(goral_text_add(scene, object, &(goral_text_desc){text, look}));
    return object;
}

static uint32_t records(void) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->draws.count; i++)
        count += list->draws.items[i].count;
    return count;
}

// A font of squares, which counts its calls.
typedef struct counting_font {
    goral_font head;
    int shaped, painted;
} counting_font;

static bool shape_squares(const goral_font *font, const gr_shaping *run) {
    ((counting_font *)font)->shaped++;
    for (uint32_t at = run->first; at < run->end; at++)
        if (!gr_array_push(run->allocator, run->glyphs,
                           (gr_glyph){run->characters[at], at, .advance = 1}))
            return false;
    return true;
}

// Its grey is its id.
static bool paint_square(const goral_font *font, uint32_t id, float size, gr_finish finish,
                         gr_ink *ink) {
    (void)finish;
    ((counting_font *)font)->painted++;
    int32_t side = (int32_t)size;
    if (!gr_ink_reset(ink, (goral_rect){0, -side, side, side}))
        return false;
    memset(ink->pixels.items, (uint8_t)id, (size_t)side * (size_t)side);
    return true;
}

static counting_font *new_font(void) {
    goral_allocator allocator = test_allocator(&memory);
    counting_font *font = gr_shared_create(&allocator, sizeof *font, NULL);
    font->head.metrics = (goral_font_metrics){0.75f, 0.25f, 1.5f};
    font->head.shape = shape_squares;
    font->head.paint = paint_square;
    return font;
}

// The greys of the squares in the list, as its pages have them now.
static const char *squares(void) {
    static char text[256];
    size_t length = 0;
    for (uint32_t i = 0; i < list->draws.count; i++) {
        const gr_draw *call = &list->draws.items[i];
        const gr_atlas *atlas = call->style->atlas;
        for (uint32_t k = call->first; k < call->first + call->count; k++) {
            gr_region r = atlas->regions[call->set->frames.items[k]];
            int32_t at = (int32_t)(r.y + r.height / 2) * atlas->pages[0]->size.width +
                         (int32_t)(r.x + r.width / 2);
            text[length++] = (char)atlas->pages[0]->pixels[4 * at + 3];
        }
    }
    text[length] = '\0';
    return text;
}

TEST(a_text_owns_a_mended_copy_that_clones_and_hashes) {
    begin();
    char source[] = "caf\xE9";
    goral_object label = add(source, (goral_text_look){.size = 20});
    source[0] = 'x';
    assert_string_equal(goral_text_get(scene, label), "caf\uFFFD");
    goral_object copy = goral_object_clone(scene, label);
    uint64_t hash = goral_scene_hash(scene);
    assert_true(goral_text_printf(scene, label, "%s %d%%", goral_text_get(scene, label), 7));
    assert_string_equal(goral_text_get(scene, label), "caf\uFFFD 7%");
    assert_true(goral_scene_hash(scene) != hash);
    assert_true(goral_text_set(scene, label, goral_text_get(scene, copy)));
    assert_true(goral_scene_hash(scene) == hash);
    goral_text_remove(scene, label);
    assert_null(goral_text_get(scene, label));
    assert_near(goral_text_get_look(scene, copy).size, 20, 0);
    assert_false(goral_text_set(scene, label, "a"));
    assert_scene_error(scene, "label: the object has no text");
}

TEST(what_is_past_a_limit_is_refused_and_changes_nothing) {
    begin();
    goral_object label = add(NULL, (goral_text_look){0});
    assert_string_equal(goral_text_get(scene, label), "");
    assert_true(goral_text_printf(scene, label, "%65536d", 1));
    assert_false(goral_text_printf(scene, label, "%65537d", 1));
    assert_int_equal(goral_scene_error(scene)->code, GORAL_ERROR_LIMIT);
    static char faults[30000];
    memset(faults, 0xFF, sizeof faults - 1);
    assert_false(goral_text_set(scene, label, faults));
    assert_false(goral_text_set_look(scene, label, &(goral_text_look){.size = NAN}));
    assert_scene_error(scene, "size is nan");
    assert_false(goral_text_set_look(scene, label, &(goral_text_look){.wrap_width = -1}));
    assert_false(goral_text_set_look(scene, label, &(goral_text_look){.valign = 9}));
    assert_int_equal(goral_text_measure(scene, "a", &(goral_text_look){.size = 5000}).lines, 0);
    assert_int_equal(strlen(goral_text_get(scene, label)), 65536);
}

TEST(lines_lie_about_the_origin_as_measured) {
    begin();
    counting_font *font = new_font();
    const float tops[] = {0, 30, 60, 15};
    for (unsigned i = 0; i < 12; i++) {
        goral_text_look look = {&font->head,      20,
                                .align = i % 3,   .valign = i / 3,
                                .wrap_width = 70, .line_spacing = 4.0f / 3};
        goral_text_extent e = goral_text_measure(scene, "abc d", &look);
        assert_int_equal(e.lines, 2);
        assert_vec3(((goral_vec3){e.width, e.height, 0}), 60, 60, 0, 1e-4);
        assert_vec3(((goral_vec3){e.left, e.top, 0}), -30.0f * (float)(i % 3), tops[i / 3], 0,
                    1e-4);
        goral_scene_draw_text(scene, &(goral_text_draw){"abc d", .look = look});
        draw();
        assert_vec3(list->scratch->positions.items[0], e.left, e.top - 15, 0, 1e-3);
        assert_vec3(list->scratch->positions.items[3], e.left / 3, e.top - 55, 0, 1e-3);
    }
    goral_font_release(&font->head);
}

TEST(a_text_fits_the_width_that_it_was_measured_to_have) {
    begin();
    const char *text = "The quick brown fox, 다람쥐";
    for (int i = 8; i < 200; i++) {
        goral_text_look look = {.size = (float)i / 3};
        look.wrap_width = goral_text_measure(scene, text, &look).width;
        assert_int_equal(goral_text_measure(scene, text, &look).lines, 1);
        look.wrap_width -= 0.1f;
        assert_int_equal(goral_text_measure(scene, text, &look).lines, 2);
    }
}

// The first and last columns of the view in which a record has solid ink.
static void find_ink(uint32_t record, float *left, float *right) {
    const gr_atlas *atlas = list->draws.items[0].style->atlas;
    const goral_image *page = atlas->pages[0];
    gr_region r = atlas->regions[list->scratch->frames.items[record]];
    float start = roundf(list->scratch->positions.items[record].x - r.pivot_x * r.width);
    *left = INFINITY;
    *right = -INFINITY;
    for (int y = 0; y < (int)r.height; y++)
        for (int x = 0; x < (int)r.width; x++)
            if (page->pixels[4 * (((int)r.y + y) * page->size.width + (int)r.x + x) + 3] > 127) {
                *left = fminf(*left, start + (float)x);
                *right = fmaxf(*right, start + (float)x);
            }
}

static float narrowest_space(const char *text, goral_text_look look) {
    goral_scene_draw_text(scene, &(goral_text_draw){text, {-390, 0, 0}, .look = look});
    draw();
    float left, right = 0, narrowest = INFINITY;
    uint32_t record = 0;
    for (const char *at = text; *at; at++) {
        if (*at == ' ' || (*at & 0xC0) == 0x80)
            continue;
        float last = right;
        find_ink(record++, &left, &right);
        if (at > text && at[-1] == ' ')
            narrowest = fminf(narrowest, left - last - 1);
    }
    assert_int_equal(record, records());
    return narrowest;
}

// Letters are one or two pixels apart, and words must be clearly more. Each start rounds
// differently.
TEST(small_words_stay_apart) {
    const char *text = "Find all the gems, if a lot of it fits. Try 11 of 12 keys 보석을 모두 찾아";
    for (int size = 9; size <= 16; size++) {
        begin();
        for (const char *from = text; strchr(from, ' '); from = strchr(from, ' ') + 1)
            for (int hard = 0; hard < 2; hard++) {
                goral_text_look look = {.size = (float)size, .pixelated = hard};
                assert_in_range(narrowest_space(from, look), size > 9 ? 4 : 3, size);
            }
    }
}

TEST(neighbours_are_one_draw_in_the_order_of_the_hierarchy) {
    begin();
    counting_font *font = new_font();
    goral_text_look look = {.font = &font->head};
    goral_object first = add("a", look), second = add("b", look);
    add("c", look);
    goral_scene_draw_text(scene, &(goral_text_draw){"e", .look = look});
    look.size = 30;
    add("d", look);
    look.hidden = true;
    add("x", look);
    draw();
    assert_string_equal(squares(), "abcde");
    assert_int_equal(list->draws.count, 1);
    goral_object_destroy(scene, first);
    draw();
    assert_string_equal(squares(), "bcd");
    goral_object_set_parent(scene, second, no_object, GORAL_KEEP_LOCAL);
    draw();
    assert_string_equal(squares(), "cdb");
    goral_font_release(&font->head);
}

static void stamp_a_word(const goral_step *step) {
    goral_scene_draw_text(step->scene, &(goral_text_draw){"step", .look.font = step->context});
}

TEST(what_does_not_change_is_shaped_and_painted_once) {
    begin();
    counting_font *font = new_font();
    goral_text_look look = {.font = &font->head};
    goral_object label = add("pet", look);
    goral_behaviour_add(scene, label,
                        &(goral_behaviour_desc){.update = stamp_a_word, .context = font});
    for (int frame = 0; frame < 10; frame++) {
        run_steps(scene, 1 + frame % 3);
        goral_text_set(scene, label, "pet");
        goral_text_measure(scene, "test", &look);
        goral_scene_draw_text(scene, &(goral_text_draw){"test", .look = look});
        draw();
        assert_string_equal(squares(), "petsteptest");
    }
    assert_int_equal(font->shaped, 3);
    assert_int_equal(font->painted, 4);
    goral_font_release(&font->head);
}

TEST(a_counter_allocates_nothing_in_steady_state) {
    begin();
    goral_object label = add("", (goral_text_look){.outline = 1});
    size_t requests = 0;
    for (int i = 0; i < 1200; i++) {
        char text[32];
        (void)snprintf(text, sizeof text, "점수 %04d", i);
        assert_true(goral_text_printf(scene, label, "Score %04d", i));
        assert_true(goral_scene_draw_text(scene, &(goral_text_draw){.text = text}));
        run_steps(scene, 1);
        draw();
        requests = i == 2 ? memory.requests : requests;
    }
    assert_int_equal(memory.requests, requests);
}

TEST(a_zoom_paints_few_sizes_and_is_crisp_again_when_it_stops) {
    begin();
    counting_font *font = new_font();
    goral_object label = add("a", (goral_text_look){.font = &font->head});
    for (int i = 0; i <= 300; i++) {
        float scale = 1 + (float)i / 100;
        goral_object_set_scale(scene, label, (goral_vec3){scale, scale, 1});
        draw();
    }
    assert_in_range(font->painted, 2, 10);
    assert_int_equal(list->draws.items[0].style->filter, GORAL_FILTER_LINEAR);
    for (int i = 0; i < 10; i++)
        draw();
    assert_int_equal(list->draws.items[0].style->filter, GORAL_FILTER_NEAREST);
    assert_vec3(list->scratch->shapes.items[0].right, 1, 0, 0, 1e-5);
    goral_font_release(&font->head);
}

TEST(what_is_out_of_view_makes_no_records) {
    begin();
    static char text[60000];
    for (size_t i = 0; i + 1 < sizeof text; i++)
        text[i] = i % 200 == 199 ? '\n' : 'm';
    goral_object label = add(text, (goral_text_look){0});
    draw();
    // A quarter of the view holds 30 by 15, and a few ems beyond it are kept.
    assert_in_range(records(), 30 * 15, 2 * 30 * 15);
    goral_object_set_position(scene, label, (goral_vec3){600, 0, 0});
    draw();
    assert_int_equal(records(), 0);
}

TEST(the_cache_is_bounded_and_spares_what_a_list_holds) {
    begin();
    counting_font *font = new_font();
    goral_object label = add("", (goral_text_look){&font->head, .size = 380});
    size_t steady = 0;
    for (int round = 0; round < 3; round++) {
        // Four fit on a page, so each round turns the whole cache over.
        for (int c = 'A'; c < 'A' + 50; c++) {
            goral_text_printf(scene, label, "%c", c);
            draw();
            assert_string_equal(squares(), goral_text_get(scene, label));
        }
        steady = round ? steady : memory.live_bytes;
    }
    assert_int_equal(memory.live_bytes, steady);

    char want[64] = "";
    goral_draw_list_begin(list, &(goral_view){.size = {800, 600}});
    for (int i = 0; i < 50; i++) {
        want[i] = (char)('0' + i);
        goral_text_set(scene, label, want + i);
        assert_true(goral_scene_draw(scene, list));
    }
    assert_string_equal(squares(), want);
    size_t swollen = memory.live_bytes;
    draw();
    assert_true(memory.live_bytes < steady + (swollen - steady) / 2);
    goral_font_release(&font->head);
}

TEST(a_picture_with_too_many_glyphs_leaves_some_out) {
    begin();
    counting_font *font = new_font();
    for (int i = 0; i < 150; i++)
        add((char[]){(char)('0' + i / 2), 0},
            (goral_text_look){&font->head, .size = (float)(380 + i % 2)});
    draw();
    assert_int_equal(records(), 1 + 4 * (GR_MOST_PAGES - 1));
    // One of each size finds out that there is no room, and small text still shows.
    font->painted = 0;
    add("a", (goral_text_look){0});
    draw();
    assert_in_range(font->painted, 1, 2);
    assert_int_equal(records(), 2 + 4 * (GR_MOST_PAGES - 1));
    goral_font_release(&font->head);
}

TEST(a_font_that_no_text_uses_is_let_go) {
    begin();
    counting_font *font = new_font();
    goral_object label = add("a", (goral_text_look){.font = &font->head});
    goral_font_release(&font->head);
    draw();
    goral_object_destroy(scene, label);
    size_t before = memory.live_bytes;
    draw();
    assert_int_equal(memory.live_bytes, before - sizeof *font);
}

static bool show_text(goral_allocator allocator) {
    goral_scene *own = goral_scene_create(&(goral_scene_desc){.allocator = allocator}, NULL);
    goral_draw_list *into = goral_draw_list_create(&(goral_draw_list_desc){allocator}, NULL);
    bool done = own && into;
    if (done) {
        goral_object label = goral_object_create(own, NULL);
        goral_draw_list_begin(into, &(goral_view){.size = {800, 600}});
        done = label.index &&
               goral_text_add(own, label, &(goral_text_desc){"a\nb", .look.outline = 1}) &&
               goral_text_printf(own, label, "%300s\n한글", "x") &&
               goral_scene_draw_text(own, &(goral_text_draw){.text = "stamp"}) &&
               goral_text_measure(own, "measure", NULL).lines && goral_scene_draw(own, into);
        assert_true(done || goral_scene_error(own)->code == GORAL_ERROR_MEMORY);
    }
    goral_scene_destroy(own);
    goral_draw_list_destroy(into);
    return done;
}

TEST(a_refused_allocation_is_an_error) {
    refuse_each_allocation(show_text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_text_owns_a_mended_copy_that_clones_and_hashes),
        cmocka_unit_test(what_is_past_a_limit_is_refused_and_changes_nothing),
        cmocka_unit_test(lines_lie_about_the_origin_as_measured),
        cmocka_unit_test(a_text_fits_the_width_that_it_was_measured_to_have),
        cmocka_unit_test(small_words_stay_apart),
        cmocka_unit_test(neighbours_are_one_draw_in_the_order_of_the_hierarchy),
        cmocka_unit_test(what_does_not_change_is_shaped_and_painted_once),
        cmocka_unit_test(a_counter_allocates_nothing_in_steady_state),
        cmocka_unit_test(a_zoom_paints_few_sizes_and_is_crisp_again_when_it_stops),
        cmocka_unit_test(what_is_out_of_view_makes_no_records),
        cmocka_unit_test(the_cache_is_bounded_and_spares_what_a_list_holds),
        cmocka_unit_test(a_picture_with_too_many_glyphs_leaves_some_out),
        cmocka_unit_test(a_font_that_no_text_uses_is_let_go),
        cmocka_unit_test(a_refused_allocation_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, end);
}
