// Loads a scene file in place of a scene's objects, or places one among them.
#include "assets/cache.h"
#include "assets/references.h"
#include "assets/scene/actions.h"
#include "assets/scene/read_objects.h"
#include "assets/scene/unknown.h"
#include "scene/actions.h"
#include "scene/environment.h"
#include "scene/layers.h"
#include "scene/names.h"
#include "scene/objects.h"
#include "scene/rewind/past.h"
#include "scene/settings.h"

// All that a file says about the scene as a whole.
typedef struct header {
    goral_scene_settings settings;
    gr_layer_list layers;
    gr_bindings bindings;
    uint32_t unknown_keys;
} header;

static bool read_layers(gr_scene_reader *r, gr_json at, header *h) {
    return !at.value ||
           (gr_field_read(&r->fields, at, &gr_layers_field, &h->layers) &&
            (gr_layers_admit(r->fields.scene, h->layers, r->file.error) || gr_json_blame(at)));
}

static bool read_sections(gr_scene_reader *r, const gr_json *top, goral_scene_settings *settings) {
    for (const gr_section *section = gr_sections; section < gr_sections + GR_SECTION_COUNT;
         section++) {
        gr_json at = gr_json_key(top, section->name);
        if (at.value &&
            !gr_fields_read(
                &r->fields, at, section->fields, section->field_count, section->defaults,
                memcpy(gr_section_in(section, settings), section->defaults, section->size), NULL))
            return false;
    }
    return true;
}

static bool read_header(gr_scene_reader *r, const gr_json *top, header *h) {
    static const char *const other_keys[] = {"goral",  "fog",     "sky",     "shadows",
                                             "layers", "actions", "objects", NULL};
    r->fields.owner_json = top;
    if (!gr_fields_read(&r->fields, *top, gr_settings_fields, GR_SETTINGS_FIELD_COUNT, NULL,
                        &h->settings, other_keys) ||
        !read_sections(r, top, &h->settings) ||
        !gr_actions_read(top, &r->arena.allocator, &h->bindings) ||
        !read_layers(r, gr_json_key(top, "layers"), h))
        return false;
    if (!gr_settings_check(&h->settings, r->file.error))
        return gr_json_blame(*top);
    if (!r->fields.unknown)
        return true;
    const char *text = gr_unknown_take(NULL, &r->fields.unknown, &r->arena);
    return (text && gr_scene_set_text(r->fields.scene, &h->unknown_keys, text)) ||
           gr_out_of_memory(r->file.error) || gr_json_blame(*top);
}

// A saved game must still load after a prefab has been edited.
static bool check_camera(goral_scene *scene, const gr_json *top, goral_object *camera) {
    goral_camera_desc desc;
    gr_json at = gr_json_key(top, "camera");
    if (!camera->index || goral_camera_describe(scene, *camera, &desc))
        return true;
    if (!gr_object_origin(scene, camera->index) &&
        !gr_object_note(scene, camera->index, GR_NOTE_COPY_OF))
        return gr_json_fail(at, "that object has no camera");
    *camera = (goral_object){0};
    return gr_warn_once(scene, at, "its prefab gives that object no camera, so the first is used",
                        NULL);
}

// Nothing here can fail. The old objects' behaviours stop while the new are out of sight, and if
// one of them loads another file, that one wins.
static void take_over(goral_scene *scene, goral_object holder, header *h) {
    uint32_t load = ++scene->loads;
    gr_hierarchy_unlink(&scene->tree, holder.index);
    while (scene->loads == load && scene->tree.links.items[0].first_child)
        gr_object_destroy(scene, scene->tree.links.items[0].first_child);
    if (scene->loads != load)
        return;
    gr_past_note_load(scene);
    scene->settings = h->settings;
    gr_layers_replace(scene, h->layers);
    gr_scene_set_text(scene, &scene->unknown_keys, NULL);
    scene->unknown_keys = gr_interner_share(&scene->texts, h->unknown_keys);
    uint32_t slot = gr_hierarchy_slot(&scene->tree, holder);
    while (slot && scene->tree.links.items[slot].first_child)
        gr_object_move(scene, scene->tree.links.items[slot].first_child, 0);
}

// A saved game has the actions of the version that saved it, and the running game may know better.
static bool bind_actions(gr_scene_reader *r, gr_bindings bindings) {
    goral_scene *scene = r->fields.scene;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < bindings.count; i++)
        if (!gr_path_in_user_folder(r->file.path) ||
            !gr_scene_has_action(scene, bindings.items[i].action))
            bindings.items[kept++] = bindings.items[i];
    return gr_scene_bind(scene, bindings.items, kept, r->file.error);
}

// Tiles' colliders are made at the file's own scale, and not at that of the level before.
static bool read_objects(gr_scene_reader *r, gr_json top, goral_object holder, header *h) {
    float *scale = &r->fields.scene->settings.pixels_per_unit, before = *scale;
    *scale = h->settings.pixels_per_unit;
    bool read = gr_scene_read_objects(r, top, holder.index, 0, &h->settings);
    *scale = before;
    return read;
}

// The new objects are made beneath a holder, beside the old, which go only once all is well.
static bool replace(gr_scene_reader *r, gr_json top) {
    goral_scene *scene = r->fields.scene;
    if (!gr_scene_check_version(top))
        return false;
    goral_object holder =
        gr_hierarchy_object(&scene->tree, gr_object_create(scene, 0, r->file.error));
    if (!holder.index)
        return gr_json_blame(top);
    header h = {0};
    gr_interner_free(&scene->warnings, &scene->allocator);
    bool read = read_header(r, &top, &h) && read_objects(r, top, holder, &h) &&
                check_camera(scene, &top, &h.settings.camera) &&
                (bind_actions(r, h.bindings) || gr_json_blame(top));
    if (read)
        take_over(scene, holder, &h);
    goral_object_destroy(scene, holder);
    gr_scene_set_text(scene, &h.unknown_keys, NULL);
    gr_array_free(&scene->allocator, &h.bindings);
    return read;
}

bool goral_scene_load(goral_scene *scene, goral_assets *assets, const char *path,
                      goral_error *error) {
    gr_call call;
    json_t *json = gr_call_begin(&call, assets, path)
                       ? gr_assets_read_json(assets, call.path.text, &call.error)
                       : NULL;
    if (!json)
        return gr_call_end(&call, assets, false, error);
    gr_scene_reader reader;
    gr_scene_reader_begin(&reader, scene, assets,
                          (gr_json_file){call.path.text, &assets->log, &call.error});
    bool loaded = replace(&reader, (gr_json){.value = json, .file = &reader.file});
    gr_scene_reader_end(&reader);
    json_decref(json);
    return gr_call_end(&call, assets, loaded, error);
}

// The names come last, so that the prefab's own references cannot find them.
static bool place(goral_scene *scene, goral_assets *assets, gr_call *call, goral_object_desc desc,
                  uint32_t root) {
    gr_placing p = {
        {call->path.text, &assets->log, &call->error},
        root,
        .given = {true, goral_quat_dot(desc.rotation, desc.rotation) != 0, desc.scale.set}};
    return gr_prefab_read(scene, assets, p, NULL) &&
           (((!desc.name || gr_scene_set_text(scene, &scene->names.items[root], desc.name)) &&
             gr_object_set_note(scene, root, GR_NOTE_ID, desc.id)) ||
            gr_out_of_memory(&call->error));
}

goral_object goral_scene_place(goral_scene *scene, goral_assets *assets, const char *path,
                               const goral_object_desc *desc, goral_error *error) {
    goral_object_desc given = desc ? *desc : (goral_object_desc){0}, nameless = given;
    nameless.name = nameless.id = NULL;
    gr_call call;
    uint32_t root = gr_call_begin(&call, assets, path)
                        ? gr_object_create_from(scene, &nameless, &call.error)
                        : 0;
    if (root && !place(scene, assets, &call, given, root)) {
        gr_object_destroy(scene, root);
        root = 0;
    }
    gr_call_end(&call, assets, root, error);
    return gr_hierarchy_object(&scene->tree, root);
}
