// A widget for each type of field. docs/scene-file.md says how a file spells them.
#include "scene/fields.h"
#include "shell/widgets.h"

#include <stdlib.h>
#include <string.h>

#define DEGREES (180 / (double)GORAL_PI)

static int32_t count_of(goral_field_type type) {
    return type == GORAL_FIELD_VEC4 || type == GORAL_FIELD_COLOR      ? 4
           : type == GORAL_FIELD_VEC3 || type == GORAL_FIELD_ROTATION ? 3
           : type == GORAL_FIELD_VEC2 || type == GORAL_FIELD_SIZE     ? 2
                                                                      : 1;
}

static void read_numbers(const json_t *value, double numbers[4]) {
    for (size_t i = 0; i < 4; i++)
        if (json_is_number(value) || i < json_array_size(value))
            numbers[i] = json_number_value(json_is_array(value) ? json_array_get(value, i) : value);
}

static void default_numbers(goral_field_type type, const void *fallback, double numbers[4]) {
    int32_t count = type == GORAL_FIELD_ROTATION ? 4 : count_of(type);
    for (int32_t i = 0; fallback && i < count; i++)
        numbers[i] =
            type == GORAL_FIELD_DOUBLE ? *(const double *)fallback
            : type == GORAL_FIELD_UINT ? *(const uint32_t *)fallback
            : type == GORAL_FIELD_INT || type == GORAL_FIELD_SIZE
                ? ((const int32_t *)fallback)[i]
                : (double)((const float *)fallback)[i] * (type == GORAL_FIELD_ANGLE ? DEGREES : 1);
}

static void quaternion_to_degrees(double n[4]) {
    goral_quat q = {(float)n[0], (float)n[1], (float)n[2], (float)n[3]};
    goral_vec3 turn = goral_quat_dot(q, q) > 0 ? goral_quat_to_euler(goral_quat_normalize(q))
                                               : (goral_vec3){0, 0, 0};
    const float parts[] = {turn.x, turn.y, turn.z};
    for (int32_t i = 0; i < 3; i++)
        n[i] = round((double)parts[i] * DEGREES * 1000) / 1000 + 0.0;
}

static json_t *numbers_widget(goral_field_type type, const json_t *value, const void *fallback) {
    double n[4] = {0}, before[4];
    if (value)
        read_numbers(value, n);
    else
        default_numbers(type, fallback, n);
    if (type == GORAL_FIELD_ROTATION && json_array_size(value) != 3)
        quaternion_to_degrees(n);
    bool is_whole = type == GORAL_FIELD_INT || type == GORAL_FIELD_UINT || type == GORAL_FIELD_SIZE;
    edui_range range = is_whole ? (edui_range){.speed = 0.1, .format = "%.0f"}
                       : type == GORAL_FIELD_ANGLE || type == GORAL_FIELD_ROTATION
                           ? (edui_range){.speed = 0.5, .format = "%.5g\xC2\xB0"}
                           : (edui_range){.format = "%.5g"};
    memcpy(before, n, sizeof n);
    int32_t count = count_of(type);
    if (!edui_numbers(n, count, range))
        return NULL;
    if (count == 1)
        return ed_number(n[0]);
    // The parts that were not touched keep all their digits.
    json_t *array = ed_numbers(n, count);
    for (size_t i = 0; i < json_array_size(value) && i < (size_t)count; i++)
        if (n[i] == before[i] && n[i] == json_number_value(json_array_get(value, i)))
            json_array_set(array, i, json_array_get(value, i));
    return array;
}

static json_t *color_widget(const json_t *value, const void *fallback) {
    double n[4] = {0, 0, 0, 1};
    const char *text = ed_text(value);
    if (!value)
        default_numbers(GORAL_FIELD_COLOR, fallback, n);
    read_numbers(value, n);
    size_t bytes = *text ? ED_MIN(strlen(text) / 2, 4) : 0;
    for (unsigned long bits = *text ? strtoul(text + 1, NULL, 16) : 0; bytes-- > 0; bits >>= 8)
        n[bytes] = (double)(bits & 255) / 255;
    goral_color c = {(float)n[0], (float)n[1], (float)n[2], (float)n[3]};
    if (!edui_color(&c))
        return NULL;
    const float parts[] = {c.r, c.g, c.b, c.a};
    uint32_t bits = 0;
    for (int32_t i = 0; i < 4; i++)
        bits = bits << 8 | (uint32_t)lroundf(ED_CLAMP(parts[i], 0, 1) * 255);
    return (bits & 255) == 255 ? json_sprintf("#%06x", bits >> 8) : json_sprintf("#%08x", bits);
}

static json_t *choice_widget(const goral_field *field, const json_t *value, const void *fallback) {
    int32_t plain = fallback ? *(const int32_t *)fallback : 0;
    const char *shown = value                                       ? ed_text(value)
                        : plain >= 0 && plain < field->choice_count ? field->choices[plain]
                                                                    : "";
    json_t *chosen = NULL;
    if (!edui_begin_list(shown))
        return NULL;
    for (int32_t i = 0; i < field->choice_count; i++)
        if (edui_choice(*field->choices[i] ? field->choices[i] : "(none)",
                        strcmp(shown, field->choices[i]) == 0))
            chosen = json_string(field->choices[i]);
    edui_end_list();
    return chosen;
}

static json_t *object_widget(ed_scene *s, const json_t *value) {
    int32_t chosen = -1;
    if (edui_begin_list(ed_text(value))) {
        for (int32_t i = 0; i < s->count; i++)
            if (edui_choice(goral_object_name(s->scene, s->nodes[i].object), false))
                chosen = i;
        edui_end_list();
    } else {
        chosen = edui_accept("node", s->count, &(goral_vec2){0, 0});
    }
    return chosen < 0 ? NULL : json_string(ed_scene_id(s, chosen));
}

static json_t *repeat_widget(const json_t *value) {
    double passes = json_is_false(value) ? -1 : json_number_value(value);
    const char *format = passes > 0   ? "%.0f passes"
                         : passes < 0 ? "%.0f: once"
                         : value      ? "%.0f: for ever"
                                      : "%.0f: as the clip";
    if (!edui_numbers(&passes, 1, (edui_range){0.05, -1, 65535, format}))
        return NULL;
    return passes > 0 ? ed_number(passes) : json_boolean(passes == 0);
}

// As JSON, for what has no better widget. What does not parse yet changes nothing.
static json_t *json_widget(const json_t *value, const char *placeholder) {
    char *text = value ? json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15)) : NULL;
    const char *typed = edui_input(text ? text : "", placeholder);
    free(text);
    return typed ? json_loads(typed, JSON_DECODE_ANY, NULL) : NULL;
}

static json_t *text_widget(const json_t *value, const char *placeholder) {
    if (value && !json_is_string(value))
        return json_widget(value, "");
    const char *typed = edui_input(ed_text(value), placeholder);
    return typed ? json_string(typed) : NULL;
}

json_t *ed_value_widget(ed_scene *s, const goral_field *field, const json_t *value,
                        const void *fallback) {
    bool is_on = json_is_true(value);
    switch (field->type) {
    case GORAL_FIELD_BOOL:
        is_on = value ? is_on : fallback && *(const bool *)fallback;
        return edui_check("", &is_on) ? json_boolean(is_on) : NULL;
    case GORAL_FIELD_COLOR:
        return color_widget(value, fallback);
    case GORAL_FIELD_CHOICE:
        return choice_widget(field, value, fallback);
    case GORAL_FIELD_OBJECT:
        return object_widget(s, value);
    case GORAL_FIELD_REPEAT:
        return repeat_widget(value);
    case GORAL_FIELD_BITS:
        return json_widget(value, "bits, as [0, 5]");
    case GORAL_FIELD_LIST:
        return json_widget(value, "JSON");
    case GORAL_FIELD_TEXT:
        return text_widget(value, "");
    default:
        return field->type > GORAL_FIELD_TEXT ? text_widget(value, "a file's path")
                                              : numbers_widget(field->type, value, fallback);
    }
}

json_t *ed_first_value(const goral_field *field) {
    bool is_unit = field->optional && field->type != GORAL_FIELD_ROTATION &&
                   field->type != GORAL_FIELD_INT && field->type != GORAL_FIELD_ANGLE;
    double n = is_unit ? 1 : 0;
    switch (field->type) {
    case GORAL_FIELD_BOOL:
    case GORAL_FIELD_REPEAT:
        return json_true();
    case GORAL_FIELD_COLOR:
        return json_string("#ffffff");
    case GORAL_FIELD_CHOICE:
        return json_string(field->choices[0]);
    case GORAL_FIELD_BITS:
    case GORAL_FIELD_LIST:
        return json_array();
    default:
        return field->type >= GORAL_FIELD_OBJECT ? json_string("")
               : count_of(field->type) == 1
                   ? ed_number(n)
                   : ed_numbers((double[]){n, n, n, n}, count_of(field->type));
    }
}
