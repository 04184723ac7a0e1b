// Describes a sheet on standard output.
#ifndef INFO_SHEET_H
#define INFO_SHEET_H

#include "document.h"

void info_sheet_text(const document *file);
void info_sheet_json(const document *file);

#endif
