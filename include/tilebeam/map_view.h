/* Shows a map as layers of a scene. The layers read the map each frame, so a change to it shows in the next picture.
 * Only new layers, tilesets and art need a new view. */
#ifndef TILEBEAM_MAP_VIEW_H
#define TILEBEAM_MAP_VIEW_H

#include "tilebeam/map.h"
#include "tilebeam/scene.h"

TLB_BEGIN_DECLS

typedef struct tlb_map_view tlb_map_view;

typedef struct tlb_map_view_desc {
    tlb_scene *scene;
    const tlb_map *map;
    int32_t slot;     /* map->layers[i] takes slot + i, unless it is a group */
    bool no_parallax; /* every layer follows the camera, as in an editor's export */
    tlb_allocator allocator;
} tlb_map_view_desc;

/* The scene and the map must outlive it, and the slots must be free. */
tlb_status tlb_map_view_create(const tlb_map_view_desc *desc, tlb_map_view **out, tlb_error *err);
/* Takes its layers and its bank out of the scene. No listed sprite may still use its bitmaps. */
void tlb_map_view_destroy(tlb_map_view *view);

/* Shows each animated tile as it is at this time. */
void tlb_map_view_set_time(tlb_map_view *view, uint64_t milliseconds);
/* The tiles as they look now, by the map's tile numbers: for sprites, or for layers of your own. */
tlb_tileset tlb_map_view_tileset(const tlb_map_view *view);
/* The scene's layer for map->layers[index], for effects. NULL for a group, or if it was removed. */
tlb_layer *tlb_map_view_layer(const tlb_map_view *view, size_t index);

/* The tile that an animated one shows at a time. `remaining`, unless NULL, gets how long it stays, or UINT64_MAX. */
uint32_t tlb_map_frame_at(const tlb_map *map, uint32_t tile, uint64_t milliseconds, uint64_t *remaining);

TLB_END_DECLS
#endif
