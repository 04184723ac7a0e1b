// Making, sampling and transferring clips.
#include "anim/channel.h"
#include "anim/skeleton.h"
#include "base/numbers.h"

#include <math.h>
#include <string.h>

enum {
    PATHS = GORAL_CHANNEL_WEIGHTS + 1,
    MOST_ITEMS = 1 << 20,
};

struct goral_clip {
    gr_shared shared;
    gr_arena arena;
    goral_clip_info info;
    goral_channel *channels; // by joint, then path; with no keys where there is none
};

static void empty(void *block) {
    goral_clip *clip = block;
    gr_arena_free(&clip->arena);
    gr_shared_release(clip->info.skeleton);
}

static void *copy(goral_clip *clip, const void *from, size_t size) {
    void *to = gr_arena_allocate(&clip->arena, 1, size);
    clip->info.bytes += size;
    return to && from ? memcpy(to, from, size) : to;
}

static bool fill(goral_clip *clip, const goral_clip_desc *d, goral_error *error) {
    const goral_skeleton *skeleton = clip->info.skeleton;
    goral_clip_event *events = copy(clip, NULL, (size_t)d->event_count * sizeof *events);
    clip->info.events = events;
    clip->info.name = d->name ? copy(clip, d->name, strlen(d->name) + 1) : "";
    clip->channels =
        copy(clip, NULL, (size_t)skeleton->joint_count * PATHS * sizeof(goral_channel));
    if (!events || !clip->info.name || !clip->channels)
        return gr_out_of_memory(error);
    for (int32_t i = 0; i < d->channel_count; i++) {
        goral_channel c = d->channels[i];
        if (!gr_channel_check(skeleton, &c, error)) {
            gr_error_prefix(error, "channels[%d]", i);
            return false;
        }
        size_t size = (size_t)c.key_count * sizeof(float);
        c.times = copy(clip, c.times, size);
        c.values =
            copy(clip, c.values,
                 size * gr_channel_values_per_key(&c) * (size_t)gr_channel_width(skeleton, &c));
        if (!c.times || !c.values)
            return gr_out_of_memory(error);
        clip->channels[c.joint * PATHS + (int32_t)c.path] = c;
        if (d->duration == 0)
            clip->info.duration = GR_MAX(clip->info.duration, c.times[c.key_count - 1]);
    }
    for (int32_t i = 0; i < d->event_count; i++) {
        goral_clip_event event = d->events[i];
        if (!event.name || !(event.time >= 0 && event.time <= clip->info.duration))
            return gr_fail(error, GORAL_ERROR_ARGUMENT,
                           "events[%d]: it needs a name, and a time within the clip", i);
        if (!(event.name = copy(clip, event.name, strlen(event.name) + 1)))
            return gr_out_of_memory(error);
        int32_t at = i;
        for (; at && events[at - 1].time > event.time; at--)
            events[at] = events[at - 1];
        events[at] = event;
    }
    return true;
}

goral_clip *goral_clip_create(const goral_skeleton *skeleton, const goral_clip_desc *desc,
                              goral_error *error) {
    goral_clip_desc d = desc ? *desc : (goral_clip_desc){0};
    if (!skeleton) {
        gr_error_set(error, GORAL_ERROR_ARGUMENT, "a clip needs a skeleton");
        return NULL;
    }
    if (!gr_check_between("duration", d.duration, 0, GR_LARGEST_NUMBER, error) ||
        !gr_check_array("channels", d.channels, d.channel_count, MOST_ITEMS, error) ||
        !gr_check_array("events", d.events, d.event_count, MOST_ITEMS, error))
        return NULL;
    goral_clip *clip = gr_shared_create(&skeleton->shared.allocator, sizeof *clip, empty);
    if (!clip) {
        gr_out_of_memory(error);
        return NULL;
    }
    clip->arena.allocator = skeleton->shared.allocator;
    clip->info = (goral_clip_info){.skeleton = goral_skeleton_retain(skeleton),
                                   .duration = d.duration,
                                   .event_count = d.event_count};
    if (fill(clip, &d, error))
        return clip;
    gr_shared_release(clip);
    return NULL;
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

static float clamped(const goral_clip *clip, float seconds) {
    return GR_MIN(GR_MAX(seconds, 0), clip->info.duration);
}

goral_transform gr_clip_sample_joint(const goral_clip *clip, int32_t joint, float seconds) {
    goral_transform t = gr_pose_get(clip->info.skeleton->rest, joint);
    float *parts[] = {(float *)&t.position, (float *)&t.rotation, (float *)&t.scale};
    for (int32_t path = 0; path < GORAL_CHANNEL_WEIGHTS; path++) {
        const goral_channel *c = &clip->channels[joint * PATHS + path];
        if (c->key_count)
            gr_channel_sample(c, gr_channel_width(clip->info.skeleton, c), clamped(clip, seconds),
                              parts[path]);
    }
    return t;
}

bool gr_clip_moves(const goral_clip *clip, int32_t joint, goral_channel_path path) {
    const goral_channel *c = &clip->channels[joint * PATHS + (int32_t)path];
    if (!c->key_count)
        return false;
    size_t width = (size_t)gr_channel_width(clip->info.skeleton, c),
           each = gr_channel_values_per_key(c);
    for (size_t i = 0; i < (size_t)c->key_count * each * width; i++)
        if (c->values[i] !=
            (i / width % each == each / 2 ? c->values[each / 2 * width + i % width] : 0))
            return true;
    return false;
}

bool goral_pose_sample(goral_pose *pose, const goral_clip *clip, float seconds) {
    if (!pose || !clip || pose->skeleton != clip->info.skeleton || !isfinite(seconds))
        return false;
    const goral_skeleton *skeleton = pose->skeleton;
    goral_pose_reset(pose);
    for (int32_t i = 0; i < skeleton->joint_count; i++) {
        gr_pose_put(pose, i, gr_clip_sample_joint(clip, i, seconds));
        const goral_channel *c = &clip->channels[i * PATHS + GORAL_CHANNEL_WEIGHTS];
        if (c->key_count)
            gr_channel_sample(c, gr_channel_width(skeleton, c), clamped(clip, seconds),
                              pose->weights + skeleton->first_weight[i]);
    }
    return true;
}

static const char *bare(const char *name) {
    for (const char *at = name; *at; at++)
        if (*at == ':' || *at == '|')
            name = at + 1;
    return name;
}

goral_clip *goral_clip_transfer(const goral_clip *clip, const goral_skeleton *skeleton,
                                goral_error *error) {
    if (!clip || !skeleton) {
        gr_error_set(error, GORAL_ERROR_ARGUMENT, "a transfer needs a clip and a skeleton");
        return NULL;
    }
    const goral_skeleton *source = clip->info.skeleton;
    gr_arena scratch = {.allocator = skeleton->shared.allocator};
    goral_channel *channels =
        gr_arena_new(&scratch, goral_channel, (size_t)skeleton->joint_count * PATHS);
    if (!channels) {
        gr_out_of_memory(error);
        return NULL;
    }
    goral_clip_desc desc = {clip->info.name,     channels,          0,
                            clip->info.duration, clip->info.events, clip->info.event_count};
    for (int32_t to = 0; to < skeleton->joint_count; to++) {
        int32_t from = 0;
        while (from < source->joint_count &&
               strcmp(bare(source->joints[from].name), bare(skeleton->joints[to].name)) != 0)
            from++;
        for (int32_t path = 0; from < source->joint_count && path < PATHS; path++) {
            goral_channel c = clip->channels[from * PATHS + path];
            c.joint = to;
            if (c.key_count &&
                (path != GORAL_CHANNEL_WEIGHTS ||
                 source->joints[from].weight_count == skeleton->joints[to].weight_count))
                channels[desc.channel_count++] = c;
        }
    }
    goral_clip *made = desc.channel_count ? goral_clip_create(skeleton, &desc, error) : NULL;
    if (!desc.channel_count)
        gr_error_set(error, GORAL_ERROR_NOT_FOUND, "no joint that the clip moves has a partner");
    gr_arena_free(&scratch);
    return made;
}
