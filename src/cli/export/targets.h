/* Joins an export's zip to the player for a platform. */
#ifndef TLB_EXPORT_TARGETS_H
#define TLB_EXPORT_TARGETS_H

#include "export/zip.h"

typedef struct tlb_export_target {
    const char *name;
    const char *player; /* its file's name; NULL if it needs none */
    const char *make;   /* the command that builds that */
    bool is_page, is_program;
} tlb_export_target;

/* In any letter case. NULL if there is none. */
const tlb_export_target *tlb_export_target_named(const char *name);
/* Into the heap. No bytes for a target with no player. */
tlb_status tlb_export_read_player(const tlb_export_target *target, tlb_bytes *out, tlb_error *err);
tlb_status tlb_export_write(const tlb_export_target *target, tlb_bytes player, const tlb_buffer *zip, const char *title,
                            tlb_output *output, tlb_error *err);

#endif
