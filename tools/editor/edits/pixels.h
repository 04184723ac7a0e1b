// What the sprite editor finds by looking at pixels.
#ifndef ED_EDITS_PIXELS_H
#define ED_EDITS_PIXELS_H

#include <goral/sprite.h>

enum {
    ED_MOST_FOUND = 4096
};

// Rectangles on an image, row by row and from the left. The caller frees `items`.
typedef struct ed_found {
    goral_rect *items;
    int32_t *rows; // of each; these lie in the same block
    int32_t count;
    bool is_too_many; // and then there are none
} ed_found;

// What is empty is transparent or, in an image with nothing transparent, the colour of its first
// pixel. Islands that are no more than `gap` pixels apart are one.
ed_found ed_find_islands(const goral_image *image, int32_t gap);

// The cells that are not empty.
ed_found ed_find_cells(const goral_image *image, const goral_grid *grid);

// Where a frame's top left is drawn, in pixels from the object's origin.
goral_vec2 ed_frame_corner(const goral_frame *frame);

typedef enum ed_landmark {
    ED_FEET,   // the lowest row, below the middle of the lowest quarter
    ED_CENTRE, // of mass
} ed_landmark;

// Likewise from the object's origin. False if the frame is empty.
bool ed_find_landmark(const goral_sheet *sheet, int32_t frame, ed_landmark which, goral_vec2 *at);

#endif
