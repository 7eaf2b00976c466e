/* From a gamepad's sticks and triggers to a session's events, alike on every host. */
#ifndef TLB_STICKS_H
#define TLB_STICKS_H

#include "session.h"

typedef enum tlb_pad_axis {
    TLB_AXIS_LEFT_X,
    TLB_AXIS_LEFT_Y,
    TLB_AXIS_RIGHT_X,
    TLB_AXIS_RIGHT_Y,
    TLB_AXIS_L2,
    TLB_AXIS_R2,
    TLB_AXES
} tlb_pad_axis;

/* `value` is up to 32767 either way, with right and down positive. */
void tlb_send_axis(tlb_session *session, int player, tlb_pad_axis axis, int value);
/* The pad has gone, with all that was held on it. */
void tlb_send_pad_removed(tlb_session *session, int player);

#endif
