// Objects' names and notes.
#include "scene/names.h"

#include <stdio.h>

bool gr_scene_set_text(goral_scene *scene, uint32_t *number, const char *text) {
    uint32_t fresh = 0;
    if (text && *text) {
        fresh = gr_interner_add_text(&scene->texts, &scene->allocator, text);
        if (!fresh)
            return false;
    }
    gr_interner_drop(&scene->texts, &scene->allocator, *number);
    *number = fresh;
    return true;
}

// ---- Notes

static gr_notes *notes_of(const goral_scene *scene, uint32_t slot) {
    uint32_t index = gr_members_find(&scene->noted, slot);
    return index == GR_ABSENT ? NULL : &scene->notes.items[index];
}

static gr_notes *need_notes(goral_scene *scene, uint32_t slot) {
    uint32_t index = gr_members_find(&scene->noted, slot);
    if (index != GR_ABSENT)
        return &scene->notes.items[index];
    index = scene->noted.slots.count;
    if (!gr_array_reserve(&scene->allocator, &scene->notes, (size_t)index + 1) ||
        !gr_members_add(&scene->noted, &scene->allocator, slot))
        return NULL;
    scene->notes.items[index] = (gr_notes){0};
    return &scene->notes.items[index];
}

uint32_t gr_object_note_number(const goral_scene *scene, uint32_t slot, gr_note_kind kind) {
    const gr_notes *notes = notes_of(scene, slot);
    return notes ? notes->texts[kind] : 0;
}

const char *gr_object_note(const goral_scene *scene, uint32_t slot, gr_note_kind kind) {
    return gr_interner_bytes(&scene->texts, gr_object_note_number(scene, slot, kind));
}

uint32_t gr_object_origin(const goral_scene *scene, uint32_t slot) {
    const gr_notes *notes = notes_of(scene, slot);
    return notes ? notes->origin : 0;
}

bool gr_object_set_note(goral_scene *scene, uint32_t slot, gr_note_kind kind, const char *text) {
    if ((!text || !*text) && !notes_of(scene, slot))
        return true;
    gr_notes *notes = need_notes(scene, slot);
    return notes && gr_scene_set_text(scene, &notes->texts[kind], text);
}

bool gr_object_set_origin(goral_scene *scene, uint32_t slot, uint32_t origin) {
    if (!origin && !notes_of(scene, slot))
        return true;
    gr_notes *notes = need_notes(scene, slot);
    if (notes)
        notes->origin = origin;
    return notes != NULL;
}

uint32_t gr_object_edition(const goral_scene *scene, uint32_t slot) {
    const gr_notes *notes = notes_of(scene, slot);
    return notes ? notes->edition : 0;
}

bool gr_object_set_edition(goral_scene *scene, uint32_t slot, uint32_t edition) {
    gr_notes *notes = edition ? need_notes(scene, slot) : notes_of(scene, slot);
    if (notes)
        notes->edition = edition;
    return notes || !edition;
}

void gr_object_forget_prefab(goral_scene *scene, uint32_t slot) {
    gr_object_set_origin(scene, slot, 0);
    gr_object_set_note(scene, slot, GR_NOTE_PREFAB, NULL);
    gr_object_set_note(scene, slot, GR_NOTE_COPY_OF, NULL);
}

void gr_object_forget_names(goral_scene *scene, uint32_t slot) {
    gr_scene_set_text(scene, &scene->names.items[slot], NULL);
    uint32_t index = gr_members_find(&scene->noted, slot);
    if (index == GR_ABSENT)
        return;
    for (int kind = 0; kind < GR_NOTE_KINDS; kind++)
        gr_scene_set_text(scene, &scene->notes.items[index].texts[kind], NULL);
    scene->notes.items[index] = scene->notes.items[gr_members_remove(&scene->noted, index)];
}

// ---- Public

static const char *name_of(const goral_scene *scene, uint32_t slot) {
    uint32_t text = scene->names.items[slot];
    return text ? gr_interner_bytes(&scene->texts, text) : "";
}

const char *goral_object_name(const goral_scene *scene, goral_object object) {
    return name_of(scene, gr_hierarchy_slot(&scene->tree, object));
}

const char *goral_object_id(const goral_scene *scene, goral_object object) {
    const char *id = gr_object_note(scene, gr_hierarchy_slot(&scene->tree, object), GR_NOTE_ID);
    return id ? id : "";
}

bool goral_object_set_name(goral_scene *scene, goral_object object, const char *name) {
    uint32_t slot = gr_scene_slot(scene, object);
    return slot && (gr_scene_set_text(scene, &scene->names.items[slot], name) ||
                    gr_scene_out_of_memory(scene));
}

bool goral_object_set_id(goral_scene *scene, goral_object object, const char *id) {
    uint32_t slot = gr_scene_slot(scene, object);
    return slot &&
           (gr_object_set_note(scene, slot, GR_NOTE_ID, id) || gr_scene_out_of_memory(scene));
}

static size_t write_path(const goral_scene *scene, uint32_t slot, char *buffer, size_t size) {
    uint32_t parent = scene->tree.links.items[slot].parent;
    size_t at = parent ? write_path(scene, parent, buffer, size) : 0;
    size_t room = at < size ? size - at : 0;
    return at + (size_t)snprintf(room ? buffer + at : NULL, room, "%s%s", parent ? "/" : "",
                                 name_of(scene, slot));
}

size_t goral_object_path(const goral_scene *scene, goral_object object, char *buffer, size_t size) {
    return write_path(scene, gr_hierarchy_slot(&scene->tree, object), buffer, size);
}
