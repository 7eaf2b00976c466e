#include "images/png_chunks.h"

#include <string.h>

enum { SIGNATURE_BYTES = 8, FRAME_BYTES = 12, IS_ANCILLARY = 0x20 };

size_t tlb_png_keep_picture_chunks(const tlb_bytes *file) {
    size_t kept = file->size < SIGNATURE_BYTES ? file->size : SIGNATURE_BYTES;
    for (size_t at = kept, size; at < file->size; at += size) {
        const uint8_t *chunk = file->data + at;
        size = file->size - at;
        if (size >= FRAME_BYTES) {
            const uint32_t length = (uint32_t)chunk[0] << 24 | (uint32_t)(chunk[1] << 16 | chunk[2] << 8 | chunk[3]);
            size = length < size - FRAME_BYTES ? length + FRAME_BYTES : size;
            if (chunk[4] & IS_ANCILLARY && memcmp(chunk + 4, "tRNS", 4) != 0)
                continue;
        }
        if (kept != at)
            memmove(file->data + kept, chunk, size);
        kept += size;
    }
    return kept;
}
