// Binds a scene's actions, and reads them.
#include "scene/actions.h"

#include "base/spelling.h"
#include "input/binding.h"

static bool names_action(const goral_binding *bindings, size_t count, const char *action) {
    goral_action state;
    return gr_action_read(bindings, count, NULL, action, &state);
}

bool gr_scene_bind(goral_scene *scene, gr_bindings *list, const goral_binding *bindings,
                   size_t count, goral_error *error) {
    size_t old_count = list->count;
    if (!gr_array_reserve(&scene->allocator, list, old_count + count))
        return gr_out_of_memory(error);
    // The new ones wait past the end until all are found good.
    goral_binding *all = list->items;
    for (size_t i = 0; i < count; i++) {
        if (!gr_binding_check(&bindings[i], error))
            return false;
        all[old_count + i] = bindings[i];
        all[old_count + i].action =
            gr_scene_constant(scene, bindings[i].action, strlen(bindings[i].action));
        if (!all[old_count + i].action)
            return gr_out_of_memory(error);
    }
    list->count = 0;
    for (size_t i = 0; i < old_count + count; i++)
        if (i >= old_count || !names_action(bindings, count, all[i].action))
            all[list->count++] = all[i];
    return true;
}

static bool bind_into(goral_scene *scene, gr_bindings *list, const goral_binding *bindings,
                      int32_t count) {
    if (count < 0 || (count > 0 && !bindings))
        return gr_scene_fail(scene, GORAL_ERROR_ARGUMENT,
                             "bindings has no array to go with its count of %d", count);
    return gr_scene_bind(scene, list, bindings, (size_t)count, &scene->error) ||
           gr_scene_report(scene);
}

bool goral_scene_bind(goral_scene *scene, const goral_binding *bindings, int32_t count) {
    return bind_into(scene, &scene->bindings, bindings, count);
}

bool goral_scene_rebind(goral_scene *scene, const goral_binding *bindings, int32_t count) {
    return bind_into(scene, &scene->rebound, bindings, count);
}

static bool is_of(const goral_binding *binding, const char *action) {
    return !action || strcmp(binding->action, action) == 0;
}

void goral_scene_reset_bindings(goral_scene *scene, const char *action) {
    gr_bindings *list = &scene->rebound;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++)
        if (!is_of(&list->items[i], action))
            list->items[kept++] = list->items[i];
    list->count = kept;
}

int32_t goral_scene_bindings(const goral_scene *scene, const char *action, goral_binding *bindings,
                             int32_t capacity) {
    const gr_bindings *game = &scene->bindings, *player = &scene->rebound;
    int32_t count = 0;
    for (uint32_t i = 0; i < game->count + player->count; i++) {
        const goral_binding *b =
            i < game->count ? &game->items[i] : &player->items[i - game->count];
        if (!is_of(b, action) || !gr_binding_has_control(b) ||
            (i < game->count && names_action(player->items, player->count, b->action)))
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
    if (gr_action_read(scene->rebound.items, scene->rebound.count, input, nearest.word, &action) ||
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
