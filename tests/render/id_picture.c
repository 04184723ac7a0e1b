#include "render/id_picture.h"

enum {
    WIDTH = 96,
    HEIGHT = 72,
    MOST_OBJECTS = 125
};

static const goral_sight sight = {.view.size = {WIDTH, HEIGHT}};
static const goral_pick_desc no_radius = {.radius = GORAL_SET(0)};

goral_optional_color id_of(goral_object object) {
    uint32_t i = object.index;
    assert_in_range(i, 1, MOST_OBJECTS - 1);
    return (goral_optional_color)GORAL_SET(
        color_of(i % 5 * 60 << 24 | i / 5 % 5 * 60 << 16 | i / 25 * 60 << 8 | 255));
}

static uint32_t drawn_at(int32_t x, int32_t y) {
    uint32_t color = color_at(x, y), index = 0;
    for (int shift = 8; shift < 32; shift += 8)
        index = 5 * index + ((color >> shift & 255) + 30) / 60;
    return index;
}

static bool finds(goral_vec2 pixel, uint32_t drawn, int32_t among) {
    goral_hit hits[MOST_OBJECTS];
    int32_t count = goral_pick_pixel(room.scene, &sight, pixel, &no_radius, hits, among);
    for (int32_t i = 0; i < count && i < among; i++)
        if (hits[i].object.index == drawn)
            return true;
    return !count && !drawn;
}

void assert_picks_match_picture(bool has_overlays) {
    // A pick that comes first must leave the picture its work.
    (void)finds((goral_vec2){WIDTH / 2.0f, HEIGHT / 2.0f}, 0, 1);
    photograph(WIDTH, HEIGHT);
    int covered = 0, inexact = 0, wrong = 0;
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        int32_t x = i % WIDTH, y = i / WIDTH;
        goral_vec2 pixel = {(float)x + 0.5f, (float)y + 0.5f};
        uint32_t drawn = drawn_at(x, y);
        covered += drawn != 0;
        if (finds(pixel, drawn, 1))
            continue;
        inexact++;
        bool is_near = false;
        const float step = 1.0f / 256;
        for (int down = -4; down <= 4; down++)
            for (int across = -4; across <= 4 && !is_near; across++)
                is_near = finds(
                    (goral_vec2){pixel.x + step * (float)across, pixel.y + step * (float)down},
                    drawn, has_overlays ? MOST_OBJECTS : 1);
        if (!is_near && wrong++ < 8)
            print_error("object %u is drawn at %d, %d, and not picked\n", drawn, x, y);
    }
    assert_int_equal(wrong, 0);
    assert_in_range(covered, WIDTH * HEIGHT / 10, WIDTH * HEIGHT);
    assert_in_range(inexact, 0, covered / (has_overlays ? 30 : 100));
}

static void mark(int32_t count, const goral_hit *hits, bool *marks) {
    for (int32_t i = 0; i < count; i++)
        marks[hits[i].object.index] = true;
}

void assert_rectangles_match_pixels(test_random *random) {
    const int side = 4, steps = 4; // pixels, and samples across one
    goral_hit hits[MOST_OBJECTS];
    for (int turn = 0; turn < 20; turn++) {
        float left = (float)random_below(random, WIDTH - 4) + 0.5f;
        goral_vec2 from = {left, (float)random_below(random, HEIGHT - 4) + 0.5f};
        goral_vec2 to = {from.x + (float)side, from.y + (float)side};
        bool found[MOST_OBJECTS] = {0}, within[MOST_OBJECTS] = {0}, near[MOST_OBJECTS] = {0};
        mark(goral_pick_rectangle(room.scene, &sight, from, to, NULL, hits, MOST_OBJECTS), hits,
             found);
        for (int y = -2 * steps; y <= (side + 2) * steps; y++)
            for (int x = -2 * steps; x <= (side + 2) * steps; x++) {
                goral_vec2 at = {from.x + (float)x / (float)steps,
                                 from.y + (float)y / (float)steps};
                bool is_inside = x > 0 && y > 0 && x < side * steps && y < side * steps;
                mark(goral_pick_pixel(room.scene, &sight, at, &no_radius, hits, MOST_OBJECTS), hits,
                     is_inside ? within : near);
            }
        for (int i = 0; i < MOST_OBJECTS; i++)
            assert_in_range(found[i], within[i], within[i] || near[i]);
    }
}
