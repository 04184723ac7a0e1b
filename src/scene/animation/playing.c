// What an actor is playing: from its descriptors to its animator, and back.
#include "scene/animation/playing.h"

#include <math.h>

#define BASE_LAYER "base"

static const char *layer_name(const char *layer) {
    return layer ? layer : BASE_LAYER;
}

static bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static int32_t layer_count(const gr_actor *actor) {
    return gr_graph_layer_count(gr_animator_graph(actor->animator));
}

// With only its name, if the animator has no such layer.
static gr_saved_layer saved_layer(const gr_actor *actor, const char *name) {
    for (int32_t i = 0; i < layer_count(actor); i++) {
        gr_saved_layer saved = gr_animator_save_layer(actor->animator, i);
        if (same_text(layer_name(saved.layer), layer_name(name)))
            return saved;
    }
    return (gr_saved_layer){.layer = name};
}

// A layer as it is on coming to a state, which may be null.
static gr_saved_layer fresh_layer(const goral_graph_desc *graph, const char *layer,
                                  const char *state) {
    gr_saved_layer fresh = {layer, state, .speed = 1, .weight = 1, .loop = true};
    for (int32_t i = 0; i < graph->layer_count; i++)
        if (same_text(graph->layers[i].name, layer))
            fresh.weight = gr_value_or(graph->layers[i].weight, 1);
    for (int32_t i = 0; i < graph->state_count; i++) {
        const goral_state *found = &graph->states[i];
        if (!same_text(found->name, state))
            continue;
        fresh.clip = !found->clip ? state : *found->clip ? found->clip : NULL;
        fresh.loop = !found->loop.set || found->loop.value;
        fresh.speed = gr_value_or(found->speed, 1);
    }
    return fresh;
}

// ---- Starting

static bool start_layer(gr_actor *actor, const goral_graph_desc *graph,
                        const goral_layer_playing *wanted, goral_error *error) {
    gr_saved_layer layer =
        fresh_layer(graph, wanted->layer,
                    wanted->state ? wanted->state : saved_layer(actor, wanted->layer).state);
    if (wanted->clip)
        layer.clip = *wanted->clip ? wanted->clip : NULL;
    layer.loop = wanted->loop.set ? wanted->loop.value : layer.loop && !wanted->fade_at_end;
    layer.fade_at_end = wanted->fade_at_end;
    layer.speed = gr_value_or(wanted->speed, layer.speed);
    layer.weight = gr_value_or(wanted->weight, layer.weight);
    layer.time = wanted->time.set ? wanted->time.value : 0;
    layer.played = wanted->played;
    layer.fresh = !wanted->time.set && wanted->played == 0;
    if (!gr_animator_restore_layer(actor->animator, &layer, error))
        return false;
    if (!actor->matrices)
        actor->loops = (int64_t)fmin(layer.played, INT32_MAX);
    // That has the state's `speed_by` in it.
    goral_playing playing = goral_animator_playing(actor->animator, layer.layer);
    if (wanted->time.set || (playing.speed != 0 ? playing.speed : layer.speed) >= 0)
        return true;
    layer.time = playing.duration;
    return gr_animator_restore_layer(actor->animator, &layer, error);
}

bool gr_actor_take_cue(goral_scene *scene, const gr_actor *actor, goral_error *error) {
    goral_model_desc cue = gr_given_model(scene, actor->given[GR_GIVEN_CUE]);
    if (!cue.clip || gr_animator_save_layer(actor->animator, 0).state)
        return true;
    goral_play play = {cue.clip,         .loop = cue.loop, .speed = cue.speed,
                       .time = cue.time, .restart = true,  .fade = GORAL_SET(0)};
    if (!goral_animator_play(actor->animator, &play, error)) {
        gr_animation_of(scene)->model_at_fault = true;
        gr_error_prefix(error, "clip");
        return false;
    }
    // A time is a seek: a saved game must not report again the event on which it stopped.
    gr_saved_layer layer = gr_animator_save_layer(actor->animator, 0);
    layer.fresh = false;
    return !cue.time.set || gr_animator_restore_layer(actor->animator, &layer, error);
}

bool gr_actor_start(goral_scene *scene, gr_actor *actor, goral_error *error) {
    goral_animator_desc desc = {0};
    gr_actor_describe_animator(scene, actor, &desc);
    for (int32_t i = 0; i < desc.value_count; i++) {
        if (!goral_animator_set(actor->animator, desc.values[i].parameter, desc.values[i].value,
                                error)) {
            gr_error_prefix(error, "values");
            return false;
        }
    }
    bool has_base = false;
    for (int32_t i = 0; i < desc.playing_count; i++) {
        has_base |= same_text(layer_name(desc.playing[i].layer), BASE_LAYER);
        if (!start_layer(actor, &desc.graph, &desc.playing[i], error)) {
            gr_error_prefix(error, "playing.%s", layer_name(desc.playing[i].layer));
            return false;
        }
    }
    return has_base || gr_actor_take_cue(scene, actor, error);
}

void gr_actor_carry_on(goral_scene *scene, gr_actor *actor, const gr_actor *old, bool warns) {
    gr_animator_carry_over(actor->animator, old->animator);
    actor->stepped = true;
    actor->loops = old->loops;
    for (int32_t i = 0; warns && i < layer_count(old); i++) {
        gr_saved_layer was = gr_animator_save_layer(old->animator, i);
        if (!was.clip || same_text(was.clip, saved_layer(actor, was.layer).clip))
            continue;
        goral_error note;
        gr_error_set(&note, GORAL_OK,
                     "a reloaded model no longer has the clip \"%s\", which was in use", was.clip);
        gr_scene_warn(scene, note.message);
    }
}

// ---- Describing

bool gr_actor_has_played(const gr_actor *actor) {
    return actor->animator &&
           (actor->stepped ||
            (actor->unplayed_hash && actor->unplayed_hash != gr_animator_hash(actor->animator, 0)));
}

void gr_actor_describe_model(const goral_scene *scene, const gr_actor *actor,
                             goral_model_desc *desc) {
    const gr_keeper *keeper = &gr_animation_of(scene)->keeper;
    gr_keeper_read(keeper, actor->given[GR_GIVEN_ROLES], desc);
    if (actor->directed || !gr_actor_has_played(actor)) {
        gr_keeper_read(keeper, actor->given[GR_GIVEN_CUE], desc);
        return;
    }
    gr_saved_layer now = gr_animator_save_layer(actor->animator, 0);
    if (!now.clip)
        return;
    desc->clip = now.clip;
    desc->loop = (goral_optional_bool){!now.loop, now.loop};
    desc->speed = (goral_optional_float){now.speed != 1, now.speed};
    desc->time = (goral_optional_double)GORAL_SET(now.time);
}

static float first_value(const goral_graph_desc *graph, const char *parameter) {
    for (int32_t i = 0; i < graph->parameter_count; i++)
        if (same_text(graph->parameters[i].name, parameter))
            return graph->parameters[i].value;
    return 0;
}

// With only what differs from how its state begins. A sprite has its own clip and time.
static goral_layer_playing describe_layer(const gr_actor *actor, const goral_graph_desc *graph,
                                          int32_t index) {
    gr_saved_layer now = gr_animator_save_layer(actor->animator, index);
    gr_saved_layer fresh = fresh_layer(graph, now.layer, now.state);
    goral_layer_playing playing = {layer_name(now.layer), .state = now.state,
                                   .weight = {now.weight != fresh.weight, now.weight},
                                   .played = now.state ? now.played : 0};
    if (!same_text(now.clip, fresh.clip))
        playing.clip = now.clip ? now.clip : "";
    if (now.clip) {
        playing.loop = (goral_optional_bool){now.loop != fresh.loop, now.loop};
        playing.fade_at_end = now.fade_at_end;
        playing.speed = (goral_optional_float){now.speed != fresh.speed, now.speed};
    }
    // With neither a time nor `played`, it would begin afresh.
    bool is_timed =
        now.played == 0 ? !now.fresh && (now.clip || now.state) : actor->matrices != NULL;
    playing.time = (goral_optional_double){is_timed, now.time};
    return playing;
}

void gr_actor_describe_animator(const goral_scene *scene, const gr_actor *actor,
                                goral_animator_desc *desc) {
    const gr_keeper *keeper = &gr_animation_of(scene)->keeper;
    gr_keeper_read(keeper, actor->given[GR_GIVEN_SETUP], desc);
    if (!gr_actor_has_played(actor)) {
        gr_keeper_read(keeper, actor->given[GR_GIVEN_START], desc);
        return;
    }
    const goral_graph *graph = gr_animator_graph(actor->animator);
    desc->values = actor->values;
    desc->value_count = 0;
    for (int32_t i = 0; i < gr_graph_parameter_count(graph); i++) {
        const char *name = gr_graph_parameter_name(graph, i);
        float value = goral_animator_get(actor->animator, name);
        if (value != first_value(&desc->graph, name))
            actor->values[desc->value_count++] = (goral_parameter_value){name, value};
    }
    desc->playing = actor->playing;
    desc->playing_count = layer_count(actor);
    for (int32_t i = 0; i < desc->playing_count; i++)
        actor->playing[i] = describe_layer(actor, &desc->graph, i);
}
