/* Buttons, each fed by any number of keys and gamepad controls. They are bound here and not in the host, so that a
 * replay holds raw events and shows a rebinding menu as it was used. */
#include "game_internal.h"

#include <string.h>
#include <strings.h>

enum { STANDARD_BUTTONS = TLB_PAD_SELECT + 1, MAX_BUTTONS = 64, MAX_BOUND = 8 };

typedef struct binding {
    uint16_t controls[MAX_BOUND];
    int count;
} binding;

typedef struct button {
    char name[TLB_CONTROL_NAME_SIZE];
    binding of_player[TLB_PLAYERS];
} button;

typedef struct input_state {
    button buttons[MAX_BUTTONS];
    size_t count;
} input_state;

/* In the order of tlb_pad_control. The keys are the first player's. */
static const struct {
    const char *name, *keys[2];
} standard[STANDARD_BUTTONS] = {
    {"left", {"key:left", "key:a"}},
    {"right", {"key:right", "key:d"}},
    {"up", {"key:up", "key:w"}},
    {"down", {"key:down", "key:s"}},
    {"a", {"key:z", "key:space"}},
    {"b", {"key:x"}},
    {"x", {"key:c"}},
    {"y", {"key:v"}},
    {"l", {"key:q"}},
    {"r", {"key:e"}},
    {"start", {"key:enter"}},
    {"select", {"key:right_shift", "key:backspace"}},
};

static binding standard_binding(size_t index, int player) {
    binding bound = {{tlb_pad_control_of(player, (tlb_pad_control)index)}, 1};
    if (index <= TLB_PAD_DOWN)
        bound.controls[bound.count++] = tlb_pad_control_of(player, (tlb_pad_control)(TLB_PAD_STICK_LEFT + index));
    for (size_t i = 0; player == 0 && i < 2 && standard[index].keys[i]; i++)
        bound.controls[bound.count++] = tlb_control_named(standard[index].keys[i], 0);
    return bound;
}

static button *find_button(lua_State *L, const char *name) {
    input_state *state = tlb_api_state(L);
    for (; state->count < STANDARD_BUTTONS; state->count++) {
        strcpy(state->buttons[state->count].name, standard[state->count].name);
        for (int player = 0; player < TLB_PLAYERS; player++)
            state->buttons[state->count].of_player[player] = standard_binding(state->count, player);
    }
    for (size_t i = 0; i < state->count; i++)
        if (!strcasecmp(state->buttons[i].name, name))
            return &state->buttons[i];
    return NULL;
}

static int check_player(lua_State *L, int arg) {
    return lua_isnoneornil(L, arg) ? 0 : tlb_api_integer(L, arg, "the player", 1, TLB_PLAYERS) - 1;
}

static uint16_t check_control(lua_State *L, const char *name, int player) {
    uint16_t control = tlb_control_named(name, player);
    if (!tlb_control_is_button(control))
        luaL_error(L, "there is no control '%s': controls are named like key:space, mouse:left and pad:a", name);
    tlb_game_of(L)->reads_escape |= control == TLB_KEY_ESCAPE;
    return control;
}

/* From the arguments (button, player). */
static binding check_binding(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    int player = check_player(L, 2);
    if (strchr(name, ':'))
        return (binding){{check_control(L, name, player)}, 1};
    const button *found = find_button(L, name);
    if (found)
        return found->of_player[player];
    luaL_error(L,
               "there is no button '%s': there are left, right, up, down, a, b, x, y, l, r, start and select, those "
               "that input.bind has added, and controls such as key:space",
               name);
    return (binding){0};
}

typedef struct reading {
    bool down, hit, was_down, steady;
} reading;

static reading read_binding(lua_State *L, binding bound) {
    const tlb_controls *controls = &tlb_game_of(L)->controls;
    reading any = {0};
    for (int i = 0; i < bound.count; i++) {
        uint16_t control = bound.controls[i];
        any.down |= tlb_control_is_down(controls, control);
        any.hit |= controls->hit[control];
        any.was_down |= controls->was_down[control];
        any.steady |= controls->value[control] && !controls->hit[control];
    }
    return any;
}

static reading read_button(lua_State *L) {
    return read_binding(L, check_binding(L));
}

static int input_direction(lua_State *L) {
    int player = check_player(L, 1);
    bool held[TLB_PAD_DOWN + 1];
    for (size_t i = 0; i < TLB_COUNT_OF(held); i++)
        held[i] = read_binding(L, find_button(L, standard[i].name)->of_player[player]).down;
    lua_pushinteger(L, held[TLB_PAD_RIGHT] - held[TLB_PAD_LEFT]);
    lua_pushinteger(L, held[TLB_PAD_DOWN] - held[TLB_PAD_UP]);
    return 2;
}

static int input_down(lua_State *L) {
    lua_pushboolean(L, read_button(L).down);
    return 1;
}

static int input_pressed(lua_State *L) {
    reading any = read_button(L);
    lua_pushboolean(L, any.hit && !any.steady);
    return 1;
}

static int input_released(lua_State *L) {
    reading any = read_button(L);
    lua_pushboolean(L, any.was_down && !any.steady);
    return 1;
}

static button *add_button(lua_State *L, const char *name) {
    input_state *state = tlb_api_state(L);
    luaL_argcheck(L, strlen(name) < TLB_CONTROL_NAME_SIZE && !strchr(name, ':'), 1,
                  "a button's name has under 32 bytes and no ':'");
    if (state->count == MAX_BUTTONS)
        luaL_error(L, "a game can have at most %d buttons", MAX_BUTTONS);
    strcpy(state->buttons[state->count].name, name);
    return &state->buttons[state->count++];
}

static int input_bind(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    int player = check_player(L, 3);
    binding bound = {0};
    if (!lua_istable(L, 2))
        bound.controls[bound.count++] = check_control(L, luaL_checkstring(L, 2), player);
    for (; lua_istable(L, 2) && lua_geti(L, 2, bound.count + 1) != LUA_TNIL; lua_pop(L, 2)) {
        luaL_argcheck(L, bound.count < MAX_BOUND, 2, "a button can have at most 8 controls");
        bound.controls[bound.count++] = check_control(L, luaL_tolstring(L, -1, NULL), player);
    }
    button *found = find_button(L, name);
    (found ? found : add_button(L, name))->of_player[player] = bound;
    return 0;
}

static void push_control(lua_State *L, uint16_t control) {
    char name[TLB_CONTROL_NAME_SIZE];
    lua_pushstring(L, tlb_control_name(control, name) ? name : NULL);
}

static int input_bindings(lua_State *L) {
    binding bound = check_binding(L);
    lua_createtable(L, bound.count, 0);
    for (int i = 0; i < bound.count; i++) {
        push_control(L, bound.controls[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int input_last_pressed(lua_State *L) {
    tlb_game_of(L)->reads_escape = true;
    push_control(L, tlb_game_of(L)->controls.last_hit);
    return 1;
}

static int input_mouse(lua_State *L) {
    for (int control = TLB_MOUSE_X; control <= TLB_MOUSE_WHEEL; control++)
        lua_pushinteger(L, tlb_game_of(L)->controls.value[control]);
    return 3;
}

static int16_t pad_value(lua_State *L, int player_arg, int control) {
    return tlb_game_of(L)->controls.value[tlb_pad_control_of(check_player(L, player_arg), (tlb_pad_control)control)];
}

static int input_axis(lua_State *L) {
    static const char *const names[] = {"left_x", "left_y", "right_x", "right_y", NULL};
    int16_t value = pad_value(L, 2, TLB_PAD_LEFT_X + luaL_checkoption(L, 1, NULL, names));
    lua_pushnumber(L, (lua_Number)tlb_clamp(value, -TLB_AXIS_RANGE, TLB_AXIS_RANGE) / TLB_AXIS_RANGE);
    return 1;
}

static int input_connected(lua_State *L) {
    lua_pushboolean(L, pad_value(L, 1, TLB_PAD_CONNECTED));
    return 1;
}

static const tlb_api_entry entries[] = {
    {.name = "input.down",
     .call = input_down,
     .type = "fun(button: string, player?: integer): boolean",
     .help =
         "Whether a button is held in this frame. `button` is `\"left\"`, `\"right\"`, `\"up\"`, `\"down\"`, `\"a\"`, "
         "`\"b\"`, `\"x\"`, `\"y\"`, `\"l\"`, `\"r\"`, `\"start\"`, `\"select\"`, or one control such as "
         "`\"key:space\"`."},
    {.name = "input.pressed",
     .call = input_pressed,
     .type = "fun(button: string, player?: integer): boolean",
     .help = "Whether it went down since the last frame. A tap shorter than a frame counts."},
    {.name = "input.released",
     .call = input_released,
     .type = "fun(button: string, player?: integer): boolean",
     .help = "Whether it came up since the last frame."},
    {.name = "input.direction",
     .call = input_direction,
     .type = "fun(player?: integer): integer, integer",
     .help = "The direction buttons as x and y: -1 is left or up, and 0 is neither or both."},
    {.name = "input.bind",
     .call = input_bind,
     .type = "fun(button: string, controls: string|string[], player?: integer)",
     .help = "Replaces the controls that feed a button, up to 8. A new name makes a new button."},
    {.name = "input.bindings",
     .call = input_bindings,
     .type = "fun(button: string, player?: integer): string[]",
     .help = "The controls that feed a button."},
    {.name = "input.last_pressed",
     .call = input_last_pressed,
     .type = "fun(): string?",
     .help = "The control that went down in this frame, ready for `input.bind`, or nil."},
    {.name = "input.mouse",
     .call = input_mouse,
     .type = "fun(): integer, integer, integer",
     .help = "The pointer's x and y in screen pixels, and the wheel's steps in this frame, upward."},
    {.name = "input.axis",
     .call = input_axis,
     .type = "fun(axis: \"left_x\"|\"left_y\"|\"right_x\"|\"right_y\", player?: integer): number",
     .help = "A stick's position, from -1 (left or up) to 1."},
    {.name = "input.connected",
     .call = input_connected,
     .type = "fun(player?: integer): boolean",
     .help = "Whether the player has a gamepad."},
};

const tlb_api_module tlb_api_input = {
    .title = "Input",
    .consoles = TLB_ON_ALL,
    .entries = entries,
    .entry_count = TLB_COUNT_OF(entries),
    .state_size = sizeof(input_state),
};
