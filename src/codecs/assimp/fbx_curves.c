// An FBX curve: keys joined by steps, lines or Bezier arcs.
#include "codecs/assimp/fbx.h"

enum { // a key's flags
    STEP = 1 << 1,
    CUBIC = 1 << 3,
    STEPS_AT_ONCE = 1 << 8, // with STEP
    TCB = 1 << 9,           // with CUBIC: its numbers are not slopes
    WEIGHTED_OUT = 1 << 24,
    WEIGHTED_IN = 1 << 25,
};

enum {
    NUMBERS_A_STYLE = 4, // two slopes, two weights packed into one, and velocities
    WHOLE_WEIGHT = 9999,
    HALVINGS = 32,
};

// Each pair is for leaving one key, and for coming to the next.
typedef struct gr_fbx_span {
    uint32_t flags;
    float slopes[2];  // a second
    float weights[2]; // the share of the span's time that each handle takes
} span;

static uint32_t to_bits(double whole) {
    return fabs(whole) <= UINT32_MAX ? (uint32_t)(int64_t)whole : 0;
}

// They are floats, which a text file writes as the whole numbers that have the same bits.
static span read_span(double flags, const double *numbers, bool is_binary) {
    uint32_t bits[3];
    for (int i = 0; i < 3; i++)
        if (is_binary || numbers[i] != floor(numbers[i]))
            memcpy(&bits[i], &(float){gr_import_float(numbers[i])}, sizeof *bits);
        else
            bits[i] = to_bits(numbers[i]);
    span s = {.flags = to_bits(flags)};
    memcpy(s.slopes, bits, sizeof s.slopes);
    for (unsigned i = 0; i < 2; i++) {
        float weight = fminf((float)(bits[2] >> 16 * i & UINT16_MAX) / WHOLE_WEIGHT, 1);
        s.weights[i] = s.flags & (i ? WEIGHTED_IN : WEIGHTED_OUT) ? weight : 1.0f / 3;
        s.slopes[i] = isfinite(s.slopes[i]) ? s.slopes[i] : 0;
    }
    return s;
}

// Each style is shared by a run of keys. A key with none is linear.
static bool read_spans(gr_import *import, const gr_fbx_record *record, span *spans, size_t count) {
    gr_fbx_array flags, numbers, runs;
    if (!gr_fbx_read_array(record, "KeyAttrFlags", &import->arena, &flags, import->error) ||
        !gr_fbx_read_array(record, "KeyAttrDataFloat", &import->arena, &numbers, import->error) ||
        !gr_fbx_read_array(record, "KeyAttrRefCount", &import->arena, &runs, import->error))
        return false;
    size_t styles = GR_MIN(GR_MIN(flags.count, runs.count), numbers.count / NUMBERS_A_STYLE);
    for (size_t i = 0, key = 0; i < styles; i++) {
        span style =
            read_span(flags.items[i], numbers.items + NUMBERS_A_STYLE * i, record->is_binary);
        for (uint32_t left = to_bits(runs.items[i]); left > 0 && key < count; left--)
            spans[key++] = style;
    }
    return true;
}

bool gr_fbx_read_curve(gr_import *import, gr_fbx_object *object) {
    if (object->curve)
        return true;
    gr_fbx_array times, values;
    if (!gr_fbx_read_array(object->record, "KeyTime", &import->arena, &times, import->error) ||
        !gr_fbx_read_array(object->record, "KeyValueFloat", &import->arena, &values, import->error))
        return false;
    times.count = GR_MIN(times.count, values.count);
    for (size_t i = 0; i < times.count; i++)
        times.items[i] = fmax(times.items[i] * GR_FBX_TICK, i ? times.items[i - 1] : -HUGE_VAL);
    gr_fbx_curve *curve = gr_import_new(import, gr_fbx_curve, 1);
    span *spans = gr_import_new(import, span, times.count);
    if (!curve || !spans || !read_spans(import, object->record, spans, times.count))
        return false;
    *curve = (gr_fbx_curve){times, values.items, spans};
    object->curve = curve;
    return true;
}

static double bezier(double a, double b, double c, double d, double t) {
    double s = 1 - t;
    return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
}

static double arc_at(const span *s, const double *values, double seconds, double share) {
    double out = s->weights[0], in = s->weights[1], t = 0.5, step = 0.5;
    for (int i = 0; i < HALVINGS; i++) {
        step /= 2;
        t += bezier(0, out, 1 - in, 1, t) < share ? step : -step;
    }
    // As a change from the first, so that a curve that stays level does so exactly.
    double rise = values[1] - values[0];
    return values[0] +
           bezier(0, s->slopes[0] * out * seconds, rise - s->slopes[1] * in * seconds, rise, t);
}

double gr_fbx_curve_at(const gr_fbx_curve *curve, double seconds) {
    const double *times = curve->times.items;
    size_t key = gr_import_locate(times, sizeof *times, curve->times.count, seconds);
    const double *values = curve->values + key;
    if (key + 1 == curve->times.count || seconds <= times[key])
        return values[0];
    const span *s = &curve->spans[key];
    double length = times[key + 1] - times[key], share = (seconds - times[key]) / length;
    if (s->flags & STEP)
        return values[(s->flags & STEPS_AT_ONCE) != 0];
    if (s->flags & CUBIC && !(s->flags & TCB))
        return arc_at(s, values, length, share);
    return values[0] + (values[1] - values[0]) * share;
}
