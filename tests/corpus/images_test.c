#include "corpus.h"
#include "support.h"

static void draws_every_case(void **format) {
    test_corpus(*format);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        {"png", draws_every_case, .initial_state = "png"},
        {"atlas", draws_every_case, .initial_state = "atlas"},
        {"aseprite", draws_every_case, .initial_state = "aseprite"},
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
