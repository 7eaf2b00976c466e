/* The `fpga` console, from conf.lua. */
#include "api.h"

#include "tilebeam/consoles/fpga.h"

static tlb_console *create(lua_State *L, int conf, const tlb_console_desc *common) {
    /* The console knows the real limits, and explains them. */
    tlb_fpga_parameters parameters;
    parameters.nb = tlb_conf_integer(L, conf, "nb", TLB_FPGA_NB, 0, 24);
    parameters.mb = tlb_conf_integer(L, conf, "mb", TLB_FPGA_MB, 0, 24);
    parameters.hload = tlb_conf_integer(L, conf, "hload", TLB_FPGA_HLOAD, 0, 511);
    parameters.page_base = tlb_conf_integer(L, conf, "page_base", TLB_FPGA_PAGE_BASE, 0, 255);
    tlb_fpga *fpga;
    tlb_error err;
    tlb_api_check(L, tlb_fpga_create(&(tlb_fpga_desc){*common, &parameters}, &fpga, &err), &err);
    return tlb_fpga_console(fpga);
}

static const char *const conf_keys[] = {"nb", "mb", "hload", "page_base", NULL};

const tlb_game_console tlb_game_console_fpga = {"fpga", TLB_ON_FPGA, conf_keys, create};
