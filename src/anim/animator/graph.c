// Checks the description of a graph and makes it.
#include "anim/animator/graph.h"

#include "anim/animator/animator.h"
#include "anim/animator/blend_space.h"
#include "anim/animator/graph_clips.h"
#include "anim/animator/roots.h"

#include <string.h>

int32_t gr_graph_find_motion(const goral_graph *graph, const char *name, goral_error *error) {
    gr_roster motions = GR_ROSTER(graph->motions, name, graph->motion_count);
    return gr_find_in_graph(motions, name, "clip", error);
}

static gr_roster layers_of(const goral_graph *graph) {
    return GR_ROSTER(graph->layers, name, graph->layer_count);
}

int32_t gr_graph_find_layer(const goral_graph *graph, const char *name, goral_error *error) {
    return name ? gr_find_in_graph(layers_of(graph), name, "layer", error) : 0;
}

static bool failed_at(const char *array, int32_t index, goral_error *error) {
    gr_error_prefix(error, "%s[%d]", array, index);
    return false;
}

static bool check_aliases(const goral_graph_desc *desc, goral_error *error) {
    if (!gr_check_array("aliases", desc->aliases, desc->alias_count, GR_MOST_GRAPH_ITEMS, error))
        return false;
    for (int32_t i = 0; i < desc->alias_count; i++) {
        if (!desc->aliases[i].name || !desc->aliases[i].joint)
            return gr_fail(error, GORAL_ERROR_ARGUMENT, "aliases[%d]: name and joint are required",
                           i);
        if (goral_skeleton_find_joint(desc->skeleton, desc->aliases[i].joint, error) < 0)
            return failed_at("aliases", i, error);
    }
    return true;
}

static int32_t find_joint(const goral_graph_desc *desc, const char *name, goral_error *error) {
    if (name && goral_skeleton_find_joint(desc->skeleton, name, NULL) < 0)
        for (int32_t i = 0; i < desc->alias_count; i++)
            if (strcmp(desc->aliases[i].name, name) == 0)
                return goral_skeleton_find_joint(desc->skeleton, desc->aliases[i].joint, error);
    return goral_skeleton_find_joint(desc->skeleton, name, error);
}

bool gr_check_weight(float weight, goral_error *error) {
    return (weight >= 0 && weight <= 1) ||
           gr_fail(error, GORAL_ERROR_ARGUMENT, "weight must be from 0 to 1, not %g",
                   (double)weight);
}

static bool mask_joint(const goral_graph_desc *desc, goral_joint_weight entry,
                       goral_joint_mask *mask, goral_error *error) {
    int32_t joint = find_joint(desc, entry.joint, error);
    float weight = gr_value_or(entry.weight, 1);
    return joint >= 0 && gr_check_weight(weight, error) &&
           goral_joint_mask_set(mask, joint, weight);
}

static bool make_mask(const goral_graph_desc *desc, const goral_animation_layer *given,
                      gr_graph_layer *layer, goral_error *error) {
    if (!gr_check_array("mask", given->mask, given->mask_count, GR_MOST_GRAPH_ITEMS, error))
        return false;
    if (!given->from && !given->mask_count)
        return true;
    layer->mask =
        goral_joint_mask_create(desc->skeleton, &(goral_joint_mask_desc){desc->allocator}, error);
    if (!layer->mask)
        return false;
    if (given->from &&
        !mask_joint(desc, (goral_joint_weight){.joint = given->from}, layer->mask, error)) {
        gr_error_prefix(error, "from");
        return false;
    }
    for (int32_t i = 0; i < given->mask_count; i++)
        if (!mask_joint(desc, given->mask[i], layer->mask, error))
            return failed_at("mask", i, error);
    for (int32_t joint = 0; joint < desc->skeleton->joint_count; joint++)
        if (goral_joint_mask_get(layer->mask, joint) < 1)
            return true;
    goral_joint_mask_destroy(layer->mask);
    layer->mask = NULL;
    return true;
}

static bool make_reference(goral_graph *graph, const goral_animation_layer *given,
                           gr_graph_layer *layer, goral_error *error) {
    if (!given->reference) {
        for (int32_t i = 0; given->additive && i < graph->clip_count; i++)
            if (!gr_graph_first_pose(graph, i))
                return gr_out_of_memory(error);
        return true;
    }
    if (!given->additive)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "reference is only for an additive layer");
    gr_roster clips = GR_ROSTER(graph->clips, name, graph->clip_count);
    int32_t clip = gr_find_in_graph(clips, given->reference, "clip", error);
    if (clip < 0)
        return false;
    layer->reference = gr_graph_first_pose(graph, clip);
    return layer->reference || gr_out_of_memory(error);
}

static bool add_layer(goral_graph *graph, const goral_graph_desc *desc,
                      const goral_animation_layer *given, goral_error *error) {
    if (!given->name || !*given->name)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "name is required");
    if (gr_graph_find_layer(graph, given->name, NULL) >= 0)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "two are named \"%s\"", given->name);
    gr_graph_layer *layer = &graph->layers[graph->layer_count++];
    *layer = (gr_graph_layer){
        .name = gr_arena_text(&graph->arena, given->name, strlen(given->name)),
        .additive = given->additive,
        .weight = gr_value_or(given->weight, 1),
        .first_state = -1,
    };
    if (!layer->name)
        return gr_out_of_memory(error);
    return gr_check_weight(layer->weight, error) && make_mask(desc, given, layer, error) &&
           make_reference(graph, given, layer, error);
}

static bool add_machine(goral_graph *graph, const goral_graph_desc *desc, goral_error *error) {
    gr_machine_desc machine = {desc->states, desc->state_count, desc->transitions,
                               desc->transition_count, layers_of(graph)};
    if (!gr_machine_build(&graph->machine, &machine, &graph->arena, error))
        return false;
    graph->state_motions = gr_arena_new(&graph->arena, int32_t, (size_t)desc->state_count);
    if (!graph->state_motions)
        return gr_out_of_memory(error);
    for (int32_t i = 0; i < desc->state_count; i++) {
        const char *clip = desc->states[i].clip ? desc->states[i].clip : desc->states[i].name;
        graph->state_motions[i] = *clip ? gr_graph_find_motion(graph, clip, error) : GR_NOTHING;
        if (*clip && graph->state_motions[i] == GR_NOTHING)
            return failed_at("states", i, error);
        gr_graph_layer *layer = &graph->layers[graph->machine.states[i].layer];
        if (layer->first_state < 0)
            layer->first_state = i;
    }
    return true;
}

static bool add_root_motion(goral_graph *graph, const goral_graph_desc *desc, goral_pose *pose,
                            goral_error *error) {
    if ((unsigned)desc->root_motion > GORAL_ROOT_MOTION_FULL)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "root_motion %d is no goral_root_motion",
                       desc->root_motion);
    int32_t root = desc->root_joint ? find_joint(desc, desc->root_joint, error) : -1;
    if (desc->root_joint && root < 0) {
        gr_error_prefix(error, "root_joint");
        return false;
    }
    return !desc->root_motion || gr_graph_trace_roots(graph, desc->root_motion, root, pose, error);
}

// `poses` are two for its own use.
static bool fill(goral_graph *graph, const goral_graph_desc *desc, goral_pose *poses,
                 goral_error *error) {
    if (!check_aliases(desc, error) || !gr_graph_take_clips(graph, desc, error) ||
        !add_root_motion(graph, desc, poses, error))
        return false;
    for (int32_t i = 0; i < desc->blend_space_count; i++)
        if (!gr_blend_space_add(graph, &desc->blend_spaces[i], poses, error))
            return failed_at("blend_spaces", i, error);
    for (int32_t i = 0; i < desc->layer_count; i++)
        if (!add_layer(graph, desc, &desc->layers[i], error))
            return failed_at("layers", i, error);
    return add_machine(graph, desc, error);
}

static void empty_graph(void *block) {
    goral_graph *graph = block;
    for (int32_t i = 0; i < graph->clip_count; i++)
        goral_clip_release((goral_clip *)graph->clips[i].clip);
    for (int32_t i = 0; i < graph->layer_count; i++)
        goral_joint_mask_destroy(graph->layers[i].mask);
    goral_skeleton_release((goral_skeleton *)graph->skeleton);
    gr_arena_free(&graph->arena);
}

static goral_graph *finished(goral_graph *graph, bool ok) {
    if (!ok)
        goral_graph_release(graph);
    return ok ? graph : NULL;
}

// With its parameters and its base layer, and room for the rest.
static goral_graph *begin(const goral_graph_desc *desc, const void *clips, int32_t clip_count,
                          goral_error *error) {
    int32_t spaces = desc->blend_space_count;
    if (!gr_check_array("clips", clips, clip_count, GR_MOST_GRAPH_ITEMS, error) ||
        !gr_check_array("blend_spaces", desc->blend_spaces, spaces, GR_MOST_BLEND_SPACES, error) ||
        !gr_check_array("layers", desc->layers, desc->layer_count, GR_MOST_LAYERS - 1, error))
        return NULL;
    goral_graph *graph = gr_shared_create(&desc->allocator, sizeof *graph, empty_graph);
    if (!graph)
        return finished(NULL, gr_out_of_memory(error));
    graph->arena.allocator = desc->allocator;
    graph->root_joint = -1;
    graph->motions = gr_arena_new(&graph->arena, gr_motion, (size_t)(clip_count + spaces));
    graph->layers = gr_arena_new(&graph->arena, gr_graph_layer, (size_t)desc->layer_count + 1);
    if (!graph->motions || !graph->layers)
        return finished(graph, gr_out_of_memory(error));
    graph->layers[graph->layer_count++] =
        (gr_graph_layer){.name = "base", .weight = 1, .first_state = -1};
    return finished(graph,
                    gr_machine_declare(&graph->machine, desc->parameters, desc->parameter_count,
                                       2 * spaces, &graph->arena, error));
}

goral_graph *goral_graph_create(const goral_graph_desc *desc, goral_error *error) {
    if (!desc || !desc->skeleton)
        return finished(NULL, gr_fail(error, GORAL_ERROR_ARGUMENT, "a graph needs a skeleton"));
    goral_graph *graph = begin(desc, desc->clips, desc->clip_count, error);
    if (!graph)
        return NULL;
    const goral_skeleton *skeleton = graph->skeleton = goral_skeleton_retain(desc->skeleton);
    graph->pose_floats = gr_pose_row_count(skeleton) * GR_POSE_LANES;
    size_t bytes = (2 * graph->pose_floats + 1) * sizeof(float); // never zero
    float *numbers = gr_allocate(&desc->allocator, bytes);
    if (!numbers)
        return finished(graph, gr_out_of_memory(error));
    goral_pose poses[] = {gr_graph_pose(graph, numbers),
                          gr_graph_pose(graph, numbers + graph->pose_floats)};
    bool ok = fill(graph, desc, poses, error);
    gr_free(&desc->allocator, numbers, bytes);
    return finished(graph, ok);
}

goral_graph *gr_graph_create_for_sprite(const goral_graph_desc *desc, const char *const *clips,
                                        int32_t clip_count, goral_error *error) {
    if (desc->skeleton || desc->clip_count || desc->alias_count || desc->blend_space_count ||
        desc->layer_count || desc->event_count || desc->root_motion || desc->root_joint)
        return finished(NULL, gr_fail(error, GORAL_ERROR_ARGUMENT,
                                      "a sprite's animator may have only parameters, states and "
                                      "transitions"));
    goral_graph *graph = begin(desc, clips, clip_count, error);
    if (!graph)
        return NULL;
    for (int32_t i = 0; i < clip_count; i++) {
        const char *name = gr_arena_text(&graph->arena, clips[i], strlen(clips[i]));
        if (!name)
            return finished(graph, gr_out_of_memory(error));
        graph->motions[graph->motion_count++].name = name;
    }
    return finished(graph, add_machine(graph, desc, error));
}

goral_graph *goral_graph_retain(const goral_graph *graph) {
    return gr_shared_retain(graph);
}

void goral_graph_release(goral_graph *graph) {
    gr_shared_release(graph);
}

int32_t gr_graph_parameter_count(const goral_graph *graph) {
    return graph->machine.parameter_count;
}

const char *gr_graph_parameter_name(const goral_graph *graph, int32_t parameter) {
    return graph->machine.parameters[parameter].name;
}

int32_t gr_graph_layer_count(const goral_graph *graph) {
    return graph->layer_count;
}
