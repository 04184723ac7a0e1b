// A mask sprite: two BMP files, drawn as ground x mask + image.
//
// The ground shows whole where the mask is white, not at all where it is black, and dimmed where it
// is grey, as in the spirit's body and shadow. The halo is image added over a white mask.
#include "stage.h"

#define FPS 4
#define SPEED 24.0f   // pixels a second: 6 a frame, which is how far a foot passes back
#define EDGE_X 184.0f // just out of sight

typedef struct spirit {
    const goral_image *mask;
} spirit;

static void spirit_update(const goral_step *step) {
    const spirit *self = step->data;
    bool bare = goral_key_down(step->input, GORAL_KEY_SPACE);
    goral_sprite_set_look(step->scene, step->self,
                          &(goral_sprite_look){.mask = bare ? NULL : self->mask});

    goral_vec3 position = goral_object_position(step->scene, step->self);
    position.x += SPEED * step->dt;
    if (position.x > EDGE_X) {
        position.x = -EDGE_X;
        goral_object_teleport(step->scene, step->self);
    }
    goral_object_set_position(step->scene, step->self, position);
}

static bool build(goral_scene *scene, goral_assets *assets, goral_error *error) {
    const goral_sheet *sheet =
        goral_sheet_load_grid(assets, "spirit.bmp", &(goral_grid){.cell = {48, 48}}, FPS, error);
    const goral_image *mask = goral_image_load(assets, "spirit_mask.bmp", error);
    if (!sheet || !mask)
        return false;
    goral_object object =
        goral_object_create(scene, &(goral_object_desc){.position = {-120, STAGE_PATH_Y + 18, 0}});
    goral_behaviour_desc walk = {
        .size = sizeof(spirit), .defaults = &(spirit){mask}, .update = spirit_update};
    return goral_sprite_add(scene, object,
                            &(goral_sprite_desc){.sheet = sheet, .look.mask = mask}) &&
           goral_behaviour_add(scene, object, &walk);
}

int main(void) {
    return stage_run("Mask: hold Space to see the image without its mask", build);
}
