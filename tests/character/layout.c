// Draws a rig's plan from a seed, and lays its nodes out in a T-pose.
#include "rig.h"

#include <stdio.h>

rig_plan plain_plan(void) {
    return (rig_plan){.thigh = 0.44f,
                      .shin = 0.42f,
                      .ankle = 0.08f,
                      .foot = 0.14f,
                      .hip_width = 0.18f,
                      .trunk = 0.52f,
                      .shoulder_width = 0.36f,
                      .upper_arm = 0.29f,
                      .forearm = 0.26f,
                      .hand = 0.18f,
                      .neck = 0.15f,
                      .skull = 0.2f,
                      .spine_joints = 3,
                      .neck_joints = 1,
                      .fingers = FINGERS,
                      .collars = true,
                      .toes = true,
                      .ends = true,
                      .root = true,
                      .unit = 1,
                      .frame = goral_quat_identity(),
                      .names = TRUE_NAMES};
}

static bool one_in(test_random *random, uint32_t times) {
    return random_below(random, times) == 0;
}

static void vary_proportions(rig_plan *p, test_random *random) {
    float legs = random_between(random, 0.55f, 1.25f), arms = random_between(random, 0.8f, 1.2f);
    p->thigh *= legs * random_between(random, 0.85f, 1.15f);
    p->shin *= legs * random_between(random, 0.85f, 1.15f);
    p->upper_arm *= arms * sqrtf(legs) * random_between(random, 0.85f, 1.15f);
    p->forearm *= arms * sqrtf(legs) * random_between(random, 0.85f, 1.15f);
    float *others[] = {&p->ankle,          &p->foot, &p->hip_width, &p->trunk,
                       &p->shoulder_width, &p->hand, &p->neck};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        *others[i] *= random_between(random, 0.75f, 1.25f);
    p->skull *= random_between(random, 0.9f, 2.5f);
}

rig_plan varied_plan(uint64_t seed) {
    static const float units[] = {1, 1, 100, 39.37f, 0.01f, 1000};
    test_random random = {seed};
    rig_plan p = plain_plan();
    p.seed = seed;
    vary_proportions(&p, &random);
    p.spine_joints = 1 + (int)random_below(&random, 5);
    p.neck_joints = (int)random_below(&random, 3);
    p.fingers = one_in(&random, 3) ? 0 : 3 + (int)random_below(&random, 3);
    p.twists = one_in(&random, 2) ? 0 : 1 + (int)random_below(&random, 2);
    bool *even[] = {&p.twists_in_line, &p.ends, &p.root, &p.odd_axes, &p.skinned};
    for (size_t i = 0; i < COUNT_OF(even); i++)
        *even[i] = one_in(&random, 2);
    bool *rare[] = {&p.palm_bones, &p.pelvis_bones, &p.tail,       &p.hair,
                    &p.skirt,      &p.face,         &p.ik_helpers, &p.scaled_joints};
    for (size_t i = 0; i < COUNT_OF(rare); i++)
        *rare[i] = one_in(&random, 4);
    p.collars = !one_in(&random, 4);
    p.toes = !one_in(&random, 4);
    p.mirrored = one_in(&random, 8);
    p.feet_apart = one_in(&random, 6);
    p.no_hands = p.fingers > 3 && one_in(&random, 8);
    p.root |= p.feet_apart || p.ik_helpers;
    p.ends |= !p.toes && !p.skinned; // or nothing would show which way it faces
    p.droop = one_in(&random, 2) ? 0 : random_between(&random, 0.5f, 1.2f);
    p.elbow_bend = one_in(&random, 2) ? 0 : random_between(&random, 0, 0.6f);
    p.knee_bend = one_in(&random, 2) ? 0 : random_between(&random, 0, 0.3f);
    p.unit = units[random_below(&random, COUNT_OF(units))];
    p.frame = turn_about(0, 1, 0, (float)random_below(&random, 4) * GORAL_PI / 2);
    if (one_in(&random, 2))
        p.frame = goral_quat_mul(turn_about(1, 0, 0, GORAL_PI / 2), p.frame);
    p.names = (naming)random_below(&random, 3);
    return p;
}

rig_plan telling_plan(uint64_t seed) {
    rig_plan p = varied_plan(seed);
    p.skinned |= p.names != TRUE_NAMES;
    return p;
}

// What is added next is on this side. Its places are given as if on the left.
typedef struct layout {
    rig *r;
    const rig_plan *p;
    int side; // -1 for the middle
} layout;

static goral_vec3 moved(goral_vec3 at, float x, float y, float z) {
    return goral_vec3_add(at, (goral_vec3){x, y, z});
}

static int add(layout *l, const char *name, int parent, goral_vec3 at, goral_vec3 tip,
               float girth) {
    assert_true(l->r->count < MOST_NODES);
    goral_vec3 mirror = {l->side == 1 ? -1.0f : 1.0f, 1, 1};
    rig_node *node = &l->r->nodes[l->r->count];
    *node = (rig_node){.parent = parent,
                       .carrier = parent,
                       .role = -1,
                       .finger = -1,
                       .at = goral_vec3_mul(at, mirror),
                       .tip = goral_vec3_mul(tip, mirror),
                       .girth = girth};
    const char *side = l->side < 0 ? "" : l->side ? "Right" : "Left";
    snprintf(node->name, sizeof node->name, "%s%s", side, name);
    return l->r->count++;
}

static int cast(layout *l, goral_role left, int node) {
    goral_role role = sided(left, l->side == 1);
    l->r->nodes[node].role = (int)role;
    l->r->roles[role] = node;
    return node;
}

static int add_marker(layout *l, const char *name, int parent, goral_vec3 at) {
    int node = add(l, name, parent, at, at, 0);
    l->r->nodes[node].is_end = true;
    return node;
}

static int add_end(layout *l, int parent, goral_vec3 at) {
    return l->p->ends ? add_marker(l, "_end", parent, at) : -1;
}

// Equal bones from `at` to `tip`. Returns the last.
static int add_chain(layout *l, const char *name, int parent, goral_vec3 at, goral_vec3 tip,
                     int count, float girth) {
    for (int i = 0; i < count; i++)
        parent = add(l, name, parent, goral_vec3_lerp(at, tip, (float)i / (float)count),
                     goral_vec3_lerp(at, tip, (float)(i + 1) / (float)count), girth);
    return parent;
}

// Returns what the next bone hangs from.
static int add_limb_bone(layout *l, goral_role role, const char *name, int parent, goral_vec3 at,
                         goral_vec3 tip) {
    int bone = cast(l, role, add(l, name, parent, at, tip, 0.05f)), last = bone;
    for (int i = 1; i <= l->p->twists; i++) {
        goral_vec3 place = goral_vec3_lerp(at, tip, (float)i / (float)(l->p->twists + 1));
        int twist = add(l, "Twist", last, place, tip, 0.05f);
        last = l->p->twists_in_line ? twist : bone;
    }
    return last;
}

static void add_leg(layout *l, int root, int hips, float height) {
    const rig_plan *p = l->p;
    goral_vec3 hip = {p->hip_width / 2, height, 0}, knee = moved(hip, 0, -p->thigh, 0);
    goral_vec3 ankle = moved(knee, 0, -p->shin, 0), ball = {hip.x, 0, p->foot};
    goral_vec3 tip = moved(ball, 0, 0, 0.45f * p->foot);
    if (p->pelvis_bones)
        hips = add(l, "HipJoint", hips, moved(hip, -0.8f * hip.x, 0.04f, 0), hip, 0.04f);
    int thigh = add_limb_bone(l, GORAL_ROLE_LEFT_UPPER_LEG, "UpLeg", hips, hip, knee);
    int shin = add_limb_bone(l, GORAL_ROLE_LEFT_LOWER_LEG, "Leg", thigh, knee, ankle);
    int foot =
        cast(l, GORAL_ROLE_LEFT_FOOT, add(l, "Foot", shin, ankle, p->toes ? ball : tip, 0.04f));
    add_end(l,
            p->toes ? cast(l, GORAL_ROLE_LEFT_TOES, add(l, "ToeBase", foot, ball, tip, 0.04f))
                    : foot,
            tip);
    if (p->feet_apart) {
        l->r->nodes[foot].parent = root;
        add_end(l, shin, ankle);
    }
    if (p->ik_helpers) {
        goral_vec3 heel = {hip.x, 0, -0.05f}, pole = moved(knee, 0, 0, 0.5f);
        int roll = add(l, "ToeRoll", add(l, "HeelRoll", root, heel, tip, 0), tip, ball, 0);
        if (!p->feet_apart)
            add_end(l, add(l, "FootIK", roll, ankle, ball, 0), ball);
        add_end(l, add(l, "KneePole", root, pole, pole, 0), moved(pole, 0, 0, 0.1f));
    }
}

static void add_finger(layout *l, int palm, goral_vec3 wrist, int number) {
    static const char *const names[] = {"Thumb", "Index", "Middle", "Ring", "Pinky"};
    static const float lengths[] = {0.42f, 0.47f, 0.5f, 0.47f, 0.38f};
    float size = l->p->hand, across = (0.3f - 0.12f * (float)number) * size;
    goral_vec3 at = number ? moved(wrist, 0.5f * size, 0, across)
                           : moved(wrist, 0.13f * size, -0.05f * size, 0.14f * size);
    goral_vec3 along = number ? (goral_vec3){1, 0, 0} : (goral_vec3){0.7f, -0.3f, 0.65f};
    goral_vec3 tip = goral_vec3_add(at, goral_vec3_scale(along, lengths[number] * size));
    if (number && l->p->palm_bones)
        palm = add(l, "Palm", palm, moved(wrist, 0.15f * size, 0, across / 2), at, 0.01f);
    int last = add_chain(l, names[number], palm, at, tip, 3, 0.008f);
    int *nodes = l->r->fingers[l->side][number];
    for (int i = 0; i < 3; i++) {
        nodes[i] = last - 2 + i;
        l->r->nodes[nodes[i]].finger = l->side * FINGERS + number;
    }
    nodes[3] = add_end(l, last, tip);
}

static void add_arm(layout *l, int root, int chest, float height) {
    const rig_plan *p = l->p;
    goral_vec3 shoulder = {p->shoulder_width / 2, height, 0};
    goral_vec3 elbow = moved(shoulder, p->upper_arm, 0, 0), wrist = moved(elbow, p->forearm, 0, 0);
    goral_vec3 tip = moved(wrist, p->fingers ? p->hand / 2 : p->hand, 0, 0);
    if (p->collars)
        chest =
            cast(l, GORAL_ROLE_LEFT_SHOULDER,
                 add(l, "Shoulder", chest, (goral_vec3){0.03f, height, 0.02f}, shoulder, 0.04f));
    int upper = add_limb_bone(l, GORAL_ROLE_LEFT_UPPER_ARM, "Arm", chest, shoulder, elbow);
    int palm = add_limb_bone(l, GORAL_ROLE_LEFT_LOWER_ARM, "ForeArm", upper, elbow, wrist);
    if (p->no_hands)
        palm = l->r->roles[sided(GORAL_ROLE_LEFT_LOWER_ARM, l->side)];
    else
        palm = cast(l, GORAL_ROLE_LEFT_HAND, add(l, "Hand", palm, wrist, tip, 0.03f));
    for (int i = 0; i < p->fingers; i++)
        add_finger(l, palm, wrist, i);
    if (!p->fingers)
        add_end(l, palm, tip);
    if (p->ik_helpers) {
        goral_vec3 pole = moved(elbow, 0, 0, -0.4f);
        add_end(l, add(l, "HandIK", root, wrist, tip, 0), tip);
        add(l, "ElbowPole", root, pole, pole, 0);
    }
}

// Pigtails as long as arms, and a skirt as long as legs, are there to be mistaken for them.
static void add_trimmings(layout *l, int hips, int head) {
    const rig_plan *p = l->p;
    goral_vec3 skull = l->r->nodes[head].at, waist = l->r->nodes[hips].at;
    if (p->hair) {
        goral_vec3 at = moved(skull, 0.1f, 0.7f * p->skull, -0.05f);
        goral_vec3 tip = moved(at, 0.15f, -0.7f, -0.1f);
        add_end(l, add_chain(l, "Hair", head, at, tip, 3 + (int)(p->seed % 3), 0.03f), tip);
    }
    if (p->face)
        add(l, "Eye", head, moved(skull, 0.035f, 0.4f * p->skull, 0.08f),
            moved(skull, 0.035f, 0.4f * p->skull, 0.1f), 0.01f);
    for (int i = -1; p->skirt && i <= 1; i++) {
        goral_vec3 out = {i ? 0.5f : 1, 0, 0.85f * (float)i};
        goral_vec3 at = goral_vec3_add(waist, goral_vec3_scale(out, 0.7f * p->hip_width));
        goral_vec3 tip = moved(at, 0.15f * out.x, -0.85f * waist.y, 0.15f * out.z);
        add_end(l, add_chain(l, "Skirt", hips, at, tip, 3 + (int)(p->seed % 2), 0.02f), tip);
    }
}

static int add_spine(layout *l, int hips, float top) {
    int count = l->p->spine_joints;
    int chest =
        add_chain(l, "Spine", hips, l->r->nodes[hips].tip, (goral_vec3){0, top, 0}, count, 0.12f);
    cast(l, GORAL_ROLE_SPINE, chest - count + 1);
    if (count > 1)
        cast(l, GORAL_ROLE_CHEST, chest - (count - 1) / 2);
    if (count > 2)
        cast(l, GORAL_ROLE_UPPER_CHEST, chest);
    return chest;
}

void lay_out(rig *r) {
    const rig_plan *p = &r->plan;
    layout l = {r, p, -1};
    memset(r->roles, -1, sizeof r->roles);
    memset(r->fingers, -1, sizeof r->fingers);
    float hip = p->ankle + p->shin + p->thigh, shoulder = hip + p->trunk;
    goral_vec3 origin = {0, 0, 0}, pelvis = {0, hip + 0.05f, 0};
    int root = add_marker(&l, "Armature", -1, origin);
    if (p->root)
        root = add(&l, "Root", root, origin, origin, 0);
    int hips =
        cast(&l, GORAL_ROLE_HIPS, add(&l, "Hips", root, pelvis, moved(pelvis, 0, 0.08f, 0), 0.12f));
    goral_vec3 nape = {0, shoulder + 0.3f * p->neck, 0}, skull = {0, shoulder + p->neck, 0.01f};
    goral_vec3 crown = moved(skull, 0, p->skull, 0);
    int chest = add_spine(&l, hips, nape.y);
    int neck = add_chain(&l, "Neck", chest, nape, skull, p->neck_joints, 0.04f);
    if (p->neck_joints)
        cast(&l, GORAL_ROLE_NECK, neck - p->neck_joints + 1);
    int head = cast(&l, GORAL_ROLE_HEAD, add(&l, "Head", neck, skull, crown, 0.45f * p->skull));
    add_end(&l, head, crown);
    if (p->face)
        add(&l, "Jaw", head, moved(skull, 0, 0.02f, 0.03f), moved(skull, 0, 0, 0.1f), 0.02f);
    if (p->tail)
        add_chain(&l, "Tail", hips, moved(pelvis, 0, -0.03f, -0.1f), moved(pelvis, 0, -0.4f, -0.8f),
                  6, 0.03f);
    for (l.side = 0; l.side < 2; l.side++) {
        add_leg(&l, root, hips, hip);
        add_arm(&l, root, chest, shoulder);
        add_trimmings(&l, hips, head);
    }
}
