// Colour quantisation: the set of colours with the most variance is split at its mean until there
// are 255, and a round of Lloyd's algorithm then settles them. There is no dithering, which would
// shimmer from frame to frame and defeat the compression.
#include "codecs/palette.h"

#include <math.h>
#include <string.h>

enum {
    MOST_COLORS = 255,
    SLOT_BITS = 10,
    CELLS = 1 << 18 // six bits a channel
};

bool gr_palette_exact(const uint32_t *pixels, size_t count, gr_palette *palette, uint8_t *indices) {
    uint8_t slots[1 << SLOT_BITS] = {0};
    *palette = (gr_palette){.count = 1};
    uint8_t index = 0;
    for (size_t i = 0; i < count; indices[i++] = index) {
        if (pixels[i] == palette->colors[index])
            continue;
        uint32_t slot = pixels[i] * 0x9E3779B1u >> (32 - SLOT_BITS);
        while (slots[slot] && palette->colors[slots[slot]] != pixels[i])
            slot = (slot + 1) % sizeof slots;
        if (!slots[slot] && pixels[i]) {
            if (palette->count > MOST_COLORS)
                return false;
            palette->colors[palette->count] = pixels[i];
            slots[slot] = (uint8_t)palette->count++;
        }
        index = slots[slot];
    }
    return true;
}

// The pixels that fall in one cell of the colour cube.
typedef struct gr_color_bin {
    uint32_t cell, pixels;
    uint32_t low_bits[3]; // summed
    float mean[3];
} gr_color_bin;

typedef struct moments {
    double pixels, sum[3], squares[3];
} moments;

typedef struct cluster {
    gr_color_bin *bins;
    size_t count;
    int axis; // along which it varies most
    double spread, mean[3];
} cluster;

// Apart, so that the search for the nearest vectorises. Unused ones are far away.
typedef struct centres {
    int32_t channel[3][MOST_COLORS + 1];
} centres;

static uint32_t cell_of(uint32_t pixel) {
    return (pixel >> 2 & 0x3F) | (pixel >> 4 & 0xFC0) | (pixel >> 6 & 0x3F000);
}

static bool fill_bins(gr_quantizer *q, const goral_allocator *allocator, const uint32_t *pixels,
                      size_t count) {
    if (!gr_array_reserve(allocator, &q->bin_of_cell, CELLS) ||
        !gr_array_reserve(allocator, &q->bins, GR_MIN(count, (size_t)CELLS)))
        return false;
    memset(q->bin_of_cell.items, 0, CELLS * sizeof *q->bin_of_cell.items);
    q->bins.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!pixels[i])
            continue;
        uint32_t cell = cell_of(pixels[i]), *number = &q->bin_of_cell.items[cell];
        if (!*number) {
            q->bins.items[q->bins.count] = (gr_color_bin){.cell = cell};
            *number = ++q->bins.count;
        }
        gr_color_bin *bin = &q->bins.items[*number - 1];
        bin->pixels++;
        for (int c = 0; c < 3; c++)
            bin->low_bits[c] += pixels[i] >> 8 * c & 3;
    }
    for (gr_color_bin *bin = q->bins.items; bin < q->bins.items + q->bins.count; bin++)
        for (int c = 0; c < 3; c++)
            bin->mean[c] = (float)(4 * (bin->cell >> 6 * c & 0x3F)) +
                           (float)bin->low_bits[c] / (float)bin->pixels;
    return true;
}

static void add_bin(moments *m, const gr_color_bin *bin) {
    m->pixels += bin->pixels;
    for (int c = 0; c < 3; c++) {
        double weighed = (double)bin->pixels * bin->mean[c];
        m->sum[c] += weighed;
        m->squares[c] += weighed * bin->mean[c];
    }
}

static cluster cluster_of(gr_color_bin *bins, size_t count) {
    moments m = {0};
    for (size_t i = 0; i < count; i++)
        add_bin(&m, &bins[i]);
    cluster made = {.bins = bins, .count = count};
    for (int c = 0; c < 3 && count > 0; c++) {
        made.mean[c] = m.sum[c] / m.pixels;
        double spread = m.squares[c] - m.sum[c] * made.mean[c];
        if (count > 1 && spread > made.spread) {
            made.spread = spread;
            made.axis = c;
        }
    }
    return made;
}

// Leaves the lower part in place, and gives the upper.
static cluster split(cluster *whole) {
    gr_color_bin *bins = whole->bins;
    size_t lower = 0, count = whole->count;
    for (size_t i = 0; i < count; i++) {
        gr_color_bin bin = bins[i];
        if (bin.mean[whole->axis] < whole->mean[whole->axis]) {
            bins[i] = bins[lower];
            bins[lower++] = bin;
        }
    }
    lower = GR_MIN(GR_MAX(lower, 1), count - 1);
    *whole = cluster_of(bins, lower);
    return cluster_of(bins + lower, count - lower);
}

static int choose_centres(gr_quantizer *q, centres *chosen) {
    const int32_t far_away = -1000;
    cluster clusters[MOST_COLORS];
    clusters[0] = cluster_of(q->bins.items, q->bins.count);
    int count = 1;
    for (; count < MOST_COLORS; count++) {
        cluster *widest = clusters;
        for (int i = 1; i < count; i++)
            widest = clusters[i].spread > widest->spread ? &clusters[i] : widest;
        if (widest->spread == 0)
            break;
        clusters[count] = split(widest);
    }
    for (int i = 0; i <= MOST_COLORS; i++)
        for (int c = 0; c < 3; c++)
            chosen->channel[c][i] = i < count ? (int32_t)lround(clusters[i].mean[c]) : far_away;
    return count;
}

static uint32_t nearest_centre(const centres *to, const gr_color_bin *bin) {
    int32_t r = (int32_t)(bin->mean[0] + 0.5f), g = (int32_t)(bin->mean[1] + 0.5f);
    int32_t b = (int32_t)(bin->mean[2] + 0.5f), best = INT32_MAX;
    for (int32_t i = 0; i <= MOST_COLORS; i++) {
        int32_t x = to->channel[0][i] - r, y = to->channel[1][i] - g, z = to->channel[2][i] - b;
        int32_t distance_and_number = (x * x + y * y + z * z) << 8 | i;
        best = GR_MIN(best, distance_and_number);
    }
    return (uint32_t)best & 0xFF;
}

bool gr_palette_nearest(gr_quantizer *quantizer, const goral_allocator *allocator,
                        const uint32_t *pixels, size_t count, gr_palette *palette,
                        uint8_t *indices) {
    if (!fill_bins(quantizer, allocator, pixels, count))
        return false;
    centres chosen;
    *palette = (gr_palette){.count = 1 + choose_centres(quantizer, &chosen)};
    uint32_t *index_of_cell = quantizer->bin_of_cell.items;
    moments members[MOST_COLORS + 1] = {0};
    for (uint32_t i = 0; i < quantizer->bins.count; i++) {
        const gr_color_bin *bin = &quantizer->bins.items[i];
        uint32_t centre = nearest_centre(&chosen, bin);
        add_bin(&members[centre], bin);
        index_of_cell[bin->cell] = centre + 1;
    }
    for (int i = 0; i + 1 < palette->count; i++) {
        palette->colors[i + 1] = 0xFF000000u;
        for (int c = 0; c < 3 && members[i].pixels > 0; c++)
            palette->colors[i + 1] |= (uint32_t)lround(members[i].sum[c] / members[i].pixels)
                                      << 8 * c;
    }
    for (size_t i = 0; i < count; i++)
        indices[i] = pixels[i] ? (uint8_t)index_of_cell[cell_of(pixels[i])] : 0;
    return true;
}

void gr_quantizer_free(gr_quantizer *quantizer, const goral_allocator *allocator) {
    gr_array_free(allocator, &quantizer->bin_of_cell);
    gr_array_free(allocator, &quantizer->bins);
}
