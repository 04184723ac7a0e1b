// An outline that pulses, round something that shines a little by itself. It needs a margin of 1.
uniform vec3 edge = vec3(1.0);

void fragment(inout Fragment f) {
    float near = goral_texel(f.pixel + vec2(1, 0)).a + goral_texel(f.pixel - vec2(1, 0)).a +
                 goral_texel(f.pixel + vec2(0, 1)).a + goral_texel(f.pixel - vec2(0, 1)).a;
    if (f.color.a == 0.0 && near > 0.0)
        f.color = vec4(edge, 0.6 + 0.4 * sin(5.0 * f.time));
    f.emission = 0.45 * f.color.rgb;
}
