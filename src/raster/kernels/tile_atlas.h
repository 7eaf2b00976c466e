/* Sees a tileset as one texture, so that a vector of texels from any tiles is one gather. The tiles of a bank lie
 * together and in one format. Those that do not match the first are "odd", and are read apart. */
#ifndef TLB_TILE_ATLAS_H
#define TLB_TILE_ATLAS_H

#include "rows.h"
#include "sample.h"

/* A tile's entry is the offset of its first texel, or one of these. */
#define ATLAS_EMPTY 0x80000000u
#define ATLAS_ODD 0x40000000u
#define ATLAS_OFFSET 0x3FFFFFFFu

typedef struct tile_atlas {
    tlb_image texture; /* no pixels if it holds no tile */
    uint32_t *entries; /* by tile; the one at `last` stands for all later tiles too */
    uint32_t last;
    uint32_t spacing; /* if not 0, tile n lies at (n - 1) * spacing, and every tile is there */
    bool is_hard;     /* each texel is a hole or opaque */
    bool is_cached;   /* it holds copies of the art, in the art's own palette */
} tile_atlas;

/* An RGB565 copy serves only where the bits that it dropped would be dropped anyway. */
TLB_INLINE tlb_image atlas_texture(const tlb_bitmap *bitmap, bool cached, bool narrow) {
    if (!cached)
        return bitmap->image;
    tlb_image texture = texture_of(bitmap, NULL);
    if (narrow && bitmap->cache_format == TLB_RGB565) {
        texture.pixels = bitmap->cache;
        texture.stride = texture.width * 2;
        texture.format = TLB_RGB565;
        texture.key = bitmap->cache_key;
        texture.keyed = bitmap->cache_keyed;
    }
    return texture;
}

TLB_INLINE bool fills_cell(const tlb_image *texture, const tlb_grid *grid) {
    return texture->width == grid->cell_width && texture->height == grid->cell_height && texture->stride > 0 &&
           (int64_t)texture->stride * texture->height <= ATLAS_OFFSET &&
           (texture->format != TLB_INDEX8 || texture->palette);
}

TLB_INLINE bool is_alike(const tlb_image *a, const tlb_image *b) {
    return a->format == b->format && a->stride == b->stride && a->width == b->width && a->height == b->height &&
           (a->format > TLB_RGB565 || (a->keyed == b->keyed && a->key == b->key)) &&
           (a->format != TLB_INDEX8 || a->palette == b->palette);
}

TLB_INLINE bool has_texels(const tlb_bitmap *bitmap) {
    return bitmap && bitmap->coverage != TLB_EMPTY;
}

/* `entries` has room for `room` of them, at least 2. */
static inline tile_atlas atlas_of(const tlb_grid *grid, bool cached, bool narrow, uint32_t *entries, uint32_t room) {
    const tlb_bitmap *const *tiles = grid->tileset.tiles;
    bool whole = grid->tileset.count < room;
    tile_atlas atlas = {.entries = entries, .last = whole ? grid->tileset.count : room - 1, .is_hard = true};
    /* Animation can put a later tile of the bank first, so the lowest address is looked for. */
    for (uint32_t tile = 1; tile < atlas.last; tile++) {
        if (!has_texels(tiles[tile]) || (atlas.texture.pixels && (uintptr_t)tiles[tile] >= (uintptr_t)tiles[1]))
            continue;
        tlb_image texture = atlas_texture(tiles[tile], cached, narrow);
        if (!atlas.texture.pixels ? fills_cell(&texture, grid)
                                  : is_alike(&texture, &atlas.texture) &&
                                        (uintptr_t)atlas.texture.pixels - (uintptr_t)texture.pixels <= ATLAS_OFFSET / 2)
            atlas.texture = texture;
    }
    bool even = whole;
    entries[0] = ATLAS_EMPTY;
    entries[atlas.last] = whole ? ATLAS_EMPTY : ATLAS_ODD;
    for (uint32_t tile = 1; tile < atlas.last; tile++) {
        entries[tile] = ATLAS_EMPTY;
        if (has_texels(tiles[tile])) {
            tlb_image texture = atlas_texture(tiles[tile], cached, narrow);
            uintptr_t offset = (uintptr_t)texture.pixels - (uintptr_t)atlas.texture.pixels;
            entries[tile] = offset <= ATLAS_OFFSET && is_alike(&texture, &atlas.texture) ? (uint32_t)offset : ATLAS_ODD;
            atlas.is_hard &= tiles[tile]->coverage != TLB_SOFT;
            atlas.is_cached |= tiles[tile]->image.format == TLB_INDEX8 && texture.format != TLB_INDEX8;
        }
        even &= entries[tile] <= ATLAS_OFFSET && entries[tile] == (tile > 1 ? (tile - 1) * entries[2] : 0);
    }
    atlas.is_hard &= whole;
    atlas.spacing = !even ? 0 : atlas.last > 2 ? entries[2] : 1;
    return atlas;
}

#endif
