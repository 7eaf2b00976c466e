/* Some tools name a BMFont in XML .xml, which a stage is named too. */
#include "render/picture.h"

#include <string.h>

extern const tlb_picture_format tlb_picture_format_bmfont;

static bool recognizes(const char *text) {
    return strstr(text, "<common") && strstr(text, "<chars");
}

static tlb_status open_font(const tlb_picture_request *request, tlb_picture *out, tlb_error *err) {
    return tlb_picture_format_bmfont.open(request, out, err);
}

const tlb_picture_format tlb_picture_format_bmfont_xml = {
    .extensions = ".xml", .options = "text", .recognizes = recognizes, .open = open_font};
