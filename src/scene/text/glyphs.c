// Packs glyphs on shelves, finds them by hash, and empties the page that has been idle longest.
#include "scene/text/glyphs.h"

#include "base/hash.h"
#include "font/built_in.h"

enum {
    // A page goes to the GPU whole when it changes, so the one that most games stay on is small.
    FIRST_SIDE = 512,
    SIDE = 1024,
    MOST_ON_A_PAGE = 8192,
    BORDER = 1, // clear pixels round a glyph, for the filter to fade into
    FRAME_BITS = 16
};

_Static_assert(GR_GLYPH_LONGEST_SIDE + GR_LARGEST_GLYPHS / 2 + 2 * BORDER <= SIDE,
               "an empty page takes any glyph, with the thickest outline");

// ---- Pages

static void clear_page(gr_glyph_page *page) {
    while (page->fonts.count)
        gr_shared_release_mirror(page->fonts.items[--page->fonts.count]);
    page->regions.count = page->keys.count = page->shelves.count = 0;
}

static void empty_page(void *block) {
    gr_glyph_page *page = block;
    const goral_allocator *allocator = &page->atlas.shared.allocator;
    clear_page(page);
    goral_image_release(page->image);
    gr_array_free(allocator, &page->regions);
    gr_array_free(allocator, &page->keys);
    gr_array_free(allocator, &page->fonts);
    gr_array_free(allocator, &page->shelves);
}

static gr_glyph_page *make_page(const goral_allocator *allocator, int32_t side) {
    const size_t usual_glyphs = 256, usual_shelves = 32;
    gr_glyph_page *page = gr_shared_create(allocator, sizeof *page, empty_page);
    if (!page)
        return NULL;
    page->image =
        goral_image_create(&(goral_image_desc){{side, side}, .allocator = *allocator}, NULL);
    if (!page->image || !gr_array_reserve(allocator, &page->regions, usual_glyphs) ||
        !gr_array_reserve(allocator, &page->keys, usual_glyphs) ||
        !gr_array_reserve(allocator, &page->shelves, usual_shelves)) {
        gr_shared_release(page);
        return NULL;
    }
    page->atlas.pages = &page->image;
    page->atlas.page_count = 1;
    for (unsigned i = 0; i < 4; i++)
        page->styles[i / 2][i % 2] =
            (gr_sprite_style){&page->atlas, .filter = i / 2, .unlit = i % 2};
    return page;
}

static bool is_held(const gr_glyph_page *page) {
    return !gr_shared_has_one_user(page);
}

// The shelf with room for a glyph, which is one past the last if it is to be opened; or -1.
static int32_t find_shelf(const gr_glyph_page *page, goral_size size, goral_rect *shelf) {
    int32_t side = page->image->size.width;
    int32_t height = (size.height + 3) & ~3;
    if (page->keys.count == MOST_ON_A_PAGE || size.width > side)
        return -1;
    *shelf = (goral_rect){0};
    for (uint32_t i = 0; i < page->shelves.count; i++) {
        *shelf = page->shelves.items[i];
        if (shelf->height >= height && shelf->height <= height + height / 2 &&
            shelf->width + size.width <= side)
            return (int32_t)i;
    }
    *shelf = (goral_rect){0, shelf->y + shelf->height, 0, height};
    return shelf->y + height <= side ? (int32_t)page->shelves.count : -1;
}

static bool note_font(gr_glyph_page *page, const goral_font *font) {
    for (uint32_t i = 0; i < page->fonts.count; i++)
        if (page->fonts.items[i] == font)
            return true;
    return !font ||
           gr_array_push(&page->atlas.shared.allocator, &page->fonts, gr_shared_mirror(font));
}

// Onto a page that has room for it.
static bool put_glyph(gr_glyph_page *page, const gr_glyph_key *key, const gr_ink *ink,
                      goral_size size) {
    const goral_allocator *allocator = &page->atlas.shared.allocator;
    if (!gr_array_reserve(allocator, &page->shelves, page->shelves.count + 1) ||
        !gr_array_reserve(allocator, &page->keys, page->keys.count + 1) ||
        !note_font(page, key->font) ||
        !gr_array_reserve(allocator, &page->regions, page->regions.count + 1))
        return false;
    goral_rect shelf = {0}, r = ink->rect;
    uint32_t number = (uint32_t)find_shelf(page, size, &shelf);
    for (int32_t y = -BORDER; y < r.height + BORDER; y++) {
        uint8_t *pixel = page->image->pixels +
                         4 * ((shelf.y + BORDER + y) * page->image->size.width + shelf.width);
        for (int32_t x = -BORDER; x < r.width + BORDER; x++, pixel += 4) {
            bool inside = x >= 0 && y >= 0 && x < r.width && y < r.height;
            memset(pixel, UINT8_MAX, 3);
            pixel[3] = inside ? ink->pixels.items[y * r.width + x] : 0;
        }
    }
    float width = (float)size.width, height = (float)size.height;
    page->keys.items[page->keys.count++] = *key;
    page->regions.items[page->regions.count++] = (gr_region){
        (float)shelf.width,
        (float)shelf.y,
        width,
        height,
        .canvas_width = width,
        .canvas_height = height,
        .pivot_x = (float)(BORDER - r.x) / width,
        .pivot_y = (float)(BORDER - r.y) / height,
    };
    shelf.width += size.width;
    page->shelves.items[number] = shelf;
    page->shelves.count = GR_MAX(page->shelves.count, number + 1);
    page->atlas.regions = page->regions.items;
    page->atlas.region_count = (int32_t)page->regions.count;
    page->atlas.revision++;
    page->image->revision++;
    return true;
}

// ---- The table

static gr_cached_glyph unpack(const gr_glyph_cache *cache, uint32_t entry) {
    return (gr_cached_glyph){cache->pages[(entry >> FRAME_BITS) - 1], (uint16_t)entry};
}

// The key's entry, or the empty one where it would go.
static uint32_t *find_entry(const gr_glyph_cache *cache, const gr_glyph_key *key) {
    uint64_t sizes = (uint64_t)(key->size * 64) << 16 | (uint64_t)(key->outline * 64);
    uint64_t hash = gr_hash_word((uintptr_t)key->font + key->finish, sizes << 32 | key->id);
    for (;; hash++) {
        uint32_t *entry = &cache->table.items[hash & (cache->table.count - 1)];
        if (!*entry)
            return entry;
        gr_cached_glyph glyph = unpack(cache, *entry);
        const gr_glyph_key *k = &glyph.page->keys.items[glyph.frame];
        if (k->id == key->id && k->font == key->font && k->size == key->size &&
            k->outline == key->outline && k->finish == key->finish)
            return entry;
    }
}

static uint32_t enter(gr_glyph_cache *cache, uint32_t page, uint32_t frame) {
    uint32_t entry = (page + 1) << FRAME_BITS | frame;
    cache->glyph_count++;
    return *find_entry(cache, &cache->pages[page]->keys.items[frame]) = entry;
}

static void fill_table(gr_glyph_cache *cache) {
    memset(cache->table.items, 0, cache->table.count * sizeof *cache->table.items);
    cache->glyph_count = 0;
    for (uint32_t page = 0; page < cache->page_count; page++)
        for (uint32_t frame = 0; frame < cache->pages[page]->keys.count; frame++)
            enter(cache, page, frame);
}

// Keeps it at most half full.
static bool widen_table(gr_glyph_cache *cache, const goral_allocator *allocator) {
    uint32_t count = GR_MAX(2 * cache->table.count, 512u);
    if (2 * cache->glyph_count < cache->table.count)
        return true;
    if (!gr_array_reserve(allocator, &cache->table, count))
        return false;
    cache->table.count = count;
    fill_table(cache);
    return true;
}

// ---- The cache

// Gives a page with room, or GR_MOST_PAGES if none can be had. False if out of memory.
static bool choose_page(gr_glyph_cache *cache, const goral_allocator *allocator, goral_size size,
                        uint32_t *chosen) {
    int32_t longest = GR_MAX(size.width, size.height);
    uint32_t idlest = GR_MOST_PAGES;
    for (*chosen = 0; *chosen < cache->page_count; ++*chosen) {
        const gr_glyph_page *page = cache->pages[*chosen];
        if (find_shelf(page, size, &(goral_rect){0}) >= 0)
            return true;
        if (!is_held(page) && longest <= page->image->size.width &&
            (idlest == GR_MOST_PAGES || page->used < cache->pages[idlest]->used))
            idlest = *chosen;
    }
    if (cache->page_count >= GR_PAGES_KEPT && idlest < GR_MOST_PAGES) {
        *chosen = idlest;
        clear_page(cache->pages[idlest]);
        fill_table(cache);
    } else if (cache->page_count < GR_MOST_PAGES) {
        cache->pages[*chosen] =
            make_page(allocator, *chosen == 0 && longest <= FIRST_SIDE ? FIRST_SIDE : SIDE);
        if (!cache->pages[*chosen])
            return false;
        cache->page_count++;
    }
    return true;
}

// Leaves `*entry` zero if there is no room.
static bool add_glyph(gr_glyph_cache *cache, const goral_allocator *allocator,
                      const gr_glyph_key *key, uint32_t *entry) {
    // What is left out would otherwise be painted in vain, in every picture.
    if (cache->refused > 0 && key->size >= cache->refused)
        return true;
    const goral_font *font = gr_font_or_built_in(key->font);
    const gr_ink *ink = key->outline > 0 ? &cache->spread : &cache->ink;
    cache->ink.allocator = cache->spread.allocator = allocator;
    size_t usual =
        (size_t)((key->size + 2 * key->outline + 4) * (key->size + 2 * key->outline + 4));
    if (!gr_array_reserve(allocator, &cache->ink.pixels, usual) ||
        !font->paint(font, key->id, key->size, key->finish, &cache->ink) ||
        (key->outline > 0 && !(gr_array_reserve(allocator, &cache->spread.pixels, usual) &&
                               gr_ink_spread(&cache->ink, key->outline,
                                             key->finish == GR_FINISH_PIXELATED, &cache->spread))))
        return false;
    goral_size size = {ink->rect.width + 2 * BORDER, ink->rect.height + 2 * BORDER};
    uint32_t page;
    if (!choose_page(cache, allocator, size, &page))
        return false;
    if (page == GR_MOST_PAGES) {
        cache->refused = key->size;
        return true;
    }
    if (!put_glyph(cache->pages[page], key, ink, size))
        return false;
    *entry = enter(cache, page, cache->pages[page]->keys.count - 1);
    return true;
}

bool gr_glyphs_get(gr_glyph_cache *cache, const goral_allocator *allocator, goral_draw_list *list,
                   const gr_glyph_key *key, gr_cached_glyph *glyph) {
    if (!widen_table(cache, allocator))
        return false;
    uint32_t entry = *find_entry(cache, key);
    if (!entry && !add_glyph(cache, allocator, key, &entry))
        return false;
    *glyph = entry ? unpack(cache, entry) : (gr_cached_glyph){0};
    if (!entry || glyph->page->used == cache->picture)
        return true;
    glyph->page->used = cache->picture;
    return gr_draw_list_hold(list, glyph->page);
}

static bool has_dead_font(const gr_glyph_page *page) {
    for (uint32_t i = 0; i < page->fonts.count; i++)
        if (gr_shared_has_only_mirrors(page->fonts.items[i]))
            return true;
    return false;
}

void gr_glyphs_begin_picture(gr_glyph_cache *cache) {
    bool changed = false;
    for (uint32_t i = cache->page_count; i-- > 0;) {
        gr_glyph_page *page = cache->pages[i];
        if (is_held(page))
            continue;
        if (cache->page_count > GR_PAGES_KEPT && page->used < cache->picture) {
            cache->pages[i] = cache->pages[--cache->page_count];
            gr_shared_release(page);
            changed = true;
        } else if (has_dead_font(page)) {
            clear_page(page);
            changed = true;
        }
    }
    if (changed)
        fill_table(cache);
    cache->picture++;
    cache->refused = 0;
}

void gr_glyphs_free(gr_glyph_cache *cache, const goral_allocator *allocator) {
    for (uint32_t i = 0; i < cache->page_count; i++)
        gr_shared_release(cache->pages[i]);
    gr_array_free(allocator, &cache->table);
    gr_array_free(allocator, &cache->ink.pixels);
    gr_array_free(allocator, &cache->spread.pixels);
}
