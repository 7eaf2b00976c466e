/* Processors disagree on the sign of a NaN, so a game never sees it. */
#include "hooks.h"

#include <lauxlib.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static int format_without_nan_sign(char *text, size_t size, const char *format, va_list values) {
    int length = vsnprintf(text, size, format, values);
    return strcmp(text, "-nan") != 0 ? length : snprintf(text, size, "nan");
}

int tlb_hook_format(char *text, size_t size, const char *format, ...) {
    va_list values;
    va_start(values, format);
    int length = format_without_nan_sign(text, size, format, values);
    va_end(values);
    return length;
}

int tlb_hook_format_checked(char *text, size_t size, int flag, size_t room, const char *format, ...) {
    (void)flag, (void)room;
    va_list values;
    va_start(values, format);
    int length = format_without_nan_sign(text, size, format, values);
    va_end(values);
    return length;
}

lua_Number tlb_hook_number(lua_State *L, int arg) {
    lua_Number number = luaL_checknumber(L, arg);
    return isnan(number) ? NAN : number;
}
