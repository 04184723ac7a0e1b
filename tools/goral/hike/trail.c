// The generated mountain: a trail of straight legs that winds round it once, and the ground that
// falls away from that. Lengths are metres.
#include "plan.h"

#define WINDING 0.165f // by which the trail draws in, for each metre along it
#define PAD 1.2f       // of level ground, at each end of a leg
#define VALLEY (-34.0f)

static const struct {
    float length, rise;
    float from, to; // along which it rises
    float width;    // to each side, that keeps the leg's own shape
} layouts[SITUATIONS] = {
    [GENTLE_TRAIL] = {9, 0.8f, PAD, 7.8f, 1.9f},      [STEEP_SLOPE] = {7, 2.6f, PAD, 5.8f, 1.1f},
    [TRAVERSE] = {7.5f, 0.2f, PAD, 6.3f, 1.6f},       [SHOVE] = {6.5f, 0.3f, PAD, 5.3f, 1.9f},
    [ROCK_STAIRS] = {6.5f, 1.87f, 1.3f, 5.15f, 1.2f}, [HIGH_STEP] = {5, 0.42f, 2.5f, 3.1f, 1.3f},
    [STEPPING_STONES] = {8, 0, PAD, 6.8f, 3.2f},      [LEDGE] = {8, 0, PAD, 6.8f, 2.4f},
    [SCRAMBLE] = {6, 2.9f, 1.7f, 4.4f, 1.4f},         [BRIDGE] = {9, 0, PAD, 7.8f, 2.4f},
    [BOULDER] = {9, 0.4f, PAD, 7.8f, 4.8f},           [DESCENT] = {6, -1.4f, PAD, 4.8f, 1.1f},
    [SUMMIT] = {9, 4.1f, 0.8f, 7.8f, 1.3f},
};

// From the summit down, so that the trail ends at the origin.
void trail_lay_out(hike *h) {
    situation order[SITUATIONS];
    for (int i = 0; i < SITUATIONS; i++)
        order[i] = (situation)i;
    // The last legs are near each other, and so are kept narrow.
    for (uint32_t i = BOULDER; i > STEEP_SLOPE; i--) {
        uint32_t other = STEEP_SLOPE + (uint32_t)((chance(h->seed, i) + 1) / 2 * (float)i) % i;
        situation kept = order[i];
        order[i] = order[other];
        order[other] = kept;
    }
    float hand = chance(h->seed, 100) < 0 ? -1.0f : 1.0f, angle = GORAL_PI * chance(h->seed, 101);
    float radius = 0, height = 0;
    goral_vec3 to = {0, 0, 0};
    h->leg_count = SITUATIONS;
    for (int i = SITUATIONS; i-- > 0;) {
        float length = layouts[order[i]].length,
              outer = radius > 0 ? radius + WINDING * length : length;
        if (radius > 0)
            angle += hand * goral_acos((radius * radius + outer * outer - length * length) /
                                       (2 * radius * outer));
        radius = outer;
        height -= layouts[order[i]].rise;
        goral_vec3 from = {radius * goral_sin(angle), height, radius * goral_cos(angle)};
        goral_vec3 way = goral_vec3_normalize(level_way(from, to));
        h->legs[i] = (leg){order[i], from,
                           way,      VEC(-hand * way.z, 0, hand * way.x),
                           length,   .rise = layouts[order[i]].rise};
        to = from;
    }
    for (int i = 0; i < SITUATIONS; i++)
        h->legs[i].from.y -= height;
}

float trail_height(const leg *l, float along) {
    return l->rise * ramp(along, layouts[l->situation].from, layouts[l->situation].to);
}

// 1 in the middle of a leg, and 0 within `margin` of its ends.
static float midst(const leg *l, float along, float margin, float slant) {
    return ramp(along, margin, margin + slant) *
           ramp(along, l->length - margin, l->length - margin - slant);
}

// What is built on a leg stands proud of this.
static float leg_ground(const leg *l, float along, float inward) {
    float height = l->from.y + trail_height(l, along), aside = fabsf(inward);
    switch (l->situation) {
    case TRAVERSE:
        return height + 0.38f * clamped(inward, -3, 3) * midst(l, along, 0.6f, 1.6f);
    case ROCK_STAIRS:
        return height - 0.15f * midst(l, along, 1.3f, 0.5f);
    case STEPPING_STONES:
        return height - 0.8f * midst(l, along, 1.4f, 0.7f) * ramp(aside, 2.5f, 1.5f);
    case LEDGE:
        return height + midst(l, along, 1.1f, 0.9f) * mix(-3.5f, 2.6f, ramp(inward, 0.2f, 2.3f));
    case BRIDGE:
        return height - 4 * midst(l, along, 1.2f, 1.8f);
    case BOULDER:
        return height + (0.42f * clamped(inward - 1.3f, 0, 5) + 0.8f * ramp(inward, -2.6f, -4.6f)) *
                            midst(l, along, 0, 2);
    default:
        return height;
    }
}

// The height of the trail that is as far from the summit.
static float cone_height(const hike *h, float radius) {
    float inner = 0, height = h->legs[SUMMIT].from.y + h->legs[SUMMIT].rise;
    for (int i = SITUATIONS; i-- > 0;) {
        float outer = goral_vec3_length(level_way(VEC(0, 0, 0), h->legs[i].from));
        if (radius <= outer)
            return mix(height, h->legs[i].from.y, ramp(radius, inner, outer));
        inner = outer;
        height = h->legs[i].from.y;
    }
    float fall = (radius - inner) * 0.85f;
    return height + VALLEY * fall / sqrtf(fall * fall + VALLEY * VALLEY);
}

// Sharp along the crests.
static float ridges(uint32_t seed, float x, float z, float size) {
    float sum = 0, weight = 1;
    for (uint32_t octave = 0; octave < 3; octave++, size /= 2.3f, weight /= 2.2f)
        sum += weight * (0.55f - fabsf(noise(seed + octave, (0.8f * x + 0.6f * z) / size,
                                             (0.8f * z - 0.6f * x) / size)) *
                                     1.5f);
    return sum;
}

static float wild_height(const hike *h, float x, float z) {
    float radius = sqrtf(x * x + z * z);
    return cone_height(h, radius) +
           ridges(h->seed + 7, x, z, 9) * mix(0.3f, 2.2f, ramp(radius, 3, 30)) *
               ramp(radius, 70, 35) +
           smooth(radius, 70, 170) * (26 + 30 * ridges(h->seed + 11, x, z, 75));
}

float mountain_height(const hike *h, float x, float z, float *worn) {
    float sum = 0, total = 0, wild = 1, rough = 1;
    *worn = 0;
    for (const leg *l = h->legs; l < h->legs + h->leg_count; l++) {
        goral_vec3 way = level_way(l->from, VEC(x, 0, z));
        float along = goral_vec3_dot(way, l->way), inward = goral_vec3_dot(way, l->inward);
        float beyond = along - clamped(along, 0, l->length);
        float distance = sqrtf(beyond * beyond + inward * inward);
        float weight = 1 / (distance * distance + 0.01f);
        weight *= weight * weight;
        sum += weight * leg_ground(l, along, inward);
        total += weight;
        float width = mix(1.3f, layouts[l->situation].width, midst(l, along, 0, 2));
        wild *= smooth(distance, width, width + 2.8f);
        bool is_paved = l->situation == SCRAMBLE || l->situation == LEDGE ||
                        l->situation == BRIDGE || l->situation == STEPPING_STONES;
        float wear =
            ramp(distance, 0.95f, 0.45f) * (is_paved ? 1 - midst(l, along, 1.2f, 0.5f) : 1);
        *worn = wear > *worn ? wear : *worn;
        rough *= smooth(distance, 0.6f, 2.2f);
    }
    return mix(sum / total, wild_height(h, x, z), wild) +
           mix(0.025f, 0.14f, rough) * ramp(fabsf(x) + fabsf(z), 60, 35) *
               noise(h->seed + 3, x / 0.9f, z / 0.9f);
}
