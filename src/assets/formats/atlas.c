// Reads the JSON atlas that TexturePacker and Aseprite write: frames as a hash or an array, Phaser
// 3's "textures", and Pixi's "animations" and "related_multi_packs".
#include "assets/cache.h"
#include "assets/formats/atlas_marks.h"
#include "assets/formats/pages.h"
#include "sprite/sheet.h"

enum {
    MOST_PACKS = 256
};

typedef struct pack {
    gr_json_file file;
    gr_json root;
} pack;

typedef struct atlas_reader {
    const gr_reading *reading;
    const goral_allocator *allocator;
    pack *packs; // the named file first
    size_t pack_count;
    gr_pages pages;
    GR_ARRAY(goral_sprite_clip) clips;
    gr_interner names;
    gr_index_array frame_by_name; // the first that has it, by the name's number less one
    bool is_timed;                // the frames have durations, as only Aseprite's do
} atlas_reader;

static bool read_pixels(const gr_json *object, const char *key, int32_t least, int32_t *out) {
    gr_json at = gr_json_key(object, key);
    return gr_json_require(at) && gr_json_int(at, least, GR_ATLAS_FURTHEST, out);
}

static bool read_size(gr_json at, int32_t *width, int32_t *height) {
    return !at.value || (gr_json_object(at) && read_pixels(&at, "w", 0, width) &&
                         read_pixels(&at, "h", 0, height));
}

static bool read_rect(gr_json at, int32_t least, goral_rect *rect) {
    return !at.value ||
           (read_size(at, &rect->width, &rect->height) && read_pixels(&at, "x", least, &rect->x) &&
            read_pixels(&at, "y", least, &rect->y));
}

// Aseprite's inner padding grows "frame" on all sides alike, and leaves "spriteSourceSize".
static goral_rect without_padding(goral_rect rect, goral_rect sprite) {
    int32_t both_sides = rect.width - sprite.width;
    if (both_sides <= 0 || both_sides % 2 != 0 || both_sides != rect.height - sprite.height)
        return rect;
    return (goral_rect){rect.x + both_sides / 2, rect.y + both_sides / 2, sprite.width,
                        sprite.height};
}

static bool read_placement(const gr_json *at, goral_frame *frame) {
    gr_json rect = gr_json_key(at, "frame");
    bool rotated = false;
    if (!gr_json_require(rect) || !read_rect(rect, 0, &frame->rect) ||
        !gr_json_bool(gr_json_key(at, "rotated"), &rotated))
        return false;
    goral_rect sprite = {0, 0, frame->rect.width, frame->rect.height};
    if (!read_rect(gr_json_key(at, "spriteSourceSize"), -GR_ATLAS_FURTHEST, &sprite))
        return false;
    frame->rect = without_padding(frame->rect, sprite);
    frame->rotation = rotated ? 90 : 0;
    frame->trim = (goral_optional_point)GORAL_SET({sprite.x, sprite.y});
    frame->canvas = (goral_size){sprite.x + frame->rect.width, sprite.y + frame->rect.height};
    return read_size(gr_json_key(at, "sourceSize"), &frame->canvas.width, &frame->canvas.height);
}

static bool remember_name(atlas_reader *r, const char *name) {
    return !name || gr_interner_find_text(&r->names, name) ||
           (gr_interner_add_text(&r->names, r->allocator, name) &&
            gr_array_push(r->allocator, &r->frame_by_name, r->pages.frames.count));
}

static bool read_frame(atlas_reader *r, gr_json at) {
    goral_frame frame = {.name = at.key};
    gr_json anchor = gr_json_key(&at, "anchor"), duration = gr_json_key(&at, "duration");
    gr_json pivot = anchor.value ? anchor : gr_json_key(&at, "pivot");
    double milliseconds = 0;
    if (!gr_json_object(at) || !read_placement(&at, &frame) ||
        !gr_read_pair(pivot, "x", "y", &frame.pivot.value) ||
        !gr_json_number(duration, 0, INT32_MAX, &milliseconds) ||
        (!at.key && !gr_json_text(gr_json_key(&at, "filename"), &frame.name)))
        return false;
    frame.pivot.set = pivot.value != NULL;
    frame.duration = milliseconds / 1000;
    r->is_timed |= duration.value != NULL;
    if (!remember_name(r, frame.name))
        return gr_reading_out_of_memory(r->reading);
    return gr_pages_add_frame(&r->pages, frame, r->reading->error) || gr_json_blame(at);
}

static bool read_frames(atlas_reader *r, gr_json at) {
    if (!json_is_object(at.value) && !json_is_array(at.value))
        return gr_json_fail(at, "it must be an object or an array");
    const char *name;
    json_t *value;
    json_object_foreach (at.value, name, value) {
        if (!read_frame(r, gr_json_key(&at, name)))
            return false;
    }
    for (size_t i = 0; i < json_array_size(at.value); i++)
        if (!read_frame(r, gr_json_item(&at, i)))
            return false;
    return true;
}

static bool read_page(atlas_reader *r, const gr_json *about, gr_json frames) {
    gr_json image = gr_json_key(about, "image"), size = gr_json_key(about, "size");
    const char *written = "";
    if (!gr_json_require(image) || !gr_json_text(image, &written))
        return false;
    if (!gr_pages_add_image(&r->pages, about->file->path, written, r->reading->error))
        return gr_json_blame(image);
    goral_size real = goral_image_size(r->pages.images.items[r->pages.images.count - 1]),
               stated = real;
    if (!read_size(size, &stated.width, &stated.height))
        return false;
    if (stated.width != real.width || stated.height != real.height)
        gr_json_warn(size, "it is %dx%d, but the image is %dx%d; are they from one export?",
                     stated.width, stated.height, real.width, real.height);

    return gr_json_require(frames) && read_frames(r, frames);
}

static bool add_related_pack(atlas_reader *r, gr_json at) {
    const char *written = "";
    if (!gr_json_require(at) || !gr_json_text(at, &written))
        return false;
    const char *path = gr_path_resolve(r->reading->arena, at.file->path, written);
    if (!path)
        return gr_reading_out_of_memory(r->reading);
    for (size_t i = 0; i < r->pack_count; i++)
        if (strcmp(r->packs[i].file.path, path) == 0)
            return true;
    if (r->pack_count == MOST_PACKS) {
        gr_error_set(at.file->error, GORAL_ERROR_LIMIT, "a sheet may have %d packs", MOST_PACKS);
        return gr_json_blame(at);
    }
    json_t *json = gr_assets_read_json(r->reading->assets, path, at.file->error);
    if (!json)
        return gr_json_blame(at);
    pack *added = &r->packs[r->pack_count++];
    *added = (pack){{path, at.file->log, at.file->error}, {.value = json, .file = &added->file}};
    return true;
}

static bool read_pack(atlas_reader *r, const gr_json *root) {
    gr_json meta = gr_json_key(root, "meta"), textures = gr_json_key(root, "textures");
    gr_json related = gr_json_key(&meta, "related_multi_packs");
    bool read = gr_json_object(meta) && gr_json_array(textures, GR_SHEET_MOST_PAGES) &&
                gr_json_array(related, MOST_PACKS) &&
                (textures.value || read_page(r, &meta, gr_json_key(root, "frames")));
    for (size_t i = 0; read && i < json_array_size(textures.value); i++) {
        gr_json texture = gr_json_item(&textures, i);
        read = gr_json_object(texture) && read_page(r, &texture, gr_json_key(&texture, "frames"));
    }
    for (size_t i = 0; read && i < json_array_size(related.value); i++)
        read = add_related_pack(r, gr_json_item(&related, i));
    return read;
}

static bool read_animation(atlas_reader *r, gr_json at) {
    if (!gr_json_array(at, GR_CLIP_MOST_FRAMES))
        return false;
    size_t count = json_array_size(at.value);
    if (count == 0) {
        gr_json_warn(at, "it has no frames, and is left out");
        return true;
    }
    int32_t *indices = gr_reading_new(r->reading, int32_t, count);
    if (!indices)
        return false;
    for (size_t i = 0; i < count; i++) {
        gr_json item = gr_json_item(&at, i);
        const char *name = "";
        if (!gr_json_require(item) || !gr_json_text(item, &name))
            return false;
        uint32_t number = gr_interner_find_text(&r->names, name);
        if (!number)
            return gr_json_fail(item, "no frame is named \"%s\"", name);
        indices[i] = (int32_t)r->frame_by_name.items[number - 1];
    }
    goral_sprite_clip clip = {.name = at.key, .indices = indices, .index_count = (int32_t)count};
    return gr_array_push(r->allocator, &r->clips, clip) || gr_reading_out_of_memory(r->reading);
}

static bool read_animations(atlas_reader *r, gr_json at) {
    const char *name;
    json_t *value;
    json_object_foreach (at.value, name, value) {
        if (!read_animation(r, gr_json_key(&at, name)))
            return false;
    }
    return gr_json_object(at);
}

// An atlas of unrelated pictures is no animation, so only timed frames get the clip "default".
static bool read_tags(atlas_reader *r) {
    gr_json meta = gr_json_key(&r->reading->json, "meta");
    gr_marks marks = {.reading = r->reading};
    goral_sheet_desc desc = {0};
    bool read =
        gr_atlas_read_marks(&meta, &marks) &&
        gr_marks_apply(&marks, r->pages.frames.items, (int32_t)r->pages.frames.count, &desc);
    bool wanted = marks.tags.count > 0 || (r->is_timed && r->clips.count == 0);
    if (wanted)
        gr_atlas_warn_if_reordered(gr_json_key(&r->reading->json, "frames"));
    for (int32_t i = 0; read && wanted && i < desc.clip_count; i++)
        read = gr_array_push(r->allocator, &r->clips, desc.clips[i]) ||
               gr_reading_out_of_memory(r->reading);
    gr_marks_free(&marks);
    return read;
}

// An error in a related pack also names the file that was asked for. Always false.
static bool blame_pack(const atlas_reader *r, size_t number) {
    if (number > 0)
        gr_json_blame(r->reading->json);
    return false;
}

static bool read_packs(atlas_reader *r) {
    r->packs = gr_reading_new(r->reading, pack, MOST_PACKS);
    if (!r->packs)
        return false;
    r->packs[r->pack_count++] = (pack){*r->reading->json.file, r->reading->json};
    for (size_t i = 0; i < r->pack_count; i++)
        if (!read_pack(r, &r->packs[i].root))
            return blame_pack(r, i);
    if (r->pages.frames.count == 0)
        return gr_json_fail(r->reading->json, "the atlas has no frames");
    for (size_t i = 0; i < r->pack_count; i++)
        if (!read_animations(r, gr_json_key(&r->packs[i].root, "animations")))
            return blame_pack(r, i);
    return read_tags(r);
}

static goral_sheet *read_atlas(const gr_reading *reading) {
    atlas_reader r = {
        .reading = reading, .allocator = &reading->arena->allocator, .pages.reading = reading};
    goral_sheet *sheet =
        read_packs(&r) ? gr_pages_finish(&r.pages, r.clips.items, r.clips.count) : NULL;
    for (size_t i = 1; i < r.pack_count; i++)
        json_decref(r.packs[i].root.value);
    gr_pages_free(&r.pages);
    gr_array_free(r.allocator, &r.clips);
    gr_array_free(r.allocator, &r.frame_by_name);
    gr_interner_free(&r.names, r.allocator);
    return sheet;
}

static bool recognises(const gr_reading *reading) {
    return gr_json_key(&reading->json, "frames").value ||
           gr_json_key(&reading->json, "textures").value;
}

const gr_sheet_format gr_atlas_format = {.recognises = recognises, .read = read_atlas};
