/* Comes before each file of Lua's source, and before the renames of hooks.cmake. The C library's headers are read
 * first, so that only Lua's own calls are renamed. */
#include "tilebeam/math.h"

#include <ctype.h>
#include <locale.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#undef snprintf
#undef strchr
int tlb_hook_format(char *text, size_t size, const char *format, ...);
const char *tlb_hook_weakness(const char *mode, int letter);

/* As the system's Lua is built. Without the second, Lua on Windows keeps to C89, and treats numbers in other ways. */
#define LUA_COMPAT_5_3
#define _WIN32_WCE
