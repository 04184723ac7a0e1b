// Plays on a sprite what a state machine chooses, and tells the machine how far it has come.
#include "scene/animation/puppet.h"

#include "scene/sprites/playback.h"

typedef struct puppet {
    goral_scene *scene;
    gr_sprites *sprites;
    uint32_t index;
    gr_player *player;
    const goral_sheet *sheet;
} puppet;

// All zero if the object has no sprite.
static puppet puppet_in(const goral_scene *scene, uint64_t slot) {
    gr_sprites *sprites = gr_sprites_of(scene);
    uint32_t index = gr_members_find(&sprites->members, (uint32_t)slot);
    if (index == GR_ABSENT)
        return (puppet){0};
    return (puppet){(goral_scene *)scene, sprites, index, &sprites->players.items[index],
                    gr_look_sheet(sprites, &sprites->looks.items[index])};
}

const goral_sheet *gr_puppet_sheet(const goral_scene *scene, uint32_t slot) {
    return puppet_in(scene, slot).sheet;
}

// Of one time through: a loop of an endless clip, and all of any other.
static gr_ticks span_of(const gr_player *player) {
    return player->passes ? gr_timeline_end(player->timeline, player->passes)
                          : player->timeline->length;
}

static void begin(const puppet *p, const gr_sprite_start *start) {
    goral_repeat repeat = !start->loop.set    ? GORAL_AS_CLIP
                          : start->loop.value ? GORAL_LOOP
                                              : GORAL_ONCE;
    gr_ticks since = p->scene->now - gr_ticks_from_seconds(start->late);
    gr_cue cue;
    if (!gr_cue_find(p->sheet, (goral_sprite_cue){start->name, repeat}, &cue, NULL))
        return;
    gr_queue_clear(p->sprites, p->player);
    *p->player = (gr_player){.speed = start->speed, .flags = p->player->flags & GR_PLAYER_PAUSED};
    gr_player_start(p->player, cue.timeline, cue.passes, since);
    if (start->phase.set)
        gr_player_seek(p->player, start->phase.value * gr_ticks_to_seconds(span_of(p->player)),
                       since);
    p->sprites->requests.items[p->index] = gr_cue_request(cue);
    gr_sprite_wake(p->scene, p->index);
}

// With no clip, the frame on show stays.
static void play(void *context, uint64_t owner, const gr_sprite_start *start) {
    puppet p = puppet_in(context, owner);
    gr_animation *all = gr_animation_of(context);
    gr_actor *actor = gr_actor_in(context, (uint32_t)owner);
    if (!p.sheet || !actor)
        return;
    actor->loops = 0;
    if (start->clip < 0) {
        goral_sprite_show_frame(p.scene, gr_hierarchy_object(&p.scene->tree, (uint32_t)owner),
                                p.sprites->set->frames.items[p.index]);
        return;
    }
    begin(&p, start);
    if (all->advancing) {
        p.sprites->alarms.items[p.index] = (uint8_t)p.scene->steps;
        all->started_sprites = true;
    }
}

static void set_speed(void *context, uint64_t owner, float speed) {
    puppet p = puppet_in(context, owner);
    if (!p.sheet || speed == p.player->speed)
        return;
    gr_player_set_speed(p.player, speed, p.scene->now);
    gr_sprite_wake(p.scene, p.index);
}

static gr_sprite_progress progress(void *context, uint64_t owner) {
    puppet p = puppet_in(context, owner);
    const gr_actor *actor = gr_actor_in(context, (uint32_t)owner);
    if (!p.sheet || !actor || !p.player->timeline)
        return (gr_sprite_progress){0};
    gr_ticks span = span_of(p.player);
    gr_ticks time = gr_ticks_from_seconds(gr_player_seconds(p.player, p.scene->now));
    bool finished = p.player->flags & GR_PLAYER_FINISHED;
    double share = finished ? 1 : (double)(p.player->speed < 0 ? span - time : time) / (double)span;
    return (gr_sprite_progress){(p.player->passes ? 0 : (double)actor->loops) + share,
                                gr_ticks_to_seconds(time), gr_ticks_to_seconds(span),
                                !p.player->passes, finished};
}

const gr_sprite_hook gr_puppet_hook = {play, set_speed, progress};

void gr_puppet_show_state(goral_scene *scene, uint32_t slot) {
    puppet p = puppet_in(scene, slot);
    const gr_actor *actor = gr_actor_in(scene, slot);
    gr_saved_layer base = gr_animator_save_layer(actor->animator, 0);
    if (!p.player || !base.clip)
        return;
    gr_request request = p.sprites->requests.items[p.index];
    bool resumes = actor->stepped || gr_given_animator(scene, actor->given[GR_GIVEN_START]).playing;
    if (resumes && request.by_name)
        return;
    goral_graph_desc graph = gr_given_animator(scene, actor->given[GR_GIVEN_SETUP]).graph;
    gr_sprite_start start = {.name = base.clip, .speed = resumes ? base.speed : p.player->speed};
    for (int32_t i = 0; base.state && i < graph.state_count; i++)
        if (strcmp(graph.states[i].name, base.state) == 0)
            start.loop = graph.states[i].loop;
    begin(&p, &start);
    // The first step starts it in earnest. Until then a save has nothing to add.
    if (!resumes && request.repeat <= 0)
        p.sprites->requests.items[p.index] = request;
}

// An endless clip's player keeps only its time within the present loop.
void gr_puppet_count_loops(const goral_scene *scene, uint32_t slot, gr_actor *actor) {
    const gr_player *player = puppet_in(scene, slot).player;
    if (!player || !gr_player_is_running(player) || player->passes)
        return;
    gr_ticks time = gr_player_time(player, scene->now);
    gr_ticks length = player->timeline->length;
    actor->loops += (player->speed < 0 ? length - time : time) / length;
}
