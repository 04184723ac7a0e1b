// Colours a sprite, a glyph or a shape, with premultiplied alpha. A game's own source comes after
// this.

uniform lowp sampler2D gr_normal_page;
uniform bool gr_cutout, gr_multiplies;
uniform float gr_coverage; // 0 to add to the ground, 1 to cover it
uniform float gr_margin;

in vec2 gr_texel;
flat in vec4 gr_tint;
#if GR_LIT || GR_SHADED || GR_FOG
in vec3 gr_world;
#endif
#if GR_LIT || GR_SHADED
in vec2 gr_pixel;
flat in vec4 gr_axes;
#endif

layout(location = 0) out vec4 gr_color;

#if GR_SHAPE
flat in vec4 gr_box;

// A pixel's two sides, among the shape's own coordinates. Times 1/w, those are linear on screen, so
// the differences are exact in perspective too.
mat2 gr_sides;

void gr_measure_pixel() {
    vec3 linear = vec3(gr_texel, 1.0) * gl_FragCoord.w;
    vec3 across = dFdx(linear) / linear.z, up = dFdy(linear) / linear.z;
    gr_sides = mat2(across.xy - gr_texel * across.z, up.xy - gr_texel * up.z);
}

// How far this pixel's sides reach in a direction: the longer, and the shorter.
vec2 gr_reach(vec2 direction) {
    vec2 reach = abs(direction * gr_sides);
    return max(vec2(max(reach.x, reach.y), min(reach.x, reach.y)), 1e-18);
}

// The share of this pixel's area that is inside a straight edge, which its centre is `depth` inside.
float gr_inside(float depth, vec2 reach) {
#if GR_LINEAR
    float slant = max(reach.y / reach.x, 1e-6);
    float cut = max(0.5 + 0.5 * slant - abs(depth) / reach.x, 0.0);
    float lesser = cut < slant ? 0.5 * cut * cut / slant : cut - 0.5 * slant;
    return depth < 0.0 ? lesser : 1.0 - lesser;
#else
    return float(depth > 0.0);
#endif
}

// What is covered by the rounded rectangle, shrunk by a length and a number of pixels.
float gr_covered(vec2 point, float inset, float pixels) {
    vec2 at = abs(point);
    vec2 x = gr_reach(vec2(1.0, 0.0)), y = gr_reach(vec2(0.0, 1.0));
    vec2 past = max(at - gr_box.xy + gr_box.z, 1e-12 * gr_box.xy);
    float distance = length(past);
    vec2 outward =
        gr_reach(mix(-past, past, greaterThanEqual(point, vec2(0.0))) / max(distance, 1e-30));
    vec3 pixel = vec3(length(x), length(y), length(outward));
    vec3 box = max(gr_box.xyz - inset - pixels * pixel, 0.0);
    float straight = (gr_inside(box.x - at.x, x) - gr_inside(-box.x - at.x, x)) *
                     (gr_inside(box.y - at.y, y) - gr_inside(-box.y - at.y, y));
    bool in_corner = box.z > 0.0 && all(greaterThanEqual(at, gr_box.xy - gr_box.z));
    return in_corner ? min(straight, gr_inside(box.z - distance, outward)) : straight;
}

vec4 gr_sample(vec2 at) {
    float covered = gr_covered(at, 0.0, 0.0);
    if (GR_LINEAR == 0 && gr_box.w == 0.0) {
        // A hard hairline is the pixels that have a neighbour outside, so it has no gaps.
        float inner = 1.0;
        for (int i = 0; i < 4; i++)
            inner *= gr_covered(at + gr_sides[i / 2] * float(i % 2 * 2 - 1), 0.0, 0.0);
        covered -= inner;
    } else if (gr_box.w >= 0.0) {
        covered -= gr_covered(at, gr_box.w, float(gr_box.w == 0.0));
    }
    // Rounded, so that a material finds exactly 0 outside and 1 inside.
    return vec4(round(max(covered, 0.0) * 1024.0) / 1024.0);
}
#endif

#if GR_NORMALS
flat in ivec4 gr_normal_rect;
flat in vec3 gr_normal_trim;

// 128 is level, so that the usual flat blue is exactly flat. So is what is transparent.
vec4 gr_fetch_normal(ivec2 at) {
    at = gr_normal_rect.xy + clamp(at, ivec2(0), gr_normal_rect.zw);
    vec4 value = texelFetch(gr_normal_page, at, 0);
    return mix(vec4(0.0, 0.0, 1.0, 0.0), (value * 255.0 - 128.0) / 127.0, value.a);
}

vec3 gr_normal() {
    // The slack is for rounding at the rectangle's very edge.
    const float slack = 1.0 / 64.0;
    vec2 at = gr_turned(gr_pixel, gr_normal_trim, gr_normal_rect);
    if (any(lessThan(at, vec2(-slack))) || any(greaterThan(at, vec2(gr_normal_rect.zw + 1) + slack)))
        return vec3(0.0, 0.0, 1.0);
#if GR_LINEAR
    ivec2 first = ivec2(floor(at - 0.5));
    return gr_between(gr_fetch_normal(first), gr_fetch_normal(first + ivec2(1, 0)),
                      gr_fetch_normal(first + ivec2(0, 1)), gr_fetch_normal(first + 1), at).xyz;
#else
    return gr_fetch_normal(ivec2(at)).xyz;
#endif
}
#else
vec3 gr_normal() {
    return vec3(0.0, 0.0, 1.0);
}
#endif

#if GR_SHADED && GR_SHAPE
vec4 goral_texel(vec2 pixel) {
    return gr_straight(gr_sample(pixel - gr_box.xy));
}

vec4 gr_frame() {
    return vec4(0.0, 0.0, 1.0, 1.0);
}
#endif

void main() {
#if GR_SHAPE
    gr_measure_pixel();
#endif
    gr_color = gr_sample(gr_texel);
#if GR_LIT || GR_SHADED
    if (GR_SHADED != 0 && GR_SHAPE == 0 && gr_margin > 0.0 && !gr_within(gr_texel, gr_rect))
        gr_color = vec4(0.0);
    vec4 color = gr_straight(gr_color);
    float cover = color.a > 0.0 ? gr_color.a / color.a : 1.0;
    vec3 normal = gr_normal();
    vec3 emission = vec3(0.0);
    bool unlit = false;
#if GR_SHADED
    Fragment f = gr_fragment(color, normal, gr_pixel, gr_canvas, gr_world, gr_frame());
    fragment(f);
    color = clamp(f.color, 0.0, 1.0);
    normal = f.normal;
    emission = f.emission;
    unlit = f.unlit;
#endif
    color *= vec4(gr_tint.rgb / max(gr_tint.a, 1e-20), gr_tint.a);
#if GR_LIT
    if (color.a > 0.0 && !unlit)
        color.rgb = gr_lit(color.rgb, gr_world.xy,
                           vec3(gr_axes.xy * normal.x + gr_axes.zw * normal.y, normal.z));
#endif
    gr_color = vec4(clamp(color.rgb + emission, 0.0, 1.0), cover) * color.a;
#else
    gr_color *= gr_tint;
#endif
    if (gr_cutout)
        gr_color = gr_color.a < 0.5 ? vec4(0.0) : gr_color / gr_color.a;
    gr_color.a *= gr_coverage;
#if GR_FOG
    // What adds or multiplies fades away, since the ground beneath it has its own fog.
    gr_color = mix(vec4(gr_fog_color.rgb, 1.0) * (gr_multiplies ? 0.0 : gr_color.a), gr_color,
                   gr_clearness(gr_world - gr_eye.xyz));
#endif
}
