// Loads the FILE that every command takes, and finds what the user names in it.
#include "document.h"

#include "hierarchy.h"
#include "report.h"

#include <goral/codecs.h>

#include <stdlib.h>

const char *source_check(const void *arguments) {
    const source *from = arguments;
    return from->fps.set && !from->grid.width ? "--fps times the frames of --grid, which is missing"
                                              : NULL;
}

static bool load(document *opened, const source *from, goral_error *error) {
    goral_assets *assets = opened->assets;
    goral_file_kind kind = goral_assets_identify(assets, from->path, error);
    if (kind == GORAL_FILE_UNKNOWN)
        return false;
    if (from->grid.width && kind != GORAL_FILE_IMAGE)
        return fail(error, "%s: --grid cuts a plain image, and this is a %s", from->path,
                    kind == GORAL_FILE_SCENE   ? "scene"
                    : kind == GORAL_FILE_MAP   ? "map"
                    : kind == GORAL_FILE_MODEL ? "model"
                                               : "sheet with frames of its own");
    if (kind == GORAL_FILE_MAP) {
        opened->map = goral_map_retain(goral_map_load(assets, from->path, error));
        return opened->map != NULL;
    }
    if (kind == GORAL_FILE_MODEL) {
        opened->model = goral_model_retain(goral_model_load(assets, from->path, error));
        return opened->model != NULL;
    }
    if (kind == GORAL_FILE_SCENE)
        return goral_scene_load(opened->scene, assets, from->path, error);

    goral_grid grid = {.cell = from->grid};
    const goral_sheet *sheet =
        from->grid.width ? goral_sheet_load_grid(assets, from->path, &grid, from->fps.value, error)
                         : goral_sheet_load(assets, from->path, error);
    opened->sheet = sheet ? goral_sheet_retain(sheet) : NULL;
    return sheet != NULL;
}

static bool load_clips(document *opened, const char *path, goral_error *error) {
    if (!opened->model)
        return fail(error, "%s: --clips is for a model, and this is not one", opened->path);
    opened->clips_path = path;
    opened->clips = goral_model_retain(goral_model_load(opened->assets, path, error));
    return opened->clips && (goral_model_contents(opened->clips)->clip_count ||
                             fail(error, "%s: it has no clips", path));
}

static bool fill(document *opened, const source *from, goral_jobs jobs, goral_error *error) {
    opened->scene =
        goral_scene_create(&(goral_scene_desc){.log = warning_log(), .jobs = jobs}, error);
    return opened->scene && load(opened, from, error) &&
           (!from->clips || load_clips(opened, from->clips, error));
}

bool document_open(document *opened, const source *from, goral_files files, goral_jobs jobs,
                   goral_error *error) {
    goral_assets_desc assets = {.files = files, .codecs = goral_codecs_all(), .log = warning_log()};
    *opened = (document){.path = from->path, .assets = goral_assets_create(&assets, error)};
    return opened->assets && fill(opened, from, jobs, error);
}

bool document_open_again(document *opened, const source *from, goral_assets *assets,
                         goral_error *error) {
    *opened = (document){.path = from->path, .assets = assets};
    return fill(opened, from, (goral_jobs){0}, error);
}

void document_close(document *opened) {
    goral_scene_destroy(opened->scene);
    goral_sheet_release(opened->sheet);
    goral_map_release(opened->map);
    goral_model_release(opened->model);
    goral_model_release(opened->clips);
    goral_assets_destroy(opened->assets);
    *opened = (document){0};
}

bool document_check(const document *opened, bool succeeded, goral_error *error) {
    return succeeded ||
           fail(error, "%s: %s", opened->path, goral_scene_error(opened->scene)->message);
}

static bool refuse_scene(const document *opened, const char *option_name, const char *suited,
                         goral_error *error) {
    return fail(error, "%s: %s is for %s, and this is a %s", opened->path, option_name, suited,
                opened->map     ? "map"
                : opened->model ? "model"
                                : "scene");
}

bool document_find_clip(const document *opened, const char *name, int32_t *clip,
                        goral_error *error) {
    int32_t count = goral_sheet_clip_count(opened->sheet);
    *clip = name ? goral_sheet_find_clip(opened->sheet, name) : count ? 0 : -1;
    if (!name || *clip >= 0)
        return true;
    if (!opened->sheet)
        return refuse_scene(opened, "--clip", opened->model ? "a sheet" : "a sheet or a model",
                            error);
    (void)fail(error, "%s: no clip is named \"%s\"; the sheet has ", opened->path, name);
    name_list names = {.error = error};
    for (int32_t i = 0; i < count; i++)
        name_list_add(&names, goral_sheet_clip(opened->sheet, i)->name);
    name_list_end(&names);
    return false;
}

bool document_find_motion(const document *opened, const char *name, bool must_move, int32_t *clip,
                          goral_error *error) {
    const goral_model *donor = document_donor(opened);
    *clip = (must_move || opened->clips) && goral_model_contents(donor)->clip_count ? 0 : -1;
    if (!name)
        return true;
    goral_error cause;
    const goral_clip *found = goral_model_find_clip(donor, name, &cause);
    if (!found)
        return fail(error, "%s: %s", opened->clips ? opened->clips_path : opened->path,
                    cause.message);
    for (*clip = 0; goral_model_clips(donor)[*clip].clip != found;)
        ++*clip;
    return true;
}

bool document_find_frame(const document *opened, const char *name, int32_t *frame,
                         goral_error *error) {
    if (!opened->sheet)
        return refuse_scene(opened, "--frame", "a sheet", error);
    int32_t count = goral_sheet_frame_count(opened->sheet);
    char *end;
    long number = strtol(name, &end, 10);
    bool numbered = !*end && number >= 0 && number < count;
    *frame = numbered ? (int32_t)number : goral_sheet_find_frame(opened->sheet, name);
    if (*frame >= 0)
        return true;
    (void)fail(error, "%s: there is no frame \"%s\"; the sheet has ", opened->path, name);
    append(error, count > 1 ? "frames 0 to %d" : "only frame %d", count - 1);
    if (!*end)
        return false;
    append(error, ", named ");
    name_list names = {.error = error};
    for (int32_t i = 0; i < count; i++)
        name_list_add(&names, goral_sheet_frame(opened->sheet, i)->name);
    name_list_end(&names);
    return false;
}

bool document_find_object(const document *opened, const char *name, goral_object *object,
                          goral_error *error) {
    *object = goral_object_find(opened->scene, name);
    if (goral_object_exists(opened->scene, *object))
        return true;
    (void)fail(error, "%s: no object is named \"%s\"; the scene has ", opened->path, name);
    name_list names = {.error = error};
    for (walk at = {.scene = opened->scene}; walk_next(&at);) {
        const char *known = goral_object_name(at.scene, at.object);
        known = *known ? known : goral_object_id(at.scene, at.object);
        if (*known)
            name_list_add(&names, known);
    }
    name_list_end(&names);
    return false;
}
