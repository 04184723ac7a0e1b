// Morphs and skins a vertex, as src/mesh/deform.c does. Tables hold floats by their bits.

#if GR_SKINNED || GR_MORPHED
uniform highp usampler2D gr_poses;   // the draw list's: palettes, and each gr_morph_use
uniform highp usampler2D gr_changes; // the geometry's: see src/render/deforms.c
// Of gr_changes: texels for each vertex of a skin, where the morphs begin, and their texels a vertex.
uniform ivec3 gr_layout;
#endif

#if GR_MORPHED
vec3 gr_change(int index) {
    return uintBitsToFloat(texelFetch(gr_changes, cell(index), 0).xyz);
}

// `uses` is the first of an instance's morphs, and their count.
void gr_morph(ivec2 uses, int vertex, inout vec3 position, inout vec3 normal, inout vec3 tangent) {
    for (int i = uses.x; i < uses.x + uses.y; i++) {
        uvec4 use = texelFetch(gr_poses, cell(i), 0);
        uint place = uint(vertex) - use.y;
        if (place >= use.z)
            continue;
        float weight = uintBitsToFloat(use.x);
        int at = gr_layout.y + gr_layout.z * int(use.w + place);
        position += weight * gr_change(at);
#if GR_SMOOTH
        if (gr_layout.z > 1)
            normal += weight * gr_change(at + 1);
#endif
#if GR_TANGENTS
        if (gr_layout.z > 2)
            tangent += weight * gr_change(at + 2);
#endif
    }
}
#endif

#if GR_SKINNED
mat3x4 gr_joint(int palette, uint joint) {
    int at = palette + 3 * int(joint);
    return mat3x4(uintBitsToFloat(texelFetch(gr_poses, cell(at), 0)),
                  uintBitsToFloat(texelFetch(gr_poses, cell(at + 1), 0)),
                  uintBitsToFloat(texelFetch(gr_poses, cell(at + 2), 0)));
}

#if GR_LINES
// A corner of a line needs the joints of both ends, for which there are too few attributes.
mat3x4 gr_skin(int palette, int vertex) {
    mat3x4 sum = mat3x4(0.0);
    for (int i = 0; i < gr_layout.x; i++) {
        uvec2 influence = texelFetch(gr_changes, cell(vertex * gr_layout.x + i), 0).xy;
        sum += uintBitsToFloat(influence.y) * gr_joint(palette, influence.x);
    }
    return sum;
}
#else
layout(location = 11) in uvec4 gr_in_joints; // the heaviest first
layout(location = 12) in vec4 gr_in_weights;
layout(location = 13) in uvec4 gr_in_more_joints;
layout(location = 14) in vec4 gr_in_more_weights;

// Most vertices follow one joint or two, and stop there.
mat3x4 gr_blend(mat3x4 sum, int palette, uvec4 joints, vec4 weights) {
    while (weights.x > 0.0) {
        sum += weights.x * gr_joint(palette, joints.x);
        joints = joints.yzwx;
        weights = vec4(weights.yzw, 0.0);
    }
    return sum;
}

mat3x4 gr_skin(int palette, int vertex) {
    mat3x4 sum = gr_blend(mat3x4(0.0), palette, gr_in_joints, gr_in_weights);
#if GR_MANY_JOINTS
    sum = gr_blend(sum, palette, gr_in_more_joints, gr_in_more_weights);
#endif
    return sum;
}
#endif
#endif
