// In the examples' folder of assets and with no display, prints 42 if goral::editor gets as far as
// its window.
#include <goral/editor.h>

#include <stdio.h>
#include <string.h>

int main(void) {
    goral_error error = {0};
    goral_editor_run(&(goral_editor_desc){.path = "studio.json"}, &error);
    printf("%d", strstr(error.message, "no display") ? 42 : 0);
    return 0;
}
