// The program that `goral edit` runs: the editor, with the engine's own components.
#include <goral/editor.h>

#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("Usage: goral edit FILE\n", stderr);
        return 2;
    }
    goral_error error;
    if (goral_editor_run(&(goral_editor_desc){.path = argv[1]}, &error))
        return 0;
    fprintf(stderr, "%s\n", error.message);
    return 1;
}
