// The score, and the words that end the game.
#include "gate.h"

typedef struct hud {
    goral_object hero, banner;
} hud;

static void show(const goral_step *step) {
    const hud *h = step->data;
    const pilgrim *p = game_data(step, h->hero, &pilgrim_behaviour);
    if (!p)
        return;
    goral_text_printf(step->scene, step->self, "Bells: %d of %d     Lives: %d", p->bells, BELLS,
                      LIVES - p->falls);
    goral_text_set(step->scene, h->banner,
                   p->has_won          ? "The bells are home!\nR plays again"
                   : p->falls == LIVES ? "The wardens have won\nR tries again"
                                       : "");
}

static const goral_field fields[] = {{GORAL_FIELD(hud, hero, OBJECT)},
                                     {GORAL_FIELD(hud, banner, OBJECT)}};

const goral_behaviour_desc hud_behaviour = {"hud", sizeof(hud), .fields = fields, LENGTH_OF(fields),
                                            .update = show};
