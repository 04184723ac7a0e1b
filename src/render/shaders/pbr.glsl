// The light that leaves a surface: glTF's metallic-roughness model under the sun, lamps and sky.

#if !GR_UNLIT
struct gr_Point {
    vec3 color, normal, toward_eye;
    float metallic, roughness, occlusion;
};

// Times pi, since a light of 1 makes white white.
vec3 gr_reflected(gr_Point p, vec3 toward_light) {
    float alpha = p.roughness * p.roughness, a2 = alpha * alpha;
    vec3 between = toward_light + p.toward_eye;
    between *= inversesqrt(max(dot(between, between), 1e-20));
    float nl = max(dot(p.normal, toward_light), 0.0), nv = max(dot(p.normal, p.toward_eye), 1e-4);
    // The cross product keeps the digits that 1 - (n.h)^2 would lose in a sharp highlight.
    vec3 across = cross(p.normal, between);
    float spread = mix(a2, 1.0, dot(across, across));
    float visible = 0.5 / (nl * sqrt(mix(nv * nv, 1.0, a2)) + nv * sqrt(mix(nl * nl, 1.0, a2)));
    float specular = a2 / (spread * spread) * visible;
    float off = 1.0 - clamp(dot(p.toward_eye, between), 0.0, 1.0);
    float grazing = off * off * off * off * off;
    vec3 dielectric = mix(p.color, vec3(specular), mix(0.04, 1.0, grazing));
    return mix(dielectric, specular * mix(p.color, vec3(1.0), grazing), p.metallic) * nl;
}

vec3 gr_sky_on_matt(float y) {
    return gr_irradiance[0].rgb + y * (gr_irradiance[1].rgb + y * gr_irradiance[2].rgb);
}

// What a surface does not mirror it scatters, so a white one under an even sky vanishes into it.
vec3 gr_from_sky(gr_Point p) {
    float alpha = p.roughness * p.roughness;
    float nv = clamp(dot(p.normal, p.toward_eye), 0.0, 1.0);
    float y = mix(2.0 * nv * p.normal.y - p.toward_eye.y, p.normal.y, alpha * alpha);
    vec3 mirrored = mix(gr_sky(gr_zenith.rgb, y, 2.0 * alpha), gr_sky_on_matt(y), min(1.5 * alpha, 1.0));
    float off = 1.0 - nv;
    float grazing = off * off * off * off * off * (1.0 - p.roughness) * (1.0 - alpha);
    vec3 dielectric = mix(p.color * gr_sky_on_matt(p.normal.y), mirrored, mix(0.04, 1.0, grazing));
    vec3 metal = mirrored * mix(p.color, vec3(1.0), grazing);
    return mix(dielectric, metal, p.metallic) * (p.occlusion * gr_sky_light);
}

#if GR_LIT
vec3 gr_from_lamp(gr_Point p, vec3 place, int number) {
    vec4 lamp = texelFetch(gr_lights, ivec2(0, number), 0);
    vec4 color = texelFetch(gr_lights, ivec2(1, number), 0);
    vec4 cone = texelFetch(gr_lights, ivec2(2, number), 0);
    bool is_near = lamp.w >= 0.0;
    vec3 toward = is_near ? lamp.xyz - place : lamp.xyz;
    float distance2 = max(dot(toward, toward), 1e-16);
    toward *= inversesqrt(distance2);
    float gone = is_near ? distance2 * lamp.w * lamp.w : 0.0;
    float within = clamp(dot(-toward, vec3(cone.xy, color.w)) * cone.z + cone.w, 0.0, 1.0);
    return gr_reflected(p, toward) * color.rgb *
           (max(1.0 - gone * gone, 0.0) * within * within / distance2);
}
#endif

#if GR_SHADOWED
uniform highp sampler2DArrayShadow gr_shadows;

// A tent over 3x3 texels, from four filtered samples. `cascade` has 1 in that one's place.
float gr_sun_in(vec4 cascade, vec3 place, vec3 lift) {
    float side = float(textureSize(gr_shadows, 0).x);
    float scale = dot(cascade, gr_cascade_scale);
    vec3 at = (place + lift / (scale * side)) * vec3(scale, scale, dot(cascade, gr_cascade_depth_scale)) +
              cascade * mat3x4(gr_cascade_offset[0], gr_cascade_offset[1], gr_cascade_offset[2]);
    vec2 corner = floor(at.xy * side + 0.5), past = at.xy * side + 0.5 - corner;
    vec4 weights = vec4(3.0 - 2.0 * past, 1.0 + 2.0 * past);
    vec4 taps = (corner.xyxy + vec4(2.0 - past, past) / weights + vec4(-1.5, -1.5, 0.5, 0.5)) / side;
    vec2 rest = vec2(dot(cascade, vec4(0.0, 1.0, 2.0, 3.0)), at.z);
    return (weights.y * (weights.x * texture(gr_shadows, vec4(taps.xy, rest)) +
                         weights.z * texture(gr_shadows, vec4(taps.zy, rest))) +
            weights.w * (weights.x * texture(gr_shadows, vec4(taps.xw, rest)) +
                         weights.z * texture(gr_shadows, vec4(taps.zw, rest)))) / 16.0;
}

// The share of the sun that arrives. The place is lifted off its surface until the filter's
// furthest texel clears that, which is a length in texels and so suits any scale.
float gr_sunlit(vec3 from_eye, vec3 face) {
    float depth = dot(from_eye, gr_forward.xyz);
    vec4 before = step(vec4(depth), gr_cascade_end);
    vec4 cascade = before - vec4(0.0, before.xyz);
    vec3 place = mat3(gr_to_sun) * from_eye, lift = mat3(gr_to_sun) * face;
    lift *= 0.25 + 1.5 * (abs(lift.x) + abs(lift.y));
    float from = dot(cascade, gr_cascade_fade), to = dot(cascade, gr_cascade_end);
    float fade = to > from ? smoothstep(from, to, depth) : 0.0;
    // A loop, since a software renderer would run both sides of a branch.
    float shade = 0.0, weight = 1.0 - fade;
    for (int left = int(before.w) + int(fade > 0.0); left > 0; left--) {
        if (dot(cascade, gr_cascade_scale) > 0.0)
            shade += weight * (1.0 - gr_sun_in(cascade, place, lift));
        cascade = vec4(0.0, cascade.xyz);
        weight = fade;
    }
    return 1.0 - shade;
}
#endif

// `face` is the normal before any map.
vec3 gr_radiance(gr_Point p, vec3 from_eye, vec3 face) {
    vec3 light = gr_reflected(p, gr_toward_sun.xyz) * gr_sun_color.rgb;
#if GR_SHADOWED
    if (dot(p.normal, gr_toward_sun.xyz) > 0.0)
        light *= gr_sunlit(from_eye, face);
#endif
#if GR_LIT
    int row = gr_cell_row();
    for (int i = gr_cell_entry(row, 0); i > 0; i--)
        light += gr_from_lamp(p, from_eye, gr_cell_entry(row, i));
#endif
    return light + gr_from_sky(p);
}
#endif
