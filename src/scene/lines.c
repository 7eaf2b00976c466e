/* Effects that change from line to line, and from column to column. */
#include "effects_internal.h"

static void run_line_callback(tlb_layer *layer) {
    tlb_layer_effects *effects = layer->effects;
    const tlb_sampled_grid *sampled = &effects->sampled;
    effects->called_for_matrices = false;
    for (int32_t y = 0; y < layer->scene->desc.height; y++) {
        bool has_matrix = sampled->line_matrices && y < sampled->line_matrix_count;
        tlb_line_effects line = {y < layer->grid.line_count ? layer->grid.lines[y] : (tlb_line){0},
                                 has_matrix ? sampled->line_matrices[y] : sampled->matrix};
        effects->line_callback(effects->line_user, y, &line);
        effects->called_lines[y] = line.line;
        effects->called_matrices[y] = line.matrix;
        effects->called_for_matrices |= !tlb_matrix_is_identity(&line.matrix);
    }
    effects->has_called = true;
}

tlb_status tlb_layer_on_line(tlb_layer *layer, tlb_line_callback *callback, void *user, tlb_error *err) {
    TLB_TRY(tlb_layer_ready_sampling(layer, err));
    tlb_layer_effects *effects = layer->effects;
    tlb_allocator allocator = tlb_pool_allocator(&layer->pool);
    size_t height = (size_t)layer->scene->desc.height;
    if (callback && !effects->called_lines)
        effects->called_lines = tlb_new(allocator, height, sizeof *effects->called_lines);
    if (callback && !effects->called_matrices)
        effects->called_matrices = tlb_new(allocator, height, sizeof *effects->called_matrices);
    if (callback && (!effects->called_lines || !effects->called_matrices))
        return tlb_fail_memory(err, "a layer's lines");
    effects->line_callback = callback;
    effects->line_user = user;
    effects->has_called = false;
    layer->run_line_callback = callback ? run_line_callback : NULL;
    return TLB_OK;
}

/* Neighbouring lines of one colour are one command. */
static void list_backdrop_lines(tlb_scene *scene) {
    const tlb_scene_effects *effects = scene->effects;
    tlb_rect band = {0, 0, scene->desc.width, 0};
    tlb_color band_color = 0;
    for (int32_t y = 0; y < scene->desc.height; y++, band.height++) {
        tlb_color color = y < effects->backdrop_line_count ? effects->backdrop_lines[y] : scene->backdrop;
        if (effects->backdrop_callback)
            color = effects->backdrop_callback(effects->backdrop_user, y, color);
        if (color != band_color) {
            tlb_list_set(&scene->frame, band, band_color);
            band = (tlb_rect){0, y, band.width, 0};
            band_color = color;
        }
    }
    tlb_list_set(&scene->frame, band, band_color);
}

static void choose_backdrop(tlb_scene *scene) {
    bool varies = scene->effects->backdrop_line_count > 0 || scene->effects->backdrop_callback;
    scene->list_backdrop = varies ? list_backdrop_lines : NULL;
}

tlb_status tlb_scene_set_backdrop_lines(tlb_scene *scene, const tlb_color *colors, int32_t count, tlb_error *err) {
    TLB_TRY(tlb_scene_ready_effects(scene, err));
    scene->effects->backdrop_lines = colors;
    scene->effects->backdrop_line_count = colors ? count : 0;
    choose_backdrop(scene);
    return TLB_OK;
}

tlb_status tlb_scene_on_backdrop_line(tlb_scene *scene, tlb_backdrop_callback *callback, void *user, tlb_error *err) {
    TLB_TRY(tlb_scene_ready_effects(scene, err));
    scene->effects->backdrop_callback = callback;
    scene->effects->backdrop_user = user;
    choose_backdrop(scene);
    return TLB_OK;
}

int32_t tlb_layer_column_offset(const tlb_layer *layer, const tlb_grid *grid, int32_t x, int32_t *run) {
    const tlb_layer_effects *effects = layer->effects;
    int64_t place = (int64_t)x + grid->scroll_x, width = effects->column_width;
    *run = (int32_t)(width - tlb_floor_mod(place, width));
    return effects->column_offsets[tlb_floor_mod(tlb_floor_div(place, width), effects->column_count)];
}

/* Each column is the layer again, in a narrow clip. */
static void list_columns(tlb_layer *layer, const tlb_grid *grid, tlb_rect clip, tlb_list *list) {
    tlb_grid moved = *grid;
    for (int32_t x = clip.x, end = clip.x + clip.width, run; x < end; x += run) {
        moved.scroll_y = tlb_saturate((int64_t)grid->scroll_y + tlb_layer_column_offset(layer, grid, x, &run));
        tlb_rect column = {x, clip.y, tlb_min(run, end - x), clip.height};
        tlb_layer_list_from(TLB_STEP_COLUMNS + 1, layer, &moved, column, list);
    }
}

tlb_status tlb_layer_set_columns(tlb_layer *layer, const int32_t *offsets, int32_t count, int32_t width,
                                 tlb_error *err) {
    if (!offsets || count < 1) {
        layer->steps[TLB_STEP_COLUMNS] = NULL;
        return TLB_OK;
    }
    width = width ? width : layer->grid.cell_width;
    if (width < 1 || width > TLB_MAX_SIZE)
        return tlb_fail(err, TLB_ERR_LIMIT, "a column of %ld pixels is outside 1..%d", (long)width, TLB_MAX_SIZE);
    TLB_TRY(tlb_layer_ready_effects(layer, err));
    layer->effects->column_offsets = offsets;
    layer->effects->column_count = count;
    layer->effects->column_width = width;
    layer->steps[TLB_STEP_COLUMNS] = list_columns;
    return TLB_OK;
}
