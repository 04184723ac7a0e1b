// Notices changes to files, and decides when to reload them. It polls, which also sees a file that
// is replaced by a rename, is on a network drive, or is in a game's own archive.
#include "assets/reload/group.h"
#include "base/error.h"

#include <math.h>

#define ROUND_SECONDS 0.25 // between two looks at a file, if there are few enough
#define MOST_LOOKS_A_SECOND 2000.0
#define QUIET_SECONDS 0.15
#define RETRY_SECONDS 1.0 // after memory ran out

static void wait_for(goral_assets *assets, gr_history *history, double seconds) {
    history->quiet_at = assets->clock + seconds;
    assets->has_news = true;
}

// True if the file is being left alone.
static bool look_at(goral_assets *assets, uint32_t number) {
    gr_entry *entry = &assets->entries.items[number];
    gr_history *history = &entry->history;
    if (history->was_read && !entry->bytes && (history->is_wanted || history->needed_by)) {
        uint64_t stamp = gr_file_stamp(assets, entry->path);
        if (stamp != history->stamp)
            wait_for(assets, history, QUIET_SECONDS);
        history->stamp = stamp;
    }
    return history->quiet_at > 0;
}

// A file that was saved with the same content has not changed.
static void compare(goral_assets *assets, gr_entry *entry) {
    gr_history *history = &entry->history;
    uint64_t digest = history->digest;
    history->quiet_at = 0;
    if (history->was_read && !entry->bytes && !gr_file_digest(assets, entry->path, &digest)) {
        wait_for(assets, history, RETRY_SECONDS);
    } else if (digest != history->digest) {
        history->digest = digest;
        history->is_changed = history->is_due = true;
    }
}

// An exporter writes an atlas and its image one after the other.
static bool group_is_quiet(goral_assets *assets) {
    bool stirs = false;
    for (uint32_t i = 0; !stirs && (i = gr_group_next(assets, i));) {
        const gr_history *history = &assets->entries.items[i].history;
        stirs = look_at(assets, i);
        for (uint32_t k = 0; !stirs && k < history->needs.count; k++)
            stirs = look_at(assets, history->needs.items[k].entry);
    }
    return !stirs;
}

static goral_change_type outcome_for(const gr_entry *entry) {
    return entry->history.is_wanted && !gr_entry_is_loaded(entry) ? GORAL_CHANGE_NOTICED
                                                                  : GORAL_CHANGE_RELOADED;
}

static void reload_group(goral_assets *assets) {
    size_t room = assets->changes.count;
    bool has_warned = false;
    for (uint32_t i = 0; (i = gr_group_next(assets, i)); room++)
        has_warned |= assets->entries.items[i].history.has_warned;
    goral_error cause = {GORAL_ERROR_MEMORY, "out of memory"};
    bool can_report = gr_array_reserve(&assets->allocator, &assets->changes, room);
    bool done = can_report && gr_group_reload(assets, &cause);
    if (!done && !has_warned)
        gr_warn(&assets->log, "%s; keeping the last good version", cause.message);
    for (uint32_t i = 0; (i = gr_group_next(assets, i));) {
        gr_entry *entry = &assets->entries.items[i];
        gr_history *history = &entry->history;
        history->has_warned = history->is_changed;
        history->is_due = history->is_changed && cause.code == GORAL_ERROR_MEMORY;
        if (history->is_due)
            wait_for(assets, history, RETRY_SECONDS);
        if (can_report && (done || history->is_changed))
            assets->changes.items[assets->changes.count++] =
                (goral_change){done ? outcome_for(entry) : GORAL_CHANGE_FAILED, entry->path};
    }
}

static goral_changes reload_what_is_due(goral_assets *assets, bool is_patient) {
    assets->changes.count = 0;
    if (!assets->has_news)
        return (goral_changes){0};
    assets->has_news = false;
    for (uint32_t i = 1; i < assets->entries.count; i++) {
        const gr_history *history = &assets->entries.items[i].history;
        if (history->quiet_at > 0 && is_patient && history->quiet_at <= assets->clock)
            look_at(assets, i);
        if (history->quiet_at > 0 && (!is_patient || history->quiet_at <= assets->clock))
            compare(assets, &assets->entries.items[i]);
        assets->has_news |= history->quiet_at > 0;
    }
    for (uint32_t i = 1; i < assets->entries.count; i++) {
        const gr_history *history = &assets->entries.items[i].history;
        if (!history->is_due || history->quiet_at > 0)
            continue;
        gr_group_gather(assets, i);
        if (!is_patient || group_is_quiet(assets))
            reload_group(assets);
    }
    gr_group_gather(assets, 0);
    return (goral_changes){assets->changes.items, (int32_t)assets->changes.count};
}

goral_changes goral_assets_reload(goral_assets *assets) {
    if (!assets)
        return (goral_changes){0};
    for (uint32_t i = 1; i < assets->entries.count; i++)
        look_at(assets, i);
    return reload_what_is_due(assets, false);
}

goral_changes goral_assets_watch(goral_assets *assets, double seconds) {
    if (!assets || assets->entries.count < 2)
        return (goral_changes){0};
    seconds = seconds > 0 ? fmin(seconds, ROUND_SECONDS) : 0;
    assets->clock += seconds;
    uint32_t count = assets->entries.count - 1;
    assets->looks_owed += seconds * fmin(count / ROUND_SECONDS, MOST_LOOKS_A_SECOND);
    uint32_t looks = (uint32_t)assets->looks_owed;
    assets->looks_owed -= looks;
    while (looks--) {
        assets->last_looked_at = assets->last_looked_at % count + 1;
        look_at(assets, assets->last_looked_at);
    }
    return reload_what_is_due(assets, true);
}
