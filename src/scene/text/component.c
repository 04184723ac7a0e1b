// The text component, text with no object, and the public functions on both.
#include "scene/text/component.h"

#include "scene/cull/crowd.h"
#include "scene/layers.h"
#include "scene/materials/store.h"
#include "scene/placement.h"
#include "scene/text/records.h"

#include <stdio.h>

typedef struct entry {
    gr_label label;
    uint32_t slot;
    gr_zooming zooming;
} entry;

typedef struct stamp {
    gr_label label;
    goral_transform transform;
    goral_object material;
    gr_stamp_life life;
} stamp;

typedef struct store {
    gr_type type;
    gr_members members;
    GR_ARRAY(entry) texts; // by dense index; its count is not used
    gr_crowd crowd;

    GR_ARRAY(stamp) stamps;
    GR_ARRAY(gr_zooming) zoomings; // by a stamp's place among a picture's; its count is not used
    gr_stamp_clock last_step;

    gr_passages passages;
    gr_label measured; // kept, since what is measured is often drawn next
    GR_ARRAY(char) printed;

    gr_glyph_cache glyphs; // of the lasting allocator, and never rewound
} store;

static store *store_of(const goral_scene *scene) {
    return (store *)scene->types.items[GR_TEXT_TYPE];
}

static entry *find(const store *all, uint32_t slot) {
    uint32_t index = gr_members_find(&all->members, slot);
    return index == GR_ABSENT ? NULL : &all->texts.items[index];
}

static bool put(goral_scene *scene, gr_type *type, uint32_t slot, const void *description,
                goral_error *error) {
    const goral_text_desc *desc = description;
    store *all = (store *)type;
    entry *old = find(all, slot);
    entry fresh = {old ? old->label : (gr_label){0}, .slot = slot};
    if (!gr_label_set(&fresh.label, &all->passages, &scene->allocator, desc->text, &desc->look,
                      error))
        return false;
    if (!old && !(gr_array_reserve(&scene->allocator, &all->texts, all->members.slots.count + 1) &&
                  gr_members_add(&all->members, &scene->allocator, slot))) {
        gr_passage_drop(&all->passages, fresh.label.passage);
        return gr_out_of_memory(error);
    }
    gr_crowd_note_change(&all->crowd, scene, slot, !old);
    all->texts.items[gr_members_find(&all->members, slot)] = fresh;
    return true;
}

static const void *describe(const goral_scene *scene, const gr_type *type, uint32_t slot,
                            gr_description *room) {
    (void)scene;
    const entry *t = find((const store *)type, slot);
    return t ? memcpy(room, &(goral_text_desc){t->label.passage->text, t->label.look}, type->size)
             : NULL;
}

static void remove_text(goral_scene *scene, gr_type *type, uint32_t slot) {
    store *all = (store *)type;
    uint32_t index = gr_members_find(&all->members, slot);
    if (index == GR_ABSENT)
        return;
    gr_passage_drop(&all->passages, all->texts.items[index].label.passage);
    all->texts.items[index] = all->texts.items[gr_members_remove(&all->members, index)];
    gr_crowd_note_removal(&all->crowd, scene, &all->members, index);
}

static void drop_stamps(store *all, const gr_stamp_clock *clock) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < all->stamps.count; i++)
        if (gr_stamp_is_over(clock, all->stamps.items[i].life))
            gr_passage_drop(&all->passages, all->stamps.items[i].label.passage);
        else
            all->stamps.items[kept++] = all->stamps.items[i];
    all->stamps.count = kept;
}

static void free_store(goral_scene *scene, gr_type *type) {
    store *all = (store *)type;
    drop_stamps(all,
                &(gr_stamp_clock){.first_of_step = UINT64_MAX, .first_of_picture = UINT64_MAX});
    gr_passage_drop(&all->passages, all->measured.passage);
    gr_passages_free(&all->passages, &scene->allocator);
    gr_glyphs_free(&all->glyphs, &scene->lasting);
    gr_array_free(&scene->allocator, &all->texts);
    gr_members_free(&all->members, &scene->allocator);
    gr_crowd_free(&all->crowd, &scene->allocator);
    gr_array_free(&scene->allocator, &all->stamps);
    gr_array_free(&scene->allocator, &all->zoomings);
    gr_array_free(&scene->allocator, &all->printed);
}

static void list_held(const gr_type *type, gr_census *census) {
    const gr_passages *passages = &((const store *)type)->passages;
    for (uint32_t i = 0; i < passages->buckets.count; i++)
        for (const gr_passage *p = passages->buckets.items[i]; p; p = p->next)
            gr_census_add(census, p->font);
}

// Stamps are dropped a step late, so that this step finds the layouts of the last.
static void begin_step(goral_scene *scene, gr_type *type) {
    store *all = (store *)type;
    drop_stamps(all, &all->last_step);
    all->last_step = scene->stamp_clock;
}

bool gr_texts_line_up(goral_scene *scene) {
    return gr_lineup_update(&store_of(scene)->crowd.lineup, scene, &store_of(scene)->members);
}

const gr_label *gr_text_in_turn(const goral_scene *scene, uint32_t turn, uint32_t *slot) {
    const store *all = store_of(scene);
    if (turn >= all->crowd.lineup.order.count)
        return NULL;
    const entry *t = &all->texts.items[all->crowd.lineup.order.items[turn]];
    *slot = t->slot;
    return &t->label;
}

static goral_sphere measure(const goral_scene *scene, uint32_t index, const goral_mat4 *world,
                            int32_t *layer) {
    const entry *t = &store_of(scene)->texts.items[index];
    *layer = t->label.look.layer;
    return gr_text_bounds(&t->label, world, gr_layer_pixels_per_unit(scene, *layer),
                          gr_widest_margin(scene, t->slot));
}

static bool prepare(goral_scene *scene, gr_type *type, const goral_view *view) {
    store *all = (store *)type;
    drop_stamps(all, &scene->stamp_clock);
    gr_glyphs_begin_picture(&all->glyphs);
    return gr_crowd_prepare(&all->crowd, scene, &all->members, view->lag, measure) &&
           gr_array_reserve(&scene->allocator, &all->zoomings, all->stamps.count);
}

static bool draw_all(gr_type *type, const gr_picture *picture) {
    store *all = (store *)type;
    const goral_scene *scene = picture->scene;
    const gr_index_array *in_view = gr_crowd_in_view(&all->crowd, picture);
    picture->counts->texts = (int32_t)all->members.slots.count;
    for (uint32_t i = 0; i < in_view->count; i++) {
        entry *t = &all->texts.items[in_view->items[i]];
        uint32_t pieces = scene->pieces.count;
        gr_placed_label placed = {
            &t->label,
            gr_transforms_world(&scene->transforms, &scene->tree, t->slot, picture->list->view.lag),
            &t->zooming, GR_TIE_TEXT, t->slot};
        if (!gr_label_draw(picture, &all->glyphs, &placed))
            return false;
        picture->counts->texts_drawn += scene->pieces.count > pieces;
    }
    for (uint32_t i = 0; i < all->stamps.count; i++) {
        const stamp *s = &all->stamps.items[i];
        gr_placed_label placed = {&s->label, goral_mat4_from_transform(s->transform),
                                  &all->zoomings.items[i], GR_TIE_STAMPS + s->life.turn,
                                  gr_hierarchy_slot(&scene->tree, s->material)};
        if (!gr_label_draw(picture, &all->glyphs, &placed))
            return false;
    }
    return true;
}

static const char *const aligns[] = {"left", "center", "right"};
static const char *const valigns[] = {"top", "middle", "bottom", "baseline"};

#define LOOK_FIELD(member, kind) \
    .name = #member, .type = GORAL_FIELD_##kind, .offset = offsetof(goral_text_desc, look.member)

static const goral_field fields[] = {
    {GORAL_FIELD(goral_text_desc, text, TEXT)},
    {LOOK_FIELD(font, FONT)},
    {LOOK_FIELD(size, FLOAT)},
    {LOOK_FIELD(color, COLOR), .optional = true},
    {LOOK_FIELD(align, CHOICE), GR_CHOICES(aligns)},
    {LOOK_FIELD(valign, CHOICE), GR_CHOICES(valigns)},
    {LOOK_FIELD(wrap_width, FLOAT)},
    {LOOK_FIELD(line_spacing, FLOAT)},
    {LOOK_FIELD(outline, FLOAT)},
    {LOOK_FIELD(outline_color, COLOR), .optional = true},
    {LOOK_FIELD(shadow, VEC2)},
    {LOOK_FIELD(shadow_color, COLOR), .optional = true},
    {LOOK_FIELD(pixelated, BOOL)},
    {LOOK_FIELD(layer, INT)},
    {LOOK_FIELD(order, INT)},
    {LOOK_FIELD(hidden, BOOL)},
    {LOOK_FIELD(unlit, BOOL)},
    {LOOK_FIELD(billboard, CHOICE), GR_CHOICES(gr_billboard_names)},
};

const gr_type gr_text_type = {
    .name = "text",
    .size = sizeof(goral_text_desc),
    .defaults = &(const goral_text_desc){.text = ""},
    .fields = fields,
    .field_count = GR_COUNT_OF(fields),
    .calls =
        &(const gr_type_calls){put, describe, remove_text, free_store, .begin_step = begin_step,
                               .prepare = prepare, .draw = draw_all, .list_held = list_held},
    .storage_size = sizeof(store),
    .lasting_size = sizeof(store) - offsetof(store, glyphs),
};

// ---- The public functions

bool goral_text_add(goral_scene *scene, goral_object object, const goral_text_desc *desc) {
    return gr_engine_add(scene, object, GR_TEXT_TYPE, desc);
}

void goral_text_remove(goral_scene *scene, goral_object object) {
    gr_engine_remove(scene, object, GR_TEXT_TYPE);
}

// Null, with the failure reported, if the object has none.
static entry *require(goral_scene *scene, goral_object object) {
    const store *all = store_of(scene);
    uint32_t index = gr_engine_member(scene, object, &all->type, &all->members);
    return index == GR_ABSENT ? NULL : &all->texts.items[index];
}

static bool change(goral_scene *scene, entry *t, const char *text, const goral_text_look *look) {
    gr_crowd_note_change(&store_of(scene)->crowd, scene, t->slot, false);
    return gr_label_set(&t->label, &store_of(scene)->passages, &scene->allocator, text, look,
                        &scene->error) ||
           gr_scene_report_in(scene, t->slot);
}

bool goral_text_set(goral_scene *scene, goral_object object, const char *text) {
    entry *t = require(scene, object);
    return t && change(scene, t, text, &t->label.look);
}

bool goral_text_set_look(goral_scene *scene, goral_object object, const goral_text_look *look) {
    entry *t = require(scene, object);
    return t && change(scene, t, t->label.passage->text, look);
}

bool goral_text_printf(goral_scene *scene, goral_object object, const char *format, ...) {
    store *all = store_of(scene);
    for (size_t room = 256;;) {
        if (!gr_array_reserve(&scene->allocator, &all->printed, room))
            return gr_scene_out_of_memory(scene);
        va_list values;
        va_start(values, format);
        int length =
            format ? vsnprintf(all->printed.items, all->printed.capacity, format, values) : -1;
        va_end(values);
        if (length < 0)
            return gr_scene_fail(scene, GORAL_ERROR_ARGUMENT, "the format cannot be printed");
        if (!gr_text_check_length((size_t)length, &scene->error))
            return gr_scene_report(scene);
        room = (size_t)length + 1;
        if (room <= all->printed.capacity)
            return goral_text_set(scene, object, all->printed.items);
    }
}

const char *goral_text_get(const goral_scene *scene, goral_object object) {
    goral_text_desc desc;
    return gr_engine_describe(scene, object, GR_TEXT_TYPE, &desc) ? desc.text : NULL;
}

goral_text_look goral_text_get_look(const goral_scene *scene, goral_object object) {
    goral_text_desc desc;
    gr_engine_describe(scene, object, GR_TEXT_TYPE, &desc);
    return desc.look;
}

goral_text_extent goral_text_measure(goral_scene *scene, const char *text,
                                     const goral_text_look *look) {
    store *all = store_of(scene);
    if (!gr_label_set(&all->measured, &all->passages, &scene->allocator, text, look,
                      &scene->error)) {
        gr_scene_log_error(scene);
        return (goral_text_extent){0};
    }
    goral_text_extent e = gr_label_extent(&all->measured);
    float size = gr_text_size(&all->measured.look);
    return (goral_text_extent){e.width * size, e.height * size, e.left * size, e.top * size,
                               e.lines};
}

bool goral_scene_draw_text(goral_scene *scene, const goral_text_draw *draw) {
    store *all = store_of(scene);
    goral_text_draw d = draw ? *draw : (goral_text_draw){0};
    stamp s = {.transform = gr_transform_from_desc(d.position, d.rotation, d.scale),
               .material = d.material,
               .life = gr_stamp_begin(&scene->stamp_clock, scene->transforms.in_step)};
    if (!gr_array_reserve(&scene->allocator, &all->stamps, all->stamps.count + 1))
        return gr_scene_out_of_memory(scene);
    if (!gr_transform_check(&s.transform, &scene->error) ||
        !gr_label_set(&s.label, &all->passages, &scene->allocator, d.text, &d.look, &scene->error))
        return gr_scene_report(scene);
    all->stamps.items[all->stamps.count++] = s;
    return true;
}
