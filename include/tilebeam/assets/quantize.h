/* Chooses one palette for some images, and turns them into indices. Colours are kept exactly while they fit. There is
 * no dithering, which would spoil pixel art and repeated tiles. A pixel with alpha under 128 is a hole, and any other
 * is opaque. */
#ifndef TILEBEAM_ASSETS_QUANTIZE_H
#define TILEBEAM_ASSETS_QUANTIZE_H

#include "tilebeam/image.h"

TLB_BEGIN_DECLS

typedef struct tlb_quantizer tlb_quantizer;

/* Takes about 1.5 MiB, whatever the images. */
tlb_status tlb_quantizer_create(tlb_allocator allocator, tlb_quantizer **out, tlb_error *err);
void tlb_quantizer_destroy(tlb_quantizer *quantizer);
/* Forgets all that was added. */
void tlb_quantizer_clear(tlb_quantizer *quantizer);

/* First add every image, in any format. Returns whether it has a hole. */
bool tlb_quantizer_add(tlb_quantizer *quantizer, const tlb_image *image);

typedef struct tlb_quantized {
    uint32_t count; /* colours set, from `first` on */
    bool exact;     /* no colour was changed; they are then in the order in which they were met */
} tlb_quantized;

/* Then choose at most `limit` colours, at least 1. They are set in `palette` from index `first`. */
tlb_quantized tlb_quantizer_choose(tlb_quantizer *quantizer, uint8_t first, uint32_t limit, tlb_palette *palette);

/* Then map any image onto a TLB_INDEX8 surface of its size. A colour that was not added takes the nearest. */
void tlb_quantizer_map(const tlb_quantizer *quantizer, const tlb_image *image, uint8_t hole, const tlb_surface *out);

TLB_END_DECLS
#endif
