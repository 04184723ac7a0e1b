// 2D lighting.

#if GR_LIT
uniform vec3 gr_ambient;
uniform float gr_layer;

vec3 gr_light(int number, vec2 point, vec3 normal) {
    vec4 place = texelFetch(gr_lights, ivec2(0, number), 0);
    vec4 cone = texelFetch(gr_lights, ivec2(2, number), 0);
    vec2 layers = texelFetch(gr_lights, ivec2(3, number), 0).xy;
    vec3 toward = place.w > 0.0 ? vec3(place.xy - point, place.z) : place.xyz;
    float distance = length(toward.xy);
    float fade = max(1.0 - distance * place.w, 0.0) *
                 clamp(dot(-toward.xy, cone.xy) / max(distance, 1e-20) * cone.z + cone.w, 0.0, 1.0);
    fade *= fade * float(gr_layer >= layers.x && gr_layer <= layers.y);
#if GR_NORMALS || GR_SHADED
    // Lambert's law, relative to a level surface: so a flat normal map is the same as none. Under a
    // grazing light the ratio would have no bound.
    const float lowest = 0.25;
    toward /= max(length(toward), 1e-20);
    fade *= max(1.0 + (dot(normal, toward) - toward.z) / max(toward.z, lowest), 0.0);
#endif
    return texelFetch(gr_lights, ivec2(1, number), 0).rgb * fade;
}

vec3 gr_lit(vec3 color, vec2 point, vec3 normal) {
    int row = gr_cell_row();
    int count = gr_cell_entry(row, 0);
    normal /= max(length(normal), 1e-20);
    vec3 light = gr_ambient;
    for (int i = 1; i <= count; i++)
        light += gr_light(gr_cell_entry(row, i), point, normal);
    return gr_encode(min(gr_decode(color) * light, 1.0));
}
#endif
