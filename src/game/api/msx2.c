/* Units, the status window and the timeline of `msx2`. */
#include "tilebeam/consoles/msx2.h"

#include "../api.h"
#include "base_internal.h"

static int32_t any_integer(lua_State *L, int arg, const char *what) {
    return tlb_api_integer(L, arg, what, INT32_MIN, INT32_MAX);
}

static tlb_flags optional_flags(lua_State *L, int arg) {
    return lua_isnoneornil(L, arg) ? 0 : (tlb_flags)tlb_api_integer(L, arg, "flags", 0, INT32_MAX);
}

static int unit(lua_State *L) {
    tlb_error err;
    int32_t number = any_integer(L, 1, "unit");
    if (lua_isnoneornil(L, 2) && lua_gettop(L) <= 2) {
        tlb_api_check(L, tlb_msx2_remove_unit(tlb_api_console(L), number, &err), &err);
        return 0;
    }
    int32_t id = any_integer(L, 2, "id"), x = tlb_api_pixel(L, 3), y = tlb_api_pixel(L, 4);
    tlb_api_check(L, tlb_msx2_unit(tlb_api_console(L), number, id, x, y, optional_flags(L, 5), &err), &err);
    return 0;
}

static int status(lua_State *L) {
    tlb_error err;
    int32_t top = any_integer(L, 1, "top"), lines = any_integer(L, 2, "lines");
    tlb_api_check(L, tlb_msx2_status(tlb_api_console(L), top, lines, &err), &err);
    return 0;
}

static int status_fill(lua_State *L) {
    tlb_error err;
    tlb_rect area = {tlb_api_pixel(L, 1), tlb_api_pixel(L, 2), tlb_api_pixel(L, 3), tlb_api_pixel(L, 4)};
    tlb_api_check(L, tlb_msx2_status_fill(tlb_api_console(L), area, any_integer(L, 5, "colour index"), &err), &err);
    return 0;
}

static int status_draw(lua_State *L) {
    tlb_error err;
    int32_t id = any_integer(L, 1, "id"), x = tlb_api_pixel(L, 2), y = tlb_api_pixel(L, 3);
    tlb_api_check(L, tlb_msx2_status_draw(tlb_api_console(L), id, x, y, optional_flags(L, 4), &err), &err);
    return 0;
}

static int status_print(lua_State *L) {
    tlb_error err;
    size_t length;
    int32_t x = tlb_api_pixel(L, 1), y = tlb_api_pixel(L, 2);
    const char *text = luaL_checklstring(L, 3, &length);
    int32_t size = lua_isnoneornil(L, 4) ? 1 : any_integer(L, 4, "size");
    tlb_api_check(L, tlb_msx2_status_print(tlb_api_console(L), x, y, text, length, size, &err), &err);
    return 0;
}

static int timeline(lua_State *L) {
    tlb_error err;
    luaL_checktype(L, 1, LUA_TBOOLEAN);
    tlb_api_check(L, tlb_msx2_timeline(tlb_api_console(L), lua_toboolean(L, 1), &err), &err);
    return 0;
}

static const tlb_api_entry entries[] = {
    {"gfx.unit", unit, .type = "fun(n: integer, id?: integer, x?: number, y?: number, flags?: integer)",
     .help = "Paints software sprite `n`, from 1, into the background until it is moved. With `n` alone, removes it."},
    {"gfx.status", status, .type = "fun(top: integer, lines: integer)",
     .help = "Shows the status window on up to 64 lines of the screen. 0 lines hide it."},
    {"gfx.status_fill", status_fill, .type = "fun(x: number, y: number, width: number, height: number, index: integer)",
     .help = "Sets a rectangle of the status window to one of the 16 colours."},
    {"gfx.status_draw", status_draw, .type = "fun(id: integer, x: number, y: number, flags?: integer)",
     .help = "Paints a bitmap in the status window, where it stays."},
    {"gfx.status_print", status_print, .type = "fun(x: number, y: number, text: string, size?: integer)",
     .help = "Paints text in the status window, where it stays. It takes no hardware sprites."},
    {"gfx.timeline", timeline, .type = "fun(shown: boolean)",
     .help = "Lays a chart of the beam and each copy over the picture."},
};

const tlb_api_module tlb_api_msx2 = {
    .title = "The msx2 console", .consoles = TLB_ON_MSX2, .entries = entries, .entry_count = TLB_COUNT_OF(entries)};
