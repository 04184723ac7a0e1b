// Loads images into the cache.
#include "assets/images.h"

#include "assets/names.h"
#include "image/image.h"

#include <stdlib.h>

// Of one cache. A short name asks for each, and a file may have any number of names.
enum {
    MOST_BLANKS = 1024,
    MOST_BLANK_PIXELS = 1 << 27
};

gr_image_format gr_image_format_of(const uint8_t *bytes, size_t size) {
    static const char *const signatures[] = {
        [GR_IMAGE_PNG] = "\x89PNG", [GR_IMAGE_BMP] = "BM", [GR_IMAGE_JPEG] = "\xFF\xD8\xFF"};
    for (size_t format = GR_IMAGE_PNG; format < GR_COUNT_OF(signatures); format++) {
        size_t length = strlen(signatures[format]);
        if (size >= length && memcmp(bytes, signatures[format], length) == 0)
            return (gr_image_format)format;
    }
    return GR_IMAGE_UNKNOWN;
}

goral_image *gr_image_read(const goral_assets *assets, const gr_file *file, goral_error *error) {
    goral_error cause = {GORAL_ERROR_FORMAT, "it is not a PNG, BMP or JPEG image"};
    goral_decode request = {file->bytes, file->size, assets->allocator, &cause, NULL};
    goral_image *image = NULL;
    if (assets->codecs.decode_image)
        image = assets->codecs.decode_image(&request, assets->codecs.context);
    else if (gr_image_format_of(file->bytes, file->size) != GR_IMAGE_UNKNOWN)
        gr_error_set(&cause, GORAL_ERROR_UNSUPPORTED,
                     "the assets have no image decoder; create them with goral_codecs_all()");
    if (!image)
        gr_error_set(error, cause.code, "%s: %s", file->path, cause.message);
    return image;
}

const goral_image *gr_image_decode(goral_assets *assets, const gr_file *file, goral_error *error) {
    goral_image *image = gr_image_read(assets, file, error);
    gr_entry *entry = image ? gr_cache_enter(assets, file->path, error) : NULL;
    if (!entry) {
        goral_image_release(image);
        return NULL;
    }
    return entry->image = image;
}

static bool has_room_for_blank(const goral_assets *assets, int64_t pixels, goral_error *error) {
    int32_t count = 1;
    for (uint32_t i = 0; i < assets->entries.count; i++) {
        const gr_entry *entry = &assets->entries.items[i];
        if (entry->image && gr_name_is_blank(entry->path)) {
            count++;
            pixels += (int64_t)entry->image->size.width * entry->image->size.height;
        }
    }
    return (count <= MOST_BLANKS && pixels <= MOST_BLANK_PIXELS) ||
           gr_fail(error, GORAL_ERROR_LIMIT,
                   "the assets may hold %d blank images, of %d pixels in all", MOST_BLANKS,
                   MOST_BLANK_PIXELS);
}

static const goral_image *make_blank(const goral_assets *assets, gr_entry *entry,
                                     goral_error *error) {
    char *end = strrchr(entry->path, ':');
    long width = strtol(end + 1, &end, 10);
    long height = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
    if (*end || height < 1)
        gr_error_set(error, GORAL_ERROR_FORMAT,
                     "a blank image is named as \"" GR_BLANK_PREFIX "mirror:64x48\"");
    else if (gr_image_check_size(width, height, error) &&
             has_room_for_blank(assets, (int64_t)width * height, error))
        entry->image = goral_image_create(
            &(goral_image_desc){{(int32_t)width, (int32_t)height}, .allocator = assets->allocator},
            error);
    entry->image_is_named = entry->image != NULL;
    if (!entry->image)
        gr_error_prefix(error, "%s", entry->path);
    return entry->image;
}

const goral_image *gr_image_load(goral_assets *assets, const char *path, goral_error *error) {
    gr_entry *entry = gr_cache_use(assets, path, error);
    if (!entry || entry->image)
        return entry ? entry->image : NULL;
    if (gr_name_is_blank(path))
        return make_blank(assets, entry, error);
    gr_file file;
    if (!gr_file_open(assets, path, &file, error))
        return NULL;
    const goral_image *image = gr_image_decode(assets, &file, error);
    gr_file_close(assets, &file);
    return image;
}

const uint8_t *gr_image_pixels_to_copy(goral_assets *assets, const goral_image *image) {
    if (assets->reading)
        assets->entries.items[assets->reading].history.copies_pixels = true;
    return goral_image_pixels(image);
}

const goral_image *goral_image_load(goral_assets *assets, const char *path, goral_error *error) {
    gr_call call;
    const goral_image *image = gr_call_begin(&call, assets, path)
                                   ? gr_image_load(assets, call.path.text, &call.error)
                                   : NULL;
    gr_call_end(&call, assets, image != NULL, error);
    return image;
}
