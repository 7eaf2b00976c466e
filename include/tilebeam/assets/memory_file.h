/* The contents of a RAM or a ROM: raw little-endian words, or the text that Verilog's $readmemh reads. */
#ifndef TILEBEAM_ASSETS_MEMORY_FILE_H
#define TILEBEAM_ASSETS_MEMORY_FILE_H

#include "tilebeam/assets/files.h"

TLB_BEGIN_DECLS

typedef struct tlb_memory_shape {
    const char *name; /* for messages: "the tile ROM" */
    size_t count;
    size_t word_bytes; /* 1 or 2 */
} tlb_memory_shape;

/* Fills `words` from either kind of file. The file must give every word, unless it is text with "@address" in it:
 * then the others are 0. */
tlb_status tlb_memory_load(const tlb_loader *loader, const char *path, tlb_memory_shape shape, void *words,
                           tlb_error *err);
/* As text, a word a line. */
void tlb_memory_write(tlb_output *output, tlb_memory_shape shape, const void *words);

TLB_END_DECLS
#endif
