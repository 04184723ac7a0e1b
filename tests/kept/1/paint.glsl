uniform vec3 glow;
uniform sampler2D grain;

void fragment(inout Fragment f) {
    f.emission = glow * texture(grain, f.uv).rgb;
}
