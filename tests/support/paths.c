#include "support.h"

#include <stdlib.h>
#include <unistd.h>

const char *test_source_path(const char *relative) {
    return test_format("%s/%s", SOURCE_FOLDER, relative);
}

const char *test_build_path(const char *relative) {
    return test_format("%s/%s", BUILD_FOLDER, relative);
}

const char *test_shared_path(const char *relative) {
    if (access(test_source_path("../shared"), F_OK)) {
        require(!getenv("TILEBEAM_REQUIRE_SHARED"), "../shared is missing");
        skip();
    }
    return test_format("%s/../shared/%s", SOURCE_FOLDER, relative);
}
