// Chooses which frames of a sheet to show, and for how long.
#include "render_sheet.h"

#include "flat.h"
#include "reel.h"

// `corner` is where the top left of the frame's canvas goes, in the sheet's pixels from the origin.
static bool take_frame_at(render_job *j, int32_t frame, goral_point corner, double seconds) {
    // The engine will add the frame's offset again.
    goral_vec2 at = goral_vec2_sub((goral_vec2){(float)corner.x, (float)corner.y},
                                   goral_sheet_frame(j->file.sheet, frame)->offset);
    goral_sprite_desc sprite = {
        .sheet = j->file.sheet,
        .frame = GORAL_SET(frame),
        .look = {.pivot = GORAL_SET({0, 0}), .filter = flat_filter(j->zoom)},
    };
    bool placed = goral_sprite_add(j->file.scene, j->subject, &sprite) &&
                  flat_place(j->file.scene, j->subject,
                             goral_vec2_add(j->origin, goral_vec2_scale(at, j->zoom)),
                             (goral_vec2){j->zoom, j->zoom});
    return document_check(&j->file, placed, j->error) && film_take(&j->out, seconds, j->error);
}

// Placed by its pivot and offset, to the nearest whole pixel.
static bool take_frame(render_job *j, int32_t number, double seconds) {
    const goral_frame *frame = goral_sheet_frame(j->file.sheet, number);
    goral_point corner = whole_pixels(frame_corner(frame));
    goral_point offset = whole_pixels(frame->offset);
    return take_frame_at(j, number, (goral_point){corner.x + offset.x, corner.y + offset.y},
                         seconds);
}

static bool render_canvas(render_job *j) {
    int32_t number = 0;
    if (j->args->frame && !document_find_frame(&j->file, j->args->frame, &number, j->error))
        return false;
    const goral_frame *frame = goral_sheet_frame(j->file.sheet, number);
    return begin_flat(j, (goral_rect){0, 0, frame->canvas.width, frame->canvas.height}, 1) &&
           take_frame_at(j, number, (goral_point){0, 0}, frame->duration);
}

// A picture for each key that is on show between `start` and so many seconds later.
static bool render_keys(render_job *j, const reel *keys, double start, double seconds) {
    double first_left;
    double last_left;
    int32_t first = reel_key_at(keys, start, &first_left);
    double end = start + seconds - 2 * SLACK_SECONDS;
    int32_t last = reel_key_at(keys, end, &last_left);
    double loops = floor((end + SLACK_SECONDS) / keys->seconds) -
                   floor((start + SLACK_SECONDS) / keys->seconds);
    int64_t count = (int64_t)loops * keys->key_count + last - first + 1;
    if (!begin_flat(j, keys->bounds, count))
        return false;
    for (int64_t i = 0; i < count; i++) {
        int32_t key = (int32_t)((first + i) % keys->key_count);
        double shown = fmin(i ? reel_key_seconds(keys, key) : first_left, seconds);
        if (!take_frame(j, reel_frame(keys, key), shown))
            return false;
        seconds -= shown;
    }
    return true;
}

static bool render_samples(render_job *j, const reel *keys, double start, double seconds,
                           double fps) {
    int64_t count = sample_count(seconds, fps);
    if (!begin_flat(j, keys->bounds, count))
        return false;
    for (int64_t i = 0; i < count; i++) {
        double time = start + (double)i / fps;
        if (!take_frame(j, goral_sheet_frame_at(keys->sheet, keys->clip, GORAL_LOOP, time),
                        sample_seconds(i, seconds, fps)))
            return false;
    }
    return true;
}

static bool render_reel(render_job *j, const reel *keys) {
    const render_arguments *args = j->args;
    double start = args->time.value;
    double seconds = given_or(args->duration, keys->seconds);
    if (!is_gif(args))
        return begin_flat(j, keys->bounds, 1) &&
               take_frame(j, goral_sheet_frame_at(keys->sheet, keys->clip, GORAL_AS_CLIP, start),
                          0);
    // A grid's keys already come at --fps.
    if (args->source.fps.set && !args->source.grid.width)
        return render_samples(j, keys, start, seconds, args->source.fps.value);
    return render_keys(j, keys, start, seconds);
}

bool render_sheet(render_job *j, int32_t clip) {
    const render_arguments *args = j->args;
    if (args->frame || !(args->clip || args->time.set || is_gif(args)))
        return render_canvas(j);
    reel keys;
    bool done = reel_open(&keys, j->file.sheet, clip, j->error) && render_reel(j, &keys);
    reel_close(&keys);
    return done;
}
