// A chained hash set whose entries keep their numbers.
#include "base/interner.h"

#include "base/hash.h"

static uint32_t *bucket_of(const gr_interner *set, uint32_t hash) {
    return &set->buckets.items[hash & (set->buckets.count - 1)];
}

static void link_entry(gr_interner *set, uint32_t number) {
    uint32_t *bucket = bucket_of(set, set->entries.items[number].hash);
    set->entries.items[number].next = *bucket;
    *bucket = number;
}

static uint32_t find(const gr_interner *set, const void *bytes, size_t size, uint32_t hash) {
    uint32_t number = set->buckets.count ? *bucket_of(set, hash) : 0;
    for (; number; number = set->entries.items[number].next) {
        const gr_interned *entry = &set->entries.items[number];
        if (entry->hash == hash && entry->size == size && memcmp(entry->bytes, bytes, size) == 0)
            break;
    }
    return number;
}

// Adds one unused entry, keeping at least as many buckets as entries.
static bool extend(gr_interner *set, const goral_allocator *allocator) {
    uint32_t number = GR_MAX(set->entries.count, 1u);
    if (!gr_array_reserve(allocator, &set->entries, (size_t)number + 1))
        return false;
    if (number >= set->buckets.count) {
        size_t buckets = GR_MAX(2 * (size_t)set->buckets.count, (size_t)8);
        if (!gr_array_reserve(allocator, &set->buckets, buckets))
            return false;
        set->buckets.count = (uint32_t)buckets;
        memset(set->buckets.items, 0, buckets * sizeof *set->buckets.items);
        for (uint32_t used = 1; used < number; used++)
            link_entry(set, used);
    }
    set->entries.count = number + 1;
    set->first_unused = number;
    return true;
}

uint32_t gr_interner_find(const gr_interner *set, const void *bytes, size_t size) {
    return find(set, bytes, size, (uint32_t)gr_hash_bytes(0, bytes, size));
}

uint32_t gr_interner_add(gr_interner *set, const goral_allocator *allocator, const void *bytes,
                         size_t size) {
    uint32_t hash = (uint32_t)gr_hash_bytes(0, bytes, size);
    uint32_t number = find(set, bytes, size, hash);
    if (number)
        return gr_interner_share(set, number);
    if (size >= UINT32_MAX || (!set->first_unused && !extend(set, allocator)))
        return 0;
    char *copy = gr_allocate(allocator, size + 1);
    if (!copy)
        return 0;
    number = set->first_unused;
    set->first_unused = set->entries.items[number].next;
    set->entries.items[number] =
        (gr_interned){memcpy(copy, bytes, size), (uint32_t)size, 1, hash, 0};
    link_entry(set, number);
    return number;
}

bool gr_interner_drop(gr_interner *set, const goral_allocator *allocator, uint32_t number) {
    if (!number || --set->entries.items[number].uses > 0)
        return false;
    gr_interned *entry = &set->entries.items[number];
    uint32_t *link = bucket_of(set, entry->hash);
    while (*link != number)
        link = &set->entries.items[*link].next;
    *link = entry->next;
    gr_free(allocator, entry->bytes, (size_t)entry->size + 1);
    *entry = (gr_interned){.next = set->first_unused};
    set->first_unused = number;
    return true;
}

void gr_interner_free(gr_interner *set, const goral_allocator *allocator) {
    for (uint32_t i = 0; i < set->entries.count; i++)
        gr_free(allocator, set->entries.items[i].bytes, (size_t)set->entries.items[i].size + 1);
    gr_array_free(allocator, &set->entries);
    gr_array_free(allocator, &set->buckets);
    set->first_unused = 0;
}
