/* Colours, palettes, the art that is read and the surfaces that are drawn on. All are plain structs over the
 * caller's memory, and art and palettes may be const data. */
#ifndef TILEBEAM_IMAGE_H
#define TILEBEAM_IMAGE_H

#include "tilebeam/base.h"

TLB_BEGIN_DECLS

/* 0xAARRGGBB, with straight alpha. */
typedef uint32_t tlb_color;
#define TLB_RGBA(r, g, b, a) ((tlb_color)(a) << 24 | (tlb_color)(r) << 16 | (tlb_color)(g) << 8 | (tlb_color)(b))
#define TLB_RGB(r, g, b) TLB_RGBA(r, g, b, 255)

/* Drops the low bits. */
static inline uint16_t tlb_color_to_rgb565(tlb_color color) {
    return (uint16_t)((color >> 8 & 0xF800) | (color >> 5 & 0x07E0) | (color >> 3 & 0x001F));
}

/* Repeats the top bits, so that white stays white. */
static inline tlb_color tlb_color_from_rgb565(uint16_t pixel) {
    uint32_t r = (uint32_t)pixel >> 11, g = (uint32_t)pixel >> 5 & 63, b = (uint32_t)pixel & 31;
    return TLB_RGB(r << 3 | r >> 2, g << 2 | g >> 4, b << 3 | b >> 2);
}

typedef enum tlb_format {
    TLB_FORMAT_NONE,
    TLB_INDEX8,   /* one byte, an index into a palette */
    TLB_RGB565,   /* uint16_t */
    TLB_XRGB8888, /* uint32_t 0xFFRRGGBB; the top byte is written as 255 and not read from art */
    TLB_ARGB8888, /* uint32_t 0xAARRGGBB, premultiplied */
    TLB_RGBA8888  /* the bytes R, G, B, A with straight alpha, as files hold them; cannot be drawn on */
} tlb_format;

static inline int32_t tlb_format_bytes(tlb_format format) {
    return format == TLB_INDEX8 ? 1 : format == TLB_RGB565 ? 2 : 4;
}

/* 256 opaque colours in both target formats. Start from zeros, which is all black, and change it only through the
 * functions below: caches and damage tracking watch `version`. */
typedef struct tlb_palette {
    uint32_t rgb888[256]; /* 0x00RRGGBB */
    uint16_t rgb565[256];
    uint32_t version;
} tlb_palette;

void tlb_palette_set(tlb_palette *palette, uint8_t index, tlb_color color);
void tlb_palette_copy(tlb_palette *to, const tlb_palette *from);

static inline tlb_color tlb_palette_get(const tlb_palette *palette, uint8_t index) {
    return palette->rgb888[index] | 0xFF000000u;
}

typedef struct tlb_image {
    const void *pixels;
    const tlb_palette *palette; /* of TLB_INDEX8 art; not needed to draw it on a TLB_INDEX8 surface */
    int32_t width, height;
    int32_t stride; /* bytes from one row to the next, at least a row's */
    tlb_format format;
    uint16_t key; /* with `keyed`: the index, or the RGB565 value, that is a hole */
    bool keyed;
} tlb_image;

typedef struct tlb_surface {
    void *pixels; /* aligned for its format; 64 bytes is fastest */
    int32_t width, height;
    int32_t stride; /* bytes from one row to the next, at least a row's */
    tlb_format format;
} tlb_surface;

/* The part of `image` inside `area`, sharing its pixels. */
tlb_image tlb_image_crop(const tlb_image *image, tlb_rect area);
tlb_surface tlb_surface_crop(const tlb_surface *surface, tlb_rect area);
tlb_image tlb_surface_image(const tlb_surface *surface);

/* One pixel, with straight alpha. Holes and places outside the image are 0. */
tlb_color tlb_image_color(const tlb_image *image, int32_t x, int32_t y);
/* Row `y` as TLB_RGBA8888, for writing to a file. TLB_RGBA8888 art comes out unchanged. */
void tlb_image_row_rgba(const tlb_image *image, int32_t y, uint8_t *rgba);

/* Zeroed, with rows packed. */
tlb_status tlb_surface_create(tlb_allocator allocator, int32_t width, int32_t height, tlb_format format,
                              tlb_surface *out, tlb_error *err);
void tlb_surface_destroy(tlb_allocator allocator, tlb_surface *surface);

TLB_END_DECLS
#endif
