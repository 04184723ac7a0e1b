// The sky behind everything, with the sun in it.

in vec2 place;
out vec4 color;

void main() {
    vec2 at = 2.0 * place - 1.0;
    vec3 way = normalize(gr_forward.xyz + at.x * gr_right.xyz + at.y * gr_up.xyz);
    vec3 off_sun = way - gr_toward_sun.xyz;
    float angle2 = dot(off_sun, off_sun);
    float glow = 8.0 * (1.0 - smoothstep(1e-4, 3e-4, angle2)) + 0.25 / (1.0 + 300.0 * angle2);
    vec3 sun = gr_sun_color.rgb * glow * smoothstep(-0.01, 0.0, way.y);
    color = vec4(gr_displayed(gr_sky(gr_seen_zenith.rgb, way.y, 0.0) + sun), 1.0);
    float haze = 1.0 - smoothstep(0.02, 0.35, way.y);
    color.rgb = mix(color.rgb, gr_fog_color.rgb, gr_fog_color.w * haze);
}
