// Helpers for the tests of the Tiled reader.
#include "assets/tiled_files.h"

#include "base/error.h"

goral_assets *tiled_assets(test_log *log) {
    goral_assets *assets = new_assets(log);
    add_text(assets, "tiles.png", "image 32x16");
    return assets;
}

const goral_map *must_load_map(goral_assets *assets, const char *path) {
    goral_error error = {0};
    const goral_map *map = goral_map_load(assets, path, &error);
    assert_string_equal(error.message, "");
    assert_non_null(map);
    return map;
}

const goral_map *map_of(goral_assets *assets, const char *text) {
    goral_assets_forget(assets, "map");
    add_text(assets, "map", text);
    return must_load_map(assets, "map");
}

void assert_map_refused(goral_assets *assets, const char *text, goral_error_code code,
                        const char *part) {
    goral_assets_forget(assets, "map");
    add_text(assets, "map", text);
    goral_error error = {0};
    assert_null(goral_map_load(assets, "map", &error));
    for (char *quote = error.message; (quote = strchr(quote, '"'));)
        *quote = '\'';
    assert_contains(error.message, part);
    assert_memory_equal(error.message, "map:", 4);
    assert_int_equal(error.code, code);
}

static void append_properties(goral_error *text, goral_properties properties) {
    for (int32_t i = 0; i < properties.count; i++) {
        const goral_property *p = &properties.items[i];
        goral_color c = p->color;
        gr_error_append(text, "%s%s=%s", i ? " " : "", p->name, p->class_name);
        if (p->type == GORAL_PROPERTY_TEXT || p->type == GORAL_PROPERTY_FILE) {
            gr_error_append(text, p->type == GORAL_PROPERTY_TEXT ? "'%s'" : "<%s>", p->text);
        } else if (p->type == GORAL_PROPERTY_BOOL) {
            gr_error_append(text, p->number != 0 ? "true" : "false");
        } else if (p->type == GORAL_PROPERTY_COLOR) {
            gr_error_append(text, "%.1f,%.1f,%.1f,%.1f", c.r, c.g, c.b, c.a);
        } else if (p->type == GORAL_PROPERTY_CLASS || p->type == GORAL_PROPERTY_LIST) {
            gr_error_append(text, p->type == GORAL_PROPERTY_LIST ? "[" : "{");
            append_properties(text, p->members);
            gr_error_append(text, p->type == GORAL_PROPERTY_LIST ? "]" : "}");
        } else {
            gr_error_append(text, "%s%g%s", p->type == GORAL_PROPERTY_OBJECT ? "#" : "", p->number,
                            p->type == GORAL_PROPERTY_FLOAT ? "f" : "");
        }
    }
}

const char *properties_text(goral_properties properties) {
    static goral_error text;
    text = (goral_error){0};
    append_properties(&text, properties);
    return text.message;
}

char *nested(const char *before, const char *open, const char *close, size_t times,
             const char *after) {
    char *text =
        malloc(strlen(before) + times * (strlen(open) + strlen(close)) + strlen(after) + 1);
    assert_non_null(text);
    char *end = stpcpy(text, before);
    for (size_t i = 0; i < 2 * times; i++)
        end = stpcpy(end, i < times ? open : close);
    stpcpy(end, after);
    return text;
}
