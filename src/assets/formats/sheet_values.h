// The values that a sheet file's clips and its edits both have. An absent one gives zeros.
#ifndef GR_ASSETS_FORMATS_SHEET_VALUES_H
#define GR_ASSETS_FORMATS_SHEET_VALUES_H

#include "assets/formats/format.h"

bool gr_read_size(gr_json at, goral_size *size);
bool gr_read_point(gr_json at, int32_t least, goral_point *point);
bool gr_read_vec2(gr_json at, goral_vec2 *vector);
bool gr_read_keyframe(gr_json at, goral_frame *frame);
bool gr_read_events(const gr_reading *reading, gr_json at, goral_sprite_clip *clip);

// These leave what is there if the key is absent.
bool gr_read_count(const gr_json *object, const char *key, int32_t *count);
bool gr_read_fps(const gr_json *object, double *fps);

#endif
