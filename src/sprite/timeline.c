// Unrolls a clip's direction into keys, and finds the key for a time.
#include "sprite/timeline.h"

#include "base/memory.h"

static bool is_pingpong(const gr_timeline *timeline) {
    return timeline->clip.direction >= GORAL_DIRECTION_PINGPONG && timeline->clip.index_count > 1;
}

bool gr_timeline_lay_out(gr_timeline *timeline, const goral_frame *frames, gr_arena *arena) {
    const goral_sprite_clip *clip = &timeline->clip;
    uint32_t count = (uint32_t)clip->index_count;
    timeline->key_count = is_pingpong(timeline) ? 2 * count - 2 : count;
    gr_key *keys = gr_arena_new(arena, gr_key, timeline->key_count);
    bool *has_events = gr_arena_new(arena, bool, count);
    if (!keys || !has_events)
        return false;
    for (int32_t i = 0; i < clip->event_count; i++)
        has_events[clip->events[i].frame] = true;

    bool backward = clip->direction == GORAL_DIRECTION_REVERSE ||
                    clip->direction == GORAL_DIRECTION_PINGPONG_REVERSE;
    double ticks = 0; // rounded once for each end, so that errors do not add up along the clip
    for (uint32_t k = 0; k < timeline->key_count; k++) {
        uint32_t position = k < count ? k : timeline->key_count - k;
        position = backward ? count - 1 - position : position;
        int32_t frame = clip->indices[position];
        double seconds =
            clip->fps > 0 ? 1 / clip->fps : gr_seconds_as_meant(frames[frame].duration);
        ticks += seconds * (double)GR_TICKS_PER_SECOND;
        timeline->length = llround(ticks);
        bool turns_page = k > 0 && frames[frame].page != frames[keys[k - 1].frame].page;
        keys[k] = (gr_key){timeline->length, (uint16_t)frame, (uint16_t)position,
                           has_events[position], turns_page};
    }
    timeline->keys = keys;
    return true;
}

bool gr_timeline_passes(const gr_timeline *timeline, goral_repeat repeat, uint32_t *passes) {
    if (repeat == GORAL_AS_CLIP)
        *passes = (uint32_t)timeline->clip.repeat;
    else if (repeat == GORAL_ONCE)
        *passes = is_pingpong(timeline) ? 2 : 1;
    else
        *passes = repeat == GORAL_LOOP ? 0 : (uint32_t)repeat;
    return *passes <= GR_CLIP_MOST_PASSES;
}

gr_place gr_timeline_last(const gr_timeline *timeline, uint32_t passes) {
    // The passes of a ping-pong share the frames at which it turns.
    uint32_t last = is_pingpong(timeline) ? passes * (timeline->key_count / 2)
                                          : passes * timeline->key_count - 1;
    return (gr_place){last / timeline->key_count, last % timeline->key_count};
}

gr_ticks gr_timeline_end(const gr_timeline *timeline, uint32_t passes) {
    gr_place last = gr_timeline_last(timeline, passes);
    return last.loop * timeline->length + timeline->keys[last.key].end;
}

static uint32_t key_at(const gr_timeline *timeline, gr_ticks within) {
    uint32_t low = 0;
    uint32_t high = timeline->key_count - 1;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (within < timeline->keys[middle].end)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

gr_place gr_timeline_locate(const gr_timeline *timeline, uint32_t passes, double seconds,
                            bool backward, gr_ticks *within) {
    gr_ticks time =
        gr_ticks_from_seconds(fmax(-GR_LONGEST_SECONDS, fmin(seconds, GR_LONGEST_SECONDS)));
    gr_ticks shown; // the tick whose key is on show
    if (passes) {
        gr_ticks end = gr_timeline_end(timeline, passes);
        time = GR_MAX(GR_MIN(time, end), 0);
        shown = GR_MAX(GR_MIN(time - backward, end - 1), 0);
    } else {
        shown = ((time - backward) % timeline->length + timeline->length) % timeline->length;
        time = shown + backward;
    }
    gr_ticks loop = shown / timeline->length;
    *within = time - loop * timeline->length;
    return (gr_place){(uint32_t)loop, key_at(timeline, shown % timeline->length)};
}
