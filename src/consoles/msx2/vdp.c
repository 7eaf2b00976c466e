/* The gaps and slots are those that the openMSX project measured on real machines, with its 2026 revision of LMMM. */
#include "vdp.h"

enum { TO_SOURCE = 64, TO_TARGET_IN_BLANK = 32, TO_TARGET_IN_PICTURE = 48, TO_WRITE = 24, BETWEEN_ROWS = 64 };

static bool on_grid(int32_t clock, int32_t first, int32_t last, int32_t step) {
    return clock >= first && clock <= last && (clock - first) % step == 0;
}

static bool is_slot(int32_t clock, bool in_picture) {
    if (on_grid(clock, 284, 1180, 128)) /* memory refresh */
        return false;
    if (in_picture)
        return on_grid(clock, 28, 92, 64) || on_grid(clock, 162, 170, 8) || on_grid(clock, 188, 1212, 32) ||
               on_grid(clock, 1264, 1330, 66);
    return on_grid(clock, 0, 120, 8) || on_grid(clock, 164, 1228, 8) || on_grid(clock, 1268, 1324, 8) ||
           clock == 1334 || on_grid(clock, 1344, 1360, 8);
}

void tlb_vdp_init(tlb_vdp *vdp, int32_t picture_lines, int32_t frame_lines) {
    vdp->picture_lines = picture_lines;
    vdp->frame_lines = frame_lines;
    for (int in_picture = 0; in_picture < 2; in_picture++) {
        for (int32_t clock = TLB_LINE_CLOCKS - 1, next = TLB_LINE_CLOCKS; clock >= 0; clock--) {
            next = is_slot(clock, in_picture) ? clock : next;
            vdp->wait[in_picture][clock] = (uint8_t)(next - clock);
        }
    }
}

tlb_vdp_run tlb_vdp_start(const tlb_vdp *vdp, tlb_vdp_op op, int32_t width, int32_t height, int64_t start) {
    int64_t line = start / TLB_LINE_CLOCKS;
    return (tlb_vdp_run){.op = op,
                         .width = width,
                         .height = height,
                         .line_start = line * TLB_LINE_CLOCKS,
                         .line = (int32_t)(line % vdp->frame_lines),
                         .clock = (int32_t)(start % TLB_LINE_CLOCKS)};
}

static inline void take_slot(const tlb_vdp *vdp, tlb_vdp_run *run, int32_t gap) {
    run->clock += gap;
    if (run->clock < TLB_LINE_CLOCKS)
        run->clock += vdp->wait[run->line < vdp->picture_lines][run->clock];
    if (run->clock < TLB_LINE_CLOCKS)
        return;
    run->clock -= TLB_LINE_CLOCKS;
    run->line_start += TLB_LINE_CLOCKS;
    run->line = run->line + 1 == vdp->frame_lines ? 0 : run->line + 1;
    run->clock += vdp->wait[run->line < vdp->picture_lines][run->clock];
}

void tlb_vdp_run_until(const tlb_vdp *vdp, tlb_vdp_run *run, int64_t time) {
    tlb_vdp_run done = *run, next = done;
    for (; next.y < next.height; done = next) {
        take_slot(vdp, &next, next.x ? TO_SOURCE : next.y ? TO_SOURCE + BETWEEN_ROWS : 0);
        if (next.op == TLB_VDP_LMMM)
            take_slot(vdp, &next, next.line < vdp->picture_lines ? TO_TARGET_IN_PICTURE : TO_TARGET_IN_BLANK);
        take_slot(vdp, &next, TO_WRITE);
        if (next.line_start + next.clock >= time)
            break;
        next.x += next.op == TLB_VDP_HMMM ? 2 : 1;
        if (next.x >= next.width)
            next.x = 0, next.y++;
    }
    *run = done;
}

int64_t tlb_vdp_end(const tlb_vdp *vdp, tlb_vdp_op op, int32_t width, int32_t height, int64_t start) {
    tlb_vdp_run run = tlb_vdp_start(vdp, op, width, height, start);
    tlb_vdp_run_until(vdp, &run, INT64_MAX);
    return run.line_start + run.clock + 1;
}

int64_t tlb_vdp_least_clocks(tlb_vdp_op op, int32_t width, int32_t height) {
    int64_t row =
        op == TLB_VDP_HMMM ? width / 2 * (TO_SOURCE + TO_WRITE) : width * (TO_SOURCE + TO_TARGET_IN_BLANK + TO_WRITE);
    return (row + BETWEEN_ROWS) * height - BETWEEN_ROWS - TO_SOURCE;
}
