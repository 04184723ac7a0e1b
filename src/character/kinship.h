// Whether two files hold one rig, so that the clips of one play on the other by joint names.
#ifndef GR_CHARACTER_KINSHIP_H
#define GR_CHARACTER_KINSHIP_H

#include <goral/model.h>

// It looks at the joints that those clips of `from` drive. False with the reason, or if out of
// memory.
bool gr_rigs_are_one(const goral_model *from, const goral_model *to, const goral_named_clip *clips,
                     int32_t count, const goral_allocator *allocator, goral_error *error);

#endif
