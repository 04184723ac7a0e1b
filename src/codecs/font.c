// TrueType and OpenType fonts: HarfBuzz shapes them, and FreeType paints their glyphs.
#include <goral/codecs.h>

#include "base/error.h"
#include "font/font.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>

#include <pthread.h>
#include <string.h>

typedef struct file_font {
    goral_font head;
    pthread_mutex_t lock; // for the face and the buffer, which every call changes
    FT_Library library;
    FT_Face face;
    FT_F26Dot6 size; // that the face is set to
    hb_font_t *shaper;
    hb_buffer_t *buffer;
    uint8_t bytes[];
} file_font;

// ---- Shaping

typedef struct script_run {
    uint32_t first, end;
    hb_script_t script;
    bool right_to_left;
} script_run;

// Spaces and signs go with the script before them. Numbers run from the left in every script.
static script_run next_run(const gr_shaping *text, uint32_t first) {
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    script_run run = {first, first, HB_SCRIPT_COMMON, false};
    for (; run.end < text->end; run.end++) {
        uint32_t character = text->characters[run.end];
        hb_script_t script = hb_unicode_script(unicode, character);
        bool is_digit = hb_unicode_general_category(unicode, character) ==
                        HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER;
        if (!is_digit && (script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED ||
                          script == HB_SCRIPT_UNKNOWN))
            continue;
        bool right_to_left =
            !is_digit && hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL;
        bool is_settled = run.script != HB_SCRIPT_COMMON;
        if (is_settled &&
            (right_to_left != run.right_to_left || (!is_digit && script != run.script)))
            break;
        if (!is_settled)
            run = (script_run){first, run.end, is_digit ? HB_SCRIPT_LATIN : script, right_to_left};
    }
    // The space after a number belongs to the words round it.
    while (!run.right_to_left && run.end < text->end && run.end > first + 1 &&
           text->characters[run.end - 1] == ' ')
        run.end--;
    return run;
}

static bool shape_run(file_font *font, const gr_shaping *text, script_run run) {
    hb_buffer_t *buffer = font->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_add_codepoints(buffer, text->characters, (int)text->end, run.first,
                             (int)(run.end - run.first));
    hb_buffer_set_script(buffer, run.script);
    hb_buffer_set_direction(buffer, run.right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_shape(font->shaper, buffer, NULL, 0);
    if (run.right_to_left)
        hb_buffer_reverse(buffer);
    unsigned count;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    float em = font->face->units_per_EM;
    for (unsigned i = 0; i < count; i++) {
        gr_glyph glyph = {infos[i].codepoint,
                          infos[i].cluster,
                          (float)places[i].x_advance / em,
                          {(float)places[i].x_offset / em, (float)places[i].y_offset / em},
                          .right_to_left = run.right_to_left};
        if (!gr_array_push(text->allocator, text->glyphs, glyph))
            return false;
    }
    return true;
}

static bool shape(const goral_font *head, const gr_shaping *text) {
    file_font *font = (file_font *)head;
    bool done = true;
    pthread_mutex_lock(&font->lock);
    for (script_run run = {.end = text->first}; done && run.end < text->end;) {
        run = next_run(text, run.end);
        done = shape_run(font, text, run);
    }
    pthread_mutex_unlock(&font->lock);
    return done;
}

// ---- Painting

static bool render(file_font *font, uint32_t id, float size, gr_finish finish) {
    // Light hinting moves nothing sideways, so glyphs still suit the advances of the layout.
    static const FT_Int32 hinting[] = {
        [GR_FINISH_FITTED] = FT_LOAD_TARGET_LIGHT,
        [GR_FINISH_TRUE] = FT_LOAD_NO_HINTING,
        [GR_FINISH_PIXELATED] = FT_LOAD_TARGET_MONO | FT_LOAD_NO_AUTOHINT,
    };
    FT_F26Dot6 wanted = lroundf(size * 64);
    if (wanted != font->size)
        font->size = FT_Set_Char_Size(font->face, 0, wanted, 0, 0) ? 0 : wanted;
    FT_GlyphSlot slot = font->face->glyph;
    // Loading sets the size that the bitmap will have.
    return font->size && !FT_Load_Glyph(font->face, id, hinting[finish] | FT_LOAD_NO_BITMAP) &&
           GR_MAX(slot->bitmap.width, slot->bitmap.rows) <= GR_GLYPH_LONGEST_SIDE &&
           !FT_Render_Glyph(slot, finish == GR_FINISH_PIXELATED ? FT_RENDER_MODE_MONO
                                                                : FT_RENDER_MODE_NORMAL);
}

static bool paint(const goral_font *head, uint32_t id, float size, gr_finish finish, gr_ink *ink) {
    file_font *font = (file_font *)head;
    pthread_mutex_lock(&font->lock);
    const FT_GlyphSlotRec *slot = font->face->glyph;
    const FT_Bitmap *bitmap = &slot->bitmap;
    goral_rect rect = {0};
    if (render(font, id, size, finish))
        rect = (goral_rect){slot->bitmap_left, -slot->bitmap_top, (int32_t)bitmap->width,
                            (int32_t)bitmap->rows};
    bool done = gr_ink_reset(ink, rect);
    for (int32_t y = 0; done && y < ink->rect.height; y++) {
        const uint8_t *row = bitmap->buffer + y * bitmap->pitch;
        for (int32_t x = 0; x < rect.width; x++)
            ink->pixels.items[y * rect.width + x] = bitmap->pixel_mode != FT_PIXEL_MODE_MONO
                                                        ? row[x]
                                                    : row[x / 8] & 0x80 >> x % 8 ? UINT8_MAX
                                                                                 : 0;
    }
    pthread_mutex_unlock(&font->lock);
    return done;
}

// ---- Opening

static void empty_font(void *block) {
    file_font *font = block;
    hb_buffer_destroy(font->buffer);
    hb_font_destroy(font->shaper);
    FT_Done_FreeType(font->library);
    pthread_mutex_destroy(&font->lock);
}

static size_t big_endian(const uint8_t *bytes, int count) {
    size_t number = 0;
    while (count--)
        number = number << 8 | *bytes++;
    return number;
}

// FreeType passes over a table that the file ends in, and the font would then draw wrongly.
static bool check_tables(const uint8_t *bytes, size_t size, int32_t face, goral_error *error) {
    enum {
        HEAD = 12,
        ENTRY = 16
    };
    size_t at = 0, faces = 1;
    if (size >= HEAD && memcmp(bytes, "ttcf", 4) == 0) {
        size_t place = HEAD + 4 * (size_t)face;
        faces = big_endian(bytes + 8, 4);
        at = place + 4 <= size ? big_endian(bytes + place, 4) : size;
    } else if (size >= 4 && memcmp(bytes, "wOF", 3) == 0) {
        return gr_fail(error, GORAL_ERROR_UNSUPPORTED,
                       "it is a WOFF font; convert it to TTF or OTF");
    } else if (size < 4 || (big_endian(bytes, 4) != 0x10000 && memcmp(bytes, "OTTO", 4) != 0 &&
                            memcmp(bytes, "true", 4) != 0)) {
        return gr_fail(error, GORAL_ERROR_FORMAT, "it is not a TTF, OTF or TTC font");
    }
    if (face < 0 || (size_t)face >= faces)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "face is %d, and the file has %zu", face,
                       faces);
    size_t count = at + HEAD <= size ? big_endian(bytes + at + 4, 2) : 0;
    bool whole = at + HEAD + count * ENTRY <= size;
    for (const uint8_t *entry = bytes + (whole ? at + HEAD : 0); whole && count--; entry += ENTRY)
        whole = big_endian(entry + 8, 4) + big_endian(entry + 12, 4) <= size;
    return whole || gr_fail(error, GORAL_ERROR_FORMAT, "byte %zu: the font is cut off", size);
}

static bool open_font(file_font *font, size_t size, int32_t index, goral_error *error) {
    FT_Error fault = FT_Init_FreeType(&font->library);
    if (!fault)
        fault = FT_New_Memory_Face(font->library, font->bytes, (FT_Long)size, index, &font->face);
    if (fault == FT_Err_Out_Of_Memory)
        return gr_out_of_memory(error);
    if (fault)
        return gr_fail(error, GORAL_ERROR_FORMAT, "the font is damaged (FreeType error %#x)",
                       (unsigned)fault);
    const FT_FaceRec *face = font->face;
    if (!FT_IS_SCALABLE(face) || !face->units_per_EM)
        return gr_fail(error, GORAL_ERROR_UNSUPPORTED, "the font has no outlines");

    hb_blob_t *blob = hb_blob_create((const char *)font->bytes, (unsigned)size,
                                     HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *tables = hb_face_create(blob, (unsigned)index);
    font->shaper = hb_font_create(tables);
    hb_face_destroy(tables);
    hb_blob_destroy(blob);
    hb_font_set_scale(font->shaper, face->units_per_EM, face->units_per_EM);
    font->buffer = hb_buffer_create();
    if (font->shaper == hb_font_get_empty() || !hb_buffer_allocation_successful(font->buffer))
        return gr_out_of_memory(error);

    float em = face->units_per_EM;
    font->head.metrics = face->height > 0 ? (goral_font_metrics){(float)face->ascender / em,
                                                                 (float)-face->descender / em,
                                                                 (float)face->height / em}
                                          : goral_font_get_metrics(NULL);
    font->head.shape = shape;
    font->head.paint = paint;
    return true;
}

goral_font *goral_font_create(const goral_font_desc *desc, goral_error *error) {
    const size_t largest = 1 << 28;
    goral_font_desc d = desc ? *desc : (goral_font_desc){0};
    if (!d.bytes || d.size > largest) {
        gr_error_set(error, d.bytes ? GORAL_ERROR_LIMIT : GORAL_ERROR_ARGUMENT,
                     "a font needs bytes, and at most %zu", largest);
        return NULL;
    }
    if (!check_tables(d.bytes, d.size, d.face, error))
        return NULL;
    file_font *font = gr_shared_create(&d.allocator, sizeof *font + d.size, empty_font);
    if (!font) {
        gr_out_of_memory(error);
        return NULL;
    }
    font->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    memcpy(font->bytes, d.bytes, d.size);
    if (open_font(font, d.size, d.face, error))
        return &font->head;
    gr_shared_release(font);
    return NULL;
}
