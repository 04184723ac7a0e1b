// Pairs joints by name, less any prefix. Among several of one name, the likest is the partner.
#include "anim/pairing.h"

#include "base/sort.h"

#include <string.h>

enum {
    MOST_CANDIDATES = 64 // of one name, that are weighed for a joint
};

typedef struct side {
    const goral_skeleton *skeleton;
    const char **names; // with no prefix
    bool *has_children;
} side;

typedef struct pairing {
    side from, to;
    int32_t *partners;
    uint32_t *by_name; // the joints of `to`; in each run of one name, those taken come first
    bool *is_taken;
} pairing;

// "Armature|mixamorig1:Hips" is "Hips", and so are the "mixamorig_Hips" and "mixamorigHips" of
// tools that allow no colon.
static const char *bare(const char *name) {
    static const char mixamo[] = "mixamorig";
    const char *rest = name;
    for (const char *at = name; *at; at++)
        if (*at == ':' || *at == '|')
            rest = at + 1;
    if (strncmp(rest, mixamo, sizeof mixamo - 1) == 0) {
        rest += sizeof mixamo - 1;
        rest += strspn(rest, "0123456789_");
    }
    return *rest ? rest : name;
}

static bool survey(const goral_skeleton *skeleton, gr_arena *scratch, side *s) {
    size_t count = (size_t)skeleton->joint_count;
    *s = (side){skeleton, gr_arena_new(scratch, const char *, count),
                gr_arena_new(scratch, bool, count)};
    if (!s->names || !s->has_children)
        return false;
    for (size_t i = 0; i < count; i++) {
        s->names[i] = bare(skeleton->joints[i].name);
        if (skeleton->parents[i] >= 0)
            s->has_children[skeleton->parents[i]] = true;
    }
    return true;
}

// Then even joints with no name have partners.
static bool are_alike(const side *a, const side *b) {
    bool is_same = a->skeleton->joint_count == b->skeleton->joint_count;
    for (int32_t i = 0; is_same && i < a->skeleton->joint_count; i++)
        is_same = a->skeleton->parents[i] == b->skeleton->parents[i] &&
                  strcmp(a->names[i], b->names[i]) == 0;
    return is_same;
}

static bool name_precedes(const void *context, uint32_t a, uint32_t b) {
    const side *s = context;
    int order = strcmp(s->names[a], s->names[b]);
    return order ? order < 0 : a < b;
}

// The place in `by_name` of the first of that name that is free, or of a later name.
static int32_t first_free(const pairing *p, const char *name) {
    int32_t low = 0, high = p->to.skeleton->joint_count;
    while (low < high) {
        int32_t middle = (low + high) / 2;
        int order = strcmp(p->to.names[p->by_name[middle]], name);
        if (order < 0 || (order == 0 && p->is_taken[p->by_name[middle]]))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// What makes two joints of one name alike, by weight.
enum {
    SAME_PREFIX = 1,
    PARENTS_ARE_PARTNERS = 2,
    BOTH_OR_NEITHER_ARE_PARENTS = 4,
};

static int likeness(const pairing *p, int32_t from, uint32_t to) {
    int32_t parent = p->from.skeleton->parents[from];
    return BOTH_OR_NEITHER_ARE_PARENTS * (p->from.has_children[from] == p->to.has_children[to]) +
           PARENTS_ARE_PARTNERS * (parent >= 0 && p->partners[parent] >= 0 &&
                                   p->partners[parent] == p->to.skeleton->parents[to]) +
           SAME_PREFIX *
               (strcmp(p->from.skeleton->joints[from].name, p->to.skeleton->joints[to].name) == 0);
}

static void find_partner(pairing *p, int32_t joint, int least) {
    const char *name = p->from.names[joint];
    int32_t first = first_free(p, name), best = -1;
    int32_t end = GR_MIN(first + MOST_CANDIDATES, p->to.skeleton->joint_count);
    for (int32_t i = first; i < end && strcmp(p->to.names[p->by_name[i]], name) == 0; i++) {
        int score = likeness(p, joint, p->by_name[i]);
        if (score >= least) {
            best = i;
            least = score + 1;
        }
    }
    if (best < 0)
        return;
    p->partners[joint] = (int32_t)p->by_name[best];
    p->is_taken[p->by_name[best]] = true;
    for (; best > first; best--)
        GR_SWAP(p->by_name[best], p->by_name[best - 1]);
}

int32_t *gr_pair_joints(const goral_skeleton *from, const goral_skeleton *to, gr_arena *scratch) {
    pairing p = {
        .partners = gr_arena_new(scratch, int32_t, (size_t)from->joint_count),
        .by_name = gr_arena_new(scratch, uint32_t, (size_t)to->joint_count),
        .is_taken = gr_arena_new(scratch, bool, (size_t)to->joint_count),
    };
    if (!p.partners || !p.by_name || !p.is_taken || !survey(from, scratch, &p.from) ||
        !survey(to, scratch, &p.to))
        return NULL;
    bool is_same = are_alike(&p.from, &p.to);
    for (int32_t i = 0; i < from->joint_count; i++)
        p.partners[i] = is_same ? i : -1;
    if (is_same)
        return p.partners;
    for (uint32_t i = 0; i < (uint32_t)to->joint_count; i++)
        p.by_name[i] = i;
    gr_sort_indices(p.by_name, (size_t)to->joint_count, name_precedes, &p.to);
    // Like pairs with like first, or a mesh could take the partner of the bone with its name.
    for (int least = BOTH_OR_NEITHER_ARE_PARENTS; least >= 0; least -= BOTH_OR_NEITHER_ARE_PARENTS)
        for (int32_t i = 0; i < from->joint_count; i++) {
            int32_t joint = from->order[i];
            if (p.partners[joint] < 0 && *p.from.names[joint])
                find_partner(&p, joint, least);
        }
    return p.partners;
}
