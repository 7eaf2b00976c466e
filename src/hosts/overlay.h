/* The console's budgets as text to lay over the game. It listens to the session only while it is shown. */
#ifndef TLB_OVERLAY_H
#define TLB_OVERLAY_H

#include "session.h"

enum { TLB_OVERLAY_BUDGETS = 16 };

/* Start it as zeros. It must not move while it is shown. */
typedef struct tlb_overlay {
    bool shown;

    /* Private. */
    tlb_budget_listener next; /* the session's own, which still hears everything */
    struct tlb_overlay_row {
        tlb_budget budget;
        int64_t figure, peak;
    } rows[TLB_OVERLAY_BUDGETS];
    size_t row_count;
    int64_t frame;
    char overrun[384]; /* the last one */
    char text[2048];
} tlb_overlay;

void tlb_overlay_toggle(tlb_overlay *overlay, tlb_session *session);
/* NULL while it is not shown. */
const char *tlb_overlay_text(tlb_overlay *overlay);

#endif
