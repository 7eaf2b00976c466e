#include "tilebeam/assets/png.h"
#include "render/picture.h"

static tlb_status open_png(const tlb_picture_request *request, tlb_picture *out, tlb_error *err) {
    tlb_loaded_image loaded;
    TLB_TRY(tlb_png_load(&request->loader, request->path, TLB_PNG_RGBA, &loaded, err));
    return tlb_picture_of_image(request, &loaded.image, out, err);
}

const tlb_picture_format tlb_picture_format_png = {.extensions = ".png", .open = open_png};
