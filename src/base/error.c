#include "base_internal.h"
#include "harmless.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#ifdef TLB_NO_ERROR_TEXT
#undef tlb_error_set
void tlb_error_set_status(tlb_error *err, tlb_status status) {
    static const char message[] = "see the status: TILEBEAM_ERROR_TEXT is off";
    if (!err)
        return;
    *err = (tlb_error){.status = status};
    memcpy(err->message, message, sizeof message);
}
#endif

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
    tlb_make_harmless(text, size ? strlen(text) : 0);
    return text;
}
