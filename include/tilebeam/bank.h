/* A bank turns art into bitmaps: the things that sprites and cells show. It learns which are empty or opaque and,
 * if asked, keeps copies in the target's format, which is where most of the speed comes from. */
#ifndef TILEBEAM_BANK_H
#define TILEBEAM_BANK_H

#include "tilebeam/image.h"

TLB_BEGIN_DECLS

typedef enum tlb_coverage {
    TLB_SOFT,   /* any alpha; always a correct answer */
    TLB_HOLES,  /* each pixel is a hole or opaque */
    TLB_OPAQUE, /* no holes */
    TLB_EMPTY   /* only holes */
} tlb_coverage;

/* {.image = ...} with the rest zero is a valid bitmap, and may be const data. A bank fills in the rest. */
typedef struct tlb_bitmap {
    const uint8_t
        *cache; /* packed copies: plain, turned half round, then perhaps both again transposed; NULL if none */
    tlb_image image;
    uint32_t version;    /* changes when the pixels do */
    uint32_t hard_shape; /* size and format in one number, if the copies are keyed and have no partial alpha; else 0 */
    uint16_t cache_key;  /* with `cache_keyed`: a value that the copies hold for holes alone */
    bool cache_keyed;
    uint8_t cache_format; /* a tlb_format; TLB_FORMAT_NONE while the copies are missing or stale */
    uint8_t cache_copies; /* 2 or 4 */
    uint8_t coverage;     /* a tlb_coverage */
    bool few_colors;      /* indexed, and every index is under 16 */
} tlb_bitmap;

/* Bitmaps by tile number. tiles[0] must be NULL, and any NULL entry is empty. A table of the caller's own can join
 * several banks, and animates a tile by changing its entry. */
typedef struct tlb_tileset {
    const tlb_bitmap *const *tiles;
    uint32_t count; /* entries, tile 0 included */
} tlb_tileset;

typedef struct tlb_bank_desc {
    /* Either one sheet, cut in reading order ... */
    tlb_image sheet;
    int32_t tile_width, tile_height; /* 0 means the whole sheet */
    int32_t margin, spacing;
    /* ... or separate images of any sizes. */
    const tlb_image *images;
    uint32_t image_count;

    tlb_format cache_format; /* the format that it will be drawn on; TLB_FORMAT_NONE keeps no copies */
    size_t cache_limit;      /* bytes; 0 means 64 MiB. Bitmaps that do not fit are drawn from the art. */
    bool diagonal;           /* also keep the copies that TLB_FLIP_D draws */
    tlb_allocator allocator;
} tlb_bank_desc;

typedef struct tlb_bank tlb_bank;
typedef struct tlb_renderer tlb_renderer;

/* The art and its palettes are not copied, and must outlive the bank. */
tlb_status tlb_bank_create(const tlb_bank_desc *desc, tlb_bank **out, tlb_error *err);
void tlb_bank_destroy(tlb_bank *bank);

/* Tiles count from 1. NULL if there is no such tile. */
const tlb_bitmap *tlb_bank_bitmap(const tlb_bank *bank, uint32_t tile);
uint32_t tlb_bank_count(const tlb_bank *bank);
tlb_tileset tlb_bank_tileset(const tlb_bank *bank);
size_t tlb_bank_cache_bytes(const tlb_bank *bank);

/* Call it after writing to the art's pixels. */
void tlb_bank_changed(tlb_bank *bank);

/* Call it before each frame; a scene does so for its own banks. It drops the copies whose palette has changed, and
 * remakes about `pixels` pixels of them, so that cycling the colours of a vast bank costs no more than a frame does.
 * Returns what is left of `pixels`. The renderer, which may be NULL, gives the vector width. */
size_t tlb_bank_refresh(tlb_bank *bank, const tlb_renderer *renderer, size_t pixels);

TLB_END_DECLS
#endif
