// The digest of a scene's state.
#include "base/hash.h"
#include "scene/animation/posed.h"
#include "scene/animation/store.h"
#include "scene/environment.h"
#include "scene/fields.h"
#include "scene/layers.h"
#include "scene/physics/store.h"
#include "scene/placement.h"
#include "scene/settings.h"

static uint64_t hash_object(uint64_t hash, const goral_scene *scene, uint32_t slot) {
    goral_object object = gr_hierarchy_object(&scene->tree, slot);
    goral_transform transform = gr_object_transform(scene, slot);
    hash = gr_hash_bytes(hash, &object, sizeof object);
    hash = gr_hash_word(hash, scene->tree.links.items[slot].parent);
    hash = gr_hash_text(hash, goral_object_name(scene, object));
    hash = gr_hash_text(hash, goral_object_id(scene, object));
    hash = gr_hash_bytes(hash, &transform, sizeof transform);
    for (uint32_t i = 0; i < scene->types.count; i++) {
        const gr_type *type = scene->types.items[i];
        gr_description room;
        const void *desc = type->calls->describe(scene, type, slot, &room);
        if (!desc)
            continue;
        hash = gr_fields_hash(gr_hash_word(hash, i), type->fields, type->field_count, desc);
        if (type->calls->undescribed)
            hash = gr_hash_word(hash, type->calls->undescribed(type, slot));
    }
    const gr_actor *actor = gr_actor_animated(scene, slot);
    return actor ? gr_animator_hash(actor->animator, gr_hash_word(hash, (uint64_t)actor->loops))
                 : hash;
}

uint64_t goral_scene_hash(const goral_scene *scene) {
    // As a picture would, so that the digest does not depend on whether there was one.
    gr_scene_reposed((goral_scene *)scene);
    uint64_t hash = gr_hash_word(0, (uint64_t)scene->now);
    hash = gr_fields_hash(hash, gr_settings_fields, GR_SETTINGS_FIELD_COUNT, &scene->settings);
    for (const gr_section *section = gr_sections; section < gr_sections + GR_SECTION_COUNT;
         section++)
        hash = gr_fields_hash(hash, section->fields, section->field_count,
                              gr_section_in(section, &scene->settings));
    gr_layer_list layers = gr_scene_layers(scene);
    hash = gr_fields_hash(hash, &gr_layers_field, 1, &layers);
    for (uint32_t slot = 0; (slot = gr_hierarchy_next(&scene->tree, slot, 0));)
        hash = hash_object(hash, scene, slot);
    for (uint32_t i = 0; i < scene->events.count; i++) {
        const goral_event *event = &scene->events.items[i];
        hash = gr_hash_word(gr_hash_word(hash, event->type), event->object.index);
        hash = gr_hash_text(gr_hash_text(hash, event->clip), event->name);
        hash = gr_hash_text(hash, event->layer);
    }
    const goral_physics *physics = gr_embodiment_of(scene)->physics;
    return gr_hash_word(hash, physics ? goral_physics_hash(physics) : 0);
}
