// Visits a scene's objects, each before those beneath it.
#ifndef HIERARCHY_H
#define HIERARCHY_H

#include <goral/scene.h>

// `for (walk at = {.scene = scene}; walk_next(&at);)`
typedef struct walk {
    const goral_scene *scene;
    goral_object object;
    int depth; // 1 at the top of the scene
} walk;

static inline bool walk_next(walk *at) {
    goral_object next = goral_object_first_child(at->scene, at->object);
    for (at->depth++; !goral_object_exists(at->scene, next) && --at->depth > 0;) {
        next = goral_object_next_sibling(at->scene, at->object);
        at->object = goral_object_parent(at->scene, at->object);
    }
    at->object = next;
    return at->depth > 0;
}

#endif
