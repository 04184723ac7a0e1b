// The keys of a model and of an animator in a scene file.
#include "scene/animation/tables.h"

static const char *const role_names[GORAL_ROLE_RIGHT_TOES + 1] = {
    "hips",          "spine",         "chest",         "upperChest",    "neck",
    "head",          "leftShoulder",  "leftUpperArm",  "leftLowerArm",  "leftHand",
    "rightShoulder", "rightUpperArm", "rightLowerArm", "rightHand",     "leftUpperLeg",
    "leftLowerLeg",  "leftFoot",      "leftToes",      "rightUpperLeg", "rightLowerLeg",
    "rightFoot",     "rightToes"};
static const char *const fade_names[] = {"inertial", "cross"};
static const char *const root_motion_names[] = {"none", "travel", "ground", "full"};

static const goral_field role_fields[] = {
    {GORAL_FIELD(goral_role_choice, role, CHOICE), GR_CHOICES(role_names)},
    {GORAL_FIELD(goral_role_choice, joint, TEXT)},
};

enum {
    FIRST_CUE_FIELD = 1,
    ROLES_FIELD = 5
};

const goral_field gr_model_fields[] = {
    {"file", GORAL_FIELD_MODEL, .offset = offsetof(goral_model_desc, model)},
    [FIRST_CUE_FIELD] = {GORAL_FIELD(goral_model_desc, clip, TEXT)},
    {GORAL_OPTIONAL_FIELD(goral_model_desc, loop, BOOL)},
    {GORAL_OPTIONAL_FIELD(goral_model_desc, speed, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_model_desc, time, DOUBLE)},
    [ROLES_FIELD] = {GORAL_FIELD(goral_model_desc, roles, LIST), .keyed = true,
                     GR_ITEMS(role_fields, goral_role_choice, goral_model_desc, role_count)},
    {GORAL_OPTIONAL_FIELD(goral_model_desc, tint, COLOR)},
    {GORAL_FIELD(goral_model_desc, layer, INT)},
    {GORAL_FIELD(goral_model_desc, hidden, BOOL)},
    {GORAL_FIELD(goral_model_desc, wireframe, BOOL)},
    {GORAL_FIELD(goral_model_desc, no_shadow, BOOL)},
};

static const goral_field source_fields[] = {
    {"file", GORAL_FIELD_MODEL, .offset = offsetof(goral_clip_source, model)},
    {GORAL_FIELD(goral_clip_source, clip, TEXT)},
    {GORAL_FIELD(goral_clip_source, name, TEXT)},
    {GORAL_FIELD(goral_clip_source, roles, LIST), .keyed = true,
     GR_ITEMS(role_fields, goral_role_choice, goral_clip_source, role_count)},
};

static const goral_field clip_fields[] = {
    {GORAL_FIELD(goral_named_clip, clip, CLIP)},
    {GORAL_FIELD(goral_named_clip, name, TEXT)},
};

static const goral_field alias_fields[] = {
    {GORAL_FIELD(goral_joint_alias, name, TEXT)},
    {GORAL_FIELD(goral_joint_alias, joint, TEXT)},
};

static const goral_field parameter_fields[] = {
    {GORAL_FIELD(goral_parameter, name, TEXT)},
    {GORAL_FIELD(goral_parameter, value, FLOAT)},
    {GORAL_FIELD(goral_parameter, trigger, BOOL)},
};

static const goral_field point_fields[] = {
    {GORAL_FIELD(goral_blend_point, clip, TEXT)},
    {GORAL_FIELD(goral_blend_point, x, FLOAT)},
    {GORAL_FIELD(goral_blend_point, y, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_blend_point, speed, FLOAT)},
    {GORAL_FIELD(goral_blend_point, phase, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_blend_point, idle, BOOL)},
};

static const goral_field space_fields[] = {
    {GORAL_FIELD(goral_blend_space, name, TEXT)},
    {GORAL_FIELD(goral_blend_space, x, TEXT)},
    {GORAL_FIELD(goral_blend_space, y, TEXT)},
    {GORAL_FIELD(goral_blend_space, points, LIST), .keyed = true,
     GR_ITEMS(point_fields, goral_blend_point, goral_blend_space, point_count)},
    {GORAL_FIELD(goral_blend_space, smoothing, FLOAT)},
};

static const goral_field mask_fields[] = {
    {GORAL_FIELD(goral_joint_weight, joint, TEXT)},
    {GORAL_OPTIONAL_FIELD(goral_joint_weight, weight, FLOAT)},
};

static const goral_field layer_fields[] = {
    {GORAL_FIELD(goral_animation_layer, name, TEXT)},
    {GORAL_FIELD(goral_animation_layer, from, TEXT)},
    {GORAL_FIELD(goral_animation_layer, mask, LIST), .keyed = true,
     GR_ITEMS(mask_fields, goral_joint_weight, goral_animation_layer, mask_count)},
    {GORAL_FIELD(goral_animation_layer, additive, BOOL)},
    {GORAL_FIELD(goral_animation_layer, reference, TEXT)},
    {GORAL_OPTIONAL_FIELD(goral_animation_layer, weight, FLOAT)},
};

static const goral_field state_fields[] = {
    {GORAL_FIELD(goral_state, name, TEXT)},
    {GORAL_FIELD(goral_state, clip, TEXT)},
    {GORAL_FIELD(goral_state, layer, TEXT)},
    {GORAL_OPTIONAL_FIELD(goral_state, loop, BOOL)},
    {GORAL_OPTIONAL_FIELD(goral_state, speed, FLOAT)},
    {GORAL_FIELD(goral_state, speed_by, TEXT)},
};

static const goral_field transition_fields[] = {
    {GORAL_FIELD(goral_transition, from, TEXT)},
    {GORAL_FIELD(goral_transition, to, TEXT)},
    {GORAL_FIELD(goral_transition, when, TEXT)},
    {GORAL_OPTIONAL_FIELD(goral_transition, exit_time, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_transition, fade, FLOAT)},
    {GORAL_FIELD(goral_transition, fade_kind, CHOICE), GR_CHOICES(fade_names)},
    {GORAL_FIELD(goral_transition, in_phase, BOOL)},
};

static const goral_field event_fields[] = {
    {GORAL_FIELD(goral_graph_event, clip, TEXT)},
    {GORAL_FIELD(goral_graph_event, name, TEXT)},
    {GORAL_FIELD(goral_graph_event, time, FLOAT)},
};

static const goral_field value_fields[] = {
    {GORAL_FIELD(goral_parameter_value, parameter, TEXT)},
    {GORAL_FIELD(goral_parameter_value, value, FLOAT)},
};

static const goral_field playing_fields[] = {
    {GORAL_FIELD(goral_layer_playing, layer, TEXT)},
    {GORAL_FIELD(goral_layer_playing, clip, TEXT)},
    {GORAL_FIELD(goral_layer_playing, state, TEXT)},
    {GORAL_OPTIONAL_FIELD(goral_layer_playing, loop, BOOL)},
    {GORAL_FIELD(goral_layer_playing, fade_at_end, BOOL)},
    {GORAL_OPTIONAL_FIELD(goral_layer_playing, speed, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_layer_playing, weight, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_layer_playing, time, DOUBLE)},
    {GORAL_FIELD(goral_layer_playing, played, DOUBLE)},
};

#define GRAPH_FIELD(member, kind)                \
    .name = #member, .type = GORAL_FIELD_##kind, \
    .offset = offsetof(goral_animator_desc, graph.member)
#define GRAPH_LIST(member, count, fields, item) \
    GRAPH_FIELD(member, LIST), GR_ITEMS(fields, item, goral_animator_desc, graph.count)

enum {
    FIRST_START_FIELD = 12
};

const goral_field gr_animator_fields[] = {
    {GORAL_FIELD(goral_animator_desc, sources, LIST),
     GR_ITEMS(source_fields, goral_clip_source, goral_animator_desc, source_count)},
    {GRAPH_LIST(clips, clip_count, clip_fields, goral_named_clip)},
    {GRAPH_LIST(aliases, alias_count, alias_fields, goral_joint_alias), .keyed = true},
    {GRAPH_LIST(parameters, parameter_count, parameter_fields, goral_parameter), .keyed = true},
    {GRAPH_LIST(blend_spaces, blend_space_count, space_fields, goral_blend_space), .keyed = true},
    {GRAPH_LIST(layers, layer_count, layer_fields, goral_animation_layer), .keyed = true},
    {GRAPH_LIST(states, state_count, state_fields, goral_state), .keyed = true},
    {GRAPH_LIST(transitions, transition_count, transition_fields, goral_transition)},
    {GRAPH_LIST(events, event_count, event_fields, goral_graph_event)},
    {GRAPH_FIELD(root_motion, CHOICE), GR_CHOICES(root_motion_names)},
    {GRAPH_FIELD(root_joint, TEXT)},
    {GORAL_FIELD(goral_animator_desc, stays, BOOL)},
    [FIRST_START_FIELD] = {GORAL_FIELD(goral_animator_desc, values, LIST), .keyed = true,
                           GR_ITEMS(value_fields, goral_parameter_value, goral_animator_desc,
                                    value_count)},
    {GORAL_FIELD(goral_animator_desc, playing, LIST), .keyed = true,
     GR_ITEMS(playing_fields, goral_layer_playing, goral_animator_desc, playing_count)},
};

const gr_table gr_given_tables[] = {
    [GR_GIVEN_CUE] = {gr_model_fields + FIRST_CUE_FIELD, ROLES_FIELD - FIRST_CUE_FIELD,
                      sizeof(goral_model_desc)},
    [GR_GIVEN_ROLES] = {gr_model_fields + ROLES_FIELD, 1, sizeof(goral_model_desc)},
    [GR_GIVEN_SETUP] = {gr_animator_fields, FIRST_START_FIELD, sizeof(goral_animator_desc)},
    [GR_GIVEN_START] = {gr_animator_fields + FIRST_START_FIELD,
                        GR_ANIMATOR_FIELDS - FIRST_START_FIELD, sizeof(goral_animator_desc)},
};
