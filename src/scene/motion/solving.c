// Solves a scene's IK targets, character by character.
#include "base/sort.h"
#include "character/body/reach.h"
#include "scene/animation/attachment.h"
#include "scene/motion/targets.h"

enum {
    MOST_BODY_TARGETS = 7, // one too many, which the solver then names
    MOST_BODY_LIMITS = 32,
};

// A character, while its targets are solved.
typedef struct subject {
    goral_scene *scene;
    uint32_t slot;
    goral_pose *pose;
    goral_mat4 to_world, to_model;
} subject;

static gr_target *target_at(const gr_targets *all, uint32_t place) {
    return gr_plain_at(&all->plain, all->order.items[place]);
}

static uint32_t slot_at(const gr_targets *all, uint32_t place) {
    return all->plain.members.slots.items[all->order.items[place]];
}

static bool precedes(const void *context, uint32_t a, uint32_t b) {
    static const int turns[] = {[GORAL_IK_BODY] = 0,
                                [GORAL_IK_AIM] = 1,
                                [GORAL_IK_LOOK] = 2,
                                [GORAL_IK_CHAIN] = 3,
                                [GORAL_IK_LIMB] = 4};
    const gr_plain *all = context;
    const gr_target *first = gr_plain_at(all, a), *second = gr_plain_at(all, b);
    return first->character != second->character ? first->character < second->character
           : first->desc.kind != second->desc.kind
               ? turns[first->desc.kind] < turns[second->desc.kind]
               : all->members.slots.items[a] < all->members.slots.items[b];
}

// From an object to the model. What is attached to one of the character's joints is taken to be
// where the pose now has it, so that a free hand keeps up with what the other holds.
static goral_mat4 place_of(const subject *s, uint32_t slot) {
    const goral_scene *scene = s->scene;
    goral_mat4 place = goral_mat4_identity(), joint;
    for (; slot && slot != s->slot; slot = scene->tree.links.items[slot].parent) {
        bool is_held = scene->tree.links.items[slot].parent == s->slot &&
                       gr_attachment_place(scene, slot, s->pose, &joint);
        place = goral_mat4_mul(is_held ? joint : gr_transforms_local(&scene->transforms, slot, 0),
                               place);
    }
    return slot ? place : goral_mat4_mul(s->to_model, place);
}

static goral_body_target goal_of(const subject *s, const gr_target *t, uint32_t slot) {
    goral_transform place = goral_mat4_to_transform(place_of(s, slot));
    goral_body_target goal = {
        (goral_role)GR_MAX(t->role, 0),
        {place.position, t->desc.turns ? place.rotation : (goral_quat){0}, t->desc.weight},
        .softness = t->desc.softness,
        .support = t->desc.support};
    uint32_t pole = gr_hierarchy_slot(&s->scene->tree, t->desc.pole);
    if (pole)
        goal.pole =
            (goral_optional_vec3)GORAL_SET(goral_mat4_to_transform(place_of(s, pole)).position);
    return goal;
}

static void note(const subject *s, gr_target *t, goral_vec3 reached) {
    t->is_solved = true;
    t->reached = goral_mat4_transform_point(s->to_world, reached);
    if (t->desc.kind != GORAL_IK_AIM && t->desc.kind != GORAL_IK_LOOK)
        t->result.miss *= v_length(goral_mat4_transform_vector(s->to_world, v_axis(1, 1)));
}

static bool solve_by_role(const subject *s, gr_target *t, const goral_body_target *goal,
                          goral_error *error) {
    const goral_humanoid *h = gr_performer(s->scene, s->slot, error);
    bool looks = t->desc.kind == GORAL_IK_LOOK;
    goral_gaze gaze = {goal->target.position, t->desc.weight, t->desc.limit};
    if (!h || !(looks ? goral_humanoid_look(h, s->pose, &gaze, &t->result, error)
                      : goral_humanoid_reach(h, s->pose, goal, &t->result, error)))
        return false;
    note(s, t, gr_role_at(h, s->pose, looks ? GORAL_ROLE_HEAD : goal->role));
    return true;
}

static bool solve_one(const subject *s, gr_target *t, uint32_t slot, goral_error *error) {
    const goral_ik_desc *d = &t->desc;
    goral_body_target goal = goal_of(s, t, slot);
    if (d->kind == GORAL_IK_LOOK || (d->kind == GORAL_IK_LIMB && t->role >= 0))
        return solve_by_role(s, t, &goal, error);
    goral_ik_limb limb = {
        t->root,    s->pose->skeleton->parents[t->joint], t->joint, goal.target, goal.pole, d->axis,
        d->softness};
    goral_ik_chain chain = {t->root, t->joint, goal.target, t->limits, d->limit_count, d->softness};
    goral_ik_aim aim = {t->root,
                        t->joint,
                        d->axis,
                        goral_mat4_transform_vector(s->to_model, v_axis(1, 1)),
                        goal.target.position,
                        d->weight,
                        d->limit};
    if (!(d->kind == GORAL_IK_LIMB    ? goral_pose_solve_limb(s->pose, &limb, &t->result, error)
          : d->kind == GORAL_IK_CHAIN ? goral_pose_solve_chain(s->pose, &chain, &t->result, error)
                                      : goral_pose_aim(s->pose, &aim, &t->result, error)))
        return false;
    note(s, t, gr_pose_point(s->pose, t->joint, (goral_vec3){0}, -1));
    return true;
}

static bool solve_body(const subject *s, const gr_targets *all, uint32_t first, uint32_t end,
                       goral_error *error) {
    goral_body_target goals[MOST_BODY_TARGETS];
    goral_ik_result results[MOST_BODY_TARGETS];
    goral_role_limit limits[MOST_BODY_LIMITS];
    goral_body_ik ik = {goals, 0, limits, 0, GORAL_SET(1)};
    for (uint32_t i = first; i < end && ik.target_count < MOST_BODY_TARGETS; i++) {
        gr_target *t = target_at(all, i);
        if (!gr_target_resolve(s->scene, t, s->slot, error))
            return false;
        goals[ik.target_count++] = goal_of(s, t, slot_at(all, i));
        ik.balance.value = GR_MIN(ik.balance.value, gr_value_or(t->desc.balance, 1));
        for (int32_t k = 0; k < t->desc.limit_count && ik.limit_count < MOST_BODY_LIMITS; k++)
            limits[ik.limit_count++] = (goral_role_limit){
                (goral_role)t->limits[k].joint, t->limits[k].stiffness, t->limits[k].cone};
    }
    const goral_humanoid *h = gr_performer(s->scene, s->slot, error);
    if (!h || !goral_humanoid_solve(h, s->pose, &ik, results, error))
        return false;
    for (int32_t i = 0; i < ik.target_count; i++) {
        gr_target *t = target_at(all, first + (uint32_t)i);
        t->result = results[i];
        note(s, t, gr_role_at(h, s->pose, goals[i].role));
    }
    return true;
}

static bool take_subject(subject *s, goral_error *error) {
    goral_scene *scene = s->scene;
    if (!(s->pose = gr_performer_pose(scene, s->slot, error)))
        return false;
    s->to_world = gr_transforms_world(&scene->transforms, &scene->tree, s->slot, 0);
    return goral_mat4_invert(s->to_world, &s->to_model) ||
           gr_fail(error, GORAL_ERROR_ARGUMENT, "its character is scaled to nothing");
}

bool gr_iks_step(goral_scene *scene) {
    gr_targets *all = (gr_targets *)gr_plain_of(scene, GR_IK_TYPE);
    const gr_index_array *slots = &all->plain.members.slots;
    for (uint32_t i = 0; i < slots->count; i++) {
        gr_target *t = gr_plain_at(&all->plain, i);
        t->character = t->desc.character.index ? gr_hierarchy_slot(&scene->tree, t->desc.character)
                                               : scene->tree.links.items[slots->items[i]].parent;
        t->is_solved = false;
        all->order.items[i] = i;
    }
    gr_sort_indices(all->order.items, slots->count, precedes, &all->plain);
    bool whole = true;
    for (uint32_t i = 0, end; i < slots->count; i = end) {
        gr_target *t = target_at(all, i);
        bool is_body = t->desc.kind == GORAL_IK_BODY;
        for (end = i + 1; is_body && end < slots->count &&
                          target_at(all, end)->character == t->character &&
                          target_at(all, end)->desc.kind == GORAL_IK_BODY;)
            end++;
        if (t->desc.character.index && !t->character) // it has been destroyed
            continue;
        subject s = {scene, .slot = t->character};
        goral_error cause;
        if (!take_subject(&s, &cause) || !(is_body ? solve_body(&s, all, i, end, &cause)
                                                   : gr_target_resolve(scene, t, s.slot, &cause) &&
                                                         solve_one(&s, t, slot_at(all, i), &cause)))
            whole &= gr_motion_warn(scene, slot_at(all, i), "ik", &cause);
    }
    return whole;
}
