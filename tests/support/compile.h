#ifndef TEST_COMPILE_H
#define TEST_COMPILE_H

#include "support.h"

/* Runs this build's C compiler, as a user of the public headers would, with warnings as errors. */
test_result test_compile_with(const char *const *arguments);
#define test_compile(...) test_compile_with((const char *const[]){__VA_ARGS__, NULL})

#endif
