// Reads the XML atlas of Starling and Sparrow, which TexturePacker and Adobe Animate also write.
#include "assets/formats/numbered.h"
#include "assets/formats/pages.h"
#include "assets/node.h"

#include <math.h>

typedef struct starling_reader {
    gr_pages pages;
    // Animate gives a pivot to an animation's first frame alone, and it holds for the rest.
    goral_optional_vec2 pivot; // pixels
    gr_numbered pivot_owner;
} starling_reader;

static bool read_pixels(const gr_node *element, const char *attribute, int32_t *out) {
    double number = *out;
    if (!gr_node_number(element, attribute, -GR_ATLAS_FURTHEST, GR_ATLAS_FURTHEST, &number))
        return false;
    *out = (int32_t)lround(number);
    return true;
}

static bool read_placement(const gr_node *element, goral_frame *frame) {
    const char *rotated = gr_xml_attribute(element->xml, "rotated");
    frame->rotation =
        rotated && (strcmp(rotated, "true") == 0 || strcmp(rotated, "1") == 0) ? 90 : 0;
    // The size is as it lies on the page, and the frame's values are those of the upright sprite.
    goral_rect *rect = &frame->rect;
    goral_point corner = {0};
    if (!gr_node_require(element, "width") || !gr_node_require(element, "height") ||
        !read_pixels(element, "x", &rect->x) || !read_pixels(element, "y", &rect->y) ||
        !read_pixels(element, "width", frame->rotation ? &rect->height : &rect->width) ||
        !read_pixels(element, "height", frame->rotation ? &rect->width : &rect->height) ||
        !read_pixels(element, "frameX", &corner.x) || !read_pixels(element, "frameY", &corner.y) ||
        !read_pixels(element, "frameWidth", &frame->canvas.width) ||
        !read_pixels(element, "frameHeight", &frame->canvas.height))
        return false;
    if (!frame->canvas.width || !frame->canvas.height) {
        frame->canvas = (goral_size){rect->width, rect->height};
        corner = (goral_point){0};
    }
    frame->trim = (goral_optional_point)GORAL_SET({-corner.x, -corner.y});
    return true;
}

static bool read_pivot(starling_reader *r, const gr_node *element, goral_frame *frame) {
    double x = 0;
    double y = 0;
    if (!gr_node_number(element, "pivotX", -GR_ATLAS_FURTHEST, GR_ATLAS_FURTHEST, &x) ||
        !gr_node_number(element, "pivotY", -GR_ATLAS_FURTHEST, GR_ATLAS_FURTHEST, &y))
        return false;
    gr_numbered parts = {.stem = frame->name, .stem_length = strlen(frame->name)};
    gr_name_is_numbered(frame->name, &parts);
    if (gr_node_has(element, "pivotX") || gr_node_has(element, "pivotY")) {
        r->pivot = (goral_optional_vec2)GORAL_SET({(float)x, (float)y});
        r->pivot_owner = parts;
    }
    if (r->pivot.set && gr_same_stem(parts, r->pivot_owner) && frame->canvas.width &&
        frame->canvas.height)
        frame->pivot =
            (goral_optional_vec2)GORAL_SET({r->pivot.value.x / (float)frame->canvas.width,
                                            r->pivot.value.y / (float)frame->canvas.height});
    return true;
}

static bool read_frame(starling_reader *r, const gr_node *element) {
    goral_frame frame = {.name = gr_xml_attribute(element->xml, "name")};
    return gr_node_require(element, "name") && read_placement(element, &frame) &&
           read_pivot(r, element, &frame) &&
           (gr_pages_add_frame(&r->pages, frame, r->pages.reading->error) ||
            gr_node_blame(element, NULL));
}

// Starling itself is handed the image and never reads this path, so many atlases have a stale one,
// or none. The image is then the PNG that is named as the atlas is.
static bool add_page(starling_reader *r, const gr_node *atlas) {
    const gr_reading *reading = r->pages.reading;
    const char *path = reading->file.path;
    const char *written = gr_xml_attribute(atlas->xml, "imagePath");
    goral_error cause = {.code = GORAL_ERROR_NOT_FOUND};
    if (written && gr_pages_add_image(&r->pages, path, written, &cause))
        return true;
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    size_t stem = strrchr(name, '.') ? (size_t)(strrchr(name, '.') - name) : strlen(name);
    const char *twin = gr_arena_format(reading->arena, "%.*s.png", (int)stem, name);
    if (!twin)
        return gr_reading_out_of_memory(reading);
    goral_error twins_cause = {0};
    if (cause.code == GORAL_ERROR_NOT_FOUND &&
        gr_pages_add_image(&r->pages, path, twin, &twins_cause))
        return true;
    bool has_twin = twins_cause.code && twins_cause.code != GORAL_ERROR_NOT_FOUND;
    if (!written && !has_twin)
        return gr_node_require(atlas, "imagePath");
    *reading->error = has_twin ? twins_cause : cause;
    return gr_node_blame(atlas, NULL);
}

static goral_sheet *read_starling(const gr_reading *reading) {
    starling_reader r = {.pages.reading = reading};
    gr_node atlas = {reading->json, reading->xml};
    bool read = add_page(&r, &atlas);
    for (const gr_xml *child = atlas.xml->first; read && child; child = child->next)
        read = strcmp(child->name, "SubTexture") != 0 ||
               read_frame(&r, &(gr_node){reading->json, child});
    if (read && !r.pages.frames.count) {
        gr_error_set(reading->error, GORAL_ERROR_FORMAT,
                     "it has no SubTexture; export it in the Starling or Sparrow format");
        read = gr_node_blame(&atlas, NULL);
    }
    goral_sheet *sheet = read ? gr_pages_finish(&r.pages, NULL, 0) : NULL;
    gr_pages_free(&r.pages);
    return sheet;
}

static bool recognises(const gr_reading *reading) {
    return reading->xml && strcmp(reading->xml->name, "TextureAtlas") == 0;
}

const gr_sheet_format gr_starling_format = {.recognises = recognises, .read = read_starling};
