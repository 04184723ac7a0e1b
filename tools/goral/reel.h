// One loop of a clip as a row of keys, and the room that its frames need.
#ifndef REEL_H
#define REEL_H

#include <goral/sprite.h>

typedef struct reel {
    goral_sheet *sheet;
    int32_t clip;
    int32_t key_count; // a ping-pong has keys for the way back too
    double seconds;
    goral_rect bounds; // of every canvas and frame: whole pixels from the pivot, with y down
} reel;

// Clip -1 is all the sheet's frames in order.
bool reel_open(reel *opened, const goral_sheet *sheet, int32_t clip, goral_error *error);
void reel_close(reel *opened);

int32_t reel_frame(const reel *keys, int32_t key);
double reel_key_seconds(const reel *keys, int32_t key);

// The key on show at a time, and in `left` for how much longer. Time wraps round.
int32_t reel_key_at(const reel *keys, double seconds, double *left);

// Where the top left of a frame's canvas lies from its pivot, exactly and on whole pixels.
goral_vec2 frame_corner(const goral_frame *frame);
goral_point whole_pixels(goral_vec2 point);

#endif
