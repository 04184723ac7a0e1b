// The part of a sheet that a renderer needs: its pages, and where each frame lies on them.
#ifndef GR_IMAGE_ATLAS_H
#define GR_IMAGE_ATLAS_H

#include "image/image.h"

// Three vec4s, uploaded as they are. Pixels, with y down.
typedef struct gr_region {
    float x, y, width, height; // corner on the page, and the upright size
    float left, top;           // of the upright rectangle on the canvas, offset included
    float turn;                // quarter turns clockwise on the page: 0, 1 or -1
    float page;
    float canvas_width, canvas_height;
    float pivot_x, pivot_y; // fractions of the canvas
} gr_region;

// The head of a shared block, which owns the pages.
typedef struct gr_atlas {
    gr_shared shared;
    goral_image **pages;
    int32_t page_count;
    gr_region *regions;
    int32_t region_count;
} gr_atlas;

#endif
