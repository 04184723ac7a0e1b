// Starting, seeking and advancing a player.
#include "sprite/player.h"

// Beyond this a double no longer counts single ticks, so the clock is set afresh.
#define LONGEST_RUN (INT64_C(1) << 52)

static gr_ticks time_now(const gr_player *player, gr_ticks now) {
    return gr_player_is_running(player) ? gr_player_time(player, now) : player->time_then;
}

static void set_afresh(gr_player *player, gr_ticks now) {
    player->time_then = time_now(player, now);
    player->set_at = now;
}

static gr_place last_place(const gr_player *player) {
    const gr_timeline *timeline = player->timeline;
    return player->passes ? gr_timeline_last(timeline, player->passes)
                          : (gr_place){0, timeline->key_count - 1};
}

// The time at which it leaves its key.
static gr_ticks exit_time(const gr_player *player) {
    return player->speed < 0 ? gr_timeline_key_start(player->timeline, player->key)
                             : player->timeline->keys[player->key].end;
}

static gr_ticks entry_time(const gr_player *player) {
    return player->speed < 0 ? player->timeline->keys[player->key].end
                             : gr_timeline_key_start(player->timeline, player->key);
}

static bool is_at(const gr_player *player, gr_place place) {
    return player->loop == place.loop && player->key == place.key;
}

static bool is_on_final_key(const gr_player *player) {
    return is_at(player, player->speed < 0 ? (gr_place){0, 0} : last_place(player));
}

static void move_to(gr_player *player, gr_place place) {
    player->loop = (uint16_t)place.loop;
    player->key = (uint16_t)place.key;
}

// `time_then` comes in as how far into the clip it is already.
static void enter(gr_player *player, const gr_timeline *timeline, uint32_t passes) {
    player->timeline = timeline;
    player->passes = (uint16_t)passes;
    move_to(player, player->speed < 0 ? last_place(player) : (gr_place){0, 0});
    player->time_then += entry_time(player);
    player->flags = (player->flags & GR_PLAYER_PAUSED) | GR_PLAYER_ENTERING;
}

void gr_player_start(gr_player *player, const gr_timeline *timeline, uint32_t passes,
                     gr_ticks now) {
    player->set_at = now;
    player->time_then = 0;
    enter(player, timeline, passes);
}

void gr_player_go_on(gr_player *player, const gr_timeline *timeline, uint32_t passes) {
    player->time_then -= exit_time(player);
    enter(player, timeline, passes);
}

void gr_player_hold(gr_player *player) {
    player->time_then = exit_time(player);
    player->flags |= GR_PLAYER_FINISHED;
}

static bool is_at_its_end(const gr_player *player) {
    return player->passes && is_on_final_key(player) && player->time_then == exit_time(player);
}

void gr_player_seek(gr_player *player, double seconds, gr_ticks now) {
    player->set_at = now;
    player->flags &= GR_PLAYER_PAUSED;
    move_to(player, gr_timeline_locate(player->timeline, player->passes, seconds, player->speed < 0,
                                       &player->time_then));
    if (is_at_its_end(player) && !player->queue)
        gr_player_hold(player);
}

double gr_player_seconds(const gr_player *player, gr_ticks now) {
    return gr_ticks_to_seconds(player->loop * player->timeline->length + time_now(player, now));
}

bool gr_player_is_fresh(const gr_player *player) {
    return player->flags & GR_PLAYER_ENTERING;
}

void gr_player_set_speed(gr_player *player, float speed, gr_ticks now) {
    if (speed == player->speed)
        return;
    set_afresh(player, now);
    player->speed = speed;
    if (!player->timeline)
        return;
    // A clip that has not yet run starts from whichever end the new speed leads away from.
    if (gr_player_is_fresh(player)) {
        gr_player_start(player, player->timeline, player->passes, now);
        return;
    }
    player->flags &= (uint8_t)~GR_PLAYER_FINISHED;
    if (is_at_its_end(player) && !player->queue)
        gr_player_hold(player);
    // Turned round on the very edge of its key, it is moved just inside: its time must tell which
    // key is on show, or a copy made from that time would differ.
    if (!is_at_its_end(player) && player->time_then == exit_time(player))
        player->time_then += speed < 0 ? 1 : -1;
}

void gr_player_set_paused(gr_player *player, bool paused, gr_ticks now) {
    if (paused == ((player->flags & GR_PLAYER_PAUSED) != 0))
        return;
    set_afresh(player, now);
    player->flags ^= GR_PLAYER_PAUSED;
}

// Moves one key along. True if that began another loop.
static bool cross(gr_player *player, gr_ticks now) {
    const gr_timeline *timeline = player->timeline;
    bool forward = player->speed > 0;
    player->flags |= GR_PLAYER_ENTERING;
    if (player->key != (forward ? timeline->key_count - 1 : 0)) {
        player->key = (uint16_t)(player->key + (forward ? 1 : -1));
        return false;
    }
    // A ping-pong that comes back to its first frame only to end there has not begun again.
    gr_place last = last_place(player);
    bool is_coda =
        last.key == 0 && timeline->key_count > 1 && player->loop + (uint32_t)forward == last.loop;
    player->key = (uint16_t)(forward ? 0 : timeline->key_count - 1);
    player->time_then += forward ? -timeline->length : timeline->length;
    if (player->passes)
        player->loop = (uint16_t)(player->loop + (forward ? 1 : -1));
    if (player->time_then < -LONGEST_RUN || player->time_then > LONGEST_RUN)
        set_afresh(player, now);
    return !is_coda;
}

gr_player_news gr_player_advance(gr_player *player, gr_ticks now) {
    while (gr_player_is_running(player)) {
        if (player->flags & GR_PLAYER_ENTERING) {
            player->flags &= (uint8_t)~GR_PLAYER_ENTERING;
            if (player->timeline->keys[player->key].has_events)
                return GR_PLAYER_KEY_EVENTS;
        }
        gr_ticks time = gr_player_time(player, now);
        if (player->speed > 0 ? time < exit_time(player) : time > exit_time(player))
            break;
        if ((player->passes || player->queue) && is_on_final_key(player))
            return GR_PLAYER_ENDED;
        if (cross(player, now))
            return GR_PLAYER_LOOPED;
    }
    return GR_PLAYER_NO_NEWS;
}

double gr_player_wait(const gr_player *player, gr_ticks now) {
    if (!gr_player_is_running(player))
        return INFINITY;
    double left = fabs((double)(exit_time(player) - gr_player_time(player, now)));
    return (left - GR_PLAYER_ROUNDING_TICKS) / fabs((double)player->speed);
}
