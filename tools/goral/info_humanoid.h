// Describes a model's humanoid rig, or why it has none.
#ifndef INFO_HUMANOID_H
#define INFO_HUMANOID_H

#include "document.h"
#include "json.h"

#include <goral/character.h>

typedef struct rig_verdict {
    goral_humanoid *humanoid; // for the caller to release; null if it is not one
    goral_error reason;
} rig_verdict;

// Each of `roles` is "ROLE=JOINT". False if one of those is wrong, but not for a rig that is
// refused.
bool info_humanoid_judge(const document *file, word_list roles, rig_verdict *verdict,
                         goral_error *error);

void info_humanoid_text(const rig_verdict *verdict);

// Writes the key "humanoid", or "not_humanoid" with the reason.
void info_humanoid_json(json *out, const rig_verdict *verdict);

#endif
