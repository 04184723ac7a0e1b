// Drives Expat, and reads attributes.
#include "assets/xml.h"

#include "base/error.h"

#include <expat.h>

#include <math.h>
#include <string.h>

bool gr_xml_looks_like(const uint8_t *bytes, size_t size) {
    // White space, the bytes of any byte order mark, and the zeros of UTF-16.
    static const char before[] = " \t\r\n\xEF\xBB\xBF\xFE\xFF";
    size_t at = 0;
    while (at < size && memchr(before, bytes[at], sizeof before))
        at++;
    return at < size && bytes[at] == '<';
}

typedef struct reader {
    XML_Parser parser;
    bool (*visit)(const gr_xml_element *element, void *context);
    void *context;
    int32_t depth;
    goral_error cause;
    unsigned long line, column; // of the element that failed
} reader;

static void note_place(reader *r) {
    r->line = XML_GetCurrentLineNumber(r->parser);
    r->column = XML_GetCurrentColumnNumber(r->parser) + 1;
}

static void open_element(void *context, const char *name, const char **attributes) {
    reader *r = context;
    if (r->visit(&(gr_xml_element){name, attributes, r->depth++, &r->cause}, r->context))
        return;
    note_place(r);
    XML_StopParser(r->parser, XML_FALSE);
}

static void close_element(void *context, const char *name) {
    (void)name;
    ((reader *)context)->depth--;
}

bool gr_xml_read(const gr_file *file, bool (*visit)(const gr_xml_element *element, void *context),
                 void *context, goral_error *error) {
    reader r = {.parser = XML_ParserCreate(NULL), .visit = visit, .context = context};
    if (!r.parser)
        return gr_fail(error, GORAL_ERROR_MEMORY, "%s: out of memory", file->path);
    XML_SetUserData(r.parser, &r);
    XML_SetElementHandler(r.parser, open_element, close_element);
    bool read =
        XML_Parse(r.parser, (const char *)file->bytes, (int)file->size, true) == XML_STATUS_OK;
    if (!read && XML_GetErrorCode(r.parser) != XML_ERROR_ABORTED) {
        note_place(&r);
        gr_error_set(&r.cause, GORAL_ERROR_FORMAT, "%s",
                     XML_ErrorString(XML_GetErrorCode(r.parser)));
    }
    XML_ParserFree(r.parser);
    return read || gr_fail(error, r.cause.code, "%s:%lu:%lu: %s", file->path, r.line, r.column,
                           r.cause.message);
}

const char *gr_xml_text(const gr_xml_element *element, const char *attribute) {
    for (const char **pair = element->attributes; *pair; pair += 2)
        if (strcmp(pair[0], attribute) == 0)
            return pair[1];
    return NULL;
}

bool gr_xml_require(const gr_xml_element *element, const char *attribute) {
    return gr_xml_text(element, attribute) ||
           gr_fail(element->error, GORAL_ERROR_FORMAT, "<%s> has no %s", element->name, attribute);
}

// By Jansson, since strtod would follow the game's locale.
bool gr_xml_number(const gr_xml_element *element, const char *attribute, double most, double *out) {
    const char *text = gr_xml_text(element, attribute);
    if (!text)
        return true;
    json_t *number = json_loads(text, JSON_DECODE_ANY, NULL);
    bool valid = json_is_number(number) && fabs(json_number_value(number)) <= most;
    *out = json_number_value(number);
    json_decref(number);
    return valid || gr_fail(element->error, GORAL_ERROR_FORMAT,
                            "%s is \"%s\", and must be a number such as 12 or 0.5, up to %.0f",
                            attribute, text, most);
}
