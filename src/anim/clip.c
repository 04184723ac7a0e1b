// Checking, sharing and reading clips.
#include "anim/channel.h"
#include "anim/packing.h"
#include "base/numbers.h"

enum {
    MOST_ITEMS = 1 << 20, // channels, or events
};

// Finds the time of the last key too.
static bool check_channels(const goral_skeleton *skeleton, const goral_clip_desc *desc, float *end,
                           goral_error *error) {
    size_t room = GR_CLIP_MOST_NUMBERS;
    for (int32_t i = 0; i < desc->channel_count; i++) {
        const goral_channel *channel = &desc->channels[i];
        if (!gr_channel_check(skeleton, channel, &room, error)) {
            gr_error_prefix(error, "channels[%d]", i);
            return false;
        }
        *end = GR_MAX(*end, channel->times[channel->key_count - 1]);
    }
    return true;
}

static bool check_event(goral_clip_event event, float duration, goral_error *error) {
    return event.name ? gr_check_between("time", event.time, 0, duration, error)
                      : gr_fail(error, GORAL_ERROR_ARGUMENT, "an event needs a name");
}

static bool check(const goral_clip_desc *desc, goral_clip_info *info, goral_error *error) {
    if (!info->skeleton)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "a clip needs a skeleton");
    if (!gr_check_between("duration", desc->duration, 0, GR_LARGEST_NUMBER, error) ||
        !gr_check_array("channels", desc->channels, desc->channel_count, MOST_ITEMS, error) ||
        !gr_check_array("events", desc->events, desc->event_count, MOST_ITEMS, error) ||
        !check_channels(info->skeleton, desc, &info->duration, error))
        return false;
    if (desc->duration > 0)
        info->duration = desc->duration;
    for (int32_t i = 0; i < desc->event_count; i++)
        if (!check_event(desc->events[i], info->duration, error)) {
            gr_error_prefix(error, "events[%d]", i);
            return false;
        }
    return true;
}

goral_clip *goral_clip_create(const goral_skeleton *skeleton, const goral_clip_desc *desc,
                              goral_error *error) {
    goral_clip_desc d = desc ? *desc : (goral_clip_desc){0};
    goral_clip_info info = {
        .name = d.name ? d.name : "",
        .skeleton = skeleton,
        .events = d.events,
        .event_count = d.event_count,
    };
    if (!check(&d, &info, error))
        return NULL;
    gr_arena scratch = {.allocator = skeleton->shared.allocator};
    gr_tracks tracks;
    goral_clip *clip = NULL;
    if (gr_tracks_from_channels(skeleton, d.channels, d.channel_count, &scratch, &tracks))
        clip = gr_clip_pack(info, tracks, &scratch, error);
    else
        gr_out_of_memory(error);
    gr_arena_free(&scratch);
    return clip;
}

goral_clip *goral_clip_retain(const goral_clip *clip) {
    return gr_shared_retain(clip);
}

void goral_clip_release(goral_clip *clip) {
    gr_shared_release(clip);
}

goral_clip_info goral_clip_get_info(const goral_clip *clip) {
    return clip ? clip->info : (goral_clip_info){0};
}

static bool slot_moves(const goral_clip *clip, gr_slot slot) {
    const gr_clip_group *group = gr_clip_find_group(clip, slot);
    return group && group->format != GR_GROUP_CONSTANT;
}

bool gr_clip_moves(const goral_clip *clip, int32_t joint, goral_channel_path path) {
    if (path != GORAL_CHANNEL_WEIGHTS)
        return slot_moves(clip, gr_slot_of(joint, path));
    const goral_skeleton *skeleton = clip->info.skeleton;
    for (int32_t morph = 0; morph < skeleton->joints[joint].weight_count; morph++)
        if (slot_moves(clip, gr_slot_of_weight(skeleton, joint, morph)))
            return true;
    return false;
}
