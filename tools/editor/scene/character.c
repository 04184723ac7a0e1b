// Scrubs a model's clips, and corrects which joint has each role of a humanoid.
#include "scene/editor.h"

void ed_character_pose(ed_scene_editor *e) {
    const ed_scene *s = &e->edits;
    goral_model_desc desc;
    if (e->scrubbed_clip < 0 || e->scrubbed_node >= s->count ||
        !goral_model_describe(s->scene, s->nodes[e->scrubbed_node].object, &desc) ||
        e->scrubbed_clip >= goral_model_contents(desc.model)->clip_count)
        return;
    ed_words clip = ed_say("#%d", e->scrubbed_clip);
    desc.clip = clip.text;
    desc.loop = (goral_optional_bool)GORAL_SET(false);
    desc.time = (goral_optional_double)GORAL_SET(e->scrubbed_time);
    goral_object object = s->nodes[e->scrubbed_node].object;
    goral_animator_remove(s->scene, object); // its states would choose for themselves
    goral_model_add(s->scene, object, &desc);
}

static void clips(ed_scene_editor *e, int32_t node, const goral_model *model) {
    const goral_named_clip *all = goral_model_clips(model);
    int32_t count = goral_model_contents(model)->clip_count;
    int32_t shown = e->scrubbed_node == node && e->scrubbed_clip < count ? e->scrubbed_clip : -1;
    if (!count || !edui_fold("clips"))
        return;
    edui_label("show", EDUI_TEXT);
    if (edui_begin_list(shown < 0 ? "as in the file" : all[shown].name)) {
        for (int32_t i = -1; i < count; i++)
            if (edui_choice(i < 0 ? "as in the file" : all[i].name, i == shown)) {
                e->scrubbed_node = node;
                e->scrubbed_clip = i;
                e->scrubbed_time = 0;
                ed_document_touch(e->edits.document); // to load it afresh
            }
        edui_end_list();
    }
    if (shown < 0)
        return;
    edui_label("time", EDUI_TEXT);
    double length = goral_clip_get_info(all[shown].clip).duration;
    if (edui_slider(&e->scrubbed_time, (edui_range){.most = length, .format = "%.2f s"}))
        ed_character_pose(e);
}

// The model itself may be a prefab's.
static void set_role(ed_scene *s, int32_t node, const char *role, const char *joint) {
    json_t *model = ed_object_in(s->nodes[node].json, "model");
    if (joint)
        json_object_set_new(ed_object_in(model, "roles"), role, json_string(joint));
    else
        json_object_del(json_object_get(model, "roles"), role);
    ed_drop_if_empty(model, "roles");
    ed_document_touch(s->document);
}

static void role_row(ed_scene_editor *e, int32_t node, const goral_skeleton *skeleton,
                     goral_role role) {
    const char *name = goral_role_name(role);
    const json_t *roles =
        json_object_get(json_object_get(e->edits.nodes[node].json, "model"), "roles");
    const json_t *chosen = json_object_get(roles, name);
    int32_t joint = e->humanoid ? goral_humanoid_joint(e->humanoid, role) : -1;
    edui_push_text(name);
    edui_label(name, chosen ? EDUI_TEXT : EDUI_DIM);
    if (edui_begin_list(joint < 0 ? ed_text(chosen)
                                  : goral_skeleton_joint(skeleton, joint)->name)) {
        if (edui_choice("(as it is found)", !chosen))
            set_role(&e->edits, node, name, NULL);
        if (edui_choice("(none)", chosen && !*ed_text(chosen)))
            set_role(&e->edits, node, name, "");
        for (int32_t i = 0; i < goral_skeleton_joint_count(skeleton); i++)
            if (edui_choice(goral_skeleton_joint(skeleton, i)->name, i == joint))
                set_role(&e->edits, node, name, goral_skeleton_joint(skeleton, i)->name);
        edui_end_list();
    }
    edui_pop();
}

static void roles(ed_scene_editor *e, int32_t node, const goral_model_desc *desc) {
    enum {
        FEWEST_JOINTS = 11
    };
    const goral_skeleton *skeleton = goral_model_skeleton(desc->model);
    const json_t *model = json_object_get(e->edits.nodes[node].json, "model");
    if (e->humanoid_node != node) {
        goral_humanoid_release(e->humanoid);
        e->humanoid = goral_humanoid_create(
            &(goral_humanoid_desc){
                .model = desc->model, .choices = desc->roles, .choice_count = desc->role_count},
            &e->humanoid_fault);
        e->humanoid_node = node;
    }
    if (goral_skeleton_joint_count(skeleton) < FEWEST_JOINTS ||
        json_array_size(json_object_get(model, "roles")) ||
        !(e->humanoid || goral_model_contents(desc->model)->skin_count) || !edui_fold("humanoid"))
        return;
    if (!e->humanoid)
        edui_paragraph(e->humanoid_fault.message, EDUI_DIM);
    for (int32_t role = 0; goral_role_name((goral_role)role); role++)
        role_row(e, node, skeleton, (goral_role)role);
}

void ed_character_section(ed_scene_editor *e, int32_t node) {
    goral_model_desc desc;
    if (!goral_model_describe(e->edits.scene, e->edits.nodes[node].object, &desc))
        return;
    edui_push_text("character");
    clips(e, node, desc.model);
    // Scrubbing has replaced the component, and with it what `desc` points to.
    goral_model_describe(e->edits.scene, e->edits.nodes[node].object, &desc);
    roles(e, node, &desc);
    edui_pop();
}
