// The text component.
#ifndef GR_SCENE_TEXT_COMPONENT_H
#define GR_SCENE_TEXT_COMPONENT_H

#include "scene/state.h"
#include "scene/text/label.h"

extern const gr_type gr_text_type;

// Puts objects' texts in the order in which those that tie are drawn. False if out of memory.
bool gr_texts_line_up(goral_scene *scene);

// In that order, with its object's slot. Null after the last.
const gr_label *gr_text_in_turn(const goral_scene *scene, uint32_t turn, uint32_t *slot);

#endif
