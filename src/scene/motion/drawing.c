// Shows IK targets, planted feet, and walkers' footprints and swings as lines.
#include "math/algebra.h"
#include "scene/motion/motion.h"
#include "scene/parts/stamps.h"

#define MARK 0.05f // metres

static const goral_color met = {0.2f, 1, 0.35f, 1}, missed = {1, 0.25f, 0.2f, 1};
static const goral_color planned = {1, 0.85f, 0.1f, 1};

static bool draw_mark(goral_scene *scene, goral_vec3 at, goral_vec3 to, goral_color color) {
    goral_vec3 ends[8] = {at, to};
    for (int i = 2; i < 8; i++)
        ends[i] = v_add(at, v_axis(i / 2 - 1, i % 2 ? MARK : -MARK));
    return gr_draw_segments(scene, ends, GR_COUNT_OF(ends), color);
}

static bool draw_walkers(goral_scene *scene) {
    const gr_index_array *slots = &gr_plain_of(scene, GR_WALKER_TYPE)->members.slots;
    GR_ARRAY(goral_vec3) points = {0};
    bool whole = true;
    for (uint32_t i = 0; whole && i < slots->count; i++) {
        const goral_walker *walker =
            goral_object_walker(scene, gr_hierarchy_object(&scene->tree, slots->items[i]));
        int32_t count = goral_walker_outline(walker, NULL, 0);
        bool is_blocked = goral_walker_get_state(walker).status == GORAL_WALKER_BLOCKED;
        whole =
            !count || (gr_array_reserve(&scene->allocator, &points, (size_t)count) &&
                       gr_draw_segments(scene, points.items,
                                        (size_t)goral_walker_outline(walker, points.items, count),
                                        is_blocked ? missed : planned));
    }
    gr_array_free(&scene->allocator, &points);
    return whole;
}

bool gr_motion_draw(goral_scene *scene) {
    bool whole = draw_walkers(scene);
    const gr_index_array *slots = &gr_plain_of(scene, GR_FOOT_IK_TYPE)->members.slots;
    for (uint32_t i = 0; whole && i < 2 * slots->count; i++) {
        goral_foot foot = gr_foot_ik_foot(scene, slots->items[i / 2], (int32_t)(i % 2));
        whole = !foot.planted ||
                draw_mark(scene, foot.position, v_step(foot.position, foot.normal, 4 * MARK), met);
    }
    slots = &gr_plain_of(scene, GR_IK_TYPE)->members.slots;
    for (uint32_t i = 0; whole && i < slots->count; i++) {
        goral_object object = gr_hierarchy_object(&scene->tree, slots->items[i]);
        goral_vec3 ends[2];
        whole = !gr_ik_line(scene, slots->items[i], ends) ||
                draw_mark(scene, ends[1], ends[0],
                          goral_object_ik_result(scene, object).reached ? met : missed);
    }
    return whole;
}
