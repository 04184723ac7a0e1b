// Sprite sheets: the frames of one or more images, and named clips that play them.
// To show one, see <goral/scene/sprite.h>; to load one, <goral/assets.h>.
#ifndef GORAL_SPRITE_H
#define GORAL_SPRITE_H

#include <goral/image.h>
#include <goral/math.h>

GORAL_BEGIN_DECLARATIONS

// A keyframe. All lengths are pixels, with y down.
typedef struct goral_frame {
    goral_rect rect;   // top-left corner on the page, and the upright size; may be empty
    double duration;   // seconds, 0.0001 to 86400; zero takes the clip's fps, else 0.1
    goral_vec2 offset; // moves this frame alone, so that a lunge keeps its feet in place
    goral_size canvas; // the untrimmed size; zero takes the clip's canvas, else the rect's size
    goral_optional_point trim; // where the rect's top left lies on the canvas; unset centres it
    goral_optional_vec2
        pivot;        // the object's origin, in fractions of the canvas; unset is its centre
    int32_t rotation; // degrees clockwise by which a packer turned it: 0, 90 or -90
    int32_t page;     // which of the sheet's images
    const char *name; // null names it by its number
} goral_frame;

// Equal cells, read left to right and then down. A strip is a grid of one row.
typedef struct goral_grid {
    goral_size cell;     // zero is no grid
    goral_point origin;  // top left of the first cell
    int32_t count;       // zero is as many as fit
    int32_t columns;     // zero is as many as fit
    goral_point spacing; // gap between cells
    int32_t page;
} goral_grid;

typedef enum goral_direction {
    GORAL_DIRECTION_FORWARD,          // 0 1 2 0 1 2
    GORAL_DIRECTION_REVERSE,          // 2 1 0 2 1 0
    GORAL_DIRECTION_PINGPONG,         // 0 1 2 1 0 1
    GORAL_DIRECTION_PINGPONG_REVERSE, // 2 1 0 1 2 1
} goral_direction;

// Reported each time that a clip comes to one of its frames.
typedef struct goral_frame_event {
    int32_t frame; // position in the clip's list of frames, from 0
    const char *name;
} goral_frame_event;

// A clip takes its frames from one of `keyframes`, `grid` and `indices`. With none of them it
// plays all that the sheet's base, frames and grid give.
typedef struct goral_sprite_clip {
    const char *name; // required; two clips may share one, and the first is the one found

    const goral_frame *keyframes;
    int32_t keyframe_count;
    goral_grid grid;
    const int32_t *indices; // frames of the sheet, by number
    int32_t index_count;

    goral_size canvas; // common to keyframes or cells, which sit centred in it; zero fits them all
    double fps;        // times the cells, the indexed frames, and keyframes with no duration
    goral_direction direction;
    // Passes, up to 65535, each way of a ping-pong being one; zero is for ever. GORAL_ONCE and
    // GORAL_LOOP serve too.
    int32_t repeat;

    const goral_frame_event *events;
    int32_t event_count;
} goral_sprite_clip;

// How long to play: one of these, or a number of passes from 1 to 65535.
typedef int32_t goral_repeat;
enum {
    GORAL_AS_CLIP = 0, // the clip's own `repeat`
    GORAL_ONCE = -1,   // start to end; for a ping-pong, there and back
    GORAL_LOOP = -2,   // for ever
};

// Never changes, and is owned as an image is.
typedef struct goral_sheet goral_sheet;

// Pages, frames and clips are numbered in the order of these fields, and a clip's own keyframes or
// cells come after `grid`. A sheet given no frame at all has one: its whole first page.
typedef struct goral_sheet_desc {
    const goral_sheet *base; // a sheet to add to; a clip here replaces the base's of that name
    const goral_image *image;
    const goral_image *const *pages; // further images
    int32_t page_count;
    const goral_frame *frames;
    int32_t frame_count;
    goral_grid grid;
    const goral_sprite_clip *clips;
    int32_t clip_count;
    goral_allocator allocator;
} goral_sheet_desc;

goral_sheet *goral_sheet_create(const goral_sheet_desc *desc, goral_error *error);
goral_sheet *goral_sheet_retain(const goral_sheet *sheet);
void goral_sheet_release(goral_sheet *sheet);

int32_t goral_sheet_page_count(const goral_sheet *sheet);
int32_t goral_sheet_frame_count(const goral_sheet *sheet);
int32_t goral_sheet_clip_count(const goral_sheet *sheet);

// These last as long as the sheet, and are null for a number out of range. A frame has its name,
// duration, canvas and trim filled in. A clip lists its frames in `indices`, first to last whatever
// its direction, and has an `fps` only if that overrides their durations.
const goral_image *goral_sheet_page(const goral_sheet *sheet, int32_t page);
const goral_frame *goral_sheet_frame(const goral_sheet *sheet, int32_t frame);
const goral_sprite_clip *goral_sheet_clip(const goral_sheet *sheet, int32_t clip);

// The first of that name, or -1. Either is also found by its number, as "#3", and a frame by its
// place in a clip, as "run#0".
int32_t goral_sheet_find_frame(const goral_sheet *sheet, const char *name);
int32_t goral_sheet_find_clip(const goral_sheet *sheet, const char *name);

// Seconds that a clip plays for; for one that loops, the length of one loop. Zero if out of range.
double goral_sheet_clip_duration(const goral_sheet *sheet, int32_t clip, goral_repeat repeat);

// The number of the frame on show that many seconds into a clip, or -1 if out of range. This is all
// that a game with its own renderer needs.
int32_t goral_sheet_frame_at(const goral_sheet *sheet, int32_t clip, goral_repeat repeat,
                             double seconds);

GORAL_END_DECLARATIONS

#endif
