// Moves assets between an entry's places and its earlier versions.
#include "assets/reload/formers.h"

#include "base/error.h"
#include "base/shared.h"

// The address of a pointer, or null if what is there was named in code.
static void *slot_of(const gr_entry *entry, int place) {
    gr_entry *e = (gr_entry *)entry;
    switch (place) {
    case GR_PLACE_IMAGE:
        return e->image_is_named ? NULL : &e->image;
    case GR_PLACE_WHOLE_IMAGE:
        return &e->whole_image;
    case GR_PLACE_SHEET:
        return e->sheet_is_named ? NULL : &e->sheet;
    default:
        return e->held[place].is_named ? NULL : &e->held[place].asset;
    }
}

void *gr_entry_asset(const gr_entry *entry, int place) {
    void *asset = NULL;
    const void *slot = slot_of(entry, place);
    if (slot)
        memcpy(&asset, slot, sizeof asset);
    return asset;
}

bool gr_formers_make_room(goral_assets *assets, gr_entry *entry, goral_error *error) {
    size_t count = (size_t)entry->history.formers.count + entry->cuts.count;
    for (int place = 0; place < GR_PLACE_CUT; place++)
        count += gr_entry_asset(entry, place) != NULL;
    return gr_array_reserve(&assets->allocator, &entry->history.formers, count) ||
           gr_fail(error, GORAL_ERROR_MEMORY, "%s: out of memory", entry->path);
}

void gr_formers_set_aside(gr_entry *entry) {
    gr_history *h = &entry->history;
    for (int place = 0; place < GR_PLACE_CUT; place++) {
        void *asset = gr_entry_asset(entry, place);
        if (!asset || (place == GR_PLACE_IMAGE && h->old_pixels))
            continue;
        h->formers.items[h->formers.count++] =
            (gr_former){asset, place, .is_repacked = entry->sheet_is_repacked};
        memset(slot_of(entry, place), 0, sizeof asset);
    }
    for (uint32_t i = 0; i < entry->cuts.count; i++)
        h->formers.items[h->formers.count++] =
            (gr_former){entry->cuts.items[i].sheet, GR_PLACE_CUT, .cut = entry->cuts.items[i]};
    entry->cuts.count = 0;
}

static bool put_back_cut(gr_entry *entry, const gr_cut *cut) {
    for (uint32_t i = 0; i < entry->cuts.count; i++)
        if (entry->cuts.items[i].hash == cut->hash)
            return false;
    if (entry->cuts.count == entry->cuts.capacity)
        return false;
    entry->cuts.items[entry->cuts.count++] = *cut;
    return true;
}

static bool put_back(gr_entry *entry, const gr_former *former) {
    if (gr_shared_is_replaced(former->asset))
        return false;
    if (former->place == GR_PLACE_CUT)
        return put_back_cut(entry, &former->cut);
    void *slot = slot_of(entry, former->place);
    if (!slot || gr_entry_asset(entry, former->place))
        return false;
    memcpy(slot, &former->asset, sizeof former->asset);
    if (former->place == GR_PLACE_SHEET)
        entry->sheet_is_repacked = former->is_repacked;
    return true;
}

// The newest are offered first.
void gr_formers_put_back(gr_entry *entry) {
    gr_history *h = &entry->history;
    for (uint32_t i = h->formers.count; i-- > 0;) {
        gr_former *former = &h->formers.items[i];
        if (put_back(entry, former))
            memmove(former, former + 1, (--h->formers.count - i) * sizeof *former);
    }
}
