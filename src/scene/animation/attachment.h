// The attachment component: an object that follows a joint of its parent's model.
#ifndef GR_SCENE_ANIMATION_ATTACHMENT_H
#define GR_SCENE_ANIMATION_ATTACHMENT_H

#include "scene/animation/store.h"

extern const gr_type gr_attachment_type;

// Whether a joint sets the object's transform.
bool gr_is_attached(const goral_scene *scene, uint32_t slot);

// From the object to its parent, if that had this pose. False if it is not attached.
bool gr_attachment_place(const goral_scene *scene, uint32_t slot, const goral_pose *pose,
                         goral_mat4 *place);

// Finds an object's joint again, once it has another parent. It need have no attachment.
void gr_attachment_renew(goral_scene *scene, uint32_t slot);

// The same for all of a parent's, once it has another model or rig.
void gr_attachments_renew(goral_scene *scene, uint32_t parent);

// Takes them to the parent's matrices. With `jumps`, they are not drawn on the way there.
void gr_attachments_follow(goral_scene *scene, uint32_t parent, bool jumps);

// As gr_actor_catch_up, and they follow.
void gr_attachments_catch_up(goral_scene *scene, uint32_t parent);

// That, for each joint that the object hangs from, however far up. Nothing that can be seen
// changes, so the scene may be one that is only being read.
void gr_attachments_catch_up_above(const goral_scene *scene, uint32_t slot);

#endif
