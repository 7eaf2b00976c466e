/* A scene's layers, within a console's limits. */
#include "layered_internal.h"

tlb_status tlb_console_add_layer(tlb_console *console, int32_t slot, const tlb_bank *bank, int32_t columns,
                                 int32_t rows, tlb_layer **out, tlb_error *err) {
    tlb_layered *self = tlb_layered_of(console);
    *out = NULL;
    if (slot < TLB_HUD || slot > self->limits->last_slot)
        return tlb_fail(err, TLB_ERR_LIMIT, "layer slot %ld is outside 0..%ld, the layers that %s has beside its HUD",
                        (long)slot, (long)self->limits->last_slot, console->info.name);
    tlb_layer_desc desc = {.slot = slot, .tileset = tlb_bank_tileset(bank), .columns = columns, .rows = rows};
    tlb_layer *layer;
    tlb_layered_tag(console);
    TLB_TRY(tlb_layer_create(self->scene, &desc, &layer, err));
    tlb_status status = self->limits->ready_layer ? self->limits->ready_layer(layer, err) : TLB_OK;
    if (status != TLB_OK) {
        tlb_layer_destroy(layer);
        return status;
    }
    tlb_layer_install(layer);
    *out = layer;
    return TLB_OK;
}

tlb_status tlb_console_set_cell(tlb_console *console, tlb_layer *layer, int32_t column, int32_t row, tlb_cell cell,
                                tlb_error *err) {
    if (tlb_layered_of(console)->limits->no_diagonal && (TLB_CELL_FLAGS(cell) & TLB_FLIP_D))
        return tlb_fail(err, TLB_ERR_LIMIT, "%s has no diagonal flip, only FLIP_H and FLIP_V", console->info.name);
    return tlb_layer_set(layer, column, row, cell, err);
}

tlb_status tlb_console_scroll(tlb_console *console, tlb_layer *layer, int32_t x, int32_t y, tlb_error *err) {
    if (tlb_layered_of(console)->limits->fixed_hud && layer->slot == TLB_HUD && (x || y))
        return tlb_fail(err, TLB_ERR_LIMIT, "%s's HUD is fixed at 0,0 and cannot scroll to %ld,%ld", console->info.name,
                        (long)x, (long)y);
    tlb_layer_scroll(layer, x, y);
    return TLB_OK;
}

tlb_status tlb_console_blend(tlb_console *console, tlb_layer *layer, tlb_blend blend, tlb_error *err) {
    tlb_blend last = tlb_layered_of(console)->limits->last_blend;
    if ((unsigned)blend > (unsigned)last)
        return tlb_fail(err, TLB_ERR_LIMIT, "blend %d is outside 0..%d, the blends that %s has", (int)blend, (int)last,
                        console->info.name);
    layer->grid.paint.blend = (uint8_t)blend;
    return TLB_OK;
}
