/* The process's signals: a timer that stops endless frames, and the user's interrupt. */
#ifndef TLB_SIGNALS_H
#define TLB_SIGNALS_H

#include "tilebeam/base.h"

/* For games that the calling thread plays, from now until the process ends. A second call does nothing. */
tlb_status tlb_signals_start(tlb_error *err);
/* Whether SIGINT, SIGTERM or SIGPIPE has come. Sending either of the first two again ends the process. */
bool tlb_interrupted(void);

#endif
