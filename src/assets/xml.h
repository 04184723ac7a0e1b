// Reading XML into a tree with Expat, so that every error says where: "atlas.xml:3:2: cause".
#ifndef GR_ASSETS_XML_H
#define GR_ASSETS_XML_H

#include "assets/files.h"
#include "base/arena.h"

// Whether the bytes begin with a tag, in UTF-8 or UTF-16.
bool gr_xml_looks_like(const uint8_t *bytes, size_t size);

typedef struct gr_xml {
    const char *name;
    const char *text;           // what an element with no children holds; else empty
    const struct gr_xml *first; // child
    const struct gr_xml *next;  // sibling
    uint32_t line, column;
    const char *attributes[]; // name, value, and so on to a null
} gr_xml;

// The root element, which lives in the arena.
const gr_xml *gr_xml_parse(const gr_file *file, gr_arena *arena, goral_error *error);

// The first child, or the attribute, of that name. Null if there is none.
const gr_xml *gr_xml_child(const gr_xml *element, const char *name);
const char *gr_xml_attribute(const gr_xml *element, const char *name);

// Reads a number as JSON writes one, whatever the game's locale. False if it is not that.
bool gr_xml_decimal(const char *text, size_t length, double *out);

// Puts the file, line and column in front of the error. Always false.
bool gr_xml_blame(const gr_xml *element, const char *path, goral_error *error);

#endif
