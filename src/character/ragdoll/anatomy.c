// Fits a shape to the flesh that moves with each part. Bounds are percentiles, so that a cape or a
// strand of hair does not swell them.
#include "character/ragdoll/anatomy.h"

#include "anim/ik/site.h"
#include "character/ragdoll/segments.h"

#include <stdlib.h>

enum {
    FEWEST_POINTS = 6,
    MOST_JOINTS = 4096,
};

#define STRAYS 0.02f // the share of the points that may be past each side
#define PLUMP 0.6f   // that which is within a capsule's radius
// Of the size.
#define THINNEST 0.035f
#define BARE_LIMB 0.055f
#define BARE_TRUNK 0.13f
#define LONGEST_HAND 0.2f
#define SHIN_CLEARANCE 0.12f

#define PERSON 100.0f   // kilograms, for legs of a metre
#define DENSITY 700.0f  // of shapes that overlap, in kilograms a cubic metre
#define MOST_RATIO 8.0f // of a part's mass to that of one which hangs from it

typedef struct cloud {
    goral_vec3 *points;
    float *numbers; // room for one for each
    int32_t count;
} cloud;

static int compare(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static float percentile(const cloud *c, float share) {
    return c->numbers[(int32_t)(share * (float)(c->count - 1) + 0.5f)];
}

static goral_aabb bounds_of(const cloud *c) {
    goral_aabb box = {{0, 0, 0}, {0, 0, 0}};
    for (int axis = 0; axis < 3; axis++) {
        for (int32_t i = 0; i < c->count; i++)
            c->numbers[i] = v_part(c->points[i], axis);
        qsort(c->numbers, (size_t)c->count, sizeof *c->numbers, compare);
        box.min = v_add(box.min, v_axis(axis, percentile(c, STRAYS)));
        box.max = v_add(box.max, v_axis(axis, percentile(c, 1 - STRAYS)));
    }
    return box;
}

static float radius_of(const cloud *c, goral_vec3 middle) {
    for (int32_t i = 0; i < c->count; i++)
        c->numbers[i] = v_length(v_level(v_sub(c->points[i], middle)));
    qsort(c->numbers, (size_t)c->count, sizeof *c->numbers, compare);
    return percentile(c, PLUMP);
}

// The points are in the shape's own axes, and so is `bone`.
static void fit(const gr_anatomy *a, gr_segment *part, const cloud *c, goral_vec3 bone) {
    bool is_box = part->form.shape == GORAL_FORM_BOX, is_bare = c->count < FEWEST_POINTS;
    float bare = a->size * (is_box && !part->is_foot ? BARE_TRUNK : BARE_LIMB);
    float thinnest = THINNEST * a->size;
    goral_aabb box = goral_aabb_from_points((goral_vec3[]){{0, 0, 0}, bone}, 2);
    box = is_bare ? (goral_aabb){v_sub(box.min, v_all(bare * (part->is_foot ? 0.6f : 1))),
                                 v_add(box.max, v_all(bare * (part->is_foot ? 0.6f : 1)))}
                  : bounds_of(c);
    // Toes bend and a box does not, so a foot that is on them would begin deep in the ground.
    if (part->is_foot)
        box.max.z = GR_MIN(box.max.z, GR_MAX(part->bone.z, box.min.z));
    goral_vec3 middle = goral_vec3_lerp(box.min, box.max, 0.5f);
    if (is_box) {
        part->form.size = goral_vec3_max(v_sub(box.max, box.min), v_all(2 * thinnest));
    } else {
        float radius = GR_MAX(is_bare ? bare : radius_of(c, middle), thinnest);
        float low = GR_MIN(box.min.y, 0), high = GR_MAX(box.max.y, bone.y);
        // What a hand holds is no part of the arm, and a shin keeps clear of the ground.
        if (a->humanoid && part->mobility.kind == GORAL_CONSTRAINT_HINGE) {
            radius = GR_MIN(radius, 0.5f * bone.y);
            float drop =
                v_dot(v_sub(gr_figure_at(&a->humanoid->stand, part->joint), a->humanoid->origin),
                      a->humanoid->info.up);
            high = GR_MIN(high, part->bone.y < -bone.y / 2
                                    ? GR_MIN(bone.y, drop - SHIN_CLEARANCE * a->size)
                                    : bone.y + LONGEST_HAND * a->size);
            radius = GR_MAX(GR_MIN(radius, high / 2), thinnest);
            low = GR_MAX(low, -radius);
            middle = v_at_most(v_level(middle), radius / 2);
        }
        part->form.radius = radius;
        part->form.height = GR_MAX(high - low, 2 * radius);
        middle.y = (low + high) / 2;
    }
    part->place.position = q_rotate(part->place.rotation, middle);
}

static bool fit_all(gr_anatomy *a, const gr_survey *s, const gr_figure *figure, gr_arena *scratch) {
    cloud c = {gr_arena_new(scratch, goral_vec3, (size_t)s->flesh_count),
               .numbers = gr_arena_new(scratch, float, (size_t)s->flesh_count)};
    if (!c.points || !c.numbers)
        return false;
    goral_quat axes = a->humanoid ? a->humanoid->physique.axes : goral_quat_identity();
    for (int32_t i = 0; i < a->count; i++) {
        gr_segment *part = &a->parts[i];
        part->place.rotation = part->form.shape == GORAL_FORM_BOX
                                   ? goral_quat_identity()
                                   : goral_quat_between(v_axis(1, 1), part->bone);
        gr_frame frame = {gr_figure_at(figure, part->joint), q_mul(axes, part->place.rotation)};
        c.count = 0;
        for (const gr_flesh *v = s->flesh; v < s->flesh + s->flesh_count; v++)
            if (a->part_of[v->joint] == i && gr_is_within(s->tree, v->joint, part->joint))
                c.points[c.count++] = gr_frame_in(frame, gr_figure_point(figure, v->joint, v->pin));
        fit(a, part, &c, q_unrotate(part->place.rotation, part->bone));
    }
    return true;
}

static void weigh(gr_anatomy *a, const gr_figure *figure) {
    float total = 0;
    for (int32_t i = 0; i < a->count; i++) {
        gr_segment *part = &a->parts[i];
        goral_vec3 half = gr_segment_extent(part);
        if (!a->humanoid)
            part->share =
                half.x * half.y * half.z * (part->form.shape == GORAL_FORM_BOX ? 7.0f : 5.5f);
        if (i && !a->humanoid)
            part->share = gr_clamp(part->share, a->parts[part->parent].share / MOST_RATIO,
                                   a->parts[part->parent].share * MOST_RATIO);
        total += part->share;
    }
    a->mass = a->humanoid ? PERSON * a->size * a->size * a->size : DENSITY * total;
    for (int32_t i = 0; i < a->count; i++) {
        a->parts[i].share /= total;
        for (int32_t k = i; k >= 0; k = a->parts[k].parent)
            a->parts[k].load += a->parts[i].share *
                                (gr_figure_distance(figure, a->parts[i].joint, a->parts[k].joint) +
                                 v_length(a->parts[i].place.position) + THINNEST * a->size);
    }
}

static bool build(gr_anatomy *a, gr_arena *scratch, goral_error *error) {
    gr_lineage tree;
    gr_figure rest;
    gr_survey survey = {a->skeleton, a->model, .tree = &tree};
    for (int role = 0; role < GR_ROLE_COUNT; role++)
        survey.chosen[role] = GR_UNCHOSEN;
    a->part_of = gr_arena_new(&a->arena, int32_t, (size_t)a->skeleton->joint_count);
    if (!a->part_of || !gr_lineage_init(&tree, a->skeleton, scratch) ||
        !gr_survey_take(&survey, scratch) || !gr_figure_init(&rest, &tree, a->skeleton, scratch))
        return gr_out_of_memory(error);
    if (a->humanoid)
        gr_segments_of_humanoid(a);
    else
        gr_segments_of_hierarchy(a, &survey, &rest);
    if (!a->count)
        return gr_fail(error, GORAL_ERROR_UNSUPPORTED, "the model has neither a mesh nor bones");
    for (int32_t i = 0; i < tree.count; i++) {
        int32_t joint = tree.order[i], parent = tree.parents[joint];
        a->part_of[joint] = parent < 0 ? 0 : a->part_of[parent];
        for (int32_t k = 0; k < a->count; k++)
            a->part_of[joint] = a->parts[k].joint == joint ? k : a->part_of[joint];
    }
    const gr_figure *figure = a->humanoid ? &a->humanoid->stand : &rest;
    if (!fit_all(a, &survey, figure, scratch))
        return gr_out_of_memory(error);
    weigh(a, figure);
    return true;
}

static void empty(void *block) {
    gr_anatomy *a = block;
    gr_arena_free(&a->arena);
    gr_shared_release(a->humanoid);
    gr_shared_release(a->model);
}

gr_anatomy *gr_anatomy_create(const goral_model *model, const goral_humanoid *humanoid,
                              const goral_allocator *allocator, goral_error *error) {
    const goral_skeleton *skeleton = goral_model_skeleton(model);
    if (skeleton->joint_count > MOST_JOINTS) {
        gr_error_set(error, GORAL_ERROR_LIMIT,
                     "a ragdoll's model has at most %d nodes, and this has %d", MOST_JOINTS,
                     skeleton->joint_count);
        return NULL;
    }
    gr_anatomy *a = gr_shared_create(allocator, sizeof *a, empty);
    if (!a) {
        gr_out_of_memory(error);
        return NULL;
    }
    a->arena.allocator = *allocator;
    a->model = gr_shared_retain(model);
    a->humanoid = gr_shared_retain(humanoid);
    a->skeleton = skeleton;
    gr_arena scratch = {.allocator = *allocator};
    bool is_built = build(a, &scratch, error);
    gr_arena_free(&scratch);
    if (!is_built)
        gr_shared_release(a);
    return is_built ? a : NULL;
}
