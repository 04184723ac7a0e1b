// Puts a prefab where the map has an object of that class, and keeps the score.
#include "lanterns.h"

#include <stdio.h>

static void place(const goral_step *step, const goral_map_object *thing) {
    trail *t = step->data;
    const game *g = step->context;
    char path[256];
    snprintf(path, sizeof path, "lanterns/%s.json", thing->class_name);
    goral_object_desc at = {thing->class_name, .position = goral_tilemap_object_position(
                                                   step->scene, step->self, thing->id)};
    goral_object made = goral_scene_place(step->scene, g->assets, path, &at, NULL);
    t->lanterns += game_data(step, made, &lantern_behaviour) != NULL;
    if (thing->shape == GORAL_MAP_SHAPE_TEXT)
        goral_text_set(step->scene, made, thing->text);
    shuttle *s = game_data(step, made, &shuttle_behaviour);
    goral_vec3 ends[2];
    if (s && goral_tilemap_object_points(step->scene, step->self, thing->id, ends, 2) == 2) {
        s->from = at.position;
        s->to = ends[1];
    }
}

// A saved game starts again, but with its things already there.
static void furnish(const goral_step *step) {
    goral_map_objects things =
        goral_map_layer_objects(goral_tilemap_map(step->scene, step->self), "things");
    for (int32_t i = 0; !step->resumed && i < things.count; i++)
        place(step, &things.items[i]);
}

static void keep_score(const goral_step *step) {
    const trail *t = step->data;
    goral_text_printf(step->scene, t->score, "%d of %d", t->lit, t->lanterns);
    if (t->lit == t->lanterns)
        goral_text_set(step->scene, t->banner, "The trail is lit!\nR plays again");
}

static const goral_field fields[] = {
    {GORAL_FIELD(trail, score, OBJECT)},
    {GORAL_FIELD(trail, banner, OBJECT)},
    {GORAL_FIELD(trail, lanterns, INT)},
    {GORAL_FIELD(trail, lit, INT)},
};

const goral_behaviour_desc trail_behaviour = {"trail",          sizeof(trail),
                                              .fields = fields, LENGTH_OF(fields),
                                              .start = furnish, .update = keep_score};
