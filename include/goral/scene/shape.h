// Rectangles, circles and lines, for a HUD or for debugging.
// Include <goral/scene.h>, which says how calls fail.
#ifndef GORAL_SCENE_SHAPE_H
#define GORAL_SCENE_SHAPE_H

#include <goral/draw.h>
#include <goral/scene/object.h>

GORAL_BEGIN_DECLARATIONS

typedef struct goral_pen {
    goral_optional_color color; // unset is white
    bool stroked;               // a rectangle or circle is only a border, inside its edge
    float width;                // of a line or border; zero is one pixel on screen, at any zoom
    bool hard;                  // a pixel is all in or all out, as in pixel art
    int32_t layer, order;       // as a sprite's; on a tie, shapes lie under sprites
    bool hidden;
    goral_blend blend;
    bool unlit;
} goral_pen;

typedef enum goral_shape_kind {
    GORAL_SHAPE_RECTANGLE,
    GORAL_SHAPE_CIRCLE,
    GORAL_SHAPE_LINE,
} goral_shape_kind;

// Lengths are in the object's units, and may be zero. A rectangle or circle lies in its XY plane;
// a line faces the camera.
typedef struct goral_shape_desc {
    goral_shape_kind kind;
    goral_vec2 size;           // of a rectangle
    float radius;              // of a circle, or of a rectangle's corners
    goral_optional_vec2 pivot; // of either, in fractions from its top left; unset is the centre

    const goral_vec3 *points; // that a line runs through; they are copied
    int32_t point_count;      // at most 1,048,576
    bool closed;              // the line returns to its first point
    bool round;               // its ends are half discs, as they always are with over two points

    goral_pen pen;
} goral_shape_desc;

// Adds a shape, or replaces the object's.
bool goral_shape_add(goral_scene *scene, goral_object object, const goral_shape_desc *desc);
void goral_shape_remove(goral_scene *scene, goral_object object);

// False if the object has no shape. The points last until it is next changed.
bool goral_shape_describe(const goral_scene *scene, goral_object object, goral_shape_desc *desc);

// Each changes one part of the shape, and leaves the rest.
bool goral_shape_set_size(goral_scene *scene, goral_object object, goral_vec2 size);
bool goral_shape_set_color(goral_scene *scene, goral_object object, goral_color color);
bool goral_shape_set_hidden(goral_scene *scene, goral_object object, bool hidden);

// ---- Drawing with no object
//
// These last, and lie on top, as goral_scene_draw_frame does. A null pen is all zero.

bool goral_scene_draw_line(goral_scene *scene, goral_vec3 from, goral_vec3 to,
                           const goral_pen *pen);
bool goral_scene_draw_rectangle(goral_scene *scene, goral_vec3 center, goral_vec2 size,
                                const goral_pen *pen);
bool goral_scene_draw_circle(goral_scene *scene, goral_vec3 center, float radius,
                             const goral_pen *pen);
bool goral_scene_draw_shape(goral_scene *scene, goral_vec3 position, const goral_shape_desc *desc);

GORAL_END_DECLARATIONS

#endif
