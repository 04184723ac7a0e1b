// Takes pictures of a scene with no display, and writes them as a PNG or a GIF.
#include "film.h"

#include "report.h"

#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum {
    MOST_PICTURES = 100000
};

film_format film_format_of(const char *path) {
    const char *extension = strrchr(path, '.');
    if (extension && strcasecmp(extension, ".png") == 0)
        return FILM_PNG;
    return extension && strcasecmp(extension, ".gif") == 0 ? FILM_GIF : FILM_UNKNOWN;
}

// So that a mistyped folder is heard of before a long render, not after it.
static bool check_folder(const char *path, goral_error *error) {
    char *copy = strdup(path);
    bool writable = copy && access(dirname(copy), W_OK) == 0;
    int cause = errno;
    free(copy);
    return writable || fail(error, "%s: %s", path, strerror(cause));
}

bool film_begin(film *out, goral_scene *scene, goral_size size, int64_t pictures,
                goral_error *error) {
    out->size = size;
    if (!out->path)
        return true;
    if (pictures > MOST_PICTURES)
        return fail(error, "%s: a GIF may have %d frames; lower --duration or --fps", out->path,
                    MOST_PICTURES);
    if (!check_folder(out->path, error))
        return false;
    out->meter = progress_begin("Rendering frame", pictures);
    if (film_format_of(out->path) == FILM_GIF) {
        out->gif = goral_gif_create(NULL, error);
        if (!out->gif)
            return false;
    }
    out->app = goral_app_create(&(goral_app_desc){.headless = true, .log = warning_log()}, error);
    if (out->app)
        goral_app_set_scene(out->app, scene);
    return out->app != NULL;
}

bool film_take(film *out, double seconds, goral_error *error) {
    if (!out->path)
        return true;
    goral_error cause;
    goral_image *picture = goral_app_capture(out->app, out->size, &cause);
    if (!picture)
        return fail(error, "%s: %s", out->path, cause.message);
    bool kept = out->gif ? goral_gif_add(out->gif, picture, seconds, error)
                         : goral_image_save_png(picture, out->path, error);
    goral_image_release(picture);
    out->seconds += seconds;
    if (kept && out->gif)
        progress_update(&out->meter, ++out->taken);
    return kept;
}

bool film_finish(film *out, goral_error *error) {
    if (out->gif && !goral_gif_save(out->gif, out->path, error))
        return false;
    progress_end(&out->meter);
    out->meter = (progress){0};
    fprintf(stderr, "Wrote %s: %dx%d", out->path, out->size.width, out->size.height);
    if (out->gif)
        fprintf(stderr, ", %" PRId64 " frame%s, %g s", out->taken, plural(out->taken),
                out->seconds);
    fputc('\n', stderr);
    return true;
}

void film_close(film *out) {
    progress_end(&out->meter);
    goral_gif_destroy(out->gif);
    goral_app_destroy(out->app);
}
