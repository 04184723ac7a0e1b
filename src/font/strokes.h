// The built-in font's outlines: the paths of a round pen, and how they become pixels.
//
// A path is a text of points "x,y", with Y up, and ";" between strokes. The pen goes straight to a
// point, unless that is marked:
//   h x,y   by a quarter of an ellipse that sets out horizontally
//   v x,y   by one that sets out vertically
//   ~x,y    not to it but toward it, on a parabola that ends at the next point
// A stroke of one point is a dot. A path that starts with "*" is filled: it is one closed stroke,
// all of which can be seen from the middle of its glyph.
#ifndef GR_FONT_STROKES_H
#define GR_FONT_STROKES_H

#include "font/font.h"

// The font's units. Y is zero at the middle of a stroke that lies on the baseline.
#define GR_FONT_UNIT 0.023f // ems
#define GR_PEN_WIDTH 3.6f

// Ties a path's coordinates along one axis to the font's. Those between are interpolated.
typedef struct gr_guides {
    int count;
    float path[6], font[6]; // both rise
} gr_guides;

typedef struct gr_part {
    const char *path;
    gr_guides x, y;
} gr_part;

// All that makes one glyph.
typedef struct gr_figure {
    float advance, pen_width;
    int count;
    gr_part parts[8];
} gr_figure;

bool gr_figure_paint(const gr_figure *figure, float size, gr_finish finish, gr_ink *ink);

#endif
