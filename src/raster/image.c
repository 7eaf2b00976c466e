/* Palettes, and plain access to images and surfaces. */
#include "tilebeam/image.h"

#include "base_internal.h"

#include <string.h>

/* It depends on the change, so that a new palette at the address of an old one has another version too. */
static uint32_t next_version(uint32_t version, uint32_t change) {
    uint32_t mixed = (version ^ change) * 0x9E3779B1u;
    mixed ^= mixed >> 15;
    return mixed + (mixed == version);
}

void tlb_palette_set(tlb_palette *palette, uint8_t index, tlb_color color) {
    if (palette->rgb888[index] == (color & 0xFFFFFF))
        return;
    palette->rgb888[index] = color & 0xFFFFFF;
    palette->rgb565[index] = tlb_color_to_rgb565(color);
    palette->version = next_version(palette->version, (uint32_t)index << 24 | (color & 0xFFFFFF));
}

void tlb_palette_copy(tlb_palette *to, const tlb_palette *from) {
    if (!memcmp(to->rgb888, from->rgb888, sizeof to->rgb888))
        return;
    uint32_t version = next_version(to->version, from->version);
    *to = *from;
    to->version = version;
}

static ptrdiff_t offset_of(int32_t x, int32_t y, int32_t stride, tlb_format format) {
    return (ptrdiff_t)y * stride + (ptrdiff_t)x * tlb_format_bytes(format);
}

tlb_image tlb_image_crop(const tlb_image *image, tlb_rect area) {
    area = tlb_rect_intersect(area, (tlb_rect){0, 0, image->width, image->height});
    tlb_image part = *image;
    if (part.pixels)
        part.pixels = (const uint8_t *)image->pixels + offset_of(area.x, area.y, image->stride, image->format);
    part.width = area.width;
    part.height = area.height;
    return part;
}

tlb_surface tlb_surface_crop(const tlb_surface *surface, tlb_rect area) {
    tlb_image whole = tlb_surface_image(surface), part = tlb_image_crop(&whole, area);
    return (tlb_surface){(void *)part.pixels, part.width, part.height, part.stride, part.format};
}

tlb_image tlb_surface_image(const tlb_surface *surface) {
    return (tlb_image){.pixels = surface->pixels,
                       .width = surface->width,
                       .height = surface->height,
                       .stride = surface->stride,
                       .format = surface->format};
}

static tlb_color unpremultiply(uint32_t pixel) {
    uint32_t alpha = pixel >> 24;
    if (alpha == 255 || alpha == 0)
        return alpha ? pixel : 0;
    tlb_color color = alpha << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t channel = ((pixel >> shift & 255) * 255 + alpha / 2) / alpha;
        color |= (channel > 255 ? 255 : channel) << shift;
    }
    return color;
}

/* `format` stands apart from the image so that each caller's loop is compiled for one format. */
static inline tlb_color color_at(const tlb_image *image, tlb_format format, const uint8_t *at) {
    uint32_t pixel = 0;
    memcpy(&pixel, at, (size_t)tlb_format_bytes(format));
    bool hole = image->keyed && pixel == image->key;
    switch (format) {
    case TLB_INDEX8:
        return hole ? 0 : image->palette ? tlb_palette_get(image->palette, *at) : TLB_RGB(0, 0, 0);
    case TLB_RGB565:
        return hole ? 0 : tlb_color_from_rgb565((uint16_t)pixel);
    case TLB_XRGB8888:
        return pixel | 0xFF000000u;
    case TLB_ARGB8888:
        return unpremultiply(pixel);
    default:
        return TLB_RGBA(at[0], at[1], at[2], at[3]);
    }
}

tlb_color tlb_image_color(const tlb_image *image, int32_t x, int32_t y) {
    if (x < 0 || y < 0 || x >= image->width || y >= image->height)
        return 0;
    const uint8_t *at = (const uint8_t *)image->pixels + offset_of(x, y, image->stride, image->format);
    return color_at(image, image->format, at);
}

static inline void row_as_rgba(tlb_image image, tlb_format format, const uint8_t *row, uint8_t *rgba) {
    for (ptrdiff_t x = 0; x < image.width; x++) {
        tlb_color color = color_at(&image, format, row + x * tlb_format_bytes(format));
        uint32_t swapped = (color & 0xFF00FF00u) | (color >> 16 & 255) | (color & 255) << 16;
        memcpy(rgba + 4 * x, &swapped, 4);
    }
}

void tlb_image_row_rgba(const tlb_image *image, int32_t y, uint8_t *rgba) {
    const uint8_t *row = (const uint8_t *)image->pixels + offset_of(0, y, image->stride, image->format);
    if (image->format == TLB_INDEX8)
        row_as_rgba(*image, TLB_INDEX8, row, rgba);
    else if (image->format == TLB_RGB565)
        row_as_rgba(*image, TLB_RGB565, row, rgba);
    else if (image->format == TLB_XRGB8888)
        row_as_rgba(*image, TLB_XRGB8888, row, rgba);
    else if (image->format == TLB_ARGB8888)
        row_as_rgba(*image, TLB_ARGB8888, row, rgba);
    else
        memcpy(rgba, row, (size_t)image->width * 4);
}

tlb_status tlb_surface_create(tlb_allocator allocator, int32_t width, int32_t height, tlb_format format,
                              tlb_surface *out, tlb_error *err) {
    *out = (tlb_surface){0};
    if (width < 1 || height < 1 || width > TLB_MAX_SIZE || height > TLB_MAX_SIZE)
        return tlb_fail(err, TLB_ERR_LIMIT, "a surface of %ldx%ld is outside 1..%d pixels a side", (long)width,
                        (long)height, TLB_MAX_SIZE);
    if (format < TLB_INDEX8 || format > TLB_RGBA8888)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "%d is not a pixel format", (int)format);
    int32_t stride = width * tlb_format_bytes(format);
    void *pixels = tlb_new_pixels(allocator, (size_t)height, (size_t)stride);
    if (!pixels)
        return tlb_fail(err, TLB_ERR_MEMORY, "out of memory for a surface of %ldx%ld", (long)width, (long)height);
    memset(pixels, 0, (size_t)height * (size_t)stride);
    *out = (tlb_surface){pixels, width, height, stride, format};
    return TLB_OK;
}

void tlb_surface_destroy(tlb_allocator allocator, tlb_surface *surface) {
    tlb_delete(allocator, surface->pixels, (size_t)surface->height, (size_t)surface->stride);
    *surface = (tlb_surface){0};
}
