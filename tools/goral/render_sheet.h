// Films one frame of a sheet, or a stretch of a clip.
#ifndef RENDER_SHEET_H
#define RENDER_SHEET_H

#include "render_job.h"

bool render_sheet(render_job *j, int32_t clip);

#endif
