// Gathers an atlas's pages and frames.
#include "assets/formats/pages.h"

#include "assets/formats/numbered.h"
#include "assets/images.h"
#include "assets/paths.h"
#include "sprite/sheet.h"

enum {
    MOST_STRAIGHTENED = 1 << 27 // pixels: each page is a copy, and many may name one image
};

const goral_image *gr_page_load(const gr_reading *reading, const char *referrer,
                                const char *written, goral_error *error) {
    const char *as_written = gr_path_resolve(reading->arena, referrer, written);
    const char *beside = gr_path_resolve(reading->arena, referrer, gr_path_file_name(written));
    if (!as_written || !beside) {
        gr_out_of_memory(error);
        return NULL;
    }
    bool absolute = gr_path_is_absolute(written);
    goral_error first, second = {GORAL_ERROR_NOT_FOUND, ""};
    const goral_image *image =
        gr_image_load(reading->assets, absolute ? beside : as_written, &first);
    if (!image && first.code == GORAL_ERROR_NOT_FOUND && strcmp(as_written, beside) != 0)
        image = gr_image_load(reading->assets, absolute ? as_written : beside, &second);
    if (!image)
        *error = second.code == GORAL_ERROR_NOT_FOUND ? first : second;
    return image;
}

bool gr_pages_add_image(gr_pages *pages, const char *referrer, const char *written,
                        goral_error *error) {
    if (pages->images.count == GR_SHEET_MOST_PAGES)
        return gr_fail(error, GORAL_ERROR_LIMIT, "a sheet may have %d pages", GR_SHEET_MOST_PAGES);
    const goral_image *image = gr_page_load(pages->reading, referrer, written, error);
    return image && (gr_array_push(&pages->reading->arena->allocator, &pages->images,
                                   goral_image_retain(image)) ||
                     gr_out_of_memory(error));
}

bool gr_pages_straighten(gr_pages *pages, goral_error *error) {
    goral_image **latest = &pages->images.items[pages->images.count - 1];
    goral_size size = (*latest)->size;
    pages->straightened += (int64_t)size.width * size.height;
    if (pages->straightened > MOST_STRAIGHTENED)
        return gr_fail(error, GORAL_ERROR_LIMIT, "premultiplied pages may have %d pixels in all",
                       MOST_STRAIGHTENED);
    goral_image *copy = goral_image_create(
        &(goral_image_desc){size, gr_image_pixels_to_copy(pages->reading->assets, *latest),
                            .allocator = pages->reading->arena->allocator},
        error);
    if (!copy)
        return false;
    uint8_t *pixel = copy->pixels;
    for (size_t left = (size_t)size.width * (size_t)size.height; left; left--, pixel += 4)
        for (int part = 0; part < 3 && pixel[3]; part++)
            pixel[part] =
                (uint8_t)GR_MIN((pixel[part] * UINT8_MAX + pixel[3] / 2) / pixel[3], UINT8_MAX);
    goral_image_release(*latest);
    *latest = copy;
    return true;
}

bool gr_pages_add_frame(gr_pages *pages, goral_frame frame, goral_error *error) {
    if (pages->frames.count == GR_SHEET_MOST_FRAMES)
        return gr_fail(error, GORAL_ERROR_LIMIT, "a sheet may have %d frames",
                       GR_SHEET_MOST_FRAMES);
    frame.page = (int32_t)pages->images.count - 1;
    return gr_array_push(&pages->reading->arena->allocator, &pages->frames, frame) ||
           gr_out_of_memory(error);
}

goral_sheet *gr_pages_finish(const gr_pages *pages, const goral_sprite_clip *clips,
                             uint32_t clip_count) {
    const gr_reading *reading = pages->reading;
    goral_sheet_desc desc = {
        .pages = (const goral_image *const *)pages->images.items,
        .page_count = (int32_t)pages->images.count,
        .frames = pages->frames.items,
        .frame_count = (int32_t)pages->frames.count,
        .clips = clips,
        .clip_count = (int32_t)clip_count,
    };
    if (!desc.frame_count) {
        gr_error_set(reading->error, GORAL_ERROR_FORMAT, "%s: the atlas has no frames",
                     reading->file.path);
        return NULL;
    }
    return clip_count || gr_clips_from_names(reading, &desc) ? gr_reading_finish(reading, desc)
                                                             : NULL;
}

void gr_pages_free(gr_pages *pages) {
    for (uint32_t i = 0; i < pages->images.count; i++)
        goral_image_release(pages->images.items[i]);
    gr_array_free(&pages->reading->arena->allocator, &pages->images);
    gr_array_free(&pages->reading->arena->allocator, &pages->frames);
}
