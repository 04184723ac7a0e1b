// Finds the records of an FBX file, and reads their values.
#include "codecs/assimp/fbx_records.h"

#include "assets/xml.h"
#include "base/memory.h"
#include "codecs/assimp/screen.h"

#include <math.h>
#include <stdlib.h>
#include <zlib.h>

#define SPACE " \t\r\n,"

enum {
    DEFLATE_BEST_RATIO = 1032,
    ARRAY_HEAD = 13,    // bytes: its letter, count, encoding and size
    PROPERTY_LABELS = 4 // a name, two types and flags come before a property's numbers
};

typedef struct tree {
    gr_arena *arena;
    gr_fbx_record **tails[GR_SCREEN_DEEPEST + 2]; // where the next record of each depth goes
} tree;

static gr_fbx_record *add_record(tree *t, size_t depth, gr_fbx_record record) {
    gr_fbx_record *added = gr_arena_new(t->arena, gr_fbx_record, 1);
    if (!added)
        return NULL;
    *added = record;
    *t->tails[depth] = added;
    t->tails[depth] = &added->next;
    t->tails[depth + 1] = &added->first;
    return added;
}

// ---- Binary

static uint64_t number_at(gr_fbx_text bytes, size_t at, size_t size) {
    uint64_t number = 0;
    while (size--)
        number = number << 8 | (at + size < bytes.length ? (uint8_t)bytes.bytes[at + size] : 0);
    return number;
}

// Of a number, or of an array's items; zero for any other letter.
static size_t size_of(char letter) {
    static const char letters[] = "CBYIFLDcbifld",
                      sizes[] = {1, 1, 2, 4, 4, 8, 8, 1, 1, 4, 4, 8, 8};
    const char *known = letter ? strchr(letters, letter) : NULL;
    return known ? (size_t)sizes[known - letters] : 0;
}

// A value is a letter and then a number, a run of bytes, or an array that may be deflated.
// Returns where the next begins, or SIZE_MAX if it is none of those.
static size_t skip_binary(gr_fbx_text values, size_t at) {
    char letter = values.bytes[at];
    if (letter == 'S' || letter == 'R')
        return at + 5 + number_at(values, at + 1, 4);
    if (!size_of(letter))
        return SIZE_MAX;
    if (letter < 'a')
        return at + 1 + size_of(letter);
    uint64_t whole = number_at(values, at + 1, 4) * size_of(letter);
    uint64_t encoding = number_at(values, at + 5, 4), stored = number_at(values, at + 9, 4);
    bool fits = encoding ? encoding == 1 && whole <= stored * DEFLATE_BEST_RATIO : whole == stored;
    return fits ? at + ARRAY_HEAD + stored : SIZE_MAX;
}

static bool values_fit(gr_fbx_text values) {
    size_t at = 0;
    while (at < values.length)
        at = skip_binary(values, at);
    return at == values.length;
}

static gr_fbx_value binary_number(char letter, gr_fbx_text bytes, size_t at) {
    uint64_t bits = number_at(bytes, at, size_of(letter));
    int64_t whole = size_of(letter) == 4 ? (int32_t)bits : (int64_t)bits;
    double number = (double)whole;
    if (letter == 'D' || letter == 'd')
        memcpy(&number, &bits, sizeof number);
    if (letter == 'F' || letter == 'f') {
        float single;
        memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
        number = single;
    }
    return (gr_fbx_value){.number = isfinite(number) ? number : 0, .whole = whole};
}

static gr_fbx_value binary_value(gr_fbx_text values, int place) {
    size_t at = 0;
    for (; place > 0 && at < values.length; place--)
        at = skip_binary(values, at);
    if (at == values.length || values.bytes[at] >= 'a')
        return (gr_fbx_value){0};
    if (size_of(values.bytes[at]))
        return binary_number(values.bytes[at], values, at + 1);
    return (gr_fbx_value){.text = {values.bytes + at + 5, number_at(values, at + 1, 4)}};
}

static bool binary_array(gr_fbx_text values, gr_arena *arena, gr_fbx_array *array,
                         goral_error *error) {
    if (!values.length || values.bytes[0] < 'a')
        return true;
    char letter = values.bytes[0];
    size_t count = number_at(values, 1, 4);
    gr_fbx_text items = {values.bytes + ARRAY_HEAD, count * size_of(letter)};
    if (!(array->items = gr_arena_new(arena, double, count)))
        return gr_out_of_memory(error);
    if (number_at(values, 5, 4)) {
        uLongf size = items.length;
        int outcome = uncompress((Bytef *)array->items, &size, (const Bytef *)items.bytes,
                                 number_at(values, 9, 4));
        if (outcome == Z_MEM_ERROR)
            return gr_out_of_memory(error);
        if (outcome != Z_OK || size != items.length)
            return gr_fail(error, GORAL_ERROR_FORMAT, "a compressed array is damaged");
        items.bytes = (const char *)array->items;
    }
    for (size_t i = array->count = count; i-- > 0;) // backwards, as they may widen in place
        array->items[i] = binary_number(letter, items, i * size_of(letter)).number;
    return true;
}

// A record gives its end, its values' count and size, and its name; then come those, and the
// records within it. One that is all zero ends a list.
static bool parse_binary(const gr_file *file, tree *t, goral_error *error) {
    gr_fbx_text all = {(const char *)file->bytes, file->size};
    size_t word = number_at(all, 23, 4) >= 7500 ? 8 : 4, head = 3 * word + 1, depth = 0;
    size_t ends[GR_SCREEN_DEEPEST + 1] = {file->size};
    for (size_t at = 27;;) {
        while (depth && at == ends[depth])
            depth--;
        uint64_t end = number_at(all, at, word), size = number_at(all, at + 2 * word, word);
        size_t first = at + head + number_at(all, at + head - 1, 1);
        if (first > ends[depth] || end > ends[depth] ||
            (end && (end < first || size > end - first ||
                     !values_fit((gr_fbx_text){all.bytes + first, size}))))
            return gr_fail(error, GORAL_ERROR_FORMAT,
                           "%s: byte %zu: a record is damaged or cut short", file->path, at);
        if (!end && !depth)
            return true;
        if (end && depth == GR_SCREEN_DEEPEST)
            return gr_fail(error, GORAL_ERROR_LIMIT, "%s: byte %zu: records may be %d deep",
                           file->path, at, GR_SCREEN_DEEPEST);
        gr_fbx_record record = {{all.bytes + at + head, first - at - head},
                                {all.bytes + first, size},
                                .is_binary = true};
        if (end && !add_record(t, depth, record))
            return gr_fail(error, GORAL_ERROR_MEMORY, "%s: out of memory", file->path);
        if (end)
            ends[++depth] = end;
        at = end ? first + size : first;
    }
}

// ---- Text, which has been screened: it ends in zero, and its braces pair

// A word, a text in quotes or a brace; empty at the end.
static gr_fbx_text next_token(const char **at) {
    const char *start = *at + strspn(*at, SPACE);
    while (*start == ';') {
        start += strcspn(start, "\r\n");
        start += strspn(start, SPACE);
    }
    size_t length = *start == '"' ? 1 + strcspn(start + 1, "\"") : strcspn(start, SPACE "{}\";:");
    length += *start == '"' ? start[length] != 0 : *start && (!length || start[length] == ':');
    *at = start + length;
    return (gr_fbx_text){start, length};
}

static gr_fbx_value text_number(gr_fbx_text token) {
    gr_fbx_value value = {.whole = strtoll(token.bytes, NULL, 10)};
    value.number = (double)value.whole;
    if (strspn(token.bytes, "-0123456789") < token.length &&
        !gr_xml_decimal(token.bytes, token.length, &value.number))
        value.number = 0;
    return value;
}

static gr_fbx_value text_value(gr_fbx_text values, int place) {
    for (const char *at = values.bytes; at < values.bytes + values.length; place--) {
        gr_fbx_text token = next_token(&at);
        if (!place && token.length > 1 && *token.bytes == '"')
            return (gr_fbx_value){.text = {token.bytes + 1, token.length - 2}};
        if (!place)
            return text_number(token);
    }
    return (gr_fbx_value){0};
}

static bool text_array(gr_fbx_text values, gr_arena *arena, gr_fbx_array *array,
                       goral_error *error) {
    for (const char *at = values.bytes; at < values.bytes + values.length; next_token(&at))
        array->count++;
    if (!(array->items = gr_arena_new(arena, double, array->count)))
        return gr_out_of_memory(error);
    for (size_t i = 0; i < array->count; i++)
        array->items[i] = text_number(next_token(&values.bytes)).number;
    return true;
}

// A record is a name and a colon, values, and perhaps a block of records.
static bool parse_text(const gr_file *file, tree *t, goral_error *error) {
    gr_fbx_record *open = NULL;
    size_t depth = 0;
    const char *at = (const char *)file->bytes;
    for (gr_fbx_text token; (token = next_token(&at)).length;) {
        if (*token.bytes == '{' && !open)
            return gr_fail(error, GORAL_ERROR_FORMAT, "%s: byte %zu: a block has no name",
                           file->path, (size_t)(token.bytes - (const char *)file->bytes));
        if (*token.bytes == '{' || *token.bytes == '}') {
            depth = *token.bytes == '{' ? depth + 1 : depth - 1;
            open = NULL;
        } else if (at[-1] == ':') {
            gr_fbx_record record = {{token.bytes, token.length - 1}, .values.bytes = at};
            if (!(open = add_record(t, depth, record)))
                return gr_fail(error, GORAL_ERROR_MEMORY, "%s: out of memory", file->path);
        } else if (open) {
            open->values.length = (size_t)(at - open->values.bytes);
        }
    }
    return true;
}

// ---- Either

const gr_fbx_record *gr_fbx_parse(gr_file *file, gr_arena *arena, goral_error *error) {
    gr_fbx_record *root = gr_arena_new(arena, gr_fbx_record, 1);
    if (!root) {
        gr_error_set(error, GORAL_ERROR_MEMORY, "%s: out of memory", file->path);
        return NULL;
    }
    tree t = {arena, {&root->first}};
    bool is_parsed =
        file->bytes[0] == 'K' // of "Kaydara FBX Binary"
            ? parse_binary(file, &t, error)
            : gr_screen_text(file, GORAL_MODEL_FBX, arena, error) && parse_text(file, &t, error);
    return is_parsed ? root : NULL;
}

const gr_fbx_record *gr_fbx_child(const gr_fbx_record *record, const char *name) {
    const gr_fbx_record *child = record ? record->first : NULL;
    while (child && !gr_fbx_is(child->name, name))
        child = child->next;
    return child;
}

gr_fbx_value gr_fbx_value_at(const gr_fbx_record *record, int place) {
    if (!record)
        return (gr_fbx_value){0};
    return (record->is_binary ? binary_value : text_value)(record->values, place);
}

void gr_fbx_property(const gr_fbx_record *object, const char *name, double *numbers, int count) {
    const gr_fbx_record *list = gr_fbx_child(object, "Properties70");
    const gr_fbx_record *property = list ? list->first : NULL;
    while (property && !gr_fbx_is(gr_fbx_value_at(property, 0).text, name))
        property = property->next;
    for (int i = 0; property && i < count; i++)
        numbers[i] = gr_fbx_value_at(property, PROPERTY_LABELS + i).number;
}

bool gr_fbx_read_array(const gr_fbx_record *object, const char *name, gr_arena *arena,
                       gr_fbx_array *array, goral_error *error) {
    const gr_fbx_record *record = gr_fbx_child(object, name);
    *array = (gr_fbx_array){0};
    if (record && record->is_binary)
        return binary_array(record->values, arena, array, error);
    record = gr_fbx_child(record, "a");
    return !record || text_array(record->values, arena, array, error);
}
