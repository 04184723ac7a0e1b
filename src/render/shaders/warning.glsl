// Stands in for a game's shader that does not compile: magenta, whatever the tint and the light.
void fragment(inout Fragment f) {
    f.color.rgb = vec3(0.0);
    f.unlit = true;
    f.emission = vec3(1.0, 0.0, 1.0);
}
