// A sheet file's "edits": what the editor has changed, apart from what it was changed from.
#ifndef GR_ASSETS_FORMATS_SHEET_EDITS_H
#define GR_ASSETS_FORMATS_SHEET_EDITS_H

#include "assets/formats/format.h"

// Makes the sheet that `desc` describes, with the edits. One whose frame or clip is not there is a
// warning, since the source may have been exported anew.
goral_sheet *gr_sheet_edit(const gr_reading *reading, gr_json edits, goral_sheet_desc desc);

#endif
