#include "effects_internal.h"

tlb_status tlb_layer_ready_effects(tlb_layer *layer, tlb_error *err) {
    if (layer->effects)
        return TLB_OK;
    layer->effects = tlb_new(tlb_pool_allocator(&layer->pool), 1, sizeof *layer->effects);
    if (!layer->effects)
        return tlb_fail_memory(err, "a layer's effects");
    layer->effects->sampled.matrix = tlb_matrix_identity();
    return TLB_OK;
}

tlb_status tlb_scene_ready_effects(tlb_scene *scene, tlb_error *err) {
    if (!scene->effects)
        scene->effects = tlb_new(tlb_pool_allocator(&scene->pool), 1, sizeof *scene->effects);
    return scene->effects ? TLB_OK : tlb_fail_memory(err, "a scene's effects");
}
