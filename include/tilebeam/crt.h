/* The look of a picture tube: soft across, with dark gaps between the lines and stripes of red, green and blue. */
#ifndef TILEBEAM_CRT_H
#define TILEBEAM_CRT_H

#include "tilebeam/list.h"

TLB_BEGIN_DECLS

/* Stretches an opaque picture over `area`. The gaps need an area at least twice as high as the picture, and look best
 * at a whole multiple. The picture's pixels are read when the list is drawn, and must not be its target's. */
void tlb_list_crt(tlb_list *list, const tlb_image *picture, tlb_rect area);

TLB_END_DECLS
#endif
