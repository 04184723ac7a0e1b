// Places a vertex of an instance. A line or a point comes as the six corners of a rectangle, each
// of which knows both ends, and is given its width on the screen.

layout(location = 0) in vec3 gr_in_position;
layout(location = 1) in vec3 gr_in_normal; // of a line, its other end
layout(location = 2) in vec4 gr_in_tangent; // of a line, that end's colour
layout(location = 3) in vec2 gr_in_uv;
layout(location = 4) in vec2 gr_in_second_uv;
layout(location = 5) in vec4 gr_in_color;
layout(location = 6) in mat3x4 gr_in_rows; // this and the next two are a gr_instance
layout(location = 9) in vec4 gr_in_tint;
layout(location = 10) in vec4 gr_in_details;
layout(location = 15) in ivec2 gr_in_ends; // of a line, their vertices' numbers

uniform mat4 gr_to_clip;
uniform vec2 gr_half_view;          // pixels
uniform highp sampler2D gr_regions; // four texels a frame: gr_region

out vec3 gr_from_eye;
flat out vec4 gr_tint;
#if GR_SMOOTH
out vec3 gr_vertex_normal;
#endif
#if GR_TANGENTS
out vec4 gr_tangent;
#endif
#if GR_COLORS
out vec4 gr_vertex_color;
#endif
#if GR_HAS_UVS
out vec4 gr_uvs;
#endif
#if GR_FRAMED
flat out ivec4 gr_rect;
flat out vec3 gr_trim;
flat out vec2 gr_canvas, gr_flip;
#endif

#if GR_LINES
// Gives how far along the line this corner is, of which only what is past the near plane is drawn.
float widen(vec3 from, vec3 to) {
    int vertex = gl_VertexID % 6;
    vec2 corner = vec2((0x32 >> vertex) & 1, (0x2C >> vertex) & 1);
    vec4 a = gr_to_clip * vec4(from, 1.0), b = gr_to_clip * vec4(to, 1.0);
    vec2 past = vec2(a.z + a.w, b.z + b.w);
    float cut = past.x / (past.x - past.y);
    vec2 shares = vec2(past.x < 0.0 ? cut : 0.0, past.y < 0.0 ? cut : 1.0);
    vec4 first = mix(a, b, shares.x), last = mix(a, b, shares.y);
    vec2 along = (last.xy / last.w - first.xy / first.w) * gr_half_view;
    float pixels = length(along);
    along = pixels > 1e-4 ? along / pixels : vec2(1.0, 0.0);
    vec2 outward = (corner - 0.5) * gr_in_details.y;
    // Each end is longer by half the width. Where it can, the line itself goes on that far, since
    // stretching it would shift its depth and its fog.
    float share = corner.x, on_screen = corner.x + outward.x / max(pixels, 1e-4);
    vec2 weights = vec2((1.0 - on_screen) * last.w, on_screen * first.w);
    if (pixels > 4.0 * gr_in_details.y && weights.x + weights.y > 0.5 * (share > 0.0 ? first.w : last.w)) {
        share = weights.y / (weights.x + weights.y);
        outward.x = 0.0;
    }
    gl_Position = mix(first, last, share);
    gl_Position.xy += mat2(along, -along.y, along.x) * outward / gr_half_view * gl_Position.w;
    if (max(past.x, past.y) < 0.0)
        gl_Position = vec4(0.0, 0.0, -2.0, 1.0);
    return mix(shares.x, shares.y, share);
}
#endif

// Gives a vertex's place from the eye, and the rows that take its directions there.
vec3 place(int vertex, vec3 position, inout vec3 normal, inout vec3 tangent, out mat3 rows) {
    rows = mat3(gr_in_rows);
#if GR_MORPHED
    gr_morph(ivec2(gr_in_details.zw), vertex, position, normal, tangent);
#endif
#if GR_SKINNED
    mat3x4 skin = gr_skin(int(gr_in_details.x), vertex);
    position = vec4(position, 1.0) * skin;
    rows = mat3(skin) * rows;
#endif
    return vec4(position, 1.0) * gr_in_rows;
}

void main() {
    gr_tint = gr_in_tint;
    vec4 shade = gr_in_color;
    vec3 normal = gr_in_normal, tangent = gr_in_tangent.xyz;
    mat3 rows;
#if GR_LINES
    gr_from_eye = place(gr_in_ends.x, gr_in_position, normal, tangent, rows);
    vec3 other = place(gr_in_ends.y, gr_in_normal, normal, tangent, rows);
    float share = widen(gr_from_eye, other);
    gr_from_eye = mix(gr_from_eye, other, share);
    shade = mix(gr_in_color, gr_in_tangent, share);
#else
    gr_from_eye = place(gl_VertexID, gr_in_position, normal, tangent, rows);
    gl_Position = gr_to_clip * vec4(gr_from_eye, 1.0);
#endif
#if GR_SMOOTH
    // The cofactors keep a normal square to its surface, even one that has been squashed flat.
    vec3 x = rows[0], y = rows[1], z = rows[2];
    float handedness = dot(x, cross(y, z)) < 0.0 ? -1.0 : 1.0;
    vec3 turned = normal * mat3(cross(y, z), cross(z, x), cross(x, y));
    gr_vertex_normal = turned * (handedness / max(length(turned), 1e-30));
#endif
#if GR_TANGENTS
    gr_tangent = vec4(tangent * rows, gr_in_tangent.w * handedness);
#endif
#if GR_COLORS
    gr_vertex_color = shade;
#endif
#if GR_HAS_UVS
    gr_uvs = vec4(gr_in_uv, gr_in_second_uv);
#endif
#if GR_FRAMED
    int first = 4 * int(gr_in_details.x);
    gr_trim = texelFetch(gr_regions, cell(first + 1), 0).xyz;
    gr_rect = rect_of(texelFetch(gr_regions, cell(first), 0), gr_trim.z);
    gr_canvas = texelFetch(gr_regions, cell(first + 2), 0).xy;
    gr_flip = gr_in_details.zw;
#endif
}
