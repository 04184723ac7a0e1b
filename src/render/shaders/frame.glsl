// Reads a sheet's frame. Texels are fetched one by one and filtered here, so that none outside the
// frame's rectangle is ever read, and a transparent one lends no colour.

#if !GR_MESH || GR_FRAMED
uniform lowp sampler2D gr_page, gr_mask;
uniform vec3 gr_color_key; // out of range for none

flat in ivec4 gr_rect;

// Of the four texels round a point, from that at its top left.
vec4 gr_between(vec4 a, vec4 b, vec4 c, vec4 d, vec2 at) {
    vec2 share = fract(at - 0.5);
    return mix(mix(a, b, share.x), mix(c, d, share.x), share.y);
}

#if !GR_SHAPE
vec4 gr_fetch(ivec2 at) {
    at = gr_rect.xy + clamp(at, ivec2(0), gr_rect.zw);
    vec4 value = texelFetch(gr_page, at, 0);
    if (all(lessThan(abs(value.rgb - gr_color_key), vec3(0.5 / 255.0))))
        return vec4(0.0);
#if GR_MASKED
    // ground x mask + image is what blending does with this alpha.
    return vec4(value.rgb, 1.0 - texelFetch(gr_mask, at, 0).g) * value.a;
#else
    return vec4(value.rgb, 1.0) * value.a;
#endif
}

vec4 gr_sample(vec2 at) {
#if GR_LINEAR
    ivec2 first = ivec2(floor(at - 0.5));
    return gr_between(gr_fetch(first), gr_fetch(first + ivec2(1, 0)), gr_fetch(first + ivec2(0, 1)),
                      gr_fetch(first + 1), at);
#else
    return gr_fetch(ivec2(at));
#endif
}
#endif

#if GR_LIT || GR_SHADED || GR_FRAMED
flat in vec3 gr_trim;
flat in vec2 gr_canvas;

// From a point of the canvas to one of a rectangle as it lies on its page.
vec2 gr_turned(vec2 pixel, vec3 trim, ivec4 rect) {
    vec2 at = pixel - trim.xy;
    vec2 size = vec2(rect.zw + 1);
    return trim.z > 0.0 ? vec2(size.x - at.y, at.x) : trim.z < 0.0 ? vec2(at.y, size.y - at.x) : at;
}

bool gr_within(vec2 at, ivec4 rect) {
    return all(greaterThanEqual(at, vec2(0.0))) && all(lessThan(at, vec2(rect.zw + 1)));
}

// A masked pixel may have more colour than alpha.
vec4 gr_straight(vec4 color) {
    float alpha = max(max(color.r, color.g), max(color.b, color.a));
    return vec4(color.rgb / max(alpha, 1e-20), alpha);
}

#if !GR_SHAPE
vec4 goral_texel(vec2 pixel) {
    vec2 at = gr_turned(pixel, gr_trim, gr_rect);
    return gr_within(at, gr_rect) ? gr_straight(gr_sample(at)) : vec4(0.0);
}

// The corner and the size of its rectangle, in shares of the page.
vec4 gr_frame() {
    return vec4(gr_rect + ivec4(0, 0, 1, 1)) / vec2(textureSize(gr_page, 0)).xyxy;
}
#endif
#endif
#endif
