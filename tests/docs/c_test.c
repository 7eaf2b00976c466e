/* Every C sample of the manual compiles alone, and the index of the headers is current. */
#include "compile.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>

static void samples_compile(void **state) {
    (void)state;
    /* For the sample that includes the art of examples/firmware. */
    const char *folder = test_folder();
    assert_int_equal(
        test_tilebeam("embed", test_source_path("examples/firmware/hills.tmx"), "-o", test_format("%s/hills.h", folder))
            .status,
        0);
    glob_t pages;
    assert_int_equal(glob(test_source_path("docs/*.md"), 0, NULL, &pages), 0);
    glob(test_source_path("README.md"), GLOB_APPEND, NULL, &pages);
    int compiled = 0, failed = 0;
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        const char *at = test_read(pages.gl_pathv[i], NULL);
        for (int number = 1; (at = strstr(at, "```c\n")); number++, compiled++) {
            at += strlen("```c\n");
            const char *end = strstr(at, "```");
            require(end, "%s: a sample has no end", pages.gl_pathv[i]);
            test_result built = test_compile("-fsyntax-only", test_write(folder, "sample.c", at, (size_t)(end - at)));
            if (built.status)
                fprintf(stderr, "%s, sample %d: %s", pages.gl_pathv[i], number, built.err);
            failed += built.status != 0;
        }
    }
    globfree(&pages);
    require(compiled && !failed, "%d of %d samples failed", failed, compiled);
}

static void the_index_is_current(void **state) {
    (void)state;
    test_result made = test_run((const char *[]){test_source_path("tools/c-api"), NULL});
    require(!strcmp(made.out, test_read(test_source_path("docs/c-api.md"), NULL)), "run tools/c-api > docs/c-api.md");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_compile),
        cmocka_unit_test(the_index_is_current),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
