/* The bytes of a save, as docs/saves.md describes them. */
#ifndef TLB_SAVE_FORMAT_H
#define TLB_SAVE_FORMAT_H

#include "../api.h"
#include "storage.h"

enum { TLB_SAVE_VERSION = 1, TLB_MAX_SAVE_DEPTH = 32 };

/* The state of the `save` module. */
typedef struct tlb_save {
    tlb_bytes bytes; /* none until one is given or written */
    bool changed;    /* since it was stored */
    int64_t retry_frame;
    uint8_t *scratch; /* where the next is put together */
    size_t scratch_capacity;
} tlb_save;

extern const tlb_api_module tlb_api_save;

/* The version of a save that is whole, or of any that says it is newer. 0 if it is damaged. */
uint32_t tlb_save_version(tlb_bytes save);
/* These raise Lua errors. The first returns bytes in save->scratch. */
tlb_bytes tlb_save_encode(lua_State *L, int table, tlb_save *save);
void tlb_save_push_table(lua_State *L, tlb_bytes save);
/* Copies `bytes`, unless they are the same as the save's. False when out of memory. */
bool tlb_save_replace(tlb_save *save, tlb_allocator allocator, tlb_bytes bytes);

#endif
