/* The stage's files: XML animations, and fonts of every kind. docs/stage-xml.md has both XML formats. */
#ifndef TILEBEAM_ASSETS_STAGE_FILES_H
#define TILEBEAM_ASSETS_STAGE_FILES_H

#include "tilebeam/assets/files.h"
#include "tilebeam/font.h"

TLB_BEGIN_DECLS

tlb_status tlb_stage_animation_load(const tlb_loader *loader, const char *path, tlb_stage_animation **out,
                                    tlb_error *err);
/* Only for what the loader gave. NULL is ignored. */
void tlb_stage_animation_release(tlb_stage_animation *animation);

#define TLB_MAX_FONT_SIZE 1024

typedef struct tlb_font_options {
    float size;    /* of a TrueType or OpenType font's em, in pixels; 0 means 16 */
    uint32_t face; /* in a collection, from 0 */
} tlb_font_options;

/* An XML font (.xml), a BMFont (.fnt), or else whatever FreeType reads. `options` may be NULL. The first two are
 * plain data. The last draws glyphs as they are wanted, so only one thread at a time may use it. */
tlb_status tlb_font_load(const tlb_loader *loader, const char *path, const tlb_font_options *options, tlb_font **out,
                         tlb_error *err);
/* Only for what the loader gave. NULL is ignored. */
void tlb_font_release(tlb_font *font);

/* An XML file of either format. One of the two is set, and the other is NULL. */
tlb_status tlb_stage_xml_load(const tlb_loader *loader, const char *path, tlb_stage_animation **animation,
                              tlb_font **font, tlb_error *err);

TLB_END_DECLS
#endif
