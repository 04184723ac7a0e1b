// Describes a model's humanoid rig, or why it has none.
#include "info_humanoid.h"

#include "report.h"

#include <string.h>

enum {
    ROLE_COUNT = GORAL_ROLE_RIGHT_TOES + 1
};

static bool read_choice(const char *word, goral_role_choice *choice, goral_error *error) {
    size_t length = strcspn(word, "=");
    if (!word[length])
        return fail(error, "--role %s: write it as ROLE=JOINT", word);
    for (goral_role role = 0; goral_role_name(role); role++) {
        if (strlen(goral_role_name(role)) == length &&
            !strncmp(goral_role_name(role), word, length)) {
            *choice = (goral_role_choice){role, word + length + 1};
            return true;
        }
    }
    (void)fail(error, "--role %s: no such role; the roles are", word);
    for (goral_role role = 0; goral_role_name(role); role++)
        append(error, "%s %s", role ? "," : "", goral_role_name(role));
    return false;
}

bool info_humanoid_judge(const document *file, word_list roles, rig_verdict *verdict,
                         goral_error *error) {
    *verdict = (rig_verdict){0};
    if (!file->model)
        return !roles.count || fail(error, "%s: --role is for a model", file->path);
    if (roles.count > ROLE_COUNT)
        return fail(error, "--role is given %d times, and there are %d roles", roles.count,
                    ROLE_COUNT);
    goral_role_choice choices[ROLE_COUNT];
    for (int i = 0; i < roles.count; i++)
        if (!read_choice(roles.items[i], &choices[i], error))
            return false;
    goral_humanoid_desc desc = {
        .model = file->model, .choices = choices, .choice_count = roles.count};
    verdict->humanoid = goral_humanoid_create(&desc, &verdict->reason);
    return verdict->humanoid || verdict->reason.code == GORAL_ERROR_UNSUPPORTED ||
           verdict->reason.code == GORAL_ERROR_LIMIT ||
           fail(error, "%s: %s", file->path, verdict->reason.message);
}

// As "+Z" if it is within a few degrees of an axis.
static void print_direction(const char *before, goral_vec3 v) {
    const float parts[] = {v.x, v.y, v.z};
    for (int i = 0; i < 3; i++) {
        if (fabsf(parts[i]) > 0.995f) {
            printf("%s%c%c", before, parts[i] < 0 ? '-' : '+', "XYZ"[i]);
            return;
        }
    }
    printf("%s(%.2f, %.2f, %.2f)", before, v.x, v.y, v.z);
}

void info_humanoid_text(const rig_verdict *verdict) {
    printf("\nRig\n  ");
    if (!verdict->humanoid) {
        print_name(verdict->reason.message);
        putchar('\n');
        return;
    }
    goral_humanoid_info info = goral_humanoid_get_info(verdict->humanoid);
    printf("a humanoid, %.3g high, with legs of %.3g", info.height, info.leg_length);
    print_direction("; up is ", info.up);
    print_direction(", and it faces ", info.facing);
    print_direction("\n  knees: left ", info.knee_directions[0]);
    print_direction(", right ", info.knee_directions[1]);
    print_direction("\n  elbows: left ", info.elbow_directions[0]);
    print_direction(", right ", info.elbow_directions[1]);
    putchar('\n');
    for (goral_role role = 0; goral_role_name(role); role++) {
        int32_t joint = goral_humanoid_joint(verdict->humanoid, role);
        printf("  %s: ", goral_role_name(role));
        if (joint < 0) {
            puts("none");
            continue;
        }
        const char *name = goral_skeleton_joint(info.skeleton, joint)->name;
        print_name(name);
        printf("%s#%d\n", *name ? " " : "", joint);
    }
}

static void write_sides(json *out, const char *key, const goral_vec3 sides[2]) {
    json_begin_object(out, key);
    json_vec3(out, "left", sides[0]);
    json_vec3(out, "right", sides[1]);
    json_end_object(out);
}

void info_humanoid_json(json *out, const rig_verdict *verdict) {
    if (!verdict->humanoid) {
        json_text(out, "not_humanoid", verdict->reason.message);
        return;
    }
    goral_humanoid_info info = goral_humanoid_get_info(verdict->humanoid);
    json_begin_object(out, "humanoid");
    json_float(out, "height", info.height);
    json_float(out, "leg_length", info.leg_length);
    json_vec3(out, "up", info.up);
    json_vec3(out, "facing", info.facing);
    write_sides(out, "knee_directions", info.knee_directions);
    write_sides(out, "elbow_directions", info.elbow_directions);
    json_begin_object(out, "roles");
    for (goral_role role = 0; goral_role_name(role); role++) {
        int32_t joint = goral_humanoid_joint(verdict->humanoid, role);
        if (joint < 0)
            continue;
        json_begin_object(out, goral_role_name(role));
        json_int(out, "node", joint);
        json_text(out, "name", goral_skeleton_joint(info.skeleton, joint)->name);
        json_end_object(out);
    }
    json_end_object(out);
    json_end_object(out);
}
