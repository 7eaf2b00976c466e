/* A palette as rows of swatches. */
#include "tilebeam/assets/palette.h"
#include "render/picture.h"

enum { SWATCH = 16, PER_ROW = 16 };

static tlb_status open_palette(const tlb_picture_request *request, tlb_picture *out, tlb_error *err) {
    tlb_loaded_palette palette;
    TLB_TRY(tlb_palette_load(&request->loader, request->path, &palette, err));
    int32_t count = (int32_t)palette.count, rows = (count + PER_ROW - 1) / PER_ROW;
    tlb_list *list;
    TLB_TRY(tlb_picture_of_list(request, tlb_min(count, PER_ROW) * SWATCH, rows * SWATCH, &list, out, err));
    for (int32_t i = 0; i < count; i++)
        if (i != palette.hole)
            tlb_list_set(list, (tlb_rect){i % PER_ROW * SWATCH, i / PER_ROW * SWATCH, SWATCH, SWATCH},
                         tlb_palette_get(&palette.colors, (uint8_t)i));
    return TLB_OK;
}

const tlb_picture_format tlb_picture_format_palette = {.extensions = ".pal .gpl .act .hex .txt", .open = open_palette};
