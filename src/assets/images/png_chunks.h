#ifndef TLB_PNG_CHUNKS_H
#define TLB_PNG_CHUNKS_H

#include "tilebeam/assets/files.h"

/* Moves the chunks that make the picture to the front of a PNG, and returns where they end. libspng would keep and
 * inflate the others, such as text and colour profiles, on the C heap. */
size_t tlb_png_keep_picture_chunks(const tlb_bytes *file);

#endif
