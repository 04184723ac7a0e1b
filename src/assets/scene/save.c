// Saves a scene as how it differs from the defaults and, inside a prefab, from a fresh copy of
// that.
#include "assets/cache.h"
#include "assets/json_writer.h"
#include "assets/references.h"
#include "assets/scene/actions.h"
#include "assets/scene/object_keys.h"
#include "assets/scene/pickable.h"
#include "assets/scene/read_objects.h"
#include "assets/scene/started.h"
#include "assets/scene/units.h"
#include "assets/scene/unknown.h"
#include "assets/scene/write_fields.h"
#include "scene/animation/attachment.h"
#include "scene/components.h"
#include "scene/environment.h"
#include "scene/fields.h"
#include "scene/layers.h"
#include "scene/objects.h"
#include "scene/pool.h"
#include "scene/settings.h"

typedef struct saver {
    gr_field_writer writer;
    const goral_scene *scene;
    goral_scene *fresh; // one copy of each prefab, placed at the top; or null
    uint32_t at_fault;  // the innermost object that could not be written
} saver;

// An object, and its counterpart in `fresh` if a prefab made it. `root` placed that prefab.
typedef struct pair {
    uint32_t slot, fresh_slot;
    uint32_t root;
    gr_finder *fresh; // beneath the fresh copy's root
} pair;

static bool write_object(saver *s, json_t *array, uint32_t slot);

static bool put(saver *s, json_t *into, const char *key, json_t *value) {
    return gr_json_put(&s->writer, into, key, value);
}

// Puts an empty object or array under a key, and gives it for filling.
static json_t *open_container(saver *s, json_t *into, const char *key, json_t *container) {
    if (!container)
        gr_out_of_memory(s->writer.error);
    return put(s, into, key, container) ? container : NULL;
}

static void drop_if_empty(json_t *from, const char *key) {
    const json_t *value = json_object_get(from, key);
    if (!json_object_size(value) && !json_array_size(value))
        json_object_del(from, key);
}

// ---- An object's own keys

static bool refer_alike(const saver *s, pair p, goral_object object, goral_object inherited) {
    uint32_t slot = gr_hierarchy_slot(&s->scene->tree, object);
    uint32_t fresh = p.fresh_slot ? gr_hierarchy_slot(&s->fresh->tree, inherited) : 0;
    if (!slot || !fresh)
        return slot == fresh;
    for (; slot && fresh != p.fresh->root; fresh = s->fresh->tree.links.items[fresh].parent) {
        if (gr_object_origin(s->scene, slot) != gr_object_origin(s->fresh, fresh))
            return false;
        slot = s->scene->tree.links.items[slot].parent;
    }
    return slot == p.root;
}

// With no `base`, it writes every field.
static bool write_changes(saver *s, json_t *into, pair p, const goral_field *fields, int32_t count,
                          const void *now, const void *base) {
    for (const goral_field *field = fields; field < fields + count; field++) {
        bool same = !base ? false
                    : field->type == GORAL_FIELD_OBJECT
                        ? refer_alike(s, p, *(goral_object *)gr_field_value(field, now),
                                      *(goral_object *)gr_field_value(field, base))
                        : gr_field_equal(field, now, base);
        if (!same &&
            !put(s, into, field->name, gr_field_write_change(&s->writer, field, now, base)))
            return false;
    }
    return true;
}

static bool write_name(saver *s, json_t *into, const char *key, pair p,
                       const char *(*get)(const goral_scene *, goral_object)) {
    const char *now = get(s->scene, gr_hierarchy_object(&s->scene->tree, p.slot));
    const char *base =
        p.fresh_slot ? get(s->fresh, gr_hierarchy_object(&s->fresh->tree, p.fresh_slot)) : "";
    return strcmp(now, base) == 0 || put(s, into, key, gr_text_write(&s->writer, now));
}

static bool write_placement(saver *s, json_t *into, pair p) {
    if (gr_is_attached(s->scene, p.slot))
        return true;
    goral_transform now = gr_object_transform(s->scene, p.slot);
    goral_transform base =
        p.fresh_slot ? gr_object_transform(s->fresh, p.fresh_slot) : gr_no_transform;
    const float scale[] = {now.scale.x, now.scale.y, now.scale.z};
    bool same_scale =
        scale[0] == base.scale.x && scale[1] == base.scale.y && scale[2] == base.scale.z;
    bool even = scale[0] == scale[1] && scale[0] == scale[2];
    return write_changes(s, into, p, gr_placement_fields, GR_COUNT_OF(gr_placement_fields), &now,
                         &base) &&
           (same_scale || put(s, into, "scale", gr_floats_write(&s->writer, scale, even ? 1 : 3)));
}

static bool write_component(saver *s, json_t *into, pair p, uint32_t type_index) {
    const gr_type *type = s->scene->types.items[type_index];
    gr_description room;
    gr_description fresh_room;
    const void *now = type->calls->describe(s->scene, type, p.slot, &room);
    const void *inherited = p.fresh_slot
                                ? type->calls->describe(s->fresh, s->fresh->types.items[type_index],
                                                        p.fresh_slot, &fresh_room)
                                : NULL;
    if (!now)
        return !inherited || put(s, into, type->name, json_null());
    if (!type->name)
        return gr_fail(s->writer.error, GORAL_ERROR_ARGUMENT,
                       "a behaviour with no name cannot be saved; give it one");
    const gr_pool *pool = type->kind == GR_TYPE_ENGINE ? NULL : (const gr_pool *)type;
    if (pool && type->size && !type->field_count && !pool->calls.start)
        return gr_fail(s->writer.error, GORAL_ERROR_ARGUMENT,
                       "\"%s\" has data but no field table, so its data would be lost", type->name);
    const void *base = inherited                       ? inherited
                       : pool && pool->writes_defaults ? NULL
                                                       : type->defaults;
    const goral_field *table = type->fields;
    int32_t count = type->field_count;
    if (type->is_list) {
        static const gr_description blank;
        if (gr_field_list(table, now).count > 1 || gr_field_list(table, base).count > 1)
            return gr_field_equal(table, now, base) ||
                   put(s, into, type->name, gr_field_write(&s->writer, table, now));
        now = gr_field_list(table, now).items;
        base = inherited ? (const void *)gr_field_list(table, base).items : &blank;
        count = table->item_field_count;
        table = table->item_fields;
    }
    json_t *fields = open_container(s, into, type->name, json_object());
    if (!fields)
        return false;
    if (!write_changes(s, fields, inherited ? p : (pair){.slot = p.slot}, table, count, now,
                       base)) {
        gr_error_prefix(s->writer.error, "%s", type->name);
        return false;
    }
    if (inherited)
        drop_if_empty(into, type->name);
    return true;
}

static bool note_inherited(saver *s, json_t *object, const json_t *group, pair p, uint32_t index) {
    const gr_type *type = p.fresh_slot ? s->fresh->types.items[index] : NULL;
    const json_t *written = type ? json_object_get(group, type->name) : NULL;
    gr_description room;
    return !written || json_is_null(written) ||
           !type->calls->describe(s->fresh, type, p.fresh_slot, &room) ||
           gr_json_append(&s->writer, object, GR_INHERITS_KEY, type->name);
}

static bool write_components(saver *s, json_t *into, pair p) {
    for (gr_type_kind kind = GR_TYPE_ENGINE; kind <= GR_TYPE_BEHAVIOUR; kind++) {
        const char *key = gr_group_key(kind);
        json_t *group = key ? open_container(s, into, key, json_object()) : into;
        if (!group)
            return false;
        for (uint32_t i = 0; i < s->scene->types.count; i++)
            if (s->scene->types.items[i]->kind == kind &&
                !(write_component(s, group, p, i) && note_inherited(s, into, group, p, i)))
                return false;
        if (key)
            drop_if_empty(into, key);
    }
    return true;
}

static bool write_own_keys(saver *s, json_t *into, pair p) {
    const char *inherited =
        p.fresh_slot ? gr_object_note(s->fresh, p.fresh_slot, GR_NOTE_UNKNOWN) : NULL;
    bool written = write_name(s, into, "name", p, goral_object_name) &&
                   write_name(s, into, "id", p, goral_object_id) && write_placement(s, into, p) &&
                   gr_pickable_write(&s->writer, into, gr_pickable_in(s->scene, p.slot),
                                     p.fresh_slot ? gr_pickable_in(s->fresh, p.fresh_slot)
                                                  : (gr_pickable){0}) &&
                   write_components(s, into, p) && gr_started_write(&s->writer, into, p.slot) &&
                   (gr_unknown_restore(into, gr_object_note(s->scene, p.slot, GR_NOTE_UNKNOWN),
                                       inherited, s->scene, p.slot) ||
                    gr_out_of_memory(s->writer.error));
    s->at_fault = written ? 0 : p.slot;
    return written;
}

// ---- Children and prefabs

// Writes `first` and the siblings after it.
static bool write_siblings(saver *s, json_t *into, const char *key, uint32_t first) {
    json_t *array = first ? open_container(s, into, key, json_array()) : into;
    for (uint32_t slot = first; array && slot; slot = s->scene->tree.links.items[slot].next)
        if (!write_object(s, array, slot))
            return false;
    return array != NULL;
}

static bool write_overrides(saver *s, json_t *into, json_t *overrides, pair p);

// With no `slot`, the object has been removed.
static bool write_override(saver *s, json_t *overrides, pair p) {
    const char *path = gr_finder_reference(p.fresh, p.fresh_slot, &s->writer.arena);
    if (!path)
        return gr_out_of_memory(s->writer.error);
    if (!p.slot)
        return put(s, overrides, path, json_null());
    json_t *changes = open_container(s, overrides, path, json_object());
    if (!changes || !write_own_keys(s, changes, p) || !write_overrides(s, changes, overrides, p))
        return false;
    drop_if_empty(overrides, path);
    return true;
}

// A prefab's objects keep their order and come before any that were added, so one walk along both
// lists of children pairs them.
static bool write_overrides(saver *s, json_t *into, json_t *overrides, pair p) {
    uint32_t child = s->scene->tree.links.items[p.slot].first_child;
    for (uint32_t fresh = s->fresh->tree.links.items[p.fresh_slot].first_child; fresh;
         fresh = s->fresh->tree.links.items[fresh].next) {
        bool is_there =
            child && gr_object_origin(s->scene, child) == gr_object_origin(s->fresh, fresh);
        if (!write_override(s, overrides, (pair){is_there ? child : 0, fresh, p.root, p.fresh}))
            return false;
        child = is_there ? s->scene->tree.links.items[child].next : child;
    }
    return write_siblings(s, into, "children", child);
}

static bool has_same_note(const saver *s, uint32_t slot, uint32_t fresh, gr_note_kind kind) {
    const char *own = gr_object_note(s->scene, slot, kind),
               *other = gr_object_note(s->fresh, fresh, kind);
    return own && other ? strcmp(own, other) == 0 : own == other;
}

// Of the files as they were when the object was placed, which a reload may have changed since.
static uint32_t fresh_copy(saver *s, uint32_t slot) {
    goral_error *error = s->writer.error;
    if (!s->fresh) {
        s->fresh = goral_scene_create(&(goral_scene_desc){.allocator = s->scene->lasting}, error);
        if (!s->fresh || !gr_types_copy(s->fresh, s->scene, error))
            return 0;
    }
    uint32_t edition = gr_object_edition(s->scene, slot);
    for (uint32_t root = s->fresh->tree.links.items[0].first_child; root;
         root = s->fresh->tree.links.items[root].next)
        if (has_same_note(s, slot, root, GR_NOTE_PREFAB) &&
            has_same_note(s, slot, root, GR_NOTE_COPY_OF) &&
            gr_object_edition(s->fresh, root) == edition)
            return root;
    const goral_log silent = {0};
    gr_placing p = {{gr_object_note(s->scene, slot, GR_NOTE_PREFAB), &silent, error},
                    gr_object_create(s->fresh, 0, error),
                    .copy_of = gr_object_note(s->scene, slot, GR_NOTE_COPY_OF),
                    .edition = edition};
    return p.root && gr_prefab_read(s->fresh, s->writer.assets, p, s->writer.path) &&
                   gr_object_set_edition(s->fresh, p.root, edition)
               ? p.root
               : 0;
}

// With "copy_of", it stays what it is if the prefab's file is given further objects. Its name is
// its own from now on, since paths go by that.
static bool write_source(saver *s, json_t *into, uint32_t slot) {
    const char *copy_of = gr_object_note(s->scene, slot, GR_NOTE_COPY_OF);
    const char *name = goral_object_name(s->scene, gr_hierarchy_object(&s->scene->tree, slot));
    const char *written =
        gr_assets_relative_path(s->writer.assets, &s->writer.arena, s->writer.path,
                                gr_object_note(s->scene, slot, GR_NOTE_PREFAB));
    return (written || gr_out_of_memory(s->writer.error)) &&
           put(s, into, "prefab", gr_text_write(&s->writer, written)) &&
           (!copy_of || (put(s, into, "copy_of", gr_text_write(&s->writer, copy_of)) &&
                         put(s, into, "name", gr_text_write(&s->writer, name))));
}

static bool write_prefab(saver *s, json_t *into, uint32_t slot) {
    uint32_t fresh = fresh_copy(s, slot);
    gr_finder finder = {.scene = s->fresh, .root = fresh};
    pair p = {slot, fresh, slot, &finder};
    if (!fresh || !write_source(s, into, slot) || !write_own_keys(s, into, p))
        return false;
    // Overrides whose objects are gone are there already, as unknown keys.
    json_t *overrides = json_object_get(into, "overrides");
    overrides = overrides ? overrides : open_container(s, into, "overrides", json_object());
    bool done = overrides && write_overrides(s, into, overrides, p);
    gr_finder_free(&finder);
    drop_if_empty(into, "overrides");
    return done;
}

static bool write_object(saver *s, json_t *array, uint32_t slot) {
    json_t *object = open_container(s, array, NULL, json_object());
    if (object && gr_object_note(s->scene, slot, GR_NOTE_PREFAB))
        return write_prefab(s, object, slot);
    return object && write_own_keys(s, object, (pair){.slot = slot}) &&
           write_siblings(s, object, "children", s->scene->tree.links.items[slot].first_child);
}

// ---- The file

static bool write_sections(saver *s, json_t *top) {
    for (const gr_section *section = gr_sections; section < gr_sections + GR_SECTION_COUNT;
         section++) {
        if (gr_section_is_zero(section, &s->scene->settings))
            continue;
        json_t *object = open_container(s, top, section->name, json_object());
        if (!object ||
            !write_changes(s, object, (pair){0}, section->fields, section->field_count,
                           gr_section_in(section, &s->scene->settings), section->defaults))
            return false;
    }
    return true;
}

static bool write_top(saver *s, json_t *top) {
    const goral_scene *scene = s->scene;
    goral_scene_settings settings = scene->settings;
    if (!goral_object_equal(settings.camera, goral_scene_camera(scene)))
        settings.camera = (goral_object){0};
    gr_layer_list layers = gr_scene_layers(scene);
    if (!top)
        return gr_out_of_memory(s->writer.error);
    return write_changes(s, top, (pair){0}, gr_settings_fields, GR_SETTINGS_FIELD_COUNT, &settings,
                         &(goral_scene_settings){0}) &&
           write_changes(s, top, (pair){0}, &gr_layers_field, 1, &layers, &(gr_layer_list){0}) &&
           write_sections(s, top) &&
           gr_actions_write(&s->writer, top, scene->bindings.items, scene->bindings.count) &&
           (gr_unknown_restore(top, gr_interner_bytes(&scene->texts, scene->unknown_keys), NULL,
                               scene, 0) ||
            gr_out_of_memory(s->writer.error)) &&
           write_siblings(s, top, "objects", scene->tree.links.items[0].first_child);
}

static bool to_text(saver *s, gr_byte_array *text) {
    json_t *top = json_pack("{si}", "goral", GR_SCENE_FILE_VERSION);
    bool written = write_top(s, top) && (gr_json_write(top, &s->scene->allocator, text) ||
                                         gr_out_of_memory(s->writer.error));
    json_decref(top);
    if (written)
        return true;
    const char *object =
        s->at_fault ? gr_finder_reference(&s->writer.finder, s->at_fault, &s->writer.arena) : NULL;
    if (object)
        gr_error_prefix(s->writer.error, "object \"%s\"", object);
    gr_error_prefix(s->writer.error, "%s", s->writer.path);
    return false;
}

bool goral_scene_save(const goral_scene *scene, goral_assets *assets, const char *path,
                      goral_error *error) {
    gr_call call;
    if (!gr_call_begin(&call, assets, path))
        return gr_call_end(&call, assets, false, error);
    saver s = {.writer = {scene,
                          assets,
                          call.path.text,
                          {.allocator = scene->allocator},
                          &call.error,
                          {.scene = scene}},
               .scene = scene};
    gr_byte_array text = {0};
    bool saved = to_text(&s, &text) &&
                 gr_assets_write(assets, call.path.text, text.items, text.count, &call.error);
    gr_array_free(&scene->allocator, &text);
    goral_scene_destroy(s.fresh);
    gr_finder_free(&s.writer.finder);
    gr_arena_free(&s.writer.arena);
    return gr_call_end(&call, assets, saved, error);
}
