/* The flags of sprites and cells that only a scene has. */
#include "../support/scene_arguments.h"
#include "tilebeam/consoles/prometeu.h"

/* Flags stay under 2^31. */
enum { LAST_LAYER = 32766 };

static int gfx_under(lua_State *L) {
    int32_t last = tlb_api_console_bit(L) == TLB_ON_PROMETEU ? TLB_PROMETEU_LAYERS - 1 : LAST_LAYER;
    lua_pushinteger(L, TLB_UNDER(tlb_api_integer(L, 1, "the layer", 0, last)));
    return 1;
}

#define BLEND(name, help, consoles)                                                                                    \
    { "gfx.BLEND_" #name, NULL, TLB_WITH_BLEND(TLB_BLEND_##name), "integer", "A flag: " help, consoles }

static const tlb_api_entry entries[] = {
    {"gfx.under", gfx_under, 0, "fun(layer: integer): integer", "A flag: the sprite is drawn just before that layer.",
     0},
    {"gfx.FLIP_D", NULL, TLB_FLIP_D, "integer", "A flag: swaps x and y, before the other two flips.", TLB_ON_OPEN},
    {"gfx.FRONT", NULL, TLB_FRONT, "integer", "A flag: the cell is drawn after all sprites.", 0},
    BLEND(NONE, "covers what is beneath.", 0),
    BLEND(HALF, "the average with what is beneath.", 0),
    BLEND(HALF_PLUS, "adds half of the colour.", 0),
    BLEND(HALF_MINUS, "takes half of the colour away.", 0),
    BLEND(FULL, "adds the colour.", 0),
    BLEND(SUBTRACT, "takes the colour away.", TLB_ON_OPEN),
    BLEND(MULTIPLY, "multiplies by the colour.", TLB_ON_OPEN),
};

const tlb_api_module tlb_api_flags = {
    .title = "Flags of layers and their sprites",
    .consoles = TLB_ON_LAYERED,
    .entries = entries,
    .entry_count = TLB_COUNT_OF(entries),
};
