#include "compile.h"

test_result test_compile_with(const char *const *arguments) {
    const char *words[32] = {COMPILER, "-std=c11", "-Wall", "-Werror", "-I", test_source_path("include")};
    size_t count = 6;
    /* A library that was built with them links only with them. */
    if (*SANITIZERS)
        words[count++] = "-fsanitize=" SANITIZERS;
    for (; *arguments && count + 1 < COUNT_OF(words); arguments++)
        words[count++] = *arguments;
    return test_run(words);
}
