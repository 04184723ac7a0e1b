// Rocks, slabs and a fir, each turned on a lathe with a shaky hand.
#include "plan.h"

enum {
    SIDES = 8,
    MOST_RINGS = 9
};

typedef struct ring {
    float height, radius;
    float shake; // of both
    goral_vec4 color;
} ring;

// `squareness` is 0 for a round thing, and 1 for one that fills a box.
static goral_geometry *turn(const ring *rings, uint32_t count, float squareness, uint32_t seed,
                            goral_error *error) {
    goral_vec3 positions[SIDES * MOST_RINGS];
    goral_vec4 colors[SIDES * MOST_RINGS];
    uint32_t indices[6 * SIDES * MOST_RINGS], *index = indices;
    for (uint32_t i = 0; i < SIDES * count; i++) {
        const ring *r = &rings[i / SIDES];
        uint32_t side = i % SIDES;
        float toward_corner = (side % 2 ? -0.25f : 0.25f) * squareness;
        float angle = ((float)side + 0.5f) * 2 * GORAL_PI / SIDES + toward_corner +
                      0.08f * chance(seed, side);
        float x = goral_sin(angle), z = goral_cos(angle);
        float radius = r->radius * (1 + r->shake * chance(seed, 100 + i)) /
                       mix(1, fabsf(x) > fabsf(z) ? fabsf(x) : fabsf(z), squareness);
        positions[i] =
            VEC(radius * x, r->height + r->radius * r->shake * chance(seed, 200 + i), radius * z);
        colors[i] = r->color;
        uint32_t next = i - side + (side + 1) % SIDES;
        const uint32_t corners[] = {i, next, next + SIDES, i, next + SIDES, i + SIDES};
        for (int k = 0; i / SIDES + 1 < count && k < 6; k++)
            if (rings[corners[k / 3 * 3 + 1] / SIDES].radius > 0) // the other has no area
                *index++ = corners[k];
    }
    return goral_geometry_create(&(goral_geometry_desc){.positions = positions,
                                                        (int32_t)(SIDES * count),
                                                        .colors = colors,
                                                        indices,
                                                        (int32_t)(index - indices)},
                                 error);
}

bool shapes_create(hike *h, goral_error *error) {
    const goral_vec4 pale = {1, 1, 1, 1}, dark = {0.6f, 0.6f, 0.62f, 1},
                     bark = {0.12f, 0.06f, 0.03f, 1};
    const goral_vec4 shade = {0.015f, 0.07f, 0.035f, 1}, needles = {0.05f, 0.19f, 0.07f, 1};
    const ring rock[] = {{-0.48f, 0, 0, dark},
                         {-0.36f, 0.34f, 0.14f, dark},
                         {-0.02f, 0.5f, 0.14f, pale},
                         {0.33f, 0.36f, 0.16f, pale},
                         {0.47f, 0, 0, pale}};
    const ring slab[] = {{-0.5f, 0, 0, dark},
                         {-0.5f, 0.5f, 0.03f, dark},
                         {0.36f, 0.505f, 0.035f, dark},
                         {0.5f, 0.48f, 0, pale},
                         {0.5f, 0, 0, pale}};
    const ring fir[] = {{-0.15f, 0.035f, 0, bark},     {0.2f, 0.03f, 0, bark},
                        {0.17f, 0.27f, 0.12f, shade},  {0.46f, 0.09f, 0, needles},
                        {0.42f, 0.2f, 0.12f, shade},   {0.7f, 0.055f, 0, needles},
                        {0.66f, 0.135f, 0.12f, shade}, {1, 0, 0, needles}};
    bool whole = (h->shapes.tree = turn(fir, sizeof fir / sizeof *fir, 0, 1, error));
    for (uint32_t i = 0; whole && i < ROCK_SHAPES; i++)
        whole = (h->shapes.rocks[i] = turn(rock, sizeof rock / sizeof *rock, 0, 10 + i, error)) &&
                (h->shapes.slabs[i] = turn(slab, sizeof slab / sizeof *slab, 1, 20 + i, error));
    return whole;
}

void shapes_release(shapes *all) {
    goral_geometry_release(all->tree);
    for (int i = 0; i < ROCK_SHAPES; i++) {
        goral_geometry_release(all->rocks[i]);
        goral_geometry_release(all->slabs[i]);
    }
}
