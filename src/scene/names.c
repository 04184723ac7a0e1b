// Objects' names and notes, and finding an object by them.
#include "scene/names.h"

#include <stdio.h>
#include <stdlib.h>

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
    gr_notes *notes = notes_of(scene, slot);
    if (notes)
        return notes;
    uint32_t index = scene->noted.slots.count;
    if (!gr_array_reserve(&scene->allocator, &scene->notes, (size_t)index + 1) ||
        !gr_members_add(&scene->noted, &scene->allocator, slot))
        return NULL;
    scene->notes.items[index] = (gr_notes){0};
    return &scene->notes.items[index];
}

const char *gr_object_note(const goral_scene *scene, uint32_t slot, gr_note_kind kind) {
    const gr_notes *notes = notes_of(scene, slot);
    return notes ? gr_interner_bytes(&scene->texts, notes->texts[kind]) : NULL;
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

void gr_object_forget_names(goral_scene *scene, uint32_t slot) {
    gr_scene_set_text(scene, &scene->names.items[slot], NULL);
    uint32_t index = gr_members_find(&scene->noted, slot);
    if (index == GR_ABSENT)
        return;
    for (int kind = 0; kind < GR_NOTE_KINDS; kind++)
        gr_scene_set_text(scene, &scene->notes.items[index].texts[kind], NULL);
    scene->notes.items[index] = scene->notes.items[gr_members_remove(&scene->noted, index)];
}

// ---- Finding

// Every copy of a prefab brings the same ids, so an object that no prefab made comes first.
static uint32_t find_by_id(const goral_scene *scene, uint32_t root, uint32_t text) {
    uint32_t found = 0;
    for (uint32_t slot = root; (slot = gr_hierarchy_next(&scene->tree, slot, root));) {
        const gr_notes *notes = notes_of(scene, slot);
        if (!notes || notes->texts[GR_NOTE_ID] != text)
            continue;
        if (!notes->origin)
            return slot;
        found = found ? found : slot;
    }
    return found;
}

static uint32_t find_child(const goral_scene *scene, uint32_t parent, const char *name,
                           size_t length) {
    const gr_links *links = scene->tree.links.items;
    uint32_t child = links[parent].first_child;
    if (length > 1 && name[0] == '#' && strspn(name + 1, "0123456789") == length - 1) {
        for (unsigned long skip = strtoul(name + 1, NULL, 10); child && skip; skip--)
            child = links[child].next;
        return child;
    }
    uint32_t text = gr_interner_find(&scene->texts, name, length);
    while (text && child && scene->names.items[child] != text)
        child = links[child].next;
    return text ? child : 0;
}

static uint32_t find_by_path(const goral_scene *scene, uint32_t slot, const char *path) {
    for (path += *path == '/';; path++) {
        size_t length = strcspn(path, "/");
        slot = find_child(scene, slot, path, length);
        path += length;
        if (!slot || !*path)
            return slot;
    }
}

static uint32_t find_by_name(const goral_scene *scene, uint32_t root, uint32_t text) {
    uint32_t slot = gr_hierarchy_next(&scene->tree, root, root);
    while (slot && scene->names.items[slot] != text)
        slot = gr_hierarchy_next(&scene->tree, slot, root);
    return slot;
}

static bool is_an_id(const goral_scene *scene, uint32_t text) {
    for (uint32_t i = 0; text && i < scene->noted.slots.count; i++)
        if (scene->notes.items[i].texts[GR_NOTE_ID] == text)
            return true;
    return false;
}

uint32_t gr_object_find(const goral_scene *scene, uint32_t root, const char *text) {
    uint32_t number = gr_interner_find_text(&scene->texts, text);
    uint32_t slot = is_an_id(scene, number) ? find_by_id(scene, root, number) : 0;
    slot = slot ? slot : find_by_path(scene, root, text);
    return slot || !number ? slot : find_by_name(scene, root, number);
}

static const char *exact_path(const goral_scene *scene, uint32_t root, uint32_t slot,
                              gr_arena *arena) {
    const gr_links *links = scene->tree.links.items;
    uint32_t parent = links[slot].parent;
    const char *above = parent == root ? "" : exact_path(scene, root, parent, arena);
    if (!above)
        return NULL;
    const char *name = gr_interner_bytes(&scene->texts, scene->names.items[slot]);
    if (name && !strchr(name, '/') && find_child(scene, parent, name, strlen(name)) == slot)
        return gr_arena_format(arena, "%s/%s", above, name);
    uint32_t place = 0;
    for (uint32_t child = links[parent].first_child; child != slot; child = links[child].next)
        place++;
    return gr_arena_format(arena, "%s/#%u", above, place);
}

const char *gr_object_reference(const goral_scene *scene, uint32_t root, uint32_t slot,
                                gr_arena *arena) {
    const char *id = gr_object_note(scene, slot, GR_NOTE_ID);
    if (id && gr_object_find(scene, root, id) == slot)
        return id;
    // The leading slash stays only if the path would otherwise be taken for an id.
    const char *path = exact_path(scene, root, slot, arena);
    return path && gr_object_find(scene, root, path + 1) == slot ? path + 1 : path;
}

// ---- Public

goral_object goral_object_find_in(const goral_scene *scene, goral_object parent, const char *text) {
    uint32_t root = gr_hierarchy_slot(&scene->tree, parent);
    if (!text || (!root && parent.index))
        return (goral_object){0};
    return gr_hierarchy_object(&scene->tree, gr_object_find(scene, root, text));
}

goral_object goral_object_find(const goral_scene *scene, const char *text) {
    return goral_object_find_in(scene, (goral_object){0}, text);
}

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
