// An app's assets, in the folders that the system gives it.
#ifndef GR_APP_FOLDERS_H
#define GR_APP_FOLDERS_H

#include <goral/app.h>

goral_assets *gr_app_assets_create(const goral_app_desc *desc, goral_error *error);

#endif
