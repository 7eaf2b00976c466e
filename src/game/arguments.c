/* What the API's functions share: the game's parts, and checked arguments. */
#include "game_internal.h"

#include <math.h>
#include <string.h>

tlb_console *tlb_api_console(lua_State *L) {
    return tlb_game_of(L)->console;
}

unsigned tlb_api_console_bit(lua_State *L) {
    return tlb_game_of(L)->kind->bit;
}

tlb_tag tlb_api_here(lua_State *L) {
    tlb_game *game = tlb_game_of(L);
    return game->desc.report ? tlb_script_tag(game) : 0;
}

const tlb_loader *tlb_api_loader(lua_State *L) {
    return &tlb_game_of(L)->loader;
}

const tlb_assets *tlb_api_assets(lua_State *L) {
    return tlb_game_of(L)->desc.assets;
}

void *tlb_api_state_of(lua_State *L, const tlb_api_module *module) {
    size_t i = 0;
    while (tlb_api_modules[i] && tlb_api_modules[i] != module)
        i++;
    return tlb_game_of(L)->states[i];
}

void tlb_api_check(lua_State *L, tlb_status status, const tlb_error *err) {
    if (status == TLB_OK)
        return;
    char text[TLB_ERROR_TEXT_SIZE];
    tlb_error_text(err, text, sizeof text);
    if (status == TLB_ERR_MEMORY)
        tlb_stop_for_memory(L, text);
    luaL_error(L, "%s", text);
}

int32_t tlb_api_integer(lua_State *L, int arg, const char *what, int32_t low, int32_t high) {
    int whole;
    lua_Integer value = lua_tointegerx(L, arg, &whole);
    if (!whole || value < low || value > high)
        luaL_error(L, "%s is %s, but must be a whole number from %d to %d", what,
                   lua_isnone(L, arg) ? "missing" : luaL_tolstring(L, arg, NULL), (int)low, (int)high);
    return (int32_t)value;
}

int32_t tlb_api_pixel(lua_State *L, int arg) {
    return tlb_round_pixel(luaL_checknumber(L, arg));
}

static uint8_t channel(lua_State *L, int arg) {
    lua_Number value = floor(luaL_checknumber(L, arg));
    luaL_argcheck(L, fabs(value) < 0x1p63, arg, "a colour must be a finite number");
    return (uint8_t)(int64_t)value;
}

tlb_color tlb_api_color(lua_State *L, int arg) {
    uint8_t r = channel(L, arg), g = channel(L, arg + 1), b = channel(L, arg + 2);
    return TLB_RGB(r, g, b);
}

void tlb_api_path(lua_State *L, int arg, char out[TLB_PATH_SIZE]) {
    size_t length;
    const char *name = luaL_checklstring(L, arg, &length);
    luaL_argcheck(L, strlen(name) == length, arg, "a path cannot hold a zero byte");
    tlb_error err;
    tlb_api_check(L, tlb_path_resolve("", 0, name, out, &err), &err);
    /* A load is about to follow, and dead art may be holding the room for it. */
    tlb_pace_collector(L, &tlb_game_of(L)->memory);
}
