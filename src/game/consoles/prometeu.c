/* The `prometeu` console, which has nothing to set in conf.lua. */
#include "tilebeam/consoles/prometeu.h"

#include "../api.h"

static tlb_console *create(lua_State *L, int conf, const tlb_console_desc *common) {
    (void)conf;
    tlb_console *console;
    tlb_error err;
    tlb_api_check(L, tlb_prometeu_create(common, &console, &err), &err);
    return console;
}

const tlb_game_console tlb_game_console_prometeu = {"prometeu", TLB_ON_PROMETEU, NULL, create};
