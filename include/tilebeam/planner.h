/* Orders and delays copies to a screen so that its beam meets none of them. The `msx2` console and tilebeam/lcd.h
 * both plan with it. Times are in any one unit, and stay within +-2^30. Planning n copies takes O(n log n). */
#ifndef TILEBEAM_PLANNER_H
#define TILEBEAM_PLANNER_H

#include "tilebeam/base.h"

TLB_BEGIN_DECLS

/* Pass p of the beam starts on line 0 at `p * period`. */
typedef struct tlb_beam {
    int32_t period;
    int32_t lines; /* in a period, the blank ones included */
} tlb_beam;

typedef struct tlb_copy {
    uint32_t id;                  /* the caller's */
    int16_t first_line, end_line; /* it changes the lines from the first up to, but not including, the end */
    int32_t lead;                 /* how long it runs, at least, before it changes one */
    int32_t urgency;              /* of the copies that could start, the most urgent goes first */
    /* Set by the planner: a copy that runs within these times is not met by the beam. */
    int32_t opens, closes;
} tlb_copy;

/* When the copy would end, if it started at `start`. */
typedef int32_t tlb_copy_timer(void *user, uint32_t id, int32_t start);

/* Fill in the first part, then call tlb_planner_begin or tlb_planner_begin_pass. */
typedef struct tlb_planner {
    tlb_beam beam;
    tlb_copy_timer *timer;
    void *user;
    int32_t now; /* when the copier is next free */

    /* Private. */
    tlb_copy *copies;
    size_t count, ready, waiting;
    int32_t deadline;
    bool one_pass;
} tlb_planner;

typedef struct tlb_planned {
    tlb_copy copy;
    bool safe; /* if not, tlb_planner_next has given it no time */
    int32_t start, end;
} tlb_planned;

/* Each copy may take any safe time that ends by `deadline`. It is tried once for each pass of the beam until then.
 * The array is the planner's working memory, and is left in no order. */
void tlb_planner_begin(tlb_planner *planner, tlb_copy *copies, size_t count, int32_t deadline);
/* Each copy must run behind the pass before `pass` and ahead of that one, which then shows them all at once. */
void tlb_planner_begin_pass(tlb_planner *planner, tlb_copy *copies, size_t count, int32_t pass);
/* Gives each copy once, in the order of running, and moves `now` past the safe ones. False after the last. */
bool tlb_planner_next(tlb_planner *planner, tlb_planned *out);
/* Runs one copy next, at its first safe time, whatever the deadline. One too long for any is not `safe`: it starts at
 * once. */
tlb_planned tlb_planner_force(tlb_planner *planner, tlb_copy copy);

TLB_END_DECLS
#endif
