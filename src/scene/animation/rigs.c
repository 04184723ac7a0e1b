// Shares rigs, and makes their graphs from a model's clips and those of its sources.
#include "scene/animation/rigs.h"

#include "base/shared.h"
#include "character/adapt.h"
#include "sprite/sheet.h"

// ---- Sharing

static const void *asset_of(const gr_rig *rig) {
    return rig->model ? (const void *)rig->model : rig->sheet;
}

uint32_t gr_rigs_take(goral_scene *scene, gr_rig wanted) {
    gr_animation *all = gr_animation_of(scene);
    const uintptr_t key[] = {(uintptr_t)asset_of(&wanted), wanted.roles, wanted.setup};
    if (!gr_array_reserve(&scene->allocator, &all->rigs, (size_t)all->rig_keys.entries.count + 2))
        return 0;
    uint32_t number = gr_interner_add(&all->rig_keys, &scene->allocator, key, sizeof key);
    if (number && gr_interner_uses(&all->rig_keys, number) == 1) {
        gr_interner_share(&all->rig_keys, number);
        gr_keeper_share(&all->keeper, wanted.roles);
        gr_keeper_share(&all->keeper, wanted.setup);
        gr_shared_retain(asset_of(&wanted));
        goral_animator_desc desc = gr_given_animator(scene, wanted.setup);
        wanted.moves_object = desc.graph.root_motion && !desc.stays;
        all->rigs.items[number] = wanted;
    }
    return number;
}

void gr_rigs_drop(goral_scene *scene, uint32_t number) {
    gr_animation *all = gr_animation_of(scene);
    gr_interner_drop(&all->rig_keys, &scene->allocator, number);
    all->has_idle_rigs |= number && gr_interner_uses(&all->rig_keys, number) == 1;
    if (!scene->events.count)
        gr_rigs_retire(scene);
}

void gr_rigs_retire(goral_scene *scene) {
    gr_animation *all = gr_animation_of(scene);
    for (uint32_t i = 1; all->has_idle_rigs && i < all->rig_keys.entries.count; i++) {
        gr_rig *rig = &all->rigs.items[i];
        if (!asset_of(rig) || gr_interner_uses(&all->rig_keys, i) > 1)
            continue;
        goral_graph_release(rig->graph);
        gr_shared_release(rig->anatomy);
        goral_humanoid_release(rig->humanoid);
        gr_free(&scene->allocator, rig->refusal, sizeof *rig->refusal);
        gr_shared_release(asset_of(rig));
        gr_keeper_drop(&all->keeper, &scene->allocator, rig->roles);
        gr_keeper_drop(&all->keeper, &scene->allocator, rig->setup);
        gr_interner_drop(&all->rig_keys, &scene->allocator, i);
        *rig = (gr_rig){0};
    }
    all->has_idle_rigs = false;
}

static goral_humanoid_desc humanoid_of(const goral_scene *scene, const gr_rig *rig) {
    goral_model_desc given = gr_given_model(scene, rig->roles);
    return (goral_humanoid_desc){rig->model, NULL, given.roles, given.role_count, scene->lasting};
}

const goral_humanoid *gr_rig_humanoid(goral_scene *scene, gr_rig *rig, goral_error *error) {
    if (rig->humanoid)
        return rig->humanoid;
    goral_humanoid_desc desc = humanoid_of(scene, rig);
    goral_error cause = rig->refusal ? *rig->refusal : (goral_error){0};
    if (!rig->refusal && (rig->humanoid = goral_humanoid_create(&desc, &cause)))
        return rig->humanoid;
    if (!rig->refusal && cause.code != GORAL_ERROR_MEMORY) {
        if ((rig->refusal = gr_allocate(&scene->allocator, sizeof cause)))
            *rig->refusal = cause;
        else
            gr_out_of_memory(&cause);
    }
    if (error)
        *error = cause;
    return NULL;
}

// ---- Clips

typedef struct builder {
    goral_scene *scene;
    gr_rig *rig;
    gr_arena arena;
    GR_ARRAY(goral_named_clip) clips; // retained
    goral_error *error;
} builder;

// It takes over the clip, which is null if making it failed.
static bool add_clip(builder *b, goral_clip *clip, const char *name) {
    if (clip && gr_array_push(&b->scene->allocator, &b->clips, (goral_named_clip){clip, name}))
        return true;
    goral_clip_release(clip);
    return clip && gr_out_of_memory(b->error);
}

static bool add_clips(builder *b, const goral_named_clip *clips, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (!clips[i].clip)
            return gr_fail(b->error, GORAL_ERROR_ARGUMENT, "clips[%d]: it needs a clip", i);
        if (!add_clip(b, goral_clip_retain(clips[i].clip), clips[i].name))
            return false;
    }
    return true;
}

// A name that was chosen for a clip must find it.
static bool check_name(const builder *b, const char *name) {
    for (uint32_t i = 0; name && i < b->clips.count; i++) {
        const goral_named_clip *other = &b->clips.items[i];
        if (strcmp(other->name ? other->name : goral_clip_get_info(other->clip).name, name) == 0)
            return gr_fail(b->error, GORAL_ERROR_ARGUMENT,
                           "name: there is a clip named \"%s\" already", name);
    }
    return true;
}

static bool add_source(builder *b, const goral_clip_source *source) {
    if (!source->model)
        return gr_fail(b->error, GORAL_ERROR_ARGUMENT, "it needs a model");
    goral_named_clip one = {0};
    if (source->clip && !(one.clip = goral_model_find_clip(source->model, source->clip, b->error)))
        return false;
    const goral_named_clip *clips = one.clip ? &one : goral_model_clips(source->model);
    int32_t count = one.clip ? 1 : goral_model_contents(source->model)->clip_count;
    if (!count)
        return gr_fail(b->error, GORAL_ERROR_NOT_FOUND, "it has no clips");
    if (source->name && count > 1)
        return gr_fail(b->error, GORAL_ERROR_ARGUMENT,
                       "name: it has %d clips; say with \"clip\" which to name", count);
    goral_humanoid_desc from = {source->model, NULL, source->roles, source->role_count,
                                b->scene->lasting};
    goral_humanoid_desc to = humanoid_of(b->scene, b->rig);
    gr_adapter adapter = {0};
    bool added = check_name(b, source->name) &&
                 gr_adapter_open(&adapter, &from, &to, clips, count, b->error);
    for (int32_t i = 0; added && i < count; i++)
        added = add_clip(b, gr_adapter_apply(&adapter, clips[i].clip, b->error),
                         source->name ? source->name : clips[i].name);
    gr_adapter_close(&adapter);
    return added;
}

// ---- Graphs

static bool has_alias(const goral_graph_desc *graph, const char *name) {
    for (int32_t i = 0; i < graph->alias_count; i++)
        if (graph->aliases[i].name && strcmp(graph->aliases[i].name, name) == 0)
            return true;
    return false;
}

// The name of the joint that has a role; anything else is given back.
static const char *resolve_role(const goral_humanoid_info *info, const char *name) {
    for (int32_t i = 0; name && i < info->alias_count; i++)
        if (strcmp(info->aliases[i].name, name) == 0 &&
            goral_skeleton_find_joint(info->skeleton, name, NULL) < 0)
            return info->aliases[i].joint;
    return name;
}

// A model that is not humanoid has none to add, which is no failure.
static bool add_roles(builder *b, goral_graph_desc *graph) {
    if (!graph->layer_count && !graph->root_joint && !graph->alias_count)
        return true;
    goral_error cause = {0};
    goral_humanoid_info info = goral_humanoid_get_info(gr_rig_humanoid(b->scene, b->rig, &cause));
    goral_joint_alias *aliases = gr_arena_new(
        &b->arena, goral_joint_alias, (size_t)graph->alias_count + (size_t)info.alias_count);
    if (!aliases || cause.code == GORAL_ERROR_MEMORY)
        return gr_out_of_memory(b->error);
    int32_t count = 0;
    for (; count < graph->alias_count; count++)
        aliases[count] = (goral_joint_alias){graph->aliases[count].name,
                                             resolve_role(&info, graph->aliases[count].joint)};
    for (int32_t i = 0; i < info.alias_count; i++)
        if (!has_alias(graph, info.aliases[i].name))
            aliases[count++] = info.aliases[i];
    graph->aliases = count ? aliases : NULL;
    graph->alias_count = count;
    return true;
}

static goral_graph *for_model(builder *b, goral_animator_desc *desc) {
    const goral_model *model = b->rig->model;
    if (!add_clips(b, goral_model_clips(model), goral_model_contents(model)->clip_count) ||
        !add_clips(b, desc->graph.clips, desc->graph.clip_count))
        return NULL;
    for (int32_t i = 0; i < desc->source_count; i++) {
        if (!add_source(b, &desc->sources[i])) {
            gr_error_prefix(b->error, "sources[%d]", i);
            return NULL;
        }
    }
    desc->graph.skeleton = goral_model_skeleton(model);
    desc->graph.clips = b->clips.items;
    desc->graph.clip_count = (int32_t)b->clips.count;
    return add_roles(b, &desc->graph) ? goral_graph_create(&desc->graph, b->error) : NULL;
}

static goral_graph *for_sheet(builder *b, const goral_animator_desc *desc) {
    const goral_sheet *sheet = b->rig->sheet;
    int32_t count = goral_sheet_clip_count(sheet);
    const char **names = gr_arena_new(&b->arena, const char *, (size_t)count);
    if (!names || desc->source_count) {
        (void)(names ? gr_fail(b->error, GORAL_ERROR_ARGUMENT,
                               "sources: a sprite plays only the clips of its sheet")
                     : gr_out_of_memory(b->error));
        return NULL;
    }
    for (int32_t i = 0; i < count; i++)
        names[i] = sheet->clips[i].reference;
    return gr_graph_create_for_sprite(&desc->graph, names, count, b->error);
}

const goral_graph *gr_rig_graph(goral_scene *scene, gr_rig *rig, goral_error *error) {
    if (rig->graph)
        return rig->graph;
    builder b = {scene, rig, {.allocator = scene->allocator}, .error = error};
    goral_animator_desc desc = gr_given_animator(scene, rig->setup);
    desc.graph.allocator = scene->lasting;
    rig->graph = rig->model ? for_model(&b, &desc) : for_sheet(&b, &desc);
    for (uint32_t i = 0; i < b.clips.count; i++)
        gr_shared_release(b.clips.items[i].clip);
    gr_array_free(&scene->allocator, &b.clips);
    gr_arena_free(&b.arena);
    return rig->graph;
}
