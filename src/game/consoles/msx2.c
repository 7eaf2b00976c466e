/* The `msx2` console, from conf.lua. */
#include "tilebeam/consoles/msx2.h"

#include "../api.h"

#include <string.h>

static const char *const conf_keys[] = {"lines", "hz",      "logic_line", "start_line", "redraw",
                                        "order", "restore", "split",      "timeline",   NULL};

static int32_t conf_line(lua_State *L, int conf, const char *key) {
    int32_t line = tlb_conf_integer(L, conf, key, -1, 0, 311);
    return line < 0 ? 0 : line ? line : TLB_MSX2_TOP_LINE;
}

static tlb_console *create(lua_State *L, int conf, const tlb_console_desc *common) {
    static const char *const redraws[] = {"direct", "offscreen", "flip", NULL};
    static const char *const orders[] = {"planned", "call", "sorted", NULL};
    static const char *const restores[] = {"hmmm", "lmmm", NULL};
    tlb_msx2_desc desc = {.console = *common};
    desc.lines = tlb_conf_integer(L, conf, "lines", 212, 192, 240);
    desc.hz = tlb_conf_integer(L, conf, "hz", 60, 50, 60);
    desc.logic_line = conf_line(L, conf, "logic_line");
    desc.start_line = conf_line(L, conf, "start_line");
    desc.redraw = (tlb_msx2_redraw)tlb_conf_choice(L, conf, "redraw", redraws);
    desc.order = (tlb_msx2_order)tlb_conf_choice(L, conf, "order", orders);
    desc.restore = (tlb_msx2_restore)tlb_conf_choice(L, conf, "restore", restores);
    desc.split = tlb_conf_boolean(L, conf, "split", false);
    bool timeline = tlb_conf_boolean(L, conf, "timeline", false);

    tlb_console *console;
    tlb_error err;
    tlb_status status = tlb_msx2_create(&desc, &console, &err);
    /* The console's refusal begins with the name of the setting. */
    for (const char *const *key = conf_keys; status != TLB_OK && *key; key++)
        if (!strncmp(err.message, *key, strlen(*key)))
            tlb_conf_error(L, *key, "%s", err.message);
    tlb_api_check(L, status, &err);
    tlb_msx2_timeline(console, timeline, NULL);
    return console;
}

const tlb_game_console tlb_game_console_msx2 = {"msx2", TLB_ON_MSX2, conf_keys, create};
