// The sky changes only with height, so three zonal harmonics hold what a matt surface gets of it.
#include "draw/sky.h"

void gr_sky_convolve(gr_ambience *ambience) {
    // As in gr_sky, the horizon's share at a height y above it is (1 - y)^4, and at y below it
    // (1 - y)^16. These are half the integrals of each colour's share against Legendre's
    // polynomials, from the moments of (1 - y)^n: 1/(n+1), 1/((n+1)(n+2)), 2/((n+1)(n+2)(n+3)).
    const float above[] = {1.0f / 5, 1.0f / 30, (3 * 2.0f / 210 - 1.0f / 5) / 2};
    const float below[] = {1.0f / 17, -1.0f / 306, (3 * 2.0f / 5814 - 1.0f / 17) / 2};
    const float whole[] = {1, 0.5f, 0};
    // Each band's weight, times how much of it a cosine lobe keeps.
    const float kept[] = {1.0f / 2, 3.0f / 2 * 2 / 3, 5.0f / 2 / 4};
    const goral_vec4 *colors[] = {&ambience->zenith, &ambience->horizon, &ambience->ground};
    goral_vec3 bands[3] = {0};
    for (int band = 0; band < 3; band++) {
        float shares[] = {whole[band] - above[band], above[band] + below[band],
                          (band == 1 ? -whole[band] : whole[band]) - below[band]};
        for (int i = 0; i < 3; i++) {
            goral_vec3 color = {colors[i]->x, colors[i]->y, colors[i]->z};
            bands[band] =
                goral_vec3_add(bands[band], goral_vec3_scale(color, shares[i] * kept[band]));
        }
    }
    const goral_vec3 terms[] = {goral_vec3_sub(bands[0], goral_vec3_scale(bands[2], 0.5f)),
                                bands[1], goral_vec3_scale(bands[2], 1.5f)};
    for (int i = 0; i < 3; i++)
        ambience->irradiance[i] = gr_vec4(terms[i], 0);
}
