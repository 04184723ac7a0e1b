// Matches old versions of assets, and of their parts, with the new.
#include "assets/reload/successors.h"

#include "assets/cuts.h"
#include "assets/reload/formers.h"
#include "sprite/map/map.h"

static const void *successor(const gr_entry *entry, const gr_former *former) {
    if (former->place == GR_PLACE_CUT) {
        const gr_cut *cut = gr_cut_find(entry, &former->cut);
        return cut ? cut->sheet : NULL;
    }
    if (former->place == GR_PLACE_SHEET || former->place == GR_PLACE_WHOLE_IMAGE)
        return entry->sheet ? entry->sheet : entry->whole_image;
    return gr_entry_asset(entry, former->place);
}

// A page that the reader made has no entry of its own to see to it.
static void replace_pages(const gr_atlas *old, const gr_atlas *fresh, bool is_repacked) {
    for (int32_t i = 0; i < old->page_count; i++)
        if (is_repacked || gr_shared_has_one_user(old->pages[i]))
            gr_shared_replace(old->pages[i], fresh->pages[GR_MIN(i, fresh->page_count - 1)]);
}

static void replace_sheet(const goral_sheet *old, const goral_sheet *fresh) {
    if (!old || !fresh)
        return;
    gr_shared_replace(old, fresh);
    replace_pages(&old->atlas, &fresh->atlas, false);
}

// Sprites that were spawned from tile objects show these.
static void replace_tilesets(const goral_map_desc *old, const goral_map_desc *fresh) {
    for (int32_t i = 0; i < old->tileset_count; i++) {
        const goral_tileset *tileset = gr_map_same_tileset(old, i, fresh);
        if (!tileset)
            continue;
        replace_sheet(old->tilesets[i].sheet, tileset->sheet);
        replace_sheet(old->tilesets[i].normals, tileset->normals);
    }
}

// For a sheet that was built in code over an earlier version.
static void pass_pixels_on(goral_image *old, const goral_image *fresh) {
    if (old == fresh || !gr_images_match_in_size(old, fresh))
        return;
    memcpy(old->pixels, fresh->pixels, gr_image_bytes(old));
    old->revision++;
}

// Each points straight to the newest, so finding that takes one hop however many there have been.
void gr_formers_replace(const gr_entry *entry) {
    for (uint32_t i = 0; i < entry->history.formers.count; i++) {
        const gr_former *former = &entry->history.formers.items[i];
        const void *fresh = successor(entry, former);
        if (!fresh)
            continue;
        gr_shared_replace(former->asset, fresh);
        if (former->place == GR_PLACE_SHEET)
            replace_pages(former->asset, fresh, former->is_repacked);
        else if (former->place == GR_PLACE_IMAGE)
            pass_pixels_on(former->asset, fresh);
        else if (former->place == GR_ASSET_MAP)
            replace_tilesets(goral_map_describe(former->asset), goral_map_describe(fresh));
    }
}
