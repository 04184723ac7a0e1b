// Reading and changing a sprite's look.
#include "scene/sprites/component.h"
#include "scene/sprites/look.h"

goral_sprite_look goral_sprite_get_look(const goral_scene *scene, goral_object object) {
    const gr_sprites *sprites = gr_sprites_of(scene);
    uint32_t index = gr_members_find(&sprites->members, gr_hierarchy_slot(&scene->tree, object));
    return index == GR_ABSENT ? (goral_sprite_look){0}
                              : gr_look_unpack(sprites, &sprites->looks.items[index]);
}

bool goral_sprite_set_look(goral_scene *scene, goral_object object, const goral_sprite_look *look) {
    gr_sprites *sprites = gr_sprites_of(scene);
    uint32_t index = gr_sprite_index(scene, object);
    if (index == GR_ABSENT)
        return false;
    gr_look *kept = &sprites->looks.items[index];
    goral_sprite_look wanted = look ? *look : (goral_sprite_look){0};
    gr_look_take_latest(gr_look_sheet(sprites, kept), &wanted);
    gr_look fresh;
    if (!gr_look_pack(scene, gr_look_sheet(sprites, kept), &wanted, &fresh, &scene->error))
        return gr_scene_report_in(scene, object.index);
    sprites->order.stale |= fresh.style != kept->style || fresh.layer != kept->layer ||
                            fresh.order != kept->order ||
                            (fresh.flags ^ kept->flags) & (GR_LOOK_HIDDEN | GR_LOOK_WITH_PARENT);
    gr_look_drop(scene, kept);
    *kept = fresh;
    gr_transforms_flag(&scene->transforms, object.index, GR_STALE_BASIS);
    return true;
}

bool goral_sprite_set_flip(goral_scene *scene, goral_object object, bool flip_x, bool flip_y) {
    goral_sprite_look look = goral_sprite_get_look(scene, object);
    look.flip_x = flip_x;
    look.flip_y = flip_y;
    return goral_sprite_set_look(scene, object, &look);
}

bool goral_sprite_set_tint(goral_scene *scene, goral_object object, goral_color tint) {
    goral_sprite_look look = goral_sprite_get_look(scene, object);
    look.tint = (goral_optional_color)GORAL_SET(tint);
    return goral_sprite_set_look(scene, object, &look);
}

bool goral_sprite_set_hidden(goral_scene *scene, goral_object object, bool hidden) {
    goral_sprite_look look = goral_sprite_get_look(scene, object);
    look.hidden = hidden;
    return goral_sprite_set_look(scene, object, &look);
}
