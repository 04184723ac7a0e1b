// Sounds a line through the foot, and slides the foot along it to where it lies best.
#include "character/feet/foothold.h"

#include "character/measures.h"

enum {
    FOOT = 10, // spaces along it
    SLIDE = 7, // likewise, each way
    SOUNDINGS = FOOT + 2 * SLIDE + 1,
};

// In legs.
#define ROOM 0.04f // at each end of the foot
#define EDGE 0.06f // a change in the rise from one sounding to the next

float gr_foothold_shift(const gr_ground *ground, const gr_sole *sole, goral_vec3 ankle,
                        goral_vec3 way, float reach, float former) {
    float spacing = (sole->front - sole->back + 2 * ROOM) / FOOT, heights[SOUNDINGS];
    goral_vec3 top =
        v_step(v_add(ankle, v_axis(1, reach)), way, sole->back - ROOM - SLIDE * spacing);
    for (int i = SLIDE; i <= SLIDE + FOOT; i += FOOT / 2)
        heights[i] = gr_ground_sound(ground, v_step(top, way, spacing * (float)i), 2 * reach, NULL);
    if (fabsf(heights[SLIDE] + heights[SLIDE + FOOT] - 2 * heights[SLIDE + FOOT / 2]) < EDGE)
        return 0;
    for (int i = 0; i < SOUNDINGS; i++)
        heights[i] = gr_ground_sound(ground, v_step(top, way, spacing * (float)i), 2 * reach, NULL);
    float best = 0, least = FLT_MAX;
    for (int first = 0; first <= 2 * SLIDE; first++) {
        const float *h = heights + first + FOOT / 2;
        float shift = spacing * (float)(first - SLIDE), cost = fabsf(shift) + fabsf(shift - former);
        // An edge is worse the nearer it is to the middle, and a rise is worse than a drop.
        for (int i = 0; i < FOOT; i++) {
            int out = i % 2 ? -1 : 1, inner = out * (i / 2);
            float rise = h[inner + out] - h[inner];
            int nearness = FOOT / 2 - i / 2;
            cost += fabsf(rise) > EDGE ? (rise > 0 ? 1.0f : 0.25f) * (float)nearness : 0;
        }
        best = cost < least && h[0] > GR_ABYSS ? shift : best;
        least = h[0] > GR_ABYSS ? GR_MIN(least, cost) : least;
    }
    return best;
}
