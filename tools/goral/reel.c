// One loop of a clip as a row of keys, and the room that its frames need.
#include "reel.h"

// Far below the shortest frame, and far above the rounding in a sum of durations.
#define SLACK_SECONDS 1e-6

goral_vec2 frame_corner(const goral_frame *frame) {
    goral_vec2 pivot = frame->pivot.set ? frame->pivot.value : (goral_vec2){0.5f, 0.5f};
    return (goral_vec2){-pivot.x * (float)frame->canvas.width,
                        -pivot.y * (float)frame->canvas.height};
}

// Held where the sums and differences of a few of them still fit.
static int32_t whole_pixel(float length) {
    const float furthest = 1 << 28;
    return (int32_t)floorf(fmaxf(-furthest, fminf(length, furthest)) + 0.5f);
}

goral_point whole_pixels(goral_vec2 point) {
    return (goral_point){whole_pixel(point.x), whole_pixel(point.y)};
}

static goral_rect enclose(goral_rect a, goral_rect b) {
    if (!a.width || !a.height)
        return b;
    if (!b.width || !b.height)
        return a;
    int32_t left = a.x < b.x ? a.x : b.x;
    int32_t top = a.y < b.y ? a.y : b.y;
    int32_t right = a.x + a.width > b.x + b.width ? a.x + a.width : b.x + b.width;
    int32_t bottom = a.y + a.height > b.y + b.height ? a.y + a.height : b.y + b.height;
    return (goral_rect){left, top, right - left, bottom - top};
}

static goral_rect frame_bounds(const goral_frame *frame) {
    goral_point corner = whole_pixels(frame_corner(frame));
    goral_point offset = whole_pixels(frame->offset);
    goral_rect canvas = {corner.x, corner.y, frame->canvas.width, frame->canvas.height};
    goral_rect picture = {corner.x + frame->trim.value.x + offset.x,
                          corner.y + frame->trim.value.y + offset.y, frame->rect.width,
                          frame->rect.height};
    return enclose(canvas, picture);
}

bool reel_open(reel *opened, const goral_sheet *sheet, int32_t clip, goral_error *error) {
    goral_sprite_clip all = {.name = "all frames"};
    goral_sheet_desc with_clip = {.base = sheet, .clips = &all, .clip_count = 1};
    *opened = clip < 0 ? (reel){.sheet = goral_sheet_create(&with_clip, error)}
                       : (reel){.sheet = goral_sheet_retain(sheet), .clip = clip};
    if (!opened->sheet)
        return false;
    if (clip < 0)
        opened->clip = goral_sheet_find_clip(opened->sheet, all.name);
    const goral_sprite_clip *played = goral_sheet_clip(opened->sheet, opened->clip);
    int32_t count = played->index_count;
    bool returns = played->direction == GORAL_DIRECTION_PINGPONG ||
                   played->direction == GORAL_DIRECTION_PINGPONG_REVERSE;
    opened->key_count = returns && count > 1 ? 2 * count - 2 : count;
    opened->seconds = goral_sheet_clip_duration(opened->sheet, opened->clip, GORAL_LOOP);
    for (int32_t i = 0; i < count; i++)
        opened->bounds =
            enclose(opened->bounds, frame_bounds(goral_sheet_frame(sheet, played->indices[i])));
    return true;
}

void reel_close(reel *opened) {
    goral_sheet_release(opened->sheet);
    *opened = (reel){0};
}

int32_t reel_frame(const reel *keys, int32_t key) {
    const goral_sprite_clip *clip = goral_sheet_clip(keys->sheet, keys->clip);
    int32_t place = key < clip->index_count ? key : keys->key_count - key;
    bool backward = clip->direction == GORAL_DIRECTION_REVERSE ||
                    clip->direction == GORAL_DIRECTION_PINGPONG_REVERSE;
    return clip->indices[backward ? clip->index_count - 1 - place : place];
}

double reel_key_seconds(const reel *keys, int32_t key) {
    double fps = goral_sheet_clip(keys->sheet, keys->clip)->fps;
    return fps > 0 ? 1 / fps : goral_sheet_frame(keys->sheet, reel_frame(keys, key))->duration;
}

int32_t reel_key_at(const reel *keys, double seconds, double *left) {
    double into = fmod(seconds + SLACK_SECONDS, keys->seconds);
    int32_t key = 0;
    while (key < keys->key_count - 1 && into >= reel_key_seconds(keys, key))
        into -= reel_key_seconds(keys, key++);
    *left = reel_key_seconds(keys, key) - into + SLACK_SECONDS;
    return key;
}
