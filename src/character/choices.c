// The roles that a user has chosen, and the rules that any set of roles must keep.
#include "character/choices.h"

bool gr_role_is_optional(goral_role role) {
    goral_role kind = gr_kind_of(role);
    return kind == GORAL_ROLE_CHEST || kind == GORAL_ROLE_UPPER_CHEST || kind == GORAL_ROLE_NECK ||
           kind == GORAL_ROLE_LEFT_SHOULDER || kind == GORAL_ROLE_LEFT_HAND ||
           kind == GORAL_ROLE_LEFT_TOES;
}

// The role that it must be beneath, or -1.
static int role_above(int role) {
    switch (gr_kind_of((goral_role)role)) {
    case GORAL_ROLE_HIPS:
    case GORAL_ROLE_LEFT_FOOT:
        return -1;
    case GORAL_ROLE_LEFT_SHOULDER:
        return GORAL_ROLE_SPINE;
    case GORAL_ROLE_LEFT_UPPER_LEG:
        return GORAL_ROLE_HIPS;
    default:
        return role - 1;
    }
}

bool gr_check_roles(const gr_survey *s, const int32_t *joints, goral_error *error) {
    for (goral_role role = 0; goral_role_name(role); role++) {
        if (joints[role] < 0)
            continue;
        const char *name = s->skeleton->joints[joints[role]].name;
        for (goral_role other = 0; other < role; other++)
            if (joints[other] == joints[role])
                return gr_fail(error, GORAL_ERROR_ARGUMENT, "\"%s\" cannot be both %s and %s", name,
                               goral_role_name(other), goral_role_name(role));
        int above = role_above((int)role);
        while (above >= 0 && joints[above] < 0)
            above = role_above(above);
        if (above >= 0 && !gr_is_within(s->tree, joints[role], joints[above]))
            return gr_fail(error, GORAL_ERROR_ARGUMENT, "%s (\"%s\") must be beneath %s (\"%s\")",
                           goral_role_name(role), name, goral_role_name((goral_role)above),
                           s->skeleton->joints[joints[above]].name);
        for (goral_role other = GORAL_ROLE_LEFT_SHOULDER; goral_role_name(other); other++) {
            // Roles of one limb are neighbours, in groups.
            int limb = ((int)other - GORAL_ROLE_LEFT_SHOULDER) / GR_LIMB_ROLES;
            bool is_later_in_limb =
                role >= other && (int)role < GORAL_ROLE_LEFT_SHOULDER + (limb + 1) * GR_LIMB_ROLES;
            if (!is_later_in_limb && gr_is_within(s->tree, joints[role], joints[other]))
                return gr_fail(error, GORAL_ERROR_ARGUMENT,
                               "%s (\"%s\") cannot be beneath %s (\"%s\")", goral_role_name(role),
                               name, goral_role_name(other),
                               s->skeleton->joints[joints[other]].name);
        }
    }
    return true;
}

static bool read_choice(gr_survey *s, goral_role_choice choice, goral_error *error) {
    const char *role = goral_role_name(choice.role);
    if (!role)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "%d is not a role", (int)choice.role);
    if (s->chosen[choice.role] != GR_UNCHOSEN)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "%s is chosen twice", role);
    if (!choice.joint || !*choice.joint) {
        s->chosen[choice.role] = -1;
        return gr_role_is_optional(choice.role) ||
               gr_fail(error, GORAL_ERROR_ARGUMENT, "%s cannot be left empty", role);
    }
    s->chosen[choice.role] = goral_skeleton_find_joint(s->skeleton, choice.joint, error);
    if (s->chosen[choice.role] < 0)
        gr_error_prefix(error, "%s", role);
    return s->chosen[choice.role] >= 0;
}

bool gr_read_choices(gr_survey *s, const goral_humanoid_desc *desc, goral_error *error) {
    for (int role = 0; role < GR_ROLE_COUNT; role++)
        s->chosen[role] = GR_UNCHOSEN;
    if (!gr_check_array("choices", desc->choices, desc->choice_count, GR_ROLE_COUNT, error))
        return false;
    bool ok = true;
    for (int32_t i = 0; ok && i < desc->choice_count; i++)
        ok = read_choice(s, desc->choices[i], error);
    if (ok && gr_check_roles(s, s->chosen, error))
        return true;
    gr_error_prefix(error, "choices");
    return false;
}
