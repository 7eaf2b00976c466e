/* The images other than PNG that map editors take. Each comes out as TLB_RGBA8888. */
#ifndef TLB_MAPS_OTHER_IMAGES_H
#define TLB_MAPS_OTHER_IMAGES_H

#include "maps/loading.h"

/* Told by the extension. */
bool tlb_is_other_image(const char *path);
tlb_status tlb_other_image_load(tlb_map_loading *loading, const char *path, tlb_image *out);

#endif
