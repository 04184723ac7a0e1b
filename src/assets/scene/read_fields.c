// Reads JSON into a struct by its field table.
#include "assets/scene/read_fields.h"

#include "assets/references.h"
#include "assets/scene/units.h"
#include "assets/scene/unknown.h"
#include "base/spelling.h"
#include "scene/fields.h"
#include "scene/materials/component.h"
#include "sprite/timeline.h"

#include <stdlib.h>

static bool out_of_memory(gr_json at) {
    gr_out_of_memory(at.file->error);
    return gr_json_blame(at);
}

static bool read_number(gr_json at, double *out) {
    return gr_json_require(at) && gr_json_number(at, -FLT_MAX, FLT_MAX, out);
}

static bool read_float(gr_json at, bool is_angle, float *out) {
    double number = 0;
    bool read = read_number(at, &number);
    *out = is_angle ? gr_radians(number) : (float)number;
    return read;
}

static bool read_unsigned(gr_json at, uint32_t *out) {
    double number = 0;
    if (!gr_json_number(at, 0, UINT32_MAX, &number))
        return false;
    *out = (uint32_t)number;
    return *out == number || gr_json_fail(at, "it must be a whole number");
}

bool gr_bits_read(gr_json at, uint64_t *mask) {
    if (!gr_json_array(at, 64))
        return false;
    *mask = 0;
    for (size_t i = 0; i < json_array_size(at.value); i++) {
        gr_json item = gr_json_item(&at, i);
        int32_t bit = 0;
        if (!gr_json_require(item) || !gr_json_int(item, 0, 63, &bit))
            return false;
        *mask |= UINT64_C(1) << bit;
    }
    return true;
}

static bool read_vec3(gr_json at, goral_vec3 *out) {
    float v[3] = {0};
    bool read = gr_json_floats(at, json_array_size(at.value) == 2 ? 2 : 3, v);
    *out = (goral_vec3){v[0], v[1], v[2]};
    return read;
}

static bool read_rotation(gr_json at, goral_quat *out) {
    if (json_array_size(at.value) == 4) {
        float q[4] = {0};
        bool read = gr_json_floats(at, 4, q);
        *out = (goral_quat){q[0], q[1], q[2], q[3]};
        return read;
    }
    if (json_array_size(at.value) != 3)
        return gr_json_fail(
            at, "it must be 3 angles in degrees, as [0, 0, 45], or the 4 numbers of a quaternion");
    double degrees[3] = {0};
    for (size_t i = 0; i < 3; i++)
        if (!read_number(gr_json_item(&at, i), &degrees[i]))
            return false;
    *out = gr_rotation_from_degrees(degrees);
    return true;
}

static bool read_color(gr_json at, goral_color *out) {
    float parts[4] = {0, 0, 0, 1};
    const char *text = json_string_value(at.value);
    size_t count = json_array_size(at.value);
    size_t digits = text && text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits == 6 || digits == 8) && !text[1 + digits]) {
        unsigned long bytes = strtoul(text + 1, NULL, 16);
        for (size_t i = digits / 2; i-- > 0; bytes >>= 8)
            parts[i] = gr_color_part(bytes & UINT8_MAX);
    } else if (count != 3 && count != 4) {
        return gr_json_fail(at,
                            "a colour is [r, g, b] or [r, g, b, a] from 0 to 1, or \"#rrggbb\"");
    } else if (!gr_json_floats(at, count, parts)) {
        return false;
    }
    if (parts[0] > 1 || parts[1] > 1 || parts[2] > 1 || parts[3] > 1)
        gr_json_warn(at, "the parts of a colour run from 0 to 1");
    *out = (goral_color){parts[0], parts[1], parts[2], parts[3]};
    return true;
}

static bool read_choice(gr_field_reader *reader, gr_json at, const goral_field *field,
                        int32_t *out) {
    const char *text = json_string_value(at.value);
    if (field->choices == gr_axes_names && text && !text[strspn(text, "xyz")]) { // in any order
        for (*out = 0; *text; text++)
            *out |= 1 << (*text - 'x');
        return true;
    }
    const char **names = gr_arena_new(reader->arena, const char *, (size_t)field->choice_count + 1);
    if (!names)
        return out_of_memory(at);
    memcpy(names, field->choices, (size_t)field->choice_count * sizeof *names);
    return gr_json_choice(at, names, out);
}

static bool read_repeat(gr_json at, goral_repeat *out) {
    if (json_is_boolean(at.value)) {
        *out = json_is_true(at.value) ? GORAL_LOOP : GORAL_ONCE;
        return true;
    }
    *out = 1;
    return json_is_number(at.value)
               ? gr_json_int(at, 1, GR_CLIP_MOST_PASSES, out)
               : gr_json_fail(at, "it must be true, false or a number of passes");
}

static bool read_link(gr_field_reader *reader, gr_json at, const goral_field *field) {
    gr_link link = {.owner = reader->owner, .type = reader->type, .field = field, .target = ""};
    if (!gr_json_text(at, &link.target))
        return false;
    goral_error place = {0};
    gr_json_append_place(&at, &place);
    link.place = gr_arena_text(reader->arena, place.message, strlen(place.message));
    return (link.place && gr_array_push(&reader->scene->allocator, &reader->links, link)) ||
           out_of_memory(at);
}

// The engine's components copy what they are given, and so add nothing that lasts with each load.
static const void *keep(const gr_field_reader *reader, const void *bytes, size_t size) {
    if (reader->type && reader->type->kind != GR_TYPE_ENGINE)
        return gr_scene_constant(reader->scene, bytes, size);
    char *copy = gr_arena_allocate(reader->arena, size + 1, 1);
    return copy && size ? memcpy(copy, bytes, size) : copy;
}

static bool read_text(gr_field_reader *reader, gr_json at, const char **out) {
    const char *text = "";
    if (!gr_json_text(at, &text))
        return false;
    *out = keep(reader, text, strlen(text));
    return *out || out_of_memory(at);
}

static bool read_asset(gr_field_reader *reader, gr_json at, goral_field_type type, void *out) {
    const gr_json_file *file = at.file;
    const void *asset = gr_asset_from_json(reader->assets, type, file->path, at.value, file->error);
    memcpy(out, &asset, sizeof asset);
    return asset || gr_json_blame(at);
}

// An item that is not a JSON object is the value of its first field.
static bool read_item(gr_field_reader *reader, gr_json at, const goral_field *list, void *item) {
    const goral_field *first = &list->item_fields[0];
    // A save will put it under its name, which is where its unknown keys must then go.
    if (list->keyed)
        at.key = json_string_value(json_object_get(at.value, first->name));
    if (*first->name && json_is_object(at.value))
        return gr_fields_read(reader, at, list->item_fields, list->item_field_count, NULL, item,
                              NULL);
    return !at.value || gr_field_read(reader, at, first, item);
}

// A number, an array of them, a colour, or else an image.
static bool read_param(gr_field_reader *reader, gr_json at, goral_material_param *param) {
    const char *text = json_string_value(at.value);
    float numbers[4] = {json_is_true(at.value) ? 1.0f : 0};
    size_t count = json_array_size(at.value);
    bool read = json_is_boolean(at.value);
    if (json_is_object(at.value))
        return gr_json_require(gr_json_key(&at, "image")) &&
               gr_fields_read(reader, at, gr_param_fields + GR_PARAM_IMAGE,
                              GR_PARAM_FIELDS - GR_PARAM_IMAGE, NULL, param, NULL);
    if (text && text[0] != '#')
        return read_asset(reader, at, GORAL_FIELD_IMAGE, &param->image);
    if (text) {
        goral_color color = {0};
        read = read_color(at, &color);
        memcpy(numbers, &color, sizeof numbers);
    } else if (json_is_number(at.value)) {
        read = read_float(at, false, numbers);
    } else if (count >= 2 && count <= 4) {
        numbers[3] = count == 3 ? 1.0f : 0;
        read = gr_json_floats(at, count, numbers);
    } else if (!read) {
        gr_json_set_error(at, "it must be a number, 2 to 4 of them, a colour or an image's path");
    }
    memcpy(&param->value, numbers, sizeof numbers);
    return read;
}

static bool keep_list(gr_field_reader *reader, gr_json at, const goral_field *field, void *owner,
                      const void *items, size_t count) {
    gr_list list = {keep(reader, items, count * field->item_size), (int32_t)count};
    gr_field_set_list(field, owner, list);
    return list.items || out_of_memory(at);
}

// A material's parameters are a list to the engine, and an object in a file. Its keys change those
// that are there already, as in a prefab.
static bool read_params(gr_field_reader *reader, gr_json at, const goral_field *field,
                        void *owner) {
    if (!gr_json_object(at))
        return false;
    gr_list old = gr_field_list(field, owner);
    goral_material_param *params = gr_arena_new(reader->arena, goral_material_param,
                                                (size_t)old.count + json_object_size(at.value));
    if (!params)
        return out_of_memory(at);
    size_t count = 0;
    for (const goral_material_param *kept = (const void *)old.items; old.count--; kept++)
        if (!json_is_null(json_object_get(at.value, kept->name)))
            params[count++] = *kept;
    size_t kept_count = count;
    const char *name;
    json_t *value;
    json_object_foreach (at.value, name, value) {
        if (json_is_null(value))
            continue;
        goral_material_param *param = gr_param_find(params, kept_count, name);
        param = param ? param : &params[count++];
        *param =
            (goral_material_param){.name = gr_scene_constant(reader->scene, name, strlen(name))};
        if (!param->name)
            return out_of_memory(at);
        if (!read_param(reader, gr_json_key(&at, name), param))
            return false;
    }
    return keep_list(reader, at, field, owner, params, count);
}

// The key is the item's first field, and the value has the rest.
static bool read_keyed_item(gr_field_reader *reader, gr_json at, const char *key,
                            const goral_field *list, void *item) {
    const goral_field *fields = list->item_fields;
    gr_json name = at;
    name.value = json_string(key);
    bool named = name.value ? gr_field_read(reader, name, fields, item) : out_of_memory(at);
    json_decref(name.value);
    if (!named || !at.value)
        return named;
    return json_is_object(at.value) ? gr_fields_read(reader, at, fields + 1,
                                                     list->item_field_count - 1, NULL, item, NULL)
                                    : gr_field_read(reader, at, fields + 1, item);
}

static bool read_keyed(gr_field_reader *reader, gr_json at, const goral_field *field, void *owner) {
    if (json_object_size(at.value) > GR_LONGEST_LIST) {
        gr_error_set(at.file->error, GORAL_ERROR_LIMIT, "it may have %d items", GR_LONGEST_LIST);
        return gr_json_blame(at);
    }
    char *items = gr_arena_allocate(reader->arena, json_object_size(at.value), field->item_size);
    if (!items)
        return out_of_memory(at);
    size_t count = 0;
    const char *key;
    json_t *unused;
    json_object_foreach (at.value, key, unused) {
        if (!read_keyed_item(reader, gr_json_key(&at, key), key, field,
                             items + count++ * field->item_size))
            return false;
    }
    return keep_list(reader, at, field, owner, items, count);
}

static bool read_list(gr_field_reader *reader, gr_json at, const goral_field *field, void *owner) {
    if (field->item_fields == gr_param_fields)
        return read_params(reader, at, field, owner);
    if (field->keyed && json_is_object(at.value))
        return read_keyed(reader, at, field, owner);
    if (!gr_json_array(at, GR_LONGEST_LIST))
        return false;
    size_t count = json_array_size(at.value);
    char *items = gr_arena_allocate(reader->arena, count, field->item_size);
    if (!items)
        return out_of_memory(at);
    for (size_t i = 0; i < count; i++)
        if (!read_item(reader, gr_json_item(&at, i), field, items + i * field->item_size))
            return false;
    return keep_list(reader, at, field, owner, items, count);
}

bool gr_field_read(gr_field_reader *reader, gr_json at, const goral_field *field, void *owner) {
    void *out = gr_field_value(field, owner);
    gr_field_mark_set(field, owner, true);
    switch (field->type) {
    case GORAL_FIELD_FLOAT:
    case GORAL_FIELD_ANGLE:
        return read_float(at, field->type == GORAL_FIELD_ANGLE, out);
    case GORAL_FIELD_DOUBLE:
        return gr_json_number(at, -DBL_MAX, DBL_MAX, out);
    case GORAL_FIELD_INT:
        return gr_json_int(at, INT32_MIN, INT32_MAX, out);
    case GORAL_FIELD_UINT:
        return read_unsigned(at, out);
    case GORAL_FIELD_BITS:
        return gr_bits_read(at, out);
    case GORAL_FIELD_BOOL:
        return gr_json_bool(at, out);
    case GORAL_FIELD_VEC2:
        return gr_json_floats(at, 2, out);
    case GORAL_FIELD_VEC3:
        return read_vec3(at, out);
    case GORAL_FIELD_VEC4:
        return gr_json_floats(at, 4, out);
    case GORAL_FIELD_SIZE:
        return gr_json_ints(at, 2, INT32_MIN, INT32_MAX, out);
    case GORAL_FIELD_ROTATION:
        return read_rotation(at, out);
    case GORAL_FIELD_COLOR:
        return read_color(at, out);
    case GORAL_FIELD_CHOICE:
        return read_choice(reader, at, field, out);
    case GORAL_FIELD_REPEAT:
        return read_repeat(at, out);
    case GORAL_FIELD_OBJECT:
        *(goral_object *)out = (goral_object){0};
        return read_link(reader, at, field);
    case GORAL_FIELD_TEXT:
        return read_text(reader, at, out);
    case GORAL_FIELD_CLIP:
        return gr_json_fail(at, "a file cannot name a clip by itself; " GR_CLIP_ADVICE);
    case GORAL_FIELD_LIST:
        return read_list(reader, at, field, owner);
    default:
        return read_asset(reader, at, field->type, out);
    }
}

// Null clears what can be empty, whatever its default.
static void reset(const goral_field *field, const void *defaults, void *owner) {
    goral_field_type type = field->type;
    bool can_be_empty = field->optional || type == GORAL_FIELD_REPEAT ||
                        type == GORAL_FIELD_OBJECT || type == GORAL_FIELD_TEXT ||
                        gr_field_is_asset(type);
    if (field->type == GORAL_FIELD_LIST)
        gr_field_set_list(field, owner, (gr_list){0});
    else if (defaults && !can_be_empty)
        memcpy(gr_field_value(field, owner), gr_field_value(field, defaults),
               gr_field_size(field->type));
    else
        memset(gr_field_value(field, owner), 0, gr_field_size(field->type));
    gr_field_mark_set(field, owner, false);
}

static bool is_listed(const char *const *names, const char *name) {
    while (names && *names && strcmp(*names, name) != 0)
        names++;
    return names && *names;
}

bool gr_fields_read(gr_field_reader *reader, gr_json at, const goral_field *fields, int32_t count,
                    const void *defaults, void *owner, const char *const *other_keys) {
    if (!gr_json_object(at))
        return false;
    const char *key;
    json_t *unused;
    json_object_foreach (at.value, key, unused) {
        gr_json value = gr_json_key(&at, key);
        int32_t i = 0;
        while (i < count && strcmp(fields[i].name, key) != 0)
            i++;
        if (i < count && !value.value) {
            reset(&fields[i], defaults, owner);
        } else if (i < count) {
            if (!gr_field_read(reader, value, &fields[i], owner))
                return false;
        } else if (!is_listed(other_keys, key)) {
            gr_nearest nearest = {.word = key};
            for (i = 0; i < count; i++)
                gr_nearest_offer(&nearest, fields[i].name);
            for (i = 0; other_keys && other_keys[i]; i++)
                gr_nearest_offer(&nearest, other_keys[i]);
            if (!gr_warn_once(reader->scene, value, "unknown key", nearest.best) ||
                !gr_unknown_keep(&reader->unknown, value, reader->owner_json))
                return false;
        }
    }
    return true;
}
