// Clips cut from strips, a lunge with frame offsets, named actions, the queue and frame events.
#include "stage.h"

#include <math.h>
#include <stdio.h>

#define COUNT(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

// Pixels a second. A planted hoof passes back by 3 pixels a frame, at 16 frames a second.
#define SPEED 48.0f
#define LIMIT_X 140.0f

// These frames differ in size. Each is centred on the object, and then its offset brings the back
// hoof to the same spot: set the offsets to zero, and the hero skids.
static const goral_frame lunge[] = {
    {.rect = {0, 128, 34, 50}, .offset = {-3, 4}, .duration = 0.08},
    {.rect = {34, 128, 36, 46}, .offset = {-6, 5}, .duration = 0.18},
    {.rect = {70, 128, 48, 50}, .offset = {8, 4}, .duration = 0.05},
    {.rect = {118, 128, 60, 46}, .offset = {19, 6}, .duration = 0.07},
    {.rect = {178, 128, 60, 44}, .offset = {19, 6}, .duration = 0.18},
    {.rect = {238, 128, 50, 48}, .offset = {10, 4}, .duration = 0.09},
    {.rect = {288, 128, 42, 50}, .offset = {3, 4}, .duration = 0.08},
};

static const goral_frame_event lunge_events[] = {{3, "hit"}};
static const goral_frame_event walk_events[] = {{0, "step"}, {5, "step"}};

static const goral_sprite_clip clips[] = {
    {.name = "idle", .grid = {.cell = {64, 64}, .origin = {0, 64}, .count = 8}, .fps = 5},
    {.name = "walk",
     .grid = {.cell = {64, 64}, .count = 10},
     .fps = 16,
     .events = walk_events,
     .event_count = COUNT(walk_events)},
    {.name = "lunge",
     .keyframes = lunge,
     .keyframe_count = COUNT(lunge),
     .canvas = {64, 64},
     .events = lunge_events,
     .event_count = COUNT(lunge_events)},
};

static const goral_binding controls[] = {
    {.action = "move", .key = GORAL_KEY_LEFT, .negative = true},
    {.action = "move", .key = GORAL_KEY_RIGHT},
    {.action = "move", .button = GORAL_PAD_LEFT_STICK_LEFT, .negative = true},
    {.action = "move", .button = GORAL_PAD_LEFT_STICK_RIGHT},
    {.action = "lunge", .key = GORAL_KEY_SPACE},
    {.action = "lunge", .button = GORAL_PAD_A},
};

// A game would play a sound here, or deal the blow.
static void print_frame_events(const goral_step *step) {
    goral_events events = goral_scene_events(step->scene);
    for (int32_t i = 0; i < events.count; i++) {
        if (events.items[i].type == GORAL_EVENT_FRAME) {
            printf("%s: %s\n", events.items[i].clip, events.items[i].name);
            fflush(stdout);
        }
    }
}

static void control(const goral_step *step) {
    goral_scene *scene = step->scene;
    goral_object hero = step->self;
    if (goral_sprite_is_playing(scene, hero, "lunge"))
        return;
    if (goral_scene_action(scene, step->input, "lunge").pressed) {
        goral_sprite_play(scene, hero, "lunge", GORAL_ONCE);
        goral_sprite_queue(scene, hero, "idle", GORAL_LOOP);
        goral_sprite_set_speed(scene, hero, 1);
        return;
    }

    float move = goral_scene_action(scene, step->input, "move").value;
    goral_sprite_play(scene, hero, move != 0 ? "walk" : "idle", GORAL_LOOP);
    // A stick half over walks at half the speed, so the clip slows too.
    goral_sprite_set_speed(scene, hero, move != 0 ? fabsf(move) : 1);
    if (move == 0)
        return;
    goral_sprite_set_flip(scene, hero, move < 0, false);
    goral_vec3 position = goral_object_position(scene, hero);
    position.x = fmaxf(-LIMIT_X, fminf(position.x + move * SPEED * step->dt, LIMIT_X));
    goral_object_set_position(scene, hero, position);
}

static bool build(goral_scene *scene, goral_assets *assets, goral_error *error) {
    goral_sheet_desc desc = {.image = goral_image_load(assets, "hero.png", error),
                             .clips = clips,
                             .clip_count = COUNT(clips)};
    goral_sheet *sheet = desc.image ? goral_sheet_create(&desc, error) : NULL;
    if (!sheet)
        return false;
    goral_object hero =
        goral_object_create(scene, &(goral_object_desc){.position.y = STAGE_PATH_Y + 26});
    bool added = goral_sprite_add(scene, hero, &(goral_sprite_desc){.sheet = sheet});
    goral_sheet_release(sheet);
    return added && goral_scene_bind(scene, controls, COUNT(controls)) &&
           goral_behaviour_add(scene, hero, &(goral_behaviour_desc){.update = control}) &&
           goral_behaviour_add(scene, hero, &(goral_behaviour_desc){.update = print_frame_events});
}

int main(void) {
    return stage_run("Walk: the arrows or the stick walk, Space or A lunges", build);
}
