// The version that the build was given.
#include <goral/base.h>

const char *goral_version(void) {
    return GR_VERSION;
}
