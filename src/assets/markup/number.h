/* Numbers in text files, read the same way whatever the program's locale. */
#ifndef TLB_MARKUP_NUMBER_H
#define TLB_MARKUP_NUMBER_H

#include <stdbool.h>

/* The whole of `text`, but for spaces around it, as a finite decimal number such as "-1.5e3". */
bool tlb_parse_number(const char *text, double *out);

#endif
