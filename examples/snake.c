// A clip built frame by frame, and a behaviour that moves the camera.
#include "stage.h"

// Pixels a second. The snake's bends pass back by 8 pixels a frame, so at this speed they keep
// their place on the ground.
#define SPEED 80.0f

static goral_sheet *create_sheet(const goral_image *image, goral_error *error) {
    const goral_frame frames[] = {
        {.rect = {0, 0, 100, 100}, .duration = 0.1},
        {.rect = {100, 0, 100, 100}, .duration = 0.1},
        {.rect = {200, 0, 100, 100}, .duration = 0.1},
        {.rect = {300, 0, 100, 100}, .duration = 0.1},
    };
    goral_sprite_clip clip = {.name = "slither", .keyframes = frames, .keyframe_count = 4};
    return goral_sheet_create(&(goral_sheet_desc){.image = image, .clips = &clip, .clip_count = 1},
                              error);
}

static void slither(const goral_step *step) {
    goral_sprite_look look = goral_sprite_get_look(step->scene, step->self);
    if (goral_key_pressed(step->input, GORAL_KEY_SPACE)) {
        look.flip_x = !look.flip_x;
        goral_sprite_set_look(step->scene, step->self, &look);
    }
    goral_vec3 position = goral_object_position(step->scene, step->self);
    position.x += (look.flip_x ? -SPEED : SPEED) * step->dt;
    goral_object_set_position(step->scene, step->self, position);
}

// A behaviour's own data: each object that has the behaviour gets one of these.
typedef struct chase {
    goral_object target;
    float eagerness; // the share of the gap that it closes in a second, at first
} chase;

static void chase_update(const goral_step *step) {
    const chase *self = step->data;
    goral_vec3 position = goral_object_position(step->scene, step->self);
    float gap = goral_object_position(step->scene, self->target).x - position.x;
    position.x += gap * self->eagerness * step->dt;
    goral_object_set_position(step->scene, step->self, position);
}

static bool build(goral_scene *scene, goral_assets *assets, goral_error *error) {
    const goral_image *image = goral_image_load(assets, "snake.png", error);
    goral_sheet *sheet = image ? create_sheet(image, error) : NULL;
    if (!sheet)
        return false;
    goral_object snake =
        goral_object_create(scene, &(goral_object_desc){.position.y = STAGE_PATH_Y + 21});
    bool added = goral_sprite_add(scene, snake, &(goral_sprite_desc){.sheet = sheet});
    goral_sheet_release(sheet); // the sprite holds it now

    goral_behaviour_desc chase_snake = {.size = sizeof(chase),
                                        .defaults = &(chase){.target = snake, .eagerness = 2},
                                        .update = chase_update};
    return added && goral_behaviour_add(scene, snake, &(goral_behaviour_desc){.update = slither}) &&
           goral_behaviour_add(scene, goral_scene_camera(scene), &chase_snake);
}

int main(void) {
    return stage_run("Snake: Space turns it round", build);
}
