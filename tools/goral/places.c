// Finds what was built or installed with this program. No path is compiled in whole, so an
// installation can be moved. A build folder is a prefix that has its programs at the top.
#include "places.h"

#include "report.h"

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool place_within(place *found, const char *folder, const char *name, goral_error *error) {
    return snprintf(found->path, sizeof found->path, "%s/%s", folder, name) < PATH_MAX ||
           fail(error, "%s: %s", folder, strerror(ENAMETOOLONG));
}

bool place_beside(place *found, const char *name, goral_error *error) {
    char own[PATH_MAX] = "";
    if (readlink("/proc/self/exe", own, sizeof own - 1) < 0)
        return fail(error, "/proc/self/exe: %s", strerror(errno));
    return place_within(found, dirname(own), name, error);
}

static bool is_in_build_folder(void) {
    place data;
    goral_error unused;
    return place_beside(&data, BUILT_DATA, &unused) && access(data.path, F_OK) == 0;
}

bool place_of_data(place *found, const char *name, goral_error *error) {
    place data;
    return place_beside(&data, is_in_build_folder() ? BUILT_DATA : INSTALLED_DATA, error) &&
           place_within(found, data.path, name, error);
}

bool place_of_prefix(place *found, goral_error *error) {
    place prefix;
    return place_beside(&prefix, is_in_build_folder() ? "." : INSTALLED_PREFIX, error) &&
           (realpath(prefix.path, found->path) ||
            fail(error, "%s: %s", prefix.path, strerror(errno)));
}
