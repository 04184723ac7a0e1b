// Animations. A node with FBX helpers is sampled through the whole chain of them.
#include "codecs/assimp/import.h"

#include <stdlib.h>

// A node that turns about a pivot travels in an arc, of which keys can hold only chords.
#define WIDEST_CHORD_RADIANS (GORAL_PI / 90)

typedef struct builder {
    gr_import *import;
    double ticks_a_second, start;     // `start` is the earliest key's tick, if that is below zero
    const struct aiNodeAnim **tracks; // for each link
    GR_ARRAY(goral_channel) channels;
    GR_ARRAY(double) ticks;
} builder;

// Keys of every kind begin with their time.
static double tick_of(const void *keys, size_t key_size, size_t number) {
    double tick;
    memcpy(&tick, (const char *)keys + number * key_size, sizeof tick);
    return tick;
}

// The last key that is not after the tick, or else the first, and how far it is to the next.
static size_t locate(const void *keys, size_t key_size, size_t count, double tick, float *share) {
    size_t low = 0;
    for (size_t high = count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(tick_of(keys, key_size, middle) <= tick ? &low : &high) = middle;
    }
    double from = tick_of(keys, key_size, low);
    double span = low + 1 < count ? tick_of(keys, key_size, low + 1) - from : 0;
    *share = span > 0 && tick > from ? (float)((tick - from) / span) : 0;
    return low;
}

static void sample_vector(const struct aiVectorKey *keys, size_t count, double tick,
                          goral_vec3 *value) {
    float share;
    if (!count)
        return;
    keys += locate(keys, sizeof *keys, count, tick, &share);
    *value = goral_vec3_lerp(gr_import_vector(keys->mValue),
                             gr_import_vector(keys[share > 0].mValue), share);
}

static goral_quat quat_of(struct aiQuaternion q) {
    return goral_quat_normalize((goral_quat){q.x, q.y, q.z, q.w});
}

static goral_transform sample_track(const struct aiNodeAnim *track, double tick) {
    goral_transform t = goral_transform_identity();
    sample_vector(track->mPositionKeys, track->mNumPositionKeys, tick, &t.position);
    sample_vector(track->mScalingKeys, track->mNumScalingKeys, tick, &t.scale);
    if (track->mNumRotationKeys) {
        float share;
        const struct aiQuatKey *key = track->mRotationKeys;
        key += locate(key, sizeof *key, track->mNumRotationKeys, tick, &share);
        t.rotation = quat_of(key->mValue);
        if (share > 0)
            t.rotation = goral_quat_slerp(t.rotation, quat_of(key[1].mValue), share);
    }
    return t;
}

// A track for the node itself holds the whole of its transform, whatever helpers it has.
static goral_transform sample_node(const builder *b, const gr_origin *origin, double tick) {
    if (b->tracks[origin->first_link])
        return sample_track(b->tracks[origin->first_link], tick);
    goral_mat4 m = goral_mat4_identity();
    for (uint32_t i = origin->first_link; i < origin->first_link + origin->link_count; i++)
        m = goral_mat4_mul(
            b->tracks[i] ? goral_mat4_from_transform(sample_track(b->tracks[i], tick))
                         : gr_import_matrix(&b->import->links.items[i].source->mTransformation),
            m);
    return goral_mat4_to_transform(m);
}

static bool add_ticks(builder *b, const void *keys, size_t key_size, size_t count) {
    if (!gr_array_reserve(b->import->allocator, &b->ticks, b->ticks.count + count))
        return gr_out_of_memory(b->import->error);
    for (size_t i = 0; i < count; i++) {
        double tick = tick_of(keys, key_size, i);
        if (!(fabs(tick) < 1e15))
            return gr_fail(b->import->error, GORAL_ERROR_FORMAT, "a key's time is %g", tick);
        b->ticks.items[b->ticks.count++] = tick;
    }
    return true;
}

static int compare_ticks(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void sort_ticks(builder *b) {
    uint32_t kept = 0;
    if (b->ticks.count)
        qsort(b->ticks.items, b->ticks.count, sizeof(double), compare_ticks);
    for (uint32_t i = 0; i < b->ticks.count; i++)
        if (!kept || b->ticks.items[i] > b->ticks.items[kept - 1])
            b->ticks.items[kept++] = b->ticks.items[i];
    b->ticks.count = kept;
}

static bool add_chord_ticks(builder *b, const gr_origin *origin) {
    for (uint32_t i = 1, count = b->ticks.count; i < count; i++) {
        double from = b->ticks.items[i - 1], to = b->ticks.items[i];
        float cosine = goral_quat_dot(sample_node(b, origin, from).rotation,
                                      sample_node(b, origin, to).rotation);
        float angle = 2 * goral_acos(gr_import_clamp(fabsf(cosine), 0, 1));
        for (int step = 1, steps = (int)ceilf(angle / WIDEST_CHORD_RADIANS); step < steps; step++)
            if (!add_ticks(b, &(double){from + (to - from) * step / steps}, sizeof(double), 1))
                return false;
    }
    sort_ticks(b);
    return true;
}

// It has a key at each of the ticks, or only one if all its values are the same.
static bool add_channel(builder *b, goral_channel channel, size_t width) {
    size_t count = b->ticks.count;
    if (memcmp(channel.values, channel.values + width, (count - 1) * width * sizeof(float)) == 0)
        count = 1;
    float *times = gr_import_new(b->import, float, count);
    if (!times)
        return false;
    for (size_t i = 0; i < count; i++)
        times[i] = (float)((b->ticks.items[i] - b->start) / b->ticks_a_second);
    channel.times = times;
    channel.key_count = (int32_t)count;
    return gr_array_push(b->import->allocator, &b->channels, channel) ||
           gr_out_of_memory(b->import->error);
}

static bool add_track_ticks(builder *b, const struct aiNodeAnim *t) {
    return add_ticks(b, t->mPositionKeys, sizeof *t->mPositionKeys, t->mNumPositionKeys) &&
           add_ticks(b, t->mRotationKeys, sizeof *t->mRotationKeys, t->mNumRotationKeys) &&
           add_ticks(b, t->mScalingKeys, sizeof *t->mScalingKeys, t->mNumScalingKeys);
}

static bool add_node_channels(builder *b, int32_t node) {
    const gr_origin *origin = &b->import->origins.items[node];
    b->ticks.count = 0;
    for (uint32_t i = origin->first_link; i < origin->first_link + origin->link_count; i++)
        if (b->tracks[i] && !add_track_ticks(b, b->tracks[i]))
            return false;
    sort_ticks(b);
    if (!b->ticks.count)
        return true;
    if (!b->tracks[origin->first_link] && !add_chord_ticks(b, origin))
        return false;
    goral_vec3 *positions = gr_import_new(b->import, goral_vec3, b->ticks.count);
    goral_quat *rotations = gr_import_new(b->import, goral_quat, b->ticks.count);
    goral_vec3 *scales = gr_import_new(b->import, goral_vec3, b->ticks.count);
    if (!positions || !rotations || !scales)
        return false;
    for (uint32_t i = 0; i < b->ticks.count; i++) {
        goral_transform t = sample_node(b, origin, b->ticks.items[i]);
        positions[i] = t.position;
        rotations[i] = t.rotation;
        scales[i] = t.scale;
    }
    return add_channel(
               b, (goral_channel){node, GORAL_CHANNEL_POSITION, .values = (float *)positions}, 3) &&
           add_channel(
               b, (goral_channel){node, GORAL_CHANNEL_ROTATION, .values = (float *)rotations}, 4) &&
           add_channel(b, (goral_channel){node, GORAL_CHANNEL_SCALE, .values = (float *)scales}, 3);
}

// A key names only some of the morphs, so each is interpolated between those that name it.
static bool add_morph_channel(builder *b, const struct aiMeshMorphAnim *track) {
    gr_import *import = b->import;
    struct aiString name = track->mName;
    char *star = strrchr(name.data, '*'); // FBX: the node's name, and then the mesh's number
    if (star && import->request->format == GORAL_MODEL_FBX)
        *star = 0;
    const gr_link *link = gr_import_find(import, name.data);
    const gr_origin *origin = link ? &import->origins.items[link->node] : NULL;
    if (!origin || !origin->morph_count || !track->mNumKeys)
        return true;
    size_t width = (size_t)origin->morph_count;
    b->ticks.count = 0;
    if (!add_ticks(b, track->mKeys, sizeof *track->mKeys, track->mNumKeys))
        return false;
    sort_ticks(b);
    float *values = gr_import_new(import, float, width * b->ticks.count);
    struct aiVectorKey *keys = gr_import_new(import, struct aiVectorKey, track->mNumKeys);
    if (!values || !keys)
        return false;
    for (size_t morph = 0; morph < width; morph++) {
        size_t count = 0;
        for (const struct aiMeshMorphKey *k = track->mKeys; k < track->mKeys + track->mNumKeys; k++)
            for (unsigned i = 0; i < k->mNumValuesAndWeights; i++)
                if (k->mValues[i] == morph) {
                    keys[count].mTime = k->mTime;
                    keys[count++].mValue.x = (float)k->mWeights[i];
                    break;
                }
        for (uint32_t i = 0; i < b->ticks.count; i++) {
            goral_vec3 weight = {0};
            sample_vector(keys, count, b->ticks.items[i], &weight);
            values[i * width + morph] = weight.x;
        }
    }
    return add_channel(
        b, (goral_channel){origin->mesh_node, GORAL_CHANNEL_WEIGHTS, .values = values}, width);
}

// Finds the start and the duration.
static bool measure(builder *b, const struct aiAnimation *from, goral_clip_desc *clip) {
    b->ticks_a_second =
        from->mTicksPerSecond > 0 ? from->mTicksPerSecond : 25; // Assimp's own guess
    b->ticks.count = 0;
    for (unsigned i = 0; i < from->mNumChannels; i++)
        if (!add_track_ticks(b, from->mChannels[i]))
            return false;
    for (unsigned i = 0; i < from->mNumMorphMeshChannels; i++) {
        const struct aiMeshMorphAnim *track = from->mMorphMeshChannels[i];
        if (!add_ticks(b, track->mKeys, sizeof *track->mKeys, track->mNumKeys))
            return false;
    }
    double end = from->mDuration > 0 ? from->mDuration : 0;
    b->start = 0;
    for (uint32_t i = 0; i < b->ticks.count; i++) {
        b->start = GR_MIN(b->start, b->ticks.items[i]);
        end = GR_MAX(end, b->ticks.items[i]);
    }
    clip->duration = (float)((end - b->start) / b->ticks_a_second);
    return true;
}

static bool add_clip(builder *b, const struct aiAnimation *from, goral_clip_desc *clip) {
    gr_import *import = b->import;
    if (!(clip->name = gr_import_name(import, &from->mName)) || !measure(b, from, clip))
        return false;
    memset((void *)b->tracks, 0, import->links.count * sizeof(void *));
    for (unsigned i = 0; i < from->mNumChannels; i++) {
        const gr_link *link = gr_import_find(import, from->mChannels[i]->mNodeName.data);
        if (link)
            b->tracks[link - import->links.items] = from->mChannels[i];
    }
    b->channels.count = 0;
    for (uint32_t i = 0; i < import->origins.count; i++)
        if (!add_node_channels(b, (int32_t)i))
            return false;
    for (unsigned i = 0; i < from->mNumMorphMeshChannels; i++)
        if (!add_morph_channel(b, from->mMorphMeshChannels[i]))
            return false;
    goral_channel *channels = gr_import_new(import, goral_channel, b->channels.count);
    for (uint32_t i = 0; channels && i < b->channels.count; i++)
        channels[clip->channel_count++] = b->channels.items[i];
    return (clip->channels = channels) != NULL;
}

bool gr_import_clips(gr_import *import) {
    const struct aiScene *scene = import->scene;
    builder b = {.import = import,
                 .tracks = gr_import_new(import, const struct aiNodeAnim *, import->links.count)};
    goral_clip_desc *clips = gr_import_new(import, goral_clip_desc, scene->mNumAnimations);
    bool is_well = b.tracks && clips;
    for (unsigned i = 0; is_well && i < scene->mNumAnimations; i++)
        is_well = add_clip(&b, scene->mAnimations[i], &clips[import->data.clip_count++]);
    import->data.clips = clips;
    gr_array_free(import->allocator, &b.channels);
    gr_array_free(import->allocator, &b.ticks);
    return is_well;
}
