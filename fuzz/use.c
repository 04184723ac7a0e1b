// Holds what has been loaded to the promises of the public headers, and puts it in a scene.
#include "use.h"

#include <stdlib.h>

enum {
    MOST_USED = 16 // of the clips or nodes of one input
};

goral_scene *new_scene(trial *t) {
    goral_scene *scene = goral_scene_create(
        &(goral_scene_desc){.step_rate = 20, .allocator = t->allocator}, &t->error);
    return worked(t, scene) ? scene : NULL;
}

void use_scene(trial *t, goral_scene *scene, int steps) {
    const goral_view view = {.size = {160, 120}, .lag = 0.5f};
    for (int i = 0; i < steps; i++)
        goral_scene_step(scene, NULL);
    goral_draw_list *list = goral_draw_list_create(&(goral_draw_list_desc){t->allocator}, NULL);
    if (list) {
        goral_draw_list_begin(list, &view);
        goral_scene_draw(scene, list);
    }
    goral_draw_list_destroy(list);
    goral_hit hit;
    goral_pick_ray(scene, (goral_ray){{0.1f, -0.1f, 5}, {0, 0, -1}}, NULL, &hit, 1);
}

static void check_frame(const goral_sheet *sheet, const goral_frame *frame) {
    const goral_image *page = goral_sheet_page(sheet, frame->page);
    goral_rect r = frame->rect;
    REQUIRE(page && r.x >= 0 && r.y >= 0 && r.width >= 0 && r.height >= 0 && frame->duration > 0);
    REQUIRE(r.x + (frame->rotation ? r.height : r.width) <= goral_image_size(page).width);
    REQUIRE(r.y + (frame->rotation ? r.width : r.height) <= goral_image_size(page).height);
    touch_text(frame->name);
}

static void play_clip(const goral_sheet *sheet, int32_t number) {
    const goral_sprite_clip *clip = goral_sheet_clip(sheet, number);
    REQUIRE(goral_sheet_find_clip(sheet, clip->name) >= 0);
    for (int32_t i = 0; i < clip->event_count; i++) {
        REQUIRE(clip->events[i].frame >= 0 && clip->events[i].frame < clip->index_count);
        touch_text(clip->events[i].name);
    }
    double duration = goral_sheet_clip_duration(sheet, number, GORAL_AS_CLIP);
    for (int i = 0; i < 5; i++)
        REQUIRE(goral_sheet_frame(
            sheet, goral_sheet_frame_at(sheet, number, GORAL_AS_CLIP, duration * i / 3)));
}

void use_sheet(trial *t, const goral_sheet *sheet) {
    for (int32_t i = 0; i < goral_sheet_frame_count(sheet); i++)
        check_frame(sheet, goral_sheet_frame(sheet, i));
    for (int32_t i = 0; i < goral_sheet_clip_count(sheet) && i < MOST_USED; i++)
        play_clip(sheet, i);
    goral_scene *scene = new_scene(t);
    if (scene && goral_sprite_add(scene, goral_object_create(scene, NULL),
                                  &(goral_sprite_desc){.sheet = sheet}))
        use_scene(t, scene, 3);
    goral_scene_destroy(scene);
}

static void pose_part(const goral_model *model, goral_posed_part part,
                      const goral_geometry *geometry) {
    const goral_geometry_desc *g = goral_geometry_describe(geometry);
    for (int32_t i = 0; i < g->index_count; i++)
        REQUIRE(g->indices[i] < (uint32_t)g->vertex_count);
    part.positions = calloc(2 * (size_t)g->vertex_count, sizeof *part.positions);
    REQUIRE(part.positions);
    part.normals = part.positions + g->vertex_count;
    goral_model_pose_part(model, &part, NULL);
    free(part.positions);
}

void use_model(trial *t, const goral_model *model) {
    const goral_model_data *data = goral_model_contents(model);
    goral_pose *pose =
        goral_pose_create(goral_model_skeleton(model), &(goral_pose_desc){t->allocator}, NULL);
    goral_aabb bounds = goral_model_bounds(model);
    for (int32_t i = 0; pose && i < data->clip_count && i < MOST_USED; i++) {
        goral_pose_sample(pose, goral_model_clips(model)[i].clip, data->clips[i].duration * 0.4f);
        goral_model_pose_bounds(model, pose, &bounds, NULL);
    }
    for (int32_t i = 0; pose && i < data->node_count && i < MOST_USED; i++) {
        const goral_model_node *node = &data->nodes[i];
        touch_text(node->name);
        for (int32_t k = 0; node->mesh.set && k < data->meshes[node->mesh.value].part_count; k++)
            pose_part(model, (goral_posed_part){.pose = pose, .node = i, .part = k},
                      data->meshes[node->mesh.value].parts[k].geometry);
    }
    goral_pose_destroy(pose);
    goral_scene *scene = new_scene(t);
    goral_model_desc desc = {.model = model, .clip = data->clip_count ? "#0" : NULL};
    if (scene && goral_model_add(scene, goral_object_create(scene, NULL), &desc))
        use_scene(t, scene, 2);
    goral_scene_destroy(scene);
}
