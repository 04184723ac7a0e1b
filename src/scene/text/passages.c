// A counted hash set of laid-out texts, with free lists by size.
#include "scene/text/passages.h"

#include "base/hash.h"
#include "font/unicode.h"

static size_t bytes_in(uint32_t room) {
    return (size_t)GR_SHORTEST_ROOM << room;
}

static gr_passage **bucket_of(const gr_passages *all, uint64_t hash) {
    return &all->buckets.items[hash & (all->buckets.count - 1)];
}

static void push(gr_passage **list, gr_passage *passage) {
    passage->next = *list;
    *list = passage;
}

// Keeps more buckets than passages.
static bool make_room(gr_passages *all, const goral_allocator *allocator) {
    uint32_t old = all->buckets.count;
    if (all->count < old)
        return true;
    if (!gr_array_reserve(allocator, &all->buckets, GR_MAX(2 * old, 16u)))
        return false;
    all->buckets.count = GR_MAX(2 * old, 16u);
    for (uint32_t i = 0; i < old; i++) {
        gr_passage *passage = all->buckets.items[i];
        all->buckets.items[i] = NULL;
        for (gr_passage *next; passage; passage = next) {
            next = passage->next;
            push(bucket_of(all, passage->hash), passage);
        }
    }
    return true;
}

// The first spare of its size, with the text set in it.
static gr_passage *set_spare(gr_passages *all, const goral_allocator *allocator, size_t length,
                             const goral_font *font, float wrap_width) {
    uint32_t room = 0;
    while (bytes_in(room) < length)
        room++;
    if (!all->spares[room])
        all->spares[room] = gr_allocate(allocator, sizeof(gr_passage) + bytes_in(room) + 1);
    gr_passage *spare = all->spares[room];
    if (!spare)
        return NULL;
    spare->room = room;
    memcpy(spare->text, all->mended.items, length + 1);
    // With room for a glyph a byte, a counter does not allocate as it gains digits.
    gr_typesetter *setter = &all->setter;
    bool done = gr_array_reserve(allocator, &spare->layout.glyphs, bytes_in(room)) &&
                gr_array_reserve(allocator, &setter->characters, bytes_in(room)) &&
                gr_array_reserve(allocator, &setter->shaped, bytes_in(room)) &&
                gr_array_reserve(allocator, &setter->glyphs, bytes_in(room)) &&
                gr_layout_set(&spare->layout, setter, allocator, font, spare->text, wrap_width);
    return done ? spare : NULL;
}

gr_passage *gr_passage_take(gr_passages *all, const goral_allocator *allocator, const char *text,
                            const goral_font *font, float wrap_width, goral_error *error) {
    text = text ? text : "";
    size_t length = strnlen(text, GR_LONGEST_TEXT + 1);
    if (!gr_text_check_length(length, error))
        return NULL;
    if (!gr_array_reserve(allocator, &all->mended, 3 * GR_MAX(length, bytes_in(0)) + 1) ||
        !make_room(all, allocator)) {
        gr_out_of_memory(error);
        return NULL;
    }
    length = gr_utf8_mend(text, all->mended.items);
    if (!gr_text_check_length(length, error))
        return NULL;

    uint64_t hash = gr_hash_bytes((uintptr_t)font, all->mended.items, length);
    hash = gr_hash_bytes(hash, &wrap_width, sizeof wrap_width);
    gr_passage *passage = *bucket_of(all, hash);
    while (passage &&
           (passage->hash != hash || passage->font != font || passage->wrap_width != wrap_width ||
            strcmp(passage->text, all->mended.items) != 0))
        passage = passage->next;
    if (!passage) {
        passage = set_spare(all, allocator, length, font, wrap_width);
        if (!passage) {
            gr_out_of_memory(error);
            return NULL;
        }
        all->spares[passage->room] = passage->next;
        passage->hash = hash;
        passage->font = goral_font_retain(font);
        passage->wrap_width = wrap_width;
        push(bucket_of(all, hash), passage);
        all->count++;
    }
    passage->uses++;
    return passage;
}

void gr_passage_drop(gr_passages *all, gr_passage *passage) {
    if (!passage || --passage->uses > 0)
        return;
    gr_passage **link = bucket_of(all, passage->hash);
    while (*link != passage)
        link = &(*link)->next;
    *link = passage->next;
    all->count--;
    gr_shared_release(passage->font);
    push(&all->spares[passage->room], passage);
}

void gr_passages_free(gr_passages *all, const goral_allocator *allocator) {
    for (uint32_t room = 0; room < GR_ROOM_SIZES; room++)
        for (gr_passage *spare = all->spares[room], *next; spare; spare = next) {
            next = spare->next;
            gr_layout_free(&spare->layout, allocator);
            gr_free(allocator, spare, sizeof *spare + bytes_in(room) + 1);
        }
    gr_array_free(allocator, &all->buckets);
    gr_array_free(allocator, &all->mended);
    gr_typesetter_free(&all->setter, allocator);
}
