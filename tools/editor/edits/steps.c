// A document's undo history. Each step is the whole of it, so no edit needs an inverse.
#include "edits/steps.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_STEP_BYTES = 512 << 20 // past this the oldest are forgotten
};

char *ed_step_of(const json_t *json) {
    return ed_need(json_dumps(json, JSON_COMPACT));
}

static void hear(const goral_log_message *message, void *context) {
    const ed_document *document = context;
    if (message->level == GORAL_LOG_WARNING)
        json_array_append_new(document->warnings, json_string(message->text));
}

static void push(ed_document *d, char *text) {
    d->steps = ed_resize(d->steps, d->step_count + 1, sizeof *d->steps);
    d->steps[d->step_count++] = text;
    d->step_bytes += strlen(text);
    while (d->step_bytes > MOST_STEP_BYTES && d->step_count > 2) {
        d->step_bytes -= strlen(d->steps[0]);
        free(d->steps[0]);
        memmove(d->steps, d->steps + 1, --d->step_count * sizeof *d->steps);
    }
    d->at = d->step_count - 1;
}

static void keep_only(ed_document *d, size_t count) {
    while (d->step_count > count) {
        d->step_bytes -= strlen(d->steps[--d->step_count]);
        free(d->steps[d->step_count]);
    }
}

void ed_steps_begin(ed_document *document, json_t *json, goral_codecs codecs) {
    document->json = json;
    document->warnings = json_array();
    document->assets = goral_assets_create(
        &(goral_assets_desc){.codecs = codecs, .log = {hear, document}}, &document->error);
    push(document, ed_step_of(json));
}

void ed_steps_free(ed_document *document) {
    keep_only(document, 0);
    free(document->steps);
    goral_assets_destroy(document->assets);
    json_decref(document->warnings);
    json_decref(document->json);
}

static bool stage(ed_document *d, const char *text, goral_error *error) {
    json_array_clear(d->warnings);
    goral_assets_forget(d->assets, d->path);
    return goral_assets_add_file(d->assets, d->path, text, strlen(text), error);
}

bool ed_document_stage(ed_document *document, const json_t *content, goral_error *error) {
    char *text = ed_step_of(content);
    bool staged = stage(document, text, error);
    free(text);
    return staged;
}

static bool show(ed_document *d, size_t step, goral_error *error) {
    json_decref(d->json);
    d->json = json_loads(d->steps[step], 0, NULL);
    d->is_touched = false;
    return stage(d, d->steps[step], error) && d->load(d->context, error);
}

// The present step may have ceased to load, because a file that it uses has changed.
static bool show_present(ed_document *d, goral_error *error) {
    bool is_loaded = show(d, d->at, error);
    if (!is_loaded && d->rebind)
        d->rebind(d->context);
    return is_loaded;
}

bool ed_document_reload(ed_document *document) {
    return show_present(document, &document->error);
}

static bool take_back(ed_document *d) {
    goral_error unused;
    show_present(d, &unused);
    return false;
}

bool ed_document_commit(ed_document *document) {
    ed_document *d = document;
    if (!d->is_touched)
        return true;
    d->is_touched = false;
    char *text = ed_step_of(d->json);
    if (!stage(d, text, &d->error) || !d->load(d->context, &d->error)) {
        free(text);
        return take_back(d);
    }
    if (strcmp(text, d->steps[d->at]) == 0) {
        free(text);
        return true;
    }
    keep_only(d, d->at + !d->is_step_open);
    push(d, text);
    d->is_step_open = true;
    return true;
}

bool ed_steps_replace(ed_document *document, json_t *json) {
    json_decref(document->json);
    document->json = json;
    ed_document_touch(document);
    ed_document_settle(document);
    bool committed = ed_document_commit(document);
    ed_document_settle(document);
    return committed;
}

static bool go_to(ed_document *d, size_t step) {
    ed_document_settle(d);
    if (!show(d, step, &d->error))
        return take_back(d);
    d->at = step;
    return true;
}

bool ed_document_undo(ed_document *document) {
    return document->at > 0 ? go_to(document, document->at - 1)
                            : ed_fail(&document->error, "There is nothing to undo");
}

bool ed_document_redo(ed_document *document) {
    return document->at + 1 < document->step_count
               ? go_to(document, document->at + 1)
               : ed_fail(&document->error, "There is nothing to redo");
}

bool ed_document_has_changes(const ed_document *document) {
    return strcmp(document->steps[document->at], document->saved) != 0;
}
