// Searches a sieve for what one camera's picture may show.
#ifndef GR_SCENE_CULL_VIEW_H
#define GR_SCENE_CULL_VIEW_H

#include "scene/cull/sieve.h"
#include "scene/picture.h"

// Round the points of a bin's layers that the picture shows, with a few pixels to spare at the
// sides. False if it shows none.
bool gr_picture_frustum(const gr_picture *picture, int32_t bin_layer, goral_frustum *frustum);

// Replaces the sieve's `found`, and adds to the picture's counts of what was tested.
void gr_picture_sift(const gr_picture *picture, gr_sieve *sieve, const goral_vec3 *centres);

#endif
