// What a layer is playing, and how that goes on with time. All of it is numbers with no padding, to
// be copied and hashed as bytes. Times are in ticks.
#ifndef GR_ANIM_ANIMATOR_LAYER_H
#define GR_ANIM_ANIMATOR_LAYER_H

#include "anim/animator/track.h"

enum {
    GR_MOST_TRACKS = 3, // one more folds the oldest two together
};

// The gap between the moments from which velocities are found.
#define GR_PROBE (GR_SECOND / 1000)

// A difference that dies away. With no `fade` there is none.
typedef struct gr_decay {
    double age, fade;
} gr_decay;

typedef struct gr_layer {
    gr_track tracks[GR_MOST_TRACKS]; // each is faded in over those before it
    gr_decay inertia;                // of the first track's offsets
    float drift[4];                  // its root's offset in velocity: a stride for each second
    gr_decay ramp;
    float weight, weight_gap, weight_rate; // where it is going; the offset at first, and a second
    int32_t track_count;
    int32_t state;     // -1 for none
    int32_t announced; // the state that was last reported as entered, or -1
    uint32_t entered;  // whether there is an entry still to report
    uint32_t unused;
} gr_layer;

_Static_assert(sizeof(gr_track) == 88 && sizeof(gr_layer) == 88 * GR_MOST_TRACKS + 80,
               "no padding");

static inline gr_track *gr_layer_lead(const gr_layer *layer) {
    return (gr_track *)&layer->tracks[layer->track_count - 1];
}

// What is left of an offset, and of an offset in velocity for each second.
typedef struct gr_remainder {
    float position, velocity;
} gr_remainder;

gr_remainder gr_decay_remainder(gr_decay decay);

// How far an offset in velocity that dies away has carried, in seconds of it.
double gr_decay_carry(gr_decay decay);

// False once it is over.
bool gr_decay_move(gr_decay *decay, double ticks);

float gr_layer_weight(const gr_layer *layer);
void gr_layer_set_weight(gr_layer *layer, float weight, double fade);

void gr_layer_move(const goral_graph *graph, gr_layer *layer, double ticks);

// Leaves only the tracks from that one on.
void gr_layer_drop_before(gr_layer *layer, int32_t track);

// The layer as it will be after so many gaps of GR_PROBE. A clip that is about to stop is first set
// back a little, so that the velocity seen is that at which it arrives.
gr_layer gr_layer_probe(const goral_graph *graph, const gr_layer *layer, int32_t gaps);

enum {
    GR_LAYER_RUNS = 1,    // time changes it
    GR_LAYER_MOVES = 2,   // and its pose, were it to have any weight
    GR_LAYER_FADES = 4,   // its tracks' shares are changing
    GR_LAYER_GLIDES = 8,  // a blend space is still closing on its parameters
    GR_LAYER_COVERS = 16, // nothing beneath it shows
    GR_LAYER_SHOWS = 32,  // it has some weight, and something to show
};

uint32_t gr_layer_traits(const goral_graph *graph, int32_t index, const gr_layer *layer);

#endif
