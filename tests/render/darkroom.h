// A headless app, and short ways to put things in front of it and look at the result.
#ifndef TESTS_RENDER_DARKROOM_H
#define TESTS_RENDER_DARKROOM_H

#include "support/stage.h"

#include <goral/app.h>

// Colours are 0xRRGGBBAA.
#define BLACK 0x000000FFu
#define WHITE 0xFFFFFFFFu
#define RED 0xFF0000FFu
#define GREEN 0x00FF00FFu
#define BLUE 0x0000FFFFu

typedef struct darkroom {
    goral_app *app;
    goral_scene *scene;
    goral_image *picture;
    test_log log;
} darkroom;

extern darkroom room;

int open_darkroom(void **state);
int close_darkroom(void **state);

// Starts on a new scene, with an empty log.
void empty_darkroom(uint32_t background);

goral_color color_of(uint32_t color);

// These two last until the next scene.
const goral_image *image_of(int32_t width, int32_t height, const uint32_t *colors);
const goral_sheet *sheet_of(const goral_image *image, const goral_frame *frames, int32_t count);

goral_object put_sprite(const goral_sheet *sheet, goral_vec3 position, goral_sprite_look look);
goral_object put_block(goral_size size, uint32_t color, goral_vec3 position,
                       goral_sprite_look look);
goral_object put_camera(goral_vec3 position, goral_camera_desc desc);

void photograph(int32_t width, int32_t height);
uint32_t color_at(int32_t x, int32_t y);

// The smallest rectangle round all the pixels of this colour, which must fill it.
#define assert_block(color, x, y, width, height) \
    check_block(color, (goral_rect){x, y, width, height}, __FILE__, __LINE__)
void check_block(uint32_t color, goral_rect wanted, const char *file, int line);
goral_rect extent_of(uint32_t color);

#endif
