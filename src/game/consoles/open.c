/* The `open` console, from conf.lua. */
#include "tilebeam/consoles/open.h"

#include "../api.h"

static tlb_console *create(lua_State *L, int conf, const tlb_console_desc *common) {
    static const char *const formats[] = {"xrgb8888", "rgb565", NULL};
    tlb_open_desc desc = {.console = *common};
    desc.width = tlb_conf_integer(L, conf, "width", 0, 1, TLB_MAX_SIZE);
    desc.height = tlb_conf_integer(L, conf, "height", 0, 1, TLB_MAX_SIZE);
    desc.format = tlb_conf_choice(L, conf, "format", formats) ? TLB_RGB565 : TLB_XRGB8888;
    tlb_console *console;
    tlb_error err;
    tlb_api_check(L, tlb_open_create(&desc, &console, &err), &err);
    return console;
}

static const char *const conf_keys[] = {"width", "height", "format", NULL};

const tlb_game_console tlb_game_console_open = {"open", TLB_ON_OPEN, conf_keys, create};
