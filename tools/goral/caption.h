// Words over the viewer's picture. They show in the next picture only.
#ifndef CAPTION_H
#define CAPTION_H

#include <goral/scene.h>

// At the top left or the bottom left, by `edge`.
bool caption_draw(goral_scene *scene, goral_view view, const char *text, goral_valign edge);

// A ring round a pixel.
bool caption_ring(goral_scene *scene, goral_view view, goral_vec2 pixel, goral_color color);

// A line between two pixels, with a dot at each end.
bool caption_link(goral_scene *scene, goral_view view, goral_vec2 from, goral_vec2 to,
                  goral_color color);

#endif
