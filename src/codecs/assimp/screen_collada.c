// Parses a COLLADA file with our own XML reader, which says where a fault is.
#include "assets/xml.h"
#include "base/interner.h"
#include "codecs/assimp/screen.h"

#include <stdlib.h>

enum {
    MOST_INSTANCED = 1 << 20 // nodes, with instances spelt out
};

typedef struct collada {
    const gr_file *file;
    gr_arena *arena;
    gr_interner ids;
    GR_ARRAY(const gr_xml *) nodes; // by an id's number
    int32_t visits;
    size_t skins;
    goral_error *error;
} collada;

static bool fail_in(const collada *c, const gr_xml *element, goral_error_code code,
                    const char *cause) {
    gr_error_set(c->error, code, "%s", cause);
    return gr_xml_blame(element, c->file->path, c->error);
}

// Notes each node's id, and checks that no array claims more than its text could hold.
static bool survey(collada *c, const gr_xml *element) { // NOLINT(misc-no-recursion): 256 deep
    const char *id = gr_xml_attribute(element, "id"), *count = gr_xml_attribute(element, "count");
    if (count && strtoull(count, NULL, 10) > c->file->size)
        return fail_in(c, element, GORAL_ERROR_FORMAT, "its count is more than the file holds");
    // Assimp never gets past anything else in these.
    bool holds_indices = !strcmp(element->name, "p") || !strcmp(element->name, "vcount") ||
                         !strcmp(element->name, "v");
    if (holds_indices && element->text[strspn(element->text, "0123456789- \t\r\n")])
        return fail_in(c, element, GORAL_ERROR_FORMAT, "it may hold only whole numbers");
    c->skins += strcmp(element->name, "skin") == 0;
    if (id && (strcmp(element->name, "node") == 0 || strcmp(element->name, "visual_scene") == 0)) {
        uint32_t number = gr_interner_add_text(&c->ids, &c->arena->allocator, id);
        if (!number || !gr_array_reserve(&c->arena->allocator, &c->nodes, (size_t)number + 1))
            return fail_in(c, element, GORAL_ERROR_MEMORY, "out of memory");
        c->nodes.items[number] = element;
    }
    for (const gr_xml *child = element->first; child; child = child->next)
        if (!survey(c, child))
            return false;
    return true;
}

static bool follow(collada *c, const gr_xml *element, int depth) { // NOLINT(misc-no-recursion)
    if (depth > GR_SCREEN_DEEPEST || ++c->visits > MOST_INSTANCED)
        return fail_in(c, element, GORAL_ERROR_LIMIT,
                       "instances form a loop, or make nodes past the limit of 256 deep and 2^20");
    const char *url =
        strcmp(element->name, "instance_node") ? NULL : gr_xml_attribute(element, "url");
    uint32_t number = url && *url == '#' ? gr_interner_find_text(&c->ids, url + 1) : 0;
    if (number && c->nodes.items)
        return follow(c, c->nodes.items[number], depth + 1);
    for (const gr_xml *child = element->first; child; child = child->next)
        if ((strstr(child->name, "node") || strstr(child->name, "visual_scene")) &&
            !follow(c, child, depth + 1))
            return false;
    return true;
}

// Assimp cannot read a colour that begins with a space, and it flattens a skin that leaves out its
// bind shape. Of two bind shapes it takes the later.
static bool tidy(gr_file *file, gr_arena *arena, size_t skins) {
    static const char identity[] =
        "<bind_shape_matrix>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>";
    char *text = gr_arena_allocate(arena, file->size + skins * sizeof identity + 1, 1);
    if (!text)
        return false;
    char *to = text;
    const char *tag = text;
    for (const uint8_t *from = file->bytes; from < file->bytes + file->size; from++) {
        if (to > text && to[-1] == '>' && *from <= ' ')
            continue;
        tag = *from == '<' ? to : tag;
        *to++ = (char)*from;
        if (*from == '>' && skins && strncmp(tag, "<skin", 5) == 0) {
            tag = to;
            to = stpcpy(to, identity);
            skins--;
        }
    }
    file->bytes = (const uint8_t *)text;
    file->size = (size_t)(to - text);
    return true;
}

bool gr_screen_collada(gr_file *file, gr_arena *arena, goral_error *error) {
    gr_arena scratch = {.allocator = arena->allocator};
    collada c = {.file = file, .arena = &scratch, .error = error};
    const gr_xml *root = gr_xml_parse(file, &scratch, error);
    bool is_well = root && survey(&c, root) && follow(&c, root, 0);
    gr_interner_free(&c.ids, &arena->allocator);
    gr_array_free(&arena->allocator, &c.nodes);
    gr_arena_free(&scratch);
    return is_well && (tidy(file, arena, c.skins) ||
                       gr_fail(error, GORAL_ERROR_MEMORY, "%s: out of memory", file->path));
}
