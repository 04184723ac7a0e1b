// The edits to a scene file's objects. They change the JSON, and show after a commit.
#ifndef ED_EDITS_SCENE_H
#define ED_EDITS_SCENE_H

#include "edits/document.h"

#include <goral/editor.h>

// An object that the file lists. Those that its prefab makes count as part of it.
typedef struct ed_node {
    json_t *json;
    goral_object object;
    int32_t parent; // -1 at the top
    int32_t end;    // the nodes beneath it lie between it and this
    bool is_selected;
} ed_node;

typedef struct ed_scene {
    ed_document *document;
    goral_editor_desc game;
    goral_profiler profiler;

    // Each load makes all of these anew.
    goral_scene *scene;
    uint64_t loads;
    ed_node *nodes; // parents before children
    int32_t count;
    int32_t *node_at; // by an object's index: one more than its node's number, or zero
    uint32_t node_at_count;
    goral_table *tables;
    int32_t table_count;

    json_t *to_select; // after the next load; null keeps the selection if the objects are the same
} ed_scene;

// `document`, and `game` and `profiler` if wanted, are filled in. Free it after a failure too.
bool ed_scene_begin(ed_scene *s);
void ed_scene_free(ed_scene *s);

// The node that an object is or is part of, or -1.
int32_t ed_scene_node_of(const ed_scene *s, goral_object object);

// ---- The selection

void ed_scene_select_only(ed_scene *s, int32_t node); // -1 is none
int32_t ed_scene_first_selected(const ed_scene *s);   // or -1

// The next after `node` that is selected and not beneath a selected one. Start and end with -1.
int32_t ed_scene_next_selected(const ed_scene *s, int32_t node);

// ---- Objects. A field that refers to one goes on doing so, by an id if need be.

// Takes the JSON, and adds it last at the top, with a name of its own.
void ed_scene_add(ed_scene *s, json_t *object, goral_vec3 position);
void ed_scene_remove_selected(ed_scene *s);
void ed_scene_duplicate_selected(ed_scene *s);
void ed_scene_rename(ed_scene *s, int32_t node, const char *name);

// They stay where they are in the world. `parent` may be -1, and `before` -1 for the last place.
bool ed_scene_move_selected(ed_scene *s, int32_t parent, int32_t before);

// Writes the parts in which this differs from `was`.
void ed_scene_place(ed_scene *s, int32_t node, goral_transform now, goral_transform was);
goral_transform ed_scene_transform(const ed_scene *s, int32_t node);

// The text by which a field can refer to a node, which is given an id if it has none.
const char *ed_scene_id(ed_scene *s, int32_t node);

// ---- Components

// The JSON object that has a table's name as a key, or that is to have it. Null if there is none
// and it is not to be made.
json_t *ed_table_holder(json_t *object, const goral_table *table, bool make);

// The fields are copied.
void ed_scene_add_component(ed_scene *s, int32_t node, const goral_table *table,
                            const json_t *fields);
void ed_scene_remove_component(ed_scene *s, int32_t node, const goral_table *table);

#endif
