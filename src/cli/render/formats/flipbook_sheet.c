/* Aseprite's JSON export is drawn as its own files are. */
#include "render/picture.h"

#include <string.h>

extern const tlb_picture_format tlb_picture_format_flipbook;

static bool recognizes(const char *text) {
    return strstr(text, "\"frames\"") && strstr(text, "\"frame\"") && strstr(text, "\"meta\"") &&
           !strstr(text, "\"tilesets\"");
}

static tlb_status open_sheet(const tlb_picture_request *request, tlb_picture *out, tlb_error *err) {
    return tlb_picture_format_flipbook.open(request, out, err);
}

const tlb_picture_format tlb_picture_format_flipbook_sheet = {
    .extensions = ".json", .options = "tag region", .recognizes = recognizes, .open = open_sheet};
