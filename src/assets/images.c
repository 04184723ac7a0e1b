// Loads images into the cache.
#include "assets/images.h"

#include "assets/cache.h"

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

const goral_image *gr_image_decode(goral_assets *assets, const gr_file *file, goral_error *error) {
    goral_error cause = {GORAL_ERROR_FORMAT, "it is not a PNG, BMP or JPEG image"};
    goral_decode request = {file->bytes, file->size, assets->allocator, &cause, NULL};
    goral_image *image = NULL;
    if (assets->codecs.decode_image)
        image = assets->codecs.decode_image(&request, assets->codecs.context);
    else if (gr_image_format_of(file->bytes, file->size) != GR_IMAGE_UNKNOWN)
        gr_error_set(&cause, GORAL_ERROR_UNSUPPORTED,
                     "the assets have no image decoder; create them with goral_codecs_all()");
    if (!image) {
        gr_error_set(error, cause.code, "%s: %s", file->path, cause.message);
        return NULL;
    }
    gr_entry *entry = gr_cache_enter(assets, file->path, error);
    if (!entry) {
        goral_image_release(image);
        return NULL;
    }
    return entry->image = image;
}

const goral_image *gr_image_load(goral_assets *assets, const char *path, goral_error *error) {
    const gr_entry *entry = gr_cache_find(assets, path);
    if (entry && entry->image)
        return entry->image;
    gr_file file;
    if (!gr_file_open(assets, path, &file, error))
        return NULL;
    const goral_image *image = gr_image_decode(assets, &file, error);
    gr_file_close(assets, &file);
    return image;
}

const goral_image *goral_image_load(goral_assets *assets, const char *path, goral_error *error) {
    gr_call call;
    const goral_image *image = gr_call_begin(&call, assets, path)
                                   ? gr_image_load(assets, call.path.text, &call.error)
                                   : NULL;
    gr_call_end(&call, assets, image != NULL, error);
    return image;
}
