// Assimp's animations, for COLLADA and BVH.
#include "codecs/assimp/channels.h"

#define GUESSED_TICKS_A_SECOND 25 // as Assimp has it

typedef struct track {
    const struct aiNodeAnim *keys;
    double ticks_a_second;
} track;

// The last key that is not after the tick, or else the first, and how far it is to the next.
static size_t locate(const void *keys, size_t key_size, size_t count, double tick, float *share) {
    size_t key = gr_import_locate(keys, key_size, count, tick);
    double from = gr_import_time_of(keys, key_size, key);
    double span = key + 1 < count ? gr_import_time_of(keys, key_size, key + 1) - from : 0;
    *share = span > 0 && tick > from ? (float)((tick - from) / span) : 0;
    return key;
}

static void sample_vector(const struct aiVectorKey *keys, size_t count, double tick,
                          goral_vec3 *value) {
    float share;
    if (!count)
        return;
    keys += locate(keys, sizeof *keys, count, tick, &share);
    goral_vec3 from = gr_import_vector(keys->mValue);
    goral_vec3 change = goral_vec3_sub(gr_import_vector(keys[share > 0].mValue), from);
    *value = goral_vec3_add(from, goral_vec3_scale(change, share));
}

static goral_quat quat_of(struct aiQuaternion q) {
    return goral_quat_normalize((goral_quat){q.x, q.y, q.z, q.w});
}

static goral_transform sample(const void *context, double seconds) {
    const struct aiNodeAnim *keys = ((const track *)context)->keys;
    double tick = seconds * ((const track *)context)->ticks_a_second;
    goral_transform t = goral_transform_identity();
    sample_vector(keys->mPositionKeys, keys->mNumPositionKeys, tick, &t.position);
    sample_vector(keys->mScalingKeys, keys->mNumScalingKeys, tick, &t.scale);
    if (keys->mNumRotationKeys) {
        float share;
        const struct aiQuatKey *key = keys->mRotationKeys;
        key += locate(key, sizeof *key, keys->mNumRotationKeys, tick, &share);
        t.rotation = quat_of(key->mValue);
        if (share > 0)
            t.rotation = goral_quat_slerp(t.rotation, quat_of(key[1].mValue), share);
    }
    return t;
}

static bool add_times(gr_channels *c, const track *t, const void *keys, size_t key_size,
                      size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!gr_channels_add_time(c, gr_import_time_of(keys, key_size, i) / t->ticks_a_second))
            return false;
    return true;
}

static bool list_times(gr_channels *c, const track *t) {
    const struct aiNodeAnim *k = t->keys;
    c->times.count = 0;
    bool is_listed =
        add_times(c, t, k->mPositionKeys, sizeof *k->mPositionKeys, k->mNumPositionKeys) &&
        add_times(c, t, k->mRotationKeys, sizeof *k->mRotationKeys, k->mNumRotationKeys) &&
        add_times(c, t, k->mScalingKeys, sizeof *k->mScalingKeys, k->mNumScalingKeys);
    gr_channels_sort_times(c);
    return is_listed;
}

// It starts at zero, or at its first key if that is earlier.
static bool add_clip(gr_channels *c, const struct aiAnimation *from, goral_clip_desc *clip) {
    track t = {.ticks_a_second =
                   from->mTicksPerSecond > 0 ? from->mTicksPerSecond : GUESSED_TICKS_A_SECOND};
    double end = from->mDuration > 0 ? from->mDuration / t.ticks_a_second : 0;
    c->start = 0;
    for (unsigned i = 0; i < from->mNumChannels; i++) {
        t.keys = from->mChannels[i];
        if (!list_times(c, &t))
            return false;
        if (c->times.count) {
            c->start = fmin(c->start, c->times.items[0]);
            end = fmax(end, c->times.items[c->times.count - 1]);
        }
    }
    for (unsigned i = 0; i < from->mNumChannels; i++) {
        t.keys = from->mChannels[i];
        int32_t node = gr_import_find(c->import, t.keys->mNodeName.data);
        if (!list_times(c, &t) ||
            (node >= 0 && c->times.count && !gr_channels_add_node(c, node, sample, &t)))
            return false;
    }
    clip->duration = gr_import_float(end - c->start);
    clip->name = c->import->request->format == GORAL_MODEL_BVH // which Assimp calls "Motion"
                     ? gr_import_file_name(c->import)
                     : gr_import_name(c->import, &from->mName);
    return clip->name && gr_channels_finish(c, clip);
}

bool gr_import_clips(gr_import *import) {
    const struct aiScene *scene = import->scene;
    gr_channels c = {.import = import};
    goral_clip_desc *clips = gr_import_new(import, goral_clip_desc, scene->mNumAnimations);
    bool is_well = clips != NULL;
    for (unsigned i = 0; is_well && i < scene->mNumAnimations; i++)
        is_well = add_clip(&c, scene->mAnimations[i], &clips[import->data.clip_count++]);
    import->data.clips = clips;
    gr_channels_free(&c);
    return is_well;
}
