/* The calls of `gfx` that only the vga console has. */
#include "api.h"

#include "base_internal.h"
#include "tilebeam/consoles/vga.h"

static tlb_vga *vga_of(lua_State *L) {
    return tlb_vga_of(tlb_api_console(L));
}

static int32_t whole(lua_State *L, int arg, const char *what) {
    return tlb_api_integer(L, arg, what, INT32_MIN, INT32_MAX);
}

static int push_boolean(lua_State *L, bool value) {
    lua_pushboolean(L, value);
    return 1;
}

static int effect(lua_State *L) {
    int32_t index = whole(L, 1, "the index");
    tlb_effect mode = (tlb_effect)tlb_api_integer(L, 2, "the mode", 0, TLB_EFFECT_COUNT - 1);
    tlb_error err;
    tlb_api_check(L, tlb_vga_effect(vga_of(L), index, mode, &err), &err);
    return 0;
}

static int sky(lua_State *L) {
    bool off = lua_isnoneornil(L, 1) && lua_isnoneornil(L, 2);
    int32_t first = off ? 0 : whole(L, 1, "the first index"), count = off ? 0 : whole(L, 2, "the count");
    tlb_error err;
    tlb_api_check(L, tlb_vga_sky(vga_of(L), first, count, &err), &err);
    return 0;
}

/* As for gfx.sprite, whatever is not an id is an unknown one. */
static int32_t id_of(lua_State *L) {
    int is_integer;
    lua_Integer id = lua_tointegerx(L, 1, &is_integer);
    return is_integer ? tlb_saturate(id) : TLB_NO_ID;
}

static int load(lua_State *L) {
    return push_boolean(L, tlb_vga_load(vga_of(L), id_of(L)));
}

static int unload(lua_State *L) {
    return push_boolean(L, tlb_vga_unload(vga_of(L), id_of(L)));
}

static int resident(lua_State *L) {
    return push_boolean(L, tlb_vga_resident(vga_of(L), id_of(L)));
}

static int pool(lua_State *L) {
    tlb_vga_pool_use use = tlb_vga_pool(vga_of(L));
    lua_pushinteger(L, use.used);
    lua_pushinteger(L, use.total);
    lua_pushinteger(L, use.resident);
    return 3;
}

static int bg_local(lua_State *L) {
    luaL_checkany(L, 1);
    tlb_vga_bg_local(vga_of(L), lua_toboolean(L, 1));
    return 0;
}

/* Any whole number will do, since the window wraps. */
static int32_t cell_coordinate(lua_State *L, int arg) {
    return (int32_t)tlb_floor_mod(luaL_checkinteger(L, arg), TLB_VGA_WINDOW_COLUMNS);
}

static uint16_t checked_entry(lua_State *L, lua_Integer entry) {
    if (entry < 0 || entry > UINT16_MAX)
        luaL_error(L, "tile entry %I is outside 0..%d: bits 12 and up are reserved", entry, TLB_MAX_ENTRY);
    return (uint16_t)entry;
}

/* A full FIFO is an answer, and anything else an error. */
static int push_queued(lua_State *L, tlb_status status, const tlb_error *err) {
    if (status != TLB_ERR_LIMIT)
        tlb_api_check(L, status, err);
    return push_boolean(L, status == TLB_OK);
}

static int tile(lua_State *L) {
    int32_t x = cell_coordinate(L, 1), y = cell_coordinate(L, 2);
    tlb_error err;
    return push_queued(L, tlb_vga_tile(vga_of(L), x, y, checked_entry(L, luaL_checkinteger(L, 3)), &err), &err);
}

static int tiles(lua_State *L) {
    int32_t x = cell_coordinate(L, 1), y = cell_coordinate(L, 2);
    luaL_checktype(L, 3, LUA_TTABLE);
    /* This many already overflow the FIFO, so the rest need not be read. */
    uint16_t entries[TLB_VGA_FIFO_BYTES / 2];
    lua_Integer count = tlb_clamp(luaL_len(L, 3), 0, TLB_COUNT_OF(entries));
    for (lua_Integer i = 0; i < count; i++) {
        int is_integer;
        lua_geti(L, 3, i + 1);
        entries[i] = checked_entry(L, lua_tointegerx(L, -1, &is_integer));
        if (!is_integer)
            return luaL_error(L, "entry %I of the tiles is %s, not a whole number", i + 1, luaL_tolstring(L, -1, NULL));
        lua_pop(L, 1);
    }
    tlb_error err;
    return push_queued(L, tlb_vga_tiles(vga_of(L), x, y, entries, (size_t)count, &err), &err);
}

static int fill(lua_State *L) {
    tlb_rect area = {cell_coordinate(L, 1), cell_coordinate(L, 2), tlb_saturate(luaL_checkinteger(L, 3)),
                     tlb_saturate(luaL_checkinteger(L, 4))};
    tlb_error err;
    return push_queued(L, tlb_vga_fill(vga_of(L), area, checked_entry(L, luaL_checkinteger(L, 5)), &err), &err);
}

static int text(lua_State *L) {
    int32_t x = cell_coordinate(L, 1), y = cell_coordinate(L, 2);
    size_t length;
    const char *characters = luaL_checklstring(L, 3, &length);
    int32_t size = lua_isnoneornil(L, 4) ? 1 : tlb_api_integer(L, 4, "the size", 1, 2);
    tlb_error err;
    return push_queued(L, tlb_vga_text(vga_of(L), x, y, characters, length, size, &err), &err);
}

#define CALL(name, signature, sentence)                                                                                \
    { "gfx." #name, name, .type = (signature), .help = (sentence) }
#define CONSTANT(name, number, sentence)                                                                               \
    { "gfx." name, .value = (number), .type = "integer", .help = (sentence) }

static const tlb_api_entry entries[] = {
    CALL(effect, "fun(index: integer, mode: integer)",
         "Sets how sprites' pixels of this index, 1..255, meet the background. It stays with the active palette."),
    CALL(sky, "fun(first?: integer, count?: integer)",
         "Fills the background's holes with a vertical ramp of palette entries. With no arguments, the backdrop "
         "returns."),
    CALL(load, "fun(id: integer): boolean",
         "Brings a bitmap into the pool without drawing it. False if it must wait for a later frame, or cannot fit."),
    CALL(unload, "fun(id: integer): boolean",
         "Takes a bitmap out of the pool, and says whether it was there. Its pages come back three frames later."),
    CALL(resident, "fun(id: integer): boolean", "Whether a bitmap is in the pool."),
    CALL(pool, "fun(): integer, integer, integer",
         "The pool's bytes in use, its 327680 bytes in all, and how many bitmaps are resident."),
    CALL(bg_local, "fun(on: boolean)",
         "Text mode: the window of 128x64 tiles becomes a world that wraps. False loads it again from the background."),
    CALL(tile, "fun(x: integer, y: integer, entry: integer): boolean",
         "Queues a write of one tile, at coordinates modulo 128x64. False if the FIFO is full."),
    CALL(tiles, "fun(x: integer, y: integer, entries: integer[]): boolean",
         "Queues a row of tiles. False if the FIFO is full."),
    CALL(fill, "fun(x: integer, y: integer, width: integer, height: integer, entry: integer): boolean",
         "Queues a rectangle of one tile. False if the FIFO is full."),
    CALL(text, "fun(x: integer, y: integer, text: string, size?: integer): boolean",
         "Queues text as tiles, which cost no sprites. Size 1 is 8x8 and size 2 is 16x16. False if the FIFO is full."),
    CONSTANT("TRANSPARENT", TLB_EFFECT_TRANSPARENT, "An effect: the background shows."),
    CONSTANT("OPAQUE", TLB_EFFECT_OPAQUE, "An effect: the sprite covers the background."),
    CONSTANT("TRANSLUCENT", TLB_EFFECT_TRANSLUCENT, "An effect: half sprite, half background."),
    CONSTANT("ADDITIVE", TLB_EFFECT_ADDITIVE, "An effect: the sprite's colour is added to the background's."),
    CONSTANT("SHADOW", TLB_EFFECT_SHADOW, "An effect: the background at half brightness."),
    CONSTANT("BEHIND", TLB_EFFECT_BEHIND, "An effect: the sprite shows only through the background's holes."),
    CONSTANT("TILE_FLIP_H", TLB_TILE_FLIP_H, "Mirrors a tile entry left to right."),
    CONSTANT("TILE_FLIP_V", TLB_TILE_FLIP_V, "Mirrors a tile entry top to bottom."),
    CONSTANT("TILE_FONT8", TLB_TILE_FONT8, "The tile of the small font's space. Add the character's code minus 32."),
    CONSTANT("TILE_FONT16", TLB_TILE_FONT16,
             "The first tile of the large font, which has four a character, in reading order."),
};

const tlb_api_module tlb_api_vga = {
    .title = "The vga console", .consoles = TLB_ON_VGA, .entries = entries, .entry_count = TLB_COUNT_OF(entries)};
