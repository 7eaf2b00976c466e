#include "tilebeam/embedded.h"

#include "base_internal.h"

tlb_status tlb_scene_add_embedded(tlb_scene *scene, int32_t slot, const tlb_embedded_layer *layer, tlb_layer **out,
                                  tlb_error *err) {
    const tlb_grid *grid = &layer->grid;
    tlb_layer_desc desc = {.slot = slot,
                           .tileset = grid->tileset,
                           .columns = grid->columns,
                           .rows = grid->rows,
                           .cell_width = grid->cell_width,
                           .cell_height = grid->cell_height,
                           .cells = grid->cells,
                           .has_front_cells = layer->has_front_cells};
    tlb_layer *added;
    out = out ? out : &added;
    TLB_TRY(tlb_scene_add_layer(scene, &desc, out, err));
    tlb_layer_scroll(*out, grid->scroll_x, grid->scroll_y);
    tlb_layer_set_wrap(*out, grid->wrap_x, grid->wrap_y);
    tlb_layer_set_paint(*out, grid->paint);
    tlb_layer_set_parallax(*out, layer->parallax_x, layer->parallax_y);
    tlb_layer_set_visible(*out, layer->visible);
    return TLB_OK;
}
