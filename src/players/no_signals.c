/* For hosts that have no signals, or whose signals are not ours. A frame that never ends is not stopped there. */
#include "signals.h"

tlb_status tlb_signals_start(tlb_error *err) {
    (void)err;
    return TLB_OK;
}

bool tlb_interrupted(void) {
    return false;
}
