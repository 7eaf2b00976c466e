/* Packs the group's regions, old and new, on pages in shelves, and writes the atlas that names them. */
#include "builder.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* A larger region gets a page of its own. */
enum { PAGE_SIDE = 1024 };

typedef struct place {
    const char *name;
    tlb_image image;
    int32_t x, y;
} place;

typedef struct packer {
    tlb_builder *b;
    place *places;
    size_t count;
    int next_number;
    json_t *atlas;
} packer;

static int tallest_first(const void *a, const void *b) {
    const place *first = a, *second = b;
    int order = second->image.height - first->image.height;
    return order ? order : strcmp(first->name, second->name);
}

/* Places regions from `first` on until the page is full, and returns how many. */
static size_t fill_page(place *first, size_t count, tlb_rect *page) {
    *page = (tlb_rect){0};
    size_t placed = 0;
    for (int32_t x = 0, shelf = 0; placed < count; placed++) {
        const tlb_image *image = &first[placed].image;
        if (x + image->width > PAGE_SIDE) {
            x = 0;
            shelf = page->height;
        }
        if (placed && (image->width > PAGE_SIDE || page->width > PAGE_SIDE || shelf + image->height > PAGE_SIDE))
            break;
        first[placed].x = x;
        first[placed].y = shelf;
        *page = tlb_rect_union(*page, (tlb_rect){x, shelf, image->width, image->height});
        x += image->width;
    }
    return placed;
}

/* GROUP-0.png and so on, passing over any file of that name that is not a page of this group. */
static const char *next_page_name(packer *p) {
    for (;;) {
        const char *name = tlb_builder_text(p->b, "%s-%d.png", p->b->group, p->next_number++);
        const char *path = name ? tlb_builder_text(p->b, "%s/%s", p->b->folder, name) : NULL;
        struct stat facts;
        if (!path || lstat(path, &facts) || tlb_path_list_has(&p->b->old_files, path))
            return name;
    }
}

static tlb_status add_page(packer *p, const place *places, size_t count, tlb_rect size) {
    tlb_surface page;
    TLB_TRY(tlb_surface_create(p->b->allocator, size.width, size.height, TLB_INDEX8, &page, p->b->err));
    const char *name = next_page_name(p);
    json_t *regions = json_object();
    if (json_object_set_new(p->atlas, name, regions))
        return tlb_fail_memory(p->b->err, "the atlas");
    for (const place *at = places; at < places + count; at++) {
        const tlb_image *image = &at->image;
        for (ptrdiff_t y = 0; y < image->height; y++)
            memcpy((uint8_t *)page.pixels + (at->y + y) * page.stride + at->x,
                   (const uint8_t *)image->pixels + y * image->stride, (size_t)image->width);
        json_t *box = json_pack("[iiii]", at->x, size.height - at->y - image->height, image->width, image->height);
        if (json_object_set_new(regions, at->name, box))
            return tlb_fail(p->b->err, TLB_ERR_FORMAT, "the name '%s' is not UTF-8", at->name);
    }
    return tlb_builder_add_file(p->b, (tlb_new_file){.name = name, .image = tlb_surface_image(&page)});
}

static tlb_status add_atlas(packer *p) {
    for (size_t done = 0, count; done < p->count; done += count) {
        tlb_rect size;
        count = fill_page(p->places + done, p->count - done, &size);
        TLB_TRY(add_page(p, p->places + done, count, size));
    }
    size_t size = json_dumpb(p->atlas, NULL, 0, JSON_SORT_KEYS);
    char *text = tlb_new(p->b->allocator, size + 1, 1);
    if (!text || !json_dumpb(p->atlas, text, size, JSON_SORT_KEYS))
        return tlb_fail_memory(p->b->err, "the atlas");
    text[size] = '\n';
    const char *name = tlb_builder_text(p->b, "%s.atlas", p->b->group);
    return tlb_builder_add_file(p->b, (tlb_new_file){.name = name, .data = text, .size = size + 1});
}

/* The pages that an earlier run wrote, past those that are needed now. */
static tlb_status list_obsolete_pages(packer *p) {
    for (int number = p->next_number; number < p->next_number + (int)p->b->old_files.count; number++) {
        const char *path = tlb_builder_text(p->b, "%s/%s-%d.png", p->b->folder, p->b->group, number);
        if (path && tlb_path_list_has(&p->b->old_files, path))
            TLB_TRY(tlb_path_list_add(p->b, &p->b->obsolete, path));
    }
    return TLB_OK;
}

tlb_status tlb_builder_pack_regions(tlb_builder *b) {
    if (!b->region_count)
        return TLB_OK;
    packer p = {.b = b, .places = tlb_new(b->allocator, b->region_count + b->old.region_count, sizeof *p.places)};
    if (!p.places)
        return tlb_fail_memory(b->err, "the atlas");
    for (size_t i = 0; i < b->region_count; i++)
        p.places[p.count++] = (place){.name = b->pieces[i].name, .image = tlb_surface_image(&b->pieces[i].indices)};
    for (uint32_t i = 0; i < b->old.region_count; i++) {
        const tlb_bundle_region *region = &b->old.regions[i];
        if (!tlb_builder_replacement(b, region->name, false))
            p.places[p.count++] = (place){.name = region->name + strlen(b->group) + 1, .image = region->image};
    }
    qsort(p.places, p.count, sizeof *p.places, tallest_first);
    p.atlas = json_object();
    tlb_status status = add_atlas(&p);
    json_decref(p.atlas);
    return status == TLB_OK ? list_obsolete_pages(&p) : status;
}
