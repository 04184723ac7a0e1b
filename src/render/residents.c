// Uploading, updating and evicting the GPU's copies.
#include "render/residents.h"

#include "base/error.h"

typedef struct format {
    GLint internal;
    GLenum layout, type;
    size_t texel_bytes;
    size_t item_bytes;
} format;

static const format image_format = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4, 4};
static const format srgb_format = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4, 4};
static const format region_format = {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16, sizeof(gr_region)};
static const format bits_format = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16, 16};

// A position is three one-number texels, because drivers repack a three-number format on the CPU.
static const format stream_formats[GR_STREAM_COUNT] = {
    [GR_STREAM_POSITION] = {GL_R32F, GL_RED, GL_FLOAT, 4, sizeof(goral_vec3)},
    [GR_STREAM_FRAME] = {GL_R16UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT, 2, sizeof(uint16_t)},
    [GR_STREAM_SHAPE] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16,
                         sizeof(gr_sprite_shape)},
    [GR_STREAM_ORDER] = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 4, sizeof(uint32_t)},
};

// A table that has to grow takes this much more than it needs.
enum {
    SPARE_ROWS_DIVISOR = 8
};

gr_resident *gr_residents_find(gr_residents *r, const void *source, goral_error *error) {
    uint32_t number = gr_interner_find(&r->numbers, &source, sizeof source);
    if (number) {
        r->entries.items[number].is_in_use = true;
        return &r->entries.items[number];
    }
    if (gr_array_reserve(&r->allocator, &r->entries, (size_t)r->numbers.entries.count + 2))
        number = gr_interner_add(&r->numbers, &r->allocator, &source, sizeof source);
    if (!number) {
        gr_out_of_memory(error);
        return NULL;
    }
    r->entries.items[number] = (gr_resident){.source = gr_shared_mirror(source), .is_in_use = true};
    return &r->entries.items[number];
}

static void delete_texture(gr_residents *r, gr_texture *texture) {
    glDeleteTextures(1, &texture->name);
    r->bytes -= texture->bytes;
    *texture = (gr_texture){0};
}

void gr_texture_bind(const gr_texture *texture, GLuint unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture->name);
}

// Replaces a texture with an empty one, and binds that to the active unit.
static bool allocate(gr_residents *r, gr_texture *texture, const format *f, size_t width,
                     size_t rows, goral_error *error) {
    if (GR_MAX(width, rows) > (size_t)r->longest_side)
        return gr_fail(error, GORAL_ERROR_LIMIT,
                       "a texture of %zux%zu is past this GPU's limit of %d a side", width, rows,
                       r->longest_side);
    delete_texture(r, texture);
    (void)glGetError(); // a host's own
    glGenTextures(1, &texture->name);
    glBindTexture(GL_TEXTURE_2D, texture->name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, f->internal, (GLsizei)width, (GLsizei)rows, 0, f->layout,
                 f->type, NULL);
    if (glGetError() != GL_NO_ERROR) {
        delete_texture(r, texture);
        return gr_fail(error, GORAL_ERROR_DEVICE, "the GPU has no room for a texture of %zux%zu",
                       width, rows);
    }
    texture->rows = (GLsizei)rows;
    texture->bytes = width * rows * f->texel_bytes;
    r->bytes += texture->bytes;
    return true;
}

static size_t texels_in(const format *f, size_t items) {
    return items * (f->item_bytes / f->texel_bytes);
}

static size_t table_rows(const format *f, size_t items) {
    return (texels_in(f, items) + GR_TABLE_WIDTH - 1) / GR_TABLE_WIDTH;
}

// Writes items `first` to `end` of an array into the bound texture. `first` begins a row.
static void upload(gr_residents *r, const format *f, size_t width, const void *items, size_t first,
                   size_t end) {
    size_t texels = texels_in(f, end - first);
    size_t whole_rows = texels / width;
    GLint row = (GLint)(texels_in(f, first) / width);
    const char *bytes = (const char *)items + first * f->item_bytes;
    if (whole_rows)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, row, (GLsizei)width, (GLsizei)whole_rows, f->layout,
                        f->type, bytes);
    if (texels % width)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, row + (GLint)whole_rows, (GLsizei)(texels % width), 1,
                        f->layout, f->type, bytes + whole_rows * width * f->texel_bytes);
    r->uploaded_bytes += texels * f->texel_bytes;
}

static bool bind_constant(gr_residents *r, const void *source, uint32_t revision, const format *f,
                          size_t width, const void *items, size_t count, GLuint unit,
                          goral_error *error) {
    gr_resident *resident = gr_residents_find(r, source, error);
    if (!resident)
        return false;
    gr_texture *texture = &resident->textures[0];
    gr_texture_bind(texture, unit);
    if (texture->name && resident->revision == revision)
        return true;
    size_t rows = (texels_in(f, count) + width - 1) / width;
    if (texture->bytes != width * rows * f->texel_bytes &&
        !allocate(r, texture, f, width, rows, error))
        return false;
    upload(r, f, width, items, 0, count);
    resident->revision = revision;
    resident->has_mipmaps = false;
    return true;
}

bool gr_residents_fill_table(gr_residents *r, gr_texture *texture, const gr_table *table,
                             const void *texels, goral_size size, GLuint unit, goral_error *error) {
    const format f = {table->internal, table->layout, table->type, table->texel_bytes,
                      table->texel_bytes};
    gr_texture_bind(texture, unit);
    if (!texture->name &&
        !allocate(r, texture, &f, (size_t)table->room.width, (size_t)table->room.height, error))
        return false;
    upload(r, &f, (size_t)size.width, texels, 0, (size_t)size.width * (size_t)size.height);
    return true;
}

bool gr_residents_fill_bits(gr_residents *r, gr_texture *texture, const void *texels, size_t count,
                            GLuint unit, goral_error *error) {
    size_t rows = table_rows(&bits_format, count);
    size_t spare = texture->name ? rows / SPARE_ROWS_DIVISOR : 0;
    gr_texture_bind(texture, unit);
    if (rows > (size_t)texture->rows &&
        !allocate(r, texture, &bits_format, GR_TABLE_WIDTH, rows + spare, error))
        return false;
    upload(r, &bits_format, GR_TABLE_WIDTH, texels, 0, count);
    return true;
}

bool gr_residents_bind_image(gr_residents *r, const goral_image *image, GLuint unit,
                             goral_error *error) {
    size_t width = (size_t)image->size.width;
    return bind_constant(r, image, image->revision, &image_format, width, image->pixels,
                         width * (size_t)image->size.height, unit, error);
}

bool gr_residents_bind_map(gr_residents *r, const goral_image *image, bool *decodes, GLuint unit,
                           goral_error *error) {
    gr_resident *resident = gr_residents_find(r, image, error);
    if (!resident)
        return false;
    *decodes = *decodes && !resident->is_target;
    if (!*decodes) {
        if (!gr_residents_bind_image(r, image, unit, error))
            return false;
        if (!resident->has_mipmaps)
            glGenerateMipmap(GL_TEXTURE_2D);
        resident->has_mipmaps = true;
        return true;
    }
    gr_texture *texture = &resident->textures[1];
    gr_texture_bind(texture, unit);
    if (texture->name)
        return true;
    size_t width = (size_t)image->size.width, rows = (size_t)image->size.height;
    if (!allocate(r, texture, &srgb_format, width, rows, error))
        return false;
    upload(r, &srgb_format, width, image->pixels, 0, width * rows);
    glGenerateMipmap(GL_TEXTURE_2D);
    return true;
}

bool gr_residents_draw_into(gr_residents *r, const goral_image *image, goral_error *error) {
    gr_resident *resident = gr_residents_find(r, image, error);
    if (!resident || !gr_residents_bind_image(r, image, 0, error))
        return false;
    resident->is_target = true;
    resident->has_mipmaps = false;
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           resident->textures[0].name, 0);
    return true;
}

bool gr_residents_bind_regions(gr_residents *r, const gr_atlas *atlas, GLuint unit,
                               goral_error *error) {
    size_t count = (size_t)atlas->region_count;
    size_t width = GR_MIN(texels_in(&region_format, count), (size_t)GR_TABLE_WIDTH);
    return bind_constant(r, atlas, atlas->revision, &region_format, width, atlas->regions, count,
                         unit, error);
}

static void upload_changes(gr_residents *r, gr_sprite_set *set, gr_stream stream) {
    const void *const arrays[GR_STREAM_COUNT] = {set->positions.items, set->frames.items,
                                                 set->shapes.items, set->order.items};
    const uint8_t bit = (uint8_t)(1u << stream);
    size_t length = gr_sprite_set_length(set, stream);
    size_t blocks = (length + GR_SPRITE_BLOCK - 1) / GR_SPRITE_BLOCK;
    for (size_t first = 0, end = 0; first < blocks; first = end + 1) {
        for (end = first; end < blocks && set->changed.items[end] & bit; end++)
            set->changed.items[end] &= (uint8_t)~bit;
        if (end > first)
            upload(r, &stream_formats[stream], GR_TABLE_WIDTH, arrays[stream],
                   first * GR_SPRITE_BLOCK, GR_MIN(end * GR_SPRITE_BLOCK, length));
    }
}

bool gr_residents_bind_set(gr_residents *r, gr_sprite_set *set, GLuint first_unit,
                           goral_error *error) {
    gr_resident *resident = gr_residents_find(r, set, error);
    if (!resident)
        return false;
    for (gr_stream stream = 0; stream < GR_STREAM_COUNT; stream++) {
        gr_texture *texture = &resident->textures[stream];
        size_t rows = table_rows(&stream_formats[stream], gr_sprite_set_length(set, stream));
        bool too_small = rows > (size_t)texture->rows;
        size_t spare = texture->name ? rows / SPARE_ROWS_DIVISOR : 0;
        gr_texture_bind(texture, first_unit + stream);
        if (too_small &&
            !allocate(r, texture, &stream_formats[stream], GR_TABLE_WIDTH, rows + spare, error))
            return false;
        if (too_small || set->mirror != r)
            gr_sprite_set_touch_all(set, stream);
        upload_changes(r, set, stream);
    }
    set->mirror = r;
    return true;
}

void gr_residents_delete_vertices(gr_residents *r, gr_vertices *vertices) {
    glDeleteVertexArrays(1, &vertices->array);
    glDeleteBuffers(2, vertices->buffers);
    gr_array_free(&r->allocator, &vertices->chunks);
    r->bytes -= vertices->bytes;
    *vertices = (gr_vertices){0};
}

static void evict(gr_residents *r, uint32_t number) {
    gr_resident *resident = &r->entries.items[number];
    for (size_t i = 0; i < GR_COUNT_OF(resident->textures); i++)
        delete_texture(r, &resident->textures[i]);
    gr_residents_delete_vertices(r, &resident->vertices);
    gr_shared_release_mirror(resident->source);
    resident->source = NULL;
    gr_interner_drop(&r->numbers, &r->allocator, number);
}

// What a reload has replaced keeps an owner, so it goes once it is no longer drawn.
void gr_residents_evict_unowned(gr_residents *r) {
    for (uint32_t number = 1; number < r->numbers.entries.count; number++) {
        gr_resident *resident = &r->entries.items[number];
        if (resident->source && (gr_shared_has_only_mirrors(resident->source) ||
                                 (!resident->is_in_use && gr_shared_is_replaced(resident->source))))
            evict(r, number);
        resident->is_in_use = false;
    }
}

void gr_residents_free(gr_residents *r) {
    for (uint32_t number = 1; number < r->numbers.entries.count; number++)
        if (r->entries.items[number].source)
            evict(r, number);
    gr_interner_free(&r->numbers, &r->allocator);
    gr_array_free(&r->allocator, &r->entries);
}
