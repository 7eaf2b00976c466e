/* A flipbook in Lua. */
#ifndef TLB_GAME_FLIPBOOKS_H
#define TLB_GAME_FLIPBOOKS_H

#include "../api.h"
#include "tilebeam/assets/aseprite.h"

typedef struct tlb_lua_flipbook {
    tlb_loaded_flipbook loaded;
    tlb_bank *bank;   /* NULL once it has been freed */
    int32_t first_id; /* of frame 0 */
} tlb_lua_flipbook;

static inline tlb_lua_flipbook *tlb_check_flipbook(lua_State *L, int arg) {
    tlb_lua_flipbook *self = luaL_checkudata(L, arg, "Flipbook");
    luaL_argcheck(L, self->bank, arg, "the flipbook has been freed");
    return self;
}

/* A frame's number, from 0. */
static inline uint32_t tlb_check_flipbook_frame(lua_State *L, const tlb_flipbook *book, int arg) {
    return (uint32_t)tlb_api_integer(L, arg, "the frame", 0, (int32_t)book->frame_count - 1);
}

#endif
