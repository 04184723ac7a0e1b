// Typed access to an XML element or a JSON object.
#include "assets/node.h"

#include <math.h>
#include <string.h>

gr_node gr_node_child(const gr_node *node, const char *key) {
    return (gr_node){gr_json_key(&node->json, key),
                     node->xml ? gr_xml_child(node->xml, key) : NULL};
}

static const gr_xml *next_named(const gr_xml *element, const char *tag) {
    while (element && tag && strcmp(element->name, tag) != 0)
        element = element->next;
    return element;
}

bool gr_node_list(const gr_node *node, const char *key, const char *tag, int32_t most,
                  gr_arena *arena, gr_nodes *list) {
    *list = (gr_nodes){0};
    gr_node holder = gr_node_child(node, key);
    const gr_xml *parent = holder.xml ? holder.xml : node->xml;
    const gr_xml *element = parent ? next_named(parent->first, tag) : NULL;
    size_t count = json_array_size(holder.json.value);
    for (const gr_xml *at = element; at; at = next_named(at->next, tag))
        count++;
    if (count > (size_t)most) {
        gr_node_set_error(node, key, GORAL_ERROR_LIMIT, "%zu items are past the limit of %d", count,
                          most);
        return false;
    }
    if (count == 0)
        return gr_json_array(holder.json, 0);
    // The holder comes last, to last as long as the items that point to it.
    gr_node *items = gr_arena_new(arena, gr_node, count + 1);
    if (!items)
        return gr_node_out_of_memory(node);
    items[count] = holder;
    for (size_t i = 0; i < count; i++) {
        items[i] = (gr_node){gr_json_item(&items[count].json, i), element};
        if (element)
            element = next_named(element->next, tag);
        else if (!gr_json_require(items[i].json) || !gr_json_object(items[i].json))
            return false;
    }
    *list = (gr_nodes){items, (int32_t)count};
    return true;
}

static void say_where(const gr_node *node, const char *key, goral_error *text) {
    goral_error place = {0};
    if (node->xml) {
        if (key)
            gr_error_prefix(text, "%s", key);
        gr_xml_blame(node->xml, node->json.file->path, text);
        return;
    }
    gr_json at = key ? gr_json_key(&node->json, key) : node->json;
    gr_json_append_place(&at, &place);
    gr_error_prefix(text, "%s", place.message);
}

bool gr_node_blame(const gr_node *node, const char *key) {
    say_where(node, key, node->json.file->error);
    return false;
}

void gr_node_set_error(const gr_node *node, const char *key, goral_error_code code,
                       const char *format, ...) {
    va_list values;
    va_start(values, format);
    gr_error_set_list(node->json.file->error, code, format, values);
    va_end(values);
    gr_node_blame(node, key);
}

void gr_node_warn(const gr_node *node, const char *key, const char *format, ...) {
    goral_error warning;
    va_list values;
    va_start(values, format);
    gr_error_set_list(&warning, GORAL_OK, format, values);
    va_end(values);
    say_where(node, key, &warning);
    gr_warn(node->json.file->log, "%s", warning.message);
}

bool gr_node_out_of_memory(const gr_node *node) {
    gr_out_of_memory(node->json.file->error);
    return gr_node_blame(node, NULL);
}

static const char *attribute(const gr_node *node, const char *key) {
    return node->xml ? gr_xml_attribute(node->xml, key) : NULL;
}

bool gr_node_has(const gr_node *node, const char *key) {
    return attribute(node, key) || gr_json_key(&node->json, key).value;
}

bool gr_node_require(const gr_node *node, const char *key) {
    if (!node->xml)
        return gr_json_require(gr_json_key(&node->json, key));
    return attribute(node, key) || gr_node_fail(node, NULL, "<%s> has no %s", node->xml->name, key);
}

bool gr_node_text(const gr_node *node, const char *key, const char **out) {
    const char *text = attribute(node, key);
    if (text)
        *out = text;
    return gr_json_text(gr_json_key(&node->json, key), out);
}

bool gr_node_bool(const gr_node *node, const char *key, bool *out) {
    gr_json at = gr_json_key(&node->json, key);
    if (!attribute(node, key) && !json_is_number(at.value))
        return gr_json_bool(at, out);
    static const char *const names[] = {"0", "1", "false", "true", NULL};
    int32_t choice = 0;
    bool read =
        node->xml ? gr_node_choice(node, key, names, &choice) : gr_json_int(at, 0, 1, &choice);
    *out = choice % 2 == 1;
    return read;
}

bool gr_node_number(const gr_node *node, const char *key, double least, double most, double *out) {
    const char *text = attribute(node, key);
    if (!text)
        return gr_json_number(gr_json_key(&node->json, key), least, most, out);
    if (!gr_xml_decimal(text, strlen(text), out))
        return gr_node_fail(node, key, "it is \"%.40s\", and must be a number such as 12 or 0.5",
                            text);
    return (*out >= least && *out <= most) ||
           gr_node_fail(node, key, "it is %.10g, and must be from %.10g to %.10g", *out, least,
                        most);
}

bool gr_node_whole(const gr_node *node, const char *key, double least, double most, double *out) {
    return gr_node_number(node, key, least, most, out) &&
           (*out == floor(*out) ||
            gr_node_fail(node, key, "it is %.10g, and must be a whole number", *out));
}

bool gr_node_int(const gr_node *node, const char *key, int32_t least, int32_t most, int32_t *out) {
    double number = *out;
    if (!gr_node_whole(node, key, least, most, &number))
        return false;
    *out = (int32_t)number;
    return true;
}

bool gr_node_choice(const gr_node *node, const char *key, const char *const *names, int32_t *out) {
    const char *name = NULL;
    return gr_node_text(node, key, &name) &&
           (!name || gr_choose(name, names, out, node->json.file->error) ||
            gr_node_blame(node, key));
}
