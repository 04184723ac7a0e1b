// What the fragment stages of sprites and of meshes share.

uniform vec4 gr_view; // the corner of the pass in the framebuffer, and one over its size

// From 0 to 1, with y up.
vec2 gr_place_in_view() {
    return (gl_FragCoord.xy - gr_view.xy) * gr_view.zw;
}

vec3 gr_decode(vec3 color) {
    return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
}

vec3 gr_encode(vec3 color) {
    return mix(color * 12.92, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
}

#if GR_LIT
// The view is a grid, and each cell lists the lights that may reach it.
uniform highp sampler2D gr_lights; // a row for each gr_light
uniform lowp usampler2D gr_cells;  // a row for each cell: a count, and that many lights' numbers

int gr_cell_row() {
    ivec2 grid = ivec2(GR_GRID_COLUMNS, GR_GRID_ROWS);
    ivec2 cell = clamp(ivec2(gr_place_in_view() * vec2(grid)), ivec2(0), grid - 1);
    return cell.y * grid.x + cell.x;
}

int gr_cell_entry(int row, int place) {
    return int(texelFetch(gr_cells, ivec2(place, row), 0).r);
}
#endif

#if GR_SHADED
uniform float gr_time;

// What a game's function is given. Fields are only ever added.
struct Fragment {
    vec4 color;
    vec3 normal;
    vec3 emission;
    vec2 pixel, size, uv;
    vec3 world;
    vec2 screen;
    float time;
    vec4 frame;
    bool unlit;
    float metallic, roughness, occlusion;
    vec3 world_normal, toward_eye;
};

void fragment(inout Fragment f);

Fragment gr_fragment(vec4 color, vec3 normal, vec2 pixel, vec2 size, vec3 world, vec4 frame) {
    return Fragment(color, normal, vec3(0.0), pixel, size, pixel / size, world,
                    vec2(1.0, -1.0) * gr_place_in_view() + vec2(0.0, 1.0), gr_time, frame, false,
                    0.0, 1.0, 1.0, vec3(0.0, 0.0, 1.0), vec3(0.0, 0.0, 1.0));
}
#endif
