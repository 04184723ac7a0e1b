// Compares picks with a picture of the darkroom's scene, in which a colour names each object.
#ifndef TESTS_RENDER_ID_PICTURE_H
#define TESTS_RENDER_ID_PICTURE_H

#include "render/darkroom.h"

goral_optional_color id_of(goral_object object);

// At each pixel the first hit is what is drawn there, or becomes so within a driver's rounding.
// Among lines or sprites, solids are drawn a pixel further off, so a few need only be among the
// hits.
void assert_picks_match_picture(bool has_overlays);

// A rectangle finds all that its pixels do, and nothing that is a pixel away from them all.
void assert_rectangles_match_pixels(test_random *random);

#endif
