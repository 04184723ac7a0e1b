// A sprite's look: checking and packing it, and the styles that looks share.
#ifndef GR_SCENE_SPRITES_LOOK_H
#define GR_SCENE_SPRITES_LOOK_H

#include "scene/sprites/store.h"

// Each look that is packed is later dropped.
bool gr_look_pack(goral_scene *scene, const goral_sheet *sheet, const goral_sprite_look *look,
                  gr_look *packed, goral_error *error);
void gr_look_drop(goral_scene *scene, const gr_look *look);
goral_sprite_look gr_look_unpack(const gr_sprites *sprites, const gr_look *look);

// A style that no look uses stays until this is called, since events point into its sheet.
void gr_looks_release_idle(goral_scene *scene);

// The record of a sprite with this look, under a world matrix.
gr_sprite_shape gr_look_shape(const goral_scene *scene, const gr_look *look,
                              const goral_mat4 *world);

// Takes the latest versions of the mask and the normals, if they suit this sheet.
void gr_look_take_latest(const goral_sheet *sheet, goral_sprite_look *look);

#endif
