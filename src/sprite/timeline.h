// A clip laid out for playing: one loop of it as a list of keys, with the direction unrolled.
#ifndef GR_SPRITE_TIMELINE_H
#define GR_SPRITE_TIMELINE_H

#include "base/arena.h"
#include "base/clock.h"

#include <goral/sprite.h>

enum {
    GR_CLIP_MOST_FRAMES = 1 << 15, // so that a ping-pong's keys count in 16 bits
    GR_CLIP_MOST_PASSES = UINT16_MAX,
};

// On show from the end of the key before it until, but not at, its own.
typedef struct gr_key {
    gr_ticks end;
    uint16_t frame;    // in the sheet
    uint16_t position; // in the clip's list of frames
    bool has_events;
    bool turns_page; // its frame is on another page than that of the key before
} gr_key;

typedef struct gr_timeline {
    const gr_key *keys;
    uint32_t key_count;
    gr_ticks length; // of one loop
    goral_sprite_clip clip;
    const char *reference; // finds this clip and no other: its name, or else its number
} gr_timeline;

// A key of a given loop, counted from 0.
typedef struct gr_place {
    uint32_t loop, key;
} gr_place;

// Fills in the keys for `timeline->clip`, whose indices are into `frames`. False if out of memory.
bool gr_timeline_lay_out(gr_timeline *timeline, const goral_frame *frames, gr_arena *arena);

static inline gr_ticks gr_timeline_key_start(const gr_timeline *timeline, uint32_t key) {
    return key ? timeline->keys[key - 1].end : 0;
}

// Turns a repeat into passes; zero is for ever. False if it is out of range.
bool gr_timeline_passes(const gr_timeline *timeline, goral_repeat repeat, uint32_t *passes);

// The key on which so many passes end, and the time at which they do. `passes` is above zero.
gr_place gr_timeline_last(const gr_timeline *timeline, uint32_t passes);
gr_ticks gr_timeline_end(const gr_timeline *timeline, uint32_t passes);

// Where a time falls, and in `within` how far into that loop. An endless clip wraps to loop 0, and
// any other is held at its ends. A time between two keys falls on the later one or, for a clip that
// runs `backward`, on the earlier.
gr_place gr_timeline_locate(const gr_timeline *timeline, uint32_t passes, double seconds,
                            bool backward, gr_ticks *within);

#endif
