/* Reads the bundle of a game's folder. docs/bundles.md describes the files. */
#ifndef TILEBEAM_ASSETS_BUNDLE_H
#define TILEBEAM_ASSETS_BUNDLE_H

#include "tilebeam/assets/files.h"
#include "tilebeam/bundle.h"

TLB_BEGIN_DECLS

/* The loader's own limits. Each console adds its own. */
#define TLB_MAX_BUNDLE_FILES 1024 /* palettes, atlases and maps */
#define TLB_MAX_BUNDLE_REGIONS 65536
#define TLB_MAX_BUNDLE_PIXELS ((int64_t)1 << 27) /* of pages, regions and tilesets, a map's cell counting as 4 */

/* A bundle that owns its art. */
typedef struct tlb_loaded_bundle {
    tlb_bundle bundle;
    tlb_pool pool;
} tlb_loaded_bundle;

/* `folder` is "" for the top one. A folder with no palette, atlas or map gives an empty bundle.
 * After an error there is nothing to release. */
tlb_status tlb_bundle_load(const tlb_loader *loader, const char *folder, tlb_loaded_bundle *out, tlb_error *err);
/* The same for one group, or for all if `group` is NULL. */
tlb_status tlb_bundle_load_group(const tlb_loader *loader, const char *folder, const char *group,
                                 tlb_loaded_bundle *out, tlb_error *err);
void tlb_loaded_bundle_release(tlb_loaded_bundle *loaded);

TLB_END_DECLS
#endif
