// What a joint's name suggests.
#ifndef GR_CHARACTER_NAMES_H
#define GR_CHARACTER_NAMES_H

#include <goral/character.h>

enum {
    GR_ROLE_COUNT = GORAL_ROLE_RIGHT_TOES + 1,
    GR_LIMB_ROLES = 4, // from a left role to its right twin
};

// `left` is a role of the left arm or leg, and `side` 0 for left or 1 for right.
static inline goral_role gr_sided(goral_role left, int side) {
    return (goral_role)((int)left + side * GR_LIMB_ROLES);
}

// -1 for the trunk and the head.
static inline int gr_side_of(goral_role role) {
    return role < GORAL_ROLE_LEFT_SHOULDER
               ? -1
               : ((int)role - GORAL_ROLE_LEFT_SHOULDER) / GR_LIMB_ROLES % 2;
}

// The left twin of a role of the right. Any other is its own kind.
static inline goral_role gr_kind_of(goral_role role) {
    return gr_side_of(role) == 1 ? gr_sided(role, -1) : role;
}

typedef struct gr_hint {
    uint32_t kinds; // a bit for each that it may be
    int leftness;   // 1 for left, -1 for right, or 0
    bool is_end;    // it only marks where its parent's bone ends
    bool is_helper; // a control, a target or a twist bone
} gr_hint;

gr_hint gr_hint_of_name(const char *name);
gr_hint gr_hint_of_role(goral_role role);

#endif
