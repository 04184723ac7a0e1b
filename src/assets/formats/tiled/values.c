// Reads colours, paths, images and the like.
#include "assets/formats/tiled/values.h"

#include "assets/formats/pages.h"
#include "assets/paths.h"
#include "assets/scene/units.h"

#include <stdlib.h>

bool gr_tiled_float(const gr_node *node, const char *key, float *out) {
    double number = *out;
    if (!gr_node_number(node, key, -GR_TILED_FURTHEST, GR_TILED_FURTHEST, &number))
        return false;
    *out = (float)number;
    return true;
}

bool gr_tiled_pair(const gr_node *node, const char *x, const char *y, goral_vec2 *out) {
    return gr_tiled_float(node, x, &out->x) && gr_tiled_float(node, y, &out->y);
}

bool gr_tiled_gid(const gr_node *node, goral_tile *out) {
    double number = *out;
    if (!gr_node_whole(node, "gid", 0, UINT32_MAX, &number))
        return false;
    *out = (goral_tile)number;
    return true;
}

static float color_part(unsigned long bytes, int shift) {
    return gr_color_part(bytes >> shift & UINT8_MAX);
}

bool gr_tiled_color(const gr_node *node, const char *key, goral_optional_color *out) {
    const char *text = "";
    if (!gr_node_text(node, key, &text))
        return false;
    if (!*text)
        return true;
    const char *digits = text + (*text == '#');
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if ((count != 6 && count != 8) || digits[count])
        return gr_node_fail(node, key, "it is \"%s\", and must be #RRGGBB or #AARRGGBB", text);
    unsigned long bytes = strtoul(digits, NULL, 16);
    *out = (goral_optional_color)GORAL_SET({color_part(bytes, 16), color_part(bytes, 8),
                                            color_part(bytes, 0),
                                            count == 8 ? color_part(bytes, 24) : 1});
    return true;
}

bool gr_tiled_path(gr_tiled *tiled, const gr_node *node, const char *key, const char **out) {
    const char *written = "";
    if (!gr_node_text(node, key, &written))
        return false;
    if (!*written)
        return true;
    *out = gr_path_resolve(tiled->reading->arena, node->json.file->path, written);
    return *out ? gr_tiled_spend(tiled, node, strlen(*out)) : gr_node_out_of_memory(node);
}

bool gr_tiled_class(const gr_node *node, const char **out) {
    const char *type = "", *class_name = "";
    if (!gr_node_text(node, "type", &type) || !gr_node_text(node, "class", &class_name))
        return false;
    if (*class_name || *type)
        *out = *class_name ? class_name : type;
    return true;
}

bool gr_tiled_image(gr_tiled *tiled, const gr_node *node, const goral_image **image,
                    goral_optional_color *color_key) {
    gr_node holder = node->xml ? gr_node_child(node, "image") : *node;
    const char *key = node->xml ? "source" : "image", *written = "";
    if (!gr_node_text(&holder, key, &written) ||
        !gr_tiled_color(&holder, node->xml ? "trans" : "transparentcolor", color_key))
        return false;
    if (strncmp(written, "data:", 5) == 0 || (holder.xml && gr_xml_child(holder.xml, "data"))) {
        gr_node_set_error(&holder, NULL, GORAL_ERROR_UNSUPPORTED,
                          "an image inside the file is not read; save it as a file of its own");
        return false;
    }
    if (!*written)
        return true;
    *image = gr_page_load(tiled->reading, node->json.file->path, written, tiled->reading->error);
    return *image || gr_node_blame(&holder, key);
}
