/* Keys, mouse buttons and gamepads, as the events that a host sends and the state that a game reads. */
#ifndef TLB_CONTROLS_H
#define TLB_CONTROLS_H

#include "tilebeam/base.h"

enum { TLB_PLAYERS = 4, TLB_AXIS_RANGE = 127, TLB_CONTROL_NAME_SIZE = 32 };

typedef enum tlb_pad_control {
    TLB_PAD_LEFT,
    TLB_PAD_RIGHT,
    TLB_PAD_UP,
    TLB_PAD_DOWN,
    TLB_PAD_A,
    TLB_PAD_B,
    TLB_PAD_X,
    TLB_PAD_Y,
    TLB_PAD_L,
    TLB_PAD_R,
    TLB_PAD_START,
    TLB_PAD_SELECT,
    TLB_PAD_L2,
    TLB_PAD_R2,
    TLB_PAD_L3,
    TLB_PAD_R3,
    TLB_PAD_STICK_LEFT,
    TLB_PAD_STICK_RIGHT,
    TLB_PAD_STICK_UP,
    TLB_PAD_STICK_DOWN,
    /* The rest are not buttons. */
    TLB_PAD_CONNECTED,
    TLB_PAD_LEFT_X,
    TLB_PAD_LEFT_Y,
    TLB_PAD_RIGHT_X,
    TLB_PAD_RIGHT_Y,
    TLB_PAD_CONTROLS
} tlb_pad_control;

/* Controls under 256 are keys, by their USB usage number: a place on the keyboard, whatever is printed there. */
enum {
    TLB_KEY_ESCAPE = 41,
    TLB_MOUSE_LEFT = 256,
    TLB_MOUSE_MIDDLE,
    TLB_MOUSE_RIGHT,
    TLB_MOUSE_X,
    TLB_MOUSE_Y,
    TLB_MOUSE_WHEEL,
    TLB_FIRST_PAD_CONTROL,
    TLB_CONTROLS = TLB_FIRST_PAD_CONTROL + TLB_PLAYERS * TLB_PAD_CONTROLS
};

/* Players count from 0. */
static inline uint16_t tlb_pad_control_of(int player, tlb_pad_control control) {
    return (uint16_t)(TLB_FIRST_PAD_CONTROL + player * TLB_PAD_CONTROLS + (int)control);
}

/* A control's new value: 1 or 0 for a button, a pixel of the picture for the mouse, up to TLB_AXIS_RANGE either way
 * for a stick. The wheel's values add up, within a frame. */
typedef struct tlb_event {
    uint16_t control;
    int16_t value;
} tlb_event;

typedef struct tlb_controls {
    int16_t value[TLB_CONTROLS];
    bool hit[TLB_CONTROLS];      /* went down during this frame, however briefly */
    bool was_down[TLB_CONTROLS]; /* in the last frame */
    uint16_t last_hit;           /* in this frame; 0 if none */
} tlb_controls;

void tlb_controls_advance(tlb_controls *controls, const tlb_event *events, size_t count);

static inline bool tlb_control_is_down(const tlb_controls *controls, uint16_t control) {
    return controls->value[control] || controls->hit[control];
}

bool tlb_control_is_button(uint16_t control);
/* "key:space", "mouse:left", "pad1:a". False for a key that has no name. */
bool tlb_control_name(uint16_t control, char out[TLB_CONTROL_NAME_SIZE]);
/* In any letter case. "pad:a" is on the pad of `player`. 0 if there is no such control. */
uint16_t tlb_control_named(const char *name, int player);

#endif
