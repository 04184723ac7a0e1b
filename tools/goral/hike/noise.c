// Numbers that look random, and are the same on every machine.
#include "plan.h"

float chance(uint32_t seed, uint32_t salt) {
    uint32_t bits = seed * 0x9E3779B1u + salt;
    for (int round = 0; round < 2; round++)
        bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    return (float)((bits ^ bits >> 16) >> 8) / (1 << 23) - 1;
}

// Smooth between a value at each whole X and Z.
float noise(uint32_t seed, float x, float z) {
    float column = floorf(x), row = floorf(z), corners[4];
    for (uint32_t i = 0; i < 4; i++)
        corners[i] = chance(seed, ((uint32_t)(int32_t)column + i % 2) * 73856093u ^
                                      ((uint32_t)(int32_t)row + i / 2) * 19349663u);
    float across = smooth(x, column, column + 1);
    return mix(mix(corners[0], corners[1], across), mix(corners[2], corners[3], across),
               smooth(z, row, row + 1));
}
