/* Lays the cels of one frame over each other, as Aseprite does. */
#include "flipbooks/ase.h"
#include "images/image_limits.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

/* A cel, or a group that is composed by itself and then blended as one. */
typedef struct item {
    const tlb_ase_cel *cel;
    int32_t layer, group, order, z_index;
} item;

typedef struct composer {
    tlb_ase *ase;
    item *items;
    size_t item_count;
    tlb_rect area;      /* the part of the canvas that has any cel */
    tlb_ase_pixel *row; /* as wide as `area` */
} composer;

tlb_status tlb_ase_count_pixels(tlb_ase *ase, int64_t pixels) {
    if (pixels > TLB_MAX_IMAGE_PIXELS - ase->kept_pixels)
        return tlb_ase_fail_limit(ase, "its frames and tiles have over %lld pixels", (long long)TLB_MAX_IMAGE_PIXELS);
    ase->kept_pixels += pixels;
    return TLB_OK;
}

tlb_status tlb_ase_inflate(tlb_ase *ase, tlb_cursor bytes, size_t size, uint8_t **out) {
    bool may_fit = size / TLB_MAX_DEFLATE_RATIO <= bytes.left;
    *out = tlb_new_pixels(ase->scratch, may_fit ? size : 0, 1);
    if (!*out)
        return tlb_ase_fail_memory(ase);
    if (!may_fit || (size && libdeflate_zlib_decompress(ase->inflater, bytes.at, bytes.left, *out, size, NULL)))
        return tlb_ase_fail(ase, "frame %u is broken: compressed data does not give its %zu bytes", ase->frame, size);
    return TLB_OK;
}

static inline tlb_ase_pixel pixel_at(const tlb_ase *ase, const uint8_t *pixels, size_t index, bool has_hole) {
    const uint8_t *at = pixels + index * ase->pixel_size;
    if (ase->pixel_size == 4)
        return (tlb_ase_pixel){{at[0], at[1], at[2]}, at[3]};
    if (ase->pixel_size == 2)
        return (tlb_ase_pixel){{at[0], at[0], at[0]}, at[1]};
    return has_hole && *at == ase->hole ? (tlb_ase_pixel){0} : ase->palette[*at];
}

/* `count` pixels of a tilemap from its pixel (x, y). */
static tlb_status read_tile_row(const tlb_ase *ase, const tlb_ase_cel *cel, const uint8_t *cells, int32_t x, int32_t y,
                                int32_t count, tlb_ase_pixel *out) {
    const tlb_ase_art *art = &cel->art;
    const tlb_ase_tileset *tiles = tlb_ase_find_tileset(ase, ase->layer_facts.items[cel->shown.layer].tileset_id);
    const char *name = ase->layers.items[cel->shown.layer].name;
    if (tiles->external)
        return tlb_ase_fail(ase, "layer '%s' takes its tiles from %s: external tilesets are not supported", name,
                            tiles->external);
    int32_t width = tiles->tile_width, height = tiles->tile_height;
    for (int32_t end = x + count; x < end;) {
        uint32_t cell = 0;
        memcpy(&cell, cells + (size_t)(y / height * art->width + x / width) * art->item_size, art->item_size);
        uint32_t tile = cell & art->tile_mask;
        bool empty = tiles->zero_is_empty ? tile == 0 : cell == UINT32_MAX;
        /* Aseprite shows nothing for a tile that has been deleted. */
        empty |= tile >= tiles->tile_count;
        int32_t down = cell & art->flip_y_mask ? height - 1 - y % height : y % height;
        for (int32_t column = x % width; column < width && x < end; column++, x++) {
            int32_t across = cell & art->flip_x_mask ? width - 1 - column : column;
            int32_t u = cell & art->flip_d_mask ? down : across, v = cell & art->flip_d_mask ? across : down;
            size_t index = ((size_t)tile * (size_t)height + (size_t)v) * (size_t)width + (size_t)u;
            *out++ =
                empty || u >= width || v >= height ? (tlb_ase_pixel){0} : pixel_at(ase, tiles->pixels, index, true);
        }
    }
    return TLB_OK;
}

static tlb_status blend_cel(const composer *c, const tlb_ase_cel *cel, const uint8_t *data, tlb_ase_pixel *canvas) {
    const tlb_ase *ase = c->ase;
    const tlb_ase_layer *facts = &ase->layer_facts.items[cel->shown.layer];
    int32_t opacity = tlb_ase_scale(cel->opacity, ase->layers.items[cel->shown.layer].opacity);
    tlb_rect seen = tlb_rect_intersect(cel->shown.area, c->area);
    int32_t left = seen.x - cel->shown.area.x;
    for (int32_t y = seen.y; y < seen.y + seen.height; y++) {
        int32_t row = y - cel->shown.area.y;
        const tlb_ase_pixel *over = c->row;
        if (cel->art.is_tilemap)
            TLB_TRY(read_tile_row(ase, cel, data, left, row, seen.width, c->row));
        else if (ase->pixel_size == sizeof *over)
            over = (const tlb_ase_pixel *)data + (ptrdiff_t)row * cel->art.width + left;
        else
            for (int32_t x = 0; x < seen.width; x++)
                c->row[x] = pixel_at(ase, data, (size_t)(row * cel->art.width + left + x), !facts->is_background);
        tlb_ase_blend_row(canvas + (ptrdiff_t)(y - c->area.y) * c->area.width + (seen.x - c->area.x), over, seen.width,
                          facts->blend, opacity);
    }
    return TLB_OK;
}

static tlb_status count_work(tlb_ase *ase, int64_t pixels) {
    ase->work += pixels;
    if (ase->work > TLB_MAX_FLIPBOOK_WORK)
        return tlb_ase_fail_limit(ase, "its cels have over %lld pixels", (long long)TLB_MAX_FLIPBOOK_WORK);
    return TLB_OK;
}

static tlb_status draw_cel(const composer *c, const tlb_ase_cel *cel, tlb_ase_pixel *canvas) {
    const tlb_ase_art *art = &cel->art;
    if (!art->compressed)
        return blend_cel(c, cel, art->bytes.at, canvas);
    size_t size = (size_t)(art->width * art->height) * art->item_size;
    uint8_t *data;
    TLB_TRY(tlb_ase_inflate(c->ase, art->bytes, size, &data));
    TLB_TRY(blend_cel(c, cel, data, canvas));
    tlb_delete(c->ase->scratch, data, size, 1);
    return TLB_OK;
}

static int in_drawing_order(const void *first, const void *second) {
    const item *a = first, *b = second;
    return a->group != b->group   ? a->group - b->group
           : a->order != b->order ? a->order - b->order
                                  : a->z_index - b->z_index;
}

static size_t first_item_of(const composer *c, int32_t group) {
    size_t low = 0, high = c->item_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (c->items[middle].group < group)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static tlb_status draw_group(const composer *c, int32_t group, tlb_ase_pixel *canvas) {
    tlb_ase *ase = c->ase;
    int32_t size = c->area.width * c->area.height;
    for (size_t i = first_item_of(c, group); i < c->item_count && c->items[i].group == group; i++) {
        const item *it = &c->items[i];
        if (it->cel) {
            TLB_TRY(draw_cel(c, it->cel, canvas));
        } else if (first_item_of(c, it->layer) != first_item_of(c, it->layer + 1)) {
            TLB_TRY(count_work(ase, size));
            TLB_TRY(tlb_ase_count_pixels(ase, size));
            tlb_ase_pixel *apart = tlb_new(ase->scratch, (size_t)size, sizeof *apart);
            if (!apart)
                return tlb_ase_fail_memory(ase);
            TLB_TRY(draw_group(c, it->layer, apart));
            tlb_ase_blend_row(canvas, apart, size, ase->layer_facts.items[it->layer].blend,
                              ase->layers.items[it->layer].opacity);
            tlb_delete(ase->scratch, apart, (size_t)size, sizeof *apart);
            ase->kept_pixels -= size;
        }
    }
    return TLB_OK;
}

static void add_item(composer *c, uint32_t layer, const tlb_ase_cel *cel) {
    const tlb_ase *ase = c->ase;
    const tlb_ase_layer *facts = &ase->layer_facts.items[layer];
    item *it = &c->items[c->item_count++];
    *it = (item){.cel = cel, .layer = (int32_t)layer, .z_index = cel ? cel->z_index : 0};
    it->group = ase->groups_blend ? ase->layers.items[layer].parent : -1;
    it->order = (ase->groups_blend ? facts->rank : it->layer) + it->z_index;
    if (facts->is_background)
        it->order = 2 * INT16_MIN;
}

static tlb_status list_items(composer *c) {
    tlb_ase *ase = c->ase;
    for (size_t i = ase->first_cels[ase->frame]; i < ase->cels.count; i++) {
        const tlb_ase_cel *cel = &ase->cels.items[i];
        tlb_rect seen = tlb_rect_intersect(cel->shown.area, (tlb_rect){0, 0, ase->book->width, ase->book->height});
        if (!ase->layer_facts.items[cel->shown.layer].drawn || tlb_rect_is_empty(seen))
            continue;
        TLB_TRY(count_work(ase, tlb_max(cel->art.width * cel->art.height, seen.width * seen.height)));
        c->area = tlb_rect_union(c->area, seen);
        add_item(c, cel->shown.layer, cel);
    }
    for (uint32_t layer = 0; layer < ase->layers.count && ase->groups_blend; layer++)
        if (ase->layers.items[layer].is_group)
            add_item(c, layer, NULL);
    qsort(c->items, c->item_count, sizeof *c->items, in_drawing_order);
    return TLB_OK;
}

tlb_status tlb_ase_compose(tlb_ase *ase, tlb_flipbook_frame *out) {
    composer c = {.ase = ase, .items = tlb_new(ase->scratch, ase->layers.count, sizeof *c.items)};
    if (!c.items)
        return tlb_ase_fail_memory(ase);
    TLB_TRY(list_items(&c));
    int32_t size = c.area.width * c.area.height;
    TLB_TRY(tlb_ase_count_pixels(ase, size));
    tlb_ase_pixel *canvas = tlb_new(ase->kept, (size_t)size, sizeof *canvas);
    c.row = tlb_new(ase->scratch, (size_t)c.area.width, sizeof *c.row);
    if (!canvas || !c.row)
        return tlb_ase_fail_memory(ase);
    TLB_TRY(draw_group(&c, -1, canvas));
    tlb_delete(ase->scratch, c.row, (size_t)c.area.width, sizeof *c.row);
    tlb_delete(ase->scratch, c.items, ase->layers.count, sizeof *c.items);
    out->image = (tlb_image){.pixels = canvas,
                             .width = c.area.width,
                             .height = c.area.height,
                             .stride = c.area.width * 4,
                             .format = TLB_RGBA8888};
    out->x = c.area.x;
    out->y = c.area.y;
    return TLB_OK;
}
