// Balls, bells, the door and the shrine. The last three are triggers that only the hero sets off.
#include "gate.h"

#define DOOR_SPEED 1.3f // metres a second
#define DOOR_RISE 2.5f

static pilgrim *visitor(const goral_step *step, const goral_event *event, goral_event_type type) {
    return event->type == type ? game_data(step, event->other, &pilgrim_behaviour) : NULL;
}

// ---- A ball lasts for a while.

typedef struct ball {
    float seconds;
} ball;

static void age(const goral_step *step) {
    ball *b = step->data;
    b->seconds -= step->dt;
    if (b->seconds < 0)
        goral_object_destroy(step->scene, step->self);
}

static const goral_field ball_fields[] = {{GORAL_FIELD(ball, seconds, FLOAT)}};
const goral_behaviour_desc ball_behaviour = {"ball", sizeof(ball), .fields = ball_fields, 1,
                                             .update = age};

// ---- A bell saves the game as it is taken.

static void take(const goral_step *step, const goral_event *event) {
    pilgrim *p = visitor(step, event, GORAL_EVENT_TRIGGER_ENTER);
    if (!p)
        return;
    p->bells++;
    goral_object_destroy(step->scene, step->self);
    if (p->falls < LIVES)
        game_save(step);
}

const goral_behaviour_desc bell_behaviour = {"bell", .event = take};

// ---- The door's slab rises while the hero is near with all the bells.

typedef struct door {
    goral_object slab, sign;
    bool opens;
} door;

static void sense(const goral_step *step, const goral_event *event) {
    door *d = step->data;
    const pilgrim *coming = visitor(step, event, GORAL_EVENT_TRIGGER_ENTER);
    if (!coming && !visitor(step, event, GORAL_EVENT_TRIGGER_EXIT))
        return;
    d->opens = coming && coming->bells == BELLS;
    goral_text_set(step->scene, d->sign, coming && !d->opens ? "It opens for three bells" : "");
}

static void slide(const goral_step *step) {
    const door *d = step->data;
    goral_vec3 at = goral_object_position(step->scene, d->slab);
    float y = fmaxf(fminf(at.y + (d->opens ? DOOR_SPEED : -DOOR_SPEED) * step->dt, DOOR_RISE), 0);
    goral_sounds_set_volume(step->scene, d->slab, 0, y != at.y);
    if (y != at.y)
        goral_object_set_position(step->scene, d->slab, (goral_vec3){at.x, y, at.z});
}

static const goral_field door_fields[] = {
    {GORAL_FIELD(door, slab, OBJECT)},
    {GORAL_FIELD(door, sign, OBJECT)},
    {GORAL_FIELD(door, opens, BOOL)},
};
const goral_behaviour_desc door_behaviour = {
    "door",         sizeof(door),   .fields = door_fields, LENGTH_OF(door_fields),
    .event = sense, .update = slide};

// ---- The shrine is the goal.

static void welcome(const goral_step *step, const goral_event *event) {
    pilgrim *p = visitor(step, event, GORAL_EVENT_TRIGGER_ENTER);
    if (p)
        p->has_won = true;
}

const goral_behaviour_desc shrine_behaviour = {"shrine", .event = welcome};
