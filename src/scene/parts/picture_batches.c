// Culls parts, sorts them by depth, and groups those that can be drawn as instances.
#include "scene/parts/picture_batches.h"

#include "base/hash.h"
#include "base/radix.h"
#include "mesh/spheres.h"
#include "scene/layers.h"
#include "scene/materials/shading.h"
#include "scene/parts/picture_poses.h"
#include "scene/sprites/store.h"

#include <float.h>

enum {
    LOOKAHEAD = 8 // candidates
};

// A batch that is being made.
typedef struct gr_group {
    gr_batch batch;
    uint32_t slot;   // of an object with its material; zero for none
    uint32_t number; // in the list's batches, from 1; zero until it is there
} gr_group;

typedef struct gr_candidate {
    gr_instance instance;
    uint32_t group;
    int32_t layer;
    goral_vec3 origin;
} gr_candidate;

typedef struct gathering {
    const gr_picture *picture;
    gr_batching *room;
    goral_vec3 toward_viewer;
    bool for_sun;
    gr_gathered *result;
    goral_color tint; // the latest, and its value in linear light
    goral_vec4 linear_tint;
} gathering;

static const gr_material *material_of(const goral_scene *scene, uint32_t slot) {
    return slot ? gr_material_in(scene, slot) : NULL;
}

static uint64_t hash_of(const goral_scene *scene, const gr_group *group) {
    const gr_batch *batch = &group->batch;
    uint64_t hash = gr_hash_word((uintptr_t)batch->geometry, (uintptr_t)batch->surface);
    hash = gr_hash_word(hash, (uintptr_t)batch->sprite);
    const gr_material *material = material_of(scene, group->slot);
    for (uint32_t i = 0; material && i < material->params.count; i++)
        hash = gr_hash_bytes(hash, &material->params.items[i].value, sizeof(goral_vec4));
    return hash;
}

static bool are_alike(const goral_scene *scene, const gr_group *a, const gr_group *b) {
    return a->batch.geometry == b->batch.geometry && a->batch.surface == b->batch.surface &&
           a->batch.is_mirrored == b->batch.is_mirrored && a->batch.sprite == b->batch.sprite &&
           a->batch.page == b->batch.page && a->batch.alpha == b->batch.alpha &&
           a->batch.is_faded == b->batch.is_faded && a->batch.is_skinned == b->batch.is_skinned &&
           a->batch.is_morphed == b->batch.is_morphed &&
           gr_materials_alike(material_of(scene, a->slot), material_of(scene, b->slot));
}

// The table has room for twice as many groups as there can be.
static bool find_group(const gathering *g, const gr_group *wanted, uint32_t *number) {
    const goral_scene *scene = g->picture->scene;
    gr_batching *room = g->room;
    uint32_t mask = room->table.count - 1, at = (uint32_t)(hash_of(scene, wanted) >> 32) & mask;
    for (; room->table.items[at]; at = (at + 1) & mask) {
        *number = room->table.items[at] - 1;
        if (are_alike(scene, &room->groups.items[*number], wanted))
            return true;
    }
    *number = room->groups.count;
    room->table.items[at] = *number + 1;
    return gr_array_push(&scene->allocator, &room->groups, *wanted);
}

// Where a frame is transparent there is no colour to show, so even an opaque surface has a hole.
static void take_frame(const goral_scene *scene, uint32_t slot, gr_batch *batch,
                       gr_instance *instance) {
    const gr_sprites *sprites = gr_sprites_of(scene);
    uint32_t index = slot ? gr_members_find(&sprites->members, slot) : GR_ABSENT;
    if (index == GR_ABSENT || batch->geometry->desc.topology != GORAL_TOPOLOGY_TRIANGLES)
        return;
    const gr_look *look = &sprites->looks.items[index];
    uint16_t frame = sprites->set->frames.items[index];
    batch->sprite = gr_look_style(sprites, look);
    batch->page = gr_look_page(sprites, look, frame);
    batch->alpha = batch->alpha == GORAL_ALPHA_OPAQUE ? GORAL_ALPHA_MASK : batch->alpha;
    instance->frame = frame;
    instance->flip =
        (goral_vec2){(look->flags & GR_LOOK_FLIP_X) != 0, (look->flags & GR_LOOK_FLIP_Y) != 0};
}

static gr_instance instance_of(gathering *g, const gr_part *part) {
    const gr_lens *lens = &g->picture->lens;
    const float *m = part->to_world.m;
    goral_color tint = part->tint;
    if (tint.r != g->tint.r || tint.g != g->tint.g || tint.b != g->tint.b) {
        g->tint = tint;
        g->linear_tint = gr_vec4(gr_color_linear(tint), 0);
    }
    g->linear_tint.w = tint.a;
    return (gr_instance){{{m[0], m[4], m[8], m[12] - lens->eye.x + part->remainder.x},
                          {m[1], m[5], m[9], m[13] - lens->eye.y + part->remainder.y},
                          {m[2], m[6], m[10], m[14] - lens->eye.z + part->remainder.z}},
                         g->linear_tint,
                         .line_width = part->line_width * lens->density};
}

static void note_extent(const gathering *g, const gr_part *part) {
    const gr_lens *lens = &g->picture->lens;
    gr_gathered *result = g->result;
    float depth = goral_vec3_dot(goral_vec3_sub(lens->eye, part->bounds.center), g->toward_viewer);
    result->nearest = GR_MIN(result->nearest, depth - part->bounds.radius);
    result->furthest = GR_MAX(result->furthest, depth + part->bounds.radius);
    result->has_receivers = true;
    if (g->for_sun || lens->camera.ortho_height == 0)
        return;
    goral_aabb box = part->posed ? gr_sphere_box(part->bounds)
                                 : goral_aabb_transform(part->geometry->box, part->to_world);
    box = (goral_aabb){goral_vec3_sub(box.min, lens->eye), goral_vec3_sub(box.max, lens->eye)};
    result->box = goral_aabb_union(result->box, box);
}

static void take_pose(const gr_shown_piece *piece, const gr_part *part, gr_batch *batch,
                      gr_instance *instance) {
    batch->is_skinned = piece->is_skinned;
    batch->is_morphed = part->geometry->morphed_count > 0;
    batch->is_mirrored ^=
        piece->is_mirrored && part->geometry->desc.topology == GORAL_TOPOLOGY_TRIANGLES;
    instance->palette = (float)piece->palette;
    instance->morphs = (goral_vec2){(float)piece->morphs.first, (float)piece->morphs.count};
}

static bool consider(gathering *g, gr_part *part) {
    const goral_scene *scene = g->picture->scene;
    bool is_solid = part->geometry->desc.topology == GORAL_TOPOLOGY_TRIANGLES;
    bool casts = part->casts_shadow && is_solid && !(part->is_faded && part->tint.a < 0.5f);
    if ((g->for_sun && !casts) || !gr_lens_shows(scene, &g->picture->lens, part->layer))
        return true;
    const gr_shown_piece *piece = part->posed ? gr_picture_pose(g->picture, part) : NULL;
    if (part->posed && !piece)
        return false;
    gr_group group = {.batch = {part->geometry, part->surface, part->alpha, part->is_faded,
                                .is_mirrored = is_solid && gr_part_is_mirrored(part)}};
    gr_candidate candidate = {instance_of(g, part), 0, GR_MAX(part->layer, 0), part->bounds.center};
    if (piece)
        take_pose(piece, part, &group.batch, &candidate.instance);
    else
        take_frame(scene, part->sprite, &group.batch, &candidate.instance);
    bool is_plain_caster = g->for_sun && group.batch.alpha == GORAL_ALPHA_OPAQUE;
    if (is_plain_caster) {
        static const goral_surface any;
        group.batch = (gr_batch){.geometry = part->geometry,
                                 .surface = &any,
                                 .is_skinned = group.batch.is_skinned,
                                 .is_morphed = group.batch.is_morphed};
    } else if (material_of(scene, part->slot)) {
        group.slot = part->slot;
    }
    if (!find_group(g, &group, &candidate.group))
        return false;
    g->room->groups.items[candidate.group].batch.instances.count++;
    g->room->candidates.items[g->result->count++] = candidate;
    g->result->has_lines |= !is_solid;
    if (is_solid && (g->for_sun || !part->surface->unlit))
        note_extent(g, part);
    return true;
}

// Returns the candidates' numbers from far to near, each in the low half of a word.
static const uint64_t *sort(const gathering *g) {
    uint32_t count = g->result->count;
    uint64_t *from = g->room->order.items, *to = from + count;
    for (uint32_t i = 0; i < count; i++) {
        float nearness = goral_vec3_dot(g->room->candidates.items[i].origin, g->toward_viewer);
        from[i] = (uint64_t)gr_sortable_bits(nearness) << 32 | i;
    }
    for (int shift = 32; count > 1 && shift < 64; shift += GR_DIGIT_BITS) {
        gr_sort_by_digit(from, to, count, shift);
        GR_SWAP(from, to);
    }
    return from;
}

static bool add_batch(const gathering *g, gr_group *group) {
    goral_draw_list *list = g->picture->list;
    group->number = list->batches.count + 1;
    return (!group->slot ||
            gr_shading_resolve(g->picture->scene, group->slot, list, &group->batch.shading)) &&
           gr_array_push(&list->allocator, &list->batches, group->batch);
}

static bool blends(const gathering *g, const gr_group *group) {
    return (group->batch.alpha == GORAL_ALPHA_BLEND || group->batch.is_faded) && !g->for_sun;
}

static void prefetch(const gr_candidate *candidate) {
    __builtin_prefetch(candidate);
    __builtin_prefetch(&candidate->group);
}

static bool add_opaque(const gathering *g, const uint64_t *order) {
    goral_draw_list *list = g->picture->list;
    g->result->opaque.first = list->batches.count;
    for (uint32_t i = g->result->count; i-- > 0;) {
        if (i >= LOOKAHEAD)
            prefetch(&g->room->candidates.items[(uint32_t)order[i - LOOKAHEAD]]);
        const gr_candidate *candidate = &g->room->candidates.items[(uint32_t)order[i]];
        gr_group *group = &g->room->groups.items[candidate->group];
        if (blends(g, group))
            continue;
        if (!group->number) {
            group->batch.instances.first = list->instances.count;
            list->instances.count += group->batch.instances.count;
            if (!add_batch(g, group))
                return false;
        }
        list->instances.items[group->batch.instances.first++] = candidate->instance;
    }
    g->result->opaque.count = list->batches.count - g->result->opaque.first;
    return true;
}

// Instances lie in the order of drawing, so that neighbours of one batch join into one draw.
static bool add_blended(const gathering *g, const uint64_t *order) {
    goral_draw_list *list = g->picture->list;
    for (uint32_t i = 0; i < g->result->count; i++) {
        const gr_candidate *candidate = &g->room->candidates.items[(uint32_t)order[i]];
        gr_group *group = &g->room->groups.items[candidate->group];
        if (!blends(g, group))
            continue;
        if (!group->number && !add_batch(g, group))
            return false;
        gr_piece piece = {.layer = candidate->layer,
                          .origin = candidate->origin,
                          .tie = GR_TIE_TILES,
                          .first = list->instances.count,
                          .count = 1,
                          .batch = group->number - 1};
        list->instances.items[list->instances.count++] = candidate->instance;
        if (!gr_picture_add(g->picture, &piece))
            return false;
    }
    return true;
}

static size_t words_for_parts(const goral_scene *scene) {
    return gr_parts_count(scene) / 64 + 1;
}

// The tree finds parts by place. In the order of their numbers a model's lie together, and memory
// is read from end to end.
static void order_by_number(const gathering *g) {
    gr_index_array *found = &g->room->found;
    uint64_t *marks = g->room->order.items;
    size_t words = words_for_parts(g->picture->scene);
    memset(marks, 0, words * sizeof *marks);
    for (uint32_t i = 0; i < found->count; i++)
        marks[found->items[i] / 64] |= (uint64_t)1 << found->items[i] % 64;
    uint32_t *next = found->items;
    for (uint32_t i = 0; i < words; i++)
        for (uint64_t bits = marks[i]; bits; bits &= bits - 1)
            *next++ = 64 * i + (uint32_t)__builtin_ctzll(bits);
}

static bool make_room(const gathering *g) {
    const goral_allocator *allocator = &g->picture->scene->allocator;
    goral_draw_list *list = g->picture->list;
    gr_batching *room = g->room;
    size_t count = room->found.count, places = 1;
    while (places < 2 * count)
        places *= 2;
    if (!gr_array_reserve(allocator, &room->candidates, count) ||
        !gr_array_reserve(allocator, &room->order,
                          GR_MAX(2 * count, words_for_parts(g->picture->scene))) ||
        !gr_array_reserve(allocator, &room->table, places) ||
        !gr_array_reserve(&list->allocator, &list->instances, list->instances.count + count))
        return false;
    room->groups.count = 0;
    room->table.count = (uint32_t)places;
    memset(room->table.items, 0, places * sizeof *room->table.items);
    return true;
}

static bool gather(gathering g, const goral_plane *planes, int32_t plane_count) {
    goral_scene *scene = g.picture->scene;
    *g.result = (gr_gathered){
        .nearest = FLT_MAX, .furthest = -FLT_MAX, .box = goral_aabb_from_points(NULL, 0)};
    gr_cull_counts tested = {0};
    if (!gr_parts_cull(scene, planes, plane_count, &g.room->found, &tested) || !make_room(&g))
        return false;
    order_by_number(&g);
    for (uint32_t i = 0; i < g.room->found.count; i++) {
        gr_part part = gr_part_at(scene, g.room->found.items[i]);
        if (!consider(&g, &part))
            return false;
    }
    goral_cull_counts *counts = gr_parts_counts(scene);
    counts->nodes_tested += (int32_t)tested.nodes_tested;
    counts->spheres_tested += (int32_t)tested.spheres_tested;
    *(g.for_sun ? &counts->casters_drawn : &counts->parts_drawn) += (int32_t)g.result->count;
    if (!g.result->count)
        return true;
    const uint64_t *order = sort(&g);
    return add_opaque(&g, order) && add_blended(&g, order);
}

bool gr_gather_for_camera(const gr_picture *picture, const goral_frustum *frustum,
                          gr_gathered *gathered) {
    return gather((gathering){picture, &picture->scene->batching, picture->lens.toward_viewer,
                              .result = gathered},
                  frustum->planes, GR_COUNT_OF(frustum->planes));
}

bool gr_gather_for_sun(const gr_picture *picture, const goral_plane *planes, int32_t plane_count,
                       goral_vec3 toward_sun, gr_gathered *gathered) {
    return gather(
        (gathering){picture, &picture->scene->batching, toward_sun, true, .result = gathered},
        planes, plane_count);
}

void gr_batching_free(gr_batching *room, const goral_allocator *allocator) {
    gr_array_free(allocator, &room->found);
    gr_array_free(allocator, &room->table);
    gr_array_free(allocator, &room->candidates);
    gr_array_free(allocator, &room->groups);
    gr_array_free(allocator, &room->order);
}
