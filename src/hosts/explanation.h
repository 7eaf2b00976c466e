/* "Why this pixel?" A copy of the game is played to the frame with a probe on it, so the game itself pays nothing. */
#ifndef TLB_EXPLANATION_H
#define TLB_EXPLANATION_H

#include "session.h"

typedef struct tlb_question {
    int64_t frame;
    int32_t x, y;
    char *summary; /* optional: gets the end of the answer, short enough for a window */
    size_t summary_size;
} tlb_question;

/* Prints the answer on standard output. It takes the session's desc and replay, and changes nothing of it. If the
 * session has a game, that must be at the question's frame. */
tlb_status tlb_explain(const tlb_session *session, const tlb_question *question, tlb_game_error *err);

#endif
