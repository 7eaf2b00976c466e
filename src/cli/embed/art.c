/* Gathers images, atlases and bundles. */
#include "embed/embedding.h"

#include "tilebeam/assets/atlas.h"
#include "tilebeam/assets/bundle.h"
#include "tilebeam/assets/png.h"

#include <string.h>

tlb_status tlb_embedding_spend(tlb_embedding *all, int64_t items, tlb_error *err) {
    all->items += items;
    if (all->items > TLB_MAX_EMBEDDED_ITEMS)
        return tlb_fail_at(err, TLB_ERR_LIMIT, all->path, 0, "over %d pixels and cells are too many for a C file",
                           TLB_MAX_EMBEDDED_ITEMS);
    return TLB_OK;
}

tlb_status tlb_embedding_add_tile(tlb_embedding *all, tlb_embedding_tile tile, tlb_error *err) {
    if (!tile.image.pixels)
        tile.image = (tlb_image){0};
    TLB_TRY(tlb_embedding_spend(all, (int64_t)tile.image.width * tile.image.height, err));
    if (all->tile_count > TLB_MAX_TILE)
        return tlb_fail_at(err, TLB_ERR_LIMIT, all->path, 0, "there are over %u tiles", TLB_MAX_TILE);
    if (!tlb_reserve(all->loader.allocator, &all->tiles, &all->tile_capacity, all->tile_count + 1, sizeof tile))
        return tlb_fail_memory(err, "tiles");
    all->tiles[all->tile_count++] = tile;
    return TLB_OK;
}

tlb_status tlb_embedding_add_layer(tlb_embedding *all, tlb_embedding_layer layer, tlb_error *err) {
    TLB_TRY(tlb_embedding_spend(all, (int64_t)layer.layer.grid.columns * layer.layer.grid.rows, err));
    if (!tlb_reserve(all->loader.allocator, &all->layers, &all->layer_capacity, all->layer_count + 1, sizeof layer))
        return tlb_fail_memory(err, "layers");
    all->layers[all->layer_count++] = layer;
    return TLB_OK;
}

static tlb_status add_own_tile(tlb_embedding *all, tlb_image image, const char *name, tlb_error *err) {
    if (!all->tile_count)
        TLB_TRY(tlb_embedding_add_tile(all, (tlb_embedding_tile){.leads = true}, err));
    all->own_tiles = all->tile_count + 1;
    return tlb_embedding_add_tile(all, (tlb_embedding_tile){.image = image, .name = name}, err);
}

tlb_status tlb_embed_png(tlb_embedding *all, int32_t tile_width, int32_t tile_height, tlb_error *err) {
    tlb_loaded_image loaded;
    TLB_TRY(tlb_png_load(&all->loader, all->path, TLB_PNG_AS_SHOWN, &loaded, err));
    const tlb_image *sheet = &loaded.image;
    tlb_rect area = {0, 0, tile_width ? tile_width : sheet->width, tile_height ? tile_height : sheet->height};
    if (sheet->width % area.width || sheet->height % area.height)
        return tlb_fail_at(err, TLB_ERR_FORMAT, all->path, 0, "%dx%d pixels are not whole tiles of %dx%d", sheet->width,
                           sheet->height, area.width, area.height);
    for (area.y = 0; area.y < sheet->height; area.y += area.height)
        for (area.x = 0; area.x < sheet->width; area.x += area.width)
            TLB_TRY(add_own_tile(all, tlb_image_crop(sheet, area), NULL, err));
    return TLB_OK;
}

tlb_status tlb_embed_atlas(tlb_embedding *all, tlb_error *err) {
    tlb_atlas atlas;
    TLB_TRY(tlb_atlas_load(&all->loader, all->path, TLB_PNG_AS_SHOWN, &atlas, err));
    for (uint32_t i = 0; i < atlas.region_count; i++)
        TLB_TRY(add_own_tile(all, atlas.regions[i].image, atlas.regions[i].name, err));
    return TLB_OK;
}

/* `name` is "group/region" or "group-background". */
static tlb_image in_group_palette(const tlb_bundle *bundle, const char *name, tlb_image image) {
    for (uint32_t i = 0; i < bundle->palette_count; i++) {
        size_t length = strlen(bundle->palettes[i].name);
        if (!i || (!strncmp(name, bundle->palettes[i].name, length) && strchr("/-", name[length])))
            image.palette = &bundle->palettes[i].colors;
    }
    image.keyed = true;
    image.key = 0;
    return image;
}

static tlb_status add_background(tlb_embedding *all, const tlb_bundle_background *background, tlb_error *err) {
    tlb_image sheet = in_group_palette(&all->bundle, background->name, background->tileset);
    tlb_grid grid = {.cells = background->cells,
                     .columns = background->columns,
                     .rows = background->rows,
                     .cell_width = 8,
                     .cell_height = 8,
                     .tileset.count = (uint32_t)tlb_bundle_tile_count(&sheet)};
    TLB_TRY(tlb_embedding_add_layer(
        all, (tlb_embedding_layer){{background->name, grid, TLB_ONE, TLB_ONE, .visible = true}, all->tile_count}, err));
    for (int32_t i = 0; i < tlb_bundle_tile_count(&sheet); i++)
        TLB_TRY(
            tlb_embedding_add_tile(all, (tlb_embedding_tile){.image = tlb_bundle_tile(&sheet, i), .leads = !i}, err));
    return TLB_OK;
}

tlb_status tlb_embed_bundle(tlb_embedding *all, tlb_error *err) {
    tlb_loaded_bundle loaded;
    TLB_TRY(tlb_bundle_load(&all->loader, all->path, &loaded, err));
    all->bundle = loaded.bundle;
    for (uint32_t i = 0; i < all->bundle.region_count; i++) {
        const tlb_bundle_region *region = &all->bundle.regions[i];
        TLB_TRY(add_own_tile(all, in_group_palette(&all->bundle, region->name, region->image), region->name, err));
    }
    for (uint32_t i = 0; i < all->bundle.background_count; i++)
        TLB_TRY(add_background(all, &all->bundle.backgrounds[i], err));
    return TLB_OK;
}

/* 0 for a hole, and -1 if no palette can hold it. */
static int index_of(tlb_palette *palette, int *count, tlb_color color) {
    if (color >> 24 != 255)
        return color >> 24 ? -1 : 0;
    for (int index = 1; index < *count; index++)
        if (tlb_palette_get(palette, (uint8_t)index) == color)
            return index;
    if (*count == 256)
        return -1;
    tlb_palette_set(palette, (uint8_t)*count, color);
    return (*count)++;
}

static size_t wide_pixels(const tlb_image *image) {
    return tlb_format_bytes(image->format) == 4 ? (size_t)image->width * (size_t)image->height : 0;
}

tlb_status tlb_embedding_index(tlb_embedding *all, tlb_error *err) {
    size_t total = 0;
    for (size_t i = 0; i < all->tile_count; i++)
        total += wide_pixels(&all->tiles[i].image);
    if (3 * total <= sizeof(tlb_palette))
        return TLB_OK;
    tlb_palette *palette = tlb_new(all->loader.allocator, 1, sizeof *palette);
    uint8_t *indices = tlb_new(all->loader.allocator, total, 1), *next = indices;
    if (!palette || !indices)
        return tlb_fail_memory(err, "indices");
    int count = 1;
    for (size_t i = 0; i < all->tile_count; i++) {
        const tlb_image *image = &all->tiles[i].image;
        for (int32_t at = 0; at < (int32_t)wide_pixels(image); at++) {
            int index = index_of(palette, &count, tlb_image_color(image, at % image->width, at / image->width));
            if (index < 0)
                return TLB_OK;
            *next++ = (uint8_t)index;
        }
    }
    for (size_t i = 0; i < all->tile_count; i++) {
        tlb_image *image = &all->tiles[i].image;
        size_t size = wide_pixels(image);
        if (size)
            *image =
                (tlb_image){indices, palette, image->width, image->height, image->width, TLB_INDEX8, .keyed = true};
        indices += size;
    }
    return TLB_OK;
}
