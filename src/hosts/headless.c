#include "hosts.h"

#include "base_internal.h"
#include "signals.h"

#include <inttypes.h>

tlb_status tlb_play_headless(tlb_session *session, tlb_recorder *recorder, int64_t frames, tlb_game_error *err) {
    TLB_TRY(tlb_session_load(session, 0, err));
    while (tlb_game_frames(session->game) < frames && !tlb_game_has_quit(session->game)) {
        if (tlb_interrupted())
            return tlb_fail(&err->error, TLB_ERR_IO, "interrupted after frame %" PRId64,
                            tlb_game_frames(session->game));
        TLB_TRY(tlb_session_step(session, err));
        TLB_TRY(tlb_recorder_frame(recorder, session, &err->error));
    }
    return TLB_OK;
}
