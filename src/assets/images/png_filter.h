/* PNG's row filters, which make pixels easier to compress. */
#ifndef TLB_PNG_FILTER_H
#define TLB_PNG_FILTER_H

#include "tilebeam/base.h"

/* In the file's numbering. Filter 3, the average, seldom wins and is left out. */
typedef enum tlb_png_filter { TLB_PNG_NONE, TLB_PNG_LEFT, TLB_PNG_UP, TLB_PNG_PAETH = 4 } tlb_png_filter;

/* Rows are worked in blocks of this many bytes, so each buffer needs as many to spare after it. */
enum { TLB_PNG_BLOCK = 32 };

/* Writes the filter's number and `size` bytes. Pixels are RGBA, and both rows have one of zeros before them. */
void tlb_png_filter_row(tlb_png_filter filter, const uint8_t *row, const uint8_t *above, size_t size, uint8_t *out);

#endif
