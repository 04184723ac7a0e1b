// For a vertex stage that reads tables, which are textures GR_TABLE_WIDTH texels wide.

ivec2 cell(int index) {
    return ivec2(index & (GR_TABLE_WIDTH - 1), int(uint(index) / uint(GR_TABLE_WIDTH)));
}

ivec4 rect_of(vec4 on_page, float turn) {
    return ivec4(on_page.xy, (turn == 0.0 ? on_page.zw : on_page.wz) - 1.0);
}
