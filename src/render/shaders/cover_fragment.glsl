// Fills the viewport with a colour, or with a picture that was drawn apart.

uniform mediump sampler2D picture;
uniform vec4 fill; // premultiplied
uniform int mode;  // gr_cover_mode

in vec2 place;
out vec4 color;

void main() {
    vec2 at = mode == 2 ? vec2(place.x, 1.0 - place.y) : place;
    color = mode == 0 ? fill : texture(picture, at);
    if (mode == 2) {
        color.a = max(max(color.r, color.g), max(color.b, color.a));
        color.rgb /= max(color.a, 1e-20);
    }
}
