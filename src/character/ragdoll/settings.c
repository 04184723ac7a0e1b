// Making a ragdoll, and reading its descriptor.
#include "anim/animator/graph.h"
#include "base/numbers.h"
#include "character/ragdoll/members.h"

#include <stdalign.h>

enum {
    MOST_CHANGES = 256
};

#define HEAVIEST 1e9f // kilograms

static bool check_part(const goral_ragdoll_part *p, goral_error *error) {
    float lower = gr_value_or(p->lower, -GORAL_PI);
    return (p->joint || gr_fail(error, GORAL_ERROR_ARGUMENT, "it needs a joint")) &&
           gr_check_between("strength", gr_value_or(p->strength, 1), 0, 10, error) &&
           gr_check_between("mass", p->mass, 0, HEAVIEST, error) &&
           gr_check_between("thickness", gr_value_or(p->thickness, 1), 0.1f, 10, error) &&
           gr_check_between("cone", gr_value_or(p->cone, 0), 0, GORAL_PI, error) &&
           gr_check_between("lower", lower, -GORAL_PI, GORAL_PI, error) &&
           gr_check_between("upper", gr_value_or(p->upper, GORAL_PI), lower, GORAL_PI, error);
}

bool gr_ragdoll_check(const goral_ragdoll_desc *d, goral_error *error) {
    if ((unsigned)d->mode > GORAL_RAGDOLL_LIMP)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "mode is no goral_ragdoll_mode");
    if (!gr_check_array("parts", d->parts, d->part_count, MOST_CHANGES, error))
        return false;
    for (int32_t i = 0; i < d->part_count; i++) {
        if (!check_part(&d->parts[i], error)) {
            gr_error_prefix(error, "parts[%d]", i);
            return false;
        }
    }
    return gr_check_between("mass", d->mass, 0, HEAVIEST, error) &&
           gr_check_between("strength", gr_value_or(d->strength, 1), 0, 10, error) &&
           gr_check_between("friction", gr_value_or(d->friction, 1), 0, 100, error) &&
           gr_check_between("topple_speed", d->topple_speed, 0, 1e4f, error) &&
           gr_check_between("rise_after", gr_value_or(d->rise_after, 0), 0, 1e6f, error);
}

static int32_t find_joint(const gr_anatomy *a, const char *name, goral_error *error) {
    for (goral_role role = 0; a->humanoid && goral_role_name(role); role++)
        if (strcmp(goral_role_name(role), name) == 0 && a->humanoid->joints[role] >= 0 &&
            goral_skeleton_find_joint(a->skeleton, name, NULL) < 0)
            return a->humanoid->joints[role];
    return goral_skeleton_find_joint(a->skeleton, name, error);
}

static bool tune(const gr_anatomy *a, const goral_ragdoll_desc *d, gr_tuning *tunings,
                 goral_error *error) {
    const goral_ragdoll_part *changes[GR_MOST_RAGDOLL_PARTS] = {0};
    for (int32_t i = 0; i < d->part_count; i++) {
        int32_t joint = find_joint(a, d->parts[i].joint, error);
        if (joint < 0)
            return false;
        const goral_ragdoll_part **change = &changes[a->part_of[joint]];
        if (*change)
            return gr_fail(error, GORAL_ERROR_ARGUMENT, "\"%s\" and \"%s\" are in the same part",
                           (*change)->joint, d->parts[i].joint);
        *change = &d->parts[i];
    }
    for (int32_t i = 0; i < a->count; i++) {
        const gr_mobility *m = &a->parts[i].mobility;
        goral_ragdoll_part c = changes[i] ? *changes[i] : (goral_ragdoll_part){0};
        gr_tuning above =
            i ? tunings[a->parts[i].parent] : (gr_tuning){.strength = gr_value_or(d->strength, 1)};
        float lower = gr_value_or(c.lower, GR_MIN(m->lower, gr_value_or(c.upper, m->lower)));
        tunings[i] = (gr_tuning){gr_value_or(c.strength, above.strength),
                                 c.mass,
                                 gr_value_or(c.thickness, 1),
                                 gr_value_or(c.cone, m->cone),
                                 lower,
                                 gr_value_or(c.upper, GR_MAX(m->upper, lower)),
                                 c.loose || above.is_loose};
    }
    return true;
}

static bool find_clip(const gr_anatomy *a, const goral_graph *graph, goral_named_clip *named,
                      goral_error *error) {
    if (!named->clip && named->name && graph) {
        int32_t motion = gr_graph_find_motion(graph, named->name, error);
        if (motion >= graph->clip_count)
            return gr_fail(error, GORAL_ERROR_ARGUMENT, "\"%s\" is a blend space", named->name);
        named->clip = motion >= 0 ? graph->clips[motion].clip : NULL;
    } else if (!named->clip && named->name) {
        named->clip = goral_model_find_clip(a->model, named->name, error);
    }
    bool is_found = named->clip || !named->name;
    named->name = NULL;
    return is_found && (!named->clip || goral_clip_get_info(named->clip).skeleton == a->skeleton ||
                        gr_fail(error, GORAL_ERROR_ARGUMENT,
                                "a clip to rise by is not of the model's skeleton"));
}

static bool are_built_alike(const gr_tuning *a, const gr_tuning *b) {
    return a->mass == b->mass && a->thickness == b->thickness && a->cone == b->cone &&
           a->lower == b->lower && a->upper == b->upper;
}

bool gr_ragdoll_set(goral_ragdoll *r, const goral_ragdoll_desc *desc, const goral_graph *graph,
                    goral_error *error) {
    goral_ragdoll_desc d = desc ? *desc : (goral_ragdoll_desc){0};
    gr_tuning tunings[GR_MOST_RAGDOLL_PARTS] = {{0}};
    if (!r)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "ragdoll is null");
    if (!gr_ragdoll_check(&d, error) || !tune(r->anatomy, &d, tunings, error) ||
        !find_clip(r->anatomy, graph, &d.face_up, error) ||
        !find_clip(r->anatomy, graph, &d.face_down, error))
        return false;
    // Its constraints have to be made again for other limits.
    bool is_refitted = d.mass != r->desc.mass ||
                       gr_value_or(d.friction, -1) != gr_value_or(r->desc.friction, -1) ||
                       memcmp(&d.filter, &r->desc.filter, sizeof d.filter) != 0;
    for (int32_t i = 0; i < r->anatomy->count; i++)
        is_refitted |= !are_built_alike(&tunings[i], &r->tunings[i]);
    // A rise that is under way goes on by what it began with.
    if (r->state.phase > GR_DOLL_DOWN &&
        (d.face_up.clip != r->desc.face_up.clip || d.face_down.clip != r->desc.face_down.clip))
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "its clips cannot be changed while it is getting up");
    gr_shared_retain(d.face_up.clip);
    gr_shared_retain(d.face_down.clip);
    gr_shared_release(r->desc.face_up.clip);
    gr_shared_release(r->desc.face_down.clip);
    d.parts = NULL;
    d.part_count = 0;
    r->desc = d;
    memcpy(r->tunings, tunings, sizeof tunings);
    if (is_refitted && r->state.scale > 0 && !(gr_members_refit(r) && gr_members_arrange(r, true)))
        return gr_out_of_memory(error);
    return goral_ragdoll_set_mode(r, d.mode, error);
}

bool goral_ragdoll_set(goral_ragdoll *ragdoll, const goral_ragdoll_desc *desc, goral_error *error) {
    return gr_ragdoll_set(ragdoll, desc, NULL, error);
}

static size_t aligned(size_t size) {
    return (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
}

goral_ragdoll *gr_ragdoll_create(const goral_ragdoll_subject *subject, const gr_anatomy *anatomy,
                                 const goral_ragdoll_desc *desc, const goral_graph *graph,
                                 goral_error *error) {
    size_t head = aligned(sizeof(goral_ragdoll)), pose = gr_pose_size(anatomy->skeleton);
    size_t size = head + 2 * pose + (size_t)anatomy->count * sizeof(gr_member);
    goral_ragdoll *r = gr_allocate(&subject->allocator, size);
    if (!r) {
        gr_out_of_memory(error);
        return NULL;
    }
    char *rest = (char *)r + head;
    *r = (goral_ragdoll){subject->allocator,
                         size,
                         subject->physics,
                         gr_shared_retain(anatomy),
                         subject->user,
                         .members = (gr_member *)(rest + 2 * pose),
                         gr_pose_place(rest, anatomy->skeleton),
                         gr_pose_place(rest + pose, anatomy->skeleton)};
    if (gr_ragdoll_set(r, desc, graph, error))
        return r;
    goral_ragdoll_destroy(r);
    return NULL;
}

goral_ragdoll *goral_ragdoll_create(const goral_ragdoll_subject *subject,
                                    const goral_ragdoll_desc *desc, goral_error *error) {
    const char *fault = !subject || !subject->physics || !subject->model
                            ? "a ragdoll needs physics and a model"
                        : subject->humanoid && subject->humanoid->info.skeleton !=
                                                   goral_model_skeleton(subject->model)
                            ? "the humanoid is not of that model"
                            : NULL;
    if (fault) {
        gr_error_set(error, GORAL_ERROR_ARGUMENT, "%s", fault);
        return NULL;
    }
    gr_anatomy *anatomy =
        gr_anatomy_create(subject->model, subject->humanoid, &subject->allocator, error);
    goral_ragdoll *r = anatomy ? gr_ragdoll_create(subject, anatomy, desc, NULL, error) : NULL;
    gr_shared_release(anatomy);
    return r;
}

void goral_ragdoll_destroy(goral_ragdoll *r) {
    if (!r)
        return;
    goral_allocator allocator = r->allocator;
    gr_members_destroy(r);
    gr_shared_release(r->desc.face_up.clip);
    gr_shared_release(r->desc.face_down.clip);
    gr_shared_release(r->anatomy);
    gr_free(&allocator, r, r->size);
}
