// Binds a scene's actions, and reads them.
#include "scene/actions.h"

#include "base/spelling.h"
#include "input/binding.h"

static bool names_action(const goral_binding *bindings, size_t count, const char *action) {
    goral_action state;
    return gr_action_read(bindings, count, NULL, action, &state);
}

bool gr_scene_has_action(const goral_scene *scene, const char *action) {
    return names_action(scene->bindings.items, scene->bindings.count, action);
}

// Replaces the controls of each action that the bindings name.
static bool merge(goral_scene *scene, gr_bindings *list, const goral_binding *bindings,
                  size_t count, goral_error *error) {
    size_t old_count = list->count;
    if (!gr_array_reserve(&scene->allocator, list, old_count + count))
        return gr_out_of_memory(error);
    // The new ones wait past the end until all are found good.
    goral_binding *all = list->items;
    for (size_t i = 0; i < count; i++) {
        if (!gr_binding_check(&bindings[i], error))
            return false;
        // Field by field, so that equal lists are equal bytes.
        goral_binding *b = memset(&all[old_count + i], 0, sizeof *b);
        b->key = bindings[i].key;
        b->mouse = bindings[i].mouse;
        b->button = bindings[i].button;
        b->pad = bindings[i].pad;
        b->negative = bindings[i].negative;
        if (!(b->action = gr_scene_constant(scene, bindings[i].action, strlen(bindings[i].action))))
            return gr_out_of_memory(error);
    }
    list->count = 0;
    for (size_t i = 0; i < old_count + count; i++)
        if (i >= old_count || !names_action(bindings, count, all[i].action))
            memmove(&all[list->count++], &all[i], sizeof *all);
    return true;
}

bool gr_scene_bind(goral_scene *scene, const goral_binding *bindings, size_t count,
                   goral_error *error) {
    return merge(scene, &scene->bindings, bindings, count, error);
}

static bool check_array(goral_scene *scene, const goral_binding *bindings, int32_t count) {
    return count == 0 || (count > 0 && bindings) ||
           gr_fail(&scene->error, GORAL_ERROR_ARGUMENT,
                   "bindings has no array to go with its count of %d", count);
}

bool goral_scene_bind(goral_scene *scene, const goral_binding *bindings, int32_t count) {
    return (check_array(scene, bindings, count) &&
            gr_scene_bind(scene, bindings, (size_t)count, &scene->error)) ||
           gr_scene_report(scene);
}

// ---- The player's choices

static gr_choices choices_now(const goral_scene *scene) {
    return goral_scene_history(scene).repeating ? scene->chosen_then : scene->chosen;
}

// Frees the list, and keeps what it has if it is whole.
static bool adopt(goral_scene *scene, gr_bindings *list, bool whole, goral_error *error) {
    gr_choices choices = {NULL, list->count};
    if (whole && list->count) {
        choices.items = gr_scene_constant(scene, list->items, list->count * sizeof *list->items);
        whole = choices.items || gr_out_of_memory(error);
    }
    gr_array_free(&scene->allocator, list);
    if (whole)
        *(goral_scene_history(scene).repeating ? &scene->chosen_then : &scene->chosen) = choices;
    return whole;
}

bool gr_scene_choose(goral_scene *scene, const goral_binding *bindings, size_t count,
                     goral_error *error) {
    gr_bindings list = {0};
    return adopt(scene, &list, merge(scene, &list, bindings, count, error), error);
}

bool goral_scene_rebind(goral_scene *scene, const goral_binding *bindings, int32_t count) {
    gr_choices old = choices_now(scene);
    gr_bindings list = {0};
    bool whole = check_array(scene, bindings, count) &&
                 merge(scene, &list, old.items, old.count, &scene->error) &&
                 merge(scene, &list, bindings, (size_t)count, &scene->error);
    return adopt(scene, &list, whole, &scene->error) || gr_scene_report(scene);
}

static bool is_of(const goral_binding *binding, const char *action) {
    return !action || strcmp(binding->action, action) == 0;
}

bool goral_scene_reset_bindings(goral_scene *scene, const char *action) {
    gr_choices old = choices_now(scene);
    gr_bindings list = {0};
    bool whole =
        gr_array_reserve(&scene->allocator, &list, old.count) || gr_out_of_memory(&scene->error);
    for (uint32_t i = 0; whole && i < old.count; i++)
        if (!is_of(&old.items[i], action))
            memcpy(&list.items[list.count++], &old.items[i], sizeof *list.items);
    return adopt(scene, &list, whole, &scene->error) || gr_scene_report(scene);
}

// ---- Reading

int32_t goral_scene_bindings(const goral_scene *scene, const char *action, goral_binding *bindings,
                             int32_t capacity) {
    const gr_bindings *game = &scene->bindings;
    gr_choices player = choices_now(scene);
    int32_t count = 0;
    for (uint32_t i = 0; i < game->count + player.count; i++) {
        const goral_binding *b = i < game->count ? &game->items[i] : &player.items[i - game->count];
        if (!is_of(b, action) ||
            (i < game->count && names_action(player.items, player.count, b->action)))
            continue;
        if (bindings && count < capacity)
            bindings[count] = *b;
        count++;
    }
    return count;
}

goral_action goral_scene_action(goral_scene *scene, const goral_input *input, const char *name) {
    goral_action action;
    gr_nearest nearest = {.word = name ? name : ""};
    gr_choices player = choices_now(scene);
    if (gr_action_read(player.items, player.count, input, nearest.word, &action) ||
        gr_action_read(scene->bindings.items, scene->bindings.count, input, nearest.word, &action))
        return action;
    for (uint32_t i = 0; i < scene->bindings.count; i++)
        gr_nearest_offer(&nearest, scene->bindings.items[i].action);
    gr_error_set(&scene->error, GORAL_ERROR_NOT_FOUND, "no action is named \"%s\"", nearest.word);
    if (nearest.best)
        gr_error_append(&scene->error, "; the nearest is \"%s\"", nearest.best);
    gr_scene_log_error(scene);
    return action;
}
