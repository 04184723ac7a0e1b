// What describes a state machine. An animator runs one: see <goral/animator.h>.
#ifndef GORAL_STATES_H
#define GORAL_STATES_H

#include <goral/base.h>

GORAL_BEGIN_DECLARATIONS

// A number that the game sets, and that conditions and blend spaces read. A flag is 0 or 1.
typedef struct goral_parameter {
    const char *name; // required; with no space or any of ( ) < > = ! & |
    float value;      // at first
    bool trigger;     // once raised, it stays so until a transition that asks for it is taken
} goral_parameter;

// Each layer has a machine of its own, which starts in the first of that layer's states.
typedef struct goral_state {
    const char *name; // required, and unlike any other's
    // A clip or a blend space. Null is the one named as the state is, and "" plays nothing, so
    // that the layers beneath show.
    const char *clip;
    const char *layer;          // null is the base
    goral_optional_bool loop;   // unset is true or, for a sprite, as its clip says
    goral_optional_float speed; // unset is 1
    const char *speed_by;       // a parameter that multiplies the speed
} goral_state;

typedef enum goral_fade_kind {
    // Only the new motion plays, and its difference from the old dies away. Neither position nor
    // velocity jumps, however often it is interrupted.
    GORAL_FADE_INERTIAL,
    GORAL_FADE_CROSS, // both play, and the weight passes from the old to the new
} goral_fade_kind;

// Those from any state are tried first, then the rest, each in the order given. A layer takes at
// most one at the start of a step, and others at the very moments of their exit times.
typedef struct goral_transition {
    const char *from; // null is any state of that layer but `to`
    const char *to;   // required
    // Parameters, numbers, < <= > >= == !=, and, or, not and brackets: "speed > 0.1 and not
    // falling". A parameter alone holds while it is not zero. Null always holds.
    const char *when;
    // It waits until the state has played so many times through: 0.9 is near its end. If the state
    // loops and this is at most 1, it is tried each time that this point is passed, and only then.
    goral_optional_float exit_time;
    goral_optional_float fade; // seconds; unset is 0.2. A sprite changes at once
    goral_fade_kind fade_kind;
    bool in_phase; // the new state starts as far through as the old one was
} goral_transition;

GORAL_END_DECLARATIONS

#endif
