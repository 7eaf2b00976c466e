/* How long the V9938's commands take in SCREEN 5, with sprites on.
 *
 * A command reaches video memory only at fixed points of a line, its slots. Each access waits a least gap after the
 * one before, and then takes the next slot. Times are clocks since the top of the first picture. */
#ifndef TLB_VDP_H
#define TLB_VDP_H

#include "base_internal.h"

enum { TLB_LINE_CLOCKS = 1368 };

typedef enum tlb_vdp_op {
    TLB_VDP_HMMM, /* copies bytes of two pixels */
    TLB_VDP_LMMM  /* copies pixels; holes cost as much as the rest */
} tlb_vdp_op;

typedef struct tlb_vdp {
    int32_t picture_lines, frame_lines;
    /* From each clock of a line to the next slot, or to the line's end: in blank lines, then in picture lines. */
    uint8_t wait[2][TLB_LINE_CLOCKS];
} tlb_vdp;

void tlb_vdp_init(tlb_vdp *vdp, int32_t picture_lines, int32_t frame_lines);

/* A command under way. */
typedef struct tlb_vdp_run {
    tlb_vdp_op op;
    int32_t width, height;
    int32_t x, y; /* the next pixel to write */
    /* The time of the last access. */
    int64_t line_start;
    int32_t line, clock;
} tlb_vdp_run;

tlb_vdp_run tlb_vdp_start(const tlb_vdp *vdp, tlb_vdp_op op, int32_t width, int32_t height, int64_t start);
/* Makes the writes that come before `time`. */
void tlb_vdp_run_until(const tlb_vdp *vdp, tlb_vdp_run *run, int64_t time);
/* The clock after a command's last write. */
int64_t tlb_vdp_end(const tlb_vdp *vdp, tlb_vdp_op op, int32_t width, int32_t height, int64_t start);
/* What a command takes if it never waits for a slot. */
int64_t tlb_vdp_least_clocks(tlb_vdp_op op, int32_t width, int32_t height);

#endif
