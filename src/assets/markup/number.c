#include "markup/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define SPACES " \t\r\n"

enum { MAX_DIGITS = 400, MAX_EXPONENT_DIGITS = 4 };

static size_t sign_length(const char *text) {
    return *text == '-' || *text == '+';
}

bool tlb_parse_number(const char *text, double *out) {
    text += strspn(text, SPACES);
    size_t sign = sign_length(text), whole = strspn(text + sign, DIGITS);
    const char *fraction = text + sign + whole + (text[sign + whole] == '.');
    size_t places = strspn(fraction, DIGITS);
    if (whole + places == 0 || whole + places > MAX_DIGITS)
        return false;

    const char *rest = fraction + places;
    long exponent = 0;
    if (*rest == 'e' || *rest == 'E') {
        rest++;
        size_t length = strspn(rest + sign_length(rest), DIGITS);
        if (length == 0 || length > MAX_EXPONENT_DIGITS)
            return false;
        exponent = strtol(rest, NULL, 10);
        rest += sign_length(rest) + length;
    }
    if (rest[strspn(rest, SPACES)])
        return false;

    /* The decimal point is all that strtod takes from the locale, so it gets "15e-1" for "1.5". */
    char plain[MAX_DIGITS + 32];
    snprintf(plain, sizeof plain, "%.*s%.*se%ld", (int)(sign + whole), text, (int)places, fraction,
             exponent - (long)places);
    *out = strtod(plain, NULL);
    return isfinite(*out);
}
