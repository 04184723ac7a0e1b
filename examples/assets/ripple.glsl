// Bands of light that climb a mesh.
uniform vec3 glow = vec3(1.0);

void fragment(inout Fragment f) {
    float band = smoothstep(0.55, 0.9, sin(f.world.y * 22.0 - f.time * 3.0));
    f.emission = glow * band;
}
