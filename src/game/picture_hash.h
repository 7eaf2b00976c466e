/* Hashes of what a TLB_RGB565 or TLB_XRGB8888 picture shows. */
#ifndef TLB_PICTURE_HASH_H
#define TLB_PICTURE_HASH_H

#include "tilebeam/image.h"

/* The same for both formats, and for any stride. */
uint64_t tlb_picture_hash(const tlb_surface *picture);

/* One printable character for each zone of a picture: enough to show where two pictures differ, without keeping either.
 */
enum { TLB_ZONE_COLUMNS = 16, TLB_ZONE_ROWS = 12, TLB_ZONES = TLB_ZONE_COLUMNS * TLB_ZONE_ROWS };
tlb_rect tlb_picture_zone(const tlb_surface *picture, int zone);
void tlb_picture_zone_marks(const tlb_surface *picture, char marks[TLB_ZONES]);

#endif
