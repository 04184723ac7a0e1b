// The sprite component: a sheet, a look, and an animator with its own clock.
// Include <goral/scene.h>, which says how calls fail.
#ifndef GORAL_SCENE_SPRITE_H
#define GORAL_SCENE_SPRITE_H

#include <goral/draw.h>
#include <goral/scene/object.h>
#include <goral/sprite.h>

GORAL_BEGIN_DECLARATIONS

// A sprite lies in its object's XY plane. Sprites are drawn by layer, then by order, then as their
// layer sorts. Those that still tie are gathered by sheet and look, so that each such group is one
// draw; groups, and the sprites in each, follow the hierarchy.
typedef struct goral_sprite_look {
    int32_t layer, order;      // -32768 to 32767; higher is on top
    bool flip_x, flip_y;       // about the pivot
    bool hidden;               // its clip plays on
    goral_optional_color tint; // multiplies the image; unset is white
    goral_optional_vec2
        pivot; // fractions of the canvas from its top left, -4 to 4; unset is the frame's
    float pixels_per_unit; // zero is the scene's
    goral_filter filter;
    goral_blend blend;
    goral_optional_color color_key; // pixels of exactly this colour are transparent
    const goral_image *mask; // grey, and the size of the sheet's one page: ground x mask + image
    // A normal map, with green up: an image laid out as the sheet's one page is, or a sheet with as
    // many frames, however they are trimmed and packed.
    const goral_sheet *normals;
    bool unlit;
    goral_billboard billboard;
    // It is sorted as if it were at its parent's origin, and on top of what comes before it there
    // in the hierarchy: for what a character wears or holds.
    bool sort_with_parent;
} goral_sprite_look;

// A clip that waits its turn.
typedef struct goral_sprite_cue {
    const char *clip;
    goral_repeat repeat;
} goral_sprite_cue;

typedef struct goral_sprite_desc {
    const goral_sheet *sheet; // required
    const char *clip;         // null is the first; a sheet with none shows its first frame
    goral_repeat repeat;
    goral_optional_float speed; // -1000 to 1000; unset is 1, and below zero plays from the end
    goral_optional_double time; // seconds; as a seek straight after it starts
    bool paused;
    goral_optional_int frame; // shows this frame of the sheet, and plays nothing
    const goral_sprite_cue *queue;
    int32_t queue_count; // a queue holds at most 256
    goral_sprite_look look;
} goral_sprite_desc;

typedef struct goral_sprite_state {
    const goral_sheet *sheet; // null if the object has no sprite
    int32_t frame;            // on show, by its number in the sheet
    int32_t clip;             // by its number in the sheet; -1 for none
    double time;              // seconds into the clip, or into the present loop of an endless one
    float speed;
    bool paused;
    bool finished; // it holds its last frame
    int32_t queued;
} goral_sprite_state;

// Adds a sprite, or replaces the object's.
bool goral_sprite_add(goral_scene *scene, goral_object object, const goral_sprite_desc *desc);
void goral_sprite_remove(goral_scene *scene, goral_object object);

goral_sprite_state goral_sprite_get_state(const goral_scene *scene, goral_object object);
goral_sprite_look goral_sprite_get_look(const goral_scene *scene, goral_object object);
bool goral_sprite_set_look(goral_scene *scene, goral_object object, const goral_sprite_look *look);

// Each changes one part of the look, and leaves the rest.
bool goral_sprite_set_flip(goral_scene *scene, goral_object object, bool flip_x, bool flip_y);
bool goral_sprite_set_tint(goral_scene *scene, goral_object object, goral_color tint);
bool goral_sprite_set_hidden(goral_scene *scene, goral_object object, bool hidden);

// ---- The animator
//
// A clip is named by its name or, to reach the second of two that share one, as "#3" by its number.
// The frame on show is a function of time alone: the step rate makes no difference to it.

// Starts a clip, unpauses, and empties the queue. A clip that is already playing, with the same
// repeat, plays on, and goral_sprite_reset starts it over. One that has finished starts again.
bool goral_sprite_play(goral_scene *scene, goral_object object, const char *clip,
                       goral_repeat repeat);

// Plays a clip from the instant that those before it end; an endless one ends with its present
// loop. If nothing is playing, it starts now.
bool goral_sprite_queue(goral_scene *scene, goral_object object, const char *clip,
                        goral_repeat repeat);

// Whether this clip is the one on show, paused or not, and has not finished.
bool goral_sprite_is_playing(const goral_scene *scene, goral_object object, const char *clip);

// Stops the clip, empties the queue, and shows one frame of the sheet.
bool goral_sprite_show_frame(goral_scene *scene, goral_object object, int32_t frame);

bool goral_sprite_set_paused(goral_scene *scene, goral_object object, bool paused);

// It belongs to the sprite, and holds for later clips too.
bool goral_sprite_set_speed(goral_scene *scene, goral_object object, float speed);

// Jumps to a time in the clip, with no event for the frames passed over or the one landed in.
bool goral_sprite_seek(goral_scene *scene, goral_object object, double seconds);

// Starts the clip over, with its first frame's events.
bool goral_sprite_reset(goral_scene *scene, goral_object object);

// ---- Drawing with no object

typedef struct goral_frame_draw {
    const goral_sheet *sheet; // required
    int32_t frame;
    goral_vec3 position;
    goral_quat rotation; // zero is no rotation
    goral_optional_vec3 scale;
    // It is on top of objects of the same layer and order, in the order of the calls, unless the
    // layer sorts by Y.
    goral_sprite_look look;
    goral_object material; // an object whose material it takes
} goral_frame_draw;

// From a step, the frame shows until the next step. From outside one, it shows in the next picture,
// and in any that are drawn `again` before another is given.
bool goral_scene_draw_frame(goral_scene *scene, const goral_frame_draw *draw);

GORAL_END_DECLARATIONS

#endif
