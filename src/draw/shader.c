// Keeps a shader's source, and finds the uniforms that it declares, so that a parameter's name can
// be checked with no OpenGL.
#include "draw/shader.h"

#include "base/error.h"

#include <string.h>

enum {
    LONGEST_SOURCE = 1 << 20
};

typedef struct token {
    char *text;
    size_t length; // zero at the end
} token;

static const char word_letters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

// Some drivers refuse what is not ASCII even in a comment, and not all end a line at a lone CR.
// Blanking keeps every line and column where it was.
static void blank_comments(char *text) {
    for (char *at = text; (at = strchr(at, '\r')); at++)
        *at = at[1] == '\n' ? ' ' : '\n';
    for (char *at = text; (at = strchr(at, '/')); at++) {
        char *close = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
        char *end = close ? close + 2 : at[1] == '/' ? at + strcspn(at, "\n") : at;
        for (char *blank = at; blank < end; blank++)
            *blank = *blank == '\n' ? '\n' : ' ';
    }
}

static token after(token t) {
    char *text = t.text + t.length;
    text += strspn(text, " \t\n\v\f");
    size_t length = strspn(text, word_letters);
    return (token){text, length ? length : *text != 0};
}

static bool is(token t, const char *word) {
    return t.length == strlen(word) && memcmp(t.text, word, t.length) == 0;
}

static bool is_settable(token type) {
    static const char *const types[] = {"float", "vec2",  "vec3",  "vec4", "int",
                                        "ivec2", "ivec3", "ivec4", "bool", "sampler2D"};
    for (size_t i = 0; i < GR_COUNT_OF(types); i++)
        if (is(type, types[i]))
            return true;
    return false;
}

// `t` is the word "uniform". A name follows the type, and each comma outside brackets. Uniforms of
// other types, and arrays, are no parameters.
static bool read_uniforms(goral_shader *shader, token t, goral_error *error) {
    do
        t = after(t);
    while (is(t, "lowp") || is(t, "mediump") || is(t, "highp"));
    bool is_image = is(t, "sampler2D");
    bool is_sampler = strncmp(t.text + (*t.text == 'i' || *t.text == 'u'), "sampler", 7) == 0;
    bool settable = is_settable(t) && !is(after(t), "[");
    bool name_follows = true;
    for (int depth = 0; (t = after(t)).length && !is(t, ";") && !is(t, "uniform");) {
        bool is_param = settable && !is(after(t), "[");
        if (name_follows && is_sampler && !is_param)
            return gr_fail(error, GORAL_ERROR_ARGUMENT, "a sampler must be a single sampler2D");
        if (name_follows && is_param) {
            gr_declaration found = {gr_arena_text(&shader->arena, t.text, t.length), is_image};
            if (!found.name || !gr_array_push(&shader->shared.allocator, &shader->uniforms, found))
                return gr_out_of_memory(error);
        }
        depth += is(t, "(") - is(t, ")");
        name_follows = depth == 0 && is(t, ",");
    }
    return true;
}

static bool read_source(goral_shader *shader, char *source, goral_error *error) {
    blank_comments(source);
    bool has_function = false, has_body = false;
    int depth = 0;
    for (token t = after((token){source, 0}); t.length; t = after(t)) {
        depth += is(t, "{") - is(t, "}");
        has_body |= is(t, "{");
        // Branches of an #if may each open a brace, so one that closes is taken for the last.
        shader->stops_short = !has_body || (depth > 0 && !is(t, "}"));
        has_function |= is(t, "fragment");
        if (is(t, "#") && is(after(t), "version"))
            memset(t.text, ' ', strcspn(t.text, "\n")); // the engine gives its own
        if (is(t, "uniform") && !read_uniforms(shader, t, error))
            return false;
        if (shader->uniforms.count > GR_MOST_PARAMS)
            return gr_fail(error, GORAL_ERROR_LIMIT, "a shader may have %d uniforms",
                           GR_MOST_PARAMS);
    }
    uint32_t images = 0;
    for (uint32_t i = 0; i < shader->uniforms.count; i++)
        images += shader->uniforms.items[i].is_image;
    if (images > GR_MOST_PARAM_IMAGES)
        return gr_fail(error, GORAL_ERROR_LIMIT, "a shader may have %d samplers",
                       GR_MOST_PARAM_IMAGES);
    return has_function || gr_fail(error, GORAL_ERROR_ARGUMENT,
                                   "a shader must define void fragment(inout Fragment f)");
}

static void empty_shader(void *block) {
    goral_shader *shader = block;
    gr_array_free(&shader->shared.allocator, &shader->uniforms);
    gr_arena_free(&shader->arena);
}

goral_shader *goral_shader_create(const goral_shader_desc *desc, goral_error *error) {
    goral_shader_desc d = desc ? *desc : (goral_shader_desc){0};
    const char *text = d.source ? d.source : "";
    const char *name = d.name ? d.name : "shader";
    if (strlen(text) > LONGEST_SOURCE) {
        gr_error_set(error, GORAL_ERROR_LIMIT, "a shader may have %d bytes", LONGEST_SOURCE);
        return NULL;
    }
    goral_shader *shader = gr_shared_create(&d.allocator, sizeof *shader, empty_shader);
    char *source = NULL;
    if (shader) {
        shader->arena.allocator = d.allocator;
        shader->name = gr_arena_text(&shader->arena, name, strlen(name));
        shader->source = source = gr_arena_text(&shader->arena, text, strlen(text));
    }
    if (source && shader->name ? read_source(shader, source, error) : gr_out_of_memory(error))
        return shader;
    gr_shared_release(shader);
    return NULL;
}

goral_shader *goral_shader_retain(const goral_shader *shader) {
    return gr_shared_retain(shader);
}

void goral_shader_release(goral_shader *shader) {
    gr_shared_release(shader);
}

const gr_declaration *gr_shader_find(const goral_shader *shader, const char *name) {
    for (uint32_t i = 0; i < shader->uniforms.count; i++)
        if (strcmp(shader->uniforms.items[i].name, name) == 0)
            return &shader->uniforms.items[i];
    return NULL;
}
