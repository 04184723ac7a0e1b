// The camera, and the endless landscape that slides past it.
#include "behaviours.h"

#include <math.h>

// ---- follow: trails a target from side to side

typedef struct follow {
    goral_object target;
    float ahead;     // pixels to the right of the target that it aims for
    float eagerness; // the share of the gap that is closed in a second, at first
} follow;

static void follow_update(const goral_step *step) {
    const follow *self = step->data;
    goral_vec3 position = goral_object_position(step->scene, step->self);
    float gap = goral_object_world_position(step->scene, self->target).x - position.x;
    position.x += (gap + self->ahead) * self->eagerness * step->dt;
    goral_object_set_position(step->scene, step->self, position);
}

static const goral_field follow_fields[] = {
    {GORAL_FIELD(follow, target, OBJECT)},
    {GORAL_FIELD(follow, ahead, FLOAT)},
    {GORAL_FIELD(follow, eagerness, FLOAT)},
};

const goral_behaviour_desc follow_behaviour = {
    .name = "follow",
    .size = sizeof(follow),
    .fields = follow_fields,
    .field_count = COUNT(follow_fields),
    .update = follow_update,
};

// ---- parallax: seems far away by moving with the camera, and comes round again when left behind

typedef struct parallax {
    float distance; // 0 is on the path, 1 is as far as the sky, and below 0 is in front
    float speed;    // pixels a second of its own
    float period;   // pixels after which it comes round again
    float camera_x; // at the step before
} parallax;

static void parallax_update(const goral_step *step) {
    parallax *self = step->data;
    float camera_x = goral_object_position(step->scene, goral_scene_camera(step->scene)).x;
    goral_vec3 position = goral_object_position(step->scene, step->self);
    position.x += self->distance * (camera_x - self->camera_x) + self->speed * step->dt;
    self->camera_x = camera_x;

    float laps = roundf((camera_x - position.x) / self->period);
    position.x += laps * self->period;
    goral_object_set_position(step->scene, step->self, position);
    if (laps != 0)
        goral_object_teleport(step->scene, step->self);
}

static const goral_field parallax_fields[] = {
    {GORAL_FIELD(parallax, distance, FLOAT)},
    {GORAL_FIELD(parallax, speed, FLOAT)},
    {GORAL_FIELD(parallax, period, FLOAT)},
    {GORAL_FIELD(parallax, camera_x, FLOAT)},
};

const goral_behaviour_desc parallax_behaviour = {
    .name = "parallax",
    .size = sizeof(parallax),
    .defaults = &(const parallax){.period = 480},
    .fields = parallax_fields,
    .field_count = COUNT(parallax_fields),
    .update = parallax_update,
};
