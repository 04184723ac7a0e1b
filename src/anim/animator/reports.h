// An animator's events. Each call is false if memory ran out, and events were lost.
#ifndef GR_ANIM_ANIMATOR_REPORTS_H
#define GR_ANIM_ANIMATOR_REPORTS_H

#include "anim/animator/instance.h"

enum {
    GR_MOST_EVENTS = 4096, // in one update, past which clips' events and loops are left out
};

// What the layer's lead passed since it was `from`. With `leaving`, a transition comes next, so a
// loop that has only just come round does not begin.
bool gr_report_passage(goral_animator *animator, int32_t layer, const gr_track *from, bool leaving);

// The layer's change of state, if there is one to report.
bool gr_report_entry(goral_animator *animator, int32_t layer);

#endif
