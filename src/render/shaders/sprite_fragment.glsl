// Colours a sprite, with premultiplied alpha. Texels are fetched one by one and filtered here, so
// that none outside the frame's rectangle is ever read, and a transparent one lends no colour.

uniform lowp sampler2D page;
uniform lowp sampler2D mask;
uniform vec3 color_key; // out of range for none
uniform bool cutout;
uniform float coverage; // 0 to add to the ground, 1 to cover it

in vec2 texel;
flat in ivec4 rect;
flat in vec4 tint;

out vec4 color;

vec4 fetch(ivec2 at) {
    at = rect.xy + clamp(at, ivec2(0), rect.zw);
    vec4 value = texelFetch(page, at, 0);
    if (all(lessThan(abs(value.rgb - color_key), vec3(0.5 / 255.0))))
        return vec4(0.0);
#if MASKED
    // ground x mask + image is what blending does with this alpha.
    return vec4(value.rgb, 1.0 - texelFetch(mask, at, 0).g) * value.a;
#else
    return vec4(value.rgb, 1.0) * value.a;
#endif
}

void main() {
#if LINEAR
    vec2 corner = floor(texel - 0.5);
    vec2 share = texel - 0.5 - corner;
    ivec2 at = ivec2(corner);
    color = mix(mix(fetch(at), fetch(at + ivec2(1, 0)), share.x),
                mix(fetch(at + ivec2(0, 1)), fetch(at + ivec2(1, 1)), share.x), share.y);
#else
    color = fetch(ivec2(texel));
#endif
    color *= tint;
    if (cutout)
        color = color.a < 0.5 ? vec4(0.0) : color / color.a;
    color.a *= coverage;
}
