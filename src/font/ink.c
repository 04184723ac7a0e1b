// A glyph's pixels, and the outline round them.
#include "font/font.h"

#include <string.h>

bool gr_ink_reset(gr_ink *ink, goral_rect rect) {
    size_t count = (size_t)rect.width * (size_t)rect.height;
    if (!gr_array_reserve(ink->allocator, &ink->pixels, count + 1))
        return false;
    memset(ink->pixels.items, 0, count);
    ink->rect = count ? rect : (goral_rect){0};
    return true;
}

static bool is_buried(const gr_ink *ink, int32_t x, int32_t y) {
    int32_t width = ink->rect.width;
    const uint8_t *at = ink->pixels.items + y * width + x;
    return x > 0 && y > 0 && x < width - 1 && y < ink->rect.height - 1 &&
           (at[0] & at[-1] & at[1] & at[-width] & at[width]) == UINT8_MAX;
}

// A pixel's cover says how far into it the glyph's edge lies, which keeps the outline smooth.
bool gr_ink_spread(const gr_ink *from, float radius, bool pixelated, gr_ink *to) {
    goral_rect r = from->rect;
    int32_t reach = r.width ? (int32_t)ceilf(radius) : 0;
    if (!gr_ink_reset(
            to, (goral_rect){r.x - reach, r.y - reach, r.width + 2 * reach, r.height + 2 * reach}))
        return false;
    for (int32_t i = 0; i < r.width * r.height; i++) {
        int32_t x = i % r.width, y = i / r.width;
        float cover = (float)from->pixels.items[i] / UINT8_MAX;
        int32_t around = is_buried(from, x, y) ? 0 : reach;
        for (int32_t down = -around; cover > 0 && down <= around; down++) {
            uint8_t *row = to->pixels.items + (y + reach + down) * to->rect.width + x + reach;
            for (int32_t across = -around; across <= around; across++) {
                if (row[across] == UINT8_MAX)
                    continue;
                float share = radius + cover - sqrtf((float)(across * across + down * down));
                gr_ink_cover(row + across, pixelated ? (float)(share > 0.5f) : share);
            }
        }
    }
    return true;
}
