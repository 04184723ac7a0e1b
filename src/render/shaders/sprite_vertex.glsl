// Turns a sprite's record into the six corners of two triangles. There are no vertex attributes:
// everything is fetched by vertex number from tables, which are textures TABLE_WIDTH texels wide.

uniform highp usampler2D order;    // the records to draw
uniform highp sampler2D positions; // three texels a record
uniform highp usampler2D frames;
uniform highp usampler2D shapes;   // two texels a record: gr_sprite_shape
uniform highp sampler2D regions;   // three texels a frame: gr_region
uniform mat4 world_to_clip;
uniform vec2 nudge; // in clip space

out vec2 texel;       // from the corner of the frame's rectangle, as it lies on the page
flat out ivec4 rect;  // that corner on the page, and the rectangle's last texel
flat out vec4 tint;   // premultiplied

ivec2 cell(int index) {
    return ivec2(index & (TABLE_WIDTH - 1), int(uint(index) / uint(TABLE_WIDTH)));
}

void main() {
    int place = gl_VertexID / 6;
    int vertex = gl_VertexID - 6 * place;
    vec2 corner = vec2((0x32 >> vertex) & 1, (0x2C >> vertex) & 1);

    int record = int(texelFetch(order, cell(place), 0).r);
    vec3 position = vec3(texelFetch(positions, cell(3 * record), 0).r,
                         texelFetch(positions, cell(3 * record + 1), 0).r,
                         texelFetch(positions, cell(3 * record + 2), 0).r);
    uvec4 right_tint = texelFetch(shapes, cell(2 * record), 0);
    uvec4 up_pivot = texelFetch(shapes, cell(2 * record + 1), 0);
    int frame = int(texelFetch(frames, cell(record), 0).r);
    vec4 on_page = texelFetch(regions, cell(3 * frame), 0);
    vec4 on_canvas = texelFetch(regions, cell(3 * frame + 1), 0);
    vec4 canvas = texelFetch(regions, cell(3 * frame + 2), 0);

    vec2 own_pivot = vec2(ivec2(up_pivot.w << 16, up_pivot.w) >> 16) / float(PIVOT_ONE);
    vec2 pivot = up_pivot.w == FRAME_PIVOT ? canvas.zw : own_pivot;
    vec2 size = on_page.zw;
    vec2 upright = corner * size;
    vec2 pixels = on_canvas.xy + upright - pivot * canvas.xy;
    position += uintBitsToFloat(right_tint.xyz) * pixels.x - uintBitsToFloat(up_pivot.xyz) * pixels.y;
    gl_Position = world_to_clip * vec4(position, 1.0);
    gl_Position.xy += nudge * gl_Position.w;

    float turn = on_canvas.z;
    texel = turn > 0.0 ? vec2(size.y - upright.y, upright.x)
          : turn < 0.0 ? vec2(upright.y, size.x - upright.x)
                       : upright;
    rect = ivec4(on_page.xy, (turn == 0.0 ? size : size.yx) - 1.0);
    tint = vec4((right_tint.wwww >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
    tint.rgb *= tint.a;
}
