#include "api.h"

#include "tilebeam/consoles/vga.h"

static tlb_console *create(lua_State *L, int conf, const tlb_console_desc *desc) {
    (void)conf;
    tlb_vga *vga;
    tlb_error err;
    tlb_api_check(L, tlb_vga_create(desc, &vga, &err), &err);
    return tlb_vga_console(vga);
}

const tlb_game_console tlb_game_console_vga = {.name = "vga", .bit = TLB_ON_VGA, .create = create};
