// Describes a sheet on standard output.
#include "info_sheet.h"

#include "json.h"
#include "report.h"

static const char *const directions[] = {
    [GORAL_DIRECTION_FORWARD] = "forward",
    [GORAL_DIRECTION_REVERSE] = "reverse",
    [GORAL_DIRECTION_PINGPONG] = "pingpong",
    [GORAL_DIRECTION_PINGPONG_REVERSE] = "pingpong_reverse",
};

static float milliseconds(double seconds) {
    return (float)(seconds * 1000);
}

// ---- For a person

// As "0-3, 7, 9-10".
static void print_runs(const int32_t *numbers, int32_t count) {
    for (int32_t first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && numbers[last + 1] == numbers[last] + 1)
            last++;
        printf("%s%d", first ? ", " : "", numbers[first]);
        if (last > first)
            printf("-%d", numbers[last]);
    }
}

static void print_clip(const goral_sheet *sheet, int32_t number) {
    const goral_sprite_clip *clip = goral_sheet_clip(sheet, number);
    printf("  ");
    print_name(clip->name);
    printf(": frame%s ", plural(clip->index_count));
    print_runs(clip->indices, clip->index_count);
    printf("; %s; %g s", directions[clip->direction],
           goral_sheet_clip_duration(sheet, number, GORAL_AS_CLIP));
    if (clip->repeat)
        printf(" in %d pass%s\n", clip->repeat, clip->repeat == 1 ? "" : "es");
    else
        printf(" a loop\n");
    for (int32_t i = 0; i < clip->event_count; i++) {
        printf("    event on frame %d: ", clip->indices[clip->events[i].frame]);
        print_name(clip->events[i].name);
        putchar('\n');
    }
}

// The name comes last, since only the terminal knows how wide it is.
static void print_frame(const goral_frame *frame, int32_t number) {
    char canvas[32];
    char rect[64];
    snprintf(canvas, sizeof canvas, "%dx%d", frame->canvas.width, frame->canvas.height);
    snprintf(rect, sizeof rect, "%dx%d at %d,%d%s", frame->rect.width, frame->rect.height,
             frame->rect.x, frame->rect.y, frame->rotation ? " turned" : "");
    printf("%7d %8g  %-10s %4d  %-28s ", number, milliseconds(frame->duration), canvas, frame->page,
           rect);
    print_name(frame->name);
    putchar('\n');
}

void info_sheet_text(const document *file) {
    const goral_sheet *sheet = file->sheet;
    int32_t frames = goral_sheet_frame_count(sheet);
    int32_t clips = goral_sheet_clip_count(sheet);
    int32_t pages = goral_sheet_page_count(sheet);
    printf("%s: a sheet of %d frame%s and %d clip%s, on %d page%s", file->path, frames,
           plural(frames), clips, plural(clips), pages, plural(pages));
    for (int32_t i = 0; i < pages; i++) {
        goral_size size = goral_image_size(goral_sheet_page(sheet, i));
        printf("%s%dx%d", i ? ", " : " of ", size.width, size.height);
    }
    printf(clips ? "\n\nClips\n" : "\n");
    for (int32_t i = 0; i < clips; i++)
        print_clip(sheet, i);
    printf("\n%-7s %8s  %-10s %4s  %-28s %s\n", "Frames", "ms", "size", "page", "on the page",
           "name");
    for (int32_t i = 0; i < frames; i++)
        print_frame(goral_sheet_frame(sheet, i), i);
}

// ---- For a program

static void write_size(json *out, const char *key, goral_size size) {
    json_ints(out, key, (int32_t[]){size.width, size.height}, 2);
}

static void write_frame(json *out, const goral_frame *frame) {
    goral_rect r = frame->rect;
    json_begin_object(out, NULL);
    json_text(out, "name", frame->name);
    json_ints(out, "rect", (int32_t[]){r.x, r.y, r.width, r.height}, 4);
    json_int(out, "rotation", frame->rotation);
    write_size(out, "source_size", frame->canvas);
    json_ints(out, "trim_offset", (int32_t[]){frame->trim.value.x, frame->trim.value.y}, 2);
    json_float(out, "duration_ms", milliseconds(frame->duration));
    json_int(out, "page", frame->page);
    json_floats(out, "offset", (float[]){frame->offset.x, frame->offset.y}, 2);
    if (frame->pivot.set)
        json_floats(out, "pivot", (float[]){frame->pivot.value.x, frame->pivot.value.y}, 2);
    json_end_object(out);
}

static void write_clip(json *out, const goral_sheet *sheet, int32_t number) {
    const goral_sprite_clip *clip = goral_sheet_clip(sheet, number);
    json_begin_object(out, NULL);
    json_text(out, "name", clip->name);
    json_ints(out, "frames", clip->indices, clip->index_count);
    json_text(out, "direction", directions[clip->direction]);
    json_int(out, "repeat", clip->repeat);
    json_float(out, "duration_ms",
               milliseconds(goral_sheet_clip_duration(sheet, number, GORAL_AS_CLIP)));
    if (clip->fps > 0)
        json_double(out, "fps", clip->fps);
    json_begin_array(out, "events");
    for (int32_t i = 0; i < clip->event_count; i++) {
        json_begin_object(out, NULL);
        json_int(out, "frame", clip->events[i].frame);
        json_text(out, "name", clip->events[i].name);
        json_end_object(out);
    }
    json_end_array(out);
    json_end_object(out);
}

void info_sheet_json(const document *file) {
    const goral_sheet *sheet = file->sheet;
    json out = {.out = stdout};
    json_begin_object(&out, NULL);
    json_text(&out, "kind", "sheet");
    json_begin_array(&out, "pages");
    for (int32_t i = 0; i < goral_sheet_page_count(sheet); i++)
        write_size(&out, NULL, goral_image_size(goral_sheet_page(sheet, i)));
    json_end_array(&out);
    json_begin_array(&out, "frames");
    for (int32_t i = 0; i < goral_sheet_frame_count(sheet); i++)
        write_frame(&out, goral_sheet_frame(sheet, i));
    json_end_array(&out);
    json_begin_array(&out, "clips");
    for (int32_t i = 0; i < goral_sheet_clip_count(sheet); i++)
        write_clip(&out, sheet, i);
    json_end_array(&out);
    json_end_object(&out);
}
