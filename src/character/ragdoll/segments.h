// Chooses which joints become a ragdoll's parts, and how each may turn.
#ifndef GR_CHARACTER_RAGDOLL_SEGMENTS_H
#define GR_CHARACTER_RAGDOLL_SEGMENTS_H

#include "character/ragdoll/anatomy.h"

// Each fills in the anatomy's size, and its parts but for their shapes and loads. The second leaves
// their shares at zero, and finds none in a model that has no size.
void gr_segments_of_humanoid(gr_anatomy *anatomy);
void gr_segments_of_hierarchy(gr_anatomy *anatomy, const gr_survey *survey, const gr_figure *rest);

#endif
