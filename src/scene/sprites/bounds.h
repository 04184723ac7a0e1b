// Keeps sprites' bounding spheres. Each is centred on the sprite's pivot and holds every frame of
// its sheet, so playing a clip changes none.
//
// As long as every camera has seen every sprite, one box round their centres is all that is kept.
// The first that does not puts them in a sieve, for good.
#ifndef GR_SCENE_SPRITES_BOUNDS_H
#define GR_SCENE_SPRITES_BOUNDS_H

#include "scene/sprites/store.h"

// A refresh of the records begins, tells of each that it has changed, and ends. Those that can fail
// are false if out of memory.
bool gr_sprite_bounds_begin(goral_scene *scene);
bool gr_sprite_bounds_measure(const goral_scene *scene, uint32_t index);
void gr_sprite_bounds_shift(const goral_scene *scene, uint32_t first, uint32_t count);
bool gr_sprite_bounds_end(goral_scene *scene);

// Gives the sieve, with the sprites that the picture may show as its `found`; or null if that is
// all of them. False if out of memory.
bool gr_sprites_sift(const gr_picture *picture, gr_sieve **sieve);

#endif
