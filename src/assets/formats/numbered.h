// Clips from the names of frames, for atlases that declare none: run_01, run_2, run_10.
#ifndef GR_ASSETS_FORMATS_NUMBERED_H
#define GR_ASSETS_FORMATS_NUMBERED_H

#include "assets/formats/format.h"

#include <string.h>

// "run_07.png" has the stem "run" and the digits "7". Both point into the name.
typedef struct gr_numbered {
    const char *stem, *digits;
    size_t stem_length, digit_count;
} gr_numbered;

// False if the name does not end in a number.
bool gr_name_is_numbered(const char *name, gr_numbered *parts);

static inline bool gr_same_stem(gr_numbered a, gr_numbered b) {
    return a.stem_length == b.stem_length && memcmp(a.stem, b.stem, a.stem_length) == 0;
}

// Gives the descriptor a clip for each stem that two or more of its frames have, in the order in
// which stems first appear. The clips last as long as the reading.
bool gr_clips_from_names(const gr_reading *reading, goral_sheet_desc *desc);

#endif
