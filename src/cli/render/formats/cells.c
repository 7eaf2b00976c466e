/* A bundle's background: GROUP-NAME.map, with the tiles of GROUP-NAME-tiles.png in the colours of GROUP.pal. */
#include "tilebeam/assets/cells.h"
#include "render/picture.h"
#include "tilebeam/assets/palette.h"
#include "tilebeam/assets/png.h"

#include <stdio.h>
#include <string.h>

enum { TILE = 8 };

typedef struct background {
    tlb_loaded_palette palette;
    const tlb_bitmap *tiles[TLB_TILE_COUNT];
    tlb_grid grid;
    tlb_list list;
    tlb_renderer *renderer;
} background;

static tlb_status draw(void *state, const tlb_surface *target, int32_t x, int32_t y, tlb_error *err) {
    background *b = state;
    b->grid.scroll_x = x;
    b->grid.scroll_y = y;
    tlb_list_clear(&b->list);
    tlb_list_grid(&b->list, &b->grid, tlb_rect_everywhere());
    return tlb_render(b->renderer, &(tlb_pass){.list = &b->list, .target = *target}, 1, err);
}

static tlb_status load_art(const tlb_picture_request *request, background *b, tlb_image *out, tlb_error *err) {
    const char *map = request->path, *slash = strrchr(map, '/'), *name = slash ? slash + 1 : map;
    int stem = (int)(strlen(map) - strlen(".map")), group = (int)(name - map) + (int)strcspn(name, "-.");
    char path[TLB_PATH_SIZE + 16];
    snprintf(path, sizeof path, "%.*s-tiles.png", stem, map);
    tlb_loaded_image sheet;
    TLB_TRY(tlb_asked_at(tlb_png_load(&request->loader, path, TLB_PNG_INDICES, &sheet, err), map, 0, err));
    if (sheet.image.width % TILE || sheet.image.height % TILE)
        return tlb_fail_at(err, TLB_ERR_FORMAT, path, 0, "%dx%d is not a whole number of 8x8 tiles", sheet.image.width,
                           sheet.image.height);
    snprintf(path, sizeof path, "%.*s.pal", group, map);
    TLB_TRY(tlb_asked_at(tlb_palette_load(&request->loader, path, &b->palette, err), map, 0, err));
    *out = sheet.image;
    out->palette = &b->palette.colors;
    return TLB_OK;
}

static tlb_status open_cells(const tlb_picture_request *request, tlb_picture *out, tlb_error *err) {
    const tlb_loader *loader = &request->loader;
    background *b = tlb_new(loader->allocator, 1, sizeof *b);
    if (!b)
        return tlb_fail_memory(err, request->path);
    /* If the map itself is missing or broken, that is the error to give. */
    tlb_loaded_cells map;
    TLB_TRY(tlb_cells_load(loader, request->path, (tlb_cells_limits){0}, &map, err));
    tlb_loaded_cells_release(&map);
    tlb_bank_desc desc = {
        .tile_width = TILE, .tile_height = TILE, .cache_format = TLB_ARGB8888, .allocator = loader->allocator};
    tlb_bank *bank;
    TLB_TRY(load_art(request, b, &desc.sheet, err));
    TLB_TRY(tlb_bank_create(&desc, &bank, err));
    /* A bank counts from 1, and the file from 0, which is the hole. */
    uint32_t count = (uint32_t)tlb_min((int32_t)tlb_bank_count(bank), (int32_t)TLB_COUNT_OF(b->tiles));
    for (uint32_t i = 1; i < count; i++)
        b->tiles[i] = tlb_bank_bitmap(bank, i + 1);
    TLB_TRY(tlb_cells_load(loader, request->path, (tlb_cells_limits){.tile_count = count}, &map, err));
    b->grid = (tlb_grid){.cells = map.cells,
                         .columns = map.columns,
                         .rows = map.rows,
                         .cell_width = TILE,
                         .cell_height = TILE,
                         .tileset = {b->tiles, count}};
    b->list.allocator = loader->allocator;
    b->renderer = request->renderer;
    *out = (tlb_picture){.width = map.columns * TILE, .height = map.rows * TILE, .state = b, .draw = draw};
    return TLB_OK;
}

const tlb_picture_format tlb_picture_format_cells = {.extensions = ".map", .open = open_cells};
