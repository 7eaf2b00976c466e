#include "tilebeam/list.h"

const char *tlb_blend_name(tlb_blend blend) {
    static const char *const names[TLB_BLEND_LAST + 1] = {
        "none",        "half",       "half_plus",  "half_minus",
        "full",        "subtract",   "multiply",   [TLB_BLEND_SVG_MULTIPLY] = "multiply",
        "screen",      "overlay",    "darken",     "lighten",
        "color_dodge", "color_burn", "hard_light", "soft_light",
        "difference",  "exclusion"};
    return (unsigned)blend <= TLB_BLEND_LAST ? names[blend] : NULL;
}
