// Gathers numbered frames into clips.
#include "assets/formats/numbered.h"

#include "base/memory.h"

#include <stdlib.h>
#include <strings.h>

// Adobe Animate appends this many digits to a symbol's name, which may itself end in a number.
enum {
    ANIMATE_DIGITS = 4
};

static size_t length_without_extension(const char *name) {
    static const char *const extensions[] = {".png", ".jpg",  ".jpeg", ".bmp", ".gif",
                                             ".tga", ".webp", ".psd",  ".ase", ".aseprite"};
    const char *dot = strrchr(name, '.');
    for (size_t i = 0; dot && i < GR_COUNT_OF(extensions); i++)
        if (strcasecmp(dot, extensions[i]) == 0)
            return (size_t)(dot - name);
    return strlen(name);
}

// As "@2x" or "@0.5x".
static size_t length_without_scale(const char *name, size_t length) {
    const char *at = strrchr(name, '@');
    bool is_scale =
        at && at + strspn(at + 1, "0123456789.") + 2 == name + length && name[length - 1] == 'x';
    return is_scale ? (size_t)(at - name) : length;
}

bool gr_name_is_numbered(const char *name, gr_numbered *parts) {
    size_t end = length_without_scale(name, length_without_extension(name));
    end -= end > 0 && name[end - 1] == ')';
    size_t start = end;
    while (start > 0 && name[start - 1] >= '0' && name[start - 1] <= '9')
        start--;
    if (start == end)
        return false;
    if (end - start > ANIMATE_DIGITS && name[start] != '0')
        start = end - ANIMATE_DIGITS;
    size_t stem = start;
    while (stem > 0 && strchr(" _-./:(", name[stem - 1]))
        stem--;
    while (start + 1 < end && name[start] == '0')
        start++;
    *parts = (gr_numbered){name, name + start, stem, end - start};
    return true;
}

typedef struct member {
    gr_numbered parts;
    int32_t frame;
} member;

static int compare_texts(const char *a, size_t a_length, const char *b, size_t b_length) {
    return a_length != b_length ? (a_length > b_length) - (a_length < b_length)
                                : memcmp(a, b, a_length);
}

static int by_stem_then_number(const void *left, const void *right) {
    const member *a = left;
    const member *b = right;
    int order =
        compare_texts(a->parts.stem, a->parts.stem_length, b->parts.stem, b->parts.stem_length);
    order = order ? order
                  : compare_texts(a->parts.digits, a->parts.digit_count, b->parts.digits,
                                  b->parts.digit_count);
    return order ? order : a->frame - b->frame;
}

// `clips` has a place for each frame, and a clip takes that of its earliest.
static bool add_clip(const gr_reading *reading, const member *members, size_t count,
                     goral_sprite_clip *clips) {
    gr_numbered parts = members[0].parts;
    const char *name = parts.stem_length
                           ? gr_arena_text(reading->arena, parts.stem, parts.stem_length)
                           : "default";
    int32_t *indices = gr_arena_new(reading->arena, int32_t, count);
    if (!name || !indices)
        return gr_reading_out_of_memory(reading);
    int32_t earliest = members[0].frame;
    for (size_t i = 0; i < count; i++) {
        indices[i] = members[i].frame;
        earliest = GR_MIN(earliest, indices[i]);
    }
    clips[earliest] =
        (goral_sprite_clip){.name = name, .indices = indices, .index_count = (int32_t)count};
    return true;
}

bool gr_clips_from_names(const gr_reading *reading, goral_sheet_desc *desc) {
    member *members = gr_reading_new(reading, member, (size_t)desc->frame_count);
    goral_sprite_clip *clips =
        gr_reading_new(reading, goral_sprite_clip, (size_t)desc->frame_count);
    if (!members || !clips)
        return false;
    size_t count = 0;
    for (int32_t i = 0; i < desc->frame_count; i++) {
        members[count].frame = i;
        count += desc->frames[i].name &&
                 gr_name_is_numbered(desc->frames[i].name, &members[count].parts);
    }
    qsort(members, count, sizeof *members, by_stem_then_number);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && gr_same_stem(members[first].parts, members[end].parts))
            end++;
        if (end - first > 1 && !add_clip(reading, members + first, end - first, clips))
            return false;
    }
    desc->clips = clips;
    desc->clip_count = 0;
    for (int32_t i = 0; i < desc->frame_count; i++)
        if (clips[i].name)
            clips[desc->clip_count++] = clips[i];
    return true;
}
