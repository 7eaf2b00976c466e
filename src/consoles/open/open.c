#include "tilebeam/consoles/open.h"

#include "layered/layered_internal.h"

static const tlb_budget sprites_used = {.name = "sprites"};

static void report(tlb_layered *self) {
    tlb_report_use(self->console.desc.report, &sprites_used, (int64_t)self->console.listed);
}

static const tlb_layered_limits limits = {
    .last_slot = TLB_MAX_LAYER_SLOT, .last_blend = TLB_BLEND_MULTIPLY, .report = report};

tlb_status tlb_open_create(const tlb_open_desc *desc, tlb_console **out, tlb_error *err) {
    *out = NULL;
    tlb_format format = desc->format ? desc->format : TLB_XRGB8888;
    if (format != TLB_XRGB8888 && format != TLB_RGB565)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "format %d is neither of open's: XRGB8888 and RGB565", (int)format);
    tlb_console_info info = {"open", desc->width ? desc->width : 640, desc->height ? desc->height : 360, 60};
    return tlb_layered_create(&desc->console, info, format, &limits, out, err);
}
