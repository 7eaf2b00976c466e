/* What a list draws in a rectangle, item by item, without drawing it. Damage tracking is built on this. */
#ifndef TILEBEAM_ITEMS_H
#define TILEBEAM_ITEMS_H

#include "tilebeam/list.h"

TLB_BEGIN_DECLS

typedef enum tlb_item_type {
    TLB_ITEM_OTHER, /* a command that the walk cannot take apart */
    TLB_ITEM_SET,   /* also a grid's backdrop */
    TLB_ITEM_FILL,
    TLB_ITEM_FADE,
    TLB_ITEM_SHAPE, /* a line or a circle */
    TLB_ITEM_SPRITE,
    TLB_ITEM_CELL,
    TLB_ITEM_WARP,
    TLB_ITEM_SAMPLED_GRID, /* as a whole */
    TLB_ITEM_TRIANGLE
} tlb_item_type;

typedef struct tlb_item {
    tlb_item_type type;
    tlb_tag tag;
    const char *kind; /* the name of its command, such as "grid" */
    tlb_rect area;    /* holds all that it draws inside the rectangle; never empty */
    tlb_color color;  /* of a set, a fill or a shape */
    tlb_paint paint;  /* also a fill's blend, and a fade's colour and parts */

    const tlb_bitmap *bitmap;   /* of a sprite, a cell or a warp; a triangle's main texture, if it has one */
    const tlb_palette *palette; /* the one that an indexed bitmap is drawn in */
    int32_t x, y;               /* the top-left corner of a sprite or a cell */
    tlb_flags flags;
    int32_t column, row; /* of a cell */
    const tlb_warp *warp;
    bool tests_depth; /* what it draws depends on the pass's depth buffer */

    /* Private. */
    const tlb_list *list;
    const void *params;
    size_t size;
    const struct tlb_triangle *triangle;
} tlb_item;

/* The item is good only during the call. */
typedef void tlb_item_visitor(void *user, const tlb_item *item);

/* Visits the items that reach into `area`, in painting order. A cell that a table of lines shifts comes once for each
 * line. It fails where drawing the list would. */
tlb_status tlb_list_visit(const tlb_list *list, tlb_rect area, tlb_item_visitor *visit, void *user, tlb_error *err);

TLB_END_DECLS
#endif
