// One way to read an XML element and a JSON object, for a format that is written as either. An
// attribute is a key. Errors say where: "map.tmx:3:2: width: cause", "map.tmj: layers[0].x: cause".
#ifndef GR_ASSETS_NODE_H
#define GR_ASSETS_NODE_H

#include "assets/json.h"
#include "assets/xml.h"

// With neither a value nor an element it is absent, and so is all that is asked of it.
typedef struct gr_node {
    gr_json json; // its `file` is set for XML too
    const gr_xml *xml;
} gr_node;

typedef struct gr_nodes {
    const gr_node *items;
    int32_t count;
} gr_nodes;

static inline bool gr_node_exists(const gr_node *node) {
    return node->xml || node->json.value;
}

// The first child element of that name, or the key's value. The parent must outlive it.
gr_node gr_node_child(const gr_node *node, const char *key);

// The objects in the array `key`; or the elements named `tag`, all if that is null, that are in
// the child `key` or else in the node itself. The node must outlive them.
bool gr_node_list(const gr_node *node, const char *key, const char *tag, int32_t most,
                  gr_arena *arena, gr_nodes *list);

// In these, a null key is the node itself. The last puts the place in front of the error of a call
// that was made for it, and is always false.
GR_PRINTF(4, 5)
void gr_node_set_error(const gr_node *node, const char *key, goral_error_code code,
                       const char *format, ...);
GR_PRINTF(3, 4) void gr_node_warn(const gr_node *node, const char *key, const char *format, ...);
bool gr_node_blame(const gr_node *node, const char *key);
#define gr_node_fail(node, key, ...) \
    (gr_node_set_error(node, key, GORAL_ERROR_FORMAT, __VA_ARGS__), false)

bool gr_node_out_of_memory(const gr_node *node);

bool gr_node_has(const gr_node *node, const char *key);
bool gr_node_require(const gr_node *node, const char *key);

// As their namesakes in json.h: an absent value passes, and leaves `out` as it is.
bool gr_node_text(const gr_node *node, const char *key, const char **out);
bool gr_node_bool(const gr_node *node, const char *key, bool *out); // 0 and 1 serve too
bool gr_node_number(const gr_node *node, const char *key, double least, double most, double *out);
bool gr_node_whole(const gr_node *node, const char *key, double least, double most, double *out);
bool gr_node_int(const gr_node *node, const char *key, int32_t least, int32_t most, int32_t *out);
bool gr_node_choice(const gr_node *node, const char *key, const char *const *names, int32_t *out);

#endif
