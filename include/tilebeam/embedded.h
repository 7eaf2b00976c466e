/* What `tilebeam embed` writes for a map: const data that needs no loader, bank or heap. */
#ifndef TILEBEAM_EMBEDDED_H
#define TILEBEAM_EMBEDDED_H

#include "tilebeam/bundle.h"
#include "tilebeam/scene.h"

TLB_BEGIN_DECLS

typedef struct tlb_embedded_layer {
    const char *name;
    tlb_grid grid;
    tlb_fixed parallax_x, parallax_y;
    bool visible, has_front_cells;
} tlb_embedded_layer;

/* An LDtk IntGrid layer. */
typedef struct tlb_embedded_values {
    const char *name;
    const uint16_t *values; /* row by row */
    int32_t columns, rows;
} tlb_embedded_values;

typedef struct tlb_embedded_object {
    const char *name, *class_name;
    tlb_rect area; /* in the map's picture, before any rotation */
    tlb_cell cell; /* 0 unless it shows a tile */
} tlb_embedded_object;

/* tlb_scene_add_layer, with the layer's cells, scroll, wrapping, paint and parallax. `out` may be NULL. */
tlb_status tlb_scene_add_embedded(tlb_scene *scene, int32_t slot, const tlb_embedded_layer *layer, tlb_layer **out,
                                  tlb_error *err);

TLB_END_DECLS
#endif
