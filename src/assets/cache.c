// Creating the cache, and putting things into it and taking them out.
#include "assets/cache.h"

#include "assets/disk.h"
#include "base/shared.h"

#include <unistd.h>

goral_assets *goral_assets_create(const goral_assets_desc *desc, goral_error *error) {
    goral_assets_desc d = desc ? *desc : (goral_assets_desc){0};
    goral_assets *assets = gr_allocate(&d.allocator, sizeof *assets);
    if (!assets) {
        gr_out_of_memory(error);
        return NULL;
    }
    assets->allocator = d.allocator;
    assets->log = d.log;
    assets->codecs = d.codecs;
    assets->prefab_edition = 1;
    assets->files =
        (goral_files){d.files.read ? d.files.read : goral_files_read_disk,
                      d.files.write ? d.files.write : goral_files_write_disk,
                      d.files.read || d.files.stamp ? d.files.stamp : goral_files_stamp_disk,
                      d.files.write || d.files.remove ? d.files.remove : goral_files_remove_disk,
                      d.files.context};
    gr_path here;
    const char *working = getcwd(here.text, sizeof here.text) ? here.text : "/";
    if (gr_path_join(&assets->root, "", d.root ? d.root : "", error) &&
        gr_path_join(&assets->user_folder, d.user_folder ? working : "",
                     d.user_folder ? d.user_folder : "", error) &&
        gr_path_join(&assets->absolute_root, working, assets->root.text, error))
        return assets;
    goral_assets_destroy(assets);
    return NULL;
}

bool gr_entry_is_loaded(const gr_entry *entry) {
    for (int kind = 0; kind < GR_ASSET_KINDS; kind++)
        if (entry->held[kind].asset && !entry->held[kind].is_named)
            return true;
    return (entry->image && !entry->image_is_named) || (entry->sheet && !entry->sheet_is_named);
}

void gr_entry_unload(gr_entry *entry, bool all) {
    json_decref(entry->json);
    entry->json = NULL;
    for (int kind = 0; kind < GR_ASSET_KINDS; kind++) {
        if (all || !entry->held[kind].is_named) {
            gr_shared_release(entry->held[kind].asset);
            entry->held[kind] = (gr_held){0};
        }
    }
    if (all)
        entry->image_is_named = entry->sheet_is_named = false;
    if (!entry->image_is_named) {
        goral_image_release(entry->image);
        entry->image = NULL;
    }
    if (!entry->sheet_is_named) {
        goral_sheet_release(entry->sheet);
        entry->sheet = NULL;
        entry->sheet_is_repacked = false;
    }
    goral_sheet_release(entry->whole_image);
    entry->whole_image = NULL;
    for (; entry->cuts.count; entry->cuts.count--) {
        json_decref(entry->cuts.items[entry->cuts.count - 1].definition);
        goral_sheet_release(entry->cuts.items[entry->cuts.count - 1].sheet);
    }
}

void gr_entry_drop_needs(goral_assets *assets, gr_entry *entry, bool all) {
    gr_history *history = &entry->history;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < history->needs.count; i++) {
        gr_need need = history->needs.items[i];
        if (all || need.attempt != assets->attempts)
            assets->entries.items[need.entry].history.needed_by--;
        else
            history->needs.items[kept++] = need;
    }
    history->needs.count = kept;
}

// The path stays watched for any other entry that needs it.
static void empty_entry(goral_assets *assets, gr_entry *entry) {
    gr_history *history = &entry->history;
    gr_entry_unload(entry, true);
    gr_entry_drop_needs(assets, entry, true);
    for (uint32_t i = 0; i < history->formers.count; i++) {
        gr_shared_release(history->formers.items[i].asset);
        json_decref(history->formers.items[i].cut.definition);
    }
    gr_array_free(&assets->allocator, &history->formers);
    gr_array_free(&assets->allocator, &history->needs);
    gr_array_free(&assets->allocator, &entry->cuts);
    gr_free(&assets->allocator, entry->bytes, entry->size + 1);
    entry->bytes = NULL;
    entry->size = 0;
    history->is_wanted = false;
}

static void free_path(goral_assets *assets, const gr_entry *entry) {
    if (entry->path)
        gr_free(&assets->allocator, entry->path, strlen(entry->path) + 1);
}

void goral_assets_destroy(goral_assets *assets) {
    if (!assets)
        return;
    for (uint32_t i = 0; i < assets->entries.count; i++) {
        empty_entry(assets, &assets->entries.items[i]);
        free_path(assets, &assets->entries.items[i]);
    }
    goral_allocator allocator = assets->allocator;
    json_decref(assets->prefabs);
    gr_array_free(&allocator, &assets->changes);
    gr_array_free(&allocator, &assets->entries);
    gr_interner_free(&assets->keys, &allocator);
    gr_free(&allocator, assets, sizeof *assets);
}

gr_entry *gr_cache_find(const goral_assets *assets, const char *path) {
    gr_path key;
    if (!gr_path_join(&key, assets->absolute_root.text, path, NULL))
        return NULL;
    uint32_t number = gr_interner_find_text(&assets->keys, key.text);
    return number ? &assets->entries.items[number] : NULL;
}

gr_entry *gr_cache_enter(goral_assets *assets, const char *path, goral_error *error) {
    gr_entry *entry = gr_cache_find(assets, path);
    gr_path key;
    if (entry || !gr_path_join(&key, assets->absolute_root.text, path, error))
        return entry;
    const goral_allocator *allocator = &assets->allocator;
    size_t size = strlen(path) + 1;
    char *copy = gr_allocate(allocator, size);
    uint32_t number = 0;
    if (copy && gr_array_reserve(allocator, &assets->entries, assets->keys.entries.count + 2))
        number = gr_interner_add_text(&assets->keys, allocator, key.text);
    if (!number) {
        gr_free(allocator, copy, size);
        gr_error_set(error, GORAL_ERROR_MEMORY, "%s: out of memory", path);
        return NULL;
    }
    assets->entries.count = assets->keys.entries.count;
    assets->entries.items[number].path = memcpy(copy, path, size);
    return &assets->entries.items[number];
}

static bool note_need(goral_assets *assets, gr_history *history, uint32_t number) {
    for (uint32_t i = history->needs.count; i-- > 0;) {
        if (history->needs.items[i].entry == number) {
            history->needs.items[i].attempt = assets->attempts;
            return true;
        }
    }
    if (!gr_array_push(&assets->allocator, &history->needs, (gr_need){number, assets->attempts}))
        return false;
    assets->entries.items[number].history.needed_by++;
    return true;
}

gr_entry *gr_cache_use(goral_assets *assets, const char *path, goral_error *error) {
    gr_entry *entry = gr_cache_enter(assets, path, error);
    if (!entry)
        return NULL;
    uint32_t number = (uint32_t)(entry - assets->entries.items);
    entry->history.is_wanted |= !assets->reading;
    if (!assets->reading || assets->reading == number ||
        note_need(assets, &assets->entries.items[assets->reading].history, number))
        return entry;
    gr_error_set(error, GORAL_ERROR_MEMORY, "%s: out of memory", path);
    return NULL;
}

uint32_t gr_cache_begin_reading(goral_assets *assets, const gr_entry *entry) {
    uint32_t outer = assets->reading;
    assets->reading = (uint32_t)(entry - assets->entries.items);
    return outer;
}

bool gr_cache_set_bytes(goral_assets *assets, gr_entry *entry, const void *bytes, size_t size,
                        goral_error *error) {
    uint8_t *copy = NULL;
    if (gr_file_check_size(size, error) && !(copy = gr_allocate(&assets->allocator, size + 1)))
        gr_out_of_memory(error);
    if (!copy) {
        gr_error_prefix(error, "%s", entry->path);
        return false;
    }
    if (size > 0)
        memcpy(copy, bytes, size);
    gr_free(&assets->allocator, entry->bytes, entry->size + 1);
    entry->bytes = copy;
    entry->size = size;
    return true;
}

bool gr_call_begin(gr_call *call, const goral_assets *assets, const char *path) {
    if (!assets)
        return gr_fail(&call->error, GORAL_ERROR_ARGUMENT, "assets is null");
    if (!path || !*path)
        return gr_fail(&call->error, GORAL_ERROR_ARGUMENT, "the path or name is empty");
    return gr_path_join(&call->path, "", path, &call->error);
}

bool gr_call_end(const gr_call *call, const goral_assets *assets, bool done, goral_error *error) {
    if (!done)
        gr_error_deliver(&call->error, error, assets ? &assets->log : &(goral_log){0});
    return done;
}

gr_entry *gr_call_begin_adding(gr_call *call, goral_assets *assets, const char *path, bool given) {
    if (!gr_call_begin(call, assets, path))
        return NULL;
    if (given)
        return gr_cache_enter(assets, call->path.text, &call->error);
    gr_error_set(&call->error, GORAL_ERROR_ARGUMENT, "%s: what is to be added is null", path);
    return NULL;
}

// An image and a sheet may share a name, so the one that is not given stays if it was named.
static bool add_named(goral_assets *assets, const char *name, const goral_image *image,
                      const goral_sheet *sheet, goral_error *error) {
    gr_call call;
    gr_entry *entry = gr_call_begin_adding(&call, assets, name, image || sheet);
    if (entry) {
        goral_image *kept_image =
            goral_image_retain(image || !entry->image_is_named ? image : entry->image);
        goral_sheet *kept_sheet =
            goral_sheet_retain(sheet || !entry->sheet_is_named ? sheet : entry->sheet);
        gr_held others[GR_ASSET_KINDS];
        memcpy(others, entry->held, sizeof others);
        memset(entry->held, 0, sizeof others);
        gr_entry_unload(entry, true);
        memcpy(entry->held, others, sizeof others);
        entry->image = kept_image;
        entry->sheet = kept_sheet;
        entry->image_is_named = kept_image != NULL;
        entry->sheet_is_named = kept_sheet != NULL;
    }
    return gr_call_end(&call, assets, entry != NULL, error);
}

bool goral_assets_add_image(goral_assets *assets, const char *name, const goral_image *image,
                            goral_error *error) {
    return add_named(assets, name, image, NULL, error);
}

bool goral_assets_add_sheet(goral_assets *assets, const char *name, const goral_sheet *sheet,
                            goral_error *error) {
    return add_named(assets, name, NULL, sheet, error);
}

void goral_assets_forget(goral_assets *assets, const char *path) {
    gr_entry *entry = assets && path ? gr_cache_find(assets, path) : NULL;
    if (!entry)
        return;
    empty_entry(assets, entry);
    if (entry->history.needed_by)
        return;
    free_path(assets, entry);
    *entry = (gr_entry){0};
    gr_interner_drop(&assets->keys, &assets->allocator, (uint32_t)(entry - assets->entries.items));
}
