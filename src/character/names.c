// The names of roles, and what the names that riggers use suggest.
#include "character/names.h"

#include "base/memory.h"

#include <string.h>

enum {
    MOST_LETTERS = 128 // of a name that are read
};

const char *goral_role_name(goral_role role) {
    static const char *const names[GR_ROLE_COUNT] = {
        "hips",          "spine",         "chest",         "upperChest",    "neck",
        "head",          "leftShoulder",  "leftUpperArm",  "leftLowerArm",  "leftHand",
        "rightShoulder", "rightUpperArm", "rightLowerArm", "rightHand",     "leftUpperLeg",
        "leftLowerLeg",  "leftFoot",      "leftToes",      "rightUpperLeg", "rightLowerLeg",
        "rightFoot",     "rightToes"};
    return (unsigned)role < GR_ROLE_COUNT ? names[role] : NULL;
}

#define BIT(kind) (1u << GORAL_ROLE_##kind)

// The first row with a stem in the name counts.
static const struct {
    const char *stems;
    uint32_t kinds;
} meanings[] = {
    {"thumb index middle ring pinky little finger palm slot armature", 0},
    {"toe ball", BIT(LEFT_TOES)},
    {"foot ankle", BIT(LEFT_FOOT)},
    {"thigh upleg upperleg femur", BIT(LEFT_UPPER_LEG)},
    {"shin calf knee lowerleg lowleg tibia", BIT(LEFT_LOWER_LEG)},
    {"leg", BIT(LEFT_UPPER_LEG) | BIT(LEFT_LOWER_LEG)},
    {"hand wrist", BIT(LEFT_HAND)},
    {"forearm lowerarm lowarm elbow", BIT(LEFT_LOWER_ARM)},
    {"arm shldr humerus", BIT(LEFT_UPPER_ARM)},
    {"shoulder clavicle collar", BIT(LEFT_SHOULDER)},
    {"head", BIT(HEAD)},
    {"neck", BIT(NECK)},
    {"hip pelvis", BIT(HIPS)},
    {"spine chest torso abdomen", BIT(SPINE) | BIT(CHEST) | BIT(UPPER_CHEST)},
};

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

// "rig:LeftUpLeg_2" gives the words " left up leg " and the letters "leftupleg".
static void split(const char *name, char *words, char *letters) {
    const char *colon = strrchr(name, ':');
    name = colon ? colon + 1 : name;
    *words++ = ' ';
    for (int i = 0; i < MOST_LETTERS && name[i]; i++) {
        char c = name[i];
        bool is_letter = is_upper(c) || is_lower(c);
        bool starts_word = is_upper(c) && i && (is_lower(name[i - 1]) || is_lower(name[i + 1]));
        if (!is_letter || starts_word)
            *words++ = ' ';
        if (is_letter)
            *words++ = *letters++ = (char)(is_upper(c) ? c - 'A' + 'a' : c);
    }
    *words++ = ' ';
    *words = *letters = '\0';
}

// Whether any item of the list is in the text: anywhere, or as a whole word.
static bool has_any(const char *text, const char *list, bool whole) {
    while (*list) {
        size_t length = strcspn(list, " ");
        for (const char *at = text; *at; at++)
            if (strncmp(at, list, length) == 0 &&
                (!whole || (at > text && at[-1] == ' ' && at[length] == ' ')))
                return true;
        list += length + (list[length] == ' ');
    }
    return false;
}

gr_hint gr_hint_of_name(const char *name) {
    char words[2 * MOST_LETTERS + 3] = "", letters[MOST_LETTERS + 1] = "";
    split(name ? name : "", words, letters);
    gr_hint hint = {
        .leftness = has_any(words, "l left", true) - has_any(words, "r right", true),
        .is_end = has_any(words, "end nub tip", true),
        .is_helper = has_any(words, "ik ctrl control pole target twist roll mch", true),
    };
    for (size_t i = 0; i < GR_COUNT_OF(meanings) && !hint.is_end && !hint.is_helper; i++) {
        if (has_any(letters, meanings[i].stems, false)) {
            hint.kinds = meanings[i].kinds;
            break;
        }
    }
    return hint;
}

gr_hint gr_hint_of_role(goral_role role) {
    int side = gr_side_of(role);
    return (gr_hint){.kinds = 1u << gr_kind_of(role), .leftness = side < 0 ? 0 : 1 - 2 * side};
}
