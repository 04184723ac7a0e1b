// The part of a sheet that a renderer needs: its pages, and where each frame lies on them.
#ifndef GR_IMAGE_ATLAS_H
#define GR_IMAGE_ATLAS_H

#include "image/image.h"

// Four vec4s, uploaded as they are. Pixels, with y down.
typedef struct gr_region {
    float x, y, width, height; // corner on the page, and the upright size
    float left, top;           // of the upright rectangle on the canvas, offset included
    float turn;                // quarter turns clockwise on the page: 0, 1 or -1
    float page;
    float canvas_width, canvas_height;
    float pivot_x, pivot_y; // fractions of the canvas
    float offset_x, offset_y, spare[2];
} gr_region;

// The head of a shared block, which owns the pages.
typedef struct gr_atlas {
    gr_shared shared;
    goral_image **pages;
    int32_t page_count;
    gr_region *regions;
    int32_t region_count;
    uint32_t revision; // as an image's
} gr_atlas;

// Whether a normal map is one whole image of the size of the atlas's page. Any other has its own
// region for each of the atlas's.
bool gr_normals_share_layout(const gr_atlas *atlas, const gr_atlas *normals);
bool gr_normals_check(const gr_atlas *atlas, const gr_atlas *normals, goral_error *error);

#endif
