/* What a game can ask about itself. */
#include "game_internal.h"

static int game_frame(lua_State *L) {
    lua_pushinteger(L, tlb_game_of(L)->frames + 1);
    return 1;
}

static int game_time(lua_State *L) {
    lua_pushnumber(L, tlb_game_seconds(tlb_game_of(L)));
    return 1;
}

static int game_console(lua_State *L) {
    tlb_console_info info = tlb_console_about(tlb_api_console(L));
    lua_pushstring(L, info.name);
    lua_pushinteger(L, info.rate);
    return 2;
}

static int game_quit(lua_State *L) {
    tlb_game_of(L)->quit = true;
    return 0;
}

static const tlb_api_entry entries[] = {
    {.name = "game.frame", .call = game_frame, .type = "fun(): integer", .help = "The frame being made, from 1."},
    {.name = "game.time",
     .call = game_time,
     .type = "fun(): number",
     .help = "Seconds since frame 1, counted in frames and never by a clock."},
    {.name = "game.console",
     .call = game_console,
     .type = "fun(): string, integer",
     .help = "The console's name, and its frames a second."},
    {.name = "game.quit", .call = game_quit, .type = "fun()", .help = "Ends the game once this frame is finished."},
};

const tlb_api_module tlb_api_game = {
    .title = "The game",
    .consoles = TLB_ON_ALL,
    .entries = entries,
    .entry_count = TLB_COUNT_OF(entries),
};
