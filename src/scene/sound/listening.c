// Works out what a scene's camera hears: which sounds, how loud, and from which side.
#include "base/numbers.h"
#include "scene/events.h"
#include "scene/lens.h"
#include "scene/sound/store.h"

// In perspective, what is nearer than this many world units comes from less to one side, so that
// a sound which passes through the camera does not jump from ear to ear.
#define NEAR_FIELD 1.0f

typedef struct listener {
    const goral_scene *scene;
    gr_lens lens;
    goral_voice *voices;
    int32_t count, capacity;
} listener;

static bool comes_before(const goral_voice *a, const goral_voice *b) {
    return b->kind != GORAL_VOICE_MUSIC && (a->kind == GORAL_VOICE_MUSIC || a->volume > b->volume);
}

static void hear(listener *l, goral_voice voice) {
    if (!(voice.volume > 0) && voice.kind == GORAL_VOICE_ONCE)
        return;
    int32_t at = GR_MIN(l->count, l->capacity);
    l->count++;
    for (; at > 0 && comes_before(&voice, &l->voices[at - 1]); at--)
        if (at < l->capacity)
            l->voices[at] = l->voices[at - 1];
    if (at < l->capacity)
        l->voices[at] = voice;
}

// An orthographic camera's depth means nothing, and the sides of its view are left and right.
static goral_voice from_place(const listener *l, goral_voice voice, goral_vec3 place, float range) {
    const gr_lens *lens = &l->lens;
    goral_vec3 seen =
        goral_quat_rotate(goral_quat_conjugate(lens->facing), goral_vec3_sub(place, lens->eye));
    float half_width = lens->camera.ortho_height / 2 * (float)lens->size.width /
                       (float)GR_MAX(lens->size.height, 1);
    seen.z = half_width > 0 ? 0 : seen.z;
    float distance = goral_vec3_length(seen);
    float pan = seen.x / (half_width > 0 ? half_width : GR_MAX(distance, NEAR_FIELD));
    float share = range > 0 ? GR_MAX(1 - distance / range, 0) : 1;
    voice.pan = fminf(fmaxf(pan, -1), 1);
    voice.volume *= share * share;
    return voice;
}

static goral_voice voice_of(const listener *l, goral_object object, gr_sounding own, int32_t number,
                            goral_vec3 place) {
    const goral_object_sound *s = &own.items[number];
    goral_voice_kind kind = s->music    ? GORAL_VOICE_MUSIC
                            : s->on.set ? GORAL_VOICE_ONCE
                                        : GORAL_VOICE_LOOP;
    goral_voice voice = {kind, s->sound, object, number, gr_value_or(s->volume, 1), 0};
    voice = from_place(l, voice, place, s->range);
    voice.pan = s->centered || s->music ? 0 : voice.pan;
    return voice;
}

// Of several pieces of music, the loudest is heard, so each may have a range of its own.
static void hear_loops(listener *l) {
    const gr_plain *all = &gr_sounds_of(l->scene)->plain;
    goral_voice music = {0};
    for (uint32_t i = 0; i < all->members.slots.count; i++) {
        gr_sounding own = *(const gr_sounding *)gr_plain_at(all, i);
        goral_object object = gr_hierarchy_object(&l->scene->tree, all->members.slots.items[i]);
        for (int32_t k = 0; k < own.count; k++) {
            if (own.items[k].on.set)
                continue;
            goral_voice voice =
                voice_of(l, object, own, k, goral_object_world_position(l->scene, object));
            if (voice.kind == GORAL_VOICE_LOOP)
                hear(l, voice);
            else if (!music.sound || voice.volume > music.volume)
                music = voice;
        }
    }
    if (music.sound)
        hear(l, music);
}

static bool answers(const goral_object_sound *s, const goral_event *event) {
    const char *name = event->name ? event->name : event->clip;
    return s->on.set && s->on.value == event->type &&
           (!s->name || (name && strcmp(s->name, name) == 0));
}

static void hear_event(listener *l, const goral_event *event) {
    gr_sounding own = gr_sounding_in(l->scene, gr_hierarchy_slot(&l->scene->tree, event->object));
    bool is_contact =
        event->type == GORAL_EVENT_CONTACT_BEGIN || event->type == GORAL_EVENT_CONTACT_HIT;
    for (int32_t k = 0; k < own.count; k++) {
        if (!answers(&own.items[k], event))
            continue;
        goral_vec3 place = is_contact || event->type == GORAL_EVENT_FOOTFALL
                               ? event->point
                               : goral_object_world_position(l->scene, event->object);
        goral_voice voice = voice_of(l, event->object, own, k, place);
        if (is_contact && own.items[k].full_speed > 0)
            voice.volume *= GR_MIN(event->speed / own.items[k].full_speed, 1);
        hear(l, voice);
    }
}

int32_t goral_scene_listen(goral_scene *scene, const goral_view *view, goral_voice *voices,
                           int32_t capacity) {
    gr_sounds *all = gr_sounds_of(scene);
    uint32_t sides = all->has_new_events ? gr_event_sides(scene) : 0;
    all->has_new_events = false;
    gr_sounds_drop_played(all, all->heard);
    all->heard = all->played.count;
    if (!all->plain.members.slots.count && !all->played.count)
        return 0;
    goral_view latest = view ? *view : (goral_view){.size = {1, 1}};
    latest.lag = 0;
    listener l = {scene, gr_lens_of_camera(scene, goral_scene_camera(scene).index, &latest), voices,
                  0, voices ? GR_MAX(capacity, 0) : 0};
    hear_loops(&l);
    for (uint32_t i = 0; i < sides; i++) {
        goral_event event = gr_event_side(scene, i);
        hear_event(&l, &event);
    }
    for (uint32_t i = 0; i < all->played.count; i++) {
        const goral_sound_play *p = &all->played.items[i].play;
        goral_voice voice = {.sound = p->sound, .volume = gr_value_or(p->volume, 1)};
        hear(&l, p->position.set ? from_place(&l, voice, p->position.value, p->range) : voice);
    }
    return l.count;
}
