/* Makes the files that the bundle tests read. */
#ifndef TEST_BUNDLE_ART_H
#define TEST_BUNDLE_ART_H

#include "support.h"
#include "tilebeam/assets/bundle.h"

typedef uint32_t art_fn(int x, int y);

/* `color` gives straight 0xAARRGGBB. These return the path. */
const char *art_write_rgba(const char *folder, const char *name, int width, int height, art_fn *color);
/* `hole` is the index marked transparent, or -1. */
const char *art_write_indexed(const char *folder, const char *name, int width, int height, art_fn *index,
                              const tlb_palette *palette, int hole);
tlb_status art_load(const char *folder, tlb_loaded_bundle *out);

#endif
