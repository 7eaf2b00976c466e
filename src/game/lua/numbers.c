/* Processors disagree on the sign of a NaN, and C libraries on how to print an address, so a game sees neither. */
#include "hooks.h"

#include <lauxlib.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

/* Lua formats one value at a time, so `format` is one conversion. */
static int format_address(char *text, size_t size, const char *format, const void *address) {
    char digits[24], as_text[40];
    snprintf(digits, sizeof digits, "0x%llx", (unsigned long long)(uintptr_t)address);
    snprintf(as_text, sizeof as_text, "%.*ss", (int)strlen(format) - 1, format);
    return snprintf(text, size, as_text, digits);
}

static int format_alike(char *text, size_t size, const char *format, va_list values) {
    if (format[strlen(format) - 1] == 'p')
        return format_address(text, size, format, va_arg(values, void *));
    int length = vsnprintf(text, size, format, values);
    return format[strlen(format) - 1] == 's' || strcmp(text, "-nan") != 0 ? length : snprintf(text, size, "nan");
}

int tlb_hook_format(char *text, size_t size, const char *format, ...) {
    va_list values;
    va_start(values, format);
    int length = format_alike(text, size, format, values);
    va_end(values);
    return length;
}

int tlb_hook_format_checked(char *text, size_t size, int flag, size_t room, const char *format, ...) {
    (void)flag, (void)room;
    va_list values;
    va_start(values, format);
    int length = format_alike(text, size, format, values);
    va_end(values);
    return length;
}

lua_Number tlb_hook_number(lua_State *L, int arg) {
    lua_Number number = luaL_checknumber(L, arg);
    return isnan(number) ? NAN : number;
}
