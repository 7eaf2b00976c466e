#ifndef TLB_SCENE_INTERNAL_H
#define TLB_SCENE_INTERNAL_H

#include "base_internal.h"
#include "tilebeam/scene.h"

struct tlb_layer {
    int32_t slot;
    tlb_grid grid;       /* with the layer's own scroll */
    tlb_cell *own_cells; /* NULL if they are the caller's */
    size_t front_cells;  /* how many have TLB_FRONT; with the caller's cells, 1 if any may */
    tlb_fixed parallax_x, parallax_y;
    bool hidden;
    tlb_layer_lister *lister;
    void *user;
};

/* A layer's place in the order, which has sprites under it even while it has no layer. */
typedef struct tlb_slot {
    tlb_layer *layer;
    tlb_list sprites;
} tlb_slot;

struct tlb_scene {
    tlb_scene_desc desc;
    tlb_list sprites; /* above the layers */
    tlb_slot *slots;
    size_t slot_count;
    tlb_layer *hud;
    tlb_bank **banks;
    size_t bank_count, bank_capacity;
    tlb_list frame;
    tlb_color backdrop;
    int32_t camera_x, camera_y;
    tlb_tag tag;
};

/* NULL when out of memory. It may move the other slots. */
tlb_slot *tlb_scene_slot(tlb_scene *scene, size_t slot);
/* Lists a layer's cells of one kind. `backdrop`, unless NULL, is set over the screen first. */
void tlb_layer_list(const tlb_scene *scene, const tlb_layer *layer, tlb_cell_choice choice, const tlb_color *backdrop,
                    tlb_list *list);

static inline tlb_rect tlb_scene_screen(const tlb_scene *scene) {
    return (tlb_rect){0, 0, scene->desc.width, scene->desc.height};
}

#endif
