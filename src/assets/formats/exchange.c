// Tells those formats apart by how they begin, and calls the hook.
#include "assets/formats/exchange.h"

#include "assets/cache.h"
#include "assets/xml.h"

typedef struct text {
    const char *at, *end;
} text;

static bool begins(text t, const char *word) {
    return (size_t)(t.end - t.at) >= strlen(word) && memcmp(t.at, word, strlen(word)) == 0;
}

static void skip_any(text *t, const char *set) {
    while (t->at < t->end && *t->at && strchr(set, *t->at))
        t->at++;
}

static void skip_line(text *t) {
    while (t->at < t->end && *t->at != '\n' && *t->at != '\r')
        t->at++;
    skip_any(t, " \t\r\n");
}

static bool is_collada(text t) {
    for (; t.at < t.end; t.at++) {
        if (begins(t, "<!--"))
            while (t.at + 1 < t.end && !begins(t, "-->"))
                t.at++;
        if (*t.at == '<' && !begins(t, "<?") && !begins(t, "<!"))
            return begins(t, "<COLLADA");
    }
    return false;
}

// Only comments and names may come before the first vertex.
static bool is_obj(text t) {
    static const char *const words[] = {"#", "mtllib", "usemtl", "o", "g", "s ", "vn", "vt", "vp"};
    for (; t.at < t.end; skip_line(&t)) {
        if (begins(t, "v ") || begins(t, "v\t"))
            return true;
        size_t word = 0;
        while (word < GR_COUNT_OF(words) && !begins(t, words[word]))
            word++;
        if (word == GR_COUNT_OF(words))
            break;
    }
    return false;
}

static bool find_format(const gr_file *file, goral_model_format *format) {
    text t = {(const char *)file->bytes, (const char *)file->bytes + file->size};
    t.at += begins(t, "\xEF\xBB\xBF") ? 3 : 0;
    skip_any(&t, " \t\r\n");
    text past_comments = t;
    while (begins(past_comments, ";"))
        skip_line(&past_comments);
    if (begins(t, "Kaydara FBX Binary") || begins(past_comments, "FBXHeaderExtension"))
        *format = GORAL_MODEL_FBX;
    else if (begins(t, "HIERARCHY"))
        *format = GORAL_MODEL_BVH;
    else if (gr_xml_looks_like(file->bytes, file->size) && is_collada(t))
        *format = GORAL_MODEL_COLLADA;
    else if (is_obj(t))
        *format = GORAL_MODEL_OBJ;
    else
        return false;
    return true;
}

bool gr_exchange_looks_like(const gr_file *file) {
    goral_model_format format;
    return find_format(file, &format);
}

goral_model *gr_exchange_read(goral_assets *assets, const gr_file *file, goral_error *error) {
    goral_error cause = {0};
    gr_error_set(&cause, GORAL_ERROR_UNSUPPORTED,
                 "%s: the assets have no decoder for OBJ, FBX, COLLADA and BVH; create them with "
                 "goral_codecs_all(), in a build with GORAL_ASSIMP on",
                 file->path);
    goral_model_decode request = {.bytes = file->bytes,
                                  .size = file->size,
                                  .path = file->path,
                                  .assets = assets,
                                  .allocator = assets->allocator,
                                  .error = &cause};
    find_format(file, &request.format);
    goral_model *model = NULL;
    if (file->stops_mid_line && request.format == GORAL_MODEL_OBJ)
        gr_error_set(&cause, GORAL_ERROR_FORMAT, "%s: it stops in the middle of a line",
                     file->path);
    else if (assets->codecs.decode_model)
        model = assets->codecs.decode_model(&request, assets->codecs.context);
    if (!model)
        gr_error_set(error, cause.code, "%s", cause.message);
    return model;
}
