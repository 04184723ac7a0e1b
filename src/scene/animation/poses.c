// Keeps each actor's matrices in step with its pose.
#include "scene/animation/poses.h"

#include "scene/parts/figures.h"

void gr_actor_make_pose(gr_actor *actor, gr_scratch *scratch) {
    actor->stale_matrices |= (gr_animator_flags(actor->animator) & GR_POSE_STALE) != 0;
    gr_animator_evaluate(actor->animator, scratch);
}

// A pose may be written to for as long as the game holds the animator that lent it.
bool gr_actor_is_behind(const goral_scene *scene, uint32_t slot, const gr_actor *actor) {
    uint32_t flags = gr_animator_flags(actor->animator);
    return actor->stale_matrices || flags & GR_POSE_STALE ||
           (flags & GR_POSE_LENT && gr_slot_set_has(&gr_animation_of(scene)->lent, slot));
}

void gr_actor_make_matrices(const goral_scene *scene, uint32_t slot, gr_actor *actor) {
    if (gr_actor_is_behind(scene, slot, actor))
        goral_pose_to_model(gr_animator_pose_now(actor->animator), actor->matrices,
                            actor->joint_count);
    actor->stale_matrices = false;
}

void gr_actor_show(goral_scene *scene, uint32_t slot) {
    gr_animation *all = gr_animation_of(scene);
    gr_actor *actor = gr_actor_in(scene, slot);
    actor->stale_matrices = true;
    gr_actor_make_pose(actor, all->scratch);
    gr_actor_make_matrices(scene, slot, actor);
    actor->glides &= !(gr_animator_flags(actor->animator) & GR_POSE_CUT);
    gr_slot_set_add(&all->reposed, slot);
}

bool gr_actor_catch_up(goral_scene *scene, uint32_t slot) {
    const gr_actor *actor = gr_actor_in(scene, slot);
    bool behind = actor && actor->matrices && gr_actor_is_behind(scene, slot, actor);
    if (behind)
        gr_actor_show(scene, slot);
    return behind;
}

goral_mat4 gr_joint_matrix(const goral_scene *scene, uint32_t slot, int32_t joint) {
    const gr_actor *actor = gr_actor_in(scene, slot);
    if (actor && actor->matrices)
        return joint >= 0 && joint < actor->joint_count ? actor->matrices[joint]
                                                        : goral_mat4_identity();
    const goral_model *model = gr_model_in(scene, slot);
    return model ? goral_model_node_matrix(model, joint) : goral_mat4_identity();
}
