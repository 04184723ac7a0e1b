// Reading XML with Expat, so that every error says where: "atlas.xml:3:2: cause".
#ifndef GR_ASSETS_XML_H
#define GR_ASSETS_XML_H

#include "assets/files.h"

// Whether the bytes begin with a tag, in UTF-8 or UTF-16.
bool gr_xml_looks_like(const uint8_t *bytes, size_t size);

// Valid during the visit.
typedef struct gr_xml_element {
    const char *name;
    const char **attributes; // name, value, and so on to a null
    int32_t depth;           // the root's is 0
    goral_error *error;      // takes the cause alone
} gr_xml_element;

// Visits each element as it opens, until a visit fails.
bool gr_xml_read(const gr_file *file, bool (*visit)(const gr_xml_element *element, void *context),
                 void *context, goral_error *error);

// Null if it is absent.
const char *gr_xml_text(const gr_xml_element *element, const char *attribute);
bool gr_xml_require(const gr_xml_element *element, const char *attribute);

// A decimal no further from zero than `most`. An absent one passes, and leaves `out` as it is.
bool gr_xml_number(const gr_xml_element *element, const char *attribute, double most, double *out);

#endif
