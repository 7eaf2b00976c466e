/* From SDL's events to a session's. */
#ifndef TLB_DEVICES_H
#define TLB_DEVICES_H

#include "screen.h"
#include "session.h"

/* Start it as {.session = ..., .screen = ...}. SDL closes the gamepads as it quits. */
typedef struct tlb_devices {
    tlb_session *session;
    const tlb_screen *screen;
    SDL_GameController *pads[TLB_PLAYERS]; /* a player keeps their place when another's pad goes */
} tlb_devices;

void tlb_devices_take(tlb_devices *devices, const SDL_Event *event);

#endif
