// The air, the sky and the way from light to the display.

#if GR_MESH || GR_FOG || GR_SKY
// See gr_ambience.
layout(std140) uniform gr_ambience {
    vec4 gr_eye, gr_forward, gr_right, gr_up;
    vec4 gr_fog_color, gr_fog_terms, gr_mist;
    vec4 gr_zenith, gr_horizon, gr_ground, gr_seen_zenith;
    vec4 gr_irradiance[3];
    vec4 gr_toward_sun, gr_sun_color;
    float gr_exposure, gr_sky_light, gr_rolls_off, gr_unused;
    mat4 gr_to_sun;
    vec4 gr_cascade_scale, gr_cascade_depth_scale, gr_cascade_offset[3];
    vec4 gr_cascade_fade, gr_cascade_end;
};

// The share of a surface that the fog leaves.
float gr_clearness(vec3 from_eye) {
    float d = length(from_eye);
    vec4 terms = gr_fog_terms * vec4(1.0, d, d, d);
    float sunk = clamp((gr_mist.x - min(from_eye.y, 0.0)) / max(abs(from_eye.y), 1e-9), 0.0, 1.0);
    return clamp(terms.x + terms.y, 0.0, 1.0) *
           exp(-terms.z - terms.w * terms.w - gr_mist.y * sunk * d);
}

// What is seen at a height from -1 to 1, with the horizon blurred over a range of heights.
// src/draw/sky.c integrates this.
vec3 gr_sky(vec3 zenith, float y, float blur) {
    vec2 haze = 1.0 - clamp(vec2(y, -y), 0.0, 1.0);
    haze *= haze;
    haze *= haze;
    haze.y *= haze.y;
    haze.y *= haze.y;
    haze /= 1.0 + blur * vec2(1.0, 4.0);
    return mix(mix(gr_ground.rgb, gr_horizon.rgb, haze.y), mix(zenith, gr_horizon.rgb, haze.x),
               smoothstep(-blur - 1e-4, blur + 1e-4, y));
}

// Khronos's PBR Neutral: darks lose a dielectric's sheen, and the brightest channel is eased toward
// 1 and takes the others with it, so no hue shifts.
vec3 gr_displayed(vec3 light) {
    const float sheen = 0.04, knee = 0.8 - sheen, whitening = 0.15;
    light = clamp(light * gr_exposure, 0.0, 1e6);
    float least = min(min(light.r, light.g), min(light.b, 2.0 * sheen));
    vec3 color = light - (least - least * least / (4.0 * sheen));
    float peak = max(max(color.r, color.g), max(color.b, knee));
    float eased = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    color = mix(vec3(eased), color * (eased / peak), 1.0 / (whitening * (peak - eased) + 1.0));
    return gr_encode(clamp(gr_rolls_off > 0.0 ? color : light, 0.0, 1.0));
}
#endif
