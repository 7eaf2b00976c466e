/* What an XML and a JSON document share: a file name, and the first fault found in the file.
 *
 * Getters never fail on the spot. Given a bad value they note the fault here and return something in range, so a
 * loader reads a whole record and then asks once, with tlb_source_status. */
#ifndef TLB_MARKUP_SOURCE_H
#define TLB_MARKUP_SOURCE_H

#include "base_internal.h"
#include "tilebeam/assets/files.h"

typedef struct tlb_source {
    char path[TLB_PATH_SIZE];
    tlb_error fault;
} tlb_source;

static inline tlb_status tlb_source_status(const tlb_source *source, tlb_error *err) {
    if (source->fault.status != TLB_OK && err)
        *err = source->fault;
    return source->fault.status;
}

#endif
