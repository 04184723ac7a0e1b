// Materials, of which most are Phong's, as metallic-roughness surfaces.
#include "assets/beside.h"
#include "assets/images.h"
#include "codecs/assimp/import.h"
#include "image/image.h"

#include <stdlib.h>

typedef struct builder {
    gr_import *import;
    const struct aiMaterial *material;
    const goral_image **embedded; // for each of the scene's textures, once decoded
    const goral_image *found;
} builder;

// ---- Finding images

static bool take_image(const char *path, void *context, goral_error *error) {
    builder *b = context;
    return (b->found = gr_image_load(b->import->request->assets, path, error)) != NULL;
}

// An embedded image is named as "*0", or by the file that it came from. -1 if there is none.
static long find_embedded(const struct aiScene *scene, const char *written) {
    if (written[0] == '*') {
        long number = strtol(written + 1, NULL, 10);
        return number < (long)scene->mNumTextures ? number : -1;
    }
    long same_name = -1;
    for (long i = 0; i < (long)scene->mNumTextures; i++) {
        const char *path = scene->mTextures[i]->mFilename.data;
        if (strcmp(path, written) == 0)
            return i;
        if (strcmp(gr_path_file_name(path), gr_path_file_name(written)) == 0)
            same_name = i;
    }
    return same_name;
}

static bool find_image(builder *b, const char *written, goral_error *error) {
    gr_import *import = b->import;
    long number = find_embedded(import->scene, written);
    // With a height it would be raw pixels, which none of these formats has.
    if (number < 0 || import->scene->mTextures[number]->mHeight)
        return gr_find_beside(import->request->assets, &import->arena, import->request->path,
                              written, take_image, b, error);
    if (!b->embedded[number]) {
        const struct aiTexture *texture = import->scene->mTextures[number];
        gr_file file = {written, (const uint8_t *)texture->pcData, .size = texture->mWidth};
        goral_image *image = gr_image_read(import->request->assets, &file, error);
        if (!image)
            return false;
        if (!gr_import_own(import, image))
            return gr_out_of_memory(error);
        b->embedded[number] = image;
    }
    b->found = b->embedded[number];
    return true;
}

static goral_wrap wrap_of(enum aiTextureMapMode mode) {
    return mode == aiTextureMapMode_Wrap     ? GORAL_WRAP_REPEAT
           : mode == aiTextureMapMode_Mirror ? GORAL_WRAP_MIRROR
                                             : GORAL_WRAP_CLAMP;
}

// Does nothing if the map has an image already. Fails only for want of memory.
static bool read_map(builder *b, enum aiTextureType type, goral_texture *map) {
    struct aiString path;
    unsigned uvs = 0;
    enum aiTextureMapMode modes[3] = {0};
    if (map->image ||
        aiGetMaterialTexture(b->material, type, 0, &path, NULL, &uvs, NULL, NULL, modes, NULL) !=
            aiReturn_SUCCESS ||
        !*path.data)
        return true;
    goral_error cause;
    if (!find_image(b, path.data, &cause)) {
        if (cause.code == GORAL_ERROR_MEMORY)
            return gr_out_of_memory(b->import->error);
        gr_import_warn(b->import, "a texture is left out: %s", cause.message);
        return true;
    }
    float t[5] = {0, 0, 1, 1, 0}; // an aiUVTransform: the offset, the scale and a rotation
    aiGetMaterialFloatArray(b->material, AI_MATKEY_UVTRANSFORM(type, 0), t, &(unsigned){5});
    *map = (goral_texture){
        .image = b->found,
        .second_uvs = uvs == 1,
        .wrap_u = wrap_of(modes[0]),
        .wrap_v = wrap_of(modes[1]),
        .offset = {t[0], 1 - t[3] - t[1]}, // the file counts v upwards
        .scale = {t[2] != 1 || t[3] != 1, {t[2], t[3]}},
    };
    return true;
}

// ---- Combining images

static const uint8_t *pixels_of(const builder *b, const goral_image *image) {
    return gr_image_pixels_to_copy(b->import->request->assets, image);
}

// Where one part of each pixel of a new image comes from. With no image, it is full.
typedef struct source {
    const goral_image *image;
    int part;
} source;

// The result has the size of the largest, and takes the nearest pixel of the others.
static bool combine(builder *b, const source sources[4], goral_texture *map) {
    goral_image_desc desc = {.allocator = *b->import->allocator};
    for (int i = 0; i < 4; i++) {
        goral_size size = goral_image_size(sources[i].image);
        if (size.width * size.height > desc.size.width * desc.size.height)
            desc.size = size;
    }
    goral_image *image = goral_image_create(&desc, b->import->error);
    if (!gr_import_own(b->import, image))
        return false;
    memset(image->pixels, 255, gr_image_bytes(image));
    for (int i = 0; i < 4; i++) {
        const uint8_t *from = sources[i].image ? pixels_of(b, sources[i].image) : NULL;
        goral_size size = goral_image_size(sources[i].image);
        uint8_t *to = image->pixels + i;
        for (int32_t y = 0; from && y < desc.size.height; y++)
            for (int32_t x = 0; x < desc.size.width; x++, to += 4) {
                int32_t at = y * size.height / desc.size.height * size.width +
                             x * size.width / desc.size.width;
                *to = from[4 * at + sources[i].part];
            }
    }
    map->image = image;
    return true;
}

// The share of its pixels in which that part is from `least` to `most`.
static double share_within(const builder *b, source from, int least, int most) {
    const uint8_t *pixels = pixels_of(b, from.image);
    size_t count = 0, bytes = gr_image_bytes(from.image);
    for (size_t at = (size_t)from.part; at < bytes; at += 4)
        count += pixels[at] >= least && pixels[at] <= most;
    return 4 * (double)count / (double)bytes;
}

// An opacity map is its image's alpha if that has any, and else its grey.
static bool read_opacity(builder *b, goral_surface *s) {
    goral_texture map = {0};
    if (!read_map(b, aiTextureType_OPACITY, &map))
        return false;
    if (!map.image)
        return true;
    const goral_image *color = s->color_map.image;
    source alpha = {map.image, 3};
    if (share_within(b, alpha, 255, 255) == 1) {
        if (map.image == color)
            return true;
        alpha.part = 1;
    }
    // Leaves and fences are soft only at their edges, and need no sorting.
    if (s->alpha == GORAL_ALPHA_OPAQUE)
        s->alpha = share_within(b, alpha, 16, 239) < 0.1 ? GORAL_ALPHA_MASK : GORAL_ALPHA_BLEND;
    s->color_map = color ? s->color_map : map;
    return map.image == color ||
           combine(b, (source[]){{color, 0}, {color, 1}, {color, 2}, alpha}, &s->color_map);
}

static bool read_metal_rough(builder *b, goral_surface *s) {
    goral_texture rough = {0}, metal = {0};
    if (!read_map(b, aiTextureType_DIFFUSE_ROUGHNESS, &rough) ||
        !read_map(b, aiTextureType_METALNESS, &metal))
        return false;
    if (rough.image)
        s->roughness = (goral_optional_float)GORAL_SET(1);
    s->metallic = metal.image ? 1 : s->metallic;
    s->metal_rough_map = rough.image ? rough : metal;
    return !s->metal_rough_map.image ||
           combine(b, (source[]){{0}, {rough.image, 1}, {metal.image, 2}, {0}},
                   &s->metal_rough_map);
}

// Blender writes a normal map where MTL wants heights. Normals face out, so nearly all are blue,
// and on the whole they lean neither way.
static bool read_normals(builder *b, goral_surface *s) {
    if (!read_map(b, aiTextureType_NORMALS, &s->normal_map) ||
        !read_map(b, aiTextureType_NORMAL_CAMERA, &s->normal_map))
        return false;
    goral_texture bump = {0};
    if (!s->normal_map.image && !read_map(b, aiTextureType_HEIGHT, &bump))
        return false;
    if (bump.image && share_within(b, (source){bump.image, 2}, 176, 255) > 0.9 &&
        share_within(b, (source){bump.image, 0}, 0, 175) > 0.5)
        s->normal_map = bump;
    return true;
}

// ---- Factors

// Each of Assimp's key macros is three arguments. The value stays if the material lacks the key.
static bool get_number(const builder *b, const char *key, unsigned type, unsigned index,
                       float *value) {
    return aiGetMaterialFloatArray(b->material, key, type, index, value, &(unsigned){1}) ==
           aiReturn_SUCCESS;
}

static void read_factors(const builder *b, goral_surface *s) {
    struct aiColor4D color = {1, 1, 1, 1}, glow = {0};
    // As in the programs that write these files, a map takes the place of its colour.
    if (!s->color_map.image) {
        aiGetMaterialColor(b->material, AI_MATKEY_COLOR_DIFFUSE, &color);
        aiGetMaterialColor(b->material, AI_MATKEY_BASE_COLOR, &color);
    }
    aiGetMaterialColor(b->material, AI_MATKEY_COLOR_EMISSIVE, &glow);
    glow = s->emission_map.image ? (struct aiColor4D){1, 1, 1, 1} : glow;
    float strength = gr_import_clamp(GR_MAX(glow.r, GR_MAX(glow.g, glow.b)), 1, 1e6f);
    s->emission =
        gr_color_encode((goral_color){glow.r / strength, glow.g / strength, glow.b / strength, 1});
    s->emission_strength = (goral_optional_float){strength > 1, strength};

    // Exporters disagree on which end is opaque, and no one means a surface to be invisible.
    float opacity = 1, number = 0;
    get_number(b, AI_MATKEY_OPACITY, &opacity);
    opacity = opacity > 0 && opacity < 1 ? opacity : 1;
    s->alpha = opacity < 1 ? GORAL_ALPHA_BLEND : GORAL_ALPHA_OPAQUE;
    s->color = (goral_optional_color)GORAL_SET(
        gr_color_encode((goral_color){color.r, color.g, color.b, opacity}));

    get_number(b, AI_MATKEY_METALLIC_FACTOR, &number);
    s->metallic = gr_import_clamp(number, 0, 1);
    // Walter et al. (2007) match Phong's exponent n to a slope of sqrt(2 / (n + 2)), which is the
    // square of the roughness.
    if (get_number(b, AI_MATKEY_ROUGHNESS_FACTOR, &number))
        s->roughness = (goral_optional_float)GORAL_SET(gr_import_clamp(number, 0, 1));
    else if (get_number(b, AI_MATKEY_SHININESS, &number))
        s->roughness = (goral_optional_float)GORAL_SET(
            sqrtf(sqrtf(2 / (gr_import_clamp(number, 0, FLT_MAX) + 2))));

    // Only COLLADA says, and the others are drawn from both sides where they are made.
    s->double_sided = !get_number(b, AI_MATKEY_TWOSIDED, &number) || number != 0;
}

static bool read_surface(builder *b, goral_surface *s) {
    struct aiString name = {0};
    aiGetMaterialString(b->material, AI_MATKEY_NAME, &name);
    if (strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0 &&
        !aiGetMaterialTextureCount(b->material, aiTextureType_DIFFUSE)) {
        s->double_sided = true;
        return true;
    }
    if (!(s->name = gr_import_name(b->import, &name)) ||
        !read_map(b, aiTextureType_BASE_COLOR, &s->color_map) ||
        !read_map(b, aiTextureType_DIFFUSE, &s->color_map) ||
        !read_map(b, aiTextureType_EMISSION_COLOR, &s->emission_map) ||
        !read_map(b, aiTextureType_EMISSIVE, &s->emission_map) ||
        !read_map(b, aiTextureType_AMBIENT_OCCLUSION, &s->occlusion_map))
        return false;
    read_factors(b, s);
    return read_opacity(b, s) && read_metal_rough(b, s) && read_normals(b, s);
}

bool gr_import_surfaces(gr_import *import) {
    const struct aiScene *scene = import->scene;
    builder b = {import,
                 .embedded = gr_import_new(import, const goral_image *, scene->mNumTextures)};
    goral_surface *surfaces = gr_import_new(import, goral_surface, scene->mNumMaterials);
    if (!b.embedded || !surfaces)
        return false;
    import->data.surfaces = surfaces;
    for (unsigned i = 0; scene->mNumMeshes && i < scene->mNumMaterials; i++) {
        b.material = scene->mMaterials[i];
        if (!read_surface(&b, &surfaces[import->data.surface_count++]))
            return false;
    }
    return true;
}
