// What the hiker is doing, and the keys.
#include "director.h"

#include <stdio.h>

static const char *const titles[SITUATIONS] = {
    "A gentle trail",
    "A steep slope: short steps and a lean",
    "A traverse",
    "A shove, and a step to recover",
    "Rock stairs",
    "A high step",
    "Stepping stones",
    "A ledge, with a hand on the wall",
    "A scramble: three points hold",
    "A swaying bridge",
    "A boulder",
    "A descent",
    "The last climb",
};

static const char *const names[TECHNIQUES + 1] = {
    "step planning", "sway and swing", "hands", "ragdoll", "gaze", "layers", "route"};

bool captions_create(hike *h) {
    goral_layer_desc top = {HUD_LAYER, .screen = true, .anchor = GORAL_SET({0, 0})};
    goral_layer_desc bottom = {HUD_LAYER + 1, .screen = true, .anchor = GORAL_SET({0, 1})};
    goral_text_desc title = {
        "", {.size = h->for_film ? 16 : 26, .outline = h->for_film ? 1.5f : 2, .layer = top.layer}};
    goral_text_desc keys = {"",
                            {.size = 16,
                             .valign = GORAL_VALIGN_BOTTOM,
                             .outline = 1.5f,
                             .layer = bottom.layer,
                             .hidden = h->for_film}};
    h->title =
        goral_object_create(h->scene, &(goral_object_desc){"title", .position = {12, -8, 0}});
    h->keys = goral_object_create(h->scene, &(goral_object_desc){"keys", .position = {12, 10, 0}});
    return goral_scene_set_layer(h->scene, &top) && goral_scene_set_layer(h->scene, &bottom) &&
           goral_text_add(h->scene, h->title, &title) && goral_text_add(h->scene, h->keys, &keys);
}

void captions_update(const hike *h, const director *d) {
    goral_ragdoll_state ragdoll = goral_ragdoll_get_state(goral_object_ragdoll(h->scene, h->hiker));
    goral_text_set(h->scene, h->title,
                   ragdoll.down     ? "A ragdoll"
                   : ragdoll.rising ? "Getting up, with no clip"
                   : d->is_steered  ? "You are steering. Enter hands back."
                   : d->has_arrived ? "The summit: a wave on an upper-body layer"
                   : h->legs[d->leg].length == 0 && h->legs[d->leg].situation == GENTLE_TRAIL
                       ? "On the way up"
                       : titles[h->legs[d->leg].situation]);
    char switches[512];
    int length = 0;
    for (int i = 0; i <= TECHNIQUES; i++)
        length +=
            snprintf(switches + length, sizeof switches - (size_t)length, "%d  %s%s%s\n", i + 1,
                     names[i], d->off >> i & 1 ? ": OFF" : "", d->drawn >> i & 1 ? " (drawn)" : "");
    goral_text_printf(
        h->scene, h->keys,
        "%sWith Shift, a number draws it.\n\nHold R to rewind. Arrows steer; drag to look.\n"
        "K knocks down, P pushes, H hits an arm. M is the menu.",
        switches);
}
