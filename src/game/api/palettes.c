/* The palettes of indexed banks, and copies of them. */
#include "layer.h"

/* Flags are plain numbers, so a palette that has one is held here. */
#define FLAGGED "tilebeam.flagged palettes"

tlb_palette *tlb_push_palette(lua_State *L, const tlb_palette *colors) {
    tlb_palette *palette = lua_newuserdatauv(L, sizeof *palette, 0);
    *palette = *colors;
    luaL_setmetatable(L, "Palette");
    return palette;
}

static uint8_t check_index(lua_State *L, int arg) {
    return (uint8_t)tlb_api_integer(L, arg, "the index", 0, 255);
}

static int palette_set(lua_State *L) {
    tlb_palette *palette = tlb_check_palette(L, 1);
    uint8_t index = check_index(L, 2);
    tlb_palette_set(palette, index, tlb_api_color(L, 3));
    return 0;
}

static int palette_get(lua_State *L) {
    const tlb_palette *palette = tlb_check_palette(L, 1);
    tlb_color color = tlb_palette_get(palette, check_index(L, 2));
    for (int channel = 2; channel >= 0; channel--)
        lua_pushinteger(L, color >> 8 * channel & 255);
    return 3;
}

static int palette_copy(lua_State *L) {
    tlb_push_palette(L, tlb_check_palette(L, 1));
    return 1;
}

static int palette_mix(lua_State *L) {
    tlb_palette *palette = tlb_check_palette(L, 1);
    const tlb_palette *from = tlb_check_palette(L, 2), *to = tlb_check_palette(L, 3);
    luaL_checknumber(L, 4);
    tlb_palette_mix(palette, from, to, (uint8_t)(tlb_arg_with_alpha(L, 4, 0) >> 24));
    return 0;
}

static int palette_rotate(lua_State *L) {
    tlb_palette *palette = tlb_check_palette(L, 1);
    int32_t first = check_index(L, 2), count = tlb_api_integer(L, 3, "the count", 1, 256 - first);
    tlb_palette_rotate(palette, first, count, tlb_arg_integer(L, 4, "the steps", 1, INT32_MIN, INT32_MAX), NULL);
    return 0;
}

static int palette_cycle(lua_State *L) {
    tlb_palette *palette = tlb_check_palette(L, 1);
    if (lua_isnoneornil(L, 2)) {
        tlb_scene_stop_cycles(tlb_arg_scene(L), palette);
        return 0;
    }
    int32_t first = check_index(L, 2), count = tlb_api_integer(L, 3, "the count", 1, 256 - first);
    int32_t period = tlb_api_integer(L, 4, "the period", -INT32_MAX, INT32_MAX);
    tlb_error err;
    tlb_api_check(L, tlb_scene_cycle(tlb_arg_scene(L), palette, first, count, period, &err), &err);
    return 0;
}

static int palette_flag(lua_State *L) {
    const tlb_palette *palette = tlb_check_palette(L, 1);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, FLAGGED);
    lua_pushvalue(L, 1);
    lua_rawsetp(L, -2, palette);
    tlb_flags flag = 0;
    tlb_error err;
    tlb_status status = tlb_console_add_palette(tlb_api_console(L), palette, &flag, &err);
    if (status != TLB_OK) {
        lua_pushnil(L);
        lua_rawsetp(L, -2, palette);
    }
    tlb_api_check(L, status, &err);
    lua_pushinteger(L, flag);
    return 1;
}

static int palette_unflag(lua_State *L) {
    const tlb_palette *palette = tlb_check_palette(L, 1);
    tlb_console_remove_palette(tlb_api_console(L), palette);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, FLAGGED);
    lua_pushnil(L);
    lua_rawsetp(L, -2, palette);
    return 0;
}

static int palette_gc(lua_State *L) {
    tlb_scene_stop_cycles(tlb_arg_scene(L), lua_touserdata(L, 1));
    return 0;
}

static const tlb_api_entry entries[] = {
    {"Palette:set", palette_set, 0, "fun(self: Palette, index: integer, r: number, g: number, b: number)",
     "Sets one of its 256 colours, which count from 0.", 0},
    {"Palette:get", palette_get, 0, "fun(self: Palette, index: integer): integer, integer, integer",
     "One of its colours.", 0},
    {"Palette:copy", palette_copy, 0, "fun(self: Palette): Palette", "A new palette of the same colours.", 0},
    {"Palette:mix", palette_mix, 0, "fun(self: Palette, from: Palette, to: Palette, share: number)",
     "Sets every colour between two palettes' own: 0 is `from`, and 1 is `to`.", 0},
    {"Palette:rotate", palette_rotate, 0, "fun(self: Palette, first: integer, count: integer, steps?: integer)",
     "Moves a run of colours up by some places, and the last ones round to the start.", 0},
    {"Palette:cycle", palette_cycle, 0, "fun(self: Palette, first?: integer, count?: integer, period?: integer)",
     "Rotates a run one place each `period` frames: backward if it is negative, and 0 stops it. With no arguments it "
     "stops all its runs.",
     0},
    {"Palette:flag", palette_flag, 0, "fun(self: Palette): integer",
     "A flag: an indexed cell or sprite takes this palette. 255 palettes can have one, the bundle's included.", 0},
    {"Palette:unflag", palette_unflag, 0, "fun(self: Palette)", "Gives its flag up, for another palette to take.", 0},
    {"Palette:__gc", palette_gc, 0, "fun(self: Palette)", "Stops its cycles.", 0},
};

const tlb_api_module tlb_api_palettes = {
    .title = "Palettes of banks",
    .consoles = TLB_ON_LAYERED,
    .entries = entries,
    .entry_count = TLB_COUNT_OF(entries),
};
