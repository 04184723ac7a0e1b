// Every sphere against a frustum, eight at a time with fused multiply-adds. The planes that cull
// most come first, and the rest are skipped for a stride that has nothing left.
#include "cull_flat.h"

#ifdef __AVX2__
#include <immintrin.h>

typedef struct eight {
    __m256 x, y, z, radius;
} eight;

static inline eight load(const flat_spheres *s, int32_t at) {
    return (eight){_mm256_load_ps(s->x + at), _mm256_load_ps(s->y + at), _mm256_load_ps(s->z + at),
                   _mm256_load_ps(s->radius + at)};
}

// Negative for a sphere that is outside.
static inline __m256 clearance(const goral_plane *plane, eight s) {
    __m256 sum = _mm256_sub_ps(s.radius, _mm256_set1_ps(plane->offset));
    sum = _mm256_fmadd_ps(s.x, _mm256_set1_ps(plane->normal.x), sum);
    sum = _mm256_fmadd_ps(s.y, _mm256_set1_ps(plane->normal.y), sum);
    return _mm256_fmadd_ps(s.z, _mm256_set1_ps(plane->normal.z), sum);
}

static inline uint32_t outside(const goral_plane *three, eight s) {
    return (uint32_t)_mm256_movemask_ps(_mm256_or_ps(
        _mm256_or_ps(clearance(three, s), clearance(three + 1, s)), clearance(three + 2, s)));
}

static inline uint32_t inside(const flat_spheres *s, const goral_plane *three, int32_t at) {
    return (outside(three, load(s, at)) | outside(three, load(s, at + 8)) << 8) ^ 0xFFFF;
}
#else
static inline uint32_t inside(const flat_spheres *s, const goral_plane *three, int32_t at) {
    uint32_t kept = 0;
    for (int32_t i = 0; i < FLAT_STRIDE; i++) {
        goral_vec3 centre = {s->x[at + i], s->y[at + i], s->z[at + i]};
        uint32_t in = 1;
        for (int k = 0; k < 3; k++)
            in &= goral_plane_distance(three[k], centre) >= -s->radius[at + i];
        kept |= in << i;
    }
    return kept;
}
#endif

// Strides that have something left are noted with no branch, and finished afterwards.
int32_t flat_cull(const flat_spheres *spheres, const goral_frustum *frustum, uint32_t *visible) {
    enum {
        CHUNK = 64 // strides
    };
    const flat_spheres s = *spheres;
    const goral_plane *p = frustum->planes;
    const goral_plane first[] = {p[0], p[1], p[5]};
    const goral_plane rest[] = {p[2], p[3], p[4]};
    int32_t count = 0;
    for (int32_t at = 0; at < s.count;) {
        int32_t starts[CHUNK];
        uint32_t kept[CHUNK];
        int noted = 0;
        for (int i = 0; i < CHUNK && at < s.count; i++, at += FLAT_STRIDE) {
            starts[noted] = at;
            kept[noted] = inside(&s, first, at);
            noted += kept[noted] != 0;
        }
        for (int i = 0; i < noted; i++)
            for (uint32_t bits = kept[i] & inside(&s, rest, starts[i]); bits; bits &= bits - 1)
                visible[count++] = (uint32_t)(starts[i] + __builtin_ctz(bits));
    }
    return count;
}
