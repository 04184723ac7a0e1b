// Reads the XML atlas of Starling and Sparrow, which TexturePacker and Adobe Animate also write.
#include "assets/formats/numbered.h"
#include "assets/formats/pages.h"
#include "assets/xml.h"

#include <math.h>

typedef struct starling_reader {
    gr_pages pages;
    // Animate gives a pivot to an animation's first frame alone, and it holds for the rest.
    goral_optional_vec2 pivot; // pixels
    gr_numbered pivot_owner;
} starling_reader;

static bool read_pixels(const gr_xml_element *element, const char *attribute, int32_t *out) {
    double number = *out;
    if (!gr_xml_number(element, attribute, GR_ATLAS_FURTHEST, &number))
        return false;
    *out = (int32_t)lround(number);
    return true;
}

static bool read_placement(const gr_xml_element *element, goral_frame *frame) {
    const char *rotated = gr_xml_text(element, "rotated");
    frame->rotation =
        rotated && (strcmp(rotated, "true") == 0 || strcmp(rotated, "1") == 0) ? 90 : 0;
    // The size is as it lies on the page, and the frame's values are those of the upright sprite.
    goral_rect *rect = &frame->rect;
    goral_point corner = {0};
    if (!gr_xml_require(element, "width") || !gr_xml_require(element, "height") ||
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

static bool read_pivot(starling_reader *r, const gr_xml_element *element, goral_frame *frame) {
    double x = 0;
    double y = 0;
    if (!gr_xml_number(element, "pivotX", GR_ATLAS_FURTHEST, &x) ||
        !gr_xml_number(element, "pivotY", GR_ATLAS_FURTHEST, &y))
        return false;
    gr_numbered parts = {.stem = frame->name, .stem_length = strlen(frame->name)};
    gr_name_is_numbered(frame->name, &parts);
    if (gr_xml_text(element, "pivotX") || gr_xml_text(element, "pivotY")) {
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

static bool read_frame(starling_reader *r, const gr_xml_element *element) {
    if (!gr_xml_require(element, "name"))
        return false;
    const char *name = gr_xml_text(element, "name");
    goral_frame frame = {.name = gr_arena_text(r->pages.reading->arena, name, strlen(name))};
    if (!frame.name)
        return gr_out_of_memory(element->error);
    return read_placement(element, &frame) && read_pivot(r, element, &frame) &&
           gr_pages_add_frame(&r->pages, frame, element->error);
}

static bool visit(const gr_xml_element *element, void *context) {
    starling_reader *r = context;
    if (element->depth > 0)
        return strcmp(element->name, "SubTexture") != 0 || read_frame(r, element);
    if (strcmp(element->name, "TextureAtlas") != 0)
        return gr_fail(element->error, GORAL_ERROR_FORMAT,
                       "this is a <%s>, and a Starling atlas is a <TextureAtlas>", element->name);
    return gr_xml_require(element, "imagePath") &&
           gr_pages_add_image(&r->pages, r->pages.reading->file.path,
                              gr_xml_text(element, "imagePath"), element->error);
}

static goral_sheet *read_starling(const gr_reading *reading) {
    starling_reader r = {.pages.reading = reading};
    goral_sheet *sheet = gr_xml_read(&reading->file, visit, &r, reading->error)
                             ? gr_pages_finish(&r.pages, NULL, 0)
                             : NULL;
    gr_pages_free(&r.pages);
    return sheet;
}

static bool recognises(const gr_reading *reading) {
    return gr_xml_looks_like(reading->file.bytes, reading->file.size);
}

const gr_sheet_format gr_starling_format = {
    .recognises = recognises, .read = read_starling, .is_not_json = true};
