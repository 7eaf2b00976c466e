#ifndef TLB_PROBE_INTERNAL_H
#define TLB_PROBE_INTERNAL_H

#include "base_internal.h"
#include "common/machine.h"
#include "tilebeam/items.h"
#include "tilebeam/probe.h"
#include "tilebeam/scene.h"

#define TLB_PROBE_HOLE "a hole in its art"

struct tlb_probe {
    tlb_console_watcher watcher;
    tlb_console *console;
    tlb_scene *scene; /* NULL unless the console has one */
    tlb_sprite_fate (*untagged_sprite)(tlb_console *console, int32_t id, const tlb_bitmap *bitmap, int32_t x, int32_t y,
                                       tlb_flags flags);
    tlb_allocator allocator;
    int32_t x, y;
    uint64_t frame; /* the one to look at; 0 if none is chosen yet */
    tlb_probe_result result;

    /* The pixel so far. */
    tlb_format format;
    const tlb_palette *colors; /* for TLB_INDEX8 */
    uint32_t pixels[TLB_ITEM_PLANE_COUNT];
    float depth;
    bool has_depth;
};

static inline tlb_rect tlb_probe_pixel(const tlb_probe *probe) {
    return (tlb_rect){probe->x, probe->y, 1, 1};
}

static inline bool tlb_probe_is_in(const tlb_probe *probe, tlb_rect area) {
    return !tlb_rect_is_empty(tlb_rect_intersect(area, tlb_probe_pixel(probe)));
}

/* steps.c */
void tlb_probe_append(char *text, size_t size, const char *format, ...) TLB_PRINTF(3, 4);
#define TLB_APPEND(field, ...) tlb_probe_append(field, sizeof(field), __VA_ARGS__)
tlb_probe_step tlb_probe_step_on(const char *layer, tlb_tag tag);
/* "sprite 'game/hero' at 40,16", and its art. */
void tlb_probe_name_sprite(const tlb_probe *probe, tlb_probe_step *step, const tlb_bitmap *bitmap, const tlb_rect *at);
/* Hides the steps so far, or only those on the same layer, behind `step`, which is about to be added. */
void tlb_probe_hide_steps(tlb_probe *probe, const tlb_probe_step *step, bool only_its_layer);
void tlb_probe_add_step(tlb_probe *probe, const tlb_probe_step *step);
/* For one of several pieces of a thing, of which those that miss are told of once, and only if all do. Call it before
 * the two above. False if the piece is not to be added. */
bool tlb_probe_make_way(tlb_probe *probe, const tlb_probe_step *piece);
void tlb_probe_add_loss(tlb_probe_losses *losses, const tlb_probe_step *loss);
/* Where the picture is not as the steps say, adds `step` with the picture's colour. */
void tlb_probe_settle(tlb_probe *probe, tlb_probe_step step);

/* items.c */
/* Adds a step for an item that reaches the pixel. `step` holds its layer, its tag, and perhaps its name. */
void tlb_probe_item(tlb_probe *probe, const tlb_item *item, const tlb_layer *layer, tlb_probe_step step);

/* scene.c */
const tlb_layer *tlb_probe_place_in_scene(const tlb_probe *probe, const tlb_item *item, tlb_probe_step *step);
/* The layers and sprites that the scene leaves out at the pixel. */
void tlb_probe_scene_losses(tlb_probe *probe);

/* The consoles that keep no draw list of their picture. */
void tlb_probe_msx2(tlb_probe *probe);
void tlb_probe_fpga(tlb_probe *probe);

#endif
