// Which document a file is edited through.
#ifndef ED_EDITS_OPENING_H
#define ED_EDITS_OPENING_H

#include "edits/document.h"

// A scene or a sheet file is its own document. For any other file that is one beside it, which need
// not exist yet. Close the document after a failure too.
bool ed_open(ed_document *document, const char *path, goral_codecs codecs);

static inline bool ed_is_sheet(const ed_document *document) {
    return json_object_get(document->json, "goral_sheet") != NULL;
}

// A scene file's object that shows or places this file, as a file at `from` would write it. Null,
// with the error filled in, if there can be none.
json_t *ed_object_for_file(goral_assets *assets, const char *path, const char *from,
                           goral_error *error);

#endif
