// Films a hike's highlights. It is walked once to find when each comes, and then rewound and
// filmed.
#include "film.h"
#include "outing.h"
#include "report.h"

enum {
    RATE = 60,
    STEPS_A_PICTURE = 5,
    LONGEST = 3600 * RATE,
    MOST_SHOTS = 2 * SITUATIONS,
    STEPS_A_HASTY_PICTURE = 8, // of a rise
};

// From that share of its leg or, below zero, from its event.
static const struct {
    float share, seconds;
} moments[SITUATIONS] = {
    [GENTLE_TRAIL] = {0.2f, 1.4f},
    [STEEP_SLOPE] = {0.45f, 1.3f},
    [TRAVERSE] = {0.4f, 1.1f},
    [SHOVE] = {-1, 1.5f},
    [ROCK_STAIRS] = {0.45f, 1.4f},
    [HIGH_STEP] = {0.4f, 1.8f},
    [STEPPING_STONES] = {0.4f, 1.5f},
    [LEDGE] = {0.42f, 1.5f},
    [SCRAMBLE] = {0.47f, 2.2f},
    [BRIDGE] = {0.42f, 1.7f},
    [BOULDER] = {-1, 3.1f},
    [DESCENT] = {0.4f, 1.1f},
    [SUMMIT] = {-1, 2.4f},
};

typedef struct shot {
    int64_t first, pictures, pace; // the last is steps a picture
} shot;

typedef struct script {
    shot shots[MOST_SHOTS];
    int count;
} script;

static int64_t end_of(const script *s) {
    const shot *last = s->count ? &s->shots[s->count - 1] : NULL;
    return last ? last->first + last->pictures * last->pace : 0;
}

static void add_shot(script *s, int64_t now, float seconds, int64_t pace) {
    if (s->count < MOST_SHOTS && now >= end_of(s))
        s->shots[s->count++] = (shot){now, (int64_t)(seconds * RATE) / pace, pace};
}

static bool scout(const outing *o, script *s, goral_error *error) {
    const float rise_seconds = 3.7f;
    int32_t filmed = -1;
    bool was_rising = false;
    while (goral_scene_steps(o->scene) < LONGEST) {
        if (!goral_scene_step(o->scene, NULL))
            return fail(error, "%s", goral_scene_error(o->scene)->message);
        hike_progress p = hike_get_progress(o->hike);
        int64_t now = goral_scene_steps(o->scene);
        bool is_rising = goral_ragdoll_get_state(goral_object_ragdoll(o->scene, p.hiker)).rising;
        if ((is_rising && !was_rising) && s->count && now < end_of(s))
            s->shots[s->count - 1].pictures -= (end_of(s) - now) / s->shots[s->count - 1].pace + 1;
        if (is_rising && !was_rising && p.falls == 1)
            add_shot(s, now, rise_seconds, STEPS_A_HASTY_PICTURE);
        was_rising = is_rising;
        float share = moments[p.situation].share;
        if (p.leg == filmed || !(share < 0 ? p.is_eventful : p.share >= share))
            continue;
        filmed = p.leg;
        add_shot(s, now, moments[p.situation].seconds, STEPS_A_PICTURE);
        if (p.has_arrived)
            return true;
    }
    return fail(error, "%s: the hiker had not reached the top after an hour", o->path);
}

static bool take(const outing *o, film *out, const script *s, goral_error *error) {
    for (const shot *at = s->shots; at < s->shots + s->count; at++)
        for (int64_t i = 0; i < at->pictures; i++) {
            while (goral_scene_steps(o->scene) < at->first + i * at->pace)
                if (!goral_scene_step(o->scene, NULL))
                    return fail(error, "%s", goral_scene_error(o->scene)->message);
            if (!film_take(out, (double)STEPS_A_PICTURE / RATE, error))
                return false;
        }
    return true;
}

bool outing_film(const outing *o, const char *path, goral_size size, goral_error *error) {
    script s = {.count = 0};
    film out = {.path = path};
    goral_scene_snapshot *start = goral_scene_snapshot_create(NULL, error);
    bool done = start && (goral_scene_capture(o->scene, start) || fail(error, "out of memory")) &&
                scout(o, &s, error) && goral_scene_restore(o->scene, start);
    int64_t pictures = 0;
    for (int i = 0; i < s.count; i++)
        pictures += s.shots[i].pictures;
    done = done && film_begin(&out, o->scene, size, pictures, error) && take(o, &out, &s, error) &&
           film_finish(&out, error);
    film_close(&out);
    goral_scene_snapshot_destroy(start);
    return done;
}
