// Sets a group's assets aside and has the loaders make them again. The cache then sees to it that
// each is made once, and after those that it is built on.
#include "assets/reload/group.h"

#include "assets/cuts.h"
#include "assets/images.h"
#include "assets/reload/formers.h"
#include "assets/reload/successors.h"
#include "assets/sheets.h"
#include "image/image.h"

static bool spread(bool *mark, bool reason) {
    bool is_new = reason && !*mark;
    *mark |= reason;
    return is_new;
}

void gr_group_gather(goral_assets *assets, uint32_t changed) {
    gr_entry *all = assets->entries.items;
    for (uint32_t i = 1; i < assets->entries.count; i++) {
        all[i].history.is_affected = all[i].history.is_changed;
        all[i].history.is_in_group = i == changed;
    }
    for (bool grew = changed; grew;) {
        grew = false;
        for (uint32_t i = 1; i < assets->entries.count; i++) {
            gr_history *user = &all[i].history;
            for (uint32_t k = 0; k < user->needs.count; k++) {
                gr_history *used = &all[user->needs.items[k].entry].history;
                grew |= spread(&user->is_affected, used->is_affected);
                grew |= spread(&user->is_in_group, used->is_in_group);
                grew |= spread(&used->is_in_group, user->is_in_group && used->is_affected);
            }
        }
    }
}

// ---- Repainting. An image that keeps its size keeps its block, so saving it again and again takes
// no more memory, and all that refers to it is right as it stands.

static void swap_pixels(gr_entry *entry) {
    gr_swap_bytes(entry->image->pixels, entry->history.old_pixels->pixels,
                  gr_image_bytes(entry->image));
}

// A file that cannot be read is left for the loaders, which know whether that matters.
static bool repaint(goral_assets *assets, uint32_t number) {
    gr_entry *entry = &assets->entries.items[number];
    if (!gr_entry_asset(entry, GR_PLACE_IMAGE))
        return false;
    gr_file file;
    assets->reading = number; // so that it does not count as wanted
    bool is_open = gr_file_open(assets, entry->path, &file, NULL);
    assets->reading = 0;
    if (!is_open)
        return false;
    goral_image *fresh = gr_image_read(assets, &file, NULL);
    gr_file_close(assets, &file);
    if (!fresh || !gr_images_match_in_size(fresh, entry->image)) {
        goral_image_release(fresh);
        return false;
    }
    entry->history.old_pixels = fresh;
    swap_pixels(entry);
    return true;
}

static bool awaits_replacement(const gr_history *history) {
    for (uint32_t i = 0; i < history->formers.count; i++)
        if (!gr_shared_is_replaced(history->formers.items[i].asset))
            return true;
    return false;
}

// True if that is all that the group needs.
static bool repaint_all(goral_assets *assets) {
    bool is_enough = true;
    for (uint32_t i = 0; (i = gr_group_next(assets, i));) {
        gr_entry *entry = &assets->entries.items[i];
        gr_formers_put_back(entry); // what goral_assets_add_file set aside
        is_enough &= !entry->history.is_changed || repaint(assets, i);
        is_enough &= !entry->history.copies_pixels && !awaits_replacement(&entry->history);
    }
    return is_enough;
}

static void end_repainting(gr_entry *entry, bool keep) {
    if (!entry->history.old_pixels)
        return;
    if (keep)
        entry->image->revision++;
    else
        swap_pixels(entry);
    goral_image_release(entry->history.old_pixels);
    entry->history.old_pixels = NULL;
}

// ---- Making again

static bool remake(goral_assets *assets, const char *path, gr_former former, goral_error *error) {
    switch (former.place) {
    case GR_PLACE_IMAGE:
        return gr_image_load(assets, path, error);
    case GR_PLACE_WHOLE_IMAGE:
    case GR_PLACE_SHEET:
        return gr_sheet_load(assets, path, error);
    case GR_PLACE_CUT:
        return !former.cut.is_wanted || gr_cut_again(assets, path, &former.cut, error);
    default:
        return gr_asset_fetch(assets, (gr_asset_kind)former.place, path, error);
    }
}

// What only other files use is left for them to ask for, since they may no longer do so.
static bool remake_wanted(goral_assets *assets, uint32_t number, goral_error *error) {
    const gr_entry *entry = &assets->entries.items[number];
    if (!entry->history.is_wanted)
        return true;
    const char *path = entry->path;
    gr_history history = entry->history; // entries move, but these formers do not
    for (uint32_t i = 0; i < history.formers.count; i++)
        if (!gr_shared_is_replaced(history.formers.items[i].asset) &&
            !remake(assets, path, history.formers.items[i], error))
            return false;
    if (!history.old_json)
        return true;
    json_t *json = gr_assets_cached_json(assets, path, error);
    json_decref(json);
    return json != NULL;
}

// After a failure it keeps the needs of both versions, so a change to any of them brings a new try.
static void end_remaking(goral_assets *assets, gr_entry *entry, bool keep) {
    gr_history *history = &entry->history;
    if (keep) {
        json_decref(history->old_json);
        gr_entry_drop_needs(assets, entry, false);
    } else {
        goral_image *repainted = history->old_pixels ? goral_image_retain(entry->image) : NULL;
        gr_entry_unload(entry, false);
        if (repainted)
            entry->image = repainted;
        entry->json = history->old_json;
        gr_formers_put_back(entry);
    }
    history->old_json = NULL;
}

static bool remake_all(goral_assets *assets, goral_error *error) {
    for (uint32_t i = 0; (i = gr_group_next(assets, i));)
        if (!gr_formers_make_room(assets, &assets->entries.items[i], error))
            return false;
    for (uint32_t i = 0; (i = gr_group_next(assets, i));) {
        gr_entry *entry = &assets->entries.items[i];
        gr_formers_set_aside(entry);
        entry->history.old_json = entry->json;
        entry->json = NULL;
    }
    bool made = true;
    for (uint32_t i = 0; made && (i = gr_group_next(assets, i));)
        made = remake_wanted(assets, i, error);
    for (uint32_t i = 0; (i = gr_group_next(assets, i));)
        end_remaking(assets, &assets->entries.items[i], made);
    return made;
}

bool gr_group_reload(goral_assets *assets, goral_error *error) {
    assets->attempts++;
    bool done = repaint_all(assets) || remake_all(assets, error);
    for (uint32_t i = 0; (i = gr_group_next(assets, i));) {
        gr_entry *entry = &assets->entries.items[i];
        end_repainting(entry, done);
        if (!done)
            continue;
        gr_formers_replace(entry);
        entry->history.is_changed = false;
        entry->history.accepted_lines = entry->history.read_lines;
    }
    assets->reloads += done;
    return done;
}
