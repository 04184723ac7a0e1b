// Keeps SDL2_mixer's channels and music in step with what a scene says is to be heard.
#include "app/mixer.h"

#include "base/error.h"
#include "base/shared.h"

// What is left in the far ear of a sound that is all to one side. None is harsh on headphones.
#define FAR_EAR 0.25f

enum {
    RATE = 48000,
    BUFFER_FRAMES = 512, // 11 ms
    MUSIC_FADE_MS = 300,
    LOOP_FADE_MS = 30 // just enough that it does not click
};

static bool open_device(gr_mixer *m) {
    if (!m->was_tried) {
        m->was_tried = true;
        m->has_audio = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
        m->is_open = m->has_audio && Mix_OpenAudioDevice(RATE, AUDIO_S16SYS, 2, BUFFER_FRAMES, NULL,
                                                         SDL_AUDIO_ALLOW_FREQUENCY_CHANGE) == 0;
        if (m->is_open)
            Mix_AllocateChannels(GR_CHANNELS);
        else
            gr_warn(&m->log, "there will be no sound: %s", SDL_GetError());
    }
    return m->is_open;
}

static SDL_RWops *open_file(const goral_sound *sound) {
    goral_sound_info info = goral_sound_get_info(sound);
    return SDL_RWFromConstMem(info.bytes, (int)info.size);
}

static void warn_of(const gr_mixer *m, const goral_sound *sound) {
    gr_warn(&m->log, "%s: it cannot be played: %s", goral_sound_get_info(sound).path,
            Mix_GetError());
}

static int level(float volume) {
    return (int)(volume * MIX_MAX_VOLUME + 0.5f);
}

// ---- Effects

static Mix_Chunk *chunk_of(gr_mixer *m, const goral_sound *sound) {
    for (uint32_t i = 0; i < m->effects.count; i++)
        if (m->effects.items[i].sound == sound)
            return m->effects.items[i].chunk;
    if (!gr_array_reserve(&m->allocator, &m->effects, (size_t)m->effects.count + 1))
        return NULL;
    Mix_Chunk *chunk = Mix_LoadWAV_RW(open_file(sound), true);
    if (!chunk)
        warn_of(m, sound);
    m->effects.items[m->effects.count++] = (gr_effect){gr_shared_mirror(sound), chunk};
    return chunk;
}

static void free_effect(gr_mixer *m, uint32_t index) {
    Mix_FreeChunk(m->effects.items[index].chunk);
    gr_shared_release_mirror(m->effects.items[index].sound);
    m->effects.items[index] = m->effects.items[--m->effects.count];
}

// What no one else owns is kept until it has played out.
static void free_unused_effects(gr_mixer *m) {
    for (uint32_t i = m->effects.count; i-- > 0;) {
        const goral_sound *sound = m->effects.items[i].sound;
        bool is_used = !gr_shared_has_only_mirrors(sound);
        for (int channel = 0; !is_used && channel < GR_CHANNELS; channel++)
            is_used = m->channels[channel].sound == sound && Mix_Playing(channel);
        if (!is_used)
            free_effect(m, i);
    }
}

static Uint8 ear(float away) {
    return (Uint8)(255 * (1 - (1 - FAR_EAR) * GR_MAX(away, 0)));
}

static void tune_channel(gr_mixer *m, int channel, const goral_voice *voice) {
    m->channels[channel] = *voice;
    Mix_Volume(channel, level(voice->volume * m->volumes[GORAL_BUS_EFFECTS]));
    Mix_SetPanning(channel, ear(voice->pan), ear(-voice->pan));
}

// A free one or else, if it is no louder than the voice, the quietest. -1 if there is none.
static int channel_for(const gr_mixer *m, const goral_voice *voice) {
    int quietest = -1;
    for (int channel = 0; channel < GR_CHANNELS; channel++) {
        if (!Mix_Playing(channel))
            return channel;
        const goral_voice *old = &m->channels[channel];
        // A loop that lost its channel to one as loud would take another's in the next step.
        bool gives_way = old->kind == GORAL_VOICE_ONCE ? old->volume <= voice->volume
                                                       : old->volume < voice->volume;
        if (gives_way && (quietest < 0 || old->volume < m->channels[quietest].volume))
            quietest = channel;
    }
    return quietest;
}

static void begin(gr_mixer *m, const goral_voice *voice) {
    Mix_Chunk *chunk = chunk_of(m, voice->sound);
    int channel = chunk ? channel_for(m, voice) : -1;
    if (channel < 0)
        return;
    Mix_HaltChannel(channel); // which would undo the panning, if it came later
    tune_channel(m, channel, voice);
    Mix_PlayChannel(channel, chunk, voice->kind == GORAL_VOICE_LOOP ? -1 : 0);
}

// Each loop that is playing takes its voice out of the list, or else ends.
static void follow_loops(gr_mixer *m, goral_voice *voices, int32_t count) {
    for (int channel = 0; channel < GR_CHANNELS; channel++) {
        goral_voice *old = &m->channels[channel], *same = voices;
        if (old->kind != GORAL_VOICE_LOOP)
            continue;
        while (same < voices + count &&
               !(same->kind == old->kind && same->sound == old->sound &&
                 same->number == old->number && goral_object_equal(same->object, old->object)))
            same++;
        if (same < voices + count) {
            tune_channel(m, channel, same);
            same->sound = NULL;
        } else {
            *old = (goral_voice){.sound = old->sound};
            // A silent channel does not fade, and so would never end.
            if (!Mix_FadeOutChannel(channel, LOOP_FADE_MS))
                Mix_HaltChannel(channel);
        }
    }
}

// ---- Music

static void free_music(gr_mixer *m) {
    Mix_HaltMusic();
    Mix_FreeMusic(m->music);
    gr_shared_release(m->tune.sound);
    m->music = NULL;
    m->tune = (goral_voice){0};
}

// The old fades out before the new begins, since SDL2_mixer plays one at a time.
static void follow_music(gr_mixer *m, goral_voice voice) {
    bool is_same = voice.sound == m->tune.sound;
    if (Mix_PlayingMusic() && (!is_same || Mix_FadingMusic() == MIX_FADING_OUT)) {
        if (Mix_FadingMusic() != MIX_FADING_OUT)
            Mix_FadeOutMusic(MUSIC_FADE_MS);
        return;
    }
    if (!is_same) {
        free_music(m);
        if (gr_shared_retain(voice.sound) &&
            !(m->music = Mix_LoadMUS_RW(open_file(voice.sound), true)))
            warn_of(m, voice.sound);
    }
    m->tune = voice;
    Mix_VolumeMusic(level(voice.volume * m->volumes[GORAL_BUS_MUSIC]));
    if (m->music && !Mix_PlayingMusic() && Mix_PlayMusic(m->music, -1) != 0) {
        warn_of(m, voice.sound);
        Mix_FreeMusic(m->music);
        m->music = NULL;
    }
}

// ---- The whole

void gr_mixer_follow(gr_mixer *mixer, goral_scene *scene, const goral_view *view) {
    goral_voice voices[GR_CHANNELS + 1];
    int32_t count = goral_scene_listen(scene, view, voices, GR_COUNT_OF(voices));
    count = GR_MIN(count, (int32_t)GR_COUNT_OF(voices));
    if (!(count ? open_device(mixer) : mixer->is_open))
        return;
    bool has_music = count && voices[0].kind == GORAL_VOICE_MUSIC;
    follow_music(mixer, has_music ? voices[0] : (goral_voice){0});
    follow_loops(mixer, voices, count);
    for (int32_t i = has_music; i < count; i++)
        if (voices[i].sound)
            begin(mixer, &voices[i]);
    free_unused_effects(mixer);
}

void gr_mixer_adjust(gr_mixer *mixer) {
    if (!mixer->is_open)
        return;
    for (int channel = 0; channel < GR_CHANNELS; channel++)
        Mix_Volume(channel,
                   level(mixer->channels[channel].volume * mixer->volumes[GORAL_BUS_EFFECTS]));
    Mix_VolumeMusic(level(mixer->tune.volume * mixer->volumes[GORAL_BUS_MUSIC]));
}

void gr_mixer_close(gr_mixer *mixer) {
    if (mixer->is_open) {
        free_music(mixer);
        while (mixer->effects.count)
            free_effect(mixer, 0);
        Mix_CloseAudio();
    }
    if (mixer->has_audio)
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    gr_array_free(&mixer->allocator, &mixer->effects);
}
