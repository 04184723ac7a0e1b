// goral edit: hands over to the editor, which is a program of its own because it needs C++.
#include "beside.h"
#include "command.h"
#include "report.h"

#include <errno.h>
#include <string.h>

typedef struct arguments {
    const char *file;
} arguments;

static const option options[] = {
    {.value = "FILE",
     STORE(arguments, file, WORD),
     .required = true,
     .help = "an image, a sheet, a scene, a model or a map; a new .json file is an empty scene"},
    {0},
};

static bool run(const void *given, goral_error *error) {
    char path[PATH_MAX + 32] = "goral-editor";
    if (path_beside(path, sizeof path, "", "goral-editor"))
        execl(path, path, ((const arguments *)given)->file, (char *)NULL);
    return fail(error, "%s: %s; the editor is built only with GORAL_EDITOR on", path,
                strerror(errno));
}

const command edit_command = {
    .name = "edit",
    .summary = "line up sprite frames, or build a scene, in a window",
    .details = "An image or an imported sheet is never changed: its edits are saved beside it, as\n"
               "NAME.sheet.json. A model or a map starts the scene NAME.scene.json.\n",
    .examples = "goral edit hero.png\n"
                "goral edit level.json\n",
    .options = options,
    .arguments_size = sizeof(arguments),
    .run = run,
};
