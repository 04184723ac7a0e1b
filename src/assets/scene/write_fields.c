// Turns a struct into JSON by its field table.
#include "assets/scene/write_fields.h"

#include "assets/json_writer.h"
#include "assets/references.h"
#include "assets/scene/units.h"
#include "image/image.h"
#include "scene/fields.h"
#include "scene/materials/component.h"

// Angles are tried with up to this many decimals before a rotation is written as a quaternion.
enum {
    MOST_DEGREE_DECIMALS = 4
};

// Whole numbers are written with no point up to here, where a double stops holding them all.
#define LARGEST_WHOLE 9e15

static json_t *made(gr_field_writer *writer, json_t *value) {
    if (!value)
        gr_out_of_memory(writer->error);
    return value;
}

static json_t *refuse(gr_field_writer *writer, const char *cause) {
    gr_error_set(writer->error, GORAL_ERROR_ARGUMENT, "%s", cause);
    return NULL;
}

bool gr_json_put(gr_field_writer *writer, json_t *into, const char *key, json_t *value) {
    if (!value) {
        if (key)
            gr_error_prefix(writer->error, "%s", key);
        return false;
    }
    if ((key ? json_object_set_new(into, key, value) : json_array_append_new(into, value)) == 0)
        return true;
    return into && key
               ? gr_fail(writer->error, GORAL_ERROR_ARGUMENT, "the key \"%s\" is not UTF-8", key)
               : gr_out_of_memory(writer->error);
}

bool gr_json_append(gr_field_writer *writer, json_t *into, const char *key, const char *text) {
    return (json_object_get(into, key) ||
            gr_json_put(writer, into, key, made(writer, json_array()))) &&
           gr_json_put(writer, json_object_get(into, key), NULL, gr_text_write(writer, text));
}

static json_t *finished(json_t *container, bool whole) {
    if (whole)
        return container;
    json_decref(container);
    return NULL;
}

json_t *gr_text_write(gr_field_writer *writer, const char *text) {
    json_t *value = text ? json_string(text) : json_null();
    return value ? value : refuse(writer, "the text is not UTF-8");
}

static json_t *write_number(gr_field_writer *writer, double number) {
    if (!isfinite(number))
        return refuse(writer, "the number is not finite");
    bool whole = number == floor(number) && fabs(number) < LARGEST_WHOLE &&
                 !(number == 0 && signbit(number));
    return made(writer, whole ? json_integer((json_int_t)number) : json_real(number));
}

// The shortest decimal that gives this float when multiplied by `unit`.
static json_t *write_float(gr_field_writer *writer, float value, double unit) {
    double number = value / unit;
    for (int digits = 1; isfinite(value) && digits < DBL_DECIMAL_DIG; digits++) {
        double rounded = gr_round_to_digits(number, digits);
        if (fabs(rounded) <= FLT_MAX && (float)(rounded * unit) == value)
            return write_number(writer, rounded);
    }
    return write_number(writer, number);
}

json_t *gr_floats_write(gr_field_writer *writer, const float *values, size_t count) {
    if (count == 1)
        return write_float(writer, values[0], 1);
    json_t *array = json_array();
    bool whole = true;
    for (size_t i = 0; whole && i < count; i++)
        whole = gr_json_put(writer, array, NULL, write_float(writer, values[i], 1));
    return finished(array, whole);
}

static bool gives_rotation(const double degrees[3], goral_quat wanted) {
    goral_quat q = gr_rotation_from_degrees(degrees);
    return q.x == wanted.x && q.y == wanted.y && q.z == wanted.z && q.w == wanted.w;
}

// Each rotation has two sets of angles, and any angle can be a turn more or less: [0, 180, 0] and
// [0, 0, 270] are as likely to have been typed as the set that goral_quat_to_euler gives. Of those
// that give the very same bits, the one that turns least is taken.
static bool find_angles(goral_quat rotation, double degrees[3]) {
    goral_vec3 radians = goral_quat_to_euler(rotation);
    double x = radians.x / GR_RADIANS_IN_A_DEGREE;
    double y = radians.y / GR_RADIANS_IN_A_DEGREE;
    double z = radians.z / GR_RADIANS_IN_A_DEGREE;
    const double sets[2][3] = {
        {x, y, z}, {remainder(x + 180, 360), remainder(180 - y, 360), remainder(z + 180, 360)}};
    double least = INFINITY;
    for (int decimals = 0, scale = 1; decimals <= MOST_DEGREE_DECIMALS && isinf(least);
         decimals++, scale *= 10) {
        for (int variant = 0; variant < 16; variant++) {
            double angles[3];
            for (int axis = 0; axis < 3; axis++) {
                double angle = sets[variant & 1][axis];
                angle -= variant >> (axis + 1) & 1 ? copysign(360, angle) : 0;
                angles[axis] = round(angle * scale) / scale + 0.0; // never minus zero
            }
            double total = fabs(angles[0]) + fabs(angles[1]) + fabs(angles[2]);
            if (total < least && gives_rotation(angles, rotation)) {
                least = total;
                memcpy(degrees, angles, sizeof angles);
            }
        }
    }
    return isfinite(least);
}

static json_t *write_rotation(gr_field_writer *writer, goral_quat rotation) {
    double degrees[3] = {0};
    if (!find_angles(rotation, degrees))
        return gr_floats_write(writer,
                               (const float[]){rotation.x, rotation.y, rotation.z, rotation.w}, 4);
    json_t *array = json_array();
    bool whole = true;
    for (size_t i = 0; whole && i < 3; i++)
        whole = gr_json_put(writer, array, NULL, write_number(writer, degrees[i]));
    return finished(array, whole);
}

static json_t *write_color(gr_field_writer *writer, goral_color color) {
    const float parts[4] = {color.r, color.g, color.b, color.a};
    size_t count = color.a == 1 ? 3 : 4;
    uint32_t packed = gr_color_pack(color);
    uint32_t digits = 0;
    for (size_t i = 0; i < count; i++, packed >>= 8) {
        if (gr_color_part(packed & UINT8_MAX) != parts[i])
            return gr_floats_write(writer, parts, count);
        digits = digits << 8 | (packed & UINT8_MAX);
    }
    return made(writer, json_sprintf("#%0*x", 2 * (int)count, digits));
}

json_t *gr_bits_write(gr_field_writer *writer, uint64_t mask) {
    json_t *bits = json_array();
    for (int bit = 0; bits && bit < 64; bit++)
        if (mask >> bit & 1 && json_array_append_new(bits, json_integer(bit)) != 0) {
            json_decref(bits);
            bits = NULL;
        }
    if (!bits)
        gr_out_of_memory(writer->error);
    return bits;
}

static json_t *write_choice(gr_field_writer *writer, const goral_field *field, int32_t choice) {
    return choice >= 0 && choice < field->choice_count
               ? gr_text_write(writer, field->choices[choice])
               : refuse(writer, "the value is none of the field's choices");
}

static json_t *write_repeat(gr_field_writer *writer, goral_repeat repeat) {
    if (repeat == GORAL_AS_CLIP)
        return json_null();
    return repeat < 0 ? json_boolean(repeat == GORAL_LOOP) : write_number(writer, repeat);
}

static json_t *write_object(gr_field_writer *writer, goral_object object) {
    uint32_t slot = gr_hierarchy_slot(&writer->scene->tree, object);
    if (!slot)
        return json_null();
    const char *text = gr_finder_reference(&writer->finder, slot, &writer->arena);
    return text ? gr_text_write(writer, text) : made(writer, NULL);
}

// An item is read into zeros, so a field that is zero need not be written.
static bool is_zero(const goral_field *field, const void *item) {
    static const char zeros[sizeof(goral_vec4)];
    if (field->type == GORAL_FIELD_LIST)
        return !gr_field_list(field, item).count;
    return field->optional
               ? !gr_field_is_set(field, item)
               : memcmp(gr_field_value(field, item), zeros, gr_field_size(field->type)) == 0;
}

// With its fields from `first` on.
static json_t *write_members(gr_field_writer *writer, const goral_field *list, int32_t first,
                             const void *item) {
    json_t *object = made(writer, json_object());
    bool whole = true;
    for (int32_t i = first; whole && i < list->item_field_count; i++) {
        if (i > 0 && is_zero(&list->item_fields[i], item))
            continue;
        json_t *value = gr_field_write(writer, &list->item_fields[i], item);
        whole =
            json_is_null(value) || gr_json_put(writer, object, list->item_fields[i].name, value);
    }
    return finished(object, whole);
}

static json_t *write_item(gr_field_writer *writer, const goral_field *list, const void *item) {
    return *list->item_fields->name ? write_members(writer, list, 0, item)
                                    : gr_field_write(writer, list->item_fields, item);
}

// JSON's null if an item has no name, or two share one, so that only an array will do.
static json_t *write_keyed(gr_field_writer *writer, const goral_field *field, gr_list list) {
    const goral_field *second = &field->item_fields[1];
    // A second field that is written as an object would be read as the rest of the item.
    bool bare = field->item_field_count == 2 && second->type <= GORAL_FIELD_TEXT;
    json_t *object = made(writer, json_object());
    bool whole = true;
    bool distinct = true;
    for (size_t i = 0; whole && distinct && i < (size_t)list.count; i++) {
        const char *item = list.items + i * field->item_size;
        json_t *name = gr_field_write(writer, field->item_fields, item);
        const char *key = json_string_value(name);
        distinct = key && !json_object_get(object, key);
        whole = name && (!distinct || gr_json_put(writer, object, key,
                                                  bare ? gr_field_write(writer, second, item)
                                                       : write_members(writer, field, 1, item)));
        json_decref(name);
    }
    object = finished(object, whole && distinct);
    return whole && !distinct ? json_null() : object;
}

static json_t *write_list(gr_field_writer *writer, const goral_field *field, gr_list list) {
    if (list.count > GR_LONGEST_LIST) {
        gr_error_set(writer->error, GORAL_ERROR_LIMIT, "a list in a file may have %d items",
                     GR_LONGEST_LIST);
        return NULL;
    }
    json_t *keyed = field->keyed ? write_keyed(writer, field, list) : json_null();
    if (!json_is_null(keyed))
        return keyed;
    json_t *array = made(writer, json_array());
    bool whole = true;
    for (size_t i = 0; whole && i < (size_t)list.count; i++)
        whole = gr_json_put(writer, array, NULL,
                            write_item(writer, field, list.items + i * field->item_size));
    return finished(array, whole);
}

static json_t *write_pointer(gr_field_writer *writer, goral_field_type type, const void *pointer) {
    if (!pointer)
        return json_null();
    if (type == GORAL_FIELD_TEXT)
        return gr_text_write(writer, pointer);
    if (type == GORAL_FIELD_CLIP)
        return refuse(writer, "a file cannot name a clip that was given in code; " GR_CLIP_ADVICE);
    return gr_asset_to_json(writer->assets, type, writer->path, pointer, writer->error);
}

// With the fewest numbers that read back as it.
static json_t *write_param(gr_field_writer *writer, const goral_material_param *param) {
    static const goral_field options = {.item_fields = gr_param_fields + GR_PARAM_IMAGE,
                                        .item_field_count = GR_PARAM_FIELDS - GR_PARAM_IMAGE};
    if (param->filter || param->repeats)
        return write_item(writer, &options, param);
    if (param->image)
        return write_pointer(writer, GORAL_FIELD_IMAGE, param->image);
    goral_vec4 v = param->value;
    size_t count = v.w == 1 ? 3 : v.w != 0 || v.z != 0 ? 4 : v.y != 0 ? 2 : 1;
    return gr_floats_write(writer, (const float[]){v.x, v.y, v.z, v.w}, count);
}

static bool is_changed(const goral_material_param *param, const goral_material_param *old) {
    bool same = old != NULL;
    for (size_t i = 0; same && i < GR_PARAM_FIELDS; i++)
        same = gr_field_equal(&gr_param_fields[i], param, old);
    return !same;
}

static json_t *write_params(gr_field_writer *writer, gr_list list, gr_list base) {
    const goral_material_param *now = (const void *)list.items;
    const goral_material_param *old = (const void *)base.items;
    json_t *object = made(writer, json_object());
    bool whole = true;
    for (int32_t i = 0; whole && i < list.count; i++)
        whole = !is_changed(&now[i], gr_param_find(old, (size_t)base.count, now[i].name)) ||
                gr_json_put(writer, object, now[i].name, write_param(writer, &now[i]));
    for (int32_t i = 0; whole && i < base.count; i++)
        whole = gr_param_find(now, (size_t)list.count, old[i].name) ||
                gr_json_put(writer, object, old[i].name, json_null());
    return finished(object, whole);
}

json_t *gr_field_write_change(gr_field_writer *writer, const goral_field *field, const void *owner,
                              const void *base) {
    return field->item_fields == gr_param_fields
               ? write_params(writer, gr_field_list(field, owner),
                              base ? gr_field_list(field, base) : (gr_list){0})
               : gr_field_write(writer, field, owner);
}

json_t *gr_field_write(gr_field_writer *writer, const goral_field *field, const void *owner) {
    const void *value = gr_field_value(field, owner);
    if (!gr_field_is_set(field, owner))
        return json_null();
    switch (field->type) {
    case GORAL_FIELD_FLOAT:
    case GORAL_FIELD_VEC2:
    case GORAL_FIELD_VEC3:
    case GORAL_FIELD_VEC4:
        return gr_floats_write(writer, value, gr_field_size(field->type) / sizeof(float));
    case GORAL_FIELD_ANGLE:
        return write_float(writer, *(const float *)value, GR_RADIANS_IN_A_DEGREE);
    case GORAL_FIELD_DOUBLE:
        return write_number(writer, *(const double *)value);
    case GORAL_FIELD_INT:
        return write_number(writer, *(const int32_t *)value);
    case GORAL_FIELD_UINT:
        return write_number(writer, *(const uint32_t *)value);
    case GORAL_FIELD_BITS:
        return gr_bits_write(writer, *(const uint64_t *)value);
    case GORAL_FIELD_SIZE: {
        const goral_size *size = value;
        return made(writer, json_pack("[ii]", size->width, size->height));
    }
    case GORAL_FIELD_BOOL:
        return json_boolean(*(const bool *)value);
    case GORAL_FIELD_ROTATION:
        return write_rotation(writer, *(const goral_quat *)value);
    case GORAL_FIELD_COLOR:
        return write_color(writer, *(const goral_color *)value);
    case GORAL_FIELD_CHOICE:
        return write_choice(writer, field, *(const int32_t *)value);
    case GORAL_FIELD_REPEAT:
        return write_repeat(writer, *(const goral_repeat *)value);
    case GORAL_FIELD_OBJECT:
        return write_object(writer, *(const goral_object *)value);
    case GORAL_FIELD_LIST:
        return write_list(writer, field, gr_field_list(field, owner));
    default:
        return write_pointer(writer, field->type, gr_field_pointer(field, owner));
    }
}
