#include "controls.h"

#include "base_internal.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

/* By USB usage, named as on a US keyboard. */
static const char *const key_names[TLB_MOUSE_LEFT] = {[4] = "a",
                                                      "b",
                                                      "c",
                                                      "d",
                                                      "e",
                                                      "f",
                                                      "g",
                                                      "h",
                                                      "i",
                                                      "j",
                                                      "k",
                                                      "l",
                                                      "m",
                                                      "n",
                                                      "o",
                                                      "p",
                                                      "q",
                                                      "r",
                                                      "s",
                                                      "t",
                                                      "u",
                                                      "v",
                                                      "w",
                                                      "x",
                                                      "y",
                                                      "z",
                                                      "1",
                                                      "2",
                                                      "3",
                                                      "4",
                                                      "5",
                                                      "6",
                                                      "7",
                                                      "8",
                                                      "9",
                                                      "0",
                                                      "enter",
                                                      "escape",
                                                      "backspace",
                                                      "tab",
                                                      "space",
                                                      "minus",
                                                      "equals",
                                                      "left_bracket",
                                                      "right_bracket",
                                                      "backslash",
                                                      "hash",
                                                      "semicolon",
                                                      "apostrophe",
                                                      "grave",
                                                      "comma",
                                                      "period",
                                                      "slash",
                                                      "caps_lock",
                                                      "f1",
                                                      "f2",
                                                      "f3",
                                                      "f4",
                                                      "f5",
                                                      "f6",
                                                      "f7",
                                                      "f8",
                                                      "f9",
                                                      "f10",
                                                      "f11",
                                                      "f12",
                                                      "print_screen",
                                                      "scroll_lock",
                                                      "pause",
                                                      "insert",
                                                      "home",
                                                      "page_up",
                                                      "delete",
                                                      "end",
                                                      "page_down",
                                                      "right",
                                                      "left",
                                                      "down",
                                                      "up",
                                                      "num_lock",
                                                      "keypad_divide",
                                                      "keypad_multiply",
                                                      "keypad_minus",
                                                      "keypad_plus",
                                                      "keypad_enter",
                                                      "keypad_1",
                                                      "keypad_2",
                                                      "keypad_3",
                                                      "keypad_4",
                                                      "keypad_5",
                                                      "keypad_6",
                                                      "keypad_7",
                                                      "keypad_8",
                                                      "keypad_9",
                                                      "keypad_0",
                                                      "keypad_period",
                                                      "less",
                                                      "menu",
                                                      [224] = "left_ctrl",
                                                      "left_shift",
                                                      "left_alt",
                                                      "left_super",
                                                      "right_ctrl",
                                                      "right_shift",
                                                      "right_alt",
                                                      "right_super"};

static const char *const mouse_names[] = {"left", "middle", "right", "x", "y", "wheel"};

static const char *const pad_names[TLB_PAD_CONTROLS] = {
    "left",     "right",      "up",        "down",   "a",      "b",       "x",      "y",          "l",
    "r",        "start",      "select",    "l2",     "r2",     "l3",      "r3",     "stick_left", "stick_right",
    "stick_up", "stick_down", "connected", "left_x", "left_y", "right_x", "right_y"};

bool tlb_control_is_button(uint16_t control) {
    if (control >= TLB_FIRST_PAD_CONTROL)
        return (control - TLB_FIRST_PAD_CONTROL) % TLB_PAD_CONTROLS < TLB_PAD_CONNECTED;
    return control >= TLB_MOUSE_LEFT ? control < TLB_MOUSE_X : key_names[control] != NULL;
}

bool tlb_control_name(uint16_t control, char out[TLB_CONTROL_NAME_SIZE]) {
    int on_pad = control - TLB_FIRST_PAD_CONTROL;
    if (on_pad >= 0)
        snprintf(out, TLB_CONTROL_NAME_SIZE, "pad%d:%s", on_pad / TLB_PAD_CONTROLS + 1,
                 pad_names[on_pad % TLB_PAD_CONTROLS]);
    else if (control >= TLB_MOUSE_LEFT)
        snprintf(out, TLB_CONTROL_NAME_SIZE, "mouse:%s", mouse_names[control - TLB_MOUSE_LEFT]);
    else if (key_names[control])
        snprintf(out, TLB_CONTROL_NAME_SIZE, "key:%s", key_names[control]);
    else
        return false;
    return true;
}

static uint16_t find_name(const char *name, const char *const *names, size_t count, size_t first) {
    for (size_t i = 0; i < count; i++)
        if (names[i] && !strcasecmp(names[i], name))
            return (uint16_t)(first + i);
    return 0;
}

uint16_t tlb_control_named(const char *name, int player) {
    if (!strncasecmp(name, "key:", 4))
        return find_name(name + 4, key_names, TLB_COUNT_OF(key_names), 0);
    if (!strncasecmp(name, "mouse:", 6))
        return find_name(name + 6, mouse_names, TLB_COUNT_OF(mouse_names), TLB_MOUSE_LEFT);
    if (strncasecmp(name, "pad", 3) != 0)
        return 0;
    name += 3;
    if (*name >= '1' && *name < '1' + TLB_PLAYERS)
        player = *name++ - '1';
    return *name == ':' ? find_name(name + 1, pad_names, TLB_PAD_CONTROLS, tlb_pad_control_of(player, 0)) : 0;
}

void tlb_controls_advance(tlb_controls *controls, const tlb_event *events, size_t count) {
    for (size_t control = 0; control < TLB_CONTROLS; control++)
        controls->was_down[control] = tlb_control_is_down(controls, (uint16_t)control);
    memset(controls->hit, 0, sizeof controls->hit);
    controls->last_hit = 0;
    controls->value[TLB_MOUSE_WHEEL] = 0;
    for (size_t i = 0; i < count; i++) {
        tlb_event event = events[i];
        int16_t *value = &controls->value[event.control];
        if (event.value && !*value && tlb_control_is_button(event.control)) {
            controls->hit[event.control] = true;
            controls->last_hit = event.control;
        }
        *value =
            (int16_t)tlb_clamp(event.value + (event.control == TLB_MOUSE_WHEEL ? *value : 0), INT16_MIN, INT16_MAX);
    }
}
