// Run by the build: writes the man page and the shells' completions into the current folder.
#include "manual.h"

static FILE *create(const char *name) {
    FILE *out = fopen(name, "w");
    if (!out)
        perror(name);
    return out;
}

static bool finish(FILE *out, const char *name, bool is_whole) {
    is_whole &= !ferror(out);
    is_whole &= fclose(out) == 0;
    if (!is_whole)
        perror(name);
    return is_whole;
}

static bool write_completion(const char *name, void (*write)(FILE *)) {
    FILE *out = create(name);
    if (out)
        write(out);
    return out && finish(out, name, true);
}

int main(void) {
    FILE *page = create("goral.1");
    return !(page && finish(page, "goral.1", write_man_page(page)) &&
             write_completion("goral.bash", write_bash_completion) &&
             write_completion("_goral", write_zsh_completion) &&
             write_completion("goral.fish", write_fish_completion));
}
