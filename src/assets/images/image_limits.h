/* The checks that every loader makes before it allocates an image. */
#ifndef TLB_IMAGE_LIMITS_H
#define TLB_IMAGE_LIMITS_H

#include "tilebeam/assets/png.h"

#include "base_internal.h"

/* One byte of a deflate stream cannot stand for more bytes than this. */
enum { TLB_MAX_DEFLATE_RATIO = 1032 };

static inline tlb_status tlb_check_image_size(const char *path, int64_t width, int64_t height, tlb_error *err) {
    if (width > TLB_MAX_SIZE || height > TLB_MAX_SIZE || width * height > TLB_MAX_IMAGE_PIXELS)
        return tlb_fail_at(err, TLB_ERR_LIMIT, path, 0,
                           "an image of %lldx%lld is over the limit of %d pixels a side and %lld in all",
                           (long long)width, (long long)height, TLB_MAX_SIZE, (long long)TLB_MAX_IMAGE_PIXELS);
    return TLB_OK;
}

#endif
