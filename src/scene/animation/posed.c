// The poses of a scene's models, as drawing and picking see them.
#include "scene/animation/posed.h"

#include "scene/animation/attachment.h"

gr_posed gr_scene_posed(const goral_scene *scene, uint32_t slot) {
    const gr_actor *actor = gr_actor_in(scene, slot);
    if (!actor || !actor->matrices)
        return (gr_posed){0};
    const goral_pose *now = gr_animator_pose_now(actor->animator);
    const goral_pose *before = actor->glides ? gr_animator_pose_before(actor->animator) : NULL;
    return (gr_posed){now, before == now ? NULL : before, actor->matrices};
}

gr_index_array *gr_scene_reposed(goral_scene *scene) {
    gr_animation *all = gr_animation_of(scene);
    const gr_index_array *suspects = all->posing ? &all->awake.slots : &all->lent.slots;
    for (uint32_t i = 0; i < suspects->count; i++)
        gr_attachments_catch_up(scene, suspects->items[i]);
    return &all->reposed.slots;
}
