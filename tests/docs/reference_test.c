/* The reference page is what the API's table gives today. */
#include "support.h"

#include <string.h>

static void the_page_is_fresh(void **state) {
    (void)state;
    const char *page = test_read(test_source_path("docs/lua-api.md"), NULL);
    require(page && !strcmp(page, test_tilebeam("api").out), "it is stale: run build/tilebeam api > docs/lua-api.md");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_page_is_fresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
