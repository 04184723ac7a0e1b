// Reads animations: each channel with its sampler's keys.
#include "assets/formats/gltf/clips.h"

#include "assets/formats/gltf/accessors.h"

enum {
    TRACK_BYTES = 256 // that packing a clip takes for each morph of a channel, however few its keys
};

// In the order of goral_channel_path and goral_interpolation.
static const char *const paths[] = {"translation", "rotation", "scale", "weights", NULL};
static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};

static bool put_times_in_order(gr_gltf *g, gr_json at, goral_channel *channel) {
    const float *given = channel->times;
    int32_t first = 0; // that is out of order
    while (first < channel->key_count && given[first] >= (first ? given[first - 1] : 0))
        first++;
    if (first == channel->key_count)
        return true;
    gr_gltf_warn(g, at, "key %d, at %g s, goes back in time, and is moved forward", first,
                 (double)given[first]);
    float *times = gr_gltf_new(g, float, channel->key_count), latest = 0;
    for (int32_t i = 0; times && i < channel->key_count; i++)
        times[i] = latest = GR_MAX(latest, given[i]);
    channel->times = times;
    return times != NULL;
}

// `width` is the floats in a value.
static bool read_keys(gr_gltf *g, gr_json sampler, int32_t width, goral_channel *channel) {
    gr_json input = gr_json_key(&sampler, "input"), output = gr_json_key(&sampler, "output");
    unsigned type = channel->path == GORAL_CHANNEL_WEIGHTS    ? GR_GLTF_SCALAR
                    : channel->path == GORAL_CHANNEL_ROTATION ? GR_GLTF_VEC4
                                                              : GR_GLTF_VEC3;
    int32_t interpolation = GORAL_INTERPOLATE_LINEAR;
    gr_gltf_values times, values;
    if (!gr_json_choice(gr_json_key(&sampler, "interpolation"), interpolations, &interpolation) ||
        !gr_json_require(input) || !gr_gltf_read_floats(g, input, GR_GLTF_SCALAR, &times) ||
        !gr_json_require(output) || !gr_gltf_read_floats(g, output, type, &values))
        return false;
    long long needed =
        (long long)times.count * width * (interpolation == GORAL_INTERPOLATE_CUBIC ? 3 : 1);
    long long given = (long long)values.count * values.width;
    // Weights of the wrong number would fall to the wrong morphs.
    if (given < needed || (given > needed && type == GR_GLTF_SCALAR))
        return gr_json_fail(output, "it has %lld numbers, and %d keys need %lld", given,
                            times.count, needed);
    if (given > needed)
        gr_gltf_warn(g, output, "it has more values than there are keys");
    channel->interpolation = (goral_interpolation)interpolation;
    channel->times = times.floats;
    channel->key_count = times.count;
    channel->values = values.floats;
    uint64_t tracks = type == GR_GLTF_SCALAR ? (uint64_t)width : 1;
    return gr_gltf_spend(g, sampler, 4 * (uint64_t)(needed + times.count) + TRACK_BYTES * tracks) &&
           put_times_in_order(g, input, channel);
}

// One that is left out gets no keys.
static bool read_channel(gr_gltf *g, gr_json at, const gr_json *samplers, goral_channel *channel) {
    gr_json target = gr_json_key(&at, "target"), sampler = gr_json_key(&at, "sampler");
    gr_json path = gr_json_key(&target, "path");
    const char *name = "";
    goral_optional_int node;
    int32_t number = 0, which = 0;
    if (!gr_json_require(sampler) || !gr_json_int(sampler, 0, INT32_MAX, &number) ||
        !gr_json_require(path) || !gr_json_text(path, &name) ||
        !gr_gltf_index(g, gr_json_key(&target, "node"), GR_GLTF_NODES, &node))
        return false;
    if ((size_t)number >= json_array_size(samplers->value))
        return gr_json_fail(sampler, "it is %d, but \"samplers\" has %zu", number,
                            json_array_size(samplers->value));
    if (!gr_choose(name, paths, &which, NULL)) {
        gr_gltf_warn(g, path, "\"%s\" cannot be animated, so the channel is left out", name);
        return true;
    }
    if (!node.set)
        return true;
    *channel = (goral_channel){.joint = node.value, .path = (goral_channel_path)which};
    goral_optional_int mesh = g->data.nodes[node.value].mesh;
    int32_t morphs = mesh.set ? g->meshes[mesh.value].morph_count : 0;
    int32_t width = which == GORAL_CHANNEL_WEIGHTS    ? morphs
                    : which == GORAL_CHANNEL_ROTATION ? 4
                                                      : 3;
    if (width)
        return read_keys(g, gr_json_item(samplers, (size_t)number), width, channel);
    gr_gltf_warn(g, target, "node %d has no morph targets, so the channel is left out", node.value);
    return true;
}

static bool read_clip(gr_gltf *g, gr_json at, goral_clip_desc *clip) {
    gr_json list = gr_json_key(&at, "channels"), samplers = gr_json_key(&at, "samplers");
    if (!gr_json_array(list, GR_GLTF_MOST_ITEMS) || !gr_json_array(samplers, GR_GLTF_MOST_ITEMS))
        return false;
    size_t count = json_array_size(list.value);
    goral_channel *channels = gr_gltf_new(g, goral_channel, count);
    *clip = (goral_clip_desc){.name = gr_gltf_name(&at), .channels = channels};
    for (size_t i = 0; channels && i < count; i++) {
        if (!read_channel(g, gr_json_item(&list, i), &samplers, &channels[clip->channel_count]))
            return false;
        clip->channel_count += channels[clip->channel_count].key_count > 0;
    }
    return channels != NULL;
}

bool gr_gltf_read_clips(gr_gltf *g) {
    g->data.clip_count = gr_gltf_count(g, GR_GLTF_ANIMATIONS);
    goral_clip_desc *clips = gr_gltf_new(g, goral_clip_desc, g->data.clip_count);
    g->data.clips = clips;
    for (int32_t i = 0; clips && i < g->data.clip_count; i++)
        if (!read_clip(g, gr_gltf_item(g, GR_GLTF_ANIMATIONS, i), &clips[i]))
            return false;
    return clips != NULL;
}
