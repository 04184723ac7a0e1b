// The tree of objects, and the commands on those that are selected.
#include "scene/editor.h"

#include <stdlib.h>

#define EDGE 0.25f // of a row's height, within which a drop goes before or after it

static const struct {
    const char *name, *json;
} stock[] = {
    {"empty", "{}"},
    {"box", "{\"mesh\": {}, \"collider\": {}}"},
    {"sphere", "{\"mesh\": {\"shape\": \"sphere\"}, \"collider\": {\"shape\": \"sphere\"}}"},
    {"ground", "{\"mesh\": {\"shape\": \"plane\", \"size\": [20, 1, 20]},"
               " \"collider\": {\"shape\": \"plane\", \"size\": [20, 1, 20]}}"},
    {"sun", "{\"rotation\": [-50, -30, 0], \"light\": {\"kind\": \"directional\"}}"},
    {"lamp", "{\"light\": {}}"},
    {"camera", "{\"camera\": {}}"},
    {"text", "{\"text\": {\"text\": \"Text\"}}"},
};

static void add_list(ed_scene_editor *e) {
    goral_size size = e->sight.view.size;
    goral_vec2 middle = {(float)size.width / 2, (float)size.height / 2};
    edui_width(260);
    const char *typed = edui_input(e->typed_path.text, "a file, from the scene's folder");
    if (typed)
        e->typed_path = ed_say("%s", typed);
    if (edui_choice("that file", false)) {
        const char *scene = e->edits.document->path, *file = e->typed_path.text;
        char *path =
            ed_print("%.*s%s", *file == '/' ? 0 : (int)(ed_file_name(scene) - scene), scene, file);
        ed_add_file_at(e, path, middle);
        free(path);
    }
    for (int32_t i = 0; i < ED_COUNT_OF(stock); i++)
        if (edui_choice(stock[i].name, false)) {
            json_t *object = json_pack("{ss}", "name", stock[i].name);
            json_object_update_new(object, json_loads(stock[i].json, 0, NULL));
            ed_add_at(e, object, middle);
        }
}

static void commands(ed_scene_editor *e) {
    ed_scene *s = &e->edits;
    edui_width(66);
    if (edui_begin_list("Add")) {
        add_list(e);
        edui_end_list();
    }
    edui_hint("To add an image, a model, a map or a prefab, drop its file on the window");
    bool may = !e->playback.has_begun && !edui_is_typing() && !e->gizmo.is_held;
    edui_same_line();
    if (ed_command("Copy", false, SDLK_d, EDUI_CTRL, "Duplicates the selection") && may)
        ed_scene_duplicate_selected(s);
    edui_same_line();
    if (ed_command("Delete", false, SDLK_DELETE, 0, "Deletes the selection") && may)
        ed_scene_remove_selected(s);
}

static const char *kind_of(const ed_scene *s, const ed_node *node) {
    if (json_object_get(node->json, "prefab"))
        return "prefab";
    for (const goral_table *t = s->tables; t < s->tables + s->table_count; t++)
        if (t->place == GORAL_TABLE_OBJECT && json_object_get(node->json, t->name))
            return t->name;
    return "";
}

static void click(ed_scene *s, int32_t node) {
    int32_t first = ed_scene_first_selected(s);
    if (edui_modifiers() == EDUI_CTRL)
        s->nodes[node].is_selected = !s->nodes[node].is_selected;
    else if (edui_modifiers() == EDUI_SHIFT && first >= 0)
        for (int32_t i = ED_MIN(first, node); i <= ED_MAX(first, node); i++)
            s->nodes[i].is_selected = true;
    else
        ed_scene_select_only(s, node);
}

// `onto` is -1 for the room below the rows.
static void take_drop(ed_scene_editor *e, int32_t onto) {
    ed_scene *s = &e->edits;
    goral_vec2 along;
    int32_t dragged = e->playback.has_begun ? -1 : edui_accept("node", s->count, &along);
    if (dragged < 0)
        return;
    if (!s->nodes[dragged].is_selected)
        ed_scene_select_only(s, dragged);
    int32_t parent = onto, before = -1;
    if (onto >= 0 && (along.y < EDGE || along.y > 1 - EDGE)) {
        parent = s->nodes[onto].parent;
        before = along.y < EDGE ? onto : s->nodes[onto].end;
        before = before < s->count && s->nodes[before].parent == parent ? before : -1;
    }
    ed_report(e->shell, ed_scene_move_selected(s, parent, before));
}

static void rows(ed_scene_editor *e, int32_t first, int32_t end, int32_t revealed) {
    ed_scene *s = &e->edits;
    for (int32_t i = first; i < end; i = s->nodes[i].end) {
        const ed_node *node = &s->nodes[i];
        const char *name = goral_object_name(s->scene, node->object);
        name = *name ? name : "(no name)";
        edui_push(i);
        edui_row row = edui_tree_row(name, kind_of(s, node), node->end > i + 1, node->is_selected,
                                     revealed >= i && revealed < node->end);
        edui_offer("node", i, name);
        take_drop(e, i);
        edui_pop();
        if (row.is_clicked)
            click(s, i);
        if (row.is_open && node->end > i + 1) {
            edui_indent(true);
            rows(e, i + 1, node->end, revealed);
            edui_indent(false);
        }
    }
}

void ed_hierarchy_panel(ed_scene_editor *e, edui_box box) {
    edui_begin_panel("commands", ed_take_top(&box, ED_BAR_HEIGHT), true);
    edui_begin_disabled(e->playback.has_begun);
    commands(e);
    edui_end_disabled();
    edui_end_panel();

    edui_begin_panel("hierarchy", box, true);
    rows(e, 0, e->edits.count, e->must_reveal ? ed_scene_first_selected(&e->edits) : -1);
    e->must_reveal = false;
    edui_area rest = edui_begin_area((goral_vec2){0, fmaxf(edui_room().y, 24)}, false);
    edui_end_area();
    take_drop(e, -1);
    if (rest.is_pressed)
        ed_scene_select_only(&e->edits, -1);
    edui_end_panel();
}
