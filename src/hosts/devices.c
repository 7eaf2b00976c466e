#include "devices.h"

#include "base_internal.h"
#include "sticks.h"

static void send(tlb_devices *devices, int control, int64_t value) {
    tlb_session_send(devices->session, (tlb_event){(uint16_t)control, (int16_t)tlb_clamp(value, INT16_MIN, INT16_MAX)});
}

static int player_with(const tlb_devices *devices, const SDL_GameController *pad) {
    for (int player = 0; player < TLB_PLAYERS; player++)
        if (devices->pads[player] == pad)
            return player;
    return -1;
}

static int player_of(const tlb_devices *devices, SDL_JoystickID id) {
    const SDL_GameController *pad = tlb_sdl.GameControllerFromInstanceID(id);
    return pad ? player_with(devices, pad) : -1;
}

static void seat_pads(tlb_devices *devices) {
    for (int index = 0, player; index < tlb_sdl.NumJoysticks() && (player = player_with(devices, NULL)) >= 0; index++) {
        if (!tlb_sdl.IsGameController(index) || player_of(devices, tlb_sdl.JoystickGetDeviceInstanceID(index)) >= 0)
            continue;
        devices->pads[player] = tlb_sdl.GameControllerOpen(index);
        send(devices, tlb_pad_control_of(player, TLB_PAD_CONNECTED), devices->pads[player] != NULL);
    }
}

static void remove_pad(tlb_devices *devices, int player) {
    if (player < 0)
        return;
    tlb_send_pad_removed(devices->session, player);
    tlb_sdl.GameControllerClose(devices->pads[player]);
    devices->pads[player] = NULL;
    seat_pads(devices);
}

static void take_pad_button(tlb_devices *devices, const SDL_ControllerButtonEvent *event) {
    /* In the order of SDL_GameControllerButton. */
    static const tlb_pad_control controls[] = {
        TLB_PAD_A,  TLB_PAD_B, TLB_PAD_X, TLB_PAD_Y,  TLB_PAD_SELECT, TLB_PAD_CONTROLS, TLB_PAD_START, TLB_PAD_L3,
        TLB_PAD_R3, TLB_PAD_L, TLB_PAD_R, TLB_PAD_UP, TLB_PAD_DOWN,   TLB_PAD_LEFT,     TLB_PAD_RIGHT};
    int player = player_of(devices, event->which);
    if (player >= 0 && event->button < TLB_COUNT_OF(controls) && controls[event->button] != TLB_PAD_CONTROLS)
        send(devices, tlb_pad_control_of(player, controls[event->button]), event->state == SDL_PRESSED);
}

static void take_pad_axis(tlb_devices *devices, const SDL_ControllerAxisEvent *event) {
    /* SDL's axes are in the order of ours. */
    int player = player_of(devices, event->which);
    if (player >= 0 && event->axis < TLB_AXES)
        tlb_send_axis(devices->session, player, event->axis, event->value);
}

static void move_mouse(tlb_devices *devices, int32_t x, int32_t y) {
    tlb_screen_to_picture(devices->screen, &x, &y);
    send(devices, TLB_MOUSE_X, x);
    send(devices, TLB_MOUSE_Y, y);
}

void tlb_devices_take(tlb_devices *devices, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: {
        int key = (int)event->key.keysym.scancode;
        if (key < TLB_MOUSE_LEFT && tlb_control_is_button((uint16_t)key) && !event->key.repeat)
            send(devices, key, event->type == SDL_KEYDOWN);
        break;
    }
    case SDL_MOUSEMOTION:
        move_mouse(devices, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        move_mouse(devices, event->button.x, event->button.y);
        if (event->button.button >= SDL_BUTTON_LEFT && event->button.button <= SDL_BUTTON_RIGHT)
            send(devices, TLB_MOUSE_LEFT + event->button.button - SDL_BUTTON_LEFT, event->type == SDL_MOUSEBUTTONDOWN);
        break;
    case SDL_MOUSEWHEEL:
        if (event->wheel.y)
            send(devices, TLB_MOUSE_WHEEL, event->wheel.y);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        seat_pads(devices);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        remove_pad(devices, player_of(devices, event->cdevice.which));
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        take_pad_button(devices, &event->cbutton);
        break;
    case SDL_CONTROLLERAXISMOTION:
        take_pad_axis(devices, &event->caxis);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
            tlb_session_release_controls(devices->session);
        break;
    default:
        break;
    }
}
