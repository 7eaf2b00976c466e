/* The calls of `gfx` that only the fpga console has. */
#include "api.h"

#include "tilebeam/consoles/fpga.h"

static tlb_fpga *fpga_of(lua_State *L) {
    return tlb_fpga_of(tlb_api_console(L));
}

static uint16_t address_of(lua_State *L) {
    return (uint16_t)tlb_api_integer(L, 1, "the address", 0, UINT16_MAX);
}

static int peek(lua_State *L) {
    lua_pushinteger(L, tlb_fpga_peek(fpga_of(L), address_of(L)));
    return 1;
}

static int poke(lua_State *L) {
    uint16_t address = address_of(L);
    tlb_fpga_poke(fpga_of(L), address, (uint16_t)tlb_api_integer(L, 2, "the word", 0, UINT16_MAX));
    return 0;
}

static uint8_t color_or(lua_State *L, int arg, uint8_t fallback) {
    return lua_isnoneornil(L, arg) ? fallback : (uint8_t)tlb_api_integer(L, arg, "the colour", 0, 15);
}

static int poke_text(lua_State *L) {
    uint16_t address = address_of(L);
    size_t length;
    const char *text = luaL_checklstring(L, 2, &length);
    uint8_t color = color_or(L, 3, 15);
    tlb_fpga_poke_text(fpga_of(L), address, text, length, color, color_or(L, 4, 0));
    return 0;
}

static int cell_address(lua_State *L) {
    int32_t column = tlb_api_integer(L, 1, "the column", INT32_MIN, INT32_MAX);
    int32_t row = tlb_api_integer(L, 2, "the row", INT32_MIN, INT32_MAX);
    uint16_t address;
    tlb_error err;
    tlb_api_check(L, tlb_fpga_cell_address(fpga_of(L), column, row, &address, &err), &err);
    lua_pushinteger(L, address);
    return 1;
}

static int attribute(lua_State *L) {
    uint16_t word;
    tlb_error err;
    tlb_api_check(L, tlb_fpga_attribute(fpga_of(L), tlb_api_integer(L, 1, "the id", 0, INT32_MAX), &word, &err), &err);
    lua_pushinteger(L, word);
    return 1;
}

static const tlb_api_entry entries[] = {
    {"gfx.peek", peek, 0, "fun(address: integer): integer", "One 16-bit word of RAM.", 0},
    {"gfx.poke", poke, 0, "fun(address: integer, word: integer)",
     "Writes one word of RAM. The camera and the palette then leave it alone, until the next gfx.background.", 0},
    {"gfx.poke_text", poke_text, 0, "fun(address: integer, text: string, color?: integer, background?: integer)",
     "Pokes a cell for each character. The colours are 0..15, white on black by default.", 0},
    {"gfx.cell_address", cell_address, 0, "fun(column: integer, row: integer): integer",
     "Where a cell of the background is in RAM.", 0},
    {"gfx.attribute", attribute, 0, "fun(id: integer): integer",
     "The second word of a sprite's entry, for a region of one colour and at most 16x16.", 0},
};

const tlb_api_module tlb_api_fpga = {
    .title = "The fpga console", .consoles = TLB_ON_FPGA, .entries = entries, .entry_count = TLB_COUNT_OF(entries)};
