// The evidence from which a rig's roles are found: its shape, its flesh and its names.
#ifndef GR_CHARACTER_SURVEY_H
#define GR_CHARACTER_SURVEY_H

#include "character/figure.h"
#include "character/names.h"

// A vertex, in the space of the joint that moves it most.
typedef struct gr_flesh {
    int32_t joint;
    goral_vec3 pin;
    int32_t other; // the joint that moves it next most
    float other_share;
} gr_flesh;

typedef struct gr_joint_facts {
    gr_hint hint;
    bool is_bone;    // it could have a role: it is no attached mesh, camera or mere pivot
    bool is_skinned; // it is in a skin
    int32_t bones;   // it and those beneath it
    int32_t chains;  // its children that have bones beneath them in turn
    int32_t heir;    // the child with the most bones, or -1
    int32_t vertices, vertices_within;
    float bulk;       // the size of its own flesh
    goral_vec3 heart; // the middle of that, or the joint itself
    goral_vec3 far;   // about where it and all beneath it end
    float swing;      // the most that the rest pose or a clip turns its bone aside, as a chord
} gr_joint_facts;

enum {
    GR_UNCHOSEN = -2
};

typedef struct gr_survey {
    const goral_skeleton *skeleton;
    const goral_model *model; // may be null
    const gr_lineage *tree;
    gr_figure shape; // as it was skinned, or else at rest
    gr_joint_facts *joints;
    gr_flesh *flesh;
    int32_t flesh_count;
    int32_t chosen[GR_ROLE_COUNT]; // by the user: a joint, -1 for none, or GR_UNCHOSEN
    bool trusts_names;
} gr_survey;

// Fills in the rest from the first three fields and `chosen`. False if out of memory.
bool gr_survey_take(gr_survey *survey, gr_arena *arena);

// Whether the joint only marks where its parent's bone ends.
bool gr_is_end(const gr_survey *survey, int32_t joint);

// What speaks against a joint having a role of that kind, apart from where it is. Costs are in
// squared standard deviations, and this one is below zero if the evidence is for it.
float gr_role_cost(const gr_survey *survey, int32_t joint, goral_role kind);

#define GR_CHOICE_COST 100.0f // of going against the user

#endif
