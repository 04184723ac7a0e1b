// In the examples' folder of assets and with no display, prints 42 if goral::editor gets as far as
// its window.
#include <goral/editor.h>

#include <stdio.h>

int main(void) {
    goral_error error = {0};
    goral_editor_run(&(goral_editor_desc){.path = "studio.json"}, &error);
    printf("%d", error.code == GORAL_ERROR_DEVICE ? 42 : 0);
    return 0;
}
