// Finds a humanoid's fingers, and lays its hands flat.
#include "character/hands.h"

#include "character/measures.h"

enum {
    LONGEST_CHAIN = GR_FINGER_JOINTS + 2, // with a bone in the palm, and an end
    MOST_CHAINS = 16,
};

// Over the length of the lower arm.
static const float LONGEST_FINGER = 1.5f, AT_THE_WRIST = 0.12f;
// Cosines, within which a hand is taken as straight, and as rolled rightly by its thumb alone.
static const float STRAIGHT_HAND = 0.96f, LEVEL_THUMB = 0.6f;
// Where a thumb points, for each unit outwards.
static const float THUMB_FORWARD = 0.9f, THUMB_DOWN = 0.4f;

typedef struct chain {
    int32_t joints[LONGEST_CHAIN];
    int32_t count;
    float key; // to be sorted by
} chain;

static void sort_chains(chain *chains, int32_t count) {
    for (int32_t i = 1; i < count; i++)
        for (int32_t k = i; k > 0 && chains[k].key < chains[k - 1].key; k--)
            GR_SWAP(chains[k], chains[k - 1]);
}

// The unbranched run of bones that ends at `leaf`, with its length from the wrist as its key.
static chain chain_to(const gr_survey *s, int32_t palm, goral_vec3 wrist, int32_t leaf) {
    chain c = {{leaf}, 1, 0};
    for (int32_t up = s->tree->parents[leaf]; up != palm && s->joints[up].bones <= c.count + 1;
         up = s->tree->parents[up]) {
        if (!s->joints[up].is_bone)
            continue;
        if (c.count == LONGEST_CHAIN)
            return (chain){.count = 0};
        c.key += gr_figure_distance(&s->shape, up, c.joints[c.count - 1]);
        c.joints[c.count++] = up;
    }
    for (int32_t i = 0; i < c.count / 2; i++)
        GR_SWAP(c.joints[i], c.joints[c.count - 1 - i]);
    c.key += goral_vec3_distance(gr_figure_at(&s->shape, c.joints[0]), wrist);
    return c;
}

static gr_finger finger_of(const gr_survey *s, const chain *c, goral_vec3 wrist, float near,
                           bool is_thumb) {
    int32_t first = 0, last = c->count;
    while (last > 1 && gr_is_end(s, c->joints[last - 1]))
        last--;
    // A first bone that is the longest by far, or starts at the wrist, is part of the palm.
    if (!is_thumb && last > 1) {
        float lead = goral_vec3_distance(gr_figure_at(&s->shape, c->joints[0]), wrist);
        first = lead < near || (last > GR_FINGER_JOINTS &&
                                lead < gr_figure_distance(&s->shape, c->joints[0], c->joints[1]));
    }
    gr_finger finger = {.count = GR_MIN(last - first, GR_FINGER_JOINTS)};
    for (int32_t i = 0; i <= finger.count; i++)
        finger.joints[i] = first + i < c->count ? c->joints[first + i] : -1;
    return finger;
}

// The thumb is the shortest, and the others are in order of their distance from it.
static void find_fingers(goral_humanoid *h, const gr_survey *s, int side) {
    gr_arm *arm = &h->arms[side];
    int32_t palm = gr_palm_joint(h, side), elbow = gr_arm_joints(h, side)[1], count = 0;
    goral_vec3 wrist = gr_figure_point(&s->shape, elbow, arm->wrist);
    float forearm = goral_vec3_distance(wrist, gr_figure_at(&s->shape, elbow));
    chain chains[MOST_CHAINS];
    for (int32_t i = 1; i < s->tree->size[palm] && count < MOST_CHAINS; i++) {
        int32_t joint = s->tree->order[s->tree->place[palm] + i];
        if (!s->joints[joint].is_bone || s->joints[joint].bones > 1)
            continue;
        chains[count] = chain_to(s, palm, wrist, joint);
        count += chains[count].count > 1 && chains[count].key < LONGEST_FINGER * forearm;
    }
    if (count < 2)
        return;
    sort_chains(chains, count);
    for (int32_t i = 1; i < count; i++)
        chains[i].key = gr_figure_distance(&s->shape, chains[0].joints[1], chains[i].joints[1]);
    sort_chains(chains + 1, count - 1);
    arm->finger_count = GR_MIN(count, GR_MOST_FINGERS);
    for (int32_t i = 0; i < arm->finger_count; i++)
        arm->fingers[i] = finger_of(s, &chains[i], wrist, AT_THE_WRIST * forearm, i == 0);
}

// Its first joint, or its second if it shares that place with its neighbour.
static goral_vec3 knuckle(const goral_humanoid *h, const gr_arm *arm, int32_t finger) {
    const int32_t *joints = arm->fingers[finger].joints;
    if (arm->finger_count < 3 || joints[1] < 0)
        return gr_figure_at(&h->stand, joints[0]);
    float apart =
        gr_figure_distance(&h->stand, arm->fingers[1].joints[0], arm->fingers[2].joints[0]);
    bool is_shared = apart < AT_THE_WRIST * gr_figure_distance(&h->stand, joints[0], joints[1]);
    return gr_figure_at(&h->stand, joints[is_shared]);
}

// The turn that would lay the hand along the arm with its palm down.
static goral_quat flattening(const goral_humanoid *h, int side) {
    const gr_arm *arm = &h->arms[side];
    goral_vec3 wrist = gr_figure_point(&h->stand, gr_arm_joints(h, side)[1], arm->wrist);
    goral_vec3 out = gr_outward(h, side), along = {0, 0, 0};
    for (int32_t i = 1; i < arm->finger_count; i++)
        along = goral_vec3_add(along, goral_vec3_sub(knuckle(h, arm, i), wrist));
    goral_quat swing = gr_cosine(along, out) < STRAIGHT_HAND && gr_arm_joints(h, side)[2] >= 0
                           ? goral_quat_between(along, out)
                           : goral_quat_identity();
    const gr_finger *thumb = &arm->fingers[0];
    int32_t thumb_end = thumb->joints[thumb->count - (thumb->joints[thumb->count] < 0)];
    bool has_knuckles = arm->finger_count > 2;
    goral_vec3 front = goral_quat_rotate(
        swing, has_knuckles
                   ? goral_vec3_sub(knuckle(h, arm, 1), knuckle(h, arm, arm->finger_count - 1))
                   : goral_vec3_sub(gr_figure_at(&h->stand, thumb_end), wrist));
    if (!has_knuckles && gr_cosine(v_across(front, out), h->info.facing) > LEVEL_THUMB)
        return swing;
    return goral_quat_mul(gr_twist(out, front, h->info.facing), swing);
}

void gr_stand_hand(goral_humanoid *h, const gr_survey *s, int side) {
    gr_arm *arm = &h->arms[side];
    arm->palm = goral_quat_identity();
    find_fingers(h, s, side);
    if (!arm->finger_count)
        return;
    for (int32_t i = 0; i < arm->finger_count; i++)
        for (int32_t k = 0; k < arm->fingers[i].count; k++)
            h->stand.local[arm->fingers[i].joints[k]].rotation =
                s->shape.local[arm->fingers[i].joints[k]].rotation;
    gr_figure_place_branch(&h->stand, gr_palm_joint(h, side));
    if (gr_arm_joints(h, side)[2] >= 0)
        gr_figure_turn(&h->stand, gr_palm_joint(h, side), flattening(h, side));
    else
        arm->palm = goral_quat_conjugate(flattening(h, side));
    goral_vec3 out = gr_outward(h, side);
    goral_vec3 thumb = v_step(v_step(out, h->info.facing, THUMB_FORWARD), h->info.up, -THUMB_DOWN);
    for (int32_t i = 0; i < arm->finger_count; i++) {
        const int32_t *joints = arm->fingers[i].joints;
        goral_vec3 along = goral_quat_rotate(arm->palm, i ? out : thumb);
        for (int32_t k = 0; k < arm->fingers[i].count && joints[k + 1] >= 0; k++)
            gr_figure_turn(
                &h->stand, joints[k],
                goral_quat_between(gr_figure_span(&h->stand, joints[k], joints[k + 1]), along));
    }
}
