// In the examples' folder of assets, prints 42 if goral::assets works.
#include <goral/assets.h>

#include <stdio.h>

int main(void) {
    goral_assets *assets = goral_assets_create(NULL, NULL);
    printf("%d", 39 + goral_sheet_clip_count(goral_sheet_load(assets, "hero.aseprite", NULL)));
    goral_assets_destroy(assets);
    return 0;
}
