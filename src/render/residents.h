// The GPU's copies of images, atlases and sprite records.
//
// Each copy owns its source, so the source's address is a sound key, and a source with no other
// owner left is a sign that the copy can go.
#ifndef GR_RENDER_RESIDENTS_H
#define GR_RENDER_RESIDENTS_H

#include "base/interner.h"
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

typedef struct gr_resident {
    const void *source;                   // null in an unused entry
    gr_texture textures[GR_STREAM_COUNT]; // an image or an atlas has only the first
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

void gr_residents_evict_unowned(gr_residents *residents);
void gr_residents_free(gr_residents *residents);

#endif
