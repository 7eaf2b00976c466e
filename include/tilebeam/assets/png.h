/* PNG files of every kind. */
#ifndef TILEBEAM_ASSETS_PNG_H
#define TILEBEAM_ASSETS_PNG_H

#include "tilebeam/assets/files.h"
#include "tilebeam/image.h"

TLB_BEGIN_DECLS

/* An image that owns its pixels and its palette. */
typedef struct tlb_loaded_image {
    tlb_image image;
    tlb_pool pool;
} tlb_loaded_image;

typedef enum tlb_png_mode {
    /* As it looks: TLB_INDEX8 if it has a palette with no partial alpha, else TLB_RGBA8888. */
    TLB_PNG_AS_SHOWN,
    /* Its indices untouched, with index 0 as the hole. A file with no palette is an error. */
    TLB_PNG_INDICES,
    /* Always TLB_RGBA8888. */
    TLB_PNG_RGBA
} tlb_png_mode;

tlb_status tlb_png_load(const tlb_loader *loader, const char *path, tlb_png_mode mode, tlb_loaded_image *out,
                        tlb_error *err);
void tlb_loaded_image_release(tlb_loaded_image *loaded);

/* Writes 8-bit RGBA, whole or not at all. */
tlb_status tlb_png_save(tlb_allocator allocator, const char *path, const tlb_image *image, tlb_error *err);
/* Writes TLB_INDEX8 art with its indices and its palette. */
tlb_status tlb_png_save_indexed(tlb_allocator allocator, const char *path, const tlb_image *image, tlb_error *err);

TLB_END_DECLS
#endif
