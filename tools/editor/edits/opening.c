// Finds or starts the document for a file.
#include "edits/opening.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

// With its folder resolved. The file itself may be a link, or not be there.
static char *absolute(const char *path, goral_error *error) {
    char *given = ed_print("%s%s", path[0] == '/' || path[0] == '\\' ? "" : "./", path);
    for (char *c = given; (c = strchr(c, '\\'));)
        *c = '/';
    const char *name = ed_file_name(given);
    char *folder = ed_print("%.*s", (int)(name - given), given), *real = realpath(folder, NULL);
    if (!real)
        ed_set_error(error, "%s: %s", path, strerror(errno));
    char *whole = real ? ed_print("%s/%s", real[1] ? real : "", name) : NULL;
    free(real);
    free(folder);
    free(given);
    return whole;
}

// Both are absolute.
static json_t *relative(const char *path, const char *from) {
    size_t shared = 0;
    for (size_t i = 0; path[i] && path[i] == from[i]; i++)
        shared = path[i] == '/' ? i + 1 : shared;
    char *text = ed_print("%s", path + shared);
    for (const char *c = from + shared; (c = strchr(c, '/')); c++) {
        char *longer = ed_print("../%s", text);
        free(text);
        text = longer;
    }
    json_t *json = json_string(text);
    free(text);
    return json;
}

static int stem_length(const char *name) {
    const char *dot = strrchr(name, '.');
    return (int)(dot && dot != name ? (size_t)(dot - name) : strlen(name));
}

json_t *ed_object_for_file(goral_assets *assets, const char *path, const char *from,
                           goral_error *error) {
    static const char *const components[] = {[GORAL_FILE_IMAGE] = "sprite",
                                             [GORAL_FILE_SHEET] = "sprite",
                                             [GORAL_FILE_MAP] = "tilemap",
                                             [GORAL_FILE_MODEL] = "model"};
    char *whole = absolute(path, error);
    goral_file_kind kind = whole ? goral_assets_identify(assets, whole, error) : GORAL_FILE_UNKNOWN;
    json_t *object = NULL;
    if (whole && kind != GORAL_FILE_UNKNOWN) {
        const char *name = ed_file_name(whole);
        int length = (int)strcspn(name + 1, ".") + 1;
        object = kind == GORAL_FILE_SCENE
                     ? json_pack("{ss#so}", "name", name, length, "prefab", relative(whole, from))
                     : json_pack("{ss#s{so}}", "name", name, length, components[kind], "file",
                                 relative(whole, from));
        if (!object)
            ed_set_error(error, "%s: its name is not UTF-8", path);
    }
    free(whole);
    return object;
}

static bool has_key(const char *path, const char *key, const char *value) {
    goral_error unused;
    json_t *json = ed_read_json(path, &unused), *found = json_object_get(json, key);
    bool has = found && (!value || strcmp(ed_file_name(ed_text(found)), value) == 0);
    json_decref(json);
    return has;
}

// hero.png takes hero.sheet.json, unless that belongs to hero.aseprite.
static char *sheet_file_for(const char *source) {
    const char *name = ed_file_name(source);
    char *whole = ed_print("%s.sheet.json", source);
    char *brief = ed_print("%.*s.sheet.json", (int)(name - source) + stem_length(name), source);
    goral_error unused;
    json_t *other = ed_read_json(brief, &unused);
    bool is_taken = access(whole, F_OK) == 0 || (other && !has_key(brief, "source", name));
    json_decref(other);
    free(is_taken ? brief : whole);
    return is_taken ? whole : brief;
}

// Gives the document's path, and what it starts as.
static char *choose(goral_assets *assets, const char *file, json_t **start, goral_error *error) {
    const char *name = ed_file_name(file);
    if (access(file, F_OK) != 0 && strcasecmp(name + stem_length(name), ".json") == 0) {
        *start = json_pack("{sis[]}", "goral", 1, "objects");
        return ed_print("%s", file);
    }
    goral_file_kind kind = goral_assets_identify(assets, file, error);
    if (kind == GORAL_FILE_UNKNOWN)
        return NULL;
    if (kind == GORAL_FILE_SCENE ||
        (kind == GORAL_FILE_SHEET && has_key(file, "goral_sheet", NULL)))
        return ed_print("%s", file);
    json_t *object = ed_object_for_file(assets, file, file, error);
    if (!object)
        return NULL;
    if (kind == GORAL_FILE_MAP || kind == GORAL_FILE_MODEL) {
        *start = json_pack("{sis[o]}", "goral", 1, "objects", object);
        return ed_print("%.*s.scene.json", (int)(name - file) + stem_length(name), file);
    }
    json_decref(object);
    *start = json_pack("{siss}", "goral_sheet", 1, "source", name);
    return sheet_file_for(file);
}

bool ed_open(ed_document *document, const char *path, goral_codecs codecs) {
    *document = (ed_document){0};
    goral_error *error = &document->error;
    char *file = absolute(path, error);
    goral_assets *assets =
        file ? goral_assets_create(&(goral_assets_desc){.codecs = codecs}, error) : NULL;
    json_t *start = NULL;
    char *own = assets ? choose(assets, file, &start, error) : NULL;
    bool opened = own && ed_document_open(document, own, start, codecs);
    goral_assets_destroy(assets);
    free(own);
    free(file);
    return opened;
}
