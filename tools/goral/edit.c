// goral edit: hands over to the editor, which is a program of its own because it needs C++.
#include "command.h"
#include "places.h"
#include "report.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

typedef struct arguments {
    const char *file;
} arguments;

static const option options[] = {
    {.value = "FILE",
     STORE(arguments, file, WORD),
     .required = true,
     .help = "An image, sheet, scene, model or map"},
    {0},
};

static bool run(const void *given, goral_error *error) {
    place editor;
    if (!place_beside(&editor, "goral-editor", error))
        return false;
    execl(editor.path, editor.path, ((const arguments *)given)->file, (char *)NULL);
    return fail(error, "%s: %s; the editor is built only with GORAL_EDITOR on", editor.path,
                strerror(errno));
}

const command edit_command = {
    .name = "edit",
    .summary = "Line up sprite frames, or build a scene, in a window",
    .details = "An image or an imported sheet is never changed: its edits are saved beside it,\n"
               "as NAME.sheet.json. A model or a map starts the scene NAME.scene.json, and a\n"
               ".json file that is not there yet starts an empty one.\n",
    .examples = "  goral edit hero.png\n"
                "  goral edit level.json\n",
    .options = options,
    .arguments_size = sizeof(arguments),
    .run = run,
};
