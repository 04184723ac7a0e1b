// Builds a tree from Expat's calls.
#include "assets/xml.h"

#include "base/array.h"

#include <expat.h>

#include <string.h>

enum {
    DEEPEST = 256,
    MOST_ELEMENTS = 1 << 22
};

bool gr_xml_looks_like(const uint8_t *bytes, size_t size) {
    // White space, the bytes of any byte order mark, and the zeros of UTF-16.
    static const char before[] = " \t\r\n\xEF\xBB\xBF\xFE\xFF";
    size_t at = 0;
    while (at < size && memchr(before, bytes[at], sizeof before))
        at++;
    return at < size && bytes[at] == '<';
}

typedef struct builder {
    XML_Parser parser;
    gr_arena *arena;
    gr_xml *open[DEEPEST];
    int32_t depth, elements;
    const gr_xml **link; // takes the next element to open
    GR_ARRAY(char) text; // since an element last opened
    gr_xml *place;       // where the parser is, or where it was stopped
    goral_error cause;
} builder;

static void note_place(const builder *b, gr_xml *element) {
    element->line = (uint32_t)XML_GetCurrentLineNumber(b->parser);
    element->column = (uint32_t)XML_GetCurrentColumnNumber(b->parser) + 1;
}

static void stop(builder *b, goral_error_code code, const char *cause) {
    gr_error_set(&b->cause, code, "%s", cause);
    note_place(b, b->place);
    XML_StopParser(b->parser, XML_FALSE);
}

static gr_xml *copy_element(gr_arena *arena, const char *name, const char **attributes) {
    size_t count = 0, bytes = strlen(name) + 1;
    while (attributes[count])
        bytes += strlen(attributes[count++]) + 1;
    gr_xml *element =
        gr_arena_allocate(arena, sizeof *element + (count + 1) * sizeof(char *) + bytes, 1);
    if (!element)
        return NULL;
    char *texts = (char *)&element->attributes[count + 1];
    element->name = texts;
    element->text = "";
    texts = stpcpy(texts, name) + 1;
    for (size_t i = 0; i < count; i++) {
        element->attributes[i] = texts;
        texts = stpcpy(texts, attributes[i]) + 1;
    }
    return element;
}

static void open_element(void *context, const char *name, const char **attributes) {
    builder *b = context;
    gr_xml *element = NULL;
    if (b->depth == DEEPEST)
        stop(b, GORAL_ERROR_LIMIT, "elements may be 256 deep");
    else if (b->elements++ == MOST_ELEMENTS)
        stop(b, GORAL_ERROR_LIMIT, "a file may have 2^22 elements");
    else if (!(element = copy_element(b->arena, name, attributes)))
        stop(b, GORAL_ERROR_MEMORY, "out of memory");
    if (!element)
        return;
    note_place(b, element);
    *b->link = b->open[b->depth++] = element;
    b->link = &element->first;
    b->text.count = 0;
}

static void add_text(void *context, const char *text, int length) {
    builder *b = context;
    if (!gr_array_reserve(&b->arena->allocator, &b->text, b->text.count + (size_t)length + 1)) {
        stop(b, GORAL_ERROR_MEMORY, "out of memory");
        return;
    }
    memcpy(b->text.items + b->text.count, text, (size_t)length);
    b->text.count += (uint32_t)length;
}

static void close_element(void *context, const char *name) {
    (void)name;
    builder *b = context;
    if (b->cause.code) // Expat closes an empty element even after a stop
        return;
    gr_xml *element = b->open[--b->depth];
    b->link = &element->next;
    if (!element->first && b->text.count &&
        !(element->text = gr_arena_text(b->arena, b->text.items, b->text.count)))
        stop(b, GORAL_ERROR_MEMORY, "out of memory");
}

// Entities and default attributes can make a small file vast, and no art tool writes either.
static void refuse_definitions(void *context, const char *name, const char *system_id,
                               const char *public_id, int has_definitions) {
    (void)name, (void)system_id, (void)public_id;
    if (has_definitions)
        stop(context, GORAL_ERROR_FORMAT, "entities and other DOCTYPE definitions are not read");
}

const gr_xml *gr_xml_parse(const gr_file *file, gr_arena *arena, goral_error *error) {
    const gr_xml *root = NULL;
    gr_xml place = {0};
    builder b = {.parser = XML_ParserCreate(NULL), .arena = arena, .link = &root, .place = &place};
    if (!b.parser) {
        gr_error_set(error, GORAL_ERROR_MEMORY, "%s: out of memory", file->path);
        return NULL;
    }
    XML_SetUserData(b.parser, &b);
    XML_SetElementHandler(b.parser, open_element, close_element);
    XML_SetCharacterDataHandler(b.parser, add_text);
    XML_SetStartDoctypeDeclHandler(b.parser, refuse_definitions);
    if (XML_Parse(b.parser, (const char *)file->bytes, (int)file->size, true) != XML_STATUS_OK &&
        !b.cause.code) {
        note_place(&b, &place);
        gr_error_set(&b.cause, GORAL_ERROR_FORMAT, "%s",
                     XML_ErrorString(XML_GetErrorCode(b.parser)));
    }
    XML_ParserFree(b.parser);
    gr_array_free(&arena->allocator, &b.text);
    if (!b.cause.code)
        return root;
    gr_error_set(error, b.cause.code, "%s", b.cause.message);
    gr_xml_blame(&place, file->path, error);
    return NULL;
}

const gr_xml *gr_xml_child(const gr_xml *element, const char *name) {
    const gr_xml *child = element->first;
    while (child && strcmp(child->name, name) != 0)
        child = child->next;
    return child;
}

const char *gr_xml_attribute(const gr_xml *element, const char *name) {
    for (const char *const *pair = element->attributes; *pair; pair += 2)
        if (strcmp(pair[0], name) == 0)
            return pair[1];
    return NULL;
}

bool gr_xml_decimal(const char *text, size_t length, double *out) {
    json_t *number = json_loadb(text, length, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    bool valid = json_is_number(number);
    *out = json_number_value(number);
    json_decref(number);
    return valid;
}

bool gr_xml_blame(const gr_xml *element, const char *path, goral_error *error) {
    gr_error_prefix(error, "%s:%u:%u", path, element->line, element->column);
    return false;
}
