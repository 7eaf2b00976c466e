/* A layer's cells and settings. */
#include "scene_internal.h"

/* 16,384 x 16,384: 1 GiB of cells. */
#define MAX_CELLS ((int64_t)1 << 28)

static size_t cell_count(const tlb_grid *grid) {
    return (size_t)grid->columns * (size_t)grid->rows;
}

static tlb_status grid_of(const tlb_layer_desc *desc, tlb_grid *grid, tlb_error *err) {
    const tlb_bitmap *first = desc->tileset.count > 1 ? desc->tileset.tiles[1] : NULL;
    *grid = (tlb_grid){.cells = desc->cells,
                       .columns = desc->columns,
                       .rows = desc->rows,
                       .cell_width = desc->cell_width || !first ? desc->cell_width : first->image.width,
                       .cell_height = desc->cell_height || !first ? desc->cell_height : first->image.height,
                       .tileset = desc->tileset};
    if (desc->lister && !desc->columns && !desc->rows)
        return TLB_OK;
    if (desc->columns < 1 || desc->rows < 1 || (int64_t)desc->columns * desc->rows > MAX_CELLS)
        return tlb_fail(err, TLB_ERR_LIMIT, "a layer of %ldx%ld is outside 1..%ld cells", (long)desc->columns,
                        (long)desc->rows, (long)MAX_CELLS);
    if (grid->cell_width < 1 || grid->cell_height < 1 || grid->cell_width > TLB_MAX_SIZE ||
        grid->cell_height > TLB_MAX_SIZE)
        return tlb_fail(err, TLB_ERR_LIMIT, "a cell of %ldx%ld is outside 1..%d pixels a side", (long)grid->cell_width,
                        (long)grid->cell_height, TLB_MAX_SIZE);
    return TLB_OK;
}

/* The slot must exist. */
static tlb_layer **place_of(tlb_scene *scene, int32_t slot) {
    return slot == TLB_HUD ? &scene->hud : slot == TLB_BACKGROUND ? &scene->background : &scene->slots[slot].layer;
}

tlb_status tlb_layer_create(tlb_scene *scene, const tlb_layer_desc *desc, tlb_layer **out, tlb_error *err) {
    *out = NULL;
    if (desc->slot < TLB_BACKGROUND || desc->slot > TLB_MAX_LAYER_SLOT)
        return tlb_fail(err, TLB_ERR_LIMIT, "layer slot %ld is outside 0..%d", (long)desc->slot, TLB_MAX_LAYER_SLOT);
    tlb_grid grid;
    TLB_TRY(grid_of(desc, &grid, err));
    if (desc->slot >= 0 && !tlb_scene_slot(scene, (size_t)desc->slot))
        return tlb_fail_memory(err, "a layer");

    tlb_allocator allocator = scene->desc.allocator;
    tlb_layer *layer = tlb_new(allocator, 1, sizeof *layer);
    tlb_cell *own_cells = layer && !desc->cells ? tlb_new(allocator, cell_count(&grid), sizeof *own_cells) : NULL;
    if (!layer || (!desc->cells && !own_cells)) {
        tlb_delete(allocator, layer, 1, sizeof *layer);
        return tlb_fail(err, TLB_ERR_MEMORY, "out of memory for a layer of %ldx%ld cells", (long)desc->columns,
                        (long)desc->rows);
    }
    grid.cells = own_cells ? own_cells : desc->cells;
    tlb_fixed parallax = desc->slot == TLB_HUD ? 0 : TLB_ONE;
    *layer = (tlb_layer){.scene = scene,
                         .slot = desc->slot,
                         .name = desc->name,
                         .tag = scene->tag,
                         .pool = {.parent = allocator},
                         .grid = grid,
                         .own_cells = own_cells,
                         .front_cells = desc->cells && desc->has_front_cells,
                         .parallax_x = parallax,
                         .parallax_y = parallax,
                         .lister = desc->lister,
                         .user = desc->user,
                         .as_grid = desc->as_grid,
                         .lists_backdrop = !desc->lister || desc->lists_backdrop};
    *out = layer;
    return TLB_OK;
}

void tlb_layer_destroy(tlb_layer *layer) {
    tlb_allocator allocator = layer->scene->desc.allocator;
    tlb_pool_release(&layer->pool);
    tlb_delete(allocator, layer->own_cells, cell_count(&layer->grid), sizeof *layer->own_cells);
    tlb_delete(allocator, layer, 1, sizeof *layer);
}

void tlb_layer_install(tlb_layer *layer) {
    tlb_layer **place = place_of(layer->scene, layer->slot);
    tlb_scene_remove_layer(layer->scene, *place);
    *place = layer;
}

tlb_status tlb_scene_add_layer(tlb_scene *scene, const tlb_layer_desc *desc, tlb_layer **out, tlb_error *err) {
    *out = NULL;
    if (tlb_scene_layer(scene, desc->slot))
        return tlb_fail(err, TLB_ERR_ARGUMENT, "layer slot %ld is taken", (long)desc->slot);
    TLB_TRY(tlb_layer_create(scene, desc, out, err));
    tlb_layer_install(*out);
    return TLB_OK;
}

void tlb_scene_remove_layer(tlb_scene *scene, tlb_layer *layer) {
    if (!layer)
        return;
    *place_of(scene, layer->slot) = NULL;
    tlb_layer_destroy(layer);
}

tlb_layer *tlb_scene_layer(const tlb_scene *scene, int32_t slot) {
    if (slot == TLB_HUD || slot == TLB_BACKGROUND)
        return slot == TLB_HUD ? scene->hud : scene->background;
    return slot >= 0 && (size_t)slot < scene->slot_count ? scene->slots[slot].layer : NULL;
}

static bool has_cell(const tlb_layer *layer, int32_t column, int32_t row) {
    return column >= 0 && row >= 0 && column < layer->grid.columns && row < layer->grid.rows;
}

tlb_status tlb_layer_set(tlb_layer *layer, int32_t column, int32_t row, tlb_cell cell, tlb_error *err) {
    if (!layer->own_cells)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "this layer shows the caller's cells: write to those");
    if (!has_cell(layer, column, row))
        return tlb_fail(err, TLB_ERR_ARGUMENT, "cell %ld,%ld is outside the layer (%ldx%ld cells)", (long)column,
                        (long)row, (long)layer->grid.columns, (long)layer->grid.rows);
    uint32_t tile = TLB_CELL_TILE(cell), count = layer->grid.tileset.count;
    if (tile && tile >= count)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "tile %lu is outside the tileset (%lu tiles)", (unsigned long)tile,
                        (unsigned long)(count ? count - 1 : 0));
    tlb_cell *at = &layer->own_cells[(ptrdiff_t)row * layer->grid.columns + column];
    layer->front_cells += (TLB_CELL_FLAGS(cell) & TLB_FRONT) != 0;
    layer->front_cells -= (TLB_CELL_FLAGS(*at) & TLB_FRONT) != 0;
    *at = cell;
    if (layer->cell_changed)
        layer->cell_changed(layer, column, row);
    return TLB_OK;
}

tlb_cell tlb_layer_get(const tlb_layer *layer, int32_t column, int32_t row) {
    return has_cell(layer, column, row) ? layer->grid.cells[(ptrdiff_t)row * layer->grid.columns + column] : 0;
}

const tlb_grid *tlb_layer_grid(const tlb_layer *layer) {
    return &layer->grid;
}

int32_t tlb_layer_slot(const tlb_layer *layer) {
    return layer->slot;
}

void tlb_layer_scroll(tlb_layer *layer, int32_t x, int32_t y) {
    layer->grid.scroll_x = x;
    layer->grid.scroll_y = y;
}

void tlb_layer_set_parallax(tlb_layer *layer, tlb_fixed x, tlb_fixed y) {
    layer->parallax_x = x;
    layer->parallax_y = y;
}

void tlb_layer_set_wrap(tlb_layer *layer, bool x, bool y) {
    layer->grid.wrap_x = x;
    layer->grid.wrap_y = y;
}

void tlb_layer_set_paint(tlb_layer *layer, tlb_paint paint) {
    layer->grid.paint = paint;
}

void tlb_layer_set_visible(tlb_layer *layer, bool visible) {
    layer->hidden = !visible;
}

void tlb_layer_set_palette(tlb_layer *layer, const tlb_palette *palette) {
    layer->grid.palette = palette;
}

void tlb_layer_set_lines(tlb_layer *layer, const tlb_line *lines, int32_t count) {
    layer->grid.lines = lines;
    layer->grid.line_count = lines ? count : 0;
}

static int32_t with_camera(int32_t scroll, int32_t camera, tlb_fixed parallax) {
    return tlb_saturate(scroll + (((int64_t)camera * parallax) >> 16));
}

tlb_grid tlb_layer_placed_grid(const tlb_layer *layer) {
    tlb_grid grid = layer->grid;
    grid.scroll_x = with_camera(grid.scroll_x, layer->scene->camera_x, layer->parallax_x);
    grid.scroll_y = with_camera(grid.scroll_y, layer->scene->camera_y, layer->parallax_y);
    return grid;
}

void tlb_layer_list_from(tlb_layer_step step, tlb_layer *layer, const tlb_grid *grid, tlb_rect clip, tlb_list *list) {
    for (size_t i = step; i < TLB_STEP_COUNT; i++) {
        if (layer->steps[i]) {
            layer->steps[i](layer, grid, clip, list);
            return;
        }
    }
    if (layer->lister)
        layer->lister(layer->user, grid, clip, list);
    else
        tlb_list_grid(list, grid, clip);
}

void tlb_layer_list(tlb_layer *layer, tlb_cell_choice choice, const tlb_color *backdrop, tlb_list *list) {
    const tlb_scene *scene = layer->scene;
    tlb_grid grid = tlb_layer_placed_grid(layer);
    grid.choice = choice;
    if (layer->slot == TLB_HUD && scene->hud_fade) {
        grid.paint.fade = scene->hud_fade;
        grid.paint.fade_color = scene->hud_fade_color;
    }
    if (backdrop && (!layer->lists_backdrop || layer->steps[TLB_STEP_WINDOW])) {
        tlb_list_set(list, tlb_scene_screen(scene), *backdrop);
    } else if (backdrop) {
        grid.has_backdrop = true;
        grid.backdrop = *backdrop;
    }
    tlb_layer_list_from(TLB_STEP_WINDOW, layer, &grid, tlb_scene_screen(scene), list);
}
