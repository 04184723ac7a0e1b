// The axes of a billboard.
#include "draw/billboard.h"

#include <string.h>

void gr_billboard_flatten(goral_vec3 *right, goral_vec3 *up) {
    float width = goral_vec3_length(*right);
    float height = goral_vec3_length(*up);
    float along = right->x * height + up->y * width;
    float across = right->y * height - up->x * width;
    float length = sqrtf(along * along + across * across);
    // Turned to face away, it has no twist to speak of.
    bool has_twist = length > 1e-3f * width * height;
    float cosine = has_twist ? along / length : 1;
    float sine = has_twist ? across / length : 0;
    *right = (goral_vec3){cosine * width, sine * width, 0};
    *up = (goral_vec3){-sine * height, cosine * height, 0};
}

goral_mat4 gr_billboard_facing(goral_billboard billboard, goral_quat camera) {
    goral_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int i = 0; billboard == GORAL_BILLBOARD_FACING && i < 3; i++)
        axes[i] = goral_quat_rotate(camera, axes[i]);
    if (billboard == GORAL_BILLBOARD_UPRIGHT) {
        // Across the line of sight or, if that is straight up or down, along the screen.
        goral_vec3 across = goral_vec3_cross(axes[1], goral_quat_rotate(camera, axes[2]));
        axes[0] = goral_vec3_length(across) > 1e-3f ? goral_vec3_normalize(across)
                                                    : goral_quat_rotate(camera, axes[0]);
    }
    goral_mat4 facing = goral_mat4_identity();
    for (int i = 0; i < 3; i++)
        memcpy(&facing.m[4 * i], &axes[i], sizeof axes[i]);
    return facing;
}
