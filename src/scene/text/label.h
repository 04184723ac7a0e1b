// A text as it is to be drawn, whether it is an object's or a stamp.
#ifndef GR_SCENE_TEXT_LABEL_H
#define GR_SCENE_TEXT_LABEL_H

#include "scene/text/passages.h"

#include <goral/scene.h>

typedef struct gr_label {
    gr_passage *passage; // keeps the look's font
    goral_text_look look;
} gr_label;

// Checks the look, and takes a passage. On failure the label is as it was; else its old passage, if
// it had one, is dropped.
bool gr_label_set(gr_label *label, gr_passages *passages, const goral_allocator *allocator,
                  const char *text, const goral_text_look *look, goral_error *error);

static inline float gr_text_size(const goral_text_look *look) {
    return look->size > 0 ? look->size : 16;
}

// Ems from one baseline to the next.
float gr_label_leading(const gr_label *label);

// In ems.
goral_text_extent gr_label_extent(const gr_label *label);

#endif
