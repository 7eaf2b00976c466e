/* What the two consoles that show a scene, `open` and `prometeu`, do beyond tilebeam/console.h. */
#ifndef TILEBEAM_CONSOLES_LAYERED_H
#define TILEBEAM_CONSOLES_LAYERED_H

#include "tilebeam/console.h"
#include "tilebeam/scene.h"

TLB_BEGIN_DECLS

/* The console's scene, or NULL on the other consoles: the calls below need one. Add fades, passes and effects to it.
 * The console sets its camera, backdrop and palettes and draws it, so use the console's calls for those. */
tlb_scene *tlb_console_scene(tlb_console *console);

typedef struct tlb_console_bank_desc {
    tlb_image sheet;                 /* not copied: it must last until the bank has been removed and presented */
    int32_t tile_width, tile_height; /* 0 means the whole sheet */
    int32_t margin, spacing;
    bool diagonal; /* cache the copies that TLB_FLIP_D draws */
    bool keyed;    /* pixels of the colour `key` are holes; `prometeu` has its own key and ignores these */
    tlb_color key;
} tlb_console_bank_desc;

/* A bank whose tiles are also sprites: tile n has the id *first_id + n - 1. */
tlb_status tlb_console_add_bank(tlb_console *console, const tlb_console_bank_desc *desc, tlb_bank **out,
                                int32_t *first_id, tlb_error *err);
/* No layer may still use it. Its ids are unknown until another bank takes them. This frame's sprites still show. */
void tlb_console_remove_bank(tlb_console *console, tlb_bank *bank);

/* Empty cells of the size of the bank's tiles. It replaces any layer in that slot, unless it fails. */
tlb_status tlb_console_add_layer(tlb_console *console, int32_t slot, const tlb_bank *bank, int32_t columns,
                                 int32_t rows, tlb_layer **out, tlb_error *err);
/* tlb_layer_set and tlb_layer_scroll, and a layer's blend, within the console's limits. */
tlb_status tlb_console_set_cell(tlb_console *console, tlb_layer *layer, int32_t column, int32_t row, tlb_cell cell,
                                tlb_error *err);
tlb_status tlb_console_scroll(tlb_console *console, tlb_layer *layer, int32_t x, int32_t y, tlb_error *err);
tlb_status tlb_console_blend(tlb_console *console, tlb_layer *layer, tlb_blend blend, tlb_error *err);

/* The TLB_RECOLOR flag for a palette from outside the bundle, which is not copied. The two share 255 slots. */
tlb_status tlb_console_add_palette(tlb_console *console, const tlb_palette *palette, tlb_flags *out, tlb_error *err);
/* What carries its flag takes the art's own colours again. */
void tlb_console_remove_palette(tlb_console *console, const tlb_palette *palette);

TLB_END_DECLS
#endif
