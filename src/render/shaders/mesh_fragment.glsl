// Colours a mesh, a line or a point, with premultiplied alpha. A game's own source comes after this.

uniform sampler2D gr_color_map, gr_metal_rough_map, gr_normal_map, gr_occlusion_map, gr_emission_map;
uniform mat4x2 gr_map_axes[5]; // from both sets of uvs to each map's, in that order
uniform vec2 gr_map_offsets[5];
uniform vec4 gr_base;     // linear
uniform vec4 gr_finish;   // metallic, roughness, the normal map's scale, occlusion's strength
uniform vec4 gr_emission; // linear; and the alpha below which there is no surface
uniform bool gr_opaque, gr_faded;

in vec3 gr_from_eye;
flat in vec4 gr_tint;
#if GR_SMOOTH
in vec3 gr_vertex_normal;
#endif
#if GR_TANGENTS
in vec4 gr_tangent;
#endif
#if GR_COLORS
in vec4 gr_vertex_color;
#endif
#if GR_HAS_UVS
in vec4 gr_uvs;

vec2 gr_uv(int map) {
    return gr_map_axes[map] * gr_uvs + gr_map_offsets[map];
}
#endif

layout(location = 0) out vec4 gr_color;

vec3 gr_unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

#if GR_FRAMED
flat in vec2 gr_flip;

// A uv of exactly 1 is the frame's last texel, and those past it repeat the frame. An edge's
// samples may lie a little outside their triangle, and must not wrap round.
vec2 gr_frame_uv() {
    vec2 uv = gr_uv(0), slack = fwidth(uv) + 1e-5;
    vec2 near = clamp(uv, 1e-5, 1.0 - 1e-5);
    uv = mix(clamp(fract(uv), 1e-5, 1.0 - 1e-5), near, step(abs(uv - near), slack));
    return abs(gr_flip - uv);
}
#elif GR_SHADED
vec2 gr_map_size() {
    return GR_COLOR_MAP != 0 ? vec2(textureSize(gr_color_map, 0)) : vec2(1.0);
}

vec4 goral_texel(vec2 pixel) {
#if GR_COLOR_MAP
    vec4 texel = texture(gr_color_map, pixel / gr_map_size());
    return vec4(GR_RAW_COLOR != 0 ? texel.rgb : gr_encode(texel.rgb), texel.a);
#else
    return vec4(1.0);
#endif
}
#endif

vec4 gr_base_color() {
    vec4 color = gr_base;
#if GR_FRAMED
    vec4 texel = goral_texel(gr_frame_uv() * gr_canvas);
    color *= vec4(gr_decode(texel.rgb), texel.a);
#elif GR_COLOR_MAP
    vec4 texel = texture(gr_color_map, gr_uv(0));
#if GR_CUT
    // A mipmap averages sparse leaves to below the cutoff, which would leave a far tree bare.
    texel.a = max(texel.a, textureLod(gr_color_map, gr_uv(0), 0.0).a);
#endif
    color *= vec4(GR_RAW_COLOR != 0 ? gr_decode(texel.rgb) : texel.rgb, texel.a);
#endif
#if GR_COLORS
    color *= max(gr_vertex_color, 0.0);
#endif
    return color;
}

// Of the side that is seen. A line has none, and is lit as level ground is.
vec3 gr_face() {
#if GR_LINES
    return vec3(0.0, 1.0, 0.0);
#elif GR_SMOOTH
    return gr_unit(gl_FrontFacing ? gr_vertex_normal : -gr_vertex_normal);
#else
    return gr_unit(cross(gr_unit(dFdx(gr_from_eye)), gr_unit(dFdy(gr_from_eye))));
#endif
}

#if GR_NORMAL_MAP || GR_SHADED
// The ways in which the normal map's right and up run, and its out. A back reverses all three.
mat3 gr_map_frame(vec3 face) {
    float side = gl_FrontFacing ? 1.0 : -1.0;
#if GR_TANGENTS
    vec3 right = gr_unit(gr_tangent.xyz - face * dot(face, gr_tangent.xyz));
    return mat3(side * right, cross(face, right) * (gr_tangent.w < 0.0 ? -1.0 : 1.0), face);
#else
    vec3 across = dFdx(gr_from_eye), up = dFdy(gr_from_eye);
    vec2 uv_across = dFdx(gr_uv(2)), uv_up = dFdy(gr_uv(2));
    side *= sign(uv_across.x * uv_up.y - uv_across.y * uv_up.x);
    vec3 u = across * uv_up.y - up * uv_across.y, v = up * uv_across.x - across * uv_up.x;
    vec3 right = gr_unit(u - face * dot(face, u)), upward = cross(face, right);
    return mat3(side * right, -side * sign(dot(upward, v)) * upward, face);
#endif
}
#endif

void main() {
    vec4 color = gr_base_color();
    vec3 face = gr_face(), normal = face, bump = vec3(0.0, 0.0, 1.0);
    vec3 toward_eye = gr_eye.w > 0.0 ? -gr_unit(gr_from_eye) : -gr_forward.xyz;
    vec3 finish = vec3(gr_finish.xy, 1.0), glow = gr_emission.rgb, added = vec3(0.0);
    bool unlit = GR_UNLIT != 0;
#if GR_LINES
    toward_eye = face;
    finish.xy = vec2(0.0, 1.0);
#endif
#if GR_METAL_ROUGH_MAP
    finish.xy *= texture(gr_metal_rough_map, gr_uv(1)).bg;
#endif
#if GR_NORMAL_MAP || GR_SHADED
    mat3 frame = gr_map_frame(face);
#endif
#if GR_NORMAL_MAP
    bump = (2.0 * texture(gr_normal_map, gr_uv(2)).xyz - 1.0) * vec3(gr_finish.zz, 1.0);
    normal = gr_unit(frame * bump);
#endif
#if GR_OCCLUSION_MAP
    finish.z = mix(1.0, texture(gr_occlusion_map, gr_uv(3)).r, gr_finish.w);
#endif
#if GR_EMISSION_MAP
    vec3 glowing = texture(gr_emission_map, gr_uv(4)).rgb;
    glow *= GR_RAW_EMISSION != 0 ? gr_decode(glowing) : glowing;
#endif

#if GR_SHADED
    vec4 shown = vec4(gr_encode(color.rgb), color.a);
    vec3 world = gr_from_eye + gr_eye.xyz;
#if GR_FRAMED
    Fragment f = gr_fragment(shown, bump, gr_frame_uv() * gr_canvas, gr_canvas, world, gr_frame());
#else
    Fragment f = gr_fragment(shown, bump, gr_uv(0) * gr_map_size(), gr_map_size(), world,
                             vec4(0.0, 0.0, 1.0, 1.0));
#endif
    f.unlit = unlit;
    f.metallic = finish.x, f.roughness = finish.y, f.occlusion = finish.z;
    f.world_normal = normal, f.toward_eye = toward_eye;
    fragment(f);
    color = clamp(f.color, 0.0, 1.0);
    color.rgb = gr_decode(color.rgb);
    normal = gr_unit(f.world_normal + frame * (gr_unit(f.normal) - gr_unit(bump)));
    finish = clamp(vec3(f.metallic, f.roughness, f.occlusion), 0.0, 1.0);
    added = f.emission;
    unlit = f.unlit;
#endif

    // Derivatives come before the discard, after which there are none.
    vec3 across = dFdx(face), up = dFdy(face);
    color *= vec4(gr_tint.rgb, gr_faded ? 1.0 : gr_tint.a);
#if GR_CUT
    if (color.a < gr_emission.w)
        discard;
#endif
#if !GR_DEPTH
    vec3 display = gr_encode(min(color.rgb, 1.0));
#if !GR_UNLIT
    // A highlight is widened by the turn of the normal within its pixel, or it would sparkle.
    float turn = GR_SMOOTH != 0 ? min(0.5 * (dot(across, across) + dot(up, up)), 0.02) : 0.0;
    float alpha = max(finish.y * finish.y, 0.002);
    gr_Point p = gr_Point(color.rgb, normal, toward_eye, finish.x,
                          sqrt(sqrt(min(alpha * alpha + turn, 1.0))), finish.z);
    if (!unlit)
        display = gr_displayed(gr_radiance(p, gr_from_eye, face) + glow);
#endif
    display = clamp(display + added, 0.0, 1.0);
#if GR_FOG
    display = mix(gr_fog_color.rgb, display, gr_clearness(gr_from_eye));
#endif
    gr_color = vec4(display, 1.0) * clamp(gr_faded ? gr_tint.a : gr_opaque ? 1.0 : color.a, 0.0, 1.0);
#endif
}
