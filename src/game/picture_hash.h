/* A hash of what a picture shows, whatever its format and stride. */
#ifndef TLB_PICTURE_HASH_H
#define TLB_PICTURE_HASH_H

#include "tilebeam/image.h"

/* For TLB_RGB565 and TLB_XRGB8888. */
uint64_t tlb_picture_hash(const tlb_surface *picture);

#endif
