// A palette swap: a colour in the top row of `palettes` becomes the one under it in `row`.
uniform sampler2D palettes;
uniform int row;

void fragment(inout Fragment f) {
    vec3 own = f.color.rgb;
    for (int i = 0; i < textureSize(palettes, 0).x; i++) {
        if (distance(own, texelFetch(palettes, ivec2(i, 0), 0).rgb) < 0.01)
            f.color.rgb = texelFetch(palettes, ivec2(i, row), 0).rgb;
    }
    f.emission = 0.2 * f.color.rgb;
}
