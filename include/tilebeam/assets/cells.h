/* .map files: one line of tile numbers for each row of a background. */
#ifndef TILEBEAM_ASSETS_CELLS_H
#define TILEBEAM_ASSETS_CELLS_H

#include "tilebeam/assets/files.h"
#include "tilebeam/bundle.h"

TLB_BEGIN_DECLS

typedef struct tlb_cells_limits {
    uint32_t tile_count;           /* every tile number is under it; 0 means 1024 */
    int32_t max_columns, max_rows; /* 0 means 65535 */
    bool fonts;                    /* tiles from TLB_TILE_FONT8 up pass too, whatever `tile_count` is */
} tlb_cells_limits;

typedef struct tlb_loaded_cells {
    const tlb_cell *cells;
    int32_t columns, rows;
    tlb_pool pool;
} tlb_loaded_cells;

tlb_status tlb_cells_load(const tlb_loader *loader, const char *path, tlb_cells_limits limits, tlb_loaded_cells *out,
                          tlb_error *err);
void tlb_loaded_cells_release(tlb_loaded_cells *loaded);

TLB_END_DECLS
#endif
