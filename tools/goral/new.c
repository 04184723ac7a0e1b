// `goral new`: copies the starter game into a folder, and gives it that folder's name.
#include "command.h"
#include "places.h"
#include "quoting.h"
#include "report.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define STARTER_TITLE "\"Starter\"" // as its main.c has it

typedef struct arguments {
    const char *folder;
} arguments;

static const option options[] = {
    {.value = "DIR",
     STORE(arguments, folder, WORD),
     .required = true,
     .help = "A folder that is empty or not there yet"},
    {0},
};

// In the order of making.
static const struct {
    const char *name;
    const char *source; // among the program's data; null for a folder
    bool has_title;
} parts[] = {
    {"main.c", "starter/main.c", true},
    {"CMakeLists.txt", "starter/CMakeLists.txt", false},
    {"assets", NULL, false},
    {"assets/level.json", "starter/assets/level.json", false},
    {"assets/gem.json", "starter/assets/gem.json", false},
    {"assets/mannequin.glb", "mannequin.glb", false},
};

typedef struct project {
    const char *folder; // as it was typed
    place real;
    bool made_folder;
    size_t parts_made;
} project;

static bool refuse(const char *path, goral_error *error) {
    return fail(error, "%s: %s", path, strerror(errno));
}

static bool check_empty(const char *folder, goral_error *error) {
    DIR *listing = opendir(folder);
    if (!listing)
        return refuse(folder, error);
    const struct dirent *entry;
    while ((entry = readdir(listing)) &&
           (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)) {
    }
    bool is_empty = !entry;
    closedir(listing);
    return is_empty || fail(error, "%s: it is not empty, so nothing was written", folder);
}

static bool open_folder(project *p, goral_error *error) {
    p->made_folder = mkdir(p->folder, 0777) == 0;
    return (p->made_folder || errno == EEXIST || refuse(p->folder, error)) &&
           check_empty(p->folder, error) &&
           (realpath(p->folder, p->real.path) || refuse(p->folder, error));
}

// By lines, so that a title is found whole. Errors are left in the streams.
static void copy_stream(FILE *from, FILE *to, const char *title) {
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length; (length = getline(&line, &capacity, from)) > 0;) {
        const char *mark = title ? strstr(line, STARTER_TITLE) : NULL;
        fwrite(line, 1, (size_t)(mark ? mark - line : length), to);
        if (mark) {
            quote_for_c(to, title);
            fputs(mark + strlen(STARTER_TITLE), to);
        }
    }
    free(line);
}

static bool copy_file(project *p, const char *source, const char *path, const char *title,
                      goral_error *error) {
    FILE *from = fopen(source, "rb");
    if (!from)
        return refuse(source, error);
    FILE *to = fopen(path, "wbx");
    bool done = to || refuse(path, error);
    if (done) {
        p->parts_made++;
        copy_stream(from, to, title);
        done = (feof(from) || refuse(source, error)) && (!ferror(to) || refuse(path, error));
        if (fclose(to) != 0 && done)
            done = refuse(path, error);
    }
    fclose(from);
    return done;
}

static bool make_part(project *p, size_t index, goral_error *error) {
    place path, source;
    if (!place_within(&path, p->folder, parts[index].name, error))
        return false;
    if (parts[index].source)
        return place_of_data(&source, parts[index].source, error) &&
               copy_file(p, source.path, path.path,
                         parts[index].has_title ? strrchr(p->real.path, '/') + 1 : NULL, error);
    if (mkdir(path.path, 0777) != 0)
        return refuse(path.path, error);
    p->parts_made++;
    return true;
}

// Removes only what this run made.
static void take_back(project *p) {
    place path;
    goral_error unused;
    while (p->parts_made > 0)
        if (place_within(&path, p->folder, parts[--p->parts_made].name, &unused))
            remove(path.path);
    if (p->made_folder)
        remove(p->folder);
}

static void print_next_steps(const char *folder, const char *prefix) {
    printf("The game is made. To build it and play:\n\n  cd %s", folder[0] == '-' ? "./" : "");
    quote_for_shell(stdout, folder);
    fputs("\n  cmake -B build", stdout);
    if (strcmp(prefix, "/usr") != 0) {
        fputs(" -DCMAKE_PREFIX_PATH=", stdout);
        quote_for_shell(stdout, prefix);
    }
    fputs("\n  cmake --build build\n"
          "  build/game\n\n"
          "Its rules are in main.c. To change its level:\n\n"
          "  goral edit assets/level.json\n",
          stdout);
}

static bool run(const void *given, goral_error *error) {
    project p = {.folder = ((const arguments *)given)->folder};
    place prefix;
    bool done = place_of_prefix(&prefix, error) && open_folder(&p, error);
    for (size_t i = 0; done && i < COUNT_OF(parts); i++)
        done = make_part(&p, i, error);
    if (!done) {
        take_back(&p);
        return false;
    }
    print_next_steps(p.folder, prefix.path);
    if (strpbrk(p.real.path, "\";\\"))
        fputs("warning: CMake cannot build in a path that holds \", ; or \\. Move the folder "
              "first; the "
              "game keeps its title.\n",
              stderr);
    return true;
}

const command new_command = {
    .name = "new",
    .summary = "Make a small game to start from",
    .details = "It writes main.c, CMakeLists.txt and a level, and prints the commands that build\n"
               "and run them. The folder's name is the game's title.\n",
    .examples = "  goral new gems\n",
    .options = options,
    .arguments_size = sizeof(arguments),
    .run = run,
};
