// Pairs joints by name within one rig, and retargets between two.
#include "character/adapt.h"

#include "anim/pose.h"
#include "character/kinship.h"

bool gr_adapter_open(gr_adapter *adapter, const goral_humanoid_desc *from,
                     const goral_humanoid_desc *to, const goral_named_clip *clips, int32_t count,
                     goral_error *error) {
    *adapter = (gr_adapter){.skeleton = goral_model_skeleton(to->model)};
    goral_error by_name = {0}, cause = {0};
    if (from->model == to->model ||
        gr_rigs_are_one(from->model, to->model, clips, count, &to->allocator, &by_name))
        return true;
    if (by_name.code == GORAL_ERROR_MEMORY)
        return gr_out_of_memory(error);
    adapter->to = goral_humanoid_create(to, &cause);
    adapter->from = adapter->to ? goral_humanoid_create(from, &cause) : NULL;
    return adapter->from ||
           gr_fail(error, cause.code,
                   "it is not the model's rig (%s), and cannot be retargeted: %s: %s",
                   by_name.message, adapter->to ? "the source" : "the model", cause.message);
}

void gr_adapter_close(gr_adapter *adapter) {
    goral_humanoid_release(adapter->from);
    goral_humanoid_release(adapter->to);
    *adapter = (gr_adapter){0};
}

goral_clip *gr_adapter_apply(const gr_adapter *adapter, const goral_clip *clip,
                             goral_error *error) {
    if (adapter->from)
        return goral_clip_retarget(clip, adapter->from, adapter->to, error);
    return goral_clip_get_info(clip).skeleton == adapter->skeleton
               ? goral_clip_retain(clip)
               : goral_clip_transfer(clip, adapter->skeleton, error);
}

goral_clip *goral_clip_adapt(const goral_clip *clip, const goral_model *from, const goral_model *to,
                             goral_error *error) {
    if (!clip || !from || !to || goral_clip_get_info(clip).skeleton != goral_model_skeleton(from)) {
        gr_error_set(error, GORAL_ERROR_ARGUMENT, "it needs two models, and a clip of the first");
        return NULL;
    }
    goral_allocator allocator = goral_model_skeleton(to)->arena.allocator;
    gr_adapter adapter;
    bool is_open =
        gr_adapter_open(&adapter, &(goral_humanoid_desc){.model = from, .allocator = allocator},
                        &(goral_humanoid_desc){.model = to, .allocator = allocator},
                        &(goral_named_clip){.clip = clip}, 1, error);
    goral_clip *adapted = is_open ? gr_adapter_apply(&adapter, clip, error) : NULL;
    gr_adapter_close(&adapter);
    return adapted;
}
