// A hit flash. Emission is added after the lights, so it shows in the dark too.
uniform float amount;

void fragment(inout Fragment f) {
    if (f.color.a == 1.0) // not the shadow
        f.emission = vec3(1.0, 0.85, 0.8) * amount;
}
