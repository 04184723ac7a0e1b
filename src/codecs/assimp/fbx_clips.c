// An FBX file's takes. Curves move single numbers, such as one Euler angle, so a node is sampled at
// its keys and at each frame between them.
#include "codecs/assimp/channels.h"
#include "codecs/assimp/fbx.h"

#define USUAL_FPS 30.0
#define MOST_FPS 120.0

// What a take does to one object: three vectors of a model, or the percentage of a shape.
enum {
    MOVE = 0,
    TURN = 3,
    GROW = 6,
    NUMBER_COUNT = 9
};

typedef struct drive {
    size_t take;                    // for which the rest is set
    const gr_fbx_object *layers[3]; // that drive each vector
    const gr_fbx_curve *curves[NUMBER_COUNT];
    double still[NUMBER_COUNT]; // for those with no curve
} drive;

typedef struct builder {
    gr_channels channels;
    gr_import *import;
    drive **drives; // for each object; null until a take drives it
    double fps;
    // These last for one take.
    size_t take;
    double first_key, last_key, end;
    bool has_layers;
} builder;

// ---- What a take drives

static const char *const vectors[] = {"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};

static const drive *drive_of(const builder *b, const gr_fbx_object *object) {
    const drive *d = object ? b->drives[object - b->import->fbx->objects] : NULL;
    return d && d->take == b->take ? d : NULL;
}

static drive *begin_drive(const builder *b, const gr_fbx_object *object) {
    drive **d = &b->drives[object - b->import->fbx->objects];
    if (drive_of(b, object) || (!*d && !(*d = gr_import_new(b->import, drive, 1))))
        return *d;
    **d = (drive){b->take, .still = {[GROW] = 1, 1, 1}};
    for (size_t i = 0; i < GR_COUNT_OF(vectors); i++)
        gr_fbx_property(object->record, vectors[i], (*d)->still + 3 * i, 3);
    gr_fbx_property(object->record, "DeformPercent", (*d)->still, 1);
    return *d;
}

static bool add_curve(builder *b, const gr_fbx_object *group, const char *name, drive *d,
                      size_t number) {
    gr_fbx_property(group->record, name, &d->still[number], 1);
    GR_FBX_EACH (link, group, "AnimationCurve", NULL) {
        if (!gr_fbx_is(link->property, name))
            continue;
        if (!gr_fbx_read_curve(b->import, link->from))
            return false;
        gr_fbx_array times = link->from->curve->times;
        if (times.count) {
            d->curves[number] = link->from->curve;
            b->first_key = fmin(b->first_key, times.items[0]);
            b->last_key = fmax(b->last_key, times.items[times.count - 1]);
        }
    }
    return true;
}

// A group holds the curves of one property. The lowest layer that drives a property counts.
static bool add_group(builder *b, const gr_fbx_object *layer, const gr_fbx_object *group) {
    static const char *const axes[] = {"d|X", "d|Y", "d|Z"};
    const gr_fbx_link *target = group->target;
    bool is_shape = target && gr_fbx_is(target->property, "DeformPercent");
    size_t vector = 0;
    while (target && !is_shape && vector < 3 && !gr_fbx_is(target->property, vectors[vector]))
        vector++;
    if (!target || vector == 3)
        return true;
    drive *d = begin_drive(b, target->to);
    if (!d)
        return false;
    if (d->layers[vector]) {
        b->has_layers |= d->layers[vector] != layer && group->inputs;
        return true;
    }
    d->layers[vector] = layer;
    if (is_shape)
        return add_curve(b, group, "d|DeformPercent", d, 0);
    for (size_t i = 0; i < GR_COUNT_OF(axes); i++)
        if (!add_curve(b, group, axes[i], d, 3 * vector + i))
            return false;
    return true;
}

static double number_at(const drive *d, size_t number, double seconds) {
    return d->curves[number] ? gr_fbx_curve_at(d->curves[number], seconds) : d->still[number];
}

// ---- When to sample

static bool add_key_times(builder *b, const drive *d) {
    for (size_t i = 0; d && i < NUMBER_COUNT; i++)
        for (size_t k = 0; d->curves[i] && k < d->curves[i]->times.count; k++) {
            double time = d->curves[i]->times.items[k];
            if (!gr_channels_add_time(&b->channels, fmin(fmax(time, b->channels.start), b->end)))
                return false;
        }
    return true;
}

static bool add_frame_times(builder *b) {
    gr_channels *c = &b->channels;
    if (!c->times.count && !gr_channels_add_time(c, c->start))
        return false;
    gr_channels_sort_times(c);
    for (uint32_t i = 1, count = c->times.count; i < count; i++) {
        double from = c->times.items[i - 1], span = c->times.items[i] - from;
        int64_t frames = (int64_t)(span * b->fps + 0.5);
        if (!gr_channels_have_room(c, (double)frames))
            return false;
        for (int64_t k = 1; k < frames; k++)
            if (!gr_channels_add_time(c, from + span * (double)k / (double)frames))
                return false;
    }
    gr_channels_sort_times(c);
    return true;
}

// ---- Nodes

typedef struct joint {
    const drive *drive;
    double order;
    goral_quat before, after;
    goral_vec3 turn_offset, turn_pivot, grow_offset, grow_pivot;
} joint;

static goral_vec3 vector_of(const double v[3]) {
    return (goral_vec3){gr_import_float(v[0]), gr_import_float(v[1]), gr_import_float(v[2])};
}

static goral_quat turn_of(const double degrees[3], double order) {
    static const int orders[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0},
                                     {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};
    static const goral_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    goral_quat turn = goral_quat_identity();
    for (int i = 0; i < 3; i++) {
        int axis = orders[order > 0 && order < 6 ? (int)order : 0][i];
        float radians = gr_import_float(fmod(degrees[axis], 720)) * GORAL_PI / 180;
        turn = goral_quat_mul(goral_quat_from_axis_angle(axes[axis], radians), turn);
    }
    return turn;
}

static goral_vec3 vector_named(const gr_fbx_record *model, const char *name) {
    double numbers[3] = {0};
    gr_fbx_property(model, name, numbers, 3);
    return vector_of(numbers);
}

static goral_quat turn_named(const gr_fbx_record *model, const char *name) {
    double degrees[3] = {0};
    gr_fbx_property(model, name, degrees, 3);
    return turn_of(degrees, 0);
}

// A point is scaled about one pivot and offset, turned about another and offset, and then moved.
static goral_transform sample_joint(const void *context, double seconds) {
    const joint *j = context;
    double numbers[NUMBER_COUNT];
    for (size_t i = 0; i < NUMBER_COUNT; i++)
        numbers[i] = number_at(j->drive, i, seconds);
    goral_quat turn = goral_quat_mul(turn_of(numbers + TURN, j->order), j->after);
    goral_transform t = {.rotation = goral_quat_normalize(goral_quat_mul(j->before, turn)),
                         .scale = vector_of(numbers + GROW)};
    goral_vec3 grown = goral_vec3_add(
        j->grow_offset, goral_vec3_sub(j->grow_pivot, goral_vec3_mul(t.scale, j->grow_pivot)));
    goral_vec3 turned = goral_vec3_add(
        j->turn_pivot, goral_quat_rotate(t.rotation, goral_vec3_sub(grown, j->turn_pivot)));
    t.position = goral_vec3_add(vector_of(numbers + MOVE), goral_vec3_add(j->turn_offset, turned));
    return t;
}

static bool add_node(builder *b, uint32_t node) {
    const gr_fbx_object *model = b->import->fbx->models[node];
    if (!drive_of(b, model))
        return true;
    const gr_fbx_record *r = model->record;
    joint j = {drive_of(b, model),
               .before = turn_named(r, "PreRotation"),
               .after = goral_quat_conjugate(turn_named(r, "PostRotation")),
               .turn_offset = vector_named(r, "RotationOffset"),
               .turn_pivot = vector_named(r, "RotationPivot"),
               .grow_offset = vector_named(r, "ScalingOffset"),
               .grow_pivot = vector_named(r, "ScalingPivot")};
    gr_fbx_property(r, "RotationOrder", &j.order, 1);
    b->channels.times.count = 0;
    return add_key_times(b, j.drive) && add_frame_times(b) &&
           gr_channels_add_node(&b->channels, (int32_t)node, sample_joint, &j);
}

static bool add_weights(builder *b, const gr_origin *origin) {
    gr_channels *c = &b->channels;
    size_t width = (size_t)origin->morph_count;
    bool is_driven = false;
    c->times.count = 0;
    for (size_t i = 0; i < width; i++) {
        is_driven |= drive_of(b, origin->shapes[i]) != NULL;
        if (!add_key_times(b, drive_of(b, origin->shapes[i])))
            return false;
    }
    if (!is_driven)
        return true;
    if (!add_frame_times(b) || !gr_channels_have_room(c, (double)width * c->times.count))
        return false;
    float *values = gr_import_new(b->import, float, width * c->times.count);
    if (!values)
        return false;
    for (size_t i = 0; i < width * c->times.count; i++) {
        const drive *d = drive_of(b, origin->shapes[i % width]);
        values[i] = d ? gr_import_float(number_at(d, 0, c->times.items[i / width]) / 100)
                      : origin->weights[i % width];
    }
    c->key_count += width * c->times.count;
    return gr_channels_add(
        c, (goral_channel){origin->mesh_node, GORAL_CHANNEL_WEIGHTS, .values = values}, width);
}

// ---- Takes

// One with no key, as Mixamo's "Take 001", is left out.
static bool add_take(builder *b, const gr_fbx_object *take, goral_clip_desc *clip) {
    gr_import *import = b->import;
    b->first_key = HUGE_VAL;
    b->last_key = -HUGE_VAL;
    b->has_layers = false;
    GR_FBX_EACH (layer, take, "AnimationLayer", NULL) {
        GR_FBX_EACH (group, layer->from, "AnimationCurveNode", NULL) {
            if (!add_group(b, layer->from, group->from))
                return false;
        }
    }
    if (b->first_key > b->last_key)
        return true;
    double start = 0, stop = 0;
    gr_fbx_property(take->record, "LocalStart", &start, 1);
    gr_fbx_property(take->record, "LocalStop", &stop, 1);
    b->channels.start = stop > start ? start * GR_FBX_TICK : b->first_key;
    b->end = stop > start ? stop * GR_FBX_TICK : b->last_key;
    clip->duration = gr_import_float(b->end - b->channels.start);
    struct aiString name = gr_fbx_string(gr_fbx_name(take));
    if (b->has_layers)
        gr_import_warn(import, "the upper layers of \"%s\" are left out; bake them", name.data);
    for (uint32_t i = 0; i < import->origins.count; i++)
        if (!add_node(b, i) || !add_weights(b, &import->origins.items[i]))
            return false;
    import->data.clip_count++;
    clip->name = strcmp(name.data, "mixamo.com") == 0 ? gr_import_file_name(import)
                                                      : gr_import_name(import, &name);
    return clip->name && gr_channels_finish(&b->channels, clip);
}

static const char *action_of(const char *name) {
    const char *bar = strrchr(name, '|');
    return bar && bar[1] ? bar + 1 : name;
}

// Blender writes "Armature|Walk". The action alone is kept, unless another take has it too.
static bool shorten_names(gr_import *import, goral_clip_desc *clips) {
    gr_interner actions = {0};
    bool is_well = true;
    for (int32_t i = 0; is_well && i < import->data.clip_count; i++)
        is_well = gr_interner_add_text(&actions, import->allocator, action_of(clips[i].name));
    for (int32_t i = 0; is_well && i < import->data.clip_count; i++)
        if (gr_interner_uses(&actions, gr_interner_find_text(&actions, action_of(clips[i].name))) ==
            1)
            clips[i].name = action_of(clips[i].name);
    gr_interner_free(&actions, import->allocator);
    return is_well || gr_out_of_memory(import->error);
}

static double frames_a_second(const gr_fbx *fbx) {
    // By TimeMode; zero is the file's own number.
    static const double rates[] = {0,  120, 100,      60,     50, 48, 30, 30,    29.97, 29.97,
                                   25, 24,  MOST_FPS, 23.976, 0,  96, 72, 59.94, 119.88};
    const gr_fbx_record *settings = gr_fbx_child(fbx->root, "GlobalSettings");
    double mode = 0, own = 0;
    gr_fbx_property(settings, "TimeMode", &mode, 1);
    gr_fbx_property(settings, "CustomFrameRate", &own, 1);
    size_t known = GR_COUNT_OF(rates);
    double rate = mode > 0 && mode < (double)known ? rates[(int)mode] : 0;
    return rate > 0 ? rate : own >= 1 ? fmin(own, MOST_FPS) : USUAL_FPS;
}

bool gr_fbx_import_clips(gr_import *import) {
    const gr_fbx *fbx = import->fbx;
    size_t takes = 0;
    for (size_t i = 0; i < fbx->object_count; i++)
        takes += gr_fbx_is(fbx->objects[i].record->name, "AnimationStack");
    builder b = {{.import = import},
                 import,
                 gr_import_new(import, drive *, fbx->object_count),
                 .fps = frames_a_second(fbx)};
    goral_clip_desc *clips = gr_import_new(import, goral_clip_desc, takes);
    bool is_well = b.drives && clips;
    for (; is_well && b.take < fbx->object_count; b.take++)
        if (gr_fbx_is(fbx->objects[b.take].record->name, "AnimationStack"))
            is_well = add_take(&b, &fbx->objects[b.take], &clips[import->data.clip_count]);
    import->data.clips = clips;
    gr_channels_free(&b.channels);
    return is_well && shorten_names(import, clips);
}
