// Reads textures, with their samplers and transforms, and the images that they use.
#include "assets/formats/gltf/textures.h"

#include "assets/cache.h"
#include "assets/formats/gltf/buffers.h"
#include "assets/images.h"
#include "image/image.h"

#include <float.h>

enum {
    NEAREST = 9728,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648
};

// An image inside the file can be tiny, and can be named many times over.
enum {
    FREE_PIXEL_MEGABYTES = 256,
    PIXEL_GROWTH = 256,
    MOST_DAMAGED_IMAGES = 16 // each may take as long to fail as to succeed
};

static const goral_image *decode_inner(gr_gltf *g, const gr_json *at, gr_gltf_bytes data) {
    goral_error place = {0};
    gr_json_append_place(at, &place);
    gr_file file = {place.message, data.bytes, .size = data.size};
    if (!data.size) {
        gr_json_set_error(*at, "it is empty");
        return NULL;
    }
    goral_image *image = gr_image_read(g->assets, &file, g->error);
    if (!image || !gr_gltf_own(g, image))
        return NULL;
    g->pixel_bytes += gr_image_bytes(image) + data.size;
    return image;
}

// `is_fatal` is set if the fault is a buffer's, or a file's that loaded before this reload and so
// may be half written.
static const goral_image *find_image(gr_gltf *g, const gr_json *at, bool *is_fatal) {
    gr_gltf_source source = {0};
    int32_t stride;
    bool has_view = gr_json_key(at, "bufferView").value != NULL;
    *is_fatal = has_view && !gr_gltf_read_view(g, at, &source.data, &stride);
    if (*is_fatal || (!has_view && !gr_gltf_read_uri(g, gr_json_key(at, "uri"), &source)))
        return NULL;
    if (!source.path)
        return decode_inner(g, at, source.data);
    const goral_image *image = gr_image_load(g->assets, source.path, g->error);
    if (image)
        return image;
    const gr_entry *entry = gr_cache_find(g->assets, source.path);
    *is_fatal = g->file->is_reload && entry && entry->history.formers.count;
    gr_json_blame(*at);
    return NULL;
}

static bool read_image(gr_gltf *g, const gr_json *at, const goral_image **image) {
    gr_gltf_image *kept = &g->images[at->index];
    *image = kept->image;
    if (kept->was_tried || g->damaged_images >= MOST_DAMAGED_IMAGES)
        return true;
    if (g->pixel_bytes > ((uint64_t)FREE_PIXEL_MEGABYTES << 20) + PIXEL_GROWTH * g->bytes_read) {
        gr_error_set(g->error, GORAL_ERROR_LIMIT,
                     "the model's images are past the limit of %d MB and %d times its files' size",
                     FREE_PIXEL_MEGABYTES, PIXEL_GROWTH);
        return gr_json_blame(*at);
    }
    bool is_fatal = false;
    *kept = (gr_gltf_image){*image = find_image(g, at, &is_fatal), true};
    if (*image)
        return true;
    if (g->error->code == GORAL_ERROR_MEMORY || is_fatal)
        return false;
    // The message begins with the file's path, as a warning will again.
    const char *cause = g->error->message;
    cause += GR_MIN(strlen(cause), strlen(g->file->path) + 2);
    if (g->error->code == GORAL_ERROR_NOT_FOUND)
        gr_gltf_warn(g, g->root, "%s; textures that are missing are left out", cause);
    else
        gr_gltf_warn(g, g->root, "%s; textures that cannot be read are left out", cause);
    if (g->error->code == GORAL_ERROR_FORMAT && ++g->damaged_images == MOST_DAMAGED_IMAGES)
        gr_gltf_warn(g, *at, "%d images are damaged, so no more are tried", MOST_DAMAGED_IMAGES);
    return true;
}

static goral_wrap wrap_of(int32_t mode) {
    return mode == CLAMP_TO_EDGE     ? GORAL_WRAP_CLAMP
           : mode == MIRRORED_REPEAT ? GORAL_WRAP_MIRROR
                                     : GORAL_WRAP_REPEAT;
}

static bool read_sampler(const gr_gltf *g, gr_json reference, goral_texture *texture) {
    gr_json at;
    int32_t filter = 0, u = 0, v = 0;
    if (!gr_gltf_follow(g, reference, GR_GLTF_SAMPLERS, &at) ||
        !gr_json_int(gr_json_key(&at, "magFilter"), INT32_MIN, INT32_MAX, &filter) ||
        !gr_json_int(gr_json_key(&at, "wrapS"), INT32_MIN, INT32_MAX, &u) ||
        !gr_json_int(gr_json_key(&at, "wrapT"), INT32_MIN, INT32_MAX, &v))
        return false;
    texture->nearest = filter == NEAREST;
    texture->wrap_u = wrap_of(u);
    texture->wrap_v = wrap_of(v);
    return true;
}

static bool read_placing(gr_gltf *g, const gr_json *info, goral_texture *texture) {
    gr_json extensions = gr_json_key(info, "extensions");
    gr_json at = gr_json_key(&extensions, "KHR_texture_transform");
    gr_json scaling = gr_json_key(&at, "scale"), own_set = gr_json_key(&at, "texCoord");
    gr_json set = own_set.value ? own_set : gr_json_key(info, "texCoord");
    float offset[2] = {0}, scale[2] = {1, 1};
    int32_t number = 0;
    if (!gr_json_int(set, INT32_MIN, INT32_MAX, &number) ||
        !gr_json_floats(gr_json_key(&at, "offset"), 2, offset) ||
        !gr_json_floats(scaling, 2, scale) ||
        !gr_gltf_float(g, gr_json_key(&at, "rotation"), -FLT_MAX, FLT_MAX, &texture->rotation))
        return false;
    if (number < 0 || number > 1)
        gr_gltf_warn(g, set, "it is %d, but only sets 0 and 1 are read; 0 is used", number);
    texture->second_uvs = number == 1;
    texture->offset = (goral_vec2){offset[0], offset[1]};
    texture->scale =
        (goral_optional_vec2){.value = {scale[0], scale[1]}, .set = scaling.value != NULL};
    return true;
}

bool gr_gltf_read_texture(gr_gltf *g, gr_json at, goral_texture *texture) {
    gr_json index = gr_json_key(&at, "index"), item, image;
    if (!at.value)
        return true;
    if (!gr_json_object(at) || !gr_json_require(index) ||
        !gr_gltf_follow(g, index, GR_GLTF_TEXTURES, &item) ||
        !gr_gltf_follow(g, gr_json_key(&item, "source"), GR_GLTF_IMAGES, &image) ||
        !read_sampler(g, gr_json_key(&item, "sampler"), texture) || !read_placing(g, &at, texture))
        return false;
    if (image.value)
        return read_image(g, &image, &texture->image);
    gr_gltf_warn(g, item, "it has no PNG or JPEG source, and is left out");
    return true;
}
