// In the examples' folder of assets, prints 42 if goral::goral works.
#include <goral/goral.h>

#include <stdio.h>

int main(void) {
    goral_app *app = goral_app_create(&(goral_app_desc){.headless = true}, NULL);
    printf("%d", app && goral_image_load(goral_app_assets(app), "hero.png", NULL) ? 42 : 0);
    goral_app_destroy(app);
    return 0;
}
