/* Kivy atlases: named regions of one or more PNG pages. */
#ifndef TILEBEAM_ASSETS_ATLAS_H
#define TILEBEAM_ASSETS_ATLAS_H

#include "tilebeam/assets/png.h"

TLB_BEGIN_DECLS

#define TLB_MAX_ATLAS_PAGES 1024

typedef struct tlb_atlas_region {
    const char *name;
    tlb_image image; /* shares its page's pixels */
    tlb_rect area;   /* on its page, from the top-left corner */
    uint32_t page;
} tlb_atlas_region;

typedef struct tlb_atlas {
    const tlb_image *pages;          /* in the file's order */
    const tlb_atlas_region *regions; /* in name order, as strcmp has it */
    uint32_t page_count, region_count;
    tlb_pool pool;
} tlb_atlas;

/* The pages together may have TLB_MAX_IMAGE_PIXELS. */
tlb_status tlb_atlas_load(const tlb_loader *loader, const char *path, tlb_png_mode mode, tlb_atlas *out,
                          tlb_error *err);
void tlb_atlas_release(tlb_atlas *atlas);

/* NULL if there is none. */
const tlb_atlas_region *tlb_atlas_find(const tlb_atlas *atlas, const char *name);

TLB_END_DECLS
#endif
