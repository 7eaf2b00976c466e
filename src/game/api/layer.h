/* The Lua types Layer, Bank and Palette, for the modules that make or take them. */
#ifndef TLB_API_LAYER_H
#define TLB_API_LAYER_H

#include "../support/scene_arguments.h"
#include "tilebeam/assets/png.h"

/* Pushes the Layer of a scene's layer that the caller owns: the same object each time. A game cannot remove or replace
 * it. Call tlb_api_forget_layer before removing it from the scene; using the object after that is a Lua error. */
void tlb_api_push_layer(lua_State *L, tlb_layer *layer);
/* Allocates nothing and never raises, so a __gc may call it. */
void tlb_api_forget_layer(lua_State *L, const tlb_layer *layer);

/* Its user value is a table that keeps alive whatever the layer points at. The registry holds it while it is shown. */
typedef struct tlb_lua_layer {
    tlb_layer *layer; /* NULL once it is removed */
    bool borrowed;
    bool has_line_matrices;
    tlb_matrix matrix;
    tlb_displacement displacement;
} tlb_lua_layer;

/* Raises unless it is a Layer that is still in the scene. */
tlb_lua_layer *tlb_check_layer(lua_State *L, int arg);
/* Pushes that table of the Layer at `arg`, and returns its index. */
int tlb_push_layer_keeper(lua_State *L, int arg);
/* The slot of a layer that shows the Bank at `arg`. False if there is none. */
bool tlb_find_layer_of_bank(lua_State *L, int arg, int32_t *slot);

typedef struct tlb_lua_bank {
    tlb_bank *bank; /* NULL once it is freed */
    int32_t first_id;
    tlb_loaded_image art;
} tlb_lua_bank;

tlb_lua_bank *tlb_check_bank(lua_State *L, int arg);
/* Pushes the Bank that gfx.bank gives for the path at `arg`, whole. */
tlb_lua_bank *tlb_push_image_bank(lua_State *L, int arg);

/* A Palette is a tlb_palette. */
tlb_palette *tlb_push_palette(lua_State *L, const tlb_palette *colors);

static inline tlb_palette *tlb_check_palette(lua_State *L, int arg) {
    return luaL_checkudata(L, arg, "Palette");
}

#endif
