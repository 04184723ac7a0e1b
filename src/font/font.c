// Sharing fonts.
#include "font/built_in.h"

goral_font *goral_font_retain(const goral_font *font) {
    return gr_shared_retain(font);
}

void goral_font_release(goral_font *font) {
    gr_shared_release(font);
}

goral_font_metrics goral_font_get_metrics(const goral_font *font) {
    return gr_font_or_built_in(font)->metrics;
}
