// Turns a record into the six corners of two triangles. There are no vertex attributes: everything
// is fetched by vertex number from tables.
//
// Names that the fragment stage shares begin with gr_, to keep clear of a game's own.

uniform highp usampler2D gr_order;    // the records to draw
uniform highp sampler2D gr_positions; // three texels a record
uniform highp usampler2D gr_frames;
uniform highp usampler2D gr_shapes;   // two texels a record: gr_sprite_shape
uniform highp sampler2D gr_regions;   // four texels a frame: gr_region
uniform highp sampler2D gr_normal_regions;
uniform mat4 gr_to_world, gr_to_clip;
uniform mat3 gr_facing;    // turns a billboard's axes to the camera
uniform vec2 gr_half_view; // pixels
uniform float gr_nudge;    // pixels
uniform int gr_snap;       // to whole pixels: 1 by each record's position, 2 by the origin
uniform float gr_margin;

out vec2 gr_texel;      // from the corner of the frame's rectangle, as it lies on the page
flat out ivec4 gr_rect; // that corner on the page, and the rectangle's last texel
flat out vec4 gr_tint;  // premultiplied

#if GR_SHAPE
flat out vec4 gr_box; // half the width and height, the corners' radius, and the stroke or -1
#endif
#if GR_LIT || GR_SHADED || GR_FOG
out vec3 gr_world;
#endif
#if GR_LIT || GR_SHADED
out vec2 gr_pixel;        // on the canvas
flat out vec4 gr_axes;    // the frame's right and up, in the world's XY plane
flat out vec3 gr_trim;    // the rectangle's corner on the canvas, and its turn on the page
flat out vec2 gr_canvas;
#endif
#if GR_NORMALS
flat out ivec4 gr_normal_rect;
flat out vec3 gr_normal_trim;
#endif

vec2 direction_in_plane(vec3 axis) {
    axis = mat3(gr_to_world) * axis;
    return axis.xy / max(length(axis), 1e-20);
}

#if GR_SHAPE
// The shares of its axes by which a corner moves out, to give a smooth edge a pixel of room.
vec2 one_pixel(vec3 corner, vec3 right, vec3 up) {
    vec4 at = gr_to_clip * vec4(corner, 1.0);
    vec4 x = gr_to_clip * vec4(right, 0.0), y = gr_to_clip * vec4(up, 0.0);
    if (at.w <= 0.0)
        return vec2(0.0);
    vec2 a = (x.xy - at.xy * (x.w / at.w)) / at.w * gr_half_view;
    vec2 b = (y.xy - at.xy * (y.w / at.w)) / at.w * gr_half_view;
    // What is seen nearly edge on would have to grow without bound.
    float sine = max(abs(a.x * b.y - a.y * b.x) / max(length(a) * length(b), 1e-20), 1.0 / 16.0);
    return 1.0 / max(vec2(length(a), length(b)) * sine, 1.0 / 256.0);
}
#endif

void main() {
    int place = gl_VertexID / 6;
    int vertex = gl_VertexID - 6 * place;
    vec2 corner = vec2((0x32 >> vertex) & 1, (0x2C >> vertex) & 1);

    int record = int(texelFetch(gr_order, cell(place), 0).r);
    vec3 position = vec3(texelFetch(gr_positions, cell(3 * record), 0).r,
                         texelFetch(gr_positions, cell(3 * record + 1), 0).r,
                         texelFetch(gr_positions, cell(3 * record + 2), 0).r);
    uvec4 right_tint = texelFetch(gr_shapes, cell(2 * record), 0);
    uvec4 up_pivot = texelFetch(gr_shapes, cell(2 * record + 1), 0);
    vec3 right = gr_facing * uintBitsToFloat(right_tint.xyz);
    vec3 up = gr_facing * uintBitsToFloat(up_pivot.xyz);
    gr_tint = vec4((right_tint.wwww >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
    gr_tint.rgb *= gr_tint.a;

#if GR_SHAPE
    vec2 size = vec2(length(right), length(up));
    float shorter = min(size.x, size.y);
    size = texelFetch(gr_frames, cell(record), 0).r != 0u ? vec2(shorter) : size;
    vec2 shares = vec2(up_pivot.w & 65535u, up_pivot.w >> 16) / 65535.0;
    gr_box = vec4(size, shares.x * shorter, up_pivot.w >> 16 == 65535u ? -1.0 : shares.y * shorter);
    vec2 pixels = 2.0 * corner - 1.0;
    pixels *= 1.0 + one_pixel(position + (right * pixels.x - up * pixels.y), right, up) +
              (GR_SHADED != 0 ? gr_margin : 0.0) / size;
    gr_texel = pixels * size;
    gr_rect = ivec4(0);
    vec2 upright = gr_texel + size;
    vec4 on_canvas = vec4(0.0), canvas = vec4(2.0 * size, 0.0, 0.0);
#else
    int frame = int(texelFetch(gr_frames, cell(record), 0).r);
    vec4 on_page = texelFetch(gr_regions, cell(4 * frame), 0);
    vec4 on_canvas = texelFetch(gr_regions, cell(4 * frame + 1), 0);
    vec4 canvas = texelFetch(gr_regions, cell(4 * frame + 2), 0);
    vec2 own_pivot = vec2(ivec2(up_pivot.w << 16, up_pivot.w) >> 16) / float(GR_PIVOT_ONE);
    vec2 pivot = up_pivot.w == GR_FRAME_PIVOT ? canvas.zw : own_pivot;
    vec2 size = on_page.zw;
    vec2 upright = corner * size;
#if GR_SHADED
    upright += (2.0 * corner - 1.0) * gr_margin;
#endif
    vec2 pixels = on_canvas.xy + upright - pivot * canvas.xy;
    float turn = on_canvas.z;
    gr_texel = turn > 0.0 ? vec2(size.y - upright.y, upright.x)
             : turn < 0.0 ? vec2(upright.y, size.x - upright.x)
                          : upright;
    gr_rect = rect_of(on_page, turn);
#endif

    vec4 point = vec4(position + (right * pixels.x - up * pixels.y), 1.0);
    gl_Position = gr_to_clip * point;
    // A shape moves at a slant that no line of a grid has, so that none slides along itself.
    vec2 shift = vec2(GR_SHAPE != 0 ? -0.618 : -1.0, 1.0) * gr_nudge;
    if (gr_snap != 0) {
        vec4 anchor = gr_to_clip * vec4(gr_snap == 1 ? position : vec3(0.0), 1.0);
        vec2 at = (anchor.xy / max(anchor.w, 1e-20) + 1.0) * gr_half_view;
        shift += floor(at + 0.5 + GR_NUDGE_PIXELS) - at;
    }
    gl_Position.xy += shift / gr_half_view * gl_Position.w;

#if GR_LIT || GR_SHADED || GR_FOG
    gr_world = (gr_to_world * point).xyz;
#endif
#if GR_LIT || GR_SHADED
    gr_pixel = on_canvas.xy + upright;
    gr_axes = vec4(direction_in_plane(right), direction_in_plane(up));
    gr_trim = on_canvas.xyz;
    gr_canvas = canvas.xy;
#endif
#if GR_NORMALS
    gr_normal_trim = texelFetch(gr_normal_regions, cell(4 * frame + 1), 0).xyz;
    gr_normal_rect = rect_of(texelFetch(gr_normal_regions, cell(4 * frame), 0), gr_normal_trim.z);
    // A frame's offset moves its normals with it.
    gr_normal_trim.xy += texelFetch(gr_regions, cell(4 * frame + 3), 0).xy -
                         texelFetch(gr_normal_regions, cell(4 * frame + 3), 0).xy;
#endif
}
