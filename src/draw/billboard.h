// Turning a flat thing to the camera: its axes are flattened, and then turned by the facing.
#ifndef GR_DRAW_BILLBOARD_H
#define GR_DRAW_BILLBOARD_H

#include <goral/draw.h>
#include <goral/math.h>

// They keep their lengths, and their twist about Z.
void gr_billboard_flatten(goral_vec3 *right, goral_vec3 *up);

goral_mat4 gr_billboard_facing(goral_billboard billboard, goral_quat camera);

#endif
