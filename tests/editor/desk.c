#include "desk.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

void desk_begin(desk *d) {
    *d = (desk){.folder = "/tmp/goral-desk-XXXXXX"};
    assert_non_null(mkdtemp(d->folder));
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void desk_end(desk *d) {
    ed_document_close(&d->document);
    assert_int_equal(nftw(d->folder, remove_one, 4, FTW_DEPTH | FTW_PHYS), 0);
}

ed_words desk_path(const desk *d, const char *name) {
    return ed_say("%s/%s", d->folder, name);
}

void desk_write(const desk *d, const char *name, const char *text) {
    FILE *file = fopen(desk_path(d, name).text, "wb");
    assert_non_null(file);
    for (; *text; text++)
        assert_true(fputc(*text == '\'' ? '"' : *text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

const char *desk_read(const desk *d, const char *name) {
    static char text[1 << 16];
    FILE *file = fopen(desk_path(d, name).text, "rb");
    text[file ? fread(text, 1, sizeof text - 1, file) : 0] = '\0';
    assert_true(!file || fclose(file) == 0);
    return text;
}

void desk_open(desk *d, const char *name) {
    ed_document_close(&d->document);
    if (!ed_open(&d->document, desk_path(d, name).text, stand_in_codecs()))
        fail_msg("%s", d->document.error.message);
}

void desk_commit(desk *d) {
    if (!ed_document_commit(&d->document))
        fail_msg("%s", d->document.error.message);
    ed_document_settle(&d->document);
}

void assert_json(const json_t *value, const char *expected) {
    json_t *wanted = json_of(expected);
    char *texts[] = {json_dumps(value, JSON_ENCODE_ANY | JSON_SORT_KEYS),
                     json_dumps(wanted, JSON_ENCODE_ANY | JSON_SORT_KEYS)};
    assert_non_null(texts[0]);
    assert_string_equal(texts[0], texts[1]);
    free(texts[0]);
    free(texts[1]);
    json_decref(wanted);
}
