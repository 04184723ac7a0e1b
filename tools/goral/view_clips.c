// The keys that change, step and time a model's clips.
#include "view_clips.h"

#include "gesture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FADE_SECONDS 0.25f
#define STEP_SECONDS (1.0 / 30)

enum {
    MOST_DOUBLINGS = 3
};

static int32_t count_of(const studio *stage) {
    return stage->figure.clip_count;
}

static const char *name_of(const studio *stage, int32_t clip) {
    return stage->figure.clips[clip].name;
}

static float speed_of(const clip_choice *choice) {
    return ldexpf(1, choice->doublings);
}

static int32_t clip_of(const clip_choice *choice) {
    return choice->at_rest ? -1 : choice->clip;
}

bool clips_begin(studio *stage, const clip_choice *choice, double time, goral_error *error) {
    if (!count_of(stage))
        return true;
    puppet_choose(&stage->figure, clip_of(choice));
    double duration = puppet_duration(&stage->figure);
    time = duration > 0 ? fmod(fmod(time, duration) + duration, duration) : 0;
    return studio_hold(stage, clip_of(choice), time, error) &&
           studio_play(stage, clip_of(choice), (goral_play){.speed = GORAL_SET(speed_of(choice))},
                       error);
}

int32_t clips_find_same(const studio *stage, const clip_choice *choice, const studio *other) {
    // One that has been renamed, or shares its name, is known by its place.
    int32_t same = choice->clip < count_of(other) ? choice->clip : 0;
    for (int32_t i = 0; count_of(stage) && i < count_of(other); i++)
        if (strcmp(name_of(other, same), name_of(stage, choice->clip)) != 0 &&
            strcmp(name_of(other, i), name_of(stage, choice->clip)) == 0)
            same = i;
    return same;
}

double clips_time(const studio *stage) {
    return count_of(stage) ? goral_object_playing(stage->scene, stage->subject, NULL).time : 0;
}

bool clips_obey_keys(studio *stage, clip_choice *choice, const goral_input *input, bool paused,
                     int step, goral_error *error) {
    int32_t count = count_of(stage);
    bool next = goral_key_pressed(input, GORAL_KEY_TAB),
         rest = goral_key_pressed(input, GORAL_KEY_R);
    int faster = goral_key_pressed(input, GORAL_KEY_RIGHT_BRACKET) -
                 goral_key_pressed(input, GORAL_KEY_LEFT_BRACKET);
    if (!count || !(next || rest || faster || step))
        return true;
    if (abs(choice->doublings + faster) <= MOST_DOUBLINGS)
        choice->doublings += faster;
    choice->at_rest = !next && choice->at_rest != rest;
    if (next)
        choice->clip = (choice->clip + count + (shifted(input) ? -1 : 1)) % count;
    if (paused)
        return clips_begin(stage, choice,
                           next || rest ? 0 : clips_time(stage) + step * STEP_SECONDS, error);
    goral_play play = {.speed = GORAL_SET(speed_of(choice)), .fade = GORAL_SET(FADE_SECONDS)};
    return studio_play(stage, clip_of(choice), play, error);
}

void clips_describe(const studio *stage, const clip_choice *choice, bool with_time, char *text,
                    size_t size) {
    char time[64] = "", speed[32] = "";
    if (!count_of(stage) || choice->at_rest) {
        snprintf(text, size, "%s", count_of(stage) ? "rest pose" : "");
        return;
    }
    if (with_time)
        snprintf(time, sizeof time, " - %.2f of %.2f s", clips_time(stage),
                 puppet_duration(&stage->figure));
    if (choice->doublings)
        snprintf(speed, sizeof speed, " - speed %g", (double)speed_of(choice));
    const char *name = name_of(stage, choice->clip);
    snprintf(text, size, "%.200s (%d/%d)%s%s", *name ? name : "clip", choice->clip + 1,
             count_of(stage), time, speed);
}
