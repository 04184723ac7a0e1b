// Keeps spheres in bins, and searches each bin by its tree or by a sweep of them all.
#include "scene/cull/sieve.h"

#include "scene/layers.h"

enum {
    WORD = 64,
    TESTS_FOR_A_MOVE = 32,   // spheres that a sweep tests in the time of one move in a tree
    TESTS_FOR_A_LOOK_UP = 8, // and in the time of testing one by itself
    UPDATES_TO_CATCH_UP = 64,
    FEWEST_TO_CATCH_UP = 256, // spheres in an update
    BATCH = 128,
};

static uint32_t words_for(uint32_t bits) {
    return bits / WORD + 1;
}

static void set_bit(uint64_t *words, uint32_t bit) {
    words[bit / WORD] |= UINT64_C(1) << bit % WORD;
}

static void clear_bit(uint64_t *words, uint32_t bit) {
    words[bit / WORD] &= ~(UINT64_C(1) << bit % WORD);
}

int32_t gr_bin_layer(const goral_scene *scene, int32_t layer) {
    const goral_layer_desc *desc = gr_layer_find(scene, layer);
    return desc->screen || desc->parallax.set ? layer : GR_PLAIN_LAYERS;
}

// ---- Changes

void gr_sieve_note_moves(gr_sieve *sieve, uint32_t first, uint32_t count) {
    for (uint32_t at = first, end = first + count, bits; at < end; at += bits) {
        bits = GR_MIN(end - at, WORD - at % WORD);
        sieve->moved.items[at / WORD] |= UINT64_MAX >> (WORD - bits) << at % WORD;
    }
    sieve->changes += count;
    sieve->is_behind = true;
}

// The last of its bin takes its number.
static void take_out(gr_sieve *sieve, uint32_t index) {
    gr_bin_place place = sieve->places.items[index];
    if (!place.bin)
        return;
    gr_bin *bin = &sieve->bins.items[place.bin - 1];
    uint32_t last = bin->members.items[--bin->members.count];
    bin->members.items[place.number] = last;
    sieve->places.items[last].number = place.number;
    if (bin->members.count < gr_sphere_tree_count(&bin->tree))
        gr_sphere_tree_remove(&bin->tree, place.number);
    else
        gr_sieve_note_moves(sieve, last, 1);
    sieve->places.items[index].bin = 0;
    clear_bit(sieve->moved.items, index);
}

bool gr_sieve_resize(gr_sieve *sieve, const goral_allocator *allocator, uint32_t count) {
    if (count > sieve->count &&
        !(gr_array_reserve(allocator, &sieve->radii, count) &&
          gr_array_reserve(allocator, &sieve->places, count) &&
          gr_array_reserve(allocator, &sieve->found, (size_t)count + GR_FOUND_SLACK) &&
          gr_array_reserve(allocator, &sieve->moved, words_for(count)) &&
          gr_array_reserve(allocator, &sieve->marks, words_for(count))))
        return false;
    while (sieve->count > count)
        take_out(sieve, --sieve->count);
    sieve->count = count;
    return true;
}

static bool change_bin(gr_sieve *sieve, const goral_allocator *allocator, uint32_t index,
                       int32_t layer) {
    uint32_t at = 0;
    while (at < sieve->bins.count && sieve->bins.items[at].layer != layer)
        at++;
    if (at == sieve->bins.count &&
        !gr_array_push(allocator, &sieve->bins, (gr_bin){.layer = layer}))
        return false;
    gr_index_array *members = &sieve->bins.items[at].members;
    if (!gr_array_push(allocator, members, index))
        return false;
    take_out(sieve, index);
    sieve->places.items[index] = (gr_bin_place){at + 1, members->count - 1};
    return true;
}

bool gr_sieve_set(gr_sieve *sieve, const goral_allocator *allocator, uint32_t index, float radius,
                  int32_t bin_layer) {
    uint32_t bin = sieve->places.items[index].bin;
    if ((!bin || sieve->bins.items[bin - 1].layer != bin_layer) &&
        !change_bin(sieve, allocator, index, bin_layer))
        return false;
    sieve->radii.items[index] = radius;
    gr_sieve_note_moves(sieve, index, 1);
    return true;
}

// ---- Catching up

static goral_sphere sphere_of(const gr_sieve *sieve, const goral_vec3 *centres, uint32_t index) {
    return (goral_sphere){centres[index], sieve->radii.items[index]};
}

// Moves for one tree, which is quicker with many at once.
typedef struct batch {
    gr_sphere_tree *tree;
    uint32_t count;
    uint32_t numbers[BATCH];
    goral_sphere spheres[BATCH];
} batch;

static void flush(batch *moves) {
    if (moves->count)
        gr_sphere_tree_move(moves->tree, moves->numbers, moves->spheres, moves->count);
    moves->count = 0;
}

// Returns what is left of the budget. A member that is not in its tree yet costs none of it.
static uint32_t move_some(gr_sieve *sieve, const goral_vec3 *centres, uint32_t budget) {
    batch moves;
    moves.tree = NULL;
    moves.count = 0;
    for (uint32_t word = 0; budget && word < words_for(sieve->count); word++) {
        for (uint64_t *bits = &sieve->moved.items[word]; *bits && budget; *bits &= *bits - 1) {
            uint32_t index = word * WORD + (uint32_t)__builtin_ctzll(*bits);
            gr_bin_place place = sieve->places.items[index];
            gr_sphere_tree *tree = &sieve->bins.items[place.bin - 1].tree;
            if (place.number >= gr_sphere_tree_count(tree))
                continue;
            if (tree != moves.tree || moves.count == BATCH)
                flush(&moves);
            moves.tree = tree;
            moves.numbers[moves.count] = place.number;
            moves.spheres[moves.count++] = sphere_of(sieve, centres, index);
            budget--;
        }
    }
    flush(&moves);
    return budget;
}

bool gr_sieve_update(gr_sieve *sieve, const goral_allocator *allocator, const goral_vec3 *centres) {
    uint32_t changes = sieve->changes;
    sieve->changes = 0;
    if (!sieve->is_behind ||
        changes > GR_MAX(sieve->count / TESTS_FOR_A_MOVE, (uint32_t)FEWEST_TO_CATCH_UP))
        return true;
    uint32_t spare = GR_MAX(sieve->count / UPDATES_TO_CATCH_UP, (uint32_t)FEWEST_TO_CATCH_UP);
    uint32_t budget = move_some(sieve, centres, changes + spare);
    for (uint32_t i = 0; i < sieve->bins.count; i++) {
        gr_bin *bin = &sieve->bins.items[i];
        for (; budget && gr_sphere_tree_count(&bin->tree) < bin->members.count; budget--) {
            goral_sphere sphere =
                sphere_of(sieve, centres, bin->members.items[gr_sphere_tree_count(&bin->tree)]);
            if (!gr_sphere_tree_add(&bin->tree, allocator, &sphere, 1))
                return false;
        }
    }
    sieve->is_behind = !budget;
    return true;
}

// ---- Searching

static uint32_t test_members(const gr_sieve *sieve, const gr_bin *bin, const goral_vec3 *centres,
                             const goral_plane *planes, int32_t plane_count, uint32_t *found) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < bin->members.count; i++) {
        goral_sphere sphere = sphere_of(sieve, centres, bin->members.items[i]);
        bool outside = false;
        for (int32_t k = 0; k < plane_count; k++)
            outside |= goral_plane_distance(planes[k], sphere.center) < -sphere.radius;
        found[count] = bin->members.items[i];
        count += !outside;
    }
    return count;
}

// Other bins' members are tested too, which is quicker than passing over them.
static uint32_t sweep(const gr_sieve *sieve, const gr_bin *bin, const goral_vec3 *centres,
                      gr_simd simd, const goral_plane *planes, int32_t plane_count,
                      uint32_t *found) {
    uint32_t number = (uint32_t)(bin - sieve->bins.items) + 1;
    bool is_alone = bin->members.count == sieve->count;
    uint32_t count = 0;
    for (uint32_t first = 0; first < sieve->count; first += GR_SWEEP_SIZE) {
        uint64_t kept = gr_spheres_sweep(simd, centres + first, sieve->radii.items + first,
                                         GR_MIN(sieve->count - first, (uint32_t)GR_SWEEP_SIZE),
                                         planes, plane_count);
        for (uint64_t left = is_alone ? 0 : kept; left; left &= left - 1) {
            uint32_t bit = (uint32_t)__builtin_ctzll(left);
            kept ^= (uint64_t)(sieve->places.items[first + bit].bin != number) << bit;
        }
        for (; kept; kept &= kept - 1)
            found[count++] = first + (uint32_t)__builtin_ctzll(kept);
    }
    return count;
}

void gr_sieve_search(gr_sieve *sieve, const gr_bin *bin, const goral_vec3 *centres, gr_simd simd,
                     const goral_plane *planes, int32_t plane_count, gr_cull_counts *counts) {
    uint32_t *found = sieve->found.items + sieve->found.count;
    if (!sieve->is_behind) {
        uint32_t count = gr_sphere_tree_cull(&bin->tree, simd, planes, plane_count, found, counts);
        for (uint32_t i = 0; i < count; i++)
            found[i] = bin->members.items[found[i]];
        sieve->found.count += count;
    } else if (bin->members.count < sieve->count / TESTS_FOR_A_LOOK_UP) {
        sieve->found.count += test_members(sieve, bin, centres, planes, plane_count, found);
        counts->spheres_tested += bin->members.count;
    } else {
        sieve->found.count += sweep(sieve, bin, centres, simd, planes, plane_count, found);
        counts->spheres_tested += sieve->count;
    }
}

void gr_sieve_rank(gr_sieve *sieve, const uint32_t *ranks) {
    uint32_t *found = sieve->found.items;
    uint64_t *marks = sieve->marks.items;
    uint32_t count = 0;
    bool is_rising = true;
    for (uint32_t i = 0, all = sieve->found.count, last = 0; i < all; i++) {
        uint32_t rank = ranks[found[i]];
        if (rank == GR_ABSENT)
            continue;
        is_rising &= rank >= last;
        last = found[count++] = rank;
    }
    sieve->found.count = count;
    if (is_rising)
        return;
    for (uint32_t i = 0; i < count; i++)
        set_bit(marks, found[i]);
    for (uint32_t word = 0, next = 0; next < count; word++) {
        for (uint64_t bits = marks[word]; bits; bits &= bits - 1)
            found[next++] = word * WORD + (uint32_t)__builtin_ctzll(bits);
        marks[word] = 0;
    }
}

void gr_sieve_free(gr_sieve *sieve, const goral_allocator *allocator) {
    for (uint32_t i = 0; i < sieve->bins.count; i++) {
        gr_array_free(allocator, &sieve->bins.items[i].members);
        gr_sphere_tree_free(&sieve->bins.items[i].tree, allocator);
    }
    gr_array_free(allocator, &sieve->bins);
    gr_array_free(allocator, &sieve->found);
    gr_array_free(allocator, &sieve->radii);
    gr_array_free(allocator, &sieve->places);
    gr_array_free(allocator, &sieve->moved);
    gr_array_free(allocator, &sieve->marks);
    *sieve = (gr_sieve){0};
}
