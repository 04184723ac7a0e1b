// The GPU's copies of images, atlases, geometry and sprite records.
//
// Each copy owns its source, so the source's address is a sound key, and a source with no other
// owner left is a sign that the copy can go.
#ifndef GR_RENDER_RESIDENTS_H
#define GR_RENDER_RESIDENTS_H

#include "base/interner.h"
#include "draw/chunks.h"
#include "draw/sprite_set.h"
#include "image/atlas.h"

#include <epoxy/gl.h>

// An array goes to the GPU as a texture this wide, since OpenGL ES 3.0 has no other way to index
// one. It is the least width that ES 3.0 promises, and makes a block of records whole rows.
enum {
    GR_TABLE_WIDTH = GR_SPRITE_BLOCK
};

typedef struct gr_texture {
    GLuint name;
    GLsizei rows;
    size_t bytes;
} gr_texture;

typedef struct gr_vertices {
    GLuint array, buffers[2];
    size_t bytes;
    GR_ARRAY(gr_chunk) chunks; // their indices follow the geometry's own
} gr_vertices;

typedef struct gr_resident {
    const void *source; // null in an unused entry
    uint32_t revision;
    bool is_in_use;                       // since the latest eviction
    gr_texture textures[GR_STREAM_COUNT]; // an atlas or a geometry has one, and an image two
    gr_vertices vertices;
    bool is_target;   // a camera has drawn into the first, which the image's pixels do not show
    bool has_mipmaps; // the first has, and they are up to date
} gr_resident;

typedef struct gr_residents {
    goral_allocator allocator;
    GLint longest_side;
    gr_interner numbers; // of sources' addresses
    GR_ARRAY(gr_resident) entries;
    size_t bytes;
    size_t uploaded_bytes;
} gr_residents;

// Each brings the copy up to date and binds it to a texture unit; a set, to one for each stream.
bool gr_residents_bind_image(gr_residents *residents, const goral_image *image, GLuint unit,
                             goral_error *error);
bool gr_residents_bind_regions(gr_residents *residents, const gr_atlas *atlas, GLuint unit,
                               goral_error *error);
bool gr_residents_bind_set(gr_residents *residents, gr_sprite_set *set, GLuint first_unit,
                           goral_error *error);

// With mipmaps. `*decodes` asks for sRGB to be decoded before filtering, and is made false for an
// image that a camera draws into, where it cannot be.
bool gr_residents_bind_map(gr_residents *residents, const goral_image *image, bool *decodes,
                           GLuint unit, goral_error *error);

// Attaches an image to the bound framebuffer.
bool gr_residents_draw_into(gr_residents *residents, const goral_image *image, goral_error *error);

// A source's entry, which is added if need be. It lasts until the next is added.
gr_resident *gr_residents_find(gr_residents *residents, const void *source, goral_error *error);
void gr_residents_delete_vertices(gr_residents *residents, gr_vertices *vertices);
void gr_texture_bind(const gr_texture *texture, GLuint unit);

// Writes rows of texels into the top left of a texture that belongs to no source, and binds it.
typedef struct gr_table {
    GLint internal;
    GLenum layout, type;
    size_t texel_bytes;
    goral_size room; // the texture's size, which never changes
} gr_table;
bool gr_residents_fill_table(gr_residents *residents, gr_texture *texture, const gr_table *table,
                             const void *texels, goral_size size, GLuint unit, goral_error *error);

// Writes texels of four 32-bit words into a table, which grows to fit, and binds it.
bool gr_residents_fill_bits(gr_residents *residents, gr_texture *texture, const void *texels,
                            size_t count, GLuint unit, goral_error *error);

void gr_residents_evict_unowned(gr_residents *residents);
void gr_residents_free(gr_residents *residents);

#endif
