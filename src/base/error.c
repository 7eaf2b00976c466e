#include "base_internal.h"

#include <stdarg.h>
#include <stdio.h>

void tlb_error_set(tlb_error *err, tlb_status status, const char *file, int line, const char *format, ...) {
    if (!err)
        return;
    /* Built apart, since the arguments may point into *err when a caller adds context to an error. */
    tlb_error made = {.status = status, .line = line};
    snprintf(made.file, sizeof made.file, "%s", file ? file : "");
    va_list values;
    va_start(values, format);
    vsnprintf(made.message, sizeof made.message, format, values);
    va_end(values);
    *err = made;
}

const char *tlb_error_text(const tlb_error *err, char *text, size_t size) {
    if (!err->file[0])
        snprintf(text, size, "%s", err->message);
    else if (err->line > 0)
        snprintf(text, size, "%s:%d: %s", err->file, err->line, err->message);
    else
        snprintf(text, size, "%s: %s", err->file, err->message);
    return text;
}
