// Vectors of two, three and four floats.
#ifndef GORAL_MATH_VECTOR_H
#define GORAL_MATH_VECTOR_H

#include <goral/linkage.h>

#include <float.h>
#include <math.h>

GORAL_BEGIN_DECLARATIONS

typedef struct goral_vec2 {
    float x, y;
} goral_vec2;

typedef struct goral_vec3 {
    float x, y, z;
} goral_vec3;

typedef struct goral_vec4 {
    float x, y, z, w;
} goral_vec4;

// ---- Two dimensions

static inline goral_vec2 goral_vec2_add(goral_vec2 a, goral_vec2 b) {
    goral_vec2 result = {a.x + b.x, a.y + b.y};
    return result;
}

static inline goral_vec2 goral_vec2_sub(goral_vec2 a, goral_vec2 b) {
    goral_vec2 result = {a.x - b.x, a.y - b.y};
    return result;
}

static inline goral_vec2 goral_vec2_scale(goral_vec2 v, float factor) {
    goral_vec2 result = {v.x * factor, v.y * factor};
    return result;
}

// Component by component.
static inline goral_vec2 goral_vec2_mul(goral_vec2 a, goral_vec2 b) {
    goral_vec2 result = {a.x * b.x, a.y * b.y};
    return result;
}

static inline float goral_vec2_dot(goral_vec2 a, goral_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

// Positive when `b` is anticlockwise from `a`.
static inline float goral_vec2_cross(goral_vec2 a, goral_vec2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline float goral_vec2_length(goral_vec2 v) {
    return sqrtf(goral_vec2_dot(v, v));
}

static inline float goral_vec2_distance(goral_vec2 a, goral_vec2 b) {
    return goral_vec2_length(goral_vec2_sub(a, b));
}

// A vector too short to have a direction (under 1e-19) gives zero.
static inline goral_vec2 goral_vec2_normalize(goral_vec2 v) {
    float square = goral_vec2_dot(v, v);
    goral_vec2 result = {0, 0};
    if (square >= FLT_MIN) {
        float length = sqrtf(square);
        result.x = v.x / length;
        result.y = v.y / length;
    }
    return result;
}

// `t` is not clamped. Equal ends give that value exactly, so what is still does not shimmer.
static inline goral_vec2 goral_vec2_lerp(goral_vec2 a, goral_vec2 b, float t) {
    return goral_vec2_add(a, goral_vec2_scale(goral_vec2_sub(b, a), t));
}

// ---- Three dimensions

static inline goral_vec3 goral_vec3_add(goral_vec3 a, goral_vec3 b) {
    goral_vec3 result = {a.x + b.x, a.y + b.y, a.z + b.z};
    return result;
}

static inline goral_vec3 goral_vec3_sub(goral_vec3 a, goral_vec3 b) {
    goral_vec3 result = {a.x - b.x, a.y - b.y, a.z - b.z};
    return result;
}

static inline goral_vec3 goral_vec3_scale(goral_vec3 v, float factor) {
    goral_vec3 result = {v.x * factor, v.y * factor, v.z * factor};
    return result;
}

// Component by component.
static inline goral_vec3 goral_vec3_mul(goral_vec3 a, goral_vec3 b) {
    goral_vec3 result = {a.x * b.x, a.y * b.y, a.z * b.z};
    return result;
}

static inline goral_vec3 goral_vec3_min(goral_vec3 a, goral_vec3 b) {
    goral_vec3 result = {a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
    return result;
}

static inline goral_vec3 goral_vec3_max(goral_vec3 a, goral_vec3 b) {
    goral_vec3 result = {a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z};
    return result;
}

static inline float goral_vec3_dot(goral_vec3 a, goral_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline goral_vec3 goral_vec3_cross(goral_vec3 a, goral_vec3 b) {
    goral_vec3 result = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    return result;
}

static inline float goral_vec3_length(goral_vec3 v) {
    return sqrtf(goral_vec3_dot(v, v));
}

static inline float goral_vec3_distance(goral_vec3 a, goral_vec3 b) {
    return goral_vec3_length(goral_vec3_sub(a, b));
}

// A vector too short to have a direction (under 1e-19) gives zero.
static inline goral_vec3 goral_vec3_normalize(goral_vec3 v) {
    float square = goral_vec3_dot(v, v);
    goral_vec3 result = {0, 0, 0};
    if (square >= FLT_MIN) {
        float length = sqrtf(square);
        result.x = v.x / length;
        result.y = v.y / length;
        result.z = v.z / length;
    }
    return result;
}

// `t` is not clamped. Equal ends give that value exactly, so what is still does not shimmer.
static inline goral_vec3 goral_vec3_lerp(goral_vec3 a, goral_vec3 b, float t) {
    return goral_vec3_add(a, goral_vec3_scale(goral_vec3_sub(b, a), t));
}

GORAL_END_DECLARATIONS

#endif
