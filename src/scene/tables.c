// Lists the field tables by which a scene is loaded and saved.
#include "scene/environment.h"
#include "scene/layers.h"
#include "scene/settings.h"

typedef struct listing {
    goral_table *tables;
    int32_t count, capacity;
} listing;

static void list(listing *l, goral_table table) {
    if (l->count < l->capacity)
        l->tables[l->count] = table;
    l->count++;
}

int32_t goral_scene_tables(const goral_scene *scene, goral_table *tables, int32_t capacity) {
    static const goral_table_place places[] = {[GR_TYPE_ENGINE] = GORAL_TABLE_OBJECT,
                                               [GR_TYPE_COMPONENT] = GORAL_TABLE_COMPONENTS,
                                               [GR_TYPE_BEHAVIOUR] = GORAL_TABLE_BEHAVIOURS};
    listing l = {tables, 0, capacity};
    list(&l, (goral_table){.fields = gr_settings_fields, .field_count = GR_SETTINGS_FIELD_COUNT});
    list(&l, (goral_table){.fields = &gr_layers_field, .field_count = 1});
    for (const gr_section *s = gr_sections; s < gr_sections + GR_SECTION_COUNT; s++)
        list(&l, (goral_table){s->name, GORAL_TABLE_SECTION, s->fields, s->field_count, s->defaults,
                               false});
    for (uint32_t i = 0; i < scene->types.count; i++) {
        const gr_type *type = scene->types.items[i];
        if (type->name && type->kind != GR_TYPE_OWN_KEYS)
            list(&l, (goral_table){type->name, places[type->kind], type->fields, type->field_count,
                                   type->defaults, type->is_list});
    }
    return l.count;
}
