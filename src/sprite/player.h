// A clock that runs along a timeline.
//
// It does not add up steps. Its time is worked out afresh from the moment at which it was last set,
// so the frame on show is the same for any step size, and after a week.
#ifndef GR_SPRITE_PLAYER_H
#define GR_SPRITE_PLAYER_H

#include "sprite/timeline.h"

enum {
    GR_PLAYER_PAUSED = 1,
    GR_PLAYER_FINISHED = 2,
    GR_PLAYER_ENTERING = 4, // it has come to its key, and not yet reported the key's events
};

typedef struct gr_player {
    const gr_timeline *timeline; // null plays nothing
    gr_ticks set_at;             // on the owner's clock
    gr_ticks time_then;          // at `set_at`, from the start of the present loop
    float speed;
    uint16_t key;
    uint16_t loop;   // stays zero in an endless clip
    uint16_t passes; // zero is for ever
    uint8_t flags;
    uint32_t queue; // the owner's; zero if no clip waits
} gr_player;

typedef enum gr_player_news {
    GR_PLAYER_NO_NEWS,
    GR_PLAYER_KEY_EVENTS, // it came to a key that has some
    GR_PLAYER_LOOPED,
    GR_PLAYER_ENDED, // follow with gr_player_hold or gr_player_go_on
} gr_player_news;

// From the start, or from the end if the speed is below zero.
void gr_player_start(gr_player *player, const gr_timeline *timeline, uint32_t passes, gr_ticks now);

// These three need a timeline.
void gr_player_seek(gr_player *player, double seconds, gr_ticks now);
double gr_player_seconds(const gr_player *player, gr_ticks now);
bool gr_player_is_fresh(const gr_player *player);

void gr_player_set_speed(gr_player *player, float speed, gr_ticks now);
void gr_player_set_paused(gr_player *player, bool paused, gr_ticks now);

// Moves toward `now` and stops at the next thing to report. Call it until there is no news.
gr_player_news gr_player_advance(gr_player *player, gr_ticks now);
void gr_player_hold(gr_player *player);

// Starts another clip from the instant at which the last one ended.
void gr_player_go_on(gr_player *player, const gr_timeline *timeline, uint32_t passes);

// Ticks of the owner's clock until its key changes, or a little less. Infinite if it is at rest.
double gr_player_wait(const gr_player *player, gr_ticks now);

static inline bool gr_player_is_running(const gr_player *player) {
    return player->timeline && !(player->flags & (GR_PLAYER_PAUSED | GR_PLAYER_FINISHED)) &&
           player->speed != 0;
}

// Only while it is running.
static inline gr_ticks gr_player_time(const gr_player *player, gr_ticks now) {
    return player->time_then + (gr_ticks)((double)(now - player->set_at) * player->speed);
}

// Covers the rounding in gr_player_time, at both ends of a wait.
enum {
    GR_PLAYER_ROUNDING_TICKS = 4
};

// The usual case of gr_player_advance, for a hot loop: an endless clip moves on by one plain key.
// Returns that key and the wait, or null having done nothing.
static inline const gr_key *gr_player_try_plain_advance(gr_player *player, gr_ticks now,
                                                        double *wait) {
    if (player->flags || player->passes || !player->timeline || !(player->speed > 0))
        return NULL;
    uint32_t next = player->key + 1u;
    if (next == player->timeline->key_count)
        return NULL;
    const gr_key *key = &player->timeline->keys[next];
    double slowness = 1 / (double)player->speed; // first, so that nothing waits on the division
    gr_ticks time = gr_player_time(player, now);
    if (time < key[-1].end || time >= key->end || key->has_events || key->turns_page)
        return NULL;
    player->key = (uint16_t)next;
    *wait = (double)(key->end - time - GR_PLAYER_ROUNDING_TICKS) * slowness;
    return key;
}

#endif
