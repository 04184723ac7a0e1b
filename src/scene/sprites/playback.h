// Keeps each sprite's player, queue and frame on show in step with each other.
#ifndef GR_SCENE_SPRITES_PLAYBACK_H
#define GR_SCENE_SPRITES_PLAYBACK_H

#include "scene/sprites/store.h"

enum {
    GR_LONGEST_QUEUE = 256
};

// A cue that has been found in its sheet.
typedef struct gr_cue {
    const gr_timeline *timeline;
    uint32_t passes;
    goral_repeat repeat;
} gr_cue;

bool gr_cue_find(const goral_sheet *sheet, goral_sprite_cue wanted, gr_cue *cue,
                 goral_error *error);

static inline gr_request gr_cue_request(gr_cue cue) {
    return (gr_request){(int8_t)GR_MIN(cue.repeat, 1), true};
}

bool gr_speed_check(float speed, goral_error *error);
bool gr_time_check(double seconds, goral_error *error);
bool gr_frame_check(const goral_sheet *sheet, int32_t frame, goral_error *error);

bool gr_queue_push(goral_scene *scene, gr_player *player, gr_cue cue, goral_error *error);
void gr_queue_clear(gr_sprites *sprites, gr_player *player);

void gr_sprite_show(gr_sprites *sprites, uint32_t index, uint16_t frame);

// After a change to a player: shows its frame, and has the next step look at it.
void gr_sprite_wake(goral_scene *scene, uint32_t index);

// The step's stage: brings every player to the scene's time. False if events were lost for lack of
// memory.
bool gr_sprites_advance(goral_scene *scene);

#endif
