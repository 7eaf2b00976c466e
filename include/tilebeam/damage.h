/* Finds where a frame differs from the one before, from its draw list alone.
 *
 * Cells and tables of lines are read afresh each frame. Pixels and colours are not: they count as changed when their
 * bitmap's or palette's `version` has. A command that cannot be shown to be the same is damage over its whole clip. */
#ifndef TILEBEAM_DAMAGE_H
#define TILEBEAM_DAMAGE_H

#include "tilebeam/list.h"

TLB_BEGIN_DECLS

typedef struct tlb_damage_desc {
    int32_t width, height;
    /* The side of a block, 4..128; 0 means 16. Each block takes 16 bytes. An edited cell damages whole blocks. */
    int32_t block_size;
    /* Up to 65,535; 0 means 48. Damage in more places is joined into larger rectangles, and never lost. */
    int32_t max_rects;
    /* Rectangles grow past these only when there would be too many. 0 means no limit. */
    int32_t max_rect_width, max_rect_height;
    bool no_depth; /* the lists are drawn with no depth buffer; otherwise all that tests one is damage */
    tlb_allocator allocator;
} tlb_damage_desc;

typedef struct tlb_damage tlb_damage;

/* Takes one block of memory, and none later. */
tlb_status tlb_damage_create(const tlb_damage_desc *desc, tlb_damage **out, tlb_error *err);
void tlb_damage_destroy(tlb_damage *damage);

/* Takes `list` as the next frame. The first frame, and the one after an error, are damaged everywhere. */
tlb_status tlb_damage_find(tlb_damage *damage, const tlb_list *list, tlb_error *err);
/* Every pixel that differs lies in one of these. They may overlap. */
const tlb_rect *tlb_damage_rects(const tlb_damage *damage, int32_t *count);
/* Adds an area to the next frame's damage: one that something else has drawn over. */
void tlb_damage_add(tlb_damage *damage, tlb_rect area);

TLB_END_DECLS
#endif
