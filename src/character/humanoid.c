// Makes a humanoid of a rig, and says what it is.
#include "character/humanoid.h"

#include "base/numbers.h"
#include "character/choices.h"
#include "character/roles.h"
#include "character/stance.h"

enum {
    FEWEST_JOINTS = 13, // the roles that are required
    MOST_JOINTS = 4096,
};

static void empty(void *block) {
    goral_humanoid *humanoid = block;
    gr_arena_free(&humanoid->arena);
    gr_shared_release(humanoid->info.skeleton);
}

static const goral_skeleton *skeleton_of(const goral_humanoid_desc *desc, goral_error *error) {
    if (!desc || (!desc->model && !desc->skeleton)) {
        gr_error_set(error, GORAL_ERROR_ARGUMENT, "a humanoid needs a model or a skeleton");
        return NULL;
    }
    const goral_skeleton *skeleton =
        desc->model ? goral_model_skeleton(desc->model) : desc->skeleton;
    int32_t count = goral_skeleton_joint_count(skeleton);
    if (desc->skeleton && desc->skeleton != skeleton)
        gr_error_set(error, GORAL_ERROR_ARGUMENT, "skeleton is not that of the model");
    else if (count < FEWEST_JOINTS)
        gr_error_set(error, GORAL_ERROR_UNSUPPORTED,
                     "not a humanoid: a trunk, a head and four limbs need %d joints, and it has %d",
                     FEWEST_JOINTS, count);
    else if (count > MOST_JOINTS)
        gr_error_set(error, GORAL_ERROR_LIMIT, "a humanoid has at most %d joints, and this has %d",
                     MOST_JOINTS, count);
    else
        return skeleton;
    return NULL;
}

// A joint whose name is missing or shared goes by its number.
static bool name_roles(goral_humanoid *h) {
    h->info.aliases = h->aliases;
    for (goral_role role = 0; goral_role_name(role); role++) {
        int32_t joint = h->joints[role];
        if (joint < 0)
            continue;
        const char *name = h->info.skeleton->joints[joint].name;
        if (!*name || goral_skeleton_find_joint(h->info.skeleton, name, NULL) != joint)
            name = gr_arena_format(&h->arena, "#%d", joint);
        if (!name)
            return false;
        h->aliases[h->info.alias_count++] = (goral_joint_alias){goral_role_name(role), name};
    }
    return true;
}

static bool build(goral_humanoid *h, const goral_humanoid_desc *desc, gr_arena *scratch,
                  goral_error *error) {
    gr_survey survey = {.skeleton = h->info.skeleton, .model = desc->model, .tree = &h->tree};
    if (!gr_lineage_init(&h->tree, survey.skeleton, &h->arena))
        return gr_out_of_memory(error);
    if (!gr_read_choices(&survey, desc, error))
        return false;
    if (!gr_survey_take(&survey, scratch))
        return gr_out_of_memory(error);
    return gr_find_roles(&survey, h->joints, scratch, error) &&
           gr_stand(h, &survey, scratch, error) &&
           ((name_roles(h) && gr_physique_measure(h, &survey, scratch)) || gr_out_of_memory(error));
}

goral_humanoid *goral_humanoid_create(const goral_humanoid_desc *desc, goral_error *error) {
    const goral_skeleton *skeleton = skeleton_of(desc, error);
    if (!skeleton)
        return NULL;
    goral_humanoid *humanoid = gr_shared_create(&desc->allocator, sizeof *humanoid, empty);
    if (!humanoid) {
        gr_out_of_memory(error);
        return NULL;
    }
    humanoid->arena.allocator = desc->allocator;
    humanoid->info.skeleton = goral_skeleton_retain(skeleton);
    gr_arena scratch = {.allocator = desc->allocator};
    bool built = build(humanoid, desc, &scratch, error);
    gr_arena_free(&scratch);
    if (built)
        return humanoid;
    goral_humanoid_release(humanoid);
    return NULL;
}

goral_humanoid *goral_humanoid_retain(const goral_humanoid *humanoid) {
    return gr_shared_retain(humanoid);
}

void goral_humanoid_release(goral_humanoid *humanoid) {
    gr_shared_release(humanoid);
}

int32_t goral_humanoid_joint(const goral_humanoid *humanoid, goral_role role) {
    return humanoid && goral_role_name(role) ? humanoid->joints[role] : -1;
}

goral_humanoid_info goral_humanoid_get_info(const goral_humanoid *humanoid) {
    return humanoid ? humanoid->info : (goral_humanoid_info){0};
}

bool gr_check_standing(const goral_humanoid *humanoid, goral_transform *transform,
                       goral_error *error) {
    const float shortest = 0.02f, longest = 200; // metres, for a leg
    goral_vec3 scale = transform->scale;
    if (!gr_check_numbers("transform", transform, 1, sizeof *transform, error))
        return false;
    if (!(scale.y > 0) ||
        GR_MAX(fabsf(scale.x - scale.y), fabsf(scale.z - scale.y)) > 0.01f * scale.y)
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "its scale is %g, %g, %g, and must be even and above zero", (double)scale.x,
                       (double)scale.y, (double)scale.z);
    float leg = humanoid ? humanoid->info.leg_length * scale.y : 1;
    transform->rotation = goral_quat_normalize(transform->rotation);
    return (leg >= shortest && leg <= longest) ||
           gr_fail(error, GORAL_ERROR_ARGUMENT,
                   "its legs are %g m long, and must be from %g to %g; give it a scale",
                   (double)leg, (double)shortest, (double)longest);
}
