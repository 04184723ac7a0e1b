// The text component, and text with no object. Include <goral/scene.h>, which says how calls fail.
//
// A text is UTF-8 of at most 65536 bytes, and is copied. Null is empty. What is not UTF-8 becomes
// U+FFFD in the copy.
#ifndef GORAL_SCENE_TEXT_H
#define GORAL_SCENE_TEXT_H

#include <goral/draw.h>
#include <goral/font.h>
#include <goral/scene/object.h>

GORAL_BEGIN_DECLARATIONS

// The part of each line that lies at the origin.
typedef enum goral_align {
    GORAL_ALIGN_LEFT,
    GORAL_ALIGN_CENTER,
    GORAL_ALIGN_RIGHT,
} goral_align;

// The part of the whole text that does.
typedef enum goral_valign {
    GORAL_VALIGN_TOP,
    GORAL_VALIGN_MIDDLE,
    GORAL_VALIGN_BOTTOM,
    GORAL_VALIGN_BASELINE, // of the first line
} goral_valign;

// Text lies in its object's XY plane. Lengths are pixels as a sprite's are: the scene's
// pixels_per_unit make a unit, or one does on a screen layer.
typedef struct goral_text_look {
    const goral_font *font;     // null is the built-in one
    float size;                 // of the font's em, up to 4096; zero is 16
    goral_optional_color color; // unset is white; its alpha fades the outline and shadow too
    goral_align align;
    goral_valign valign;
    float wrap_width;   // longer lines are broken; zero breaks none
    float line_spacing; // times the font's own, up to 100; zero is 1

    float outline;                      // its thickness; at most a quarter of the size is drawn
    goral_optional_color outline_color; // unset is black
    goral_vec2 shadow;                  // its offset, with Y up; zero for none
    goral_optional_color shadow_color;  // unset is black at 0.6 alpha

    // For a pixel font: glyphs are made at `size` with no smoothing, and scale as a sprite does.
    bool pixelated;
    int32_t layer, order; // as a sprite's; text lies over sprites that it ties with
    bool hidden, unlit;
    goral_billboard billboard;
} goral_text_look;

typedef struct goral_text_desc {
    const char *text;
    goral_text_look look;
} goral_text_desc;

// Adds a text, or replaces the object's.
bool goral_text_add(goral_scene *scene, goral_object object, const goral_text_desc *desc);
void goral_text_remove(goral_scene *scene, goral_object object);

// Setting what it says already costs no layout, so these may be called in every step.
bool goral_text_set(goral_scene *scene, goral_object object, const char *text);
GORAL_PRINTF(3, 4)
bool goral_text_printf(goral_scene *scene, goral_object object, const char *format, ...);

// Null if the object has no text. It holds until that is changed or removed.
const char *goral_text_get(const goral_scene *scene, goral_object object);

goral_text_look goral_text_get_look(const goral_scene *scene, goral_object object);
bool goral_text_set_look(goral_scene *scene, goral_object object, const goral_text_look *look);

// The room that lines take, in the look's pixels, with no outline or shadow.
typedef struct goral_text_extent {
    float width, height;
    float left, top; // its corner, from the origin, with Y up
    int32_t lines;   // an empty text has one; zero means that the call failed
} goral_text_extent;

goral_text_extent goral_text_measure(goral_scene *scene, const char *text,
                                     const goral_text_look *look);

// ---- Drawing with no object

typedef struct goral_text_draw {
    const char *text;
    goral_vec3 position;
    goral_quat rotation; // zero is no rotation
    goral_optional_vec3 scale;
    goral_text_look look;
    goral_object material; // an object whose material it takes
} goral_text_draw;

// It lasts, and is sorted, as goral_scene_draw_frame says.
bool goral_scene_draw_text(goral_scene *scene, const goral_text_draw *draw);

GORAL_END_DECLARATIONS

#endif
