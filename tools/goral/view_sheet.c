// Shows a sheet in the viewer: one sprite playing a clip, on a checkerboard.
#include "view_sheet.h"

#include "flat.h"
#include "report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    CHECK_PIXELS = 16,
    CHECKS_A_SIDE = 512, // enough for an 8K screen
    DARK_CHECK = 0x44,   // grey levels that both black outlines and white art stand out from
    LIGHT_CHECK = 0x4e,
};

// Lightens the checks under the canvas, to show where it ends.
#define CANVAS_TINT \
    { 1, 1, 1, 0.22f }

// Pixels. A frame whose pivot lies half a pixel from the first's would otherwise be sampled on the
// very edges of its texels.
#define TIE_BREAK 0.125f

// A square of checks, a pixel each.
static goral_sheet *make_checks(int32_t side, uint8_t even, uint8_t odd, goral_error *error) {
    uint8_t(*pixels)[4] = malloc((size_t)side * (size_t)side * sizeof *pixels);
    if (!pixels) {
        (void)fail(error, "out of memory");
        return NULL;
    }
    for (int32_t i = 0; i < side * side; i++) {
        memset(pixels[i], (i / side + i % side) % 2 ? odd : even, 3);
        pixels[i][3] = UINT8_MAX;
    }
    goral_image *image =
        goral_image_create(&(goral_image_desc){.size = {side, side}, .pixels = *pixels}, error);
    goral_sheet *sheet =
        image ? goral_sheet_create(&(goral_sheet_desc){.image = image}, error) : NULL;
    goral_image_release(image);
    free(pixels);
    return sheet;
}

// Passes on the result of a call on the scene, with the cause if it failed.
static bool checked(const sheet_view *view, bool succeeded, goral_error *error) {
    if (!succeeded)
        *error = *goral_scene_error(view->scene);
    return succeeded;
}

// Takes over `sheet`, which is null if making it failed.
static bool add_backdrop(const sheet_view *view, goral_object object, goral_sheet *sheet,
                         goral_sprite_look look, goral_error *error) {
    look.pivot = (goral_optional_vec2)GORAL_SET({0, 0});
    goral_sprite_desc sprite = {.sheet = sheet, .look = look};
    bool added = sheet && checked(view, goral_sprite_add(view->scene, object, &sprite), error);
    goral_sheet_release(sheet);
    return added;
}

static bool play(sheet_view *view, int32_t clip, double time, goral_error *error) {
    reel_close(&view->keys);
    if (!reel_open(&view->keys, view->sheet, clip, error))
        return false;
    view->clip = clip;
    number_text number = spell_number("#", view->keys.clip); // two clips may share a name
    goral_sprite_desc sprite = {.sheet = view->keys.sheet,
                                .clip = number.text,
                                .repeat = GORAL_LOOP,
                                .time = GORAL_SET(time)};
    return checked(view, goral_sprite_add(view->scene, view->sprite, &sprite), error);
}

bool sheet_view_open(sheet_view *view, const document *file, int32_t clip, double time,
                     goral_error *error) {
    *view = (sheet_view){.scene = file->scene, .sheet = file->sheet};
    view->camera = goral_object_create(view->scene, NULL);
    view->checks = goral_object_create(view->scene, NULL);
    view->canvas = goral_object_create(view->scene, NULL);
    view->sprite = goral_object_create(view->scene, NULL);
    return add_backdrop(view, view->checks,
                        make_checks(CHECKS_A_SIDE, DARK_CHECK, LIGHT_CHECK, error),
                        (goral_sprite_look){.layer = -2}, error) &&
           add_backdrop(view, view->canvas, make_checks(1, UINT8_MAX, UINT8_MAX, error),
                        (goral_sprite_look){.layer = -1, .tint = GORAL_SET(CANVAS_TINT)}, error) &&
           play(view, clip, time, error);
}

void sheet_view_close(sheet_view *view) {
    reel_close(&view->keys);
    *view = (sheet_view){0};
}

int32_t sheet_view_same_clip(const sheet_view *view, const goral_sheet *other) {
    int32_t first = goral_sheet_clip_count(other) ? 0 : -1;
    const goral_sprite_clip *shown = goral_sheet_clip(view->sheet, view->clip);
    if (!shown)
        return goral_sheet_clip_count(view->sheet) ? -1 : first;
    // One that has been renamed, or shares its name, is known by its place.
    const goral_sprite_clip *in_its_place = goral_sheet_clip(other, view->clip);
    int32_t namesake = goral_sheet_find_clip(other, shown->name);
    if (in_its_place && (namesake < 0 || strcmp(in_its_place->name, shown->name) == 0))
        return view->clip;
    return namesake < 0 ? first : namesake;
}

static bool find_loose_frames(const goral_sheet *sheet, bool *found, goral_error *error) {
    size_t count = (size_t)goral_sheet_frame_count(sheet);
    char *played = calloc(count, 1);
    if (!played)
        return fail(error, "out of memory");
    for (int32_t i = 0; i < goral_sheet_clip_count(sheet); i++) {
        const goral_sprite_clip *clip = goral_sheet_clip(sheet, i);
        for (int32_t k = 0; k < clip->index_count; k++)
            played[clip->indices[k]] = 1;
    }
    *found = memchr(played, 0, count) != NULL;
    free(played);
    return true;
}

bool sheet_view_change_clip(sheet_view *view, int by, goral_error *error) {
    int32_t clips = goral_sheet_clip_count(view->sheet);
    bool loose;
    if (!clips)
        return true;
    if (!find_loose_frames(view->sheet, &loose, error))
        return false;
    int32_t stops = clips + loose;
    int32_t next = ((view->clip < 0 ? clips : view->clip) + stops + by) % stops;
    return play(view, next < clips ? next : -1, 0, error);
}

bool sheet_view_step(sheet_view *view, int by) {
    const reel *keys = &view->keys;
    double time = goral_sprite_get_state(view->scene, view->sprite).time;
    double left;
    int32_t key = reel_key_at(keys, time, &left);
    int32_t next = (key + keys->key_count + by) % keys->key_count;
    // To the middle of the next key, well clear of rounding.
    double half = reel_key_seconds(keys, next) / 2;
    time += by > 0 ? left + half : left - reel_key_seconds(keys, key) - half;
    return goral_sprite_seek(view->scene, view->sprite, fmod(time + keys->seconds, keys->seconds));
}

static goral_vec2 canvas_size(const sheet_view *view) {
    return (goral_vec2){(float)view->keys.bounds.width, (float)view->keys.bounds.height};
}

float sheet_view_fit(const sheet_view *view, goral_vec2 window) {
    return lens_fit(window, canvas_size(view));
}

// From the canvas's top left, in the sheet's pixels, such that the first frame lies on whole ones.
static goral_vec2 pivot_on_canvas(const reel *keys) {
    goral_vec2 exact = frame_corner(goral_sheet_frame(keys->sheet, reel_frame(keys, 0)));
    goral_point whole = whole_pixels(exact);
    return (goral_vec2){(float)(whole.x - keys->bounds.x) - exact.x,
                        (float)(whole.y - keys->bounds.y) - exact.y};
}

bool sheet_view_look(const sheet_view *view, const lens *through) {
    goral_scene *scene = view->scene;
    float zoom = through->zoom;
    goral_vec2 size = goral_vec2_scale(canvas_size(view), zoom);
    goral_vec2 corner = {floorf((through->view.x - size.x) / 2 + through->pan.x),
                         floorf((through->view.y - size.y) / 2 + through->pan.y)};
    goral_vec2 pivot = goral_vec2_add(corner, goral_vec2_scale(pivot_on_canvas(&view->keys), zoom));
    pivot = goral_vec2_add(pivot, (goral_vec2){TIE_BREAK, TIE_BREAK});
    return flat_camera(scene, view->camera, through->view) &&
           flat_place(scene, view->checks, (goral_vec2){0},
                      (goral_vec2){CHECK_PIXELS, CHECK_PIXELS}) &&
           flat_place(scene, view->canvas, corner, size) &&
           flat_place(scene, view->sprite, pivot, (goral_vec2){zoom, zoom}) &&
           goral_sprite_set_look(scene, view->sprite,
                                 &(goral_sprite_look){.filter = flat_filter(zoom)});
}

void sheet_view_describe(const sheet_view *view, char *text, size_t size) {
    int32_t frame = goral_sprite_get_state(view->scene, view->sprite).frame;
    if (view->clip >= 0)
        snprintf(text, size, "%s (%d/%d) - frame %d",
                 goral_sheet_clip(view->sheet, view->clip)->name, view->clip + 1,
                 goral_sheet_clip_count(view->sheet), frame);
    else if (view->keys.key_count > 1)
        snprintf(text, size, "all frames - %s - frame %d",
                 goral_sheet_frame(view->sheet, frame)->name, frame);
    else
        snprintf(text, size, "%dx%d", view->keys.bounds.width, view->keys.bounds.height);
}
