#include "corpus.h"
#include "support.h"

static void draws_every_case(void **format) {
    test_corpus(*format);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        {"tiled", draws_every_case, .initial_state = "tiled"},
        {"ldtk", draws_every_case, .initial_state = "ldtk"},
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
